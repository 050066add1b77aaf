"""Where a computed result goes: to its checklist item, or into a claim."""

#: The item of the MLI checklist for which each result is evidence, by the result's key.
ITEMS = {"measures": "MLI-2a", "calibration": "MLI-3b", "decision": "MLI-6b"}


def on_scale_of(claimed: float | None, measure: str, value: float) -> float:
    """A share as a percentage, if that is how the paper gives it."""
    share = measure not in ("MAE", "MSE", "RMSE")
    return float(f"{100 * value if share and (claimed or 0) > 1 else value:.10g}")
