from reprodesk.review.effort import Interval
from reprodesk.review.obstacle import Deviation
from reprodesk.workspace import undo
from reprodesk.workspace.actions import attempts, effort, papers


def test_an_attempt_takes_its_logbook_with_it_and_leaves_its_hours(workspace):
    paper = papers.add_paper(workspace, title="Tried").id
    attempt = attempts.start_attempt(workspace, paper=paper)
    effort.enter_time(workspace, paper=paper, line="1h data today")
    with workspace.edit("Record a deviation") as edit:
        edit.add(Deviation(paper=paper, attempt=attempt.id))
    before = workspace.dossier(paper).records
    attempts.remove_attempt(workspace, attempt=attempt)
    dossier = workspace.dossier(paper)
    assert [record.KIND for record in dossier.records] == ["paper", "interval"]
    assert dossier.all(Interval)[0].attempt == ""
    undo.undo(workspace)
    assert workspace.dossier(paper).records == before
