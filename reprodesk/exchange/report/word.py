"""A report as a Word document, with real heading styles so that it can be edited further."""

import io
from datetime import UTC, datetime
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Mm, Pt, RGBColor

from reprodesk.common.palette import LIGHT
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.report import document as parts
from reprodesk.exchange.report.document import Bar, Document, one_line, page_shares, printable
from reprodesk.exchange.report.images import fitted
from reprodesk.review.writeup import is_web_address

_WIDTH = Mm(168)
_NAMESPACES = nsdecls("w", "r")
#: Each style's size, colour and space before and after, in points.
_STYLES = {
    "Normal": (10.5, LIGHT.text, 0, 6),
    "Title": (22, LIGHT.text, 0, 6),
    "Subtitle": (11, LIGHT.muted, 0, 10),
    "Heading 1": (15, LIGHT.text, 18, 4),
    "Heading 2": (12, LIGHT.accent, 12, 3),
    "Heading 3": (10.5, LIGHT.text, 10, 2),
    "Caption": (9, LIGHT.muted, 6, 4),
    "Note": (9, LIGHT.muted, 0, 4),
    "Cell": (8.5, LIGHT.text, 2, 2),
}


def render(document: Document, progress: Progress = silent) -> bytes:
    word = _blank(document)
    end = word.element.body.sectPr

    # Elements are written as XML: python-docx searches the document for each one that it adds.
    def add(xml: str) -> None:
        end.addprevious(parse_xml(xml.replace(">", f" {_NAMESPACES}>", 1)))

    add(_paragraph(_run(document.title), "Title"))
    add(_paragraph(_run(document.subtitle), "Subtitle"))
    for done, block in enumerate(document.blocks):
        if done % 100 == 0:
            progress(done, len(document.blocks), "Setting")
        match block:
            case parts.Heading(level, text):
                add(_paragraph(_run(text), f"Heading{level}"))
            case parts.Paragraph(text, small, lead):
                bold = _run(f"{lead} ", "<w:b/>") if lead else ""
                add(_paragraph(bold + _run(text), "Note" if small else "Normal"))
            case parts.Bullets(items):
                for item in items:
                    add(_paragraph(_run(item), "ListBullet"))
            case parts.Link(title, url):
                add(_paragraph(_run(f"{title}: ") + _link(word, url), "Note"))
            case parts.Figure(picture, caption):
                width, height = map(Inches, fitted(picture, _WIDTH.inches, 8.8))
                holder = word.add_paragraph()
                holder.alignment, holder.paragraph_format.keep_with_next = 1, True
                shape = holder.add_run().add_picture(io.BytesIO(picture.content), width, height)
                shape._inline.docPr.set("descr", printable(caption))
                add(_paragraph(_run(caption), "Caption", '<w:jc w:val="center"/>'))
            case parts.Table():
                if block.caption:
                    add(_paragraph(_run(block.caption), "Caption", "<w:keepNext/>"))
                add(_table(block))
                add(_paragraph("", "Cell"))
    content = io.BytesIO()
    word.save(content)
    return content.getvalue()


def _blank(document: Document) -> Any:
    word: Any = docx.Document()
    about, page = word.core_properties, word.sections[0]
    about.title, about.author = (
        one_line(printable(document.title))[:255],
        printable(document.author)[:255],
    )
    about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.now(UTC).replace(hour=0, minute=0, second=0)
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(21)
    for name, (size, colour, before, after) in _STYLES.items():
        if name not in word.styles:
            word.styles.add_style(name, 1).base_style = word.styles["Normal"]
        style = word.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour[1:].upper())
        style.font.name, style.font.italic = "Calibri", False
        style.paragraph_format.space_before = Pt(before)
        style.paragraph_format.space_after = Pt(after)
    word.styles["Caption"].font.bold = False
    word.styles["Cell"].paragraph_format.line_spacing = 1
    number = page.footer.paragraphs[0]
    number.alignment = 2
    field = f'<w:fldSimple {_NAMESPACES} w:instr="PAGE">{_run("1")}</w:fldSimple>'
    number._p.append(parse_xml(field))
    return word


def _run(text: str, look: str = "") -> str:
    opening = '<w:t xml:space="preserve">'
    lines = escape(printable(text)).replace("\n", f"</w:t><w:br/>{opening}")
    return f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}{opening}{lines}</w:t></w:r>"


def _paragraph(runs: str, style: str, look: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{look}</w:pPr>{runs}</w:p>'


def _coloured(colour: str) -> str:
    return f'<w:color w:val="{colour[1:]}"/>'


def _link(word: Any, url: str) -> str:
    if not is_web_address(url):
        return _run(url)
    target = word.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    return f'<w:hyperlink r:id="{target}">{_run(url, _coloured(LIGHT.accent))}</w:hyperlink>'


def _table(table: parts.Table) -> str:
    columns = zip(table.columns, *table.rows, strict=True)
    natural = [300 + 98 * max(len(str(cell)) for cell in column) for column in columns]
    widths = [round(width) for width in page_shares(natural, _WIDTH.twips)]
    aligned = ['<w:jc w:val="right"/>' if name in table.numeric else "" for name in table.columns]

    def row(cells: Any, head: bool) -> str:
        shade = f'<w:shd w:val="clear" w:fill="{LIGHT.window[1:]}"/>' if head else ""
        made = ["<w:trPr><w:tblHeader/></w:trPr>" if head else "<w:trPr><w:cantSplit/></w:trPr>"]
        for cell, width, align in zip(cells, widths, aligned, strict=True):
            look = "<w:b/>" if head else ""
            if isinstance(cell, Bar):
                look = _coloured(LIGHT.sooner if cell.share > 0 else LIGHT.later)
            elif len(cell) > 600:  # it may be taller than a page
                made[0] = ""
            text = _paragraph(_run(str(cell), look), "Cell", "<w:keepNext/>" * head + align)
            made.append(
                f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>{text}</w:tc>'
            )
        return f"<w:tr>{''.join(made)}</w:tr>"

    rule = f'w:val="single" w:sz="4" w:color="{LIGHT.line[1:]}"'
    look = (
        f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f"<w:tblBorders><w:bottom {rule}/><w:insideH {rule}/></w:tblBorders>"
        '<w:tblLayout w:type="fixed"/>'
    )
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    rows = row(table.columns, True) + "".join(row(cells, False) for cells in table.rows)
    return f"<w:tbl><w:tblPr>{look}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
