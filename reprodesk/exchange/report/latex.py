"""Claims as LaTeX tables, which need only the booktabs and longtable packages."""

import re
from collections.abc import Sequence
from pathlib import Path

from pylatexenc.latexencode import UnicodeToLatexEncoder

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.exchange.report.document import one_line, printable
from reprodesk.review.comparison import Comparison
from reprodesk.review.dossier import Dossier
from reprodesk.review.logbook import Logbook
from reprodesk.study.claim_results import NUMERIC, claims_grid, grid_key

Tables = Sequence[tuple[str, Sequence[Comparison]]]
_ENCODER = UnicodeToLatexEncoder(
    replacement_latex_protection="braces-all",
    unknown_char_policy="keep",
    unknown_char_warning=False,
)
_SIGNS = {"↑": r"$\uparrow$", "↓": r"$\downarrow$", "−": "$-$", "|": r"\textbar{}"}
#: "[" and "*" would be read as arguments of the line break before them; the rest form ligatures.
_BRACED = re.compile(r"([\[\]*`]|-(?=-)|'(?=')|[↑↓−|])")
_WIDEST = 24  # characters in a column before it wraps


def save_claims(dossiers: Sequence[Dossier], path: Path) -> None:
    tables = []
    for dossier in dossiers:
        for number, attempt in enumerate(dossier.attempts, 1):
            name = dossier.paper.name + (f", attempt {number}" if dossier.attempts[1:] else "")
            tables.append((name, Logbook(dossier, attempt).comparisons))
    save_tables(tables, path)


def save_tables(tables: Tables, path: Path) -> None:
    parts = [_table(name, comparisons) for name, comparisons in tables if comparisons]
    if not parts:
        raise InputError(f"{path.name} would be empty: no claims have been entered")
    head = r"% Needs \usepackage{booktabs,longtable}"
    files.write_bytes(path, "\n\n".join([head, *parts]).encode() + b"\n")


def _table(name: str, comparisons: Sequence[Comparison]) -> str:
    columns, rows = claims_grid(comparisons)
    layout = "".join(
        "r" if column in NUMERIC else "l" if max(map(len, cells)) <= _WIDEST else "p{3cm}"
        for column, *cells in zip(columns, *rows, strict=True)
    )
    limits = dict.fromkeys(
        str(c.tolerance)
        + (" (set after results)" if c.tolerance.after_results else "")
        + (f" for {c.tolerance.metric}" if c.tolerance.metric else "")
        for c in comparisons
    )
    caption = (
        f"Claimed and reproduced results{name and ': '}{name}. "
        f"Tolerance: {'; '.join(limits)}. {grid_key(comparisons)}"
    )
    head, *body = (" & ".join(map(_text, row)) + r" \\" for row in (columns, *rows))
    return "\n".join(
        [
            r"\begingroup\footnotesize\setlength{\tabcolsep}{2.8pt}",
            rf"\begin{{longtable}}{{{layout}}}",
            rf"\caption{{{_text(caption)}}} \\",
            *(r"\toprule", head, r"\midrule", r"\endfirsthead"),
            *(r"\toprule", head, r"\midrule", r"\endhead"),
            *body,
            *(r"\bottomrule", r"\end{longtable}", r"\endgroup"),
        ]
    )


def _text(text: str) -> str:
    pieces = _BRACED.split(one_line(printable(text)))
    return "".join(
        _SIGNS.get(piece, f"{{{piece}}}") if at % 2 else _ENCODER.unicode_to_latex(piece)
        for at, piece in enumerate(pieces)
    )
