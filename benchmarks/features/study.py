"""Forecasts for a table, training, and the survival analysis."""

import json
import sqlite3
from contextlib import closing

from benchmarks import inputs, recipe
from benchmarks.feature import Feature
from benchmarks.harness import STUDY
from benchmarks.window import open_window, settle, shown, wait_until


class _Table(Feature):
    USUAL = 255

    @property
    def path(self):
        return self.input("study.csv")

    def prepare(self):
        inputs.study(self.path, self.size)


class Predict(_Table):
    WORK, USUAL = "Forecast and explain {} rows, to JSON", 10_000
    AGAINST = "pandas, the published booster"

    def prepare(self):
        super().prepare()
        recipe.boost(*recipe.read(STUDY)).save_model(self.input("published.json"))

    def baseline(self):
        import pandas as pd
        import xgboost

        booster = xgboost.Booster(model_file=self.input("published.json"))

        def work():
            matrix = xgboost.DMatrix(recipe.encode(pd.read_csv(self.path)))
            pd.DataFrame(booster.predict(matrix, pred_contribs=True)).to_json(orient="records")

        yield work

    def python(self):
        import msgspec
        import pandas as pd

        from reprodesk import load_model
        from reprodesk.forecast.batch import predict

        model = load_model()
        yield lambda: [msgspec.json.encode(row) for row in predict(model, pd.read_csv(self.path))]

    def command(self):
        return "predict", self.path, "--json"


class Train(_Table):
    """The window trains on a lab's attempts, and the others on a table of as many."""

    WORK, AGAINST = "Train and cross-validate on {} attempts", "XGBoost, as many fits"

    def prepare(self):
        super().prepare()
        inputs.attempts(self.input("attempts.sqlite"), self.size)

    def baseline(self):
        recipe.load()

        def work():
            x, days, success = recipe.read(self.path)
            for seed in range(60):
                rows = x.sample(frac=1, replace=True, random_state=seed).index
                recipe.boost(x.loc[rows], days[rows], success[rows])
            for seed in range(5):
                recipe.cross_validate(x, days, success, seed=seed)

        yield work

    def python(self):
        import pandas as pd

        from reprodesk.forecast.evaluation import build

        yield lambda: build(pd.read_csv(self.path))

    def command(self):
        return "train", self.path, "--out", self.fresh(".json")

    def window(self):
        with open_window(self.input("attempts.sqlite")) as desk:
            view = desk.show_page("Study").reveal("Lab model")
            settle(desk)
            yield lambda: (view.train.click(), shown(view.results))


class Study(_Table):
    WORK, AGAINST = "Repeat the study on {} papers", "lifelines, XGBoost, shap"

    def baseline(self):
        import shap

        recipe.load()

        def work():
            x, days, success = recipe.read(self.path)
            recipe.classical(x, days, success)
            recipe.cross_validate(x, days, success, linear=True)
            for censored in (days, days.where(success, days[success].median())):
                shap.TreeExplainer(recipe.boost(x, censored, success)).shap_values(x.values)

        yield work

    def python(self):
        from reprodesk.exchange.study_source import TableSource, load
        from reprodesk.study import analysis

        yield lambda: analysis.run(load(TableSource(self.path)))

    def command(self):
        return "study", self.path, "--json"

    def window(self):
        with open_window(self.fresh()) as desk:
            view = desk.show_page("Study").reveal("Survival analysis")
            settle(desk)
            yield lambda: (
                view.open_table(self.path),
                wait_until(view.tune.isEnabled),
                shown(view.results),
            )


class Tune(_Table):
    WORK, USUAL, AGAINST = "Tune the boosted model on {} papers", 70, "Optuna, XGBoost"

    def baseline(self):
        import optuna
        from sklearn.model_selection import KFold

        recipe.load()
        optuna.logging.set_verbosity(optuna.logging.ERROR)

        def work():
            data = recipe.read(self.path)
            folds = KFold(10 if data[2].sum() >= 50 else 5).split(data[0])
            for rows in [*(seen for seen, _ in folds), slice(None)]:
                recipe.tune(*(part.iloc[rows] for part in data))

        yield work

    def python(self):
        from reprodesk.exchange.study_source import TableSource, boosting
        from reprodesk.study.attempts import TRIALS

        yield lambda: boosting(TableSource(self.path), TRIALS)

    def command(self):
        return "study", self.path, "--tune", "--json"

    def window(self):
        with open_window(self.fresh()) as desk:
            view = desk.show_page("Study").reveal("Survival analysis")
            view.open_table(self.path)
            wait_until(view.tune.isEnabled)
            yield lambda: (view.tune.click(), wait_until(view.tune.isEnabled), shown(view.results))


class TrackRecord(Feature):
    WORK, USUAL, AGAINST = "Check the forecasts of {} attempts", 255, "pandas, lifelines"

    @property
    def path(self):
        return self.input("attempts.sqlite")

    def prepare(self):
        inputs.attempts(self.path, self.size)

    def baseline(self):
        import pandas as pd
        from lifelines import AalenJohansenFitter

        def work():
            with closing(sqlite3.connect(self.path)) as db:
                table = pd.read_sql("SELECT * FROM attempts", db, parse_dates=["started", "ended"])
                frozen = pd.read_sql("SELECT data FROM paper_records WHERE kind = 'forecast'", db)
            days = (table.ended.fillna(table.ended.max()) - table.started).dt.days
            fate = table.state.map({"in_progress": 0, "reproduced": 1}).fillna(2)
            AalenJohansenFitter(calculate_variance=False).fit(days + 1, fate, 1)
            return [json.loads(text)["curve"][-1] for text in frozen.data]

        recipe.load()
        yield work

    def python(self):
        from reprodesk.exchange.study_source import WorkspaceSource, track_record
        from reprodesk.workspace.opening import opened

        with opened(self.path) as workspace:
            yield lambda: track_record(WorkspaceSource.of(workspace, "reimplementation", "days"))

    def window(self):
        with open_window(self.path) as desk:
            page = desk.show_page("Study")
            page.reveal("Lab model")
            settle(desk)
            yield lambda: shown(page.reveal("Track record").results)
