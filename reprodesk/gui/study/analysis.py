"""The survival analysis of the workspace, of Raff's file or of any table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reprodesk.common.errors import ReproDeskError, explain
from reprodesk.common.progress import Progress
from reprodesk.common.results import Result
from reprodesk.common.words import shortened
from reprodesk.exchange import study_source
from reprodesk.exchange.study_source import Columns, Outline, Source, TableSource
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.gui.jobs import Failed, Job
from reprodesk.gui.session import Session
from reprodesk.gui.study.attempts_view import AttemptsView
from reprodesk.gui.study.columns import ColumnsDialog
from reprodesk.gui.study.data import get_study_data
from reprodesk.gui.tables import FILTER, read_then
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, label, tip
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.results import expect_plots
from reprodesk.review.attempt import Attempt
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.attempts import TRIALS

_WORKSPACE, _RAFF, _TABLE = "workspace", "raff", "table"


class AnalysisView(AttemptsView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._table: TableSource | None = None  # the one that the user opened
        self._source: Source | None = None  # of the results in view
        self._quick: Sequence[Result] = ()
        self._boosted: Sequence[Result] = ()
        self._tuning: Job | None = None
        self._first = True
        self.data = Select("Data")
        self.by = Select("Curves by", {key: q.label for key, q in QUESTIONS.items()})
        self.columns = button("Columns…", self._remap)
        self.open = button("Open a table…", self._pick)
        self.tune = button("Tune the model", self._tune)
        self.tune.setToolTip(
            tip("Tune the boosted model with Optuna, in nested folds. It is slow.")
        )
        self.data.setSizeAdjustPolicy(Select.SizeAdjustPolicy.AdjustToContents)
        self.data.activated.connect(lambda: self.restart())
        self.by.activated.connect(lambda: self._regroup())
        self.lay_out(
            *(label("Data"), self.data, self.kind, self.unit, self.columns, self.open),
            *(None, label("Curves by"), self.by, self.tune),
        )
        self._offer(_WORKSPACE)

    @property
    def follows_workspace(self) -> bool:
        return self.data.value == _WORKSPACE

    def restart(self) -> None:
        self.begin()
        if self._tuning:
            self._tuning.cancel()
        chosen = self.data.value
        self._source, self._quick, self._boosted = None, (), ()
        for control in (self.kind, self.unit):
            control.setVisible(chosen == _WORKSPACE)
        self.columns.setVisible(chosen == _TABLE)
        self.by.setEnabled(False)
        self.tune.setEnabled(False)
        self.say("Analysing…")
        if self._table and chosen == _TABLE:
            self._read(self._table)
            return
        workspace = self.session.workspace

        def find(progress: Progress) -> tuple[bool, Path | None]:
            from reprodesk.exchange.study_download import kept

            return any(workspace.dossiers_with(Attempt, PastAttempt)), kept()

        self.work("", find, lambda found: self._found(*found), self._failed)

    def open_table(self, path: Path, remap: bool = False) -> None:
        def use(columns: Columns | None) -> None:
            self._table = TableSource(path, columns)
            self._offer(_TABLE)
            self.restart()

        def outlined(outline: Outline) -> None:
            if outline.standard and not remap:
                use(None)
            else:
                known = self._table.columns if self._table and remap else None
                ColumnsDialog(self, outline, known, use).open()

        self.session.jobs.in_thread("Reading", lambda _: study_source.outline(path), outlined)

    def _offer(self, chosen: str) -> None:
        options = {_WORKSPACE: "This workspace", _RAFF: "Raff’s study"}
        if self._table:
            options[_TABLE] = shortened(self._table.path.name, 40)
        self.data.offer(options, chosen)

    def _pick(self) -> None:
        dialogs.pick_files(self, "Open a table", FILTER, lambda paths: self.open_table(paths[0]))

    def _remap(self) -> None:
        if self._table:
            self.open_table(self._table.path, remap=True)

    def _get(self) -> None:
        get_study_data(self, self.session, lambda _: self.data.choose(_RAFF))

    def _found(self, attempted: bool, raffs: Path | None) -> None:
        first, self._first = self._first, False
        if raffs and not self.follows_workspace:
            self._read(TableSource(raffs))
        elif attempted and self.follows_workspace:
            self._analyse(self.attempts, self._failed)
        elif first and raffs:
            self.data.choose(_RAFF)
        else:
            title, advice = "Raff’s study is not on this computer", "Get it to repeat his analysis."
            if self.follows_workspace:
                title = "No attempts yet"
                advice = (
                    "Start one from a paper’s Attempt tab, and its time and outcome will appear "
                    "here. Meanwhile, repeat Raff’s analysis on his own data, or open a table."
                )
            action = button("Get the study data…", self._get, "primary")
            if raffs:
                action = button("Use Raff’s study", lambda: self.data.choose(_RAFF), "primary")
            self.say(title, advice, action)

    def _read(self, table: TableSource) -> None:
        def start(options: TableOptions, failed: Failed) -> None:
            def explained(error: Exception) -> None:
                self._failed(error)  # stays in view if the question about it is dismissed
                failed(error)

            self._analyse(replace(table, options=options), explained)

        read_then(self, start, lambda _: None)

    def _analyse(self, source: Source, failed: Failed) -> None:
        def quick(results: list[Result]) -> None:
            self._source, self._quick = source, results
            self.by.setEnabled(any(result.key.startswith("curves-") for result in results))
            self._show("" if self.results.current else "incidence")
            if any(result.key == "cox" for result in results):
                work = self.call("boosting", source=source)
                self.work("Fitting the boosted model", work, self._show_boosted, cancelled=idle)

        def idle() -> None:
            self.tune.setEnabled(True)

        def cancelled() -> None:
            self.say("Cancelled", "", button("Run again", self.restart, "primary"))

        self.say("Analysing…")
        work = self.call("classical", source=source, by=[self.by.value])
        self.work("Analysing", work, quick, failed, cancelled)
        expect_plots(self.session)

    def _regroup(self) -> None:
        def replace_curves(curves: list[Result]) -> None:
            self._quick = [curves[0] if r.key.startswith("curves-") else r for r in self._quick]
            self._show(curves[0].key)

        work = self.call("curves_by", source=self._source, by=[self.by.value])
        self.work("", work, replace_curves)

    def _tune(self) -> None:
        def ended() -> None:
            self.tune.setEnabled(True)

        def failed(error: Exception) -> None:
            ended()
            self.session.report(error)

        self.tune.setEnabled(False)
        work = self.call("boosting", "tuning", source=self._source, trials=TRIALS)
        self._tuning = self.work(
            "Tuning", work, lambda found: self._show_boosted(found, True), failed, ended
        )

    def _show_boosted(self, results: list[Result], tuned: bool = False) -> None:
        self._boosted = results
        self.tune.setEnabled(any(result.key == "concordance" for result in results))
        self._show("concordance" if tuned else "")

    def _show(self, select: str) -> None:
        self.results.show_results([*self._quick, *self._boosted], select)
        self.reveal()

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, ReproDeskError | OSError):
            self.say("The analysis failed")
            raise error
        # The advice after the semicolon names options of the command line.
        cause, _, advice = explain(error).rpartition("; ")
        self.say("Nothing to analyse", cause if cause and "--" in advice else explain(error))
