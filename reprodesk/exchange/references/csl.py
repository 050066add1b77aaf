"""Reads CSL-JSON, and the close relatives that Crossref and Zotero write."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from reprodesk.common.errors import InputError
from reprodesk.exchange.references.attachments import pdf_paths
from reprodesk.exchange.references.fields import listed, record, without_markup
from reprodesk.exchange.references.reference import Record, Skipped
from reprodesk.exchange.tables.source import check_rows

_NOT_JSON = ("```", "//", "# ")  # lines that editors and web pages put around it
START = re.compile(r'\s*+(?:(?:```|//|# ).*+\s*+)*+(?:\[\s*(?:\{|\]\s*\Z)|\{\s*")')
_WRAPPERS = ("items", "references", "message")


def read_csl(lines: Iterable[str], name: str) -> Iterator[Record]:
    data = bytearray()
    for written in lines:
        data += b"\n" if written.startswith(_NOT_JSON) else written.encode(errors="replace")
    try:
        items = _items(data)
    except (msgspec.DecodeError, RecursionError) as error:
        fault, _, byte = str(error).removesuffix(")").partition(" (byte ")
        line = data.count(b"\n", 0, int(byte) if byte else len(data)) + 1
        raise InputError(f"{name}, line {line}: {fault}") from error
    check_rows(name, len(items), "records")
    line, position = 1, 0
    for item in items:
        text = bytes(item)
        start = data.find(text, position)
        line += data.count(b"\n", position, start)
        try:
            yield _record(line, msgspec.json.decode(text, type=dict))
        except msgspec.DecodeError:
            yield Skipped(line, "it is not a CSL item")
        line, position = line + text.count(b"\n"), start + len(text)


def _items(data: Any) -> list[msgspec.Raw]:
    """Each item still as text: decoding them all at once would take several times the memory."""
    try:
        top = msgspec.json.decode(data, type=list[msgspec.Raw] | dict[str, msgspec.Raw])
    except msgspec.DecodeError as error:
        if "trailing characters" not in str(error):
            raise
        return msgspec.json.Decoder(msgspec.Raw).decode_lines(data)
    if isinstance(top, list):
        return top
    wrapper = next((key for key in _WRAPPERS if key in top and "title" not in top), None)
    return _items(top[wrapper]) if wrapper else [msgspec.Raw(bytes(data).strip())]


def _record(line: int, item: dict[str, Any]) -> Record:
    def text(*keys: str) -> str:
        for key in keys:
            if key in item and (value := _text(item[key])):
                return value
        return ""

    custom = item.get("custom")
    files = _list(custom.get("files") if isinstance(custom, dict) else item.get("attachments"))
    tags = _list(item.get("categories") or item.get("tags")) or listed(text("keyword"))
    return record(
        line,
        title=without_markup(text("title")),
        authors=map(_name, _list(item.get("author") or item.get("editor") or item.get("creators"))),
        date=text("issued", "published", "date", "year"),
        venue=without_markup(
            text("container-title", "publicationTitle", "proceedingsTitle", "event-title", "event")
        ),
        doi=text("DOI", "doi"),
        url=text("URL", "url"),
        abstract=without_markup(text("abstract", "abstractNote")),
        tags=map(_text, tags),
        files=[path for file in files for path in pdf_paths(_text(file))],
        notes="\n".join([text("number"), text("note", "extra")]),
    )


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _text(value: Any) -> str:
    """A value as text, from within whatever list or object the exporter put it in."""
    while not isinstance(value, str):
        if isinstance(value, list):
            value = value[0] if value else ""
        elif isinstance(value, dict):
            keys = ("date-parts", "raw", "literal", "name", "tag", "path")
            value = next(filter(None, map(value.get, keys)), "")
        else:
            value = "" if value is None else str(value)
    return value.replace("\0", "")


def _name(name: Any) -> str:
    if not isinstance(name, dict):
        return _text(name)
    get = name.get
    family = _text(get("family") or get("lastName") or "")
    given = _text(get("given") or get("firstName") or "")
    if len(name) > 2:
        particles = _text(get("dropping-particle")), _text(get("non-dropping-particle"))
        family = " ".join(filter(None, (*particles, family)))
    return ", ".join(filter(None, (family, given, _text(get("suffix", ""))))) or _text(name)
