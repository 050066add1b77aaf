"""One claim against our runs: the gap, how sure it is, and the verdict."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from reprodesk.common.errors import InputError
from reprodesk.common.words import count
from reprodesk.review.claim import LARGEST, VERDICTS, Claim, Tolerance, Verdict, spelling
from reprodesk.review.student import critical

#: Raff (2019, section 2): within 10% of the paper's number, or better.
DEFAULT_TOLERANCE = Tolerance(id="default", amount=10, unit="percent")
_TOLERANCE = re.compile(r"(\d+(?:\.\d*)?|\.\d+|\d+,\d\d?)\s*(%|per ?cent|p\.?p\.?|pts?|points?|)")


def parse_tolerance(text: str) -> Tolerance:
    """Read "5%" or "2 points". A bare number is in points."""
    found = _TOLERANCE.fullmatch(text.strip().lower())
    if not found or (amount := float(found[1].replace(",", "."))) > LARGEST:
        raise InputError(f"“{text}” is not a tolerance; write one such as 5% or 2 points")
    relative = found[2].startswith(("%", "per"))
    return Tolerance(amount=amount, unit="percent" if relative else "points")


def in_force(history: Iterable[Tolerance]) -> dict[str, Tolerance]:
    """The latest for each metric, by its `spelling`. "" holds the one for all others."""
    return {"": DEFAULT_TOLERANCE} | {
        spelling(tolerance.metric): tolerance for tolerance in history
    }


def compare(claims: Iterable[Claim], history: Iterable[Tolerance] = ()) -> list["Comparison"]:
    current = in_force(history)
    return [Comparison(claim, current.get(spelling(claim.metric), current[""])) for claim in claims]


def tolerance_for(metric: str, history: Iterable[Tolerance]) -> Tolerance:
    return compare([Claim(metric=metric)], history)[0].tolerance


@dataclass(frozen=True)
class Comparison:
    claim: Claim
    tolerance: Tolerance = DEFAULT_TOLERANCE

    @cached_property
    def gap(self) -> float | None:
        """In the metric's units: positive where the reproduction is worse."""
        claim, mean = self.claim, self.claim.mean
        if claim.claimed is None or mean is None or claim.kind == "qualitative":
            return None
        return self.shortfall(mean)

    @property
    def relative_gap(self) -> float | None:
        """In percent of the claimed value."""
        size = abs(self.claim.claimed or 0)
        return 100 * self.gap / size if size > 1 / LARGEST and self.gap is not None else None

    @cached_property
    def sd(self) -> float | None:
        """The standard deviation of our runs."""
        values, mean = self.claim.runs.values(), self.claim.mean
        if mean is None or len(values) < 2:
            return None
        return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1))

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of our mean."""
        mean, runs = self.claim.mean, len(self.claim.runs)
        if mean is None or self.sd is None:
            return None
        reach = critical(runs - 1) * self.sd / math.sqrt(runs)
        return mean - reach, mean + reach

    @cached_property
    def gap_interval(self) -> tuple[float, float] | None:
        """Welch's 95% interval, or None where neither side has a spread.

        A single run of ours is taken to vary as the paper's runs did.
        """
        claim, runs = self.claim, len(self.claim.runs)
        if self.gap is None or (self.sd is None and not claim.spread):
            return None
        spread, n = claim.spread or 0.0, claim.n or 0
        theirs = spread / math.sqrt(n) if n > 1 else 0.0
        ours = spread if self.sd is None else self.sd / math.sqrt(runs)
        if not (error := math.hypot(ours, theirs)):
            return self.gap, self.gap
        if self.sd is None:
            degrees = n - 1 if n > 1 else math.inf
        else:
            degrees = 1 / ((ours / error) ** 4 / (runs - 1) + (theirs / error) ** 4 / max(n - 1, 1))
        reach = critical(degrees) * error
        return self.gap - reach, self.gap + reach

    @property
    def by_magnitude(self) -> bool:
        """A speed-up of ten times or more need only be of the same order of magnitude."""
        claim = self.claim
        return claim.kind == "speed_up" and claim.better == "higher" and (claim.claimed or 0) >= 10

    @property
    def margin(self) -> float:
        """The largest gap that still confirms the claim."""
        claimed = self.claim.claimed or 0.0
        return _tidy(0.9 * claimed if self.by_magnitude else self.tolerance.margin(claimed))

    @cached_property
    def misscaled(self) -> float | None:
        """A run that seems to be a fraction where the claim is a percentage, or the reverse."""
        claimed = self.claim.claimed
        if claimed is None or self.claim.kind != "number":
            return None
        for value in self.claim.runs.values():
            small, large = sorted((value, claimed))
            if 0 < small <= 1 and large <= 100 and 50 <= large / small <= 200:
                return value
        return None

    @property
    def beyond_seeds(self) -> bool:
        """Whether all of several runs fall on one side of the claim."""
        claim, values = self.claim, self.claim.runs.values()
        if self.gap is None or claim.claimed is None or len(values) < 2:
            return False
        return not min(values) <= claim.claimed <= max(values)

    @property
    def verdict(self) -> Verdict | None:
        """The reviewer's, or else the rules'. None where the paper gives no value."""
        return self.claim.decided or self.ruling[0]

    @cached_property
    def ruling(self) -> tuple[Verdict | None, str]:
        """What the rules make of it, and why."""
        claim = self.claim
        if claim.kind == "qualitative":
            return "not_attempted", "a qualitative claim is for the reviewer to judge"
        if claim.claimed is None:
            return None, "the paper gives no value"
        if self.gap is None:
            return "not_attempted", "there are no runs"
        if self.misscaled is not None:
            return "inconclusive", "the values seem to be on different scales"
        limit = (
            "an order of magnitude" if self.by_magnitude else f"the tolerance of {self.tolerance}"
        )
        low, high = self.gap_interval or (self.gap, self.gap)
        # A baseline that does much better than published also tells against the paper.
        floor = -self.margin if claim.baseline else -math.inf
        if floor <= low and high <= self.margin and not self._no_speed_up:
            better = self.gap < 0 and not claim.baseline
            return "confirmed", "we did better" if better else f"the gap is within {limit}"
        if low <= self.margin and high >= floor and not self._no_speed_up:
            return "inconclusive", f"the gap’s interval reaches both sides of {limit}"
        if claim.reduced and self.gap > 0:
            return "inconclusive", f"the gap is beyond {limit}, but on a reduced budget"
        if self._no_speed_up:
            return "not_confirmed", "we measured no speed-up"
        return "not_confirmed", f"the gap is beyond {limit}"

    @property
    def warnings(self) -> list[str]:
        if self.misscaled is not None:
            return [
                f"{self.show(self.misscaled)} is entered against {self.show(self.claim.claimed)}: "
                "one may be a fraction and the other a percentage."
            ]
        if self.beyond_seeds:
            side = "better" if (self.gap or 0) > 0 else "worse"
            return [f"The claim is {side} than every one of our {len(self.claim.runs)} runs."]
        return []

    def shortfall(self, value: float) -> float:
        """How much worse than claimed a value is."""
        claimed = self.claim.claimed or 0.0
        # Without rounding, 0.9 against 0.8 would exceed a tolerance of 0.1.
        digits = 12 - math.floor(math.log10(max(abs(claimed), abs(value)) or 1))
        worse = claimed - value if self.claim.better == "higher" else value - claimed
        return round(worse, digits) + 0.0

    def show(self, value: float | None) -> str:
        """A value to as many places as the claim's own values have."""
        if value is None:
            return ""
        text = f"{value:z.4g}" if self._places is None else f"{value:z.{self._places}f}"
        return text.replace("-", "−")

    @property
    def claimed_text(self) -> str:
        """For example "89.90 ± 0.30 (n = 10)"."""
        return self._summary(self.claim.claimed, self.claim.spread, self.claim.n)

    @property
    def ours_text(self) -> str:
        runs = len(self.claim.runs)
        return self._summary(self.claim.mean, self.sd, runs if runs > 1 else None)

    @property
    def relative_text(self) -> str:
        gap = self.relative_gap
        return "" if gap is None else f"{gap:z.1f}%".replace("-", "−")

    @property
    def interval_text(self) -> str:
        return " to ".join(map(self.show, self.interval or ()))

    def __str__(self) -> str:
        """The verdict, with the n, spread and tolerance behind it."""
        claim, (ruled, why) = self.claim, self.ruling
        parts = [f"{VERDICTS[ruled] if ruled else 'No verdict'}: {why}."]
        if claim.decided:
            own = f"{VERDICTS[claim.decided]}, by the reviewer’s judgement."
            parts = [own] if self.gap is None else [own, f"By the rules, {parts[0].lower()}"]
        if self.gap is not None:
            ours = self.ours_text if self.sd is not None else f"{self.ours_text} (1 run)"
            within = f", 95% interval {self.interval_text}" if self.interval else ""
            gap = [self.show(self.gap), self.relative_text and f" ({self.relative_text})"]
            if self.gap_interval:
                gap.append(f", 95% interval {' to '.join(map(self.show, self.gap_interval))}")
            parts.append(f"Claimed {self.claimed_text}. Ours {ours}{within}. Gap {''.join(gap)}.")
        return " ".join(parts)

    @property
    def _no_speed_up(self) -> bool:
        return self.by_magnitude and (self.claim.mean or 0) <= 1

    @cached_property
    def _places(self) -> int | None:
        """None where fixed places would hide the value or fill the column."""
        claim = self.claim
        values = [abs(v) for v in (claim.claimed, claim.spread, *claim.runs.values()) if v]
        if not all(1e-4 <= value < 1e12 for value in values):
            return None
        typed = max((len(f"{value:.12g}".partition(".")[2]) for value in values), default=0)
        useful = max(2, 3 - math.floor(math.log10(max(values, default=1))))
        return min(max(typed, 1 if len(claim.runs) > 1 else 0), useful)

    def _summary(self, mean: float | None, spread: float | None, n: int | None) -> str:
        if mean is None:
            return ""
        text = self.show(mean) + ("×" if self.claim.kind == "speed_up" else "")
        text += "" if spread is None else f" ± {self.show(spread)}"
        return f"{text} (n = {n:,})" if n else text


def tally(comparisons: Sequence[Comparison]) -> str:
    """For example "4 claims: 1 confirmed, 2 not confirmed, 1 without a published value"."""
    verdicts = [comparison.verdict for comparison in comparisons]
    names = [*VERDICTS.items(), (None, "without a published value")]
    parts = [f"{n:,} {name.lower()}" for key, name in names if (n := verdicts.count(key))]
    return f"{count(len(verdicts), 'claim')}: {', '.join(parts)}" if parts else "No claims"


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")
