"""How far reviewers' disagreement moves the forecast."""

from collections.abc import Sequence
from dataclasses import dataclass

from reprodesk.forecast.features import encode
from reprodesk.forecast.model import Model
from reprodesk.review.disagreement import disputed
from reprodesk.review.rubric import Answer, Answers


@dataclass(frozen=True)
class Shift:
    """In the chance of success by the model's horizon."""

    by_reviewer: dict[str, float]
    by_question: dict[str, float]  # the range as that answer alone varies, averaged over reviewers

    @property
    def size(self) -> float:
        return max(self.by_reviewer.values()) - min(self.by_reviewer.values())


def shifts(model: Model, papers: Sequence[dict[str, dict[str, Answer]]]) -> list[Shift]:
    """Each paper is its answers by reviewer.

    A reviewer's blanks are filled from the others, so that only disagreement moves the chance.
    """
    rows: list[Answers] = []

    def row(answers: Answers) -> int:
        rows.append(answers)
        return len(rows) - 1

    plans = []
    for paper in papers:
        pooled = {key: answer for answers in paper.values() for key, answer in answers.items()}
        filled = {person: pooled | answers for person, answers in paper.items()}
        varied = {
            key: [
                [row(own | {key: answer}) for answer in {a[key] for a in filled.values()}]
                for own in filled.values()
            ]
            for key in disputed(paper.values())
            if key in model.ranking or key == "pages"  # which divides the counts
        }
        plans.append(({person: row(own) for person, own in filled.items()}, varied))
    chances = model.chances(encode(rows), [model.horizon])[:, 0].tolist() if rows else []

    def spread(group: list[int]) -> float:
        return max(chances[i] for i in group) - min(chances[i] for i in group)

    return [
        Shift(
            {person: chances[i] for person, i in own.items()},
            {key: sum(map(spread, groups)) / len(groups) for key, groups in varied.items()},
        )
        for own, varied in plans
    ]
