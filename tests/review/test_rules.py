from datetime import UTC, date, datetime

import pytest

from reprodesk.common.errors import InputError
from reprodesk.review.checklist import bundled_checklists, summarise
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.rubric import QUESTIONS, question_for, readability_from
from reprodesk.review.time_entry import parse_entry

NOW = datetime(2026, 6, 10, 12, tzinfo=UTC)  # a Wednesday


def test_the_rubric_covers_every_column_that_raff_rated(study_file):
    headings = study_file.read_text().splitlines()[0].split(",")[2:]
    rated = [h for h in headings if not h.startswith(("Normalized", "Total"))]
    assert sorted(question_for(heading).key for heading in rated) == sorted(QUESTIONS)


def test_readings_imply_the_published_levels():
    expected = [None, "Excellent", "Good", "Good", "Ok", "Ok", "Low", "Low"]
    assert [readability_from(n) for n in range(8)] == expected


@pytest.mark.parametrize(
    ("line", "activity", "hours", "day", "note"),
    [
        ("12h implementing last week", "implementing", 12, date(2026, 6, 1), ""),
        ("3d 4h running 2026-05-02 job 17", "running", 76, date(2026, 5, 2), "job 17"),
        ("1h30m Set-up yesterday", "setup", 1.5, date(2026, 6, 9), ""),
        ("1,5 hours debug this week", "debugging", 1.5, date(2026, 6, 8), ""),
        ("2:15 waiting on authors today", "waiting", 2.25, date(2026, 6, 10), ""),
    ],
)
def test_time_in_one_line(line, activity, hours, day, note):
    interval = parse_entry(line, NOW)
    assert (interval.activity, interval.seconds / 3600, interval.note) == (activity, hours, note)
    assert interval.start.astimezone().date() == day


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("implementing", "length of time"),
        ("2h dancing", "name an activity"),
        ("2d writing", "8 or 24"),
        ("2h data 01/02/2026", "year first"),
        ("2h data 2026-13-01", "not a date"),
        ("2h data 2031-01-01", "today"),
    ],
)
def test_an_unclear_line_is_refused(line, words):
    with pytest.raises(InputError, match=words):
        parse_entry(line, NOW)


@pytest.mark.parametrize(
    ("verdicts", "together"),
    [
        ([], None),
        (["met"], None),
        (["not_met"], None),
        (["met", "met"], "met"),
        (["met", "not_applicable"], "met"),
        (["met", "not_met"], "partly"),
        (["not_met", "not_met"], "not_met"),
        (["met", "cannot_tell"], "cannot_tell"),
        (["not_applicable", "not_applicable"], "not_applicable"),
    ],
)
def test_unanswered_items_never_count_as_failed(verdicts, together):
    mli = bundled_checklists()["mli"]
    assert [criterion.key for criterion in mli.criteria] == [f"MLI-{n}" for n in range(1, 11)]
    items = mli.criteria[2].items
    summary = summarise(items, dict(zip((item.key for item in items), verdicts, strict=False)))
    assert (summary.verdict, summary.unanswered) == (together, 2 - len(verdicts))


def test_identifiers_have_one_spelling():
    assert normal_doi("(see https://doi.org/10.1000/ABC(1)2).") == "10.1000/abc(1)2"
    assert normal_arxiv("https://arxiv.org/pdf/1909.06674v2.pdf") == "1909.06674"
    assert normal_doi("no doi") == normal_arxiv("2020") == ""
