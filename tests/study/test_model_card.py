import msgspec
import pandas as pd
import pytest

from reprodesk.common.files import RESOURCES
from reprodesk.common.plotting import render
from reprodesk.forecast.model import bundled
from reprodesk.review.checklist import bundled_checklists
from reprodesk.study.card import page, stored
from reprodesk.study.card.build import build

REBUILD = "run `python -m reprodesk.study.card TABLE`"
ROOT = RESOURCES.parent


def leaves(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [leaf for each in value for leaf in leaves(each)]
    return [value]


def test_it_answers_every_criterion_for_the_bundled_model():
    card = stored.load()
    assert card.model == bundled().id, REBUILD
    criteria = bundled_checklists()["mli"].criteria
    assert [r.title for r in card.results] == [f"{c.key} {c.title}" for c in criteria]
    assert all((ROOT / path).is_file() for _, path in card.results[-1].rows)


def test_the_figures_have_not_drifted(study_file):
    fresh, shipped = (
        leaves(msgspec.to_builtins(card))
        for card in (build(pd.read_csv(study_file)), stored.load())
    )
    assert fresh == pytest.approx(shipped, abs=0.0011), REBUILD


def test_the_manual_has_not_drifted():
    card = stored.load()
    assert (ROOT / "docs/model-card.md").read_text("utf-8") == page.markdown(card), REBUILD
    for result in (result for result in card.results if result.plot):
        assert (ROOT / "docs" / page.image(result.key)).is_file()
        assert render(result.plot, dpi=20).startswith(b"\x89PNG")


def test_it_holds_nothing_as_long_as_the_study():
    for result in stored.load().results:
        assert len(result.rows) < 25
        assert len(leaves(result.plot.data if result.plot else [])) < 150
