"""What a report holds, in no format yet. Every string is plain text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reprodesk.common.results import Plot

MAX_PAPERS = 5000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"\s*[-*•]\s+")


@dataclass(frozen=True)
class Heading:
    level: int  # from 1 to 3
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    small: bool = False
    lead: str = ""  # a few words in bold, before the text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Link:
    """`url` is shown in full, and is live only if it is a web address."""

    title: str
    url: str


@dataclass(frozen=True)
class Bar:
    """A cell drawn as a bar from the middle."""

    share: float  # from -1 to 1

    def __str__(self) -> str:
        length = max(1, round(abs(self.share) * 10))
        return "►" * length if self.share > 0 else "◄" * length


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Bar]]
    caption: str = ""
    numeric: Collection[str] = ()  # the columns to align right


@dataclass(frozen=True)
class Picture:
    """An image that we encoded ourselves."""

    content: bytes
    kind: str  # "png" or "jpeg"
    inches: tuple[float, float]


@dataclass(frozen=True)
class Figure:
    picture: Picture
    caption: str


Block = Heading | Paragraph | Bullets | Link | Table | Figure


@dataclass
class Document:
    title: str
    subtitle: str = ""
    author: str = ""
    blocks: list[Block] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # what a format could not carry
    depth: int = 0  # added to the level of each heading from now on
    _tables: int = 0
    _figures: int = 0

    def heading(self, text: str, level: int = 1) -> None:
        self.blocks.append(Heading(level + self.depth, one_line(text)))

    def say(self, text: str, *, small: bool = False, lead: str = "") -> None:
        if text:
            self.blocks.append(Paragraph(text, small, lead))

    def prose(self, text: str, lead: str = "", then: str = "") -> None:
        """A reviewer's text: blank lines part paragraphs, and lines that start "- " are a list.

        `then` continues its last paragraph.
        """
        if then:
            ends_in_list = _BULLET.match(text.strip().rpartition("\n")[2])
            text = f"{text}\n\n{then}" if ends_in_list else f"{sentence(text)} {then}"
        for part in re.split(r"\n[^\S\n]*\n", text.strip()):
            for listed, group in groupby(part.splitlines(), lambda line: bool(_BULLET.match(line))):
                if not listed:
                    self.say("\n".join(group).strip(), lead=lead)
                else:
                    self.blocks += [Paragraph("", lead=lead)] if lead else []
                    self.blocks.append(Bullets([_BULLET.sub("", line, count=1) for line in group]))
                lead = ""

    def table(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[str | Bar]],
        caption: str = "",
        numeric: Collection[str] = (),
    ) -> None:
        """One with a caption is numbered. Empty columns are left out."""
        kept = [at for at in range(len(columns)) if any(row[at] for row in rows)]
        if kept:
            self._tables += bool(caption)
            self.blocks.append(
                Table(
                    [columns[at] for at in kept],
                    [[row[at] for at in kept] for row in rows],
                    caption and f"Table {self._tables}. {caption}",
                    numeric,
                )
            )

    def figure(self, image: bytes | Plot, caption: str) -> None:
        from reprodesk.exchange.report.images import picture_of

        if picture := picture_of(image):
            self._figures += 1
            self.blocks.append(Figure(picture, f"Figure {self._figures}. {caption}".strip()))
        else:
            self.say(f"An image could not be read and is left out. {caption}".strip(), small=True)


def printable(text: str) -> str:
    """Without the control characters that XML and PDF cannot hold."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?:”" else f"{text}."


def listed(names: Sequence[str], most: int = 8) -> str:
    """For example "IMDB, MNIST and 3 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def shares(natural: Sequence[float], room: float, favour: float = 0) -> list[float]:
    """Column widths that fill `room`. Narrow columns keep their width, and wide ones share the
    rest: equally or, as `favour` nears 1, in proportion to their need."""
    if sum(natural) <= room:
        return [width * room / sum(natural) for width in natural]
    # Or one very long cell would break the words of its neighbours.
    natural = [min(width, 2 * room) for width in natural]
    widths, weights = list(natural), sum(width**favour for width in natural)
    for at in sorted(range(len(natural)), key=natural.__getitem__):
        widths[at] = min(natural[at], room * natural[at] ** favour / weights)
        room, weights = room - widths[at], weights - natural[at] ** favour
    return widths


def page_shares(natural: Sequence[float], page: float) -> list[float]:
    """As `shares`, across a page or, for a small table, half of one."""
    return shares(natural, page if sum(natural) > page / 3 else page / 2, 0.35)
