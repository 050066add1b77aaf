import pytest

from reprodesk.common.errors import InputError
from reprodesk.exchange.report.writing import write_report
from reprodesk.review.checklist import LabChecklist, as_answered, bundled_checklists
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace import sync
from reprodesk.workspace.actions import checklists, papers


@pytest.fixture
def add(workspace, tmp_path):
    def add(version=1, key="ours", related="[]", **items):
        lines = [f'{{ key = "{k}", text = "{t}", related = {related} }}' for k, t in items.items()]
        (tmp_path / "ours.toml").write_text(
            f'key = "{key}"\nversion = {version}\ntitle = "Ours"\n'
            f'[[criteria]]\nkey = "c"\ntitle = "All"\nitems = [{", ".join(lines)}]\n',
            "utf-8-sig",
        )
        return checklists.add_checklist(workspace, path=tmp_path / "ours.toml")

    return add


def test_the_bundled_checklists_share_no_key_and_relate_to_real_ones():
    items = [item for checklist in bundled_checklists().values() for item in checklist.items]
    keys = [*QUESTIONS, *(item.key for item in items)]
    assert len(set(keys)) == len(keys)
    assert {key for item in items for key in item.related} <= set(keys)


def test_a_checklist_is_edited_after_30_reviews(workspace, add, colleague, tmp_path):
    first = add(kept="Seeds are given.", reworded="Code runs.", dropped="Data are public.")
    ids = [papers.add_paper(workspace, title=f"Paper {n}").id for n in range(30)]
    everything = [item.key for item in first.items]
    for id in ids:
        checklists.judge(workspace, paper=id, checklist=first, items=everything, verdict="met")
    second = add(2, kept="Seeds are given.", reworded="Code runs unchanged.", new="It has tests.")
    checklists.judge(
        workspace, paper=ids[0], checklist=second, items=["reworded"], verdict="partly"
    )
    sync.sync(workspace)

    theirs = colleague(workspace.path)
    assert checklists.available(theirs)["ours"] == second
    revised, *rest = (d.checklist("ours", workspace.me) for d in theirs.dossiers(ids))
    assert len(rest) == 29
    assert all(answers.verdicts == dict.fromkeys(everything, "met") for answers in rest)
    assert all(answers.versions == dict.fromkeys(everything, 1) for answers in rest)
    assert revised.versions == {"kept": 1, "reworded": 2, "dropped": 1}
    shown = as_answered(rest[0], checklists.editions(theirs)["ours"])
    assert [(item.text, version) for item, version in shown] == [
        ("Seeds are given.", 0),
        ("Code runs.", 1),
        ("It has tests.", 0),
        ("Data are public.", 1),
    ]
    write_report(theirs, tmp_path / "r.md", ids[:1])
    report = (tmp_path / "r.md").read_text("utf-8")
    assert "Data are public. (As worded in version 1.) | Met" in report
    assert "Code runs unchanged. | Partly" in report


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"a": "Changed."}, "set version = 2"),
        ({"key": "mli", "b": "B"}, "is taken"),
        ({"key": "other", "a": "A"}, "Ours has that key too"),
        ({"version": 2, "MLI-1a": "A"}, "MLI has that key too"),
        ({"version": 2, "pages": "A"}, "the rubric has that key too"),
        ({"version": 2, "a": "A", "related": '["nothing"]'}, "'nothing' is no question or item"),
        ({"version": 2}, "is not a checklist"),
    ],
)
def test_a_clashing_checklist_is_refused(workspace, add, arguments, message):
    first = add(a="A")
    assert add(a="A") == first
    with pytest.raises(InputError, match=rf"ours\.toml.*{message}"):
        add(**arguments)
    assert checklists.editions(workspace)["ours"] == [first]


def test_a_colleagues_broken_checklist_is_passed_over(workspace):
    with workspace.edit("Add checklist") as edit:
        edit.add(LabChecklist(content="[[["))
    assert checklists.available(workspace) == bundled_checklists()


def test_the_manuals_example_is_a_valid_checklist(workspace, tmp_path, request):
    page = (request.config.rootpath / "docs/checklists.md").read_text("utf-8")
    (tmp_path / "a.toml").write_text(page.partition("```toml")[2].partition("```")[0], "utf-8")
    added = checklists.add_checklist(workspace, path=tmp_path / "a.toml")
    assert added.items[0].related == ("code_available", "MLI-10a")
