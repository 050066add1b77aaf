"""A forecast in words, the same in the window, the command line and reports."""

import numpy as np

from reprodesk.common.words import count
from reprodesk.forecast.model import Effect, Model, bundled
from reprodesk.forecast.outlook import Outlook
from reprodesk.review.attempt import KINDS, FrozenForecast, Kind
from reprodesk.review.rubric import QUESTIONS, Answers

ASSOCIATIONS = "These are associations in past attempts, not causes."


def basis(model: Model) -> str:
    if model.id != bundled().id:
        return model.basis
    return f"{model.basis} One person rated them, in hindsight, so expect less accuracy in advance."


def not_applicable(kind: Kind) -> str:
    return (
        f"This model does not apply to a {KINDS[kind].lower()}."
        if kind == "rerun"
        else "This model was fitted to reruns, and does not apply to a reimplementation."
    )


def span(time: float, unit: str) -> str:
    """For example "52 days" or "11 hands-on hours"."""
    return count(time, "day" if unit == "days" else "hands-on hour")


def median(forecast: Outlook | FrozenForecast, unit: str) -> str:
    if forecast.median is None:
        return "No median time: the chance stays below one half"
    if forecast.median == 0 and unit == "days":
        return "Median time: the same day"
    return f"Median time: {span(forecast.median, unit)}"


def likely_range(forecast: Outlook | FrozenForecast, unit: str) -> str:
    if forecast.earliest is None or forecast.latest is None:
        return ""
    return f"If it succeeds: {forecast.earliest:,.0f} to {span(forecast.latest, unit)} (10–90%)"


def ranked(outlook: Outlook, answers: Answers) -> list[tuple[str, float]]:
    """Each answer that moves the score, in the rubric's words, the largest first."""
    moving = [(key, value) for key, value in outlook.contributions.items() if abs(value) > 1e-9]
    return [
        (f"{QUESTIONS[key].label}: {QUESTIONS[key].show(answers[key])}", value)
        for key, value in sorted(moving, key=lambda pair: -abs(pair[1]))
    ]


def steps(key: str, effect: Effect) -> list[tuple[str, float]]:
    """A question's SHAP value for each of its levels, or for each range of its number."""
    question = QUESTIONS[key]
    if question.choices:
        values = effect.at(np.arange(len(question.choices), dtype=np.float32)).tolist()
        return list(zip(map(str, question.choices), values, strict=True))
    edges = [f"{at:.2g}" if question.per_page else f"{np.ceil(at):.0f}" for at in effect.thresholds]
    unit = " a page" if question.per_page else ""
    names = [f"Below {edges[0]}", *(f"From {edge}" for edge in edges)]
    return [(f"{name}{unit}", value) for name, value in zip(names, effect.values, strict=True)]


def skill(model: Model) -> str:
    """How well it ranks papers that it has not seen, beside readability alone."""
    names = "concordance", "concordance_low", "concordance_high", "readability_concordance"
    if not model.scores.keys() >= set(names):
        return ""
    ours, low, high, simple = (f"{model.scores[name]:.2f}" for name in names)
    return (
        f"In cross-validation its concordance is {ours} ({low} to {high}), where 0.5 is chance; "
        f"readability alone gives {simple}."
    )
