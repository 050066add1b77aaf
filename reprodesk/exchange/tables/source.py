"""Opens an imported file as text, within the size limits."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from reprodesk.common.errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 1_000_000
PASTED = "The pasted text"  # what messages call it, in place of a file's name
# What Unicode, Windows and Excel for Mac write. Among fewer candidates, fewer guesses are wrong.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
)


def printable(name: str) -> str:
    """A file's name as text that can be stored, even if it came from a disk in another encoding."""
    return name.encode(errors="replace").decode()


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB unpacked")


def check_rows(name: str, rows: int, noun: str = "rows") -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{name} is over the limit of {MAX_ROWS:,} {noun}")


def is_workspace(path: Path) -> bool:
    """By content, so that a link to one, or one under another extension, counts too."""
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


@contextmanager
def naming(name: str) -> Iterator[None]:
    """An `InputError` in the block gains the name of the file that it is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    try:
        check_size(path.name, path.stat().st_size)
        if path.is_fifo():  # a file is read more than once, first to tell its format
            raise InputError(f"{path} is a pipe; save it as a file")
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from error
    with file:
        yield file


@contextmanager
def open_text(path: Path, newline: str | None = "") -> Iterator[TextIO]:
    """The file as a stream of lines; `newline` is as for `open`."""
    import chardet

    with open_bytes(path) as file:
        if is_workspace(path):
            raise InputError(f"{path.name} is a workspace; merge it, or export a table from it")
        found = chardet.detect(file.read(), max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
        if found["encoding"] is None:
            raise InputError(f"{path.name} is not a text file or a spreadsheet")
        file.seek(0)
        try:
            with io.TextIOWrapper(file, found["encoding"], newline=newline) as text:
                yield text
        except UnicodeError as error:
            raise InputError(f"{path.name} mixes text encodings; save it as UTF-8") from error
