import json
from contextlib import closing
from datetime import date

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reprodesk.common.errors import InputError
from reprodesk.exchange.exporting.kinds import EXPORTS
from reprodesk.exchange.exporting.run import export
from reprodesk.exchange.importing.run import import_all
from reprodesk.exchange.study_table import study_table
from reprodesk.forecast.outcomes import read_outcomes
from reprodesk.review.effort import Interval
from reprodesk.review.lab import Lab, Reviewer
from reprodesk.review.paper import Paper
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.rating import Consensus, Rating
from reprodesk.review.rubric import BLANKS, QUESTIONS
from reprodesk.workspace import opening, sync
from reprodesk.workspace.actions import attempts, dual_review, effort, papers, ratings

PIECES = [
    *"\\{}%$&#_'\"-+,;|@= aéΩ深😀",
    *[" and ", "=1+1", "<b>", "</b>", "007", "1,5", "Title", "Total", '["', "NA", "\n@misc{"],
]
lines = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip)
words = lines.map(lambda text: " ".join(text.split())).filter(bool)
# In a table, a cell that holds only "NA" or a dash is blank.
value = words.filter(lambda text: text.casefold() not in BLANKS)


def answer(question):
    if question.numeric:
        return st.integers(question.least, question.most)
    return st.sampled_from(question.values) if question.choices else value


rating = st.fixed_dictionaries(
    {
        "answers": st.fixed_dictionaries(
            {"pages": st.integers(1, 99)},
            optional={key: answer(q) for key, q in QUESTIONS.items() if key != "pages"},
        ),
        "hindsight": st.fixed_dictionaries({}, optional={"difficulty": st.just("High")}),
        "notes": st.dictionaries(st.sampled_from(list(QUESTIONS)), lines.filter(bool), max_size=2),
        "submitted": st.booleans(),
    }
)
details = st.fixed_dictionaries(
    {
        "title": words | st.just("The same title"),
        "authors": st.lists(words, max_size=3).map(tuple),
        "year": st.none() | st.integers(1600, 2099),
        "venue": st.just("") | value,
        "abstract": st.lists(value, max_size=2).map("\n".join),
        "tags": st.lists(words, max_size=3, unique=True).map(tuple),
    }
)
NAMES = ["=Reviewer B", "Zoë; C"]
library = st.lists(
    st.tuples(details, st.booleans(), st.dictionaries(st.sampled_from(NAMES), rating)),
    min_size=1,
    max_size=4,
)


def contents(workspace):
    names = workspace.names
    return [
        (
            [
                getattr(d.paper, n)
                for n in ("title", "authors", "year", "venue", "doi", "abstract", "tags")
            ],
            {
                names[w]: (r.answers, r.hindsight, r.notes, r.submitted)
                for w, r in d.ratings.items()
            },
        )
        for d in workspace.dossiers()
    ]


@pytest.mark.parametrize(("name", "what"), [("a.csv", None), ("a.xlsx", None), ("a.json", "all")])
@settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
@given(library=library)
def test_export_then_import_returns_the_same(tmp_path_factory, name, what, library):
    folder = tmp_path_factory.mktemp("round-trip")
    with (
        closing(opening.create(folder / "a.sqlite")) as one,
        closing(opening.create(folder / "b.sqlite")) as two,
    ):
        with one.edit("Fill") as edit:
            people = {name: edit.add(Reviewer(name=name)).id for name in NAMES}
            for number, (fields, has_doi, rated) in enumerate(library):
                paper = edit.add(Paper(**fields, doi=f"10.1000/{number}" * has_doi))
                for who, parts in rated.items():
                    edit.update(Rating.blank(paper.id, people[who]), **parts)
        export(one, folder / name, what)
        import_all(two, [folder / name])
        assert contents(two) == contents(one)
        assert not import_all(two, [folder / name]).changed
        assert not import_all(one, [folder / name]).changed


