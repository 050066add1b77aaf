"""What the tabs share: a table and some choices on the left, and the results on the right."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from reprodesk.common.errors import InputError, ReproDeskError, explain
from reprodesk.exchange.robustness_inputs import TableFile
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.gui.jobs import Failed, Job
from reprodesk.gui.robustness.columns import ColumnList, ColumnSelect, Headings
from reprodesk.gui.session import Session
from reprodesk.gui.tables import FILTER, read_then
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import OneLine, button, column, label, panel, row, say, scrolling
from reprodesk.gui.widgets.results import ResultsView, expect_plots
from reprodesk.robustness.analysis import Analysis

W = TypeVar("W", bound=QWidget)
_INPUTS = "reprodesk.exchange.robustness_inputs"


class AnalysisView(QSplitter):
    """Subclasses `add` their fields and define `start`."""

    #: What the analysis will import, which the worker loads while the user chooses columns.
    MODULE = ""

    def __init__(self, session: Session, title: str, advice: str, verb: str) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.session = session
        self.path: Path | None = None
        self._job: Job | None = None
        self._verb = verb
        self._captions: dict[QWidget, QWidget] = {}
        self.source = OneLine("strong")
        self.choose = button("Choose a table…", self._pick)
        self.go, self.problem = button(verb, self._go, "primary"), label(role="warning", wrap=True)
        self.buttons = row(self.choose)
        self._fields = column(self.buttons, self.source, spacing=4)
        footer = panel(column(self.problem, self.go, margins=10), "footer")
        self.results = ResultsView(session, title, advice, attachable=True)
        side = column(scrolling(column(self._fields, None, margins=12)), footer, spacing=0)
        self.addWidget(panel(side))
        self.addWidget(self.results)
        self.setStretchFactor(1, 1)
        self.setSizes([280, 1080])
        self.problem.hide()
        self.source.hide()

    def add(self, field: W, hint: str = "") -> W:
        """Put a control at the end of the form, under its accessible name."""
        caption = self._captions[field] = label(field.accessibleName(), "section")
        caption.setBuddy(field)
        field.setToolTip(hint)
        field.setAccessibleDescription(hint)
        if isinstance(field, QComboBox):  # a long heading must not widen the form
            field.setSizeAdjustPolicy(field.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if isinstance(field, ColumnSelect | ColumnList):
            field.setEnabled(self.path is not None)
        self._fields.addWidget(caption)
        self._fields.addWidget(field)
        self.setTabOrder([self.choose, *self._captions][-2], field)
        self.setTabOrder(field, self.go)
        return field

    def show_field(self, field: QWidget, shown: bool) -> None:
        for widget in (self._captions[field], field):
            widget.setVisible(shown)

    def open_table(self, path: Path) -> None:
        jobs = self.session.jobs

        def opened(headings: Headings) -> None:
            self.use(path, path.name, headings)
            jobs.in_process("", f"{_INPUTS}:preload", {"module": self.MODULE})

        # The plots' lane is never busy for long, whatever is being analysed.
        arguments = {"source": TableFile(path)}
        title, function = f"Reading {path.name}", f"{_INPUTS}:headings"
        jobs.in_process(title, function, arguments, opened, failed=self.fail, lane="plots")

    def use(self, path: Path | None, name: str, headings: Headings) -> None:
        """Turn to other data. Results from the last must not be taken for theirs."""
        self._cancel()
        self.path = path
        self.source.setText(name)
        self.source.show()
        say(self.problem, "")
        self.results.show_results([])
        expect_plots(self.session)
        for field in self._captions:
            if isinstance(field, ColumnSelect | ColumnList):
                field.show_columns(headings)
                field.setEnabled(bool(headings))

    def start(self) -> None:
        """Begin the analysis, or raise an `InputError` that says what is still to choose."""
        raise NotImplementedError

    @property
    def table(self) -> Path:
        if self.path is None:
            self.choose.setFocus()
            raise InputError("Choose a table first")
        return self.path

    def run_on_table(
        self, function: str, path: Path, then: Callable[[], object] | None = None, **arguments: Any
    ) -> None:
        def start(options: TableOptions, failed: Failed) -> None:
            source = {"source": TableFile(path, options)}
            self.run(f"{_INPUTS}:{function}", source | arguments, failed, then)

        read_then(self, start, self.fail)

    def run(
        self,
        function: str,
        arguments: Mapping[str, Any],
        failed: Failed | None = None,
        then: Callable[[], object] | None = None,
    ) -> None:
        def done(analysis: Analysis) -> None:
            self.results.show_results(analysis.results, analysis.results[0].key)
            if then:
                then()

        jobs = self.session.jobs
        self.watch(
            jobs.in_process("Analysing", function, arguments, done, failed=failed or self.fail)
        )

    def watch(self, job: Job) -> None:
        """Until the job ends, the main button cancels it."""
        self._cancel()
        self._job = job
        self.go.setText("Cancel")
        job.finished.connect(lambda: self._idle() if self._job is job else None)

    def fail(self, error: Exception) -> None:
        if not isinstance(error, ReproDeskError | OSError):
            raise error
        say(self.problem, explain(error))

    def _pick(self) -> None:
        dialogs.pick_files(self, "Choose a table", FILTER, lambda paths: self.open_table(paths[0]))

    def _go(self) -> None:
        if self._job:
            self._cancel()
            return
        say(self.problem, "")
        try:
            self.start()
        except InputError as error:
            self.fail(error)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._idle()

    def _idle(self) -> None:
        self._job = None
        self.go.setText(self._verb)
