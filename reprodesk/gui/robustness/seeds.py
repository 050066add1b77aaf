"""The Seeds tab, and the way into it from the claims grid."""

from pathlib import Path
from typing import cast

from reprodesk.common.errors import InputError
from reprodesk.gui.desk import Desk
from reprodesk.gui.robustness.columns import ColumnList, ColumnSelect, Headings
from reprodesk.gui.robustness.view import AnalysisView
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.tabs import Tabs


class SeedsView(AnalysisView):
    MODULE = "seeds"

    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "Is the gap more than the luck of the seed?",
            "Choose a table with a row for each run, or with a column for each method. Runs that "
            "you have entered for a paper’s claims can be opened from there.",
            "Compare",
        )
        self._runs: dict[str, list[float]] | None = None
        self.method = self.add(
            ColumnSelect("Method", optional=True, usual=("method", "model", "algorithm")),
            "Leave it out if each method has a column of its own",
        )
        self.scores = self.add(
            ColumnList("Scores", usual=("score",), numbers=True),
            "One column, or one for each method",
        )
        self.seed = self.add(
            ColumnSelect("Seed", optional=True, usual=("seed",)), "To catch a run listed twice"
        )
        directions = {True: "Higher is better", False: "Lower is better"}
        self.direction = self.add(Select("Direction", directions))

    def use(self, path: Path | None, name: str, headings: Headings) -> None:
        self._runs = None
        super().use(path, name, headings)
        for field in (self.method, self.scores, self.seed):
            self.show_field(field, path is not None)

    def show_runs(self, runs: dict[str, list[float]], higher_is_better: bool) -> None:
        self.use(None, "Runs from the claims", {})
        self._runs = runs
        self.direction.choose(higher_is_better)
        self.start()

    def start(self) -> None:
        direction = {"higher_is_better": self.direction.value}
        if self._runs is not None:
            self.run("reprodesk.robustness.seeds:compare_seeds", {"runs": self._runs, **direction})
            return
        path, scores = self.table, self.scores.ticked
        if not scores:
            raise InputError("Tick the column of scores")
        self.run_on_table(
            "seeds",
            path,
            scores=scores,
            method=self.method.value,
            seed=self.seed.value,
            **direction,
        )


def open_seeds(desk: Desk, runs: dict[str, list[float]], higher_is_better: bool) -> None:
    """Show the Seeds tab, comparing these scores of each method."""
    page = cast(Tabs, desk.show_page("Robustness"))
    cast(SeedsView, page.reveal("Seeds")).show_runs(runs, higher_is_better)
