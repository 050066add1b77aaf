"""Attaching analysis results to a paper."""

from reprodesk.common.results import Result
from reprodesk.review.finding import Finding
from reprodesk.workspace.workspace import Workspace


def attach_result(
    workspace: Workspace,
    *,
    paper: str,
    result: Result,
    png: bytes = b"",
    item: str = "",
    from_answers: bool = False,
) -> None:
    finding = Finding(
        paper=paper,
        reviewer=workspace.me,
        title=result.title,
        reading=result.reading,
        columns=tuple(result.columns),
        # NaN has no spelling in JSON.
        rows=tuple(tuple(cell if cell == cell else None for cell in row) for row in result.rows),
        png=png,
        item=item,
        from_answers=from_answers,
    )
    with workspace.edit("Attach result") as edit:
        edit.add(finding)


def remove_finding(workspace: Workspace, *, finding: Finding) -> None:
    with workspace.edit("Remove result") as edit:
        edit.remove(finding)
