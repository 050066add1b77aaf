"""Bringing a table of claims into an attempt."""

from pathlib import Path
from typing import Any

from reprodesk.common.words import count
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.gui.jobs import Failed
from reprodesk.gui.session import PaperView
from reprodesk.gui.tables import read_then
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.attempt import Attempt
from reprodesk.review.claim import Claim, spelling
from reprodesk.workspace.actions.claims import import_claims

_READER = "reprodesk.exchange.claims_table:read_by_paper"


def import_table(view: PaperView, attempt: Attempt, source: Path | str) -> None:
    """From a file, or from pasted text with its headings."""

    def start(options: TableOptions, failed: Failed) -> None:
        arguments: dict[str, Any] = {"source": source, "options": options}
        view.session.jobs.in_process("Reading claims", _READER, arguments, read, failed=failed)

    def read(papers: dict[str, list[Claim]]) -> None:
        if len(papers) > 1:
            _WhichPaper(view, attempt, papers).open()
        else:
            _store(view, attempt, *papers.values())

    read_then(view, start, view.session.report)


def _store(view: PaperView, attempt: Attempt, claims: list[Claim]) -> None:
    session = view.session

    def stored(added: int) -> None:
        known = f"; {len(claims) - added:,} were there already" if added < len(claims) else ""
        session.said.emit(f"Added {count(added, 'claim')}{known}")

    session.jobs.in_thread(
        "Saving", lambda _: import_claims(session.workspace, attempt=attempt, claims=claims), stored
    )


class _WhichPaper(FormDialog):
    def __init__(self, view: PaperView, attempt: Attempt, papers: dict[str, list[Claim]]) -> None:
        title = view.session.workspace.title(attempt.paper)
        intro = f"The table covers {len(papers):,} papers. Which rows are about “{title}”?"
        super().__init__(view, "Import claims", "Import", intro)
        self._view, self._attempt, self._papers = view, attempt, papers
        names = {n: f"{n[:60] or 'No paper'} ({count(len(c), 'claim')})" for n, c in papers.items()}
        likely = max((n for n in papers if spelling(n) in spelling(title)), key=len, default=None)
        self.paper = Select("Paper", names, likely)
        self.add("Paper", self.paper)

    def save(self) -> None:
        _store(self._view, self._attempt, self._papers[self.paper.value])
