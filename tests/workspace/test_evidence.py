from dataclasses import replace

from reprodesk.pdf.suggestions import Extraction, Place, Suggestion, cannot_tell
from reprodesk.review.checklist import bundled_checklists
from reprodesk.review.evidence import Evidence, reusable
from reprodesk.review.lab import Lab
from reprodesk.review.paper import Paper
from reprodesk.workspace import sync
from reprodesk.workspace.actions import papers
from reprodesk.workspace.actions.evidence import attach_evidence
from reprodesk.workspace.suggesting import candidates, related, suggestions_for, values

PASSAGE = Evidence(quote="Our code is public.", page=2, boxes=((1.0, 2.0, 3.0, 4.0),), pdf_hash="a")


def test_evidence_reaches_colleagues_once_unless_review_is_blind(workspace, colleague):
    paper = papers.add_paper(workspace, title="A paper").id
    for added in (1, 0):
        assert attach_evidence(workspace, paper=paper, passages=[PASSAGE], target="proofs") == added
    sync.sync(workspace)
    other = colleague(workspace.path)
    [seen] = other.dossier(paper).all(Evidence)
    assert (seen.passage, seen.boxes) == (PASSAGE.passage, PASSAGE.boxes)
    assert str(seen) == "p. 3: “Our code is public.”"
    with other.edit("Blind review") as edit:
        edit.update(Lab(), blind=True)
    assert other.dossier(paper).all(Evidence) == []


def test_each_passage_is_offered_once_and_related_ones_first():
    early = Evidence(quote="Early", page=0, target="tables")
    here = Evidence(quote="Here", target="MLI-10a", checklist="mli")
    code = replace(PASSAGE, target="code_available")
    given = [early, replace(PASSAGE, target="proofs"), code, here, replace(here, checklist="")]
    near = related(bundled_checklists().values(), "MLI-10a")
    assert reusable(given, "MLI-10a", "mli", near) == [code, early]
    assert "MLI-10a" in related(bundled_checklists().values(), "code_available")


def test_corrected_details_outrank_the_pdf_and_invalid_values_are_not_offered():
    read = {
        "year": Suggestion(2019, True),
        "venue": cannot_tell("none is printed"),
        "authors": Suggestion(2, True),
        "pages": Suggestion(0, True),
    }
    paper = Paper(year=2020, venue="ICML", authors=("A", "B"), pdf_path="a.pdf")
    offered = suggestions_for(paper, Extraction("a", 1, {}, read, {}))
    assert values(offered) == {"year": 2020, "venue": "ICML", "authors": 2}
    assert [key for key, each in offered.items() if each.confident] == ["venue", "authors"]
    assert "2019" in offered["year"].why


def test_another_checklists_item_borrows_the_passages_of_what_it_relates_to():
    hardware, code = Place(1, (0, 0, 1, 1), "A GPU"), Place(2, (0, 0, 1, 1), "Our code")
    answers = {"exact_compute": Suggestion("Yes", places=(hardware,))}
    extraction = Extraction("a", 3, {}, answers, {"MLI-10": (code,)})
    lists = bundled_checklists().values()
    assert candidates(extraction, lists, "MLI-10a") == (code,)
    assert candidates(extraction, lists, "NeurIPS-5a") == (code,)
    assert candidates(extraction, lists, "NeurIPS-8a") == (hardware,)
