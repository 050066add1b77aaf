"""A claim's values as people type them: "89.9 ± 0.3 (n = 10)", or "42=89.1; 43=89.4"."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.numbers import is_blank, readings
from reprodesk.review.claim import LARGEST, Better, Claim, spelling

_N = re.compile(r"(?:, | |\()n ?= ?(\d{1,6})\)?$", re.I)
_PLUS_MINUS = re.compile(r"±|\+/?-|\\pm")
_LOWER = re.compile(
    r"\b(loss|errors?|err|r?mse|rmsle|mae|s?mape|[wcebft]er|perplexity|ppl|fid|kid|lpips|nll|bp[cd]"
    r"|brier|ece|regret|latency|time|runtime|cost|distance|divergence|memory|fpr|fnr)\b|↓"
)
_HIGHER = re.compile(
    r"\b(accuracy|acc|auc|auroc|auprc|roc|f1|precision|recall|sensitivity|specificity|m?iou|dice"
    r"|bleu|rouge|meteor|m?ap|mrr|ndcg|psnr|ssim|reward|return|correlation|r2|kappa|speed.?up"
    r"|throughput)\b|↑"
)
_LONGEST = 200


def direction_of(metric: str, known: Mapping[str, Better] = {}) -> Better | None:
    """Which way is better, if it is `known` by its spelling or the name leaves no doubt."""
    if spelling(metric) in known:
        return known[spelling(metric)]
    name = metric.casefold().replace("_", " ")
    lower, higher = bool(_LOWER.search(name)), bool(_HIGHER.search(name))
    if lower == higher or re.search(r"reduc|drop|gain|improve|saving|negative|gap", name):
        return None
    return "lower" if lower else "higher"


def split_value(cell: str) -> tuple[str, str, str]:
    """The value, its spread and its n, each as text, without % or × signs."""
    if len(cell) > _LONGEST:
        return cell, "", ""
    n = _N.search(cell := " ".join(cell.split()))
    value, *spread = _PLUS_MINUS.split(cell[: n.start()] if n else cell, maxsplit=1)
    return _bare(value.rstrip("( ")), _bare("".join(spread).rstrip(") ")), n[1] if n else ""


def is_speed_up(cell: str) -> bool:
    return bool(re.search(r"\d ?[x×]", cell, re.I))


def seed_name(text: str) -> str:
    """As a key of `Claim.runs`."""
    return re.sub(r"[^\w.:-]+", "-", text.strip()).strip("-")[:40]


def number(text: str) -> float | None:
    if is_blank(text := _bare(text)):
        return None
    values = readings(text)
    if not values or abs(value := values.get(".", values.get(",", 0))) > LARGEST:
        raise InputError(f"“{text[:40]}” is not a number")
    if "," in text and len(set(values.values())) > 1:
        raise InputError(
            f"“{text}” could be {values[',']:g} or {value:g}; write it as one of those"
        )
    return value


def parse_claimed(text: str) -> dict[str, Any]:
    """The fields `claimed`, `spread` and `n`, and `kind` for a speed-up such as "700x"."""
    claimed, spread, n = map(number, split_value(text))
    if (spread or 0) < 0 or n == 0:
        raise InputError(f"“{text}” needs a spread of at least 0 and an n of at least 1")
    fields: dict[str, Any] = {"claimed": claimed, "spread": spread, "n": n and int(n)}
    return fields | {"kind": "speed_up"} if is_speed_up(text) else fields


def parse_runs(text: str) -> dict[str, float]:
    """Runs apart by semicolons or spaces. Those with no seed named are numbered."""
    if _PLUS_MINUS.search(text):
        raise InputError("Enter each of our runs, as in 89.1; 89.4, and not their mean and spread")
    words = re.split(r",? |;", re.sub(r" ?= ?", "=", " ".join(text.split())).replace(" %", ""))
    pairs = [word.rpartition("=")[::2] for word in words if word]
    return name_runs((seed, number(value)) for seed, value in pairs)


def name_runs(pairs: Iterable[tuple[str, float | None]]) -> dict[str, float]:
    named = [(seed_name(seed), value) for seed, value in pairs if value is not None]
    taken = {seed for seed, _ in named}
    spare = (name for name in map(str, count(1)) if name not in taken)
    runs: dict[str, float] = {}
    for seed, value in named:
        if runs.setdefault(seed or next(spare), value) != value:
            raise InputError(f"seed {seed} has two values, {runs[seed]:g} and {value:g}")
    return runs


def typed_claimed(claim: Claim) -> str:
    """The text from which `parse_claimed` gives the claim's values back."""
    if claim.claimed is None:
        return ""
    spread = "" if claim.spread is None else f" ± {_exact(claim.spread)}"
    return f"{_exact(claim.claimed)}{spread}" + (f" (n = {claim.n})" if claim.n else "")


def typed_runs(claim: Claim) -> str:
    """The text from which `parse_runs` gives them back."""
    numbered = claim.seeds == [str(n + 1) for n in range(len(claim.runs))]
    return "; ".join(("" if numbered else f"{s}=") + _exact(claim.runs[s]) for s in claim.seeds)


def typed_fields(cells: Mapping[str, str]) -> dict[str, Any]:
    """The fields that text typed into a claim's cells sets. `cells` is keyed by field."""
    fields: dict[str, Any] = {}
    for name, text in cells.items():
        if name == "claimed":
            fields |= parse_claimed(text)
        else:
            fields[name] = parse_runs(text) if name == "runs" else " ".join(text.split())
    return fields


def pasted_cells(text: str, fields: Sequence[str]) -> list[dict[str, str]]:
    """Cells from a spreadsheet, laid over these fields. Those past the runs are further runs."""
    try:
        lines = list(csv.reader(io.StringIO(text.strip("\r\n"), newline=""), delimiter="\t"))
    except csv.Error as error:
        raise InputError(f"The pasted text is not a block of cells: {error}") from None
    rows = []
    for cells in lines:
        row = dict(zip(fields, cells, strict=False))
        if "runs" in row:
            row["runs"] = ";".join(cells[fields.index("runs") :])
        rows.append(row)
    return rows


def _bare(text: str) -> str:
    return re.sub(r"(?<=\d) ?[%x×]$", "", text.strip(), flags=re.I)


def _exact(value: float) -> str:
    return repr(value).removesuffix(".0")
