"""PDFs as entries: those that were given, and those that references point to."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reprodesk.common.errors import InputError, explain
from reprodesk.common.progress import Progress
from reprodesk.exchange.references.attachments import locate
from reprodesk.workspace import pdf_store
from reprodesk.workspace.changes import EXISTS, initial_fields
from reprodesk.workspace.incoming import Entry, Source
from reprodesk.workspace.lookup import plain_title
from reprodesk.workspace.workspace import Workspace


class Pdfs:
    """Copies PDFs in during an import. `tidy` removes those that ended up on no paper."""

    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self._workspace, self._progress = workspace, progress
        self._titles: dict[str, str] = {}  # of the record that brought each file, by hash

    def sources(self, paths: Sequence[Path]) -> Iterator[Source]:
        from reprodesk.exchange.pdfs import FailedPdf, prepare_pdfs

        for pdf in prepare_pdfs(self._workspace, paths, self._progress):
            if isinstance(pdf, FailedPdf):
                entry = Entry(0, fault=pdf.reason)
            else:
                # Its details are guesses, and two scans may have nothing but a file name.
                details = initial_fields(pdf.paper) | {"origin": pdf.paper.pdf_hash}
                del details[EXISTS]
                self._titles[pdf.paper.pdf_hash] = ""
                entry = Entry(0, details, remark=pdf.problem)
            yield Source(pdf.path.name, [entry], 1)

    def linked(self, source: Source, export: Path) -> Iterable[Entry]:
        """The entries, each with the first of its PDFs that is on this computer."""
        for done, entry in enumerate(source.entries):
            if entry.files and not entry.fault:
                if done % 20 == 0:
                    self._progress(done, source.size, "Linking PDFs")
                remark = self._link(entry, export)
                entry.remark = "; ".join(filter(None, (entry.remark, remark)))
            yield entry

    def tidy(self) -> None:
        if self._titles:
            pdf_store.discard(self._workspace, self._titles)

    def _link(self, entry: Entry, export: Path) -> str:
        """Returns what went wrong, if anything."""
        path = next(filter(None, (locate(file, export) for file in entry.files)), None)
        if path is None:
            return f"its PDF was not found: {entry.files[0]}"
        try:
            pdf_path, pdf_hash = pdf_store.store(self._workspace, path)
        except (InputError, OSError) as error:
            return f"its PDF was not linked: {explain(error)}"
        title = plain_title(entry.details.get("title", ""))
        # Papers with one PDF are grouped, which is wrong for the chapters of one volume.
        if self._titles.setdefault(pdf_hash, title) not in (title, ""):
            return f"{path.name} was not linked, as another record has it"
        entry.details |= {"pdf_path": pdf_path, "pdf_hash": pdf_hash}
        return ""
