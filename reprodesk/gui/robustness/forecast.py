"""The tab that turns the multiverse on ReproDesk's own forecast."""

from pathlib import Path
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.exchange import study_download
from reprodesk.gui.robustness.view import AnalysisView
from reprodesk.gui.session import Session
from reprodesk.gui.study.data import get_study_data
from reprodesk.gui.widgets.basic import button
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.rubric import QUESTIONS

_PAPER = "paper"
_RAFFS = "Raff’s 255 papers"


class ForecastView(AnalysisView):
    MODULE = "forecast_multiverse"

    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "How much does our forecast owe to our own choices?",
            "Refit it to Raff’s data, or to another study table, under every censoring rule, "
            "handling of untimed successes, penalty, covariate set, model and seed.",
            "Fit every recipe",
        )
        self._about: str | None = None  # the paper whose answers the results were made from
        self.raff = button("Raff’s data", self._use_raffs)
        self.buttons.addWidget(self.raff)
        effects = {key: f"Effect of: {q.label}" for key, q in QUESTIONS.items() if q.kind != "text"}
        subjects = {_PAPER: "Forecast for the paper in view", **effects}
        self.subject = self.add(Select("What to vary", subjects, "readability"))
        self.high, self.low = self.add(Select("This answer")), self.add(Select("Against this one"))
        days = {day: f"Day {day:,}" for day in (30, 90, 365, 1460)}
        self.days = self.add(Select("Chance of success by", days, 365))
        models = {(): "Linear and boosted", ("linear",): "Linear only (quick)"}
        self.models = self.add(Select("Models", models))
        self.seeds = self.add(Select("Seeds", {n: str(n) for n in (1, 3, 10)}, 3))
        self.setTabOrder(self.choose, self.raff)
        self.subject.activated.connect(lambda: self._show_subject())
        session.paper_changed.connect(self._guard_attaching)
        self._show_subject()
        if path := study_download.kept():
            self.use(path, _RAFFS, {})

    def start(self) -> None:
        if self.path is None:
            self.raff.setFocus()
            raise InputError("Get Raff’s data, or choose a study table")
        asked: dict[str, Any] = {"models": self.models.value, "seeds": self.seeds.value}
        about = None
        if self.subject.value != _PAPER:
            compare = [level for level in (self.low.value, self.high.value) if level]
            asked |= {"question": self.subject.value, "compare": compare}
        elif dossier := self.session.dossier:
            about = dossier.id
            asked |= {"answers": dossier.answers, "name": dossier.paper.name}
            asked["days"] = self.days.value
        else:
            raise InputError("Choose a paper on the Papers page first")
        self.run_on_table("forecast_multiverse", self.path, lambda: self._shown(about), **asked)

    def _use_raffs(self) -> None:
        def use(path: Path) -> None:
            self.use(path, _RAFFS, {})

        if path := study_download.kept():
            use(path)
        else:
            get_study_data(self, self.session, use)

    def _show_subject(self) -> None:
        question = QUESTIONS.get(self.subject.value)
        levels = {level.value: str(level) for level in question.choices} if question else {}
        for select in (self.high, self.low):
            select.offer({None: "Automatic", **levels})
            select.choose(None)
            self.show_field(select, len(levels) > 2)
        self.show_field(self.days, question is None)

    def _shown(self, about: str | None) -> None:
        self._about, self.results.from_answers = about, about is not None
        self._guard_attaching()

    def _guard_attaching(self) -> None:
        """On another paper, one paper's forecast would slip past blind review."""
        dossier = self.session.dossier
        self.results.attach.setEnabled(dossier is not None and self._about in (None, dossier.id))
