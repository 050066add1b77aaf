"""The robustness analyses, beside the loops that a person would write around the libraries."""

import time
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import compress, product
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from lifelines import CoxPHFitter
from scipy.stats import ttest_ind
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.harness import (
    SHARED,
    STUDY,
    Timing,
    command,
    longest_stall,
    open_window,
    seconds,
    wait_until,
)
from reprodesk.robustness.assumptions import check_assumptions
from reprodesk.robustness.audit import Entry
from reprodesk.robustness.forecast_multiverse import question_effect
from reprodesk.robustness.multiverse import multiverse
from reprodesk.robustness.seeds import compare_seeds
from reprodesk.robustness.text_model import text_model
from reprodesk.study import design

PENGUINS = SHARED / "data/multiverse/penguins.csv"
FRED = SHARED / "data/replication/fred_joined.csv"
OUTCOME, PREDICTOR, GROUP = "bill_depth_mm", "bill_length_mm", "species"
COVARIATES = ["sex", "year", "island", "body_mass_g"]
MODEL = "--outcome", OUTCOME, "--predictor", PREDICTOR, "--group", GROUP
TREES = 30  # a tenth of the product's, on both sides, to keep the run short
once = partial(seconds, repeat=1)


def run(scratch: Path) -> Iterator[Timing]:
    with warnings.catch_warnings(action="ignore"):
        yield from _cox()
        yield from _regressions(scratch)
        yield from _seeds(scratch)
        yield from _text()


def _cox() -> Iterator[Timing]:
    """The loop is timed on twelve of the fits, without robust errors, and scaled up."""
    for copies in (1, 10):
        table = pd.concat([pd.read_csv(STUDY)] * copies, ignore_index=True)
        work = partial(question_effect, table, "readability", models=["linear"], seeds=1)
        fits = len(work().figures["specifications"])
        terms = design.design_matrix(table)
        hindsight = [t for t in terms if design.TERMS[t][0] in ("readability", "difficulty")]
        alone = [t for t in hindsight if design.TERMS[t][0] == "readability"]
        sets = alone, hindsight, [t for t in terms if t in alone or t not in hindsight], list(terms)
        rules = "mean", "median", "study_close"
        times = []
        for kept, (rule, penalty) in product(sets, zip(rules, (1e-4, 0.01, 0.1), strict=True)):
            days, success = design.censor(table, rule)
            frame = terms[kept].assign(days=days, success=success).dropna()
            times.append(
                once(partial(CoxPHFitter(penalizer=penalty).fit, frame, "days", "success"))
            )
        each = float(np.mean(times))
        name = f"Linear Cox multiverse, {fits} fits of {len(table):,} papers"
        yield Timing(f"{name}, Python", seconds(work), each * fits, "a lifelines loop", 0.5)
        if copies == 1:
            options = "--question", "readability", "--model", "linear", "--seeds", 1
            ours = once(partial(command, "forecast-multiverse", STUDY, *options))
            yield Timing(f"{name}, command line", ours, each * fits, "that loop, once imported")


def _plain_multiverse(table: pd.DataFrame) -> None:
    """statsmodels' default optimiser only, though it falls short on most random slopes."""
    for used in product((False, True), repeat=len(COVARIATES)):
        formula = " + ".join([f"{OUTCOME} ~ {PREDICTOR}", *compress(COVARIATES, used)])
        smf.ols(formula, table).fit()
        for effects in ("1", PREDICTOR):
            smf.mixedlm(formula, table, groups=table[GROUP], re_formula=effects).fit()


def _plain_assumptions(table: pd.DataFrame) -> None:
    formula, groups = f"{OUTCOME} ~ {PREDICTOR}", table[GROUP].factorize()[0]
    smf.ols(formula, table).fit()
    smf.ols(formula, table).fit(cov_type="cluster", cov_kwds={"groups": groups})
    smf.ols(f"{formula} + {GROUP}", table).fit()
    smf.mixedlm(formula, table, groups=groups).fit()


