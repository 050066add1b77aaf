"""Keeping a lab's models, and choosing the one that forecasts."""

from reprodesk.common.errors import InputError
from reprodesk.common.words import day_name
from reprodesk.review.attempt import KINDS
from reprodesk.review.lab import LabModel
from reprodesk.review.training import TrainingSet
from reprodesk.study.attempts import Candidate
from reprodesk.workspace.workspace import Workspace


def adopt_model(workspace: Workspace, *, candidate: Candidate) -> LabModel:
    """Store a newly trained model and switch the whole lab to it."""
    if (model := candidate.model) is None:
        raise InputError(candidate.verdict)
    name = f"{KINDS[model.attempt_kind]}, in {model.unit}, {day_name(workspace.clock.today())}"
    if alike := sum(stored.name.startswith(name) for stored in workspace.records(LabModel)):
        name += f" ({alike + 1})"
    with workspace.edit("Switch to a new model") as edit:
        stored = LabModel(reviewer=workspace.me, name=name, content=model.to_json().decode())
        edit.add(stored)
        edit.add(TrainingSet(model=stored.id, attempts=candidate.seen))
        edit.update(workspace.lab, model=stored.id)
    return stored


def use_model(workspace: Workspace, *, model: str) -> None:
    """`model` is the id of a stored one, or "" for the bundled one."""
    from reprodesk.forecast.model import from_json

    if model:
        stored = next((each for each in workspace.records(LabModel) if each.id == model), None)
        if stored is None:
            raise InputError("That model is no longer in the workspace")
        from_json(stored.content, f"“{stored.name}”")
    with workspace.edit("Switch model") as edit:
        edit.update(workspace.lab, model=model)


def seen_by_current(workspace: Workspace) -> tuple[str, ...]:
    """The attempts that the model in use was trained on."""
    current = workspace.lab.model
    return next((s.attempts for s in workspace.records(TrainingSet) if s.model == current), ())
