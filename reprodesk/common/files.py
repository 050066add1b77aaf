"""Where the product's files are, and how to write one without leaving half of it."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

_PACKAGE = Path(__file__).parent.parent
# A wheel or installer holds these folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _ROOT / "resources"
SAMPLES = _ROOT / "data"
_RETRY_PAUSES = (0.05, 0.2, 0.5)


def home() -> Path:
    """The user's private application data, which `REPRODESK_HOME` overrides."""
    folder = Path(os.environ.get("REPRODESK_HOME") or user_data_path("ReproDesk", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def documents() -> Path:
    """Where the default workspace goes."""
    folder = home() if os.environ.get("REPRODESK_HOME") else user_documents_path() / "ReproDesk"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A name for a file that is deleted afterwards. Dropbox and OneDrive skip such names."""
    path = folder / f"~${os.urandom(6).hex()}.tmp"
    try:
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


def sweep(folder: Path) -> None:
    """Delete the scratch files that a killed process left."""
    with suppress(OSError):
        for path in folder.glob(f"~${'[0-9a-f]' * 12}.tmp"):
            if time.time() - path.stat().st_mtime > 3600:
                path.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a sibling to write; on success it takes the place of `path` in one step."""
    path = path.resolve()
    with scratch(path.parent) as sibling:
        try:
            sibling.touch(exist_ok=False)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error
        if path.exists():
            copy_access(path, sibling)
        yield sibling
        with sibling.open("rb+") as written:
            os.fsync(written.fileno())
        _rename(sibling, path)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as sibling:
        sibling.write_bytes(content)


def copy_access(source: Path, target: Path) -> None:
    """Give `target` the mode, group and ACL of `source`, as far as the file system allows."""
    status = source.stat()
    with suppress(OSError, AttributeError):
        os.chown(target, -1, status.st_gid)
    with suppress(OSError):
        target.chmod(stat.S_IMODE(status.st_mode) | stat.S_IWUSR)
    with suppress(OSError, AttributeError):
        acl = "system.posix_acl_access"
        os.setxattr(target, acl, os.getxattr(source, acl))


def _rename(source: Path, target: Path) -> None:
    # Windows refuses while a sync client or virus scanner has either file open.
    for pause in _RETRY_PAUSES:
        try:
            source.replace(target)
            break
        except PermissionError:
            time.sleep(pause)
    else:
        source.replace(target)
    # The rename is durable only once its folder is; Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
