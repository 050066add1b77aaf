"""The Robustness page: a tab for each way of asking whether a result is fragile."""

from reprodesk.gui.robustness.forecast import ForecastView
from reprodesk.gui.robustness.regression import AssumptionsView, MultiverseView
from reprodesk.gui.robustness.seeds import SeedsView
from reprodesk.gui.robustness.text import TextView
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.tabs import Tabs


def robustness_page(session: Session) -> Tabs:
    page = Tabs("Robustness")
    page.add("Multiverse", lambda: MultiverseView(session))
    page.add("Seeds", lambda: SeedsView(session))
    page.add("Assumptions", lambda: AssumptionsView(session))
    page.add("Text model", lambda: TextView(session))
    page.add("Our forecast", lambda: ForecastView(session))
    return page
