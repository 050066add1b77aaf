"""The Multiverse and Assumptions tabs, which both start from one model of a paper's data."""

from pathlib import Path

from reprodesk.exchange.robustness_inputs import Regression
from reprodesk.gui.robustness.columns import ColumnList, ColumnSelect, Headings
from reprodesk.gui.robustness.view import AnalysisView
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.inputs import Select

_TWO = "Numbers, or two categories"


class _RegressionView(AnalysisView):
    def __init__(self, session: Session, title: str, advice: str, verb: str) -> None:
        super().__init__(session, title, advice, verb)
        self._headings: Headings = {}
        self.outcome = self.add(ColumnSelect("Outcome"), _TWO)
        self.predictor = self.add(ColumnSelect("Predictor"), _TWO)
        self.group = self.add(
            ColumnSelect("Group", optional=True), "Such as the site, the subject or the species"
        )
        self.covariates = self.add(ColumnList("Covariates"))
        self.categories = self.add(
            ColumnList("Numbers that are only labels", 2, numbers=True),
            "Tick a covariate whose numbers stand for categories. Words are always categories.",
        )
        for select in (self.outcome, self.predictor, self.group):
            select.activated.connect(lambda: self._offer_covariates())
        self.covariates.itemChanged.connect(lambda: self._offer_categories())
        self._offer_categories()

    def use(self, path: Path | None, name: str, headings: Headings) -> None:
        self._headings = headings
        super().use(path, name, headings)
        self._offer_covariates()

    @property
    def columns(self) -> Regression:
        return Regression(
            self.outcome.required,
            self.predictor.required,
            self.covariates.ticked,
            self.group.value,
            self.categories.ticked,
        )

    def _offer_covariates(self) -> None:
        taken = {select.value for select in (self.outcome, self.predictor, self.group)}
        self.covariates.show_columns({h: n for h, n in self._headings.items() if h not in taken})
        self._offer_categories()

    def _offer_categories(self) -> None:
        self.categories.show_columns({h: self._headings[h] for h in self.covariates.ticked})
        self.show_field(self.categories, self.categories.count() > 0)


class MultiverseView(_RegressionView):
    MODULE = "multiverse"

    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "Does the effect survive other reasonable analyses?",
            "Choose a table of the paper’s data, then its outcome, its predictor, and any group "
            "and covariates. Every combination is fitted to the same rows.",
            "Fit every model",
        )
        models = {None: "To suit the outcome", "linear": "Linear", "logistic": "Logistic"}
        self.model = self.add(Select("Model", models), "An outcome with two values suits logistic")

    def start(self) -> None:
        self.run_on_table("multiverse", self.table, columns=self.columns, model=self.model.value)


class AssumptionsView(_RegressionView):
    MODULE = "assumptions"

    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "Are the observations independent?",
            "Choose a table and a linear model of it. Name a group to check for clustering, or a "
            "time to check for autocorrelation; with neither, the order of the rows is checked.",
            "Check",
        )
        self.order = self.add(ColumnSelect("Time", optional=True), "Numbers or dates")
        runs = {0: "Do not simulate", 400: "From 400 simulations", 2000: "From 2,000 simulations"}
        self.simulations = self.add(
            Select("False positives", runs), "Try each method on tables like this with no effect"
        )

    def start(self) -> None:
        self.run_on_table(
            "assumptions",
            self.table,
            columns=self.columns,
            order=self.order.value,
            simulations=self.simulations.value,
        )
