"""Where the product's files are, and how to write one without leaving half of it."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path, user_documents_path

_PACKAGE = Path(__file__).parent.parent
# A wheel or installer holds these folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _ROOT / "resources"
SAMPLES = _ROOT / "data"
_RETRY_PAUSES = (0.05, 0.2, 0.5)

T = TypeVar("T")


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


def sweep(folder: Path, age: float = 3600) -> None:
    """Delete the scratch files that a killed process left, if `age` seconds old or more."""
    with suppress(OSError):
        for path in folder.glob(f"~${'[0-9a-f]' * 12}.tmp"):
            if not age or time.time() - path.stat().st_mtime >= age:
                path.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a sibling to write; on success it takes the place of `path` in one step."""
    path = path.resolve()
    with scratch(path.parent) as sibling:
        with _naming(path):
            sibling.touch(exist_ok=False)
        if path.exists():
            copy_access(path, sibling)
        yield sibling
        with _naming(path):
            with patiently(lambda: sibling.open("rb+")) as written:
                os.fsync(written.fileno())
            patiently(lambda: sibling.replace(path))
        _sync_folder(path.parent)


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


def patiently(action: Callable[[], T]) -> T:
    """Try again if refused, as Windows does while a sync client or scanner has a file open."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The user knows nothing of the scratch file that the system would name."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _sync_folder(path: Path) -> None:
    # A rename is durable only once its folder is; Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
