"""How often each estimator finds an effect where there is none, by seeded simulation."""

from functools import partial

import numpy as np

from reprodesk.common.progress import Progress, silent
from reprodesk.robustness.fits.dependence import Dependence
from reprodesk.robustness.parallel import run_all


def false_positives(
    dependence: Dependence,
    correlation: float,
    design: np.ndarray | None = None,
    runs: int = 400,
    seed: int = 0,
    progress: Progress = silent,
) -> dict[str, float | None]:
    """By estimator, the share of its fits that are significant at 5%; None if it made none.

    The outcome is pure noise with this correlation. Without a design, each run draws a predictor
    that has the same dependence.
    """
    work = partial(_simulate, dependence, correlation, design, seed)
    found = run_all(work, range(runs), "Simulating data with no effect", progress)
    fitted = {name: [run[name] for run in found if run[name] is not None] for name in found[0]}
    return {name: hits.count(True) / len(hits) if hits else None for name, hits in fitted.items()}


def _simulate(
    dependence: Dependence, correlation: float, design: np.ndarray | None, seed: int, run: int
) -> dict[str, bool | None]:
    random = np.random.default_rng([seed, run])
    y = dependence.noise(correlation, random)
    if design is None:
        design = np.column_stack([np.ones(len(y)), dependence.noise(correlation, random)])
    estimates = dependence.estimates(y, design)
    return {name: None if found.problem else bool(found.sign) for name, found in estimates.items()}
