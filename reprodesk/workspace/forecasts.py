"""The forecast for a paper as things stand: its answers, its attempt and the lab's model."""

from dataclasses import dataclass
from datetime import date

from reprodesk.forecast.model import Model
from reprodesk.forecast.outlook import Outlook, outlook
from reprodesk.review.attempt import Attempt
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.rubric import Answers


@dataclass(frozen=True)
class PaperForecast:
    model: Model
    answers: Answers
    outlook: Outlook
    start: date  # of the attempt under way, or today
    attempt: Attempt | None  # the one under way
    provisional: bool  # it uses suggestions that nobody has confirmed

    @property
    def applies(self) -> bool:
        return self.attempt is None or self.attempt.kind == self.model.attempt_kind


def forecast_for(
    model: Model, dossier: Dossier, today: date, suggested: Answers | None = None
) -> PaperForecast:
    attempt = dossier.attempt if dossier.attempt and dossier.attempt.open else None
    elapsed = 0.0
    if attempt and model.unit == "days":
        elapsed = attempt.days(today)
    elif attempt:
        elapsed = (
            totals(i for i in dossier.all(Interval) if i.attempt == attempt.id).hands_on / 3600
        )
    answers = {**(suggested or {}), **dossier.answers}
    made = outlook(model, answers, elapsed)
    provisional = any(key not in dossier.answers for key in made.contributions)
    return PaperForecast(
        model, answers, made, attempt.started if attempt else today, attempt, provisional
    )
