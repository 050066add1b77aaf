"""Errors that the front ends show as they are, with no traceback."""


class ReproDeskError(Exception):
    """Something the user can put right. The message is one line that names the cause."""


class InputError(ReproDeskError, ValueError):
    """A file or value that cannot be used as given."""


class NotEnoughData(InputError):
    """The data are valid but cannot support the analysis."""


class Cancelled(ReproDeskError):
    """Raised by a progress callback to stop the work that called it."""

    def __init__(self, message: str = "Cancelled") -> None:
        super().__init__(message)


def explain(error: Exception) -> str:
    """One line for a person, naming the file if the system does."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
