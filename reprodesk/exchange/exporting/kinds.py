"""What can be exported, and in which formats. It is light, as both front ends list it."""

from dataclasses import dataclass

FORMATS = {
    "xlsx": "Excel",
    "csv": "CSV",
    "json": "JSON",
    "bib": "BibTeX",
    "ris": "RIS",
}
_TABLE = ("xlsx", "csv", "json")


@dataclass(frozen=True)
class Export:
    label: str
    help: str
    formats: tuple[str, ...] = _TABLE


EXPORTS = {
    "papers": Export(
        "Papers and their ratings",
        "A row for each paper and reviewer. It imports again as it was.",
        ("xlsx", "csv"),
    ),
    "references": Export(
        "References",
        "For Zotero, Mendeley, EndNote or LaTeX, with links to the PDFs. No answers are included.",
        ("bib", "ris", "json"),
    ),
    "study": Export(
        "Anonymous study table",
        "A row for each attempt in Raff’s columns, with a codebook, for pooling with other labs. "
        "It has no titles, identifiers, names, dates or notes.",
        ("csv", "xlsx"),
    ),
    "answers": Export("Answers", "A row for each answer to the rubric, with its note."),
    "consensus": Export("Consensus answers", "A row for each answer that the lab settled on."),
    "checklists": Export("Checklist answers", "A row for each checklist item that was answered."),
    "intervals": Export("Time intervals", "A row for each stretch of logged time."),
    "attempts": Export("Attempts", "A row for each attempt, with its members, dates and state."),
    "outcomes": Export("Imported outcomes", "A row for each outcome that a study table gave."),
    "all": Export(
        "All the tables",
        "Papers, answers, consensus, checklists, intervals, attempts and outcomes in one file.",
        ("xlsx", "json"),
    ),
}
