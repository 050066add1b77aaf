"""Reads BibTeX and BibLaTeX an entry at a time, so that a broken entry costs only itself."""

import re
from collections.abc import Iterable, Iterator

from reprodesk.exchange.references.attachments import bibtex_pdf_paths
from reprodesk.exchange.references.fields import one_line, record, without_markup
from reprodesk.exchange.references.latex import from_latex
from reprodesk.exchange.references.reference import Record, Skipped

START = re.compile(r"^[ \t]*@[ \t]*[a-zA-Z]+\s*[{(]", re.MULTILINE)

_BALANCED = r"[^{}]*+"
for _ in range(12):
    _BALANCED = rf"[^{{}}]*+(?:\{{{_BALANCED}\}}[^{{}}]*+)*+"
_GAP = r"[\s,]*+(?:%.*+[\s,]*+)*+"
_VALUE = (
    rf'(?:\{{({_BALANCED})\}}|"((?:[^"{{}}\\]++|\\"?|\{{{_BALANCED}\}})*+)"|([^\s,#{{}}()"]++))'
)
_HEAD = re.compile(r"(?<!\w)@[ \t]*([a-zA-Z]+)\s*[{(]|%.*")
_KEY = re.compile(r"[^,\n]*?(?=,)(?<![}\"])|\s*[^\s,={}]*+(?=\s*[,})]|\s+[\w-]+\s*=)|")
_FIELD = re.compile(rf'{_GAP}([^\s=,{{}}"@][^=,{{}}"\n]*+)\s*+=\s*+(?:{_VALUE}|(?=[,}}]))(\s*+#)?')
_BODY = re.compile(_BALANCED)
_MORE = re.compile(rf"\s*+{_VALUE}(\s*+#)?")
_END = re.compile(rf"{_GAP}(?:[}})]|(\Z))")
_AND = re.compile(r"\s(?:and|AND)\s")
_PARAGRAPH = re.compile(r"\n[ \t\r]*\n")
_VERBATIM_ESCAPE = re.compile(r"\{\\([_%&#$~])\}|\\([_%&#$~])(?:\{\})?")
_VENUES = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution")
_INHERITED = ("year", "date", "booktitle", "journal", "journaltitle")
_MOST_EXPANDED = 2_000
_RETRIED = 50_000
_BRACES = str.maketrans("\1\2", "{}")


class _Broken(Exception):
    pass


def read_bibtex(lines: Iterable[str]) -> Iterator[Record]:
    """Entries in order, except that those with a `crossref` wait for the end of the file."""
    strings: dict[str, str] = {}
    parents: dict[str, dict[str, str]] = {}
    children = []
    for line, piece in _pieces(lines):
        position = counted = 0
        while head := _HEAD.search(piece, position):
            position, kind = head.end(), (head[1] or "").lower()
            if kind in ("comment", "preamble") and (body := _BODY.match(piece, position)):
                position = body.end()
            if kind in ("", "comment", "preamble"):
                continue
            line, counted = line + piece.count("\n", counted, head.start()), head.start()
            key = "" if kind == "string" else _key(piece, position)
            try:
                fields, position = _entry(piece, position + len(key), strings)
            except _Broken as error:
                if kind != "string":
                    yield Skipped(line, str(error))
                continue
            if kind == "string":
                strings.update(fields)
            elif "crossref" in fields:
                children.append((line, fields))
            else:
                if kind in ("proceedings", "book", "collection", "mvbook", "mvproceedings"):
                    shared = {name: fields[name] for name in _INHERITED if name in fields}
                    parents[key.strip().lower()] = {"booktitle": fields.get("title", "")} | shared
                yield _record(line, fields)
    for line, fields in children:
        yield _record(line, parents.get(fields["crossref"].lower(), {}) | fields)


