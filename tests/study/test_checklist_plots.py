from itertools import cycle, pairwise

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

from reprodesk.common.palette import LIGHT
from reprodesk.common.plotting import render
from reprodesk.review.checklist import VERDICTS, ChecklistAnswers, bundled_checklists
from reprodesk.review.dossier import Dossier
from reprodesk.review.paper import Paper
from reprodesk.study.checklist_plots import traffic_lights
from reprodesk.study.checklist_results import checklist_results

MLI = bundled_checklists()["mli"]


def papers(number, reviewer="a", blind=False):
    verdicts = cycle([*VERDICTS, None, "met"])
    for n in range(number):
        given = {item.key: v for c in MLI.criteria if (v := next(verdicts)) for item in c.items}
        paper = Paper(title=f"Paper {n} costs $5 or $x^ and has a title that runs on and on and on")
        id = ChecklistAnswers.blank(paper.id, reviewer, "mli").id
        answers = ChecklistAnswers(id=id, paper=paper.id, reviewer=reviewer, verdicts=given)
        yield Dossier(paper.id, [paper, answers], "a", blind_lab=blind)


@pytest.mark.parametrize("upright", [True, False])
def test_49_papers_by_10_criteria_are_legible_in_one_plot(upright):
    lights, *_ = checklist_results(MLI, papers(49), upright=upright)
    figure = Figure(figsize=lights.plot.inches, layout="constrained")
    with rc_context({"text.parse_math": False}):
        traffic_lights(figure, LIGHT, **lights.plot.data)
        figure.draw_without_rendering()
    labels = [axes.get_yticklabels() for axes in figure.axes]
    assert sum(map(len, labels)) == 49
    for panel in labels:
        boxes = [label.get_window_extent() for label in panel]
        assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))
        assert all(box.x0 >= 0 for box in boxes) and panel[0].get_fontsize() >= 8
    assert not upright or (lights.plot.inches[0] < 6.7 and lights.plot.inches[1] < 9.7)  # A4

    # Each state differs in its marks, not only in colour: unanswered is not "no".
    marks = [(str(line.get_marker()), line.get_markersize()) for line in figure.axes[0].lines]
    assert len(set(marks)) == 1 + len(VERDICTS) + 1


def test_the_summary_counts_unanswered_apart_from_not_met():
    lights, summary, _ = checklist_results(MLI, papers(49))
    assert summary.columns[3::3] == ["Not met", "Unanswered"]
    assert summary.rows[0] == ["Experimental design", 14, 7, 7, 7, 7, 7]
    assert all(render(result.plot, dpi=40) for result in (lights, summary))


def test_many_papers_are_split_and_blind_ones_left_out():
    *lights, _, table = checklist_results(MLI, papers(120))
    assert [len(each.plot.data["papers"]) for each in lights] == [50, 50, 20]
    assert len(table.rows) == 120
    mixed = [*papers(2, "b"), *papers(3, "b", blind=True)]
    assert len(checklist_results(MLI, mixed)[-1].rows) == 2
