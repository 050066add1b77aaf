"""Opens an imported file as text, within the size limits."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from reprodesk.common.errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 1_000_000
_BLOCK = 1 << 16
_SAMPLE = 1 << 18
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_LEGACY = ("cp1252", "cp1250")  # Western and Central European
_WORD = re.compile(r"[A-Za-z]{0,20}+[^\x00-\x7f][A-Za-z\x80-\uffff]*")


def printable(name: str) -> str:
    """A file's name as text that can be stored, even if it came from a disk in another encoding."""
    return name.encode(errors="replace").decode()


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB unpacked")


def check_rows(name: str, rows: int, noun: str = "rows") -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{name} is over the limit of {MAX_ROWS:,} {noun}")


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    try:
        check_size(path.name, path.stat().st_size)
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from error
    with file:
        yield file


@contextmanager
def open_text(path: Path, newline: str | None = "") -> Iterator[TextIO]:
    """The file as a stream of lines; `newline` is as for `open`."""
    with open_bytes(path) as file:
        encoding = _encoding(path.name, _sample(file))
        file.seek(0)
        try:
            with io.TextIOWrapper(file, encoding, newline=newline) as text:
                yield text
        except UnicodeError as error:
            raise InputError(f"{path.name} mixes text encodings; save it as UTF-8") from error


def _encoding(name: str, sample: bytes) -> str:
    """A file in a legacy code page does not say which, and no detector tells ñ from ń."""
    from charset_normalizer import from_bytes

    # The threshold keeps the library from discarding valid text for looking untidy.
    if match := from_bytes(sample, threshold=100, cp_isolation=_UNICODE).best():
        return match.encoding
    if b"\0" in sample:
        raise InputError(f"{name} is not a text file or a spreadsheet")
    western, central = (_WORD.findall(sample.decode(page, "replace")) for page in _LEGACY)
    for one, other in zip(western, central, strict=True):
        if one != other or "\ufffd" in one:
            raise InputError(
                f"{name} does not say its text encoding, so {one[:30]!r} could also be "
                f"{other[:30]!r} or something else; save it as UTF-8 (in Excel, as CSV UTF-8)"
            )
    return _LEGACY[0]


def _sample(file: BinaryIO) -> bytes:
    """The opening of the file and its first stretches with more than ASCII in them."""
    sample = b""
    while len(sample) < _SAMPLE and (block := file.read(_BLOCK) + file.readline()):
        if b"\0" in block:  # a wide encoding: end on a whole character
            block += file.read(-len(block) % 4)
        if not sample or not block.isascii():
            sample += block
    return sample