def _regressions(scratch: Path) -> Iterator[Timing]:
    for copies in (10, 1):
        table = pd.concat([pd.read_csv(PENGUINS).dropna()] * copies, ignore_index=True)
        rows = f"{len(table):,} rows"
        ours = seconds(partial(check_assumptions, table, OUTCOME, PREDICTOR, (), GROUP))
        baseline = seconds(partial(_plain_assumptions, table))
        yield Timing(f"Assumptions, {rows}, Python", ours, baseline, "four statsmodels fits")
        ours = once(partial(multiverse, table, OUTCOME, PREDICTOR, COVARIATES, GROUP))
        loop = once(partial(_plain_multiverse, table))
        yield Timing(f"48 specifications, {rows}, Python", ours, loop, "a statsmodels loop", 0.5)
    options = [word for name in COVARIATES for word in ("--covariate", name)]
    ours = once(partial(command, "multiverse", PENGUINS, *MODEL, *options))
    yield Timing(f"48 specifications, {rows}, command line", ours, loop, "that loop, once imported")
    ours = once(partial(command, "assumptions", PENGUINS, *MODEL))
    yield Timing(f"Assumptions, {rows}, command line", ours, 3, "budget", 1)

    with open_window(scratch / "lab.sqlite") as desk:

        def settle() -> None:
            wait_until(lambda: not desk.session.jobs.running)

        view = desk.show_page("Robustness").reveal("Multiverse")
        view.open_table(PENGUINS)
        settle()
        for select, name in zip(
            (view.outcome, view.predictor, view.group), (OUTCOME, PREDICTOR, GROUP), strict=True
        ):
            select.choose(name)
        view.covariates.tick(*COVARIATES)
        start = time.perf_counter()
        stall = longest_stall(lambda: (view.go.click(), settle()))
        ours = time.perf_counter() - start
    yield Timing(f"48 specifications, {rows}, window, to the plot", ours, loop, "that loop alone")
    yield Timing("Longest stall meanwhile", stall, 0.05, "budget", 1)


def _seeds(scratch: Path) -> Iterator[Timing]:
    for size in (1000, 10_000):
        table = pd.DataFrame(np.random.default_rng(0).normal(size=(size, 2)), columns=["a", "b"])
        ours = seconds(partial(compare_seeds, table.to_dict("list")))
        baseline = seconds(lambda t=table: (t.describe(), ttest_ind(t.a, t.b, equal_var=False)))
        yield Timing(f"Seeds, {size:,} a method, Python", ours, baseline, "pandas and SciPy")
    table.to_csv(scratch / "runs.csv", index=False)
    ours = once(partial(command, "seeds", scratch / "runs.csv", "--score", "a", "--score", "b"))
    yield Timing(f"Seeds, {size:,} a method, command line", ours, 2, "budget", 1)


def _text() -> Iterator[Timing]:
    papers = pd.read_csv(FRED).drop_duplicates("doi").sample(frac=1, random_state=0)
    forest = RandomForestClassifier(TREES, random_state=0)
    grid = {"randomforestclassifier__min_samples_leaf": [1, 3, 9]}
    search = GridSearchCV(make_pipeline(TfidfVectorizer(min_df=2), forest), grid, cv=3)
    for size in (50, 500):
        texts, outcomes = papers.abstract[:size], papers.reported_success[:size] == "successful"
        entries = list(map(Entry, papers.doi, outcomes, texts))
        ours = once(partial(text_model, entries, trees=TREES))
        baseline = once(partial(cross_val_predict, search, texts, outcomes))
        yield Timing(
            f"Text model, {size} papers, Python", ours, baseline, "nested GridSearchCV", 0.5
        )
    ours = once(partial(command, "text-model", FRED, "--id", "doi", "--label", "reported_success"))
    yield Timing("Audit of 1,234 rows, command line", ours, 3, "budget", 1)
