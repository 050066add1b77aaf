import pytest

from reprodesk.review.paper import Paper
from reprodesk.workspace import conflicts, duplicates, sync, undo
from reprodesk.workspace.actions import papers, people, ratings
from reprodesk.workspace.actions.duplicates import keep_apart, link_papers, unlink_paper

TITLE = "Sparse kernels for fast online inference"


def suggested(workspace):
    return [(a.id, b.id) for a, b in duplicates.suggestions(workspace)]


def test_arxiv_versions_and_the_proceedings_version(workspace):
    v1 = papers.add_paper(workspace, title=TITLE, arxiv="1901.00001v1", pdf_hash="a").id
    final = papers.add_paper(workspace, title=TITLE.title(), doi="10.1000/a", pdf_hash="c").id
    v2 = papers.add_paper(workspace, title=TITLE, arxiv="1901.00001v2", pdf_hash="b").id
    ratings.answer(workspace, paper=v1, answers={"pages": 8})
    ratings.answer(workspace, paper=final, answers={"tables": 2})
    assert suggested(workspace) == [(v1, final)]

    link_papers(workspace, pairs=suggested(workspace))
    (dossier,) = workspace.dossiers()
    assert (dossier.paper.arxiv, dossier.paper.doi) == ("1901.00001", "10.1000/a")
    assert dossier.rating.answers == {"pages": 8, "tables": 2} and not suggested(workspace)
    assert [p.pdf_hash for p in duplicates.groups(workspace)[0]] == ["a", "c", "b"]

    unlink_paper(workspace, paper=v1)
    assert [[p.id for p in d.versions] for d in workspace.dossiers()] == [[v1], [final, v2]]
    assert workspace.dossier(v1).rating.answers == {"pages": 8} and not suggested(workspace)
    link_papers(workspace, pairs=[(v1, final)])
    assert len(list(workspace.dossiers())) == 1


def test_a_journal_extension_is_not_merged_and_the_answer_is_remembered(workspace, colleague):
    short = papers.add_paper(workspace, title=TITLE, doi="10.1000/a").id
    long = papers.add_paper(workspace, title=f"{TITLE}: theory and practice", doi="10.1000/b").id
    assert suggested(workspace) == [(short, long)] and len(list(workspace.dossiers())) == 2
    keep_apart(workspace, pairs=[(short, long)])
    sync.sync(workspace)
    assert suggested(colleague(workspace.path)) == []
    undo.undo(workspace)
    assert suggested(workspace) == [(short, long)]


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (TITLE, "Sparse kérnels for fast on-line inference.", True),
        (TITLE, "Sparse kernals for fast online inference", True),
        (TITLE, "Sparse kernels for online inference", True),
        (TITLE, "Sparse kernels for fast online segmentation", False),
        (f"{TITLE}, part 1", f"{TITLE}, part 2", False),
        ("Deep learning", "Deep learning: a critique", False),
        ("???", "!!!", False),
    ],
)
def test_which_titles_are_suggested(workspace, one, other, alike):
    for title in (one, other):
        papers.add_paper(workspace, title=title)
    assert bool(suggested(workspace)) == alike


def test_many_like_titles_do_not_make_every_pair(workspace):
    with workspace.edit("Add") as edit:
        for n in range(300):
            edit.add(Paper(title=f"A study of networks, volume x{n}"))
            edit.add(Paper(title="Editorial"))
    assert [a.title for a, _ in duplicates.suggestions(workspace)] == ["Editorial"] * 299


@pytest.mark.parametrize(("choice", "kept"), [(0, "Low"), (1, "Good")])
def test_ones_own_answers_on_two_versions_are_a_conflict_if_they_differ(workspace, choice, kept):
    one, other = (papers.add_paper(workspace, title=TITLE).id for _ in range(2))
    ratings.answer(workspace, paper=one, answers={"readability": "Good", "pages": 8})
    ratings.answer(workspace, paper=other, answers={"readability": "Low", "pages": 8, "tables": 2})
    link_papers(workspace, pairs=[(one, other)])
    (conflict,) = conflicts.conflicts(workspace)
    assert [side.text for side in conflict.sides] == ["Low", "Good"]
    assert workspace.dossier(one).answers["readability"] == "Good"
    conflicts.settle(workspace, conflict=conflict, side=conflict.sides[choice])
    assert workspace.dossier(one).answers == {"readability": kept, "pages": 8, "tables": 2}
    assert conflicts.conflicts(workspace) == []


def test_two_members_answers_are_a_conflict_once_they_are_one_person(workspace, colleague):
    paper = papers.add_paper(workspace, title=TITLE).id
    ratings.answer(workspace, paper=paper, answers={"pages": 8})
    sync.sync(workspace)
    laptop = colleague(workspace.path)
    ratings.answer(laptop, paper=paper, answers={"pages": 9})
    for each in (laptop, workspace):
        sync.sync(each)
    assert conflicts.conflicts(workspace) == []
    people.unite(workspace, one=workspace.me, other=laptop.me)
    (conflict,) = conflicts.conflicts(workspace)
    assert sorted(side.text for side in conflict.sides) == ["8", "9"]
    sync.sync(workspace)
    assert conflicts.conflicts(colleague(workspace.path, "Reviewer C")) == []
