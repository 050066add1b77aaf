"""A forecast in words, the same in the window, the command line and reports."""

from reprodesk.common.words import count
from reprodesk.forecast.model import Model, bundled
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
