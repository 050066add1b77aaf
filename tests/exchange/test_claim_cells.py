import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprodesk.common.errors import InputError
from reprodesk.exchange import claim_cells as cells
from reprodesk.review.claim import Claim

values = st.floats(-1e100, 1e100)


@given(
    values,
    st.none() | st.floats(0, 1e9),
    st.none() | st.integers(1, 999),
    st.dictionaries(st.sampled_from(["1", "2", "10", "a.b"]), values),
)
def test_what_a_cell_shows_for_editing_reads_back_the_same(claimed, spread, n, runs):
    claim = Claim(claimed=claimed, spread=spread, n=n, runs=runs)
    typed = {"claimed": cells.typed_claimed(claim), "runs": cells.typed_runs(claim)}
    assert cells.typed_fields(typed) == {"claimed": claimed, "spread": spread, "n": n, "runs": runs}


@pytest.mark.parametrize("text", ["89.1; 88", "89,1; 88", "89.1, 88", "89.1 % 88%", "1 = 89.1 88"])
def test_runs_as_typed(text):
    assert cells.parse_runs(text) == {"1": 89.1, "2": 88}


@pytest.mark.parametrize("text", ["1,234", "89 ± 1", "many", "1=2; 1=3", "89.1,88.2"])
def test_doubtful_runs_are_refused(text):
    with pytest.raises(InputError):
        cells.parse_runs(text)


@pytest.mark.parametrize(
    ("metric", "better"),
    [("Top-1 acc.", "higher"), ("test_loss", "lower"), ("Error reduction", None), ("Score", None)],
)
def test_direction(metric, better):
    assert cells.direction_of(metric) == better
