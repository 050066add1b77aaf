"""Importing from the window: in the background, with a preview for tables and an account after."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from reprodesk.common.progress import Progress
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.gui.desk import Desk
from reprodesk.gui.exchange.suffixes import IMPORTED
from reprodesk.gui.jobs import Failed, Job
from reprodesk.gui.tables import read_then
from reprodesk.gui.widgets import dialogs
from reprodesk.review.rubric import UP_FRONT
from reprodesk.workspace import undo
from reprodesk.workspace.actions.imports import ACTION, HOLDING
from reprodesk.workspace.incoming import Account
from reprodesk.workspace.workspace import Workspace

if TYPE_CHECKING:
    from reprodesk.exchange.importing.preview import Preview

_FILTER = f"Papers, references and tables (*{' *'.join(IMPORTED)});;All files (*)"
_QUICK = 500  # records that commit before anyone has made an edit
_BANNER = "import"


@dataclass(frozen=True)
class _Done:
    """What the window shows, worked out beside the import since it takes a pass over every line."""

    account: Account
    summary: str
    first: str  # the paper to bring into view


class Importer(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self._workspace = desk.session.workspace
        # One at a time, or the second would not know of the first one's papers.
        self._queue: deque[Callable[[], None]] = deque()
        self._job: Job | None = None
        self._held = False  # whether the job has the window waiting
        self._done: list[_Done] = []
        self._undoable: _Done | None = None
        desk.session.changed.connect(self._changed)

    def pick(self) -> None:
        dialogs.pick_files(self._desk, "Import", _FILTER, self.start, many=True)

    def pick_folder(self) -> None:
        dialogs.pick_folder(self._desk, "Import a folder of PDFs", lambda path: self.start([path]))

    def receive(self, mime: QMimeData | None) -> None:
        """Files, or text: references, identifiers, links to papers, or a spreadsheet's cells."""
        urls = mime.urls() if mime else []
        items: list[Path | str] = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
        links = "\n".join(url.toString() for url in urls if not url.isLocalFile())
        text = links if urls or mime is None else mime.text()
        if items := items + [text] * bool(text.strip()):
            self.start(items)
        else:
            self._session.said.emit("There are no files or text to import")

    def start(self, items: Sequence[Path | str]) -> None:
        work = partial(_look, self._workspace, items)
        self._session.jobs.in_thread("Reading", work, self._check)

    def _check(self, items: list[Any], position: int = 0) -> None:
        """Show each table from `position` on in its preview, and then import everything."""
        from reprodesk.exchange.importing.preview import Preview

        at = next((i for i in range(position, len(items)) if isinstance(items[i], Preview)), None)
        if at is None:
            read_then(self._desk, partial(self._enqueue, items), self._session.report)
            return
        from reprodesk.gui.exchange.preview import PreviewDialog

        def checked(preview: "Preview") -> None:
            items[at] = preview.mapped
            self._check(items, at + 1)

        PreviewDialog(self._desk, self._session, items[at], checked).open()

    def _enqueue(self, items: list[Any], options: TableOptions, failed: Failed) -> None:
        self._queue.append(partial(self._run, items, options, failed))
        if self._job is None:
            self._queue.popleft()()

    def _run(self, items: list[Any], options: TableOptions, failed: Failed) -> None:
        workspace, done, self._held = self._workspace, self._done, False

        def work(progress: Progress) -> None:
            done.append(_import(workspace, items, options, progress))

        self._job = self._session.jobs.in_thread("Importing", work, failed=failed)
        self._job.progressed.connect(self._progressed)
        self._job.finished.connect(self._finished)

    def _progressed(self, done: int, total: int, what: str) -> None:
        if self._job and what in HOLDING and total > _QUICK and not self._held:
            self._held = True
            self._desk.wait_for(self._job)

    def _finished(self) -> None:
        """Even after Cancel, which may have come too late to stop the commit."""
        self._job = None
        if self._session.closed:
            return
        if self._done:
            self._show(self._done.pop())
        if self._queue:
            self._queue.popleft()()

    def _show(self, done: _Done) -> None:
        desk = self._desk
        self._offer(done, may_undo=done.account.changed)
        if done.first:
            desk.show_paper(done.first)
            form: Any = desk.papers.forms.reveal("Annotate")
            if QApplication.activeModalWidget() is None or self._held:
                form.focus(UP_FRONT[0])

    def _offer(self, done: _Done, *, may_undo: bool) -> None:
        self._undoable = done if may_undo else None
        answers: dict[str, Callable[[], object]] = {"Details": partial(self._details, done)}
        if may_undo:
            answers["Undo"] = self._desk.commands["Undo"].trigger
        news = self._desk.announce(_BANNER, done.summary, answers | {"Close": self._close})
        if any(line.result == "skipped" for line in done.account.lines):
            news.expiry.stop()  # Details is the only place that says which, and why

    def _close(self) -> None:
        self._undoable = None
        self._desk.set_banner(_BANNER)

    def _details(self, done: _Done) -> None:
        from reprodesk.gui.exchange.account import AccountDialog

        AccountDialog(self._desk, done.account, done.summary).open()

    def _changed(self) -> None:
        """The banner's Undo stays only while it would undo this import."""
        if self._undoable is None:
            return
        if undo.next_action(self._workspace, redo=True) == ACTION:
            self._close()
        elif undo.next_action(self._workspace) != ACTION:
            self._offer(self._undoable, may_undo=False)


def _look(workspace: Workspace, items: Sequence[Path | str], progress: Progress) -> list[Any]:
    from reprodesk.exchange.importing.preview import preview
    from reprodesk.exchange.importing.run import MappedTable, look_at

    seen = [look_at(workspace, item, TableOptions(), progress) for item in items]
    return [preview(item) if isinstance(item, MappedTable) else item for item in seen]


def _import(
    workspace: Workspace, items: list[Any], options: TableOptions, progress: Progress
) -> _Done:
    from reprodesk.exchange.importing.mapping import remember
    from reprodesk.exchange.importing.run import MappedTable, import_all

    for mapped in (item for item in items if isinstance(item, MappedTable)):
        remember(workspace.local, mapped.table, mapped.choices)
    items = [
        replace(item, table=replace(item.table, options=options))
        if isinstance(item, MappedTable)
        else item
        for item in items
    ]
    account = import_all(workspace, items, progress=progress)
    lines = account.lines
    first = next((line for line in lines if line.result == "added"), None)
    first = first or next(line for line in lines if line.paper)
    summary = account.summary
    if len(lines) == 1 and first.reason:
        summary += f" {first.place}: {first.reason}."
    return _Done(account, summary, first.paper)
