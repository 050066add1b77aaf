"""A model of replicability from text, which is never shown without its audit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count
from reprodesk.robustness import skill, text_checks
from reprodesk.robustness.analysis import Analysis, sentences
from reprodesk.robustness.audit import Entry, Paper, audit, in_brief, marks, papers_in
from reprodesk.robustness.fits import forest
from reprodesk.robustness.parallel import run_all

LEAST_OF_EACH = 10


@dataclass(frozen=True)
class _Scored:
    """Each row's score from the fold that left it out."""

    outcomes: np.ndarray
    scores: np.ndarray

    def cells(self) -> list[Cell]:
        pair = self.outcomes, self.scores
        return [len(self.scores), *skill.auc(*pair), *skill.accuracy(*pair)]


def text_model(
    entries: Sequence[Entry],
    new: Sequence[Entry] = (),
    seed: int = 0,
    trees: int = forest.TREES,
    progress: Progress = silent,
) -> Analysis:
    """Audit the rows; then, if they have text, cross-validate, probe the scores and score `new`.

    With too few papers to model, the audit is returned with the reason.
    """
    if not entries:
        raise NotEnoughData("there are no rows to audit")
    progress(0, 0, "Auditing")
    papers = papers_in(entries)
    audited = audit(entries, papers)
    figures: dict[str, Any] = {"audit": audited.figures, "auc": None, "auc_if_leaked": None}
    if not new and not any(entry.text for entry in entries):
        return Analysis(figures, audited.results)
    try:
        modelled = _model(entries, papers, new, in_brief(audited.figures), seed, trees, progress)
    except NotEnoughData as error:
        reading = f"No model was fitted and no paper was scored, because {error}."
        refusal = Result(key="text-skill", title="No text model", reading=reading)
        return Analysis(figures | {"problem": str(error)}, [refusal, *audited.results])
    first, *details = audited.results
    return Analysis(figures | modelled.figures, [first, *modelled.results, *details])


def _model(
    entries: Sequence[Entry],
    everything: Sequence[Paper],
    new: Sequence[Entry],
    audited: str,
    seed: int,
    trees: int,
    progress: Progress,
) -> Analysis:
    papers = [paper for paper in everything if paper.outcome is not None and paper.text]
    # By text, so that the folds do not depend on how the table was sorted.
    papers.sort(key=lambda paper: paper.text)
    rows = sorted(
        (e for e in entries if e.outcome is not None and e.text), key=lambda e: (e.text, e.outcome)
    )
    outcomes = np.array([paper.outcome for paper in papers], bool)
    successes, failures = outcomes.sum(), (~outcomes).sum()
    if min(successes, failures) < LEAST_OF_EACH:
        raise NotEnoughData(
            f"it needs {LEAST_OF_EACH} distinct papers with text for each outcome, and there are "
            f"{count(successes, 'success', 'successes')} and {count(failures, 'failure')}"
        )
    texts = {text: at for at, text in enumerate(dict.fromkeys(e.text for e in (*entries, *new)))}

    def positions(items: Sequence[Entry] | Sequence[Paper]) -> np.ndarray:
        return np.array([texts[item.text] for item in items], int)

    samples = [(positions(papers), outcomes)]
    if len(rows) != len(papers):
        samples.append((positions(rows), np.array([row.outcome for row in rows], bool)))
    folds = [forest.folds(y, seed) for _, y in samples]
    splits = [
        forest.Split(at[train], y[train], at[test])
        for (at, y), each in zip(samples, folds, strict=True)
        for train, test in each
    ]
    splits += [forest.Split(*samples[0], positions(new))] * bool(new)
    work = partial(forest.fit_and_score, forest.word_counts(list(texts)), trees, seed)
    fitted = run_all(work, splits, "Growing forests", progress)
    scored, parts = [], iter(fitted)
    for (_, y), each in zip(samples, folds, strict=True):
        scored.append(_Scored(y, np.zeros(len(y))))
        for _, test in each:
            scored[-1].scores[test] = next(parts)[0]

    honest, leaked = scored[0], scored[-1]
    worth = _skill(honest, leaked, sum(not paper.text for paper in everything))
    checks = text_checks.probe(papers, honest.scores, progress)
    figures = worth.figures | {"settings": [chosen for _, chosen in fitted[: forest.FOLDS]]}
    results = worth.results + checks.results
    if new:
        caveat = sentences(_verdict(worth.figures), audited)
        scores = _new_scores(new, fitted[-1][0], papers, honest, caveat)
        figures, results = figures | scores.figures, results + scores.results
    return Analysis(figures | checks.figures, results)


