"""The Study page: the survival analysis, the lab's own model, its track record and our card."""

from reprodesk.gui.session import Session
from reprodesk.gui.study.analysis import AnalysisView
from reprodesk.gui.study.lab_model import LabModelView
from reprodesk.gui.study.track_record import TrackRecordView
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.gui.widgets.tabs import Tabs
from reprodesk.study.card import stored


class StudyPage(Tabs):
    def __init__(self, session: Session) -> None:
        super().__init__("Study")
        self.add("Survival analysis", lambda: AnalysisView(session))
        self.add("Lab model", lambda: LabModelView(session))
        self.add("Track record", lambda: TrackRecordView(session))
        self.add("Model card", lambda: _card(session))


def _card(session: Session) -> ResultsView:
    view = ResultsView(session, "", "")
    view.show_results(stored.load().results)
    return view
