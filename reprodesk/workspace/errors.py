"""What can go wrong with a workspace's files."""

from reprodesk.common.errors import InputError, ReproDeskError


class StorageError(ReproDeskError):
    """A disk or folder refused. What was saved before is untouched."""


class RefusedFile(InputError):
    """The file is damaged, foreign or too new. It is left as it is."""


class UpgradeNeeded(ReproDeskError):
    """The file has an older format, and upgrading it would lock out members who have not."""

    def __init__(self, name: str, members: list[str]) -> None:
        others = f" After that, {', '.join(members)} will need this version too." if members else ""
        super().__init__(
            f"{name} has an older format. Open it in the window to upgrade it.{others}"
        )
        self.members = members
