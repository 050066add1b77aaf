"""The forecast, in view above the forms."""

from datetime import timedelta

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QSpinBox

from reprodesk.common.words import percent
from reprodesk.forecast import wording
from reprodesk.gui.forecast.charts import CurveChart
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import OneLine, button, column, label, named, panel, row, say, tip
from reprodesk.gui.widgets.inputs import DayEdit, qdate
from reprodesk.review.dossier import Dossier
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.forecasts import PaperForecast


class ForecastCard(PaperView):
    question_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ahead: int | None = None  # days from today, or hours, once the user has chosen
        self.chance, self.band = label(role="figure"), label(role="small")
        self.day = DayEdit("Deadline", session.workspace.clock.today())
        self.hours = named(QSpinBox(suffix=" h"), "Hands-on hours")
        self.curve = CurveChart()
        self.curve.setMaximumHeight(92)
        self.kind, self.median, self.range = OneLine("strong"), OneLine(), OneLine()
        self.next = button("", self._ask_next, "link")
        self.basis, self.refusal = label(role="small", wrap=True), label(wrap=True)
        self.band.setToolTip(
            tip("The middle 90% of the forecasts from refitting the model to resampled data.")
        )
        by = row(label("by"), self.day, self.hours, None)
        figure = column(self.kind, row(self.chance, self.band, None), by, spacing=0)
        top = row(figure, self.curve, spacing=10)
        top.setStretch(1, 1)
        self._body = panel(
            column(top, self.median, row(self.range, None, self.next), self.basis, spacing=1)
        )
        self.setLayout(
            column(panel(column(self._body, self.refusal, margins=(12, 8, 10, 6)), "bar"))
        )
        self.day.dateChanged.connect(
            lambda: self._choose((self.day.day - session.workspace.clock.today()).days)
        )
        self.hours.valueChanged.connect(self._choose)

    def refresh(self, dossier: Dossier) -> None:
        forecast = self.session.forecast
        assert forecast is not None
        model, outlook = forecast.model, forecast.outlook
        refusal = ""
        if forecast.attempt and not forecast.applies:
            refusal = f"No forecast. {wording.not_applicable(forecast.attempt.kind)}"
        elif not outlook.times:
            limit = wording.span(model.limit, model.unit)
            refusal = f"No forecast. The model has seen no success after {limit}."
        say(self.refusal, refusal)
        self._body.setVisible(not refusal)
        if refusal:
            return
        time = self._deadline(forecast)
        band = outlook.band_by(time)
        self.chance.setText(percent(outlook.chance_by(time)))
        self.band.setText(f"likely\n{percent(band[0])} to {percent(band[1])}" if band else "")
        self.kind.setText(
            "Base rate"
            if outlook.is_base_rate
            else "Provisional chance"
            if forecast.provisional
            else "Chance to reproduce"
        )
        self.curve.show_curve(outlook, model.unit, time)
        passed = (
            f" in all; {outlook.elapsed:,.0f} have passed"
            if outlook.elapsed and outlook.median
            else ""
        )
        self.median.setText(wording.median(outlook, model.unit) + passed)
        self.range.setText(wording.likely_range(outlook, model.unit))
        wanted = outlook.next_question
        self.next.setText(f"Next: {QUESTIONS[wanted].label}" if wanted else "")
        self.next.setToolTip("The unanswered question that could move the forecast most")
        self.next.setVisible(wanted is not None)
        source = ""
        if dossier.rated_by != dossier.me:
            name = self.session.workspace.names.get(dossier.rated_by, "a colleague")
            source = f"From the rating by {name}. "
        elif dossier.consensus.answers:
            source = "Uses the lab’s agreed answers. "
        self.basis.setText(source + wording.basis(model))

    def _deadline(self, forecast: PaperForecast) -> float:
        """Show the chosen deadline, within what the model has seen, and return it as a time."""
        model, elapsed, in_days = (
            forecast.model,
            forecast.outlook.elapsed,
            forecast.model.unit == "days",
        )
        self.day.setVisible(in_days)
        self.hours.setVisible(not in_days)
        ahead = model.horizon if self._ahead is None else self._ahead
        with QSignalBlocker(self.day), QSignalBlocker(self.hours):
            if not in_days:
                self.hours.setRange(int(elapsed), int(min(model.limit, 1e6)) + 1)
                self.hours.setValue(int(min(ahead, 1e6) + 0.999))
                return self.hours.value()
            today = self.session.workspace.clock.today()
            last = forecast.start + timedelta(min(model.limit, 36_500))
            self.day.setDateRange(qdate(max(today, forecast.start)), qdate(last))
            self.day.setDate(qdate(today + timedelta(ahead)))
            return (self.day.day - forecast.start).days

    def _choose(self, ahead: int) -> None:
        self._ahead = ahead
        self.refresh(self.dossier)

    def _ask_next(self) -> None:
        if (forecast := self.session.forecast) and forecast.outlook.next_question:
            self.question_wanted.emit(forecast.outlook.next_question)
