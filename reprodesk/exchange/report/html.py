"""A report as one HTML file that runs nothing and loads nothing."""

from base64 import b64encode
from dataclasses import asdict

from jinja2 import Environment, StrictUndefined

from reprodesk.common.files import RESOURCES
from reprodesk.common.palette import LIGHT
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.report.document import Document, printable
from reprodesk.review.writeup import is_web_address


def render(document: Document, progress: Progress = silent) -> bytes:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda content: b64encode(content).decode()
    environment.tests["web_address"] = is_web_address
    template = environment.from_string((RESOURCES / "templates/report.html").read_text("utf-8"))
    blocks = [(type(block).__name__, block) for block in document.blocks]
    return printable(template.render(document=document, blocks=blocks, **asdict(LIGHT))).encode()
