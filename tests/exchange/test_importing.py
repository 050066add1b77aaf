import json
from collections import Counter
from datetime import UTC, date, datetime

import pytest

from reprodesk.common.errors import Cancelled, InputError
from reprodesk.exchange.importing import mapping
from reprodesk.exchange.importing.run import MappedTable, import_all, look_at
from reprodesk.exchange.tables.options import Ambiguous, TableOptions
from reprodesk.review.effort import Interval
from reprodesk.review.lab import Lab
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.workspace import log, replica, undo
from reprodesk.workspace.actions import attempts, papers, ratings

BIB = """@article{a, title={Deep nets}, author={Lee, B.}, year=2020, doi={10.1000/A}}
@article{b, title={No identifier}, year=2019}
@article{c, title={No Identifier}, year=2021, journal={A journal}}
"""


@pytest.fixture
def bring(workspace, tmp_path):
    def run(text, name="t.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return import_all(workspace, [tmp_path / name], **options)

    return run


def counts(account):
    return tuple(account.counts.values())


def answers(workspace):
    names = workspace.names
    return [
        (d.paper.title, {names[who]: rating.answers for who, rating in d.ratings.items()})
        for d in workspace.dossiers()
    ]


def test_importing_again_adds_nothing_unless_undone(workspace, bring):
    assert counts(bring(BIB, "a.bib")) == (3, 3, 0, 0)
    last = log.last_seq(workspace.db)
    assert counts(bring(BIB, "renamed.txt")) == (3, 0, 3, 0)
    assert log.last_seq(workspace.db) == last
    undo.undo(workspace)
    assert answers(workspace) == []
    assert counts(bring(BIB, "a.bib")) == (3, 3, 0, 0)


def test_an_edited_or_trashed_paper_is_still_recognised(workspace, bring):
    first, second, _ = (line.paper for line in bring(BIB, "a.bib").lines)
    papers.trash_papers(workspace, papers=[first])
    papers.edit_paper(workspace, paper=workspace.dossier(second).paper, title="Corrected")
    again = bring(BIB, "a.bib")
    assert counts(again) == (3, 0, 3, 0)
    assert "in the trash" in again.lines[0].reason
    assert workspace.dossier(second).paper.title == "Corrected"


def test_a_match_fills_gaps_and_replaces_nothing(workspace, bring):
    paper = papers.add_paper(workspace, title="Mine", doi="10.1000/a", tags=["old"])
    bring("Title,DOI,Year,Tags\nTheirs,https://doi.org/10.1000/A,2020,new\n")
    merged = workspace.dossier(paper.id).paper
    assert (merged.title, merged.year, merged.tags) == ("Mine", 2020, ("old", "new"))


def test_what_a_person_took_out_stays_out(workspace, bring):
    text = "Title,DOI,Tags,Readability,Pages\nA,10.1000/wrong,to read;nets,Ok,9\n"
    paper = bring(text).lines[0].paper
    papers.edit_paper(workspace, paper=workspace.dossier(paper).paper, doi="", tags=["nets"])
    ratings.answer(workspace, paper=paper, answers={"readability": None})
    assert not bring(text).changed
    for _ in range(2):
        assert bring(text.replace("nets", "nets;new")).changed
        assert workspace.dossier(paper).paper.tags == ("nets", "new")
        undo.undo(workspace)


def test_a_doi_that_is_none_is_reported(bring):
    kept, lost = bring("Title,DOI,Readability\nA,pending,Ok\n,10.1/x,Ok\n").lines
    assert (kept.result, kept.notable, lost.result) == ("added", True, "skipped")
    assert '"pending" is not a DOI' in kept.reason


def test_a_second_doi_for_one_arxiv_id_survives(workspace, bring):
    text = "Title,DOI,arXiv\nDraft,10.48550/arXiv.2101.00001,\nFinal,10.1000/f,2101.00001v2\n"
    assert counts(bring(text)) == (2, 1, 1, 0)
    (dossier,) = workspace.dossiers()
    assert [paper.title for paper in dossier.versions] == ["Draft", "Final"]
    assert not bring(text).changed


def test_a_broken_record_is_named_by_line_and_the_rest_import(workspace, bring):
    text = 'Title,Pages,Readability\nA,9,good\nB,many,Ok\nC,3,Ok,extra\nD,4,Gud\nE,"1,200",\n'
    account = bring(text, options=TableOptions(decimal="."))
    assert counts(account) == (5, 2, 0, 3)
    skipped = {line.line: line.reason for line in account.lines if line.result == "skipped"}
    assert list(skipped) == [3, 4, 5]
    assert "Pages" in skipped[3] and "Gud" in skipped[5]
    assert answers(workspace)[1] == ("E", {"Reviewer A": {"pages": 1200}})


def test_reviewers_rows_land_on_one_paper_across_files(workspace, bring):
    bring("Title,Reviewer,Readability\nRéseaux: deep,reviewer  a,Low\nUNet,B,Ok\nUNet++,B,Low\n")
    bring("Title,DOI,Readability\nRE\u0301SEAUX - Deep,10.1000/r,Good\n", reviewer="b")
    bring("DOI,Rater,Readability\n10.1000/R,Nan,Ok\n")
    levels = {"Reviewer A": "Low", "B": "Good", "Nan": "Ok"}
    assert answers(workspace)[0][1] == {who: {"readability": v} for who, v in levels.items()}
    assert len(answers(workspace)) == 3
    assert next(workspace.dossiers()).rating.submitted


def test_one_title_with_two_dois_is_two_papers(bring):
    assert counts(bring("Title,DOI,Readability\nA,10.1000/1,Ok\nA,10.1000/2,Ok\n")) == (2, 2, 0, 0)


def test_a_different_answer_is_kept_and_reported(workspace, bring):
    paper = papers.add_paper(workspace, title="A")
    ratings.answer(workspace, paper=paper.id, answers={"readability": "Low"})
    account = bring("Title,Readability,Pages\nA,Good,7\n")
    assert answers(workspace) == [("A", {"Reviewer A": {"readability": "Low", "pages": 7}})]
    assert "Kept 1 earlier answer" in account.summary
    assert "Readability" in account.lines[0].reason
    assert not workspace.dossier(paper.id).rating.submitted


def test_an_answer_that_blind_review_hides_is_neither_replaced_nor_shown(workspace, bring):
    bring("Title,Reviewer,Readability\nA,B,Excellent\n")
    with workspace.edit("Blind") as edit:
        edit.update(Lab(), blind=True)
    account = bring("Title,Reviewer,Readability\nA,B,Low\n")
    assert not account.changed
    assert "Excellent" not in repr(account)


def test_the_study_s_rows_become_named_papers_with_their_outcomes(workspace, study_file):
    assert counts(import_all(workspace, [study_file], reviewer="Raff")) == (255, 255, 0, 0)
    assert not import_all(workspace, [study_file], reviewer="Raff").changed
    dossiers = list(workspace.dossiers())
    assert len({d.paper.title for d in dossiers}) == 255
    past = [p for d in dossiers for p in d.all(PastAttempt)]
    assert Counter((p.state, p.days is not None) for p in past) == {
        ("reproduced", True): 90,
        ("reproduced", False): 72,
        ("not_reproduced", False): 93,
    }
    assert max(p.days or 0 for p in past) == 1687
    assert not any(d.attempts or d.all(Interval) for d in dossiers)


def test_untitled_rows_that_happen_to_agree_stay_apart(bring):
    assert counts(bring("Readability,Pages\nOk,9\nOk,9\n")) == (2, 2, 0, 0)
    assert counts(bring("pages;READABILITY\n9;ok\n\n9;OK\n")) == (2, 0, 2, 0)
    assert counts(bring("Readability,Pages\nOk,9\nLow,3\n", "other.csv")) == (2, 2, 0, 0)


def test_a_later_edition_of_a_table_continues_an_outcome(workspace, bring):
    early, late = (
        f"Title,Reproduced,Time to Implement\nA,{r}\n" for r in ("In progress,10", "Yes,25")
    )
    bring(early)
    bring(late)
    assert not bring(early).changed
    (past,) = next(workspace.dossiers()).all(PastAttempt)
    assert past.summary == "Reproduced after 25 calendar days"


def test_a_database_s_pages_and_type_are_not_answers(workspace, bring):
    account = bring("Title,Authors,Year,Pages,Type\nA,Lee B,2020,10-19,Article\n")
    assert answers(workspace) == [("A", {})]
    assert account.remarks == ['t.csv: columns not imported: "Pages", "Type"']


def test_reproduced_figures_are_not_outcomes(bring):
    account = bring("Paper,Claimed,Reproduced\nA,90,89.4\nA,91,89.3\nA,85,82.5\n")
    assert (counts(account), account.gained["outcome"]) == ((3, 1, 2, 0), 0)


def test_a_library_with_ratings_added_keeps_both(workspace, bring):
    bring("Title,Authors,Year,Pages,Type,Readability\nA,Lee B,2020,10-19,Article,Good\n")
    assert answers(workspace) == [("A", {"Reviewer A": {"readability": "Good", "year": 2020}})]
    assert next(workspace.dossiers()).paper.authors == ("Lee B",)


def test_corrections_are_remembered(workspace, bring):
    seen = look_at(workspace, "Name\tClarity\nA\tgut\n", TableOptions())
    columns = {"Name": "title", "Clarity": "answers.readability"}
    choices = mapping.Choices(columns, {"answers.readability": {"gut": "Good"}})
    mapping.remember(workspace.local, seen.table, choices)
    import_all(workspace, [MappedTable(seen.given, seen.table, choices, "B")])
    bring("clarity,name\nGUT,B\n")
    good = {"readability": "Good"}
    assert answers(workspace) == [("A", {"B": good}), ("B", {"Reviewer A": good})]


def test_pasted_identifiers(workspace):
    import_all(workspace, ["10.1000/a\nhttps://arxiv.org/abs/2101.00001v3\n"])
    import_all(workspace, ["Lee, B., Deep nets, doi:10.1000/b.\nKim, C., More, doi:10.1000/c."])
    found = [d.paper.name for d in workspace.dossiers()]
    assert found == ["10.1000/a", "arXiv:2101.00001", "10.1000/b", "10.1000/c"]


def test_linked_pdfs_are_copied_in_and_a_missing_one_is_named(workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    (folder / "a.pdf").write_bytes(b"%PDF-1.4 one volume")
    rows = "Title,File\nOne,a.pdf\nAnother chapter,a.pdf\nLost,b.pdf\n"
    (folder / "t.csv").write_text(rows)
    account = import_all(workspace, [folder / "t.csv"])
    one, chapter, _ = (d.paper for d in workspace.dossiers())
    assert (workspace.path.parent / one.pdf_path).read_bytes() == b"%PDF-1.4 one volume"
    assert not chapter.pdf_hash
    assert "not found: b.pdf" in account.lines[2].reason


def test_a_folder_of_pdfs(workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdfs")
    for name, content in (("a", b"%PDF-1.4 one"), ("b", b"%PDF-1.4 two"), ("c", b"words")):
        (folder / name).mkdir()
        (folder / name / "paper.pdf").write_bytes(content)
    assert counts(import_all(workspace, [folder])) == (3, 2, 0, 1)
    assert counts(import_all(workspace, [folder])) == (3, 0, 2, 1)


@pytest.mark.parametrize(
    "step", ["Reading t.csv", "Linking PDFs", "Looking for duplicates", "Saving"]
)
def test_cancelling_stores_nothing(workspace, tmp_path_factory, step):
    def cancel(done, total, what):
        if what == step:
            raise Cancelled

    folder = tmp_path_factory.mktemp("export")
    (folder / "a.pdf").write_bytes(b"%PDF-1.4")
    (folder / "t.csv").write_text("Title,File\nOne,a.pdf\n")
    with pytest.raises(Cancelled):
        import_all(workspace, [folder / "t.csv"], progress=cancel)
    assert answers(workspace) == []
    assert not list(workspace.path.parent.rglob("*.pdf"))


TOGGL = """User,Email,Client,Project,Task,Description,Billable,Start date,Start time,End date,End time,Duration,Tags
Reviewer A,a@example.org,,Reproductions,,Fixing: Deep nets,No,2026-03-02,09:00:00,2026-03-02,10:30:00,01:30:00,debug
B,b@example.org,,New paper,,Reading it again,No,2026-03-02,23:00:00,2026-03-04,01:00:00,26:00:00,
B,b@example.org,,,,,No,2026-03-05,09:00:00,2026-03-05,10:00:00,01:00:00,
B,b@example.org,,New paper,,,No,soon,09:00:00,2026-03-05,10:00:00,01:00:00,
"""  # noqa: E501
CLOCKIFY = """"Project","Description","Task","User","Start Date","Start Time","End Date","End Time","Duration (h)","Duration (decimal)"
"Deep nets","","Set-up","Reviewer A","03/02/2026","01:00:00 PM","03/02/2026","01:45:00 PM","00:45:00","0.75"
"""  # noqa: E501


def test_a_toggl_log_becomes_intervals(workspace, bring):
    paper = papers.add_paper(workspace, title="Deep nets").id
    attempt = attempts.start_attempt(workspace, paper=paper, started=date(2026, 3, 1))
    assert counts(bring(TOGGL)) == (4, 2, 0, 2)
    (mine,), (theirs,) = (d.all(Interval) for d in workspace.dossiers())
    assert (mine.activity, mine.seconds, mine.attempt) == ("debugging", 5400, attempt.id)
    assert mine.start == datetime(2026, 3, 2, 9).astimezone(UTC)
    assert (theirs.activity, theirs.seconds) == ("reading", 26 * 3600)
    assert workspace.names[theirs.reviewer] == "B"
    assert counts(bring(TOGGL)) == (4, 0, 2, 2)
    undo.undo(workspace)
    assert counts(bring(TOGGL)) == (4, 2, 0, 2)
    assert [len(d.all(Interval)) for d in workspace.dossiers()] == [1, 1]


def test_a_clockify_date_is_never_guessed(workspace, bring):
    with pytest.raises(Ambiguous, match="3 February or 2 March"):
        bring(CLOCKIFY)
    bring(CLOCKIFY, options=TableOptions(day_first=False))
    (interval,) = next(workspace.dossiers()).all(Interval)
    assert (interval.activity, interval.seconds) == ("setup", 2700)
    assert interval.start == datetime(2026, 3, 2, 13).astimezone(UTC)


def test_a_log_without_durations(workspace, bring):
    bring("Paper,Date,Start time,End time\nA,2026-01-05,23:30,00:15\n")
    assert next(workspace.dossiers()).all(Interval)[0].seconds == 2700


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "no column for a title"),
        ("Title,Year\n", "nothing to import"),
        ("Title,Readability\nA,Gud\n", "line 2.*Gud"),
        ("Title,Readability,Paper Readability\nA,Ok,Low\n", "both"),
    ],
)
def test_a_file_with_nothing_usable_is_refused(bring, text, message):
    with pytest.raises(InputError, match=rf"t\.csv.*{message}"):
        bring(text)


