"""Why this paper: each answer's SHAP value."""

import math

from reprodesk.common.words import count
from reprodesk.forecast import wording
from reprodesk.forecast.features import FEATURES
from reprodesk.gui.forecast.charts import BarChart
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import column, label, say, scrolling
from reprodesk.review.dossier import Dossier


class WhyView(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bars = BarChart("What each answer adds to the score")
        self.lead, self.total = label(wrap=True), label(role="strong", wrap=True)
        self.rest = label(role="muted", wrap=True)
        small = f"Bars are SHAP values on the log hazard scale. {wording.ASSOCIATIONS}"
        self._scale = label(small, "small", wrap=True)
        parts = self.lead, self.bars, self.total, self.rest, self._scale, None
        self.setLayout(column(scrolling(column(*parts, margins=14, spacing=10))))

    def refresh(self, dossier: Dossier) -> None:
        forecast = self.session.forecast
        assert forecast is not None
        outlook = forecast.outlook
        bars = wording.ranked(outlook, forecast.answers) if forecast.applies else []
        self.bars.show_bars(bars)
        self._scale.setVisible(bool(bars))
        if forecast.attempt and not forecast.applies:
            self.lead.setText(wording.not_applicable(forecast.attempt.kind))
        elif outlook.is_base_rate:
            self.lead.setText(
                "Nothing is answered yet, so the forecast is the base rate. Start in the form."
            )
        else:
            self.lead.setText("How each answer moves this paper from the average one:")
        shift = outlook.risk - outlook.base
        rate = "about" if abs(shift) < 0.05 else f"{math.exp(shift):.2g} times"
        total = (
            f"Average paper {outlook.base:+.2f}, answers {shift:+.2f}, score {outlook.risk:+.2f}. "
            f"Successes come at {rate} the average paper’s rate."
        )
        say(self.total, total.replace("-", "−") if bars else "")
        idle, blank = (
            len(outlook.contributions) - len(bars),
            len(FEATURES) - len(outlook.contributions),
        )
        rest = [f"The model gives no weight to {count(idle, 'other answer')}."] if idle else []
        rest += (
            [f"The forecast averages over {count(blank, 'unanswered question')}."] if blank else []
        )
        say(self.rest, " ".join(rest) if bars else "")
