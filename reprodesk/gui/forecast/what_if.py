"""What if: change answers without saving them, and compare."""

from functools import partial

from reprodesk.common.words import percent
from reprodesk.forecast import wording
from reprodesk.forecast.outlook import outlook
from reprodesk.gui.annotate.editors import TypedAnswer, choice_for
from reprodesk.gui.forecast.charts import CurveChart
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import button, column, form_grid, label, row, scrolling
from reprodesk.gui.widgets.inputs import Choice
from reprodesk.review.dossier import Dossier
from reprodesk.review.rubric import QUESTIONS, Answer


class WhatIfView(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._paper = ""
        self._changes: dict[str, Answer | None] = {}
        self.result, self.detail = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.curve = CurveChart()
        self.curve.setFixedHeight(150)
        self.reset = button("Reset", self._reset)
        self.editors: dict[str, Choice | TypedAnswer] = {}
        self._grid = form_grid()
        small = (
            f"Nothing here is saved. The dotted curve is the paper as rated. {wording.ASSOCIATIONS}"
        )
        heading = row(column(self.result, self.detail, spacing=0), self.reset)
        heading.setStretch(0, 1)
        top = column(heading, self.curve, label(small, "small", wrap=True), margins=(14, 12, 14, 6))
        layout = column(
            top, scrolling(column(self._grid, None, margins=(14, 4, 14, 10))), spacing=0
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self, dossier: Dossier) -> None:
        forecast = self.session.forecast
        assert forecast is not None
        if dossier.id != self._paper:
            self._paper, self._changes = dossier.id, {}
        model, rated = forecast.model, forecast.outlook
        answers = {k: v for k, v in {**forecast.answers, **self._changes}.items() if v is not None}
        # The model can change, and a question that only the last one asked must not go stale.
        for key in dict.fromkeys([*model.ranking, "pages", *self.editors]):
            self._show(key, answers.get(key))
        changed = outlook(model, answers, rated.elapsed)
        self.curve.show_curve(changed, model.unit, dashed=rated if self._changes else None)
        time = min(rated.elapsed + model.horizon, model.limit)
        text = f"{percent(changed.chance_by(time))} within {wording.span(time, model.unit)}"
        if self._changes:
            text += f", against {percent(rated.chance_by(time))} as rated"
        if forecast.attempt and not forecast.applies:
            text = f"For the other kind of attempt: {text}"
        self.result.setText(text if changed.times else "The model has seen no success this late")
        self.detail.setText(wording.median(changed, model.unit))
        self.reset.setEnabled(bool(self._changes))

    def _show(self, key: str, answer: Answer | None) -> None:
        if key not in self.editors:
            question, line = QUESTIONS[key], self._grid.rowCount()
            made = self.editors[key] = (
                choice_for(question) if question.choices else TypedAnswer(question)
            )
            if isinstance(made, Choice):
                made.chosen.connect(partial(self._change, key))
            else:
                made.pause.setInterval(0)
            self._grid.addWidget(label(question.label), line, 0)
            self._grid.addLayout(row(made) if question.choices else row(made, None), line, 1)
        editor, text = self.editors[key], "" if answer is None else str(answer)
        if isinstance(editor, Choice):
            editor.show_value(text or None)
        else:
            editor.show_value(
                self._paper, text, lambda typed: self._change(key, int(typed) if typed else None)
            )

    def _change(self, key: str, answer: Answer | None) -> None:
        if answer is None or QUESTIONS[key].accepts(answer):
            self._changes[key] = answer
        if self.session.dossier:
            self.refresh(self.dossier)

    def _reset(self) -> None:
        self._changes = {}
        self.refresh(self.dossier)
