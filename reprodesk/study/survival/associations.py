"""The paper's Table 1: each question's p-value alone, in a logistic model and in the Cox model."""

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency, mannwhitneyu
from sklearn.linear_model import LogisticRegression

from reprodesk.common.results import Cell, Result
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.cohort import Cohort, Sample
from reprodesk.study.design import LINEAR
from reprodesk.study.survival.cox import LinearCox, terms_for, wald
from reprodesk.study.survival.curves import label
from reprodesk.study.survival.linear import cells
from reprodesk.study.survival.published import published


def table(sample: Sample, model: LinearCox) -> Result:
    cohort, estimates = sample.cohort, model.estimates
    logistic = _logistic(sample, list(estimates.index))
    columns, rows = ["Question", "Alone", "Logistic", "Cox"], list[list[Cell]]()
    for key in (*LINEAR, "compute_needed"):
        if cohort.values[key].isna().all():
            continue
        binary = wald(key, *logistic) if logistic else None
        rows.append([label(key), *cells(_alone(cohort, key), binary, model.question_p(key))])
        if cohort.is_raffs:
            smallest = estimates.p[terms_for(key, estimates.index)].min()
            theirs = [p if "<" in p else float(p) for p in published("features")[key]]
            name, alone, logit, joint = rows[-1]
            rows[-1] = [
                name,
                alone,
                theirs[0],
                logit,
                theirs[1],
                joint,
                *cells(smallest),
                theirs[2],
            ]
    reading = (
        "p-values, as in the paper’s Table 1. Alone: a Mann-Whitney or chi-squared test of success "
        "against failure. Logistic (ridge penalty) and Cox hold the other answers fixed, and test "
        "a question’s levels together; their penalties make them approximate. Expect one in "
        "twenty below 0.05 by chance. A blank could not be estimated or is not in that model."
    )
    if cohort.is_raffs:
        columns = ["Question", "Alone", "Published alone", "Logistic", "Published logistic"]
        columns += ["Cox", "Cox, smallest level", "Published Cox"]
        reading += (
            " The published Cox column matches the smallest p among a question’s levels. The paper "
            "does not give its logistic penalty, so that column differs."
        )
    return Result(
        key="features", title="Tests of each answer", reading=reading, columns=columns, rows=rows
    )


def _alone(cohort: Cohort, key: str) -> float | None:
    """On every attempt that has ended, timed or not."""
    rows = (cohort.state != "open") & cohort.values[key].notna().to_numpy()
    x, success = cohort.values[key].to_numpy()[rows], cohort.success[rows]
    if len(set(x)) < 2 or len(set(success)) < 2:
        return None
    if QUESTIONS[key].numeric:
        return float(mannwhitneyu(x[success], x[~success]).pvalue)
    counts = [[np.sum(x[side] == level) for level in np.unique(x)] for side in (success, ~success)]
    return float(chi2_contingency(counts).pvalue)


def _logistic(sample: Sample, terms: list[str]) -> tuple[pd.Series, pd.DataFrame] | None:
    """Coefficients and their covariance, under a unit ridge on the standardised terms."""
    ended = sample.outcomes.ended
    x, success = sample.terms[terms].to_numpy()[ended], sample.success[ended]
    if len(set(success)) < 2:
        return None
    scale = np.where(x.std(axis=0) > 1e-9, x.std(axis=0), 1)
    x = (x - x.mean(axis=0)) / scale
    model = LogisticRegression(solver="newton-cholesky").fit(x, success)
    with_intercept = np.column_stack([np.ones(len(x)), x])
    information = with_intercept.T * model.predict_proba(x).prod(axis=1) @ with_intercept
    covariance = np.linalg.inv(information + np.diag([0, *[1] * len(terms)]))[1:, 1:]
    return (
        pd.Series(model.coef_[0] / scale, terms),
        pd.DataFrame(covariance / np.outer(scale, scale), terms, terms),
    )
