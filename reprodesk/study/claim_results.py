"""Claims as a table and as a plot, the same in the window, the command line and reports."""

from collections.abc import Sequence
from statistics import median

from reprodesk.common.results import Plot, Result
from reprodesk.review.claim import VERDICTS
from reprodesk.review.comparison import Comparison, tally

#: The columns of `claims_grid` that hold numbers.
NUMERIC = ("Claimed", "Reproduced", "95% interval", "Gap", "Gap %")
GAP_READING = (
    "Gaps between claimed and reproduced results. Right is worse; the band is the tolerance."
)
_ROWS_A_PLOT = 30
_ARROWS = {"higher": " ↑", "lower": " ↓"}


def verdict_text(comparison: Comparison) -> str:
    return VERDICTS[comparison.verdict] if comparison.verdict else "No verdict"


def claim_cells(each: Comparison) -> dict[str, str]:
    """By heading."""
    claim = each.claim
    marks = "".join(mark for mark, applies in _marks(each) if applies)
    missing = "" if claim.kind == "qualitative" else "–"
    return {
        "Data set": claim.dataset,
        "Method": f"{claim.method} (baseline)".strip() if claim.baseline else claim.method,
        "Setting": claim.setting,
        "Metric": claim.metric + (missing and _ARROWS[claim.better]),
        "Claimed": each.claimed_text or missing,
        "Reproduced": each.ours_text or missing,
        "95% interval": each.interval_text,
        "Gap": each.show(each.gap),
        "Gap %": each.relative_text,
        "Verdict": f"{verdict_text(each)} {marks}".strip(),
    }


def claims_grid(comparisons: Sequence[Comparison]) -> tuple[list[str], list[list[str]]]:
    """Headings and rows of text. A column that would be empty is left out."""
    rows = list(map(claim_cells, comparisons))
    columns = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    return columns, [[row[name] for name in columns] for row in rows]


def grid_key(comparisons: Sequence[Comparison]) -> str:
    """What the signs in `claims_grid` mean."""
    used = {mark for each in comparisons for mark, applies in _marks(each) if applies}
    meanings = {"*": "The reviewer’s judgement.", "†": "Run on a reduced budget."}
    parts = ["A positive gap is worse than published; arrows point the better way."]
    if any(each.claim.spread is not None or each.sd is not None for each in comparisons):
        parts.append("± is the standard deviation over runs.")
    return " ".join(parts + [f"{mark} {text}" for mark, text in meanings.items() if mark in used])


def gap_plots(comparisons: Sequence[Comparison]) -> list[Plot]:
    """As many as it takes to stay legible."""
    rows = [_plotted(each) for each in comparisons if each.relative_gap is not None]
    pages = [rows[at : at + _ROWS_A_PLOT] for at in range(0, len(rows), _ROWS_A_PLOT)]
    return [_plot(page) for page in pages]


def claim_results(comparisons: Sequence[Comparison], papers: Sequence[str] = ()) -> list[Result]:
    """The first holds the whole table, with numbers as numbers. `papers` names each row's."""
    columns = [
        "Data set",
        "Method",
        "Baseline",
        "Setting",
        "Metric",
        "Better",
        "Claimed",
        "SD",
        "n",
    ]
    columns += ["Our mean", "Our SD", "Our runs (n)", "Gap", "Gap (percent)", "Tolerance", "Result"]
    rows = [
        [
            *(claim.dataset, claim.method, claim.baseline, claim.setting, claim.metric),
            *(claim.better, claim.claimed, claim.spread, claim.n, claim.mean, each.sd),
            *(len(claim.runs), each.gap, each.relative_gap, str(each.tolerance)),
            verdict_text(each),
        ]
        for each in comparisons
        for claim in (each.claim,)
    ]
    if any(papers):
        columns = ["Paper", *columns]
        rows = [[paper, *row] for paper, row in zip(papers, rows, strict=True)]
    plots, reading = gap_plots(comparisons), f"{tally(comparisons)}. {GAP_READING}"
    title, first = "Claimed against reproduced", plots[0] if plots else None
    return [
        Result(key="claims", title=title, reading=reading, columns=columns, rows=rows, plot=first),
        *(
            Result(key=f"claims-{n}", title=f"{title}, part {n}", reading=reading, plot=plot)
            for n, plot in enumerate(plots[1:], 2)
        ),
    ]


def _marks(each: Comparison) -> tuple[tuple[str, bool], ...]:
    return ("*", bool(each.claim.decided)), ("†", each.claim.reduced)


def _plotted(each: Comparison) -> dict[str, object]:
    claim = each.claim
    scale = 100 / abs(claim.claimed or 1)
    return {
        "name": claim.name,
        "values": f"{each.show(claim.claimed)} → {each.show(claim.mean)}",
        "gap": each.relative_gap,
        "runs": [scale * each.shortfall(value) for value in claim.values[:200]],
        "interval": [scale * end for end in each.gap_interval or ()],
        "margin": scale * each.margin,
        "two_sided": claim.baseline,
        "verdict": each.verdict,
    }


def _plot(rows: list[dict[str, object]]) -> Plot:
    gaps = [abs(gap) for row in rows if isinstance(gap := row["gap"], float)]
    margins = [margin for row in rows if isinstance(margin := row["margin"], float)]
    # One wild result would otherwise squeeze all the others against zero.
    reach = max(4 * median(margins), 6 * median(gaps), 1)
    data = {"rows": rows, "reach": reach}
    return Plot("reprodesk.study.claim_plots:gaps", data, (7.0, 1.05 + 0.23 * len(rows)))
