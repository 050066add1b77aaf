"""A report as an A4 PDF."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from reportlab import platypus, rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import inch, mm

from reprodesk.common.palette import LIGHT
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.report import document as parts
from reprodesk.exchange.report import fonts
from reprodesk.exchange.report.document import Bar, Document, one_line, page_shares, printable
from reprodesk.exchange.report.fonts import BOLD, REGULAR
from reprodesk.exchange.report.images import fitted
from reprodesk.review.writeup import is_web_address

_MARGIN = 21 * mm
_WIDTH = A4[0] - 2 * _MARGIN
_CELL, _PAD, _BAR = 7.6, 5, 150  # points
_TOGETHER = re.compile(r"\(n = [\d,]+\)")
_BOX = "□"
_BORROWED = "If Chinese, Japanese or Korean text is missing, your PDF viewer lacks a font for it."


def _style(size: float, colour: str = LIGHT.text, font: str = REGULAR, **rest: Any) -> Any:
    rest = {"leading": size * 1.42, "allowWidows": 0, "bulletFontName": REGULAR, **rest}
    return ParagraphStyle("", fontName=font, fontSize=size, textColor=HexColor(colour), **rest)


_TITLE = _style(18, font=BOLD, leading=23, spaceAfter=5)
_SUBTITLE = _style(9.5, LIGHT.muted, spaceAfter=8)
_HEADINGS = {
    1: _style(12.5, font=BOLD, spaceBefore=17, spaceAfter=4, leading=16),
    2: _style(10.2, LIGHT.accent, BOLD, spaceBefore=11, spaceAfter=3),
    3: _style(9.2, font=BOLD, spaceBefore=8, spaceAfter=2),
}
_BODY, _SMALL = _style(9.2, spaceAfter=5), _style(7.8, LIGHT.muted, spaceAfter=4)
_ITEM = _style(8.6, spaceAfter=2.5, leftIndent=14, bulletIndent=2, bulletFontSize=8.6)
_CAPTION = _style(7.8, LIGHT.muted, spaceBefore=4, spaceAfter=4)
_UNDER = _style(7.8, LIGHT.muted, spaceBefore=2, spaceAfter=8, alignment=1)
_CELLS = {
    (head, right): _style(_CELL, font=BOLD if head else REGULAR, leading=10, alignment=2 * right)
    for head in (True, False)
    for right in (True, False)
}


def render(document: Document, progress: Progress = silent) -> bytes:
    fonts.register()
    rl_config.useA85 = 0  # it makes images larger, and is slow
    setter, content = _Setter(), io.BytesIO()
    story = [setter.text(document.title, _TITLE), setter.text(document.subtitle, _SUBTITLE)]
    for done, block in enumerate(document.blocks):
        if done % 100 == 0:
            progress(done, len(document.blocks), "Setting")
        story += setter.block(block)
    if setter.borrows:
        story.insert(2, setter.text(_BORROWED, _SMALL))
    if setter.missing:
        notice = (
            f"The PDF’s fonts lack {len(setter.missing):,} of the characters used here, which are "
            f"shown as {_BOX}. The HTML and Word versions keep them."
        )
        document.notices.append(notice)
        story.insert(2, setter.text(notice, _SMALL))
    footer = setter.plain(one_line(document.title))[:200]
    while fonts.width(footer, REGULAR, 7) > _WIDTH - 40:  # clear of the page number
        footer = f"{footer[:-2]}…"

    def page(canvas: Any, _: object) -> None:
        canvas.setFillColor(HexColor(LIGHT.muted))
        line = canvas.beginText(_MARGIN, 11 * mm)
        for font, run in fonts.runs(footer):
            line.setFont(font or REGULAR, 7)
            line.textOut(run)
        canvas.drawText(line)
        canvas.setFont(REGULAR, 7)
        canvas.drawRightString(A4[0] - _MARGIN, 11 * mm, str(canvas.getPageNumber()))
        progress(total - len(story), total, "Laying out")

    total = len(story)
    frame = platypus.Frame(_MARGIN, 19 * mm, _WIDTH, A4[1] - 38 * mm, 0, 0, 0, 0)
    _Pages(
        content,
        pagesize=A4,
        pageTemplates=[platypus.PageTemplate(frames=[frame], onPage=page)],
        title=one_line(printable(document.title)),
        author=document.author,
        subject="",
        creator="ReproDesk",
        lang="en-GB",
        initialFontName=REGULAR,
        invariant=not document.author,  # the time of writing would give away our time zone
    ).build(story)
    return content.getvalue()


class _Pages(platypus.BaseDocTemplate):
    _level, _headings = -1, 0

    def afterFlowable(self, flowable: Any) -> None:
        if heading := getattr(flowable, "heading", None):
            self._level, self._headings = (
                min(heading.level - 1, self._level + 1),
                self._headings + 1,
            )
            key = f"part-{self._headings}"
            self.canv.bookmarkHorizontalAbsolute(key, self.frame._y + 40)
            self.canv.addOutlineEntry(printable(heading.text), key, self._level, closed=True)


class _Bar(platypus.Flowable):
    def __init__(self, bar: Bar) -> None:
        super().__init__()
        self._share = bar.share

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        return width, 10

    def draw(self) -> None:
        middle = self.width / 2
        self.canv.setFillColor(HexColor(LIGHT.sooner if self._share > 0 else LIGHT.later))
        self.canv.rect(middle, 1.5, middle * self._share, 7, stroke=0, fill=1)


class _Setter:
    """Turns blocks into flowables, and notes the letters that it cannot set."""

    def __init__(self) -> None:
        self.missing: set[str] = set()
        self.borrows = False  # whether any letter is in a font that the viewer must supply
        self._before_heading: Any = None  # the break above a heading that little has followed
        self._introduction = 0  # about how many characters have

    def plain(self, text: str) -> str:
        text = printable(text).replace("\t", " ")
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        lacking = fonts.lacking(text)
        unseen = {letter for letter in lacking if unicodedata.category(letter) == "Cf"}
        self.missing |= lacking - unseen
        return text.translate({ord(letter): "" if letter in unseen else _BOX for letter in lacking})

    def markup(self, text: str) -> str:
        text = _TOGETHER.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
        runs = fonts.runs(escape(self.plain(text)))
        self.borrows = self.borrows or any(font for font, _ in runs)
        marked = (f'<font name="{font}">{run}</font>' if font else run for font, run in runs)
        return "".join(marked).replace("\n", "<br/>")

    def text(self, text: str, style: Any, **rest: Any) -> Any:
        return _paragraph(self.markup(text), style, **rest)

    def block(self, block: parts.Block) -> Iterator[Any]:
        match block:
            case parts.Heading(level, text):
                self._before_heading = platypus.CondPageBreak(125 if level == 1 else 80)
                yield self._before_heading
                heading = self.text(text, _HEADINGS[level])
                heading.heading = block
                yield heading
            case parts.Paragraph(text, small, lead):
                bold = f"<b>{self.markup(lead)}</b> " if lead else ""
                yield _paragraph(bold + self.markup(text), _SMALL if small else _BODY)
            case parts.Bullets(items):
                yield from (self.text(item, _ITEM, bulletText="•") for item in items)
                yield platypus.Spacer(0, 3)
            case parts.Link(title, url):
                shown = self.markup(url)
                if is_web_address(url):
                    shown = f'<a href={quoteattr(url)} color="{LIGHT.accent}">{shown}</a>'
                yield _paragraph(f"{self.markup(title)}: {shown}", _SMALL)
            case parts.Figure(picture, caption):
                size = (side * inch for side in fitted(picture, _WIDTH / inch, 9))
                image = platypus.Image(io.BytesIO(picture.content), *size)
                yield platypus.KeepTogether([image, self.text(caption, _UNDER)])
            case parts.Table():
                yield from self._table(block)
        if isinstance(block, parts.Heading):
            self._introduction = 0
        elif isinstance(block, parts.Paragraph) and self._introduction + len(block.text) < 400:
            self._introduction += len(block.text) + 100
        else:
            self._before_heading = None

    def _table(self, table: parts.Table) -> Iterator[Any]:
        rows = [
            [self.plain(cell) if isinstance(cell, str) else cell for cell in row]
            for row in (table.columns, *table.rows)
        ]
        needs = [[_need(cell, row is rows[0]) for cell in row] for row in rows]
        natural = [max(column) for column in zip(*needs, strict=True)]
        widths = page_shares(natural, _WIDTH)
        right = [column in table.numeric for column in table.columns]

        def cell(row: int, column: int) -> Any:
            content = rows[row][column]
            if isinstance(content, Bar):
                return _Bar(content)
            # A string is drawn as it is, many times faster than a paragraph.
            fits = needs[row][column] <= widths[column] and "\n" not in content
            if fits and not any(font for font, _ in fonts.runs(content)):
                return content
            return self.text(content, _CELLS[row == 0, right[column]])

        style = [
            ("FONT", (0, 0), (-1, -1), REGULAR, _CELL, 10),
            ("FONT", (0, 0), (-1, 0), BOLD, _CELL, 10),
            ("TEXTCOLOR", (0, 0), (-1, -1), HexColor(LIGHT.text)),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("BACKGROUND", (0, 0), (-1, 0), HexColor(LIGHT.window)),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, HexColor(LIGHT.line)),
            *((f"{side}PADDING", (0, 0), (-1, -1), _PAD) for side in ("LEFT", "RIGHT")),
            *((f"{side}PADDING", (0, 0), (-1, -1), 2.4) for side in ("TOP", "BOTTOM")),
            *(
                ("ALIGN", (at, 0), (at, -1), "RIGHT")
                for at, is_right in enumerate(right)
                if is_right
            ),
        ]
        data = [[cell(row, at) for at in range(len(widths))] for row in range(len(rows))]
        lines = [
            max(
                -(-n // w) + str(c).count("\n") for c, n, w in zip(row, needed, widths, strict=True)
            )
            for row, needed in zip(rows, needs, strict=True)
        ]
        tall = max(lines) > 30  # a row is split only if it may be taller than a page
        # A short table stays whole, and any stays with its caption and a heading just above.
        height = 11 * sum(lines) + 5 * len(lines) + 30 * bool(table.caption)
        height = height if height < 260 else 110
        if self._before_heading:
            needed = height + 40 + 0.14 * self._introduction
            self._before_heading.height = max(self._before_heading.height, needed)
        yield platypus.CondPageBreak(height)
        if table.caption:
            yield self.text(table.caption, _CAPTION)
        yield platypus.LongTable(
            data, widths, style=style, repeatRows=1, splitInRow=tall, hAlign="LEFT", spaceAfter=7
        )


def _paragraph(markup: str, style: Any, **rest: Any) -> Any:
    if "<font" in markup:  # a line of Chinese or Japanese has no spaces to break at
        style = style.clone("", wordWrap="CJK")
    return platypus.Paragraph(markup, style, **rest)


def _need(cell: str | Bar, head: bool) -> float:
    """The width that a cell takes on one line."""
    if isinstance(cell, Bar):
        return _BAR
    return fonts.width(cell, BOLD if head else REGULAR, _CELL) + 2 * _PAD + 0.1
