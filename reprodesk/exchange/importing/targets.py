"""What a column of a table can hold, and the headings that import and export share."""

from reprodesk.review.rubric import QUESTIONS

_PAPER = {
    "title": "Title",
    "authors": "Authors’ names",
    "year": "Year of publication",
    "venue": "Journal or conference",
    "doi": "DOI",
    "arxiv": "arXiv id",
    "url": "Link",
    "abstract": "Abstract",
    "tags": "Tags",
    "files": "PDF files",
    "key": "The table’s id for the paper",
}
_STUDY = {
    "reviewer": "Reviewer",
    "submitted": "Rating submitted",
    "reproduced": "Outcome: reproduced",
    "state": "Outcome: state",
    "kind": "Outcome: kind of attempt",
    "days": "Outcome: calendar days",
    "rerun_days": "Outcome: calendar days of a rerun",
    "question": "A row per answer: question",
    "answer": "A row per answer: answer",
    "hindsight": "A row per answer: hindsight",
    "note": "A row per answer: note",
    "agreed": "A row per answer: consensus",
}
_TIME_LOG = {
    "start_date": "Time log: start date",
    "start_time": "Time log: start time",
    "end_date": "Time log: end date",
    "end_time": "Time log: end time",
    "duration": "Time log: duration (h:mm or hours)",
    "seconds": "Time log: duration (seconds)",
    "activity": "Time log: activity",
    "task": "Time log: task",
    "description": "Time log: description",
}
#: The headings of the hindsight, note and consensus columns, by target.
EXTRA_HEADINGS = {
    **{f"hindsight.{k}": f"{q.column} (hindsight)" for k, q in QUESTIONS.items() if q.hindsight},
    **{f"notes.{key}": f"{question.column} (note)" for key, question in QUESTIONS.items()},
    **{f"agreed.{k}": f"{question.column} (agreed)" for k, question in QUESTIONS.items()},
}
_PARTS = {"hindsight": "Hindsight", "notes": "Note", "agreed": "Consensus"}
FIGURES = ("tables", "plots", "other_figures", "concept_figures")
TOTAL_FIGURES = "Total Tables and Figures"
_PER_PAGE = (
    *(QUESTIONS[key].column for key in ("references", "equations", "proofs")),
    TOTAL_FIGURES,
    *(QUESTIONS[key].column for key in FIGURES),
)
#: Raff's per-page columns, each with the column that it is worked out from.
DERIVED_HEADINGS = {f"Normalized {column}": column for column in _PER_PAGE}
#: All that a column can hold, with the words for it. Those with a dot are about one question.
TARGETS = {
    **_PAPER,
    **{f"answers.{key}": f"Answer: {question.label}" for key, question in QUESTIONS.items()},
    **_STUDY,
    **_TIME_LOG,
    **{
        target: f"{_PARTS[part]}: {QUESTIONS[key].label}"
        for target in EXTRA_HEADINGS
        for part, key in [target.split(".")]
    },
}