@pytest.fixture
def worked(workspace):
    """Four attempts in different states, and a paper that is only rated."""

    def attempt(title, started, **ending):
        paper = papers.add_paper(workspace, title=f"Secret {title}", authors=["Lee, B."]).id
        ratings.answer(
            workspace, paper=paper, answers={"readability": "Good", "pages": 8, "tables": 2}
        )
        ratings.note_answer(workspace, paper=paper, question="pages", note="Secret note")
        if started:
            kind = ending.pop("kind", "reimplementation")
            begun = attempts.start_attempt(workspace, paper=paper, started=started, kind=kind)
            effort.enter_time(workspace, paper=paper, line=f"3h debugging {started}")
            ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
            attempts.change_attempt(workspace, attempt=begun, **ending)

    attempt("done", date(2026, 1, 1), state="reproduced", ended=date(2026, 2, 1))
    attempt("open", date(2026, 6, 1))
    attempt("stopped", date(2026, 3, 1), state="stopped", ended=date(2026, 3, 6), reason="Secret")
    attempt("rerun", date(2026, 1, 1), kind="rerun", state="reproduced", ended=date(2026, 1, 3))
    attempt("rated", None)
    return workspace


def test_the_study_table_is_anonymous_frozen_and_safe_to_pool(worked, tmp_path):
    table, codebook = export(worked, tmp_path / "s.csv", "study").files
    text = table.read_text(encoding="utf-8")
    assert not any(word in text for word in ("Secret", "Reviewer", "Lee", "2026-", worked.me))
    frame = pd.read_csv(table)
    assert list(pd.read_csv(codebook)["Column"]) == list(frame.columns)
    assert set(frame["Paper Readability"]) == {"Good"}
    assert set(frame["Normalized Number of Tables"]) == {0.25}
    shown = frame.fillna("")[
        ["State", "Reproduced", "Time to Implement", "Time to Rerun", "Hands-on Hours"]
    ]
    assert set(map(tuple, shown.to_numpy())) == {
        ("Reproduced", "Yes", 31, "", 3),
        ("In progress", "In progress", (worked.clock.today() - date(2026, 6, 1)).days, "", 3),
        ("Stopped", "No", 5, "", 3),
        ("Reproduced", "", "", 2, 3),
        ("", "", "", "", ""),
    }
    with study_table(table) as read:
        outcomes = read_outcomes(read)
    assert (len(outcomes), outcomes.success.sum(), outcomes.ended.sum()) == (3, 1, 2)


def test_another_lab_imports_the_study_table(worked, tmp_path, colleague):
    export(worked, tmp_path / "s.xlsx", "study")
    other = colleague(tmp_path / "other.sqlite")
    assert import_all(other, [tmp_path / "s.xlsx"]).counts["added"] == 5
    past = {(p.kind, p.state, p.days) for d in other.dossiers() for p in d.all(PastAttempt)}
    assert {("rerun", "reproduced", 2), ("reimplementation", "stopped", 5)} < past


def test_raff_s_table_comes_out_as_it_went_in(workspace, study_file, tmp_path):
    import_all(workspace, [study_file])
    export(workspace, tmp_path / "s.csv", "study")
    theirs, ours = pd.read_csv(study_file, na_values="#NUM!"), pd.read_csv(tmp_path / "s.csv")
    assert list(ours.columns[: len(theirs.columns)]) == list(theirs.columns)
    columns = ["Time to Implement", "Reproduced", "Year Attempted", "Pages", "Paper Readability"]
    assert sorted(map(str, ours[columns].to_numpy())) == sorted(
        map(str, theirs[columns].to_numpy())
    )


@pytest.mark.parametrize(
    ("what", "kind"),
    [(what, kind) for what, e in EXPORTS.items() for kind in e.formats if kind != "xlsx"],
)
def test_no_export_shows_what_blind_review_hides(workspace, tmp_path, colleague, what, kind):
    paper = papers.add_paper(workspace, title="A").id
    with workspace.edit("Blind") as edit:
        edit.update(Lab(), blind=True)
    ratings.answer(workspace, paper=paper, answers={"topic": "Hidden"})
    with workspace.edit("Settle") as edit:
        edit.update(Consensus.blank(paper), answers={"topic": "Hidden"})
    attempts.start_attempt(workspace, paper=paper)
    sync.sync(workspace)
    exported = export(colleague(workspace.path), tmp_path / f"out.{kind}", what)
    assert "Hidden" not in exported.files[0].read_text(encoding="utf-8")
    assert exported.withheld == 1


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_answers_and_intervals_import_again(worked, tmp_path, colleague, kind):
    other = colleague(tmp_path / "other.sqlite")
    for what in ("answers", "intervals"):
        (file,) = export(worked, tmp_path / f"{what}.{kind}", what).files
        import_all(other, [file])
        assert not import_all(worked, [file]).changed

    def work(workspace):
        return {
            d.paper.title: (
                [(r.answers, r.notes) for r in d.ratings.values()],
                [(i.activity, i.start, i.seconds) for i in d.all(Interval)],
            )
            for d in workspace.dossiers()
        }

    assert work(other) == work(worked)


