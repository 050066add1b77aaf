"""How people write that something succeeded or failed."""

from reprodesk.review.rubric import fold

_SUCCESS = "yes y true t 1 success successful succeeded replicated reproduced confirmed pass passed"
_FAILURE = (
    "no n false f 0 failure failed fail unsuccessful notreplicated notreproduced notconfirmed"
)
_MEANINGS = dict.fromkeys(_SUCCESS.split(), True) | dict.fromkeys(_FAILURE.split(), False)


def meaning(cell: str) -> bool | None:
    """True for a success, False for a failure, and None for any other word."""
    cell = cell.strip().removesuffix(".0").removesuffix(",0")
    # Folding would drop the sign of "-1" and the point of ".1".
    return _MEANINGS.get(cell if any(map(str.isdigit, cell)) else fold(cell))
