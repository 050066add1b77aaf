import random
import re
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from reportlab.pdfgen.canvas import Canvas
from sklearn.metrics import roc_auc_score

from reprodesk.common.plotting import render
from reprodesk.exchange import robustness_inputs as inputs
from reprodesk.exchange import robustness_workspace
from reprodesk.review.attempt import Attempt
from reprodesk.review.paper import Paper
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.robustness import skill, style
from reprodesk.robustness.audit import Entry, audit, papers_in
from reprodesk.robustness.fits import forest
from reprodesk.robustness.text_model import text_model

WORDS = [a + b + c for a in "bdfgklmp" for b in "aeiou" for c in "nrst"]
AUDITED = "rows", "distinct_ids", "missing_ids", "surplus_rows", "conflicting_ids", "tied_ids"


def text(seed, *telling):
    return " ".join([*random.Random(seed).choices(WORDS, k=25), *telling])


def test_youyous_sample_audits_as_reported(figures, shared):
    path = shared / "data/replication/youyou2023_training_sample.csv"
    found = figures("text-model", path, "--id", "doi", "--label", "replicated_binary")
    assert [found["audit"][key] for key in AUDITED] == [388, 348, 3, 37, 6, 3]
    assert found["auc"] is None


def test_duplicates_inflate_the_score_on_fred(shared):
    source = inputs.TableFile(shared / "data/replication/fred_joined.csv")
    columns = inputs.TextColumns("doi", "reported_success", ["title", "abstract"])
    found = inputs.text_model(source, columns, trees=15).figures
    assert found["auc_if_leaked"] > 0.85
    assert found["auc"] < 0.72


def test_a_paper_is_known_by_its_doi_in_any_spelling_or_by_its_text():
    entries = [
        Entry("10.1000/ABC", True, "One text."),
        Entry("https://doi.org/10.1000/abc", False, "Another text"),
        Entry("doi:10.1000/other", False, "another  TEXT!"),
        Entry("NA", True, "A third"),
        Entry("unknown", True, "A fourth"),
    ]
    papers = papers_in(entries)
    assert [(len(paper.entries), paper.outcome) for paper in papers] == [
        (3, False),
        (1, True),
        (1, True),
    ]
    found = audit(entries, papers).figures
    assert [found[key] for key in (*AUDITED, "joined_by_text")] == [5, 2, 2, 1, 1, 1, 1]


def test_no_paper_is_in_two_folds_so_noise_is_not_learnt(monkeypatch):
    splits, fit = [], forest.fit_and_score
    monkeypatch.setattr(forest, "fit_and_score", lambda *a: splits.append(a[-1]) or fit(*a))
    once = [Entry(f"10.1000/{n}", n % 2 == 0, text(n)) for n in range(80)]
    again = [replace(entry, id=f"copy {n}") for n, entry in enumerate(once)]
    analysis = text_model(once + again + again, trees=9)
    assert analysis.figures["papers_modelled"] == 80
    assert analysis.figures["auc"] < 0.72
    assert analysis.figures["auc_if_leaked"] > 0.85
    assert sum(not set(split.train) & set(split.test) for split in splits) == forest.FOLDS
    assert re.search("no better than chance|too weak to judge", analysis.results[1].reading)


