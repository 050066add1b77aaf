"""The largest PDF that is read. The window checks these too, so this imports nothing heavy."""

from reprodesk.common.errors import InputError

MAX_BYTES = 200_000_000
MAX_PAGES = 2_000
_OVER = "is over the limit of"


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name}: the file {_OVER} {MAX_BYTES // 10**6} MB")


def check_pages(name: str, pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"{name}: {pages:,} pages {_OVER} {MAX_PAGES:,} pages")


def is_over_limit(cause: str) -> bool:
    """For the errors that workers send back as text."""
    return _OVER in cause