def _skill(honest: _Scored, leaked: _Scored, textless: int) -> Analysis:
    majority = float(max(honest.outcomes.mean(), 1 - honest.outcomes.mean()))
    figures: dict[str, Any] = {"papers_modelled": len(honest.scores), "majority_accuracy": majority}
    for ending, scored in (("", honest), ("_if_leaked", leaked)):
        cells = scored.cells()
        for name, (value, *interval) in (("auc", cells[1:4]), ("accuracy", cells[4:])):
            figures |= {f"{name}{ending}": value, f"{name}{ending}_interval": interval}
    curves = {"Each paper once": honest} | (
        {"Duplicates left in": leaked} if leaked is not honest else {}
    )
    result = Result(
        key="text-skill",
        title="Skill of the text model",
        reading=sentences(
            _verdict(figures),
            f"It is right about {figures['accuracy']:.0%} of them, where always giving the "
            f"commoner outcome is right about {majority:.0%}.",
            f"With duplicates left in, it is tested on papers that it has seen, and the AUC would "
            f"read {figures['auc_if_leaked']:.2f}."
            if leaked is not honest
            else "There are no duplicates to inflate it.",
            f"Left out for having no text: {count(textless, 'paper')}." * bool(textless),
        ),
        columns=("Tested with", "Rows", "AUC", "95% from", "95% to", "Accuracy", "From", "To"),
        rows=[[name, *scored.cells()] for name, scored in curves.items()],
        plot=Plot(
            "reprodesk.robustness.plots:roc",
            {
                "curves": [
                    (n, s.cells()[1], *skill.roc(s.outcomes, s.scores)) for n, s in curves.items()
                ]
            },
            (5.2, 3.8),
        ),
    )
    return Analysis(figures, [result])


def _verdict(figures: dict[str, Any]) -> str:
    low, high = figures["auc_interval"]
    worth = ""
    if low <= 0.5:
        worth = ", which is no better than chance"
    elif low < 0.75:
        worth = ", which is too weak to judge one paper by"
    return (
        f"On {count(figures['papers_modelled'], 'paper')} that it had not seen, the model’s AUC is "
        f"{figures['auc']:.2f} (95% interval {low:.2f} to {high:.2f}){worth}."
    )


def _new_scores(
    new: Sequence[Entry], scores: np.ndarray, papers: Sequence[Paper], honest: _Scored, caveat: str
) -> Analysis:
    held_out = {
        mark: score
        for paper, score in zip(papers, honest.scores.tolist(), strict=True)
        for entry in paper.entries
        for mark in marks(entry)
    }
    rows = []
    for entry, score in zip(new, scores.tolist(), strict=True):
        known = next((held_out[mark] for mark in marks(entry) if mark in held_out), None)
        if known is not None:
            rows.append((entry.id, entry.place, known, "in the training data; scored unseen"))
        elif any(map(str.isalpha, entry.text)):
            rows.append((entry.id, entry.place, score, ""))
        else:
            rows.append((entry.id, entry.place, None, "no text"))
    # On every row, so that an exported or copied score still carries it.
    worth = "{:.2f} ({:.2f} to {:.2f})".format(*skill.auc(honest.outcomes, honest.scores))
    result = Result(
        key="text-scores",
        title="Scores of new papers",
        reading=sentences("A score ranks a paper among its kind, and is not a chance.", caveat),
        columns=("Id", "Where", "Score", "Model’s AUC", "Note"),
        rows=[(*row[:3], worth, row[3]) for row in rows],
    )
    keys = ("id", "place", "score", "note")
    return Analysis({"scores": [dict(zip(keys, row, strict=True)) for row in rows]}, [result])