def test_a_real_signal_is_found_probed_and_used_with_its_audit(saved):
    wins = np.arange(60) % 2 == 0
    table = pd.DataFrame(
        {
            "doi": [f"10.1000/{n}" for n in range(60)],
            "verdict": np.where(wins, "held up", "Failed"),
            "abstract": [
                text(n, *["we", "preregistered"] * 3 * won) for n, won in enumerate(wins.tolist())
            ],
            "field": ["Social", "social", "_Cognitive"] * 20,
            "n": 50 + 100 * wins + np.arange(60),
        }
    )
    unseen = [text(100, "we preregistered"), text(101), table.abstract[0], ""]
    new = saved(pd.DataFrame({"DOI": list("abcd"), "Abstract": unseen}), "new.csv")
    columns = inputs.TextColumns("doi", "verdict", ["abstract"], "field", ["n"], ["Held up"])
    analysis = inputs.text_model(inputs.TableFile(saved(table)), columns, new, trees=30)
    found = analysis.figures
    assert found["auc"] == found["auc_if_leaked"] > 0.9
    assert found["columns"][0]["rho"] > 0.6
    pronouns = next(row for row in found["style"] if row["name"] == "Pronouns per word")
    assert pronouns["p"] < pronouns["p_adjusted"] < 0.001
    assert [row["papers"] for row in found["subfields"]] == [40, 20]
    good, bad, seen, blank = found["scores"]
    assert good["score"] > bad["score"]
    assert "training data" in seen["note"]
    assert blank["score"] is None
    scores = analysis.results[-1]
    assert "The audit found 60 distinct ids" in scores.reading
    assert all(row[3].startswith(f"{found['auc']:.2f} (") for row in scores.rows)
    assert [b"<svg" in render(r.plot, "svg") for r in analysis.results if r.plot] == [True] * 3


def test_too_few_papers_give_the_audit_and_no_scores():
    entries = [Entry(str(n), n < 3, text(n)) for n in range(30)]
    analysis = text_model(entries, [Entry("new", None, text(99))])
    assert "scores" not in analysis.figures
    assert "3 successes and 27 failures" in analysis.results[0].reading
    assert analysis.figures["audit"]["rows"] == 30


def test_the_auc_is_scikit_learns_and_its_interval_covers():
    generator, outcomes, covered = np.random.default_rng(0), np.arange(100) < 40, 0
    for _ in range(200):
        scores = generator.normal(outcomes * 2**0.5 * 0.5244, 1)  # an AUC of 0.7
        _, low, high = skill.auc(outcomes, scores)
        covered += low < 0.7 < high
    assert covered / 200 == pytest.approx(0.95, abs=0.04)
    tied = scores.round()
    assert skill.auc(outcomes, tied)[0] == pytest.approx(roc_auc_score(outcomes, tied))


def test_style_counts_sentences_and_word_classes():
    found = style.style("We ran 2 tests, e.g. one with p = 0.05. It may fail.")
    found = dict(zip(style.NAMES, found, strict=True))
    assert (found["Length in sentences"], found["Length in words"]) == (2, 12)
    assert (found["Pronouns per word"], found["Numbers per word"]) == (2 / 12, 2 / 12)


def test_an_unknown_label_is_refused_by_line(saved, refusal):
    path = saved(pd.DataFrame({"doi": ["a", "b", "c"], "label": ["yes", "mixed", "no"]}))
    message = refusal("text-model", path, "--id", "doi", "--label", "label")
    assert "data.csv, line 3, column \"label\": 'mixed' is not yes or no" in message
    assert "give --id and --label" in refusal("text-model", path)


def test_a_workspaces_pdfs_and_outcomes_make_a_model(workspace, tmp_path):
    with workspace.edit("Add papers") as edit:
        for n in range(24):
            page = Canvas(str(tmp_path / f"{n}.pdf"))
            for line in range(12):
                page.drawString(
                    60, 700 - 14 * line, "preregistered " * (n % 2) + text(n + line)[:70]
                )
            page.save()
            paper = Paper(title=f"Paper {n}", doi=f"10.1000/{n}", pdf_path=f"{n}.pdf")
            edit.add(paper)
            state = "reproduced" if n % 2 else "partly_reproduced"
            if n == 0:
                edit.add(PastAttempt(paper=paper.id, state="not_reproduced"))
            if n < 23:
                edit.add(Attempt(paper=paper.id, started=date(2020, 1, 1), state=state))
    (tmp_path / "2.pdf").write_bytes(b"%PDF-1.4 cut short")
    rows = robustness_workspace.pdf_entries(workspace, new=True)
    found = robustness_workspace.text_model(rows, trees=9).figures
    assert [found["audit"][key] for key in AUDITED] == [24, 23, 0, 1, 0, 0]
    assert (found["papers_modelled"], found["unread"]) == (22, ["Paper 2"])
    assert [row["place"] for row in found["scores"]] == ["Paper 23"]
