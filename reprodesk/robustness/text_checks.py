"""What a text model's scores follow: style, the user's own columns, and subfields."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from reprodesk.common.progress import Progress
from reprodesk.common.results import Plot, Result
from reprodesk.robustness import skill, style
from reprodesk.robustness.analysis import Analysis, listed, quoted, sentences
from reprodesk.robustness.audit import Paper
from reprodesk.robustness.fits.estimate import ALPHA, add_holm, plain
from reprodesk.robustness.parallel import run_all

_LEAST = 5  # papers, for a correlation or for each side of a subfield's AUC
_SUBFIELDS_DRAWN = 15
_HEADINGS = ("Papers", "With the score", "p", "Corrected p", "With the outcome")
_METHOD = (
    "These are Spearman’s correlations over held-out scores, with Holm’s correction. The last "
    "column shows whether the outcomes themselves follow the same thing."
)


def probe(papers: Sequence[Paper], scores: np.ndarray, progress: Progress) -> Analysis:
    outcomes = np.array([paper.outcome for paper in papers], bool)
    measured = np.array(run_all(style.style, [p.text for p in papers], "Measuring style", progress))
    styles = _correlate(dict(zip(style.NAMES, measured.T, strict=True)), scores, outcomes)
    named = {
        name: np.array([_typical(paper, name) for paper in papers])
        for name in papers[0].entries[0].measures
    }
    columns, subfields = _correlate(named, scores, outcomes), _subfields(papers, scores, outcomes)
    results = [_style_result(styles)]
    if columns:
        reading = sentences(_METHOD, "A paper with several rows takes their median.")
        results.append(_table("text-columns", "Scores and your columns", reading, columns))
    if subfields:
        results.append(_subfield_result(subfields))
    return Analysis({"style": styles, "columns": columns, "subfields": subfields}, results)


def _typical(paper: Paper, name: str) -> float:
    values = [value for e in paper.entries if math.isfinite(value := e.measures[name])]
    return median(values) if values else math.nan


def _correlate(
    features: Mapping[str, np.ndarray], scores: np.ndarray, outcomes: np.ndarray
) -> list[dict[str, Any]]:
    """The strongest first. A feature that is constant or nearly all blank has no figures."""
    found: list[dict[str, Any]] = []
    for name, values in features.items():
        known = np.isfinite(values)
        rho, p = _spearman(values[known], scores[known])
        truth = _spearman(values[known], outcomes[known].astype(float))[0]
        figures = {"rho": rho, "p": p, "p_adjusted": None, "rho_with_outcome": truth}
        found.append({"name": name, "papers": int(known.sum()), **figures})
    add_holm(found)
    return sorted(found, key=lambda row: -abs(row["rho"] or 0))


def _spearman(one: np.ndarray, other: np.ndarray) -> tuple[float | None, float | None]:
    if len(one) < _LEAST or np.ptp(one) == 0 or np.ptp(other) == 0:
        return None, None
    rho, p = spearmanr(one, other)
    return plain(rho), plain(p)


def _table(
    key: str, title: str, reading: str, rows: Sequence[Mapping[str, Any]], plot: Plot | None = None
) -> Result:
    cells = [list(row.values()) for row in rows]
    columns = ("Feature", *_HEADINGS)
    return Result(key=key, title=title, reading=reading, columns=columns, rows=cells, plot=plot)


def _style_result(styles: Sequence[Mapping[str, Any]]) -> Result:
    tested = [row for row in styles if row["p"] is not None]
    strong = [row["name"] for row in tested if row["p_adjusted"] < ALPHA]
    verdict = f"None of {len(tested)} style features follows the scores after correction."
    if strong:
        verdict = (
            f"After correction the scores follow {len(strong)} of {len(tested)} style features, "
            f"led by {listed(map(quoted, strong[:2]))}: the model is "
            "partly judging how a paper is written."
        )
    bars = [(row["name"], row["rho"], row["p_adjusted"] < ALPHA) for row in tested]
    plot = Plot("reprodesk.robustness.plots:correlations", {"bars": bars}, (7.5, 3.6))
    reading = sentences(verdict, _METHOD)
    return _table("text-style", "Scores and writing style", reading, styles, plot if bars else None)


def _subfields(
    papers: Sequence[Paper], scores: np.ndarray, outcomes: np.ndarray
) -> list[dict[str, Any]]:
    members = defaultdict(list)
    for at, paper in enumerate(papers):
        members[paper.subfield].append(at)
    if not any(members):
        return []
    found = []
    for name, rows in sorted(members.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        successes = int(outcomes[rows].sum())
        enough = min(successes, len(rows) - successes) >= _LEAST
        figures = (
            scores[rows].mean(),
            scores[rows].std(ddof=1) if len(rows) > 1 else math.nan,
            *skill.share(successes, len(rows)),
            skill.auc(outcomes[rows], scores[rows])[0] if enough else math.nan,
        )
        keys = ("mean_score", "sd", "succeeded", "low", "high", "auc")
        named = dict(zip(keys, map(plain, figures), strict=True))
        found.append({"subfield": name or "(none given)", "papers": len(rows), **named})
    return found


def _subfield_result(subfields: Sequence[Mapping[str, Any]]) -> Result:
    drawn = [
        (
            f"{row['subfield']} ({row['papers']:,})",
            row["mean_score"],
            row["succeeded"],
            row["low"],
            row["high"],
        )
        for row in subfields[:_SUBFIELDS_DRAWN]
    ]
    return Result(
        key="text-subfields",
        title="Scores by subfield",
        reading="Subfields differ in journals and house style, so a gap in scores need not be one "
        "in replicability: compare it with the share that succeeded. An AUC near 0.5 within "
        "subfields means that the model mostly tells them apart."
        + f" The {_SUBFIELDS_DRAWN} largest are drawn."
        * (len(subfields) > _SUBFIELDS_DRAWN),
        columns=(
            "Subfield",
            "Papers",
            "Mean score",
            "SD",
            "Succeeded",
            "95% from",
            "95% to",
            "AUC",
        ),
        rows=[list(row.values()) for row in subfields],
        plot=Plot(
            "reprodesk.robustness.plots:subfields", {"rows": drawn}, (7.5, 1.3 + 0.18 * len(drawn))
        ),
    )
