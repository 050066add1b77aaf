"""The robustness analyses, beside the loops that a person would write around the libraries."""

import warnings
from itertools import compress, product

from benchmarks import inputs, recipe
from benchmarks.feature import Feature
from benchmarks.harness import SHARED
from benchmarks.window import open_window, settle, shown, wait_until

OUTCOME, PREDICTOR, GROUP = "bill_depth_mm", "bill_length_mm", "species"
COVARIATES = ["sex", "year", "island", "body_mass_g"]


class _Analysis(Feature):
    TAB = ""

    @property
    def path(self):
        return self.input(f"{self.TAB}.csv")

    def python(self):
        from reprodesk.exchange import robustness_inputs

        yield lambda: self.call(robustness_inputs, robustness_inputs.TableFile(self.path))

    def window(self):
        """From choosing the file, with no pause in which to choose its columns."""
        with open_window(self.fresh()) as desk:
            view = desk.show_page("Robustness").reveal(self.TAB)
            settle(desk)

            def work():
                view.open_table(self.path)
                wait_until(lambda: view.path)
                self.choose(view)
                view.go.click()
                shown(view.results)

            yield work


class Assumptions(_Analysis):
    WORK, USUAL, TAB, AGAINST = "Check independence in {} rows", 333, "Assumptions", "statsmodels"
    COVARIATES = ()

    def prepare(self):
        import pandas as pd

        table = pd.read_csv(SHARED / "data/multiverse/penguins.csv").dropna()
        pd.concat([table] * (self.size // len(table))).to_csv(self.path, index=False)

    def baseline(self):
        import pandas as pd
        import statsmodels.formula.api as smf

        warnings.simplefilter("ignore")
        yield lambda: self.script(smf, pd.read_csv(self.path))

    def script(self, smf, table):
        formula, groups = f"{OUTCOME} ~ {PREDICTOR}", table[GROUP].factorize()[0]
        smf.ols(formula, table).fit()
        smf.ols(formula, table).fit(cov_type="cluster", cov_kwds={"groups": groups})
        smf.ols(f"{formula} + {GROUP}", table).fit()
        smf.mixedlm(formula, table, groups=groups).fit()

    def call(self, analyses, source):
        columns = analyses.Regression(OUTCOME, PREDICTOR, self.COVARIATES, GROUP)
        return getattr(analyses, self.TAB.lower())(source, columns)

    def command(self):
        model = "--outcome", OUTCOME, "--predictor", PREDICTOR, "--group", GROUP
        return self.TAB.lower(), self.path, *model, *(f"--covariate={c}" for c in self.COVARIATES)

    def choose(self, view):
        view.outcome.choose(OUTCOME)
        view.predictor.choose(PREDICTOR)
        view.group.choose(GROUP)
        view.covariates.tick(*self.COVARIATES)


class Multiverse(Assumptions):
    WORK, TAB, COVARIATES = "Fit 48 specifications to {} rows", "Multiverse", COVARIATES

    def script(self, smf, table):
        """The default optimiser only, though it falls short on most random slopes."""
        for used in product((False, True), repeat=len(COVARIATES)):
            formula = " + ".join([f"{OUTCOME} ~ {PREDICTOR}", *compress(COVARIATES, used)])
            smf.ols(formula, table).fit()
            for effects in ("1", PREDICTOR):
                smf.mixedlm(formula, table, groups=table[GROUP], re_formula=effects).fit()


class CoxMultiverse(_Analysis):
    WORK, USUAL, TAB = "Fit 108 linear Cox recipes to {} papers", 255, "Our forecast"
    AGAINST = "lifelines"

    def prepare(self):
        inputs.study(self.path, self.size)

    def baseline(self):
        """Nine repeats stand for the rules on censoring and untimed successes."""
        recipe.load()

        def work():
            x, days, success = recipe.read(self.path)
            hindsight = ["Paper Readability", "Algo Difficulty"]
            sets = x[hindsight[:1]], x[hindsight], x.drop(columns=hindsight[1:]), x
            for terms, penalty, _ in product(sets, (1e-4, 0.01, 0.1), range(9)):
                recipe.cox(terms, days, success, penalty)

        yield work

    def call(self, analyses, source):
        asked = {"question": "readability", "models": ["linear"], "seeds": 1}
        return analyses.forecast_multiverse(source, **asked)

    def command(self):
        asked = "--question=readability", "--model=linear", "--seeds=1"
        return "forecast-multiverse", self.path, *asked

    def choose(self, view):
        view.models.choose(("linear",))
        view.seeds.choose(1)


class Seeds(_Analysis):
    WORK, USUAL, TAB, AGAINST = "Compare two methods on {} seeds", 100, "Seeds", "pandas, SciPy"

    def prepare(self):
        import numpy as np
        import pandas as pd

        scores = np.random.default_rng(0).normal(size=(self.size, 2))
        pd.DataFrame(scores, columns=["a", "b"]).to_csv(self.path, index=False)

    def baseline(self):
        import pandas as pd
        from scipy.stats import ttest_ind

        def work():
            table = pd.read_csv(self.path)
            return table.describe(), ttest_ind(table.a, table.b, equal_var=False)

        yield work

    def call(self, analyses, source):
        return analyses.seeds(source, ["a", "b"])

    def command(self):
        return "seeds", self.path, "--score=a", "--score=b"

    def choose(self, view):
        view.scores.tick("a", "b")


class TextModel(_Analysis):
    WORK, USUAL, TAB = "Audit and model the text of {} papers", 50, "Text model"
    AGAINST = "scikit-learn’s GridSearchCV"

    def prepare(self):
        import pandas as pd

        table = pd.read_csv(SHARED / "data/replication/fred_joined.csv").drop_duplicates("doi")
        table["outcome"] = (table.reported_success == "successful").astype(int)
        papers = table[["doi", "abstract", "outcome"]].sample(self.size, random_state=0)
        papers.to_csv(self.path, index=False)

    def baseline(self):
        import pandas as pd
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.model_selection import GridSearchCV, cross_val_predict
        from sklearn.pipeline import make_pipeline

        model = make_pipeline(TfidfVectorizer(min_df=2), RandomForestClassifier(300))
        search = GridSearchCV(model, {"randomforestclassifier__min_samples_leaf": [1, 3, 9]}, cv=3)

        def work():
            table = pd.read_csv(self.path)
            cross_val_predict(search, table.abstract, table.outcome, n_jobs=-1)

        yield work

    def call(self, analyses, source):
        return analyses.text_model(source, analyses.TextColumns("doi", "outcome", ["abstract"]))

    def command(self):
        return "text-model", self.path, "--id=doi", "--label=outcome", "--text=abstract"

    def choose(self, view):
        """The headings are the usual ones."""
