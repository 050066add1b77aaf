"""The status bar: where work is saved, what just happened, and slow work with its Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from reprodesk.gui.jobs import Job
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import OneLine, button, label, named, row, styled, tip


class StatusBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.saved, self.news, self.working = OneLine("small"), OneLine(), label(role="small")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(140)
        self.cancel = button("Cancel", self._cancel, "link")
        parts = self.saved, None, self.news, self.working, self._bar, self.cancel
        styled(self, "footer").setLayout(row(*parts, margins=(12, 2, 12, 2), spacing=10))
        self.setFixedHeight(self.fontMetrics().height() + 11)
        self._fade = QTimer(self, singleShot=True, interval=8000)
        self._fade.timeout.connect(self.news.clear)
        session.said.connect(self._say)
        session.syncing.status_changed.connect(self._show_saved)
        session.jobs.started.connect(self._watch)
        self._show_saved()
        self._show_job()

    @property
    def _job(self) -> Job | None:
        return next((job for job in self._session.jobs.running[::-1] if job.title), None)

    def _say(self, text: str) -> None:
        self.news.setText(text)
        self._fade.start()

    def _show_saved(self) -> None:
        syncing = self._session.syncing
        self.saved.setText(f"⚠ {syncing.status}" if syncing.failure else syncing.status)
        self.saved.setToolTip(tip(f"{syncing.status}\n{self._session.workspace.path}"))

    def _watch(self, job: Job) -> None:
        if job.title:
            job.progressed.connect(self._progressed)
            job.finished.connect(self._show_job)
            self._show_job()

    def _show_job(self) -> None:
        job = self._job
        for widget in (self.working, self._bar, self.cancel):
            widget.setVisible(job is not None)
        self.working.setText(f"{job.title}…" if job else "")
        self._bar.setRange(0, 0 if job else 1)

    def _progressed(self, done: int, total: int, what: str) -> None:
        if total and self.sender() is self._job:
            self._bar.setRange(0, total)
            self._bar.setValue(done)
            self.working.setText(f"{what}…")

    def _cancel(self) -> None:
        if job := self._job:
            job.cancel()