@pytest.mark.parametrize("kind", ["bib", "ris", "json"])
def test_references_take_their_pdfs_along(workspace, tmp_path_factory, colleague, kind):
    (workspace.path.parent / "a.pdf").write_bytes(b"%PDF-1.4")
    papers.add_paper(workspace, title="With a PDF", pdf_path="a.pdf")
    papers.add_paper(workspace, title="Typed in, 100% $x$", year=2020)
    folder = tmp_path_factory.mktemp("elsewhere")
    (file,) = export(workspace, folder / f"library.{kind}").files
    other = colleague(folder / "other.sqlite")
    assert import_all(other, [file]).gained["PDF"] == 1
    assert contents(other) == contents(workspace)
    assert import_all(workspace, [file]).counts["added"] == 0


def test_the_consensus_is_exported_and_imports_again(workspace, tmp_path, colleague, cli):
    table = tmp_path / "in.csv"
    table.write_text(
        "Title,Reviewer,Paper Readability,Reproduced\nA,B,Low,No\nA,C,Good,No\nOther,B,Ok,"
    )
    paper = import_all(workspace, [table]).lines[0].paper
    dual_review.agree(workspace, paper=paper, question="readability", answer="Excellent")

    def exported(what):
        return pd.read_csv(export(workspace, tmp_path / f"{what}.csv", what).files[0]).fillna("")

    assert exported("consensus").to_numpy().tolist() == [[paper, "A", "readability", "Excellent"]]
    assert sorted(exported("study")["Paper Readability"]) == ["Excellent", "Ok"]
    rows = exported("papers")[["Paper Readability", "Paper Readability (agreed)"]]
    assert rows.to_numpy().tolist() == [["Low", "Excellent"], ["Good", "Excellent"], ["Ok", ""]]
    listed = json.loads(cli("list", workspace.path, "--json").stdout)
    assert [each["consensus"] for each in listed] == [{"readability": "Excellent"}, {}]

    other = colleague(tmp_path / "other.sqlite", "Reviewer D")
    import_all(other, [tmp_path / "consensus.csv"])
    assert [(d.consensus.answers, d.ratings) for d in other.dossiers()] == [
        ({"readability": "Excellent"}, {})
    ]
    other = colleague(tmp_path / "third.sqlite", "Reviewer E")
    import_all(other, [tmp_path / "papers.csv"])
    assert [d.consensus.answers for d in other.dossiers()] == [{"readability": "Excellent"}, {}]
    assert contents(other) == contents(workspace)
    dual_review.agree(workspace, paper=paper, question="readability", answer="Ok")
    account = import_all(workspace, [tmp_path / "papers.csv"])
    assert not account.changed and "different consensus" in account.lines[0].reason


def test_refusals(workspace, tmp_path):
    (tmp_path / "copy.csv").write_bytes(before := workspace.path.read_bytes())
    with pytest.raises(InputError, match="is a workspace"):
        export(workspace, tmp_path / "copy.csv")
    with pytest.raises(InputError, match=r"\.xlsx, \.csv, \.json, \.bib, \.ris"):
        export(workspace, workspace.path)
    with pytest.raises(InputError, match=r"one of \.csv, \.xlsx"):
        export(workspace, tmp_path / "a.bib", "study")
    assert workspace.path.read_bytes() == (tmp_path / "copy.csv").read_bytes() == before


def test_the_command(worked, cli, tmp_path):
    out = tmp_path / "attempts.json"
    result = cli("export", worked.path, "--out", out, "--what", "attempts", "--json")
    assert json.loads(result.stdout)["files"] == [str(out)]
    states = [row["state"] for row in json.loads(out.read_text(encoding="utf-8"))]
    assert sorted(states) == ["in_progress", "reproduced", "reproduced", "stopped"]
