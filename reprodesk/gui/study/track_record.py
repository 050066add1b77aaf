"""Frozen forecasts against what happened."""

from reprodesk.common.results import Result
from reprodesk.gui.session import Session
from reprodesk.gui.study.attempts_view import AttemptsView


class TrackRecordView(AttemptsView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lay_out(self.kind, self.unit, None)

    def restart(self) -> None:
        self.begin()
        self.say("Reading the forecasts…")
        self.work("", self.call("track_record", source=self.attempts), self._show)

    def _show(self, results: list[Result]) -> None:
        self.results.show_results(results)
        self.reveal()
        if not results:
            self.say(
                "No forecasts to check yet",
                "Starting an attempt freezes its forecast, if the model in use applies to that "
                "kind of attempt. Those made in this unit appear here beside what happened.",
            )
