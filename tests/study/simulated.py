"""Attempts drawn from a known model."""

from datetime import timedelta

import numpy as np

from reprodesk.review.attempt import Attempt, FrozenForecast
from reprodesk.review.effort import Interval
from reprodesk.review.paper import Paper
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.attempts import Attempts, Observed

#: Log hazard per step of each question.
EFFECTS = {"code_available": 1.2, "compute_needed": -0.5}


def simulate(size, seed=0, effects=EFFECTS, unit="days", watched=np.inf):
    """Fine and Gray's model: the chance of success by t is 1 - (1 - F(t)) ** exp(risk)."""
    random, rows = np.random.default_rng(seed), []
    for number in range(size):
        answers = {
            key: str(random.choice(q.values)) if q.choices else int(random.integers(2, 12))
            for key, q in QUESTIONS.items()
            if q.kind not in ("text", "year") and not q.afterwards
        }
        risk = sum(b * QUESTIONS[key].values.index(answers[key]) for key, b in effects.items())
        reached = (1 - random.random() ** np.exp(-risk)) / 0.6
        fate, time = "failure", random.exponential(30)
        if reached < 1:
            fate, time = "success", -20 * np.log(1 - reached)
        if time > (until := watched * random.random()):
            fate, time = "open", until
        id = f"{seed}-{number}"
        rows.append(
            Observed(id=id, paper=id, time=round(float(time), 2), fate=fate, answers=answers)
        )
    return Attempts("reimplementation", unit, rows)


def fill(workspace, attempts):
    """Store them, each on a paper of its own, with its time as both days and hours."""
    states = {"success": "reproduced", "failure": "not_confirmed", "open": "in_progress"}
    with workspace.edit("Simulate") as edit:
        for row in attempts.rows:
            paper = edit.add(Paper(title=f"Paper {row.id}"))
            about, today = {"paper": paper.id, "reviewer": workspace.me}, workspace.clock.today()
            started, ended = (
                today - timedelta(round(row.time)),
                None if row.fate == "open" else today,
            )
            attempt = edit.add(
                Attempt(started=started, ended=ended, state=states[row.fate], **about)
            )
            about["attempt"] = attempt.id
            edit.add(FrozenForecast(made=started, answers=row.answers, **about))
            now = workspace.clock.now()
            edit.add(Interval(activity="debugging", start=now, seconds=row.time * 3600, **about))