def test_the_command(cli, tmp_path):
    (good := tmp_path / "a.bib").write_text(BIB)
    (bad := tmp_path / "b.csv").write_text("a,b\n1,2\n")
    failed = cli("import", tmp_path / "new.sqlite", good, bad)
    assert (failed.exit_code, failed.stderr.count("\n")) == (1, 1)
    assert sorted(tmp_path.iterdir()) == [good, bad] and not replica.known()

    result = json.loads(cli("import", tmp_path / "new.sqlite", good, good, "--json").stdout)
    assert [result[key] for key in ("read", "added", "merged", "skipped")] == [6, 3, 3, 0]
    assert result["records"][3]["reason"] == "same DOI"
    assert cli("import", tmp_path / "new.sqlite", bad).exit_code == 1
    assert len(json.loads(cli("list", tmp_path / "new.sqlite", "--json").stdout)) == 3


def test_real_exports(shared, tmp_path, colleague):
    folder = shared / "data/references"
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        workspace = colleague(tmp_path / f"{case['file']}.sqlite")
        read, added, _, skipped = counts(import_all(workspace, [folder / case["file"]]))
        assert (read, skipped) == (case["records"], 0), case["file"]
        assert [ratings for _, ratings in answers(workspace)] == [{}] * added
        assert not import_all(workspace, [folder / case["file"]]).changed, case["file"]
