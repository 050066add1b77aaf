"""TF-IDF and a random forest. Every choice is made on the training rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.model_selection import StratifiedKFold

from reprodesk.common.errors import NotEnoughData
from reprodesk.robustness.skill import auc

FOLDS = 5
TREES = 300
_GRID = [{"min_samples_leaf": leaf} for leaf in (1, 3, 9)]
_MOST_TERMS = 20_000
# Letters only, so that a p value or a sample size cannot be read off the page.
_WORD = r"(?u)\b[^\W\d_]{2,}\b"


@dataclass(frozen=True)
class Split:
    """Positions in the matrix of counts. A text that is listed twice is a row twice."""

    train: np.ndarray
    outcomes: np.ndarray  # of the training rows
    test: np.ndarray


def word_counts(texts: Sequence[str]) -> csr_matrix:
    """Counting learns nothing: each fit picks and weighs its words from its own training rows."""
    try:
        return CountVectorizer(token_pattern=_WORD, dtype=np.float32).fit_transform(texts)
    except ValueError:
        raise NotEnoughData("the texts hold no words") from None


def folds(outcomes: np.ndarray, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    return list(StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(outcomes, outcomes))


def fit_and_score(
    counts: csr_matrix, trees: int, seed: int, split: Split
) -> tuple[np.ndarray, dict[str, Any]]:
    """The scores of the test rows, and the settings that the training rows chose.

    Settings are compared on out-of-bag votes: an inner cross-validation that costs one fit each.
    """
    papers_with = counts[split.train].getnnz(axis=0)
    terms = np.argsort(-papers_with, kind="stable")[: min((papers_with > 1).sum(), _MOST_TERMS)]
    if not len(terms):
        raise NotEnoughData("the texts have no word in common")
    weighting = TfidfTransformer(sublinear_tf=True)
    x = weighting.fit_transform(counts[split.train][:, terms])

    def grown(settings: dict[str, Any]) -> RandomForestClassifier:
        forest = RandomForestClassifier(
            max(trees // 3, 1), random_state=seed, warm_start=True, **settings
        )
        return forest.fit(x, split.outcomes)

    tried = [(grown(settings), settings) for settings in _GRID]
    forest, settings = max(tried, key=lambda pair: _out_of_bag(pair[0], x, split.outcomes))
    forest.set_params(n_estimators=trees).fit(x, split.outcomes)
    return forest.predict_proba(weighting.transform(counts[split.test][:, terms]))[:, 1], settings


def _out_of_bag(forest: RandomForestClassifier, x: csr_matrix, outcomes: np.ndarray) -> float:
    # scikit-learn's own score counts a row that no tree left out as a sure failure.
    votes, voters = np.zeros(len(outcomes)), np.zeros(len(outcomes))
    for tree, drawn in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        unseen = np.bincount(drawn, minlength=len(outcomes)) == 0
        votes += tree.predict_proba(x, check_input=False)[:, 1] * unseen
        voters += unseen
    return auc(outcomes, np.where(voters, votes / np.maximum(voters, 1), outcomes.mean()))[0]
