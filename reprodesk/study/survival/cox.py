"""The linear Cox fit, and what it cannot estimate."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter
from lifelines.exceptions import ConvergenceError, ConvergenceWarning
from scipy.stats import chi2, norm

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.words import count
from reprodesk.forecast.training import MIN_SUCCESSES
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.cohort import Sample
from reprodesk.study.design import LINEAR, PENALTY, TERMS
from reprodesk.study.survival.curves import label

SUCCESSES_PER_TERM = 2  # the paper had 2.6; with fewer than this, the estimates run away
_RUNAWAY = 4.0  # a hazard ratio of 55 for one standard deviation


@dataclass(frozen=True)
class Terms:
    """The terms that a sample can support, and what became of the others."""

    kept: list[str]
    notes: list[str]


@dataclass(frozen=True)
class LinearCox:
    fitter: CoxPHFitter
    #: As fitted. It is standardised, because lifelines' influence residuals assume so.
    frame: pd.DataFrame
    scale: pd.Series  # each term's standard deviation
    paper: np.ndarray
    separated: list[str]

    @cached_property
    def covariance(self) -> pd.DataFrame:
        """The sandwich estimate, of which lifelines keeps only the diagonal."""
        influence = self.fitter.compute_residuals(self.frame, "delta_beta").sort_index()
        by_paper = influence.groupby(self.paper).sum() / self.scale
        return by_paper.T @ by_paper

    @cached_property
    def estimates(self) -> pd.DataFrame:
        """`coef`, `se` and `p` per term, NaN where separation leaves no finite value."""
        coef, se = self.fitter.params_ / self.scale, self.fitter.standard_errors_ / self.scale
        for key in {TERMS[term][0] for term in self.separated}:
            # A runaway level drags its siblings the other way, so they are centred without it.
            rest = [term for term in terms_for(key, coef.index) if term not in self.separated]
            centring = np.eye(len(rest)) - 1 / max(len(rest), 1)
            variance = np.diag(centring @ self.covariance.loc[rest, rest].to_numpy() @ centring)
            coef[rest] = centring @ coef[rest] if len(rest) > 1 else np.nan
            se[rest] = np.sqrt(np.abs(variance)) if len(rest) > 1 else np.nan
        coef[self.separated] = se[self.separated] = np.nan
        return pd.DataFrame({"coef": coef, "se": se, "p": 2 * norm.sf((coef / se).abs())})

    def question_p(self, key: str) -> float | None:
        terms = terms_for(key, self.fitter.params_.index)
        if set(terms) & set(self.separated):
            return None
        return wald(key, self.fitter.params_ / self.scale, self.covariance)


def terms_for(key: str, among: pd.Index | list[str]) -> list[str]:
    return [term for term in among if TERMS[term][0] == key]


def term_label(term: str) -> str:
    key, level = TERMS[term]
    return f"{label(key)}: {QUESTIONS[key].show(level)}" if level else label(key)


def wald(key: str, coef: pd.Series, covariance: pd.DataFrame) -> float | None:
    """The p-value that a question has no effect: for levels, that they are all alike."""
    terms = terms_for(key, coef.index)
    if not terms:
        return None
    contrast = np.diff(np.eye(len(terms)), axis=0) if len(terms) > 1 else np.eye(1)
    effect = contrast @ coef[terms].to_numpy()
    precision = np.linalg.pinv(contrast @ covariance.loc[terms, terms].to_numpy() @ contrast.T)
    return float(chi2.sf(effect @ precision @ effect, len(effect)))


def choose_terms(sample: Sample) -> Terms:
    """With few successes, questions enter in the rubric's order, which owes nothing to the data."""
    successes, x = int(sample.success.sum()), sample.terms
    if successes < MIN_SUCCESSES:
        raise NotEnoughData(
            f"The models need {MIN_SUCCESSES} successes with a time, and these data have "
            f"{successes}: {MIN_SUCCESSES - successes} more to go."
        )
    answered = [key for key in QUESTIONS if key in LINEAR and terms_for(key, x.columns)]
    # Filling blanks with a mean leaves rounding error in a column that is really constant.
    varying = [term for term in x if np.ptp(x[term].to_numpy()) > 1e-9]
    constant = [key for key in answered if not terms_for(key, varying)]
    kept: list[str] = []
    crowded = []
    for key in (key for key in answered if key not in constant):
        if (len(kept) + len(terms_for(key, varying))) * SUCCESSES_PER_TERM <= successes:
            kept += terms_for(key, varying)
        else:
            crowded.append(key)
    notes = []
    if constant:
        names = ", ".join(map(label, constant))
        notes.append(f"Left out as constant, since every attempt has the same answer: {names}.")
    if crowded:
        notes.append(
            f"{count(successes, 'success', 'successes')} can support only "
            f"{count(len(kept), 'term')}, taken in the rubric’s order, which leaves out "
            f"{count(len(crowded), 'question')}."
        )
    if not kept:
        missing = "The models need answers to the rubric that differ between attempts."
        raise NotEnoughData(" ".join([missing, *notes]))
    return Terms([term for term in x if term in kept], notes)


def fit(sample: Sample, terms: list[str]) -> LinearCox:
    """As in the paper, with errors clustered by paper where one has several attempts."""
    x = sample.terms[terms]
    frame = ((x - x.mean()) / x.std()).assign(time=sample.time, success=sample.success)
    if repeated := len(set(sample.paper)) < len(sample):
        frame["paper"] = sample.paper
    fitter = fit_frame(frame, robust=True, cluster_col="paper" if repeated else None)
    runaway = fitter.params_.abs() > _RUNAWAY
    separated = [t for t in terms if _separates(frame[t].to_numpy(), sample)]
    explained = {TERMS[term][0] for term in separated}
    separated += [t for t in terms if runaway[t] and TERMS[t][0] not in explained]
    return LinearCox(fitter, frame, x.std(), sample.paper, separated)


def fit_frame(frame: pd.DataFrame, **options: object) -> CoxPHFitter:
    # lifelines' warnings guess at separation, which `fit` tests for and explains.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        try:
            with np.errstate(all="ignore"):
                return CoxPHFitter(penalizer=PENALTY).fit(frame, "time", "success", **options)
        except (ConvergenceError, ZeroDivisionError):
            raise NotEnoughData(
                "The linear Cox model has no finite solution: the answers separate the successes "
                "from the rest perfectly, or no two attempts differ in time."
            ) from None


def _separates(x: np.ndarray, sample: Sample) -> bool:
    """Whether each success had the highest value of all still at risk, or each the lowest."""
    order = np.argsort(sample.time)
    first = np.searchsorted(sample.time[order], sample.time[sample.success])
    return any(
        np.all(side[sample.success] >= np.maximum.accumulate(side[order][::-1])[::-1][first])
        for side in (x, -x)
    )
