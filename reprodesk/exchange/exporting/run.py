"""A whole export. Everything comes through `Dossier`, so blind review holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from reprodesk.common.clock import Clock
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.words import count
from reprodesk.exchange.exporting import papers as paper_table
from reprodesk.exchange.exporting import study
from reprodesk.exchange.exporting.kinds import EXPORTS, FORMATS
from reprodesk.exchange.outputs import refuse_workspace
from reprodesk.exchange.references.writing import write_bibtex, write_csl, write_ris
from reprodesk.exchange.tables.writing import Rows, write_csv, write_json, write_xlsx
from reprodesk.review.dossier import Dossier
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.workspace import overview
from reprodesk.workspace.replica import Replica
from reprodesk.workspace.views import read_views
from reprodesk.workspace.workspace import Workspace

Table = tuple[Sequence[str], Rows]

_REFERENCE_WRITERS = {"bib": write_bibtex, "ris": write_ris, "json": write_csl}
_VIEWS = {
    "answers": "answers",
    "checklists": "checklist_answers",
    "intervals": "intervals",
    "attempts": "attempts",
}
_REPORT_EVERY = 500


@dataclass(frozen=True)
class Exported:
    what: str
    files: list[Path]
    papers: int
    withheld: int  # papers on which blind review hid colleagues' answers

    @property
    def summary(self) -> str:
        names = " and ".join(file.name for file in self.files)
        text = f"Saved {names}: {EXPORTS[self.what].label}, from {count(self.papers, 'paper')}."
        if self.withheld:
            text += f" Blind review keeps others’ answers on {count(self.withheld, 'paper')} out."
        return text


def export(
    workspace: Workspace,
    out: Path,
    what: str | None = None,
    *,
    papers: Sequence[str] | None = None,
    progress: Progress = silent,
) -> Exported:
    """In the format that the extension names, for these papers or all outside the trash."""
    what, kind = _settle(out, what)
    files = [out]
    if (what, kind) == ("study", "csv"):
        files.append(out.with_name(f"{out.stem}-codebook.csv"))
    for file in files:
        refuse_workspace(file)
    ids = overview.ids(workspace, overview.find(workspace)) if papers is None else papers
    withheld = set()

    def dossiers() -> Iterator[Dossier]:
        for done, dossier in enumerate(workspace.dossiers(ids)):
            if done % _REPORT_EVERY == 0:
                progress(done, len(ids), "Exporting")
            if dossier.blind and dossier.submitted.keys() - dossier.ratings.keys():
                withheld.add(dossier.id)
            yield dossier

    if what == "references":
        _REFERENCE_WRITERS[kind](out, paper_table.references(workspace, dossiers(), out))
    elif what == "study":
        table = study.COLUMNS, study.rows(dossiers(), workspace.clock.today())
        _write(files, kind, {"study": table, "codebook": (study.CODEBOOK_COLUMNS, study.CODEBOOK)})
    else:
        tables: dict[str, Table] = {"papers": paper_table.table(workspace, dossiers(), out)}
        if what in (*_VIEWS, "all"):
            views = read_views(workspace, (d for d in dossiers() if len(d.records) > 1))
            tables |= {name: views[view] for name, view in _VIEWS.items()}
        tables["consensus"] = _consensus(dossiers())
        tables["outcomes"] = _outcomes(workspace, dossiers())
        _write(files, kind, tables if what == "all" else {what: tables[what]})
    return Exported(what, files, len(ids), len(withheld))


def export_apart(
    replica: Replica, out: Path, what: str, papers: Sequence[str] | None, progress: Progress
) -> str:
    """For a worker process, which opens the window's replica for itself."""
    with closing(Workspace(replica, Clock())) as workspace:
        return export(workspace, out, what, papers=papers, progress=progress).summary


def _settle(out: Path, what: str | None) -> tuple[str, str]:
    kind = out.suffix.lower().lstrip(".")
    if what is not None and what not in EXPORTS:
        raise InputError(f'"{what}" is not one of {", ".join(EXPORTS)}')
    what = what or next((name for name, e in EXPORTS.items() if kind in e.formats), None)
    if what is None or kind not in EXPORTS[what].formats:
        endings = ", ".join(f".{ending}" for ending in (EXPORTS[what].formats if what else FORMATS))
        raise InputError(f"{out.name}: end the name in one of {endings}")
    return what, kind


def _write(files: Sequence[Path], kind: str, tables: Mapping[str, Table]) -> None:
    if kind == "csv":
        for file, table in zip(files, tables.values(), strict=True):
            write_csv(file, *table)
    else:
        (write_xlsx if kind == "xlsx" else write_json)(files[0], tables)


def _consensus(dossiers: Iterable[Dossier]) -> Table:
    # Headed "answer", these would import as somebody's own rating.
    return ("paper", "title", "question", "agreed"), (
        (d.id, d.paper.title, *pair) for d in dossiers for pair in d.consensus.answers.items()
    )


def _outcomes(workspace: Workspace, dossiers: Iterable[Dossier]) -> Table:
    names = workspace.names
    columns = ("paper", "title", "reviewer_id", "reviewer", "kind", "state", "calendar_days")
    return columns, (
        (d.id, d.paper.title, p.reviewer, names.get(p.reviewer), p.kind, p.state, p.days)
        for d in dossiers
        for p in d.all(PastAttempt)
    )
