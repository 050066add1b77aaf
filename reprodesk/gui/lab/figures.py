"""The Hours and Agreement tabs."""

from collections.abc import Callable

from reprodesk.common.progress import Progress
from reprodesk.common.results import Result
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.view import LabView
from reprodesk.gui.widgets.basic import column, empty_state
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.workspace import lab_summary

_PAPERS = frozenset({"paper", "link", "purge", "reviewer", "lab"})


class _Figures(LabView):
    def __init__(self, desk: Desk, title: str, advice: str) -> None:
        super().__init__(desk)
        self.results = ResultsView(self.session, title, advice)
        self.results.hide()  # until we know whether it is empty
        self._waiting = empty_state(self.LOADING and f"{self.LOADING}…", "")
        self.setLayout(column(self._waiting, self.results))

    def present(self, loaded: list[Result]) -> None:
        self.results.show_results(loaded)
        self._waiting.hide()
        self.results.show()


class HoursView(_Figures):
    KINDS = _PAPERS | {"interval"}

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "No time is logged yet", "Start the timer on a paper with Ctrl+T.")

    def loader(self) -> Callable[[Progress], list[Result]]:
        return lambda _: lab_summary.hours(self.workspace)


class AgreementView(_Figures):
    KINDS = _PAPERS | {"rating", "assignment", "submission"}
    LOADING = "Measuring agreement"

    def __init__(self, desk: Desk) -> None:
        advice = (
            "Agreement needs two people’s answers on one paper. Assign papers to both, or import "
            "a study table with a Reviewer column. Blind papers count once you submit."
        )
        super().__init__(desk, "Nothing to compare yet", advice)

    def loader(self) -> Callable[[Progress], list[Result]]:
        workspace, worker = self.workspace, self.session.jobs.worker("lab")

        def measure(progress: Progress) -> list[Result]:
            ratings = lab_summary.overlap(workspace)
            if not ratings.papers:
                return []
            arguments = {"ratings": ratings, "model": workspace.model}
            return worker.call("reprodesk.study.agreement.analysis:results", arguments, progress)

        return measure
