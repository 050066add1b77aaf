"""Training the lab's own model, and choosing the one that forecasts."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from reprodesk.gui.jobs import Job
from reprodesk.gui.session import Session
from reprodesk.gui.study.attempts_view import AttemptsView
from reprodesk.gui.study.data import get_study_data
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, label, named, tip
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.attempt import KINDS
from reprodesk.review.lab import LabModel
from reprodesk.study.attempts import UNITS, Candidate
from reprodesk.workspace.actions.models import adopt_model, seen_by_current, use_model
from reprodesk.workspace.workspace import Notice


class LabModelView(AttemptsView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.candidate: Candidate | None = None
        self._training: Job | None = None
        self.pool = named(QCheckBox("Pool with Raff’s"), "Pool with Raff’s study")
        self.pool.setToolTip(tip("Only reimplementations in calendar days can join his rows."))
        self.train = button("Train", self._train)
        self.adopt = button("Use this model…", self._confirm)
        self.in_use = Select("Model in use")
        self.in_use.setSizeAdjustPolicy(
            Select.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.in_use.setMinimumContentsLength(42)
        self.in_use.activated.connect(lambda: self._switch())
        self.pool.clicked.connect(lambda: self.restart())
        session.changed.connect(self._models_changed)
        self.lay_out(
            *(self.kind, self.unit, self.pool, self.train, self.adopt),
            *(None, label("In use"), self.in_use),
        )
        self._list_models()

    @property
    def follows_workspace(self) -> bool:
        return False  # a colleague's edit must not throw away a model that is being weighed

    def restart(self) -> None:
        self.begin()
        if self._training:
            self._training.cancel()
        self.candidate = None
        poolable = (self.kind.value, self.unit.value) == ("reimplementation", "days")
        self.pool.setEnabled(poolable)
        self.pool.setChecked(poolable and self.pool.isChecked())
        self.adopt.setEnabled(False)
        self.say(
            "Forecast from your own lab’s attempts",
            "Training uses the answers as they stood when each attempt began. You will see how the "
            "new model compares with the one in use before anything changes.",
            button("Train a model", self._train, "primary"),
        )

    def _train(self) -> None:
        from reprodesk.exchange.study_download import kept

        if not self.pool.isChecked():
            self._start(None)
        elif raffs := kept():
            self._start(raffs)
        else:
            get_study_data(self, self.session, self._start)

    def _start(self, pool: Path | None) -> None:
        workspace = self.session.workspace
        seen = seen_by_current(workspace)
        work = self.call(
            "train", source=self.attempts, current=workspace.model, seen=seen, pool=pool
        )

        def failed(error: Exception) -> None:
            self.restart()
            self.session.report(error)

        # It stays enabled, or the focus would pass to In use, where an arrow switches the model.
        self.train.setFocus()
        self.restart()
        self.say("Training…")
        self._training = self.work("Training", work, self._trained, failed, self.restart)

    def _trained(self, candidate: Candidate) -> None:
        self.candidate = candidate
        self.adopt.setEnabled(candidate.model is not None)
        self.results.show_results(candidate.results, candidate.results[0].key)
        self.reveal()

    def _confirm(self) -> None:
        candidate = self.candidate
        if candidate is None or candidate.model is None:
            return

        def adopt() -> None:
            said = "The lab now forecasts with the new model"
            if self.session.do(adopt_model, said, candidate=candidate):
                self.adopt.setEnabled(False)

        kind, unit = KINDS[candidate.model.attempt_kind], UNITS[candidate.model.unit]
        detail = (
            f"Everyone in this workspace will get forecasts in {unit.lower()}, and only for an "
            f"attempt of the kind “{kind}”. Frozen forecasts stay as they were, and you can switch "
            "back."
        )
        if candidate.recommended:
            dialogs.ask(self, "Switch the lab to this model?", detail, {"Switch": adopt})
        else:
            detail = f"{candidate.verdict}\n\n{detail}"
            dialogs.ask(self, "This model is not recommended.", detail, {"Switch anyway": adopt})

    def _switch(self) -> None:
        self.session.do(use_model, model=self.in_use.value)
        self._list_models()
        self.restart()  # any comparison in view was with the other model

    def _models_changed(self, notice: Notice) -> None:
        if notice.kinds & {"lab", "model"}:
            self._list_models()

    def _list_models(self) -> None:
        workspace = self.session.workspace
        stored = {model.id: model.name for model in workspace.records(LabModel)}
        self.in_use.offer({"": "Bundled model (Raff’s study)"} | stored, workspace.lab.model)
