"""A report as one Markdown file, with its images at the end as data."""

import re
from base64 import b64encode

from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.report.document import (
    Bullets,
    Document,
    Figure,
    Heading,
    Link,
    Paragraph,
    Table,
    one_line,
    printable,
)
from reprodesk.review.writeup import is_web_address

# Besides markup proper: what GitHub and Pandoc take for maths, citations, emoji and bare links.
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~^&#@{}]|:(?=[\w/])|(?<=www)\.")
_OPENS_BLOCK = re.compile(r"^([-+=:%]|\d+[.)](?= |$))")


def render(document: Document, progress: Progress = silent) -> bytes:
    parts, images = [f"# {_line(document.title)}", _text(document.subtitle)], list[str]()
    for block in document.blocks:
        match block:
            case Heading(level, text):
                parts.append(f"#{'#' * level} {_line(text)}")
            case Paragraph(text, _, lead):
                parts.append(f"**{_line(lead)}** {_text(text)}".strip() if lead else _text(text))
            case Bullets(items):
                parts.append("\n".join(f"- {_text(one_line(item))}" for item in items))
            case Link(title, url):
                parts.append(f"{_text(title)}: {f'<{url}>' if is_web_address(url) else _line(url)}")
            case Figure(picture, caption):
                name, data = f"image-{len(images) + 1}", b64encode(picture.content).decode()
                images.append(f"[{name}]: data:image/{picture.kind};base64,{data}")
                parts += [f"![{caption.partition('.')[0]}][{name}]", _text(caption)]
            case Table():
                parts += [_text(block.caption), _table(block)]
    return ("\n\n".join(filter(None, parts + images)) + "\n").encode()


def _table(table: Table) -> str:
    rule = ["--:" if column in table.numeric else ":--" for column in table.columns]
    head, *body = ([_line(str(cell)) for cell in row] for row in (table.columns, *table.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _line(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(printable(text)))


def _text(text: str) -> str:
    lines = (_line(line) for line in text.splitlines())
    inert = (
        _OPENS_BLOCK.sub(lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", line) for line in lines
    )
    return "\\\n".join(filter(None, inert))
