"""Writes references as BibTeX, RIS or CSL-JSON, such that reading them gives the same again."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from reprodesk.common.files import replacing
from reprodesk.exchange.references.fields import as_markup, one_line
from reprodesk.exchange.references.latex import to_latex
from reprodesk.exchange.references.reference import Reference

_PROCEEDINGS = re.compile(r"\b(?:conference|workshop|symposium)\b", re.IGNORECASE)
# The BibTeX, RIS and CSL names for a kind of publication.
_UNPUBLISHED = ("misc", "GEN", "article")
_IN_PROCEEDINGS = ("inproceedings", "CONF", "paper-conference")
_IN_JOURNAL = ("article", "JOUR", "article-journal")
_LINK_ESCAPES = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def write_bibtex(path: Path, references: Iterable[Reference]) -> None:
    _write(path, (_bibtex(key, reference) for key, reference in _keyed(references)))


def write_ris(path: Path, references: Iterable[Reference]) -> None:
    _write(path, map(_ris, references), newline="\r\n")


def write_csl(path: Path, references: Iterable[Reference]) -> None:
    def pieces() -> Iterator[str]:
        yield "["
        for number, (key, reference) in enumerate(_keyed(references)):
            yield ",\n" if number else "\n"
            yield json.dumps(_csl(key, reference), ensure_ascii=False)
        yield "\n]\n"

    _write(path, pieces())


def _write(path: Path, pieces: Iterable[str], newline: str = "\n") -> None:
    with replacing(path) as sibling, sibling.open("w", encoding="utf-8", newline=newline) as file:
        file.writelines(pieces)


def _keyed(references: Iterable[Reference]) -> Iterator[tuple[str, Reference]]:
    """Citation keys such as raff2021research, numbered where they would repeat."""
    used: Counter[str] = Counter()
    for reference in references:
        family = reference.authors[0].partition(",")[0].split()[-1:] if reference.authors else []
        word = next((word for word in reference.title.split() if len(word) > 3), "")
        key = unicodedata.normalize("NFKD", f"{''.join(family)}{reference.year or ''}{word}")
        key = re.sub(r"[^a-z0-9]", "", key.lower())[:60] or "paper"
        used[key] += 1
        yield key if used[key] == 1 else f"{key}-{used[key]}", reference


def _kind(reference: Reference) -> tuple[str, str, str]:
    if not reference.venue:
        return _UNPUBLISHED
    return _IN_PROCEEDINGS if _PROCEEDINGS.search(reference.venue) else _IN_JOURNAL


def _latex(text: str) -> str:
    return to_latex(as_markup(one_line(text)))


def _braced(text: str, special: str) -> str:
    return f"{{{text}}}" if re.search(special, text, re.IGNORECASE) else text


def _bibtex(key: str, reference: Reference) -> str:
    kind = _kind(reference)
    names = (_braced(_latex(name), r"\band\b|^others$|,.*,.*,") for name in reference.authors)
    files = (re.sub(r"[\\:;]", r"\\\g<0>", file) for file in reference.files)
    fields = {
        "title": _latex(reference.title),
        "author": " and ".join(names),
        "year": reference.year,
        "booktitle" if kind is _IN_PROCEEDINGS else "journal": _latex(reference.venue),
        "doi": reference.doi.translate(_LINK_ESCAPES),
        "eprint": reference.arxiv,
        "archiveprefix": reference.arxiv and "arXiv",
        "url": one_line(reference.url).translate(_LINK_ESCAPES),
        "abstract": "\n\n    ".join(map(_latex, reference.abstract.splitlines())),
        "keywords": ", ".join(_braced(_latex(tag), "[,;]") for tag in reference.tags),
        # A brace cannot be escaped in a path, and an unmatched one would break the entry.
        "file": ";".join(f":{file}:PDF" for file in files if not re.search(r"[{}\n]", file)),
    }
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind[0]}{{{key},\n{body}}}\n\n"


def _ris(reference: Reference) -> str:
    def items(values: tuple[str, ...]) -> list[str]:
        # An empty second line shows that the semicolons in the first do not make it a list.
        alone = len(values) == 1 and ";" in as_markup(values[0])
        return [*map(as_markup, values), *[" "] * alone]

    fields = {
        "TY": [_kind(reference)[1]],
        "TI": [as_markup(reference.title)],
        "AU": items(reference.authors),
        "PY": [str(reference.year or "")],
        "T2": [as_markup(reference.venue)],
        "DO": [reference.doi],
        "AN": [reference.arxiv and f"arXiv:{reference.arxiv}"],
        "UR": [reference.url],
        "AB": as_markup(reference.abstract).splitlines(),
        "KW": items(reference.tags),
        "L1": list(reference.files),
    }
    lines = (f"{tag}  - {one_line(v)}\n" for tag, values in fields.items() for v in values if v)
    return "".join(lines) + "ER  - \n\n"


def _csl(key: str, reference: Reference) -> dict[str, Any]:
    item = {
        "id": key,
        "type": _kind(reference)[2],
        "title": as_markup(reference.title),
        "author": list(map(_csl_name, reference.authors)),
        "issued": reference.year and {"date-parts": [[reference.year]]},
        "container-title": as_markup(reference.venue),
        "DOI": reference.doi,
        "note": reference.arxiv and f"arXiv: {reference.arxiv}",
        "URL": reference.url,
        "abstract": as_markup(reference.abstract),
        "keyword": ", ".join(reference.tags),
        "categories": reference.tags,  # unlike "keyword", it keeps a tag with a comma whole
        "custom": reference.files and {"files": reference.files},
    }
    return {name: value for name, value in item.items() if value}


def _csl_name(name: str) -> dict[str, str]:
    family, _, given = name.partition(", ")
    return {"family": family, "given": given} if family and given else {"literal": name}
