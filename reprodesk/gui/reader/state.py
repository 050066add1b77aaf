"""The PDF of the paper in view and what was read from it, shared by the reader and the forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from reprodesk.common.errors import ReproDeskError, explain
from reprodesk.common.progress import Progress
from reprodesk.gui.jobs import Job
from reprodesk.gui.session import Session
from reprodesk.pdf.suggestions import Extraction, Place, Suggestion
from reprodesk.review.evidence import Evidence
from reprodesk.review.paper import Paper
from reprodesk.workspace import pdf_store, suggesting
from reprodesk.workspace.actions import evidence, pdfs

if TYPE_CHECKING:
    from reprodesk.exchange.pdfs import FailedPdf, PreparedPdf

_MISSING = "the PDF was not found"


@dataclass(frozen=True)
class Target:
    """A question, or an item of a checklist."""

    key: str
    name: str
    checklist: str = ""


class PaperPdf(QObject):
    changed = Signal()  # the file, or what was read from it
    pointed = Signal()  # the target, its places, the current place or the selection
    wanted = Signal(Evidence)  # a place to bring into view

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._workspace = session, session.workspace
        #: The paper whose PDF this is: in a group of duplicates, not always the main one.
        self.version: Paper | None = None
        self.found: pdf_store.Found | None = None
        self.extraction: Extraction | None = None
        self.problem = ""  # why there is no extraction, once that is known
        self.looking = False
        self.target: Target | None = None
        self.places: list[Evidence] = []  # that the extractor points to, for the target
        self.current: Evidence | None = None
        self.selection: list[Evidence] = []
        self._offered: Sequence[Place] = ()
        self._chosen = ""
        self._link: tuple[str, ...] = ()
        self._job: Job | None = None
        session.paper_changed.connect(self._follow)
        self._follow()

    @classmethod
    def of(cls, session: Session) -> "PaperPdf":
        return session.findChild(cls) or cls(session)

    @property
    def versions(self) -> list[Paper]:
        """One for each different PDF that the paper and its duplicates have."""
        versions: dict[str, Paper] = {}
        for paper in self._session.dossier.versions if self._session.dossier else ():
            if paper.pdf_path:
                versions.setdefault(paper.pdf_hash or paper.pdf_path, paper)
        return list(versions.values())

    @property
    def pdf_hash(self) -> str:
        source = self.found or self.version
        return source.pdf_hash if source else ""

    @property
    def missing(self) -> bool:
        return self.problem == _MISSING

    @property
    def replaced(self) -> bool:
        return bool(self.version and self.version.pdf_hash not in ("", self.pdf_hash))

    @property
    def suggestions(self) -> dict[str, Suggestion]:
        dossier = self._session.dossier
        return suggesting.suggestions_for(dossier.paper, self.extraction) if dossier else {}

    @property
    def attachable(self) -> list[Evidence]:
        """The selection, or else the suggested place that is being looked at."""
        return self.selection or [place for place in self.places if place is self.current]

    def choose_version(self, paper: str) -> None:
        self._chosen = paper
        self._follow()

    def reload(self) -> None:
        if self._job:
            self._job.cancel()
        self.found = self.extraction = self.current = None
        self.places, self.selection, self._offered = [], [], ()
        self.problem, self.looking = "", self.version is not None
        if self.version:
            work = partial(pdf_store.locate, self._workspace, self.version)
            self._job = self._session.jobs.in_thread("", work, self._located, failed=self._failed)
        self._session.suggest({})
        self.changed.emit()

    def aim(self, target: Target, places: Sequence[Place]) -> None:
        if (target, places) != (self.target, self._offered):
            self.target, self._offered, self.current = target, places, None
            self.places = [
                Evidence(page=p.page, boxes=(p.box,), quote=p.text, pdf_hash=self.pdf_hash)
                for p in places
            ]
            self.pointed.emit()

    def select(self, passages: list[Evidence]) -> None:
        if passages or self.selection:
            self.selection = passages
            self.pointed.emit()

    def step(self, by: int) -> None:
        if self.places:
            at = self.places.index(self.current) + by if self.current in self.places else min(by, 0)
            self.show(self.places[at % len(self.places)])

    def show(self, place: Evidence) -> None:
        self.current = place
        self.wanted.emit(place)
        self.pointed.emit()

    def attach(self, passages: Sequence[Evidence] = (), target: Target | None = None) -> None:
        session, passages, target = (
            self._session,
            passages or self.attachable,
            target or self.target,
        )
        if not (passages and target and session.dossier):
            session.said.emit("Select a passage in the PDF, and go to a question or item")
            return
        added = session.do(
            evidence.attach_evidence,
            paper=session.dossier.id,
            passages=passages,
            target=target.key,
            checklist=target.checklist,
        )
        if added is not None:
            session.said.emit(f"{'Attached' if added else 'Already attached'} to {target.name}")

    def link(self, path: Path) -> None:
        """Make this file the PDF of the paper that is in view now."""
        session, workspace = self._session, self._workspace
        if session.dossier is None:
            return
        paper = (self.version or session.dossier).id

        def prepare(progress: Progress) -> "PreparedPdf | FailedPdf":
            from reprodesk.exchange.pdfs import prepare_pdfs

            pdf_store.check(path)  # a folder is no PDF
            return prepare_pdfs(workspace, [path], progress)[0]

        def done(prepared: "PreparedPdf | FailedPdf") -> None:
            from reprodesk.exchange.pdfs import FailedPdf

            if isinstance(prepared, FailedPdf):
                session.problem.emit(str(prepared))
                return
            new = prepared.paper
            stored = {"pdf_path": new.pdf_path, "pdf_hash": new.pdf_hash}
            session.do(pdfs.link_pdf, paper=paper, read=None if prepared.problem else new, **stored)
            if not self.looking and (self.found is None or self.replaced):
                self.reload()  # a missing file that was put back changes no record

        session.jobs.in_thread("Reading the PDF", prepare, done)

    def adopt(self) -> None:
        """Accept the file that took the place of the paper's PDF."""
        if self.version and self.found:
            stored = {"pdf_path": self.found.pdf_path, "pdf_hash": self.found.pdf_hash}
            self._session.do(pdfs.link_pdf, paper=self.version.id, **stored)

    def unlink(self) -> None:
        if self.version:
            self._session.do(pdfs.unlink_pdf, paper=self.version.id)

    def _follow(self) -> None:
        dossier, versions = self._session.dossier, self.versions
        chosen = [version for version in versions if version.id == self._chosen]
        version = self.version = next(iter(chosen or versions), None)
        link = (dossier.id if dossier else "",)
        linked = (*link, version.id, version.pdf_path, version.pdf_hash) if version else link
        if linked != self._link:
            self._link = linked
            self.reload()
        # The details alone say too little to turn the base rate into a forecast.
        self._session.suggest(suggesting.values(self.suggestions) if self.extraction else {})

    def _located(self, found: pdf_store.Found | None) -> None:
        self.found, self.looking = found, False
        if found is None:
            self.problem = _MISSING
        elif self.version and found.pdf_path != self.version.pdf_path:
            self._link = (*self._link[:2], found.pdf_path, self.version.pdf_hash)
            self._session.do(pdfs.follow_pdf, paper=self.version, pdf_path=found.pdf_path)
        if found and found is self.found:

            def read(progress: Progress) -> Extraction | str:
                from reprodesk.exchange.pdfs import read

                return read(self._workspace, found, progress)

            self._job = self._session.jobs.in_thread("", read, self._read, failed=self._failed)
        self.changed.emit()

    def _read(self, outcome: Extraction | str) -> None:
        if isinstance(outcome, str):
            self.problem = outcome
        else:
            self.extraction = outcome
        self._follow()
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, ReproDeskError | OSError):
            raise error
        self.problem, self.looking = explain(error), False
        self.changed.emit()
