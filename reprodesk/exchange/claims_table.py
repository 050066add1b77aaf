"""Reading a table of claimed and reproduced results."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.claim_cells import direction_of, is_speed_up, name_runs, split_value
from reprodesk.exchange.tables.cells import Column
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import parse_table, read_table
from reprodesk.exchange.tables.source import naming
from reprodesk.exchange.tables.table import Table
from reprodesk.review.claim import LARGEST, VERDICTS, Claim, spelling
from reprodesk.review.rubric import fold

HEADINGS = {
    "paper": ("Paper", "Title"),
    "dataset": ("Data set", "Data", "Task", "Benchmark"),
    "method": ("Method", "Model", "Algorithm"),
    "baseline": ("Baseline", "Role"),
    "setting": ("Setting", "Configuration", "Condition"),
    "metric": ("Metric", "Measure", "Claim"),
    "better": ("Better", "Direction"),
    "kind": ("Kind", "Type"),
    "claimed": ("Claimed", "Claimed value", "Published", "Reported", "Paper’s result", "Original"),
    "spread": ("Spread", "SD", "Std", "Claimed SD", "Standard deviation"),
    "n": ("n", "Claimed n"),
    "ours": ("Reproduced", "Reproduced value", "Ours", "Our runs", "Reproduction’s result"),
    "seed": ("Seed", "Run"),
    "reduced": ("Reduced budget", "Reduced"),
    "decided": ("Reviewer’s verdict", "Verdict"),
    "note": ("Note", "Notes", "Comment"),
}
_EXPECTED = [heading for headings in HEADINGS.values() for heading in headings]
_RUN = re.compile(r"(?:seed|run|reproduced|ours)[ _#-]*(\d+)", re.I)
_YES_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True)
_YES_NO |= dict.fromkeys(("no", "n", "false", "0"), False)
_WORDS: dict[str, Mapping[str, Any]] = {
    "better": dict.fromkeys(("higher", "high", "higherisbetter", "max", "up", "↑"), "higher")
    | dict.fromkeys(("lower", "low", "lowerisbetter", "min", "down", "↓"), "lower"),
    "kind": {"number": "number", "speedup": "speed_up", "qualitative": "qualitative"},
    "baseline": _YES_NO | {"baseline": True, "paper": False, "papers": False, "proposed": False},
    "reduced": _YES_NO,
    "decided": {fold(verdict): verdict for verdict in VERDICTS},
}
_ALLOWED = {
    "better": "higher or lower",
    "kind": "number, speed-up or qualitative",
    "decided": "confirmed, not confirmed, inconclusive or not attempted",
}
_TEXTS = ("dataset", "method", "setting", "metric", "note")

T = TypeVar("T")
#: Each claim with the name of its paper, which is "" if the table has no such column.
Named = list[tuple[str, Claim]]


def read_claims(
    path: Path, options: TableOptions | None = None, progress: Progress = silent
) -> Named:
    chosen = asdict(options or TableOptions())
    return claims_in(read_table(path, expect=_EXPECTED, progress=progress, **chosen))


def has_headings(text: str) -> bool:
    """Whether pasted cells name their own columns."""
    claimed = set(map(fold, HEADINGS["claimed"]))
    rows = [re.split("[\t,;|]", line) for line in text[:20_000].splitlines()[:20]]
    return any(len(row) > 1 and claimed & set(map(fold, row)) for row in rows)


def read_by_paper(
    source: Path | str, options: TableOptions | None = None, progress: Progress = silent
) -> dict[str, list[Claim]]:
    """From a file, or from cells pasted with their headings."""
    if isinstance(source, Path):
        return by_paper(read_claims(source, options, progress))
    table = parse_table(source, expect=_EXPECTED, **asdict(options or TableOptions()))
    return by_paper(claims_in(table))


def by_paper(named: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    papers: dict[str, list[T]] = {}
    for paper, each in named:
        papers.setdefault(paper, []).append(each)
    return papers


def claims_in(table: Table) -> Named:
    """A claim a row, in order. With a Seed column, rows about one result become one claim."""
    found = {field: table.find(*headings) for field, headings in HEADINGS.items()}
    columns = {field: column for field, column in found.items() if column}
    columns["claimed"] = found["claimed"] or table.require("Claimed")
    if not len(table):
        raise InputError(f"{table.name} has headings but no claims")
    texts = {field: table.text(column) for field, column in columns.items()}
    seeded = {column: run[1] for column in table.columns if (run := _RUN.fullmatch(column))}
    # Beside a column for each seed, "Reproduced" is their mean and no run of its own.
    plain = [columns["ours"]] if "ours" in columns else []
    if not (plain or seeded) and set(table.columns) - set(columns.values()):
        table.require("Reproduced")  # a table may hold claims alone, but these may be our runs
    claimed = _numbers(table, columns["claimed"], ours=False)
    for position, field in enumerate(("spread", "n"), 1):
        if field in columns:
            given = _numbers(table, columns[field], ours=False)[0]
            claimed[position] = [
                own if own is not None else other
                for own, other in zip(given, claimed[position], strict=True)
            ]
    runs = {column: _numbers(table, column, ours=True)[0] for column in (*seeded, *plain)}

    named: Named = []
    papers: dict[str, str] = {}
    positions: dict[object, int] = {}
    for row, line in enumerate(table.lines):
        cells = {field: cells[row] for field, cells in texts.items()}
        paper = papers.setdefault(spelling(cells.get("paper", "")), cells.get("paper", ""))
        pairs = [(seed, runs[column][row]) for column, seed in seeded.items()]
        if all(value is None for _, value in pairs):
            pairs = [(_text(cells.get("seed", "")), runs[column][row]) for column in plain]
        with naming(f"{table.name}, line {line}"):
            value, spread, n = (part[row] for part in claimed)
            claim = _claim(cells, columns, value, spread, n, name_runs(pairs))
            at = len(named)
            if "seed" in columns:
                at = positions.setdefault((paper, claim.identity), at)
            if at < len(named):
                named[at] = paper, _with_runs(named[at][1], claim, pairs)
            else:
                named.append((paper, claim))
    return named


def _claim(
    cells: Mapping[str, str],
    columns: Mapping[str, str],
    value: float | None,
    spread: float | None,
    n: float | None,
    runs: dict[str, float],
) -> Claim:
    fields: dict[str, Any] = {field: _text(cells.get(field, "")) for field in _TEXTS}
    for field, words in _WORDS.items():
        if not is_blank(cell := cells.get(field, "")):
            if (word := fold(cell) or cell) not in words:
                allowed = _ALLOWED.get(field, "yes or no")
                raise InputError(f'"{cell[:40]}" under "{columns[field]}" is not {allowed}')
            fields[field] = words[word]
    fields.setdefault("kind", "speed_up" if is_speed_up(cells["claimed"]) else "number")
    if "better" not in fields:
        implied = "higher" if fields["kind"] != "number" else direction_of(fields["metric"])
        if implied is None and (value is not None or runs):
            metric = f'"{fields["metric"][:40]}"' if fields["metric"] else "this result"
            raise InputError(f'say in a column "Better" whether {metric} is better higher or lower')
        fields["better"] = implied or "higher"
    if any(abs(number or 0) > LARGEST for number in (value, spread, *runs.values())):
        raise InputError(f"a value is beyond {LARGEST:g}")
    if (spread or 0) < 0:
        raise InputError(f"the spread {spread:g} is below zero")
    if n is not None and not (n.is_integer() and 1 <= n <= 1_000_000):
        raise InputError(f"n is {n:g}, but must be a whole number of runs")
    return Claim(claimed=value, spread=spread, n=None if n is None else int(n), runs=runs, **fields)


def _with_runs(first: Claim, later: Claim, pairs: list[tuple[str, float | None]]) -> Claim:
    if None not in (first.claimed, later.claimed) and first.claimed != later.claimed:
        raise InputError(
            f"{later.name} is claimed as {later.claimed:g}, but above as {first.claimed:g}"
        )
    stated = later if first.claimed is None else first
    runs = name_runs([*first.runs.items(), *pairs])
    return replace(stated, runs=runs, reduced=first.reduced or later.reduced)


def _numbers(table: Table, column: str, *, ours: bool) -> list[list[float | None]]:
    """A column's values, spreads and ns. Units may differ, since each row has its own metric."""
    cells = table.text(column)
    parts = list(zip(*map(split_value, cells), strict=True))
    if list(parts[0]) == cells:
        return [_listed(table, column), [None] * len(cells), [None] * len(cells)]
    if ours and any(parts[1]):
        line = table.lines[next(row for row, spread in enumerate(parts[1]) if spread)]
        raise InputError(
            f'{table.name}, line {line}, column "{column}": give each of our runs, in columns '
            '"Seed 1", "Seed 2" and so on, and not their mean and spread'
        )
    # The other columns come along, since they may show which decimal mark the table uses.
    pieces = {name: table.text(name) for name in table.columns}
    names = column, f"{column} (spread)", f"{column} (n)"
    pieces |= {name: list(part) for name, part in zip(names, parts, strict=True)}
    stored = {name: Column(escaped=False) for name in pieces}
    for name, piece in pieces.items():
        stored[name].extend(piece)
    split = Table(table.name, table.lines, stored, table.separator, table.options)
    return [_listed(split, name) for name in names]


def _listed(table: Table, column: str) -> list[float | None]:
    return [value if value == value else None for value in table.floats(column)]


def _text(cell: str) -> str:
    return "" if cell in ("-", "–", "—") else " ".join(cell.split())
