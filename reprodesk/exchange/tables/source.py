"""Opens an imported file as text, within the size limits."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import BinaryIO, TextIO

from reprodesk.common.errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 1_000_000
_BLOCK = 1 << 16
_SAMPLE = 1 << 18
# How garbled a reading may look. A few accents in English fit dozens of code pages equally well,
# so the likely encodings go first.
_PLAUSIBLE = 0.2
_LIKELY = {"utf_8": inf, "cp1252": 0.5}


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
        encoding = _encoding(_sample(file))
        if encoding is None:
            raise InputError(f"{path.name} is not a text file or a spreadsheet")
        file.seek(0)
        try:
            with io.TextIOWrapper(file, encoding, newline=newline) as text:
                yield text
        except UnicodeError as error:
            raise InputError(f"{path.name} mixes text encodings; save it as UTF-8") from error


def _encoding(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # By default the library discards valid UTF-8 that looks untidy, so all readings are asked for.
    # With ASCII among them, it would stop at the first Chinese reading of "Hélène".
    matches = from_bytes(
        sample, steps=20, threshold=100, cp_exclusion=["ascii"], preemptive_behaviour=False
    )
    chaos = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    accepted = _LIKELY | {name: _PLAUSIBLE for name in chaos if name not in _LIKELY}
    return next((name for name, most in accepted.items() if chaos.get(name, inf) < most), None)


def _sample(file: BinaryIO) -> bytes:
    """The opening of the file and its first stretches with more than ASCII in them."""
    sample = b""
    while len(sample) < _SAMPLE and (block := file.read(_BLOCK) + file.readline()):
        if b"\0" in block:  # a wide encoding: end on a whole character
            block += file.read(-len(block) % 4)
        if not sample or not block.isascii():
            sample += block
    return sample