def _pieces(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text from each line that opens an entry up to the next."""
    start = 1
    piece: list[str] = []
    for line in lines:
        if "@" in line and START.match(line):
            yield start, "".join(piece)
            start += len(piece)
            piece.clear()
        piece.append(line)
    yield start, "".join(piece)


def _key(piece: str, position: int) -> str:
    found = _KEY.match(piece, position)
    return found[0] if found and not re.match(r"\s*\w+\s*=\s*[{\"\d]", found[0]) else ""


def _entry(piece: str, position: int, strings: dict[str, str]) -> tuple[dict[str, str], int]:
    try:
        return _fields(piece, position, strings)
    except _Broken:
        # BibTeX counts \{ as a brace, but some exporters expect it not to.
        rest = piece[position : position + _RETRIED].replace("\\{", "\\\1").replace("\\}", "\\\2")
        fields, end = _fields(rest, 0, strings)
        return {name: value.translate(_BRACES) for name, value in fields.items()}, position + end


def _fields(piece: str, position: int, strings: dict[str, str]) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    name = ""
    while found := _FIELD.match(piece, position):
        name, value, quoted, word, more = found.groups("")
        position = found.end()
        if not value or more:
            value = value or quoted or strings.get(word.lower(), word)
            while more and (part := _MORE.match(piece, position)):
                braced, quoted, word, more = part.groups("")
                value += braced or quoted or strings.get(word.lower(), word)
                position = part.end()
                if len(value) > _MOST_EXPANDED:  # strings defined by strings can double each line
                    raise _Broken("its abbreviations expand too far")
        name = name.rstrip().lower()
        if not fields.get(name):
            fields[name] = value
        elif name in ("keywords", "author"):
            fields[name] += (" and " if name == "author" else ",") + value
    if not (end := _END.match(piece, position)) or (end[1] is not None and not fields):
        where = f'after "{name[:30]}"' if name else "in the first field"
        raise _Broken(f"a brace or quotation mark does not match {where}")
    # A field left over means that a brace too many ended the entry early.
    if piece.startswith(",", end.end()) and _FIELD.match(piece, end.end()):
        raise _Broken(f'a brace too many closes the entry after "{name[:30]}"')
    return fields, end.end()


def _record(line: int, fields: dict[str, str]) -> Record:
    get = fields.get
    title = _text(get("title", ""))
    if subtitle := get("subtitle"):
        title = f"{title}: {_text(subtitle)}"
    names = _split(get("author") or get("editor", ""), _AND)
    archive = (get("archiveprefix") or get("eprinttype") or "arxiv").lower()
    published = get("howpublished", "")
    link = published if "://" in published else ""
    keywords = get("keywords") or get("keyword") or get("author_keywords", "")
    volume = get("volume", "")
    return record(
        line,
        title=title,
        authors=[_text(name) for name in names if name.strip() != "others"],
        date=get("year") or get("date", ""),
        venue=_text(next(filter(None, map(get, _VENUES)), "" if link else published)),
        doi=_verbatim(get("doi", "")).replace("{", "").replace("}", ""),
        arxiv=("arxiv" in archive and get("eprint"))
        or get("arxivid")
        or (volume[4:] if volume.startswith("abs/") else ""),
        url=_verbatim(get("url") or link or get("ee", "")),
        abstract="\n".join(map(_text, _PARAGRAPH.split(get("abstract", "")))),
        tags=map(_text, _keywords(keywords)),
        files=bibtex_pdf_paths(files) if (files := get("file") or get("pdf")) else (),
        notes=get("note", ""),
    )


def _text(value: str) -> str:
    return without_markup(from_latex(one_line(value) if "\n" in value else value))


def _verbatim(value: str) -> str:
    if "\\" not in value:
        return value
    if wrapped := re.search(r"\\url\{([^{}]*)\}", value):
        value = wrapped[1]
    return _VERBATIM_ESCAPE.sub(r"\1\2", value)


def _keywords(value: str) -> list[str]:
    if not value:
        return []
    by_semicolon = _split(value, re.compile(";"))
    return by_semicolon if len(by_semicolon) > 1 else _split(value, re.compile(","))


def _split(value: str, separator: re.Pattern[str]) -> list[str]:
    """Split outside braces."""
    if "{" not in value:
        return separator.split(value)
    parts, start, seen, depth = [], 0, 0, 0
    for found in separator.finditer(value):
        depth += value.count("{", seen, found.start()) - value.count("}", seen, found.start())
        seen = found.start()
        if not depth:
            parts.append(value[start:seen])
            start = found.end()
    return [*parts, value[start:]]
