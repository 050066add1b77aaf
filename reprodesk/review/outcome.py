"""Raff's rules (2019, section 2) for whether a paper was reproduced. They only suggest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reprodesk.common.words import count
from reprodesk.review.attempt import State
from reprodesk.review.comparison import Comparison

CLAIMS_NEEDED = 0.75
RANKINGS_NEEDED = 0.9


@dataclass(frozen=True)
class Suggestion:
    """Counts of the paper's own claims. Baselines enter only through the rankings."""

    confirmed: int
    not_confirmed: int
    inconclusive: int
    not_attempted: int
    rankings_held: int
    rankings: int

    @property
    def attempted(self) -> int:
        return self.confirmed + self.not_confirmed + self.inconclusive

    @property
    def outcome(self) -> State | None:
        """None while nothing is attempted, or inconclusive claims could still decide it."""
        if not self.attempted:
            return None
        needed = CLAIMS_NEEDED * self.attempted
        ranked = self.rankings_held >= RANKINGS_NEEDED * self.rankings
        if ranked and self.confirmed >= needed:
            return "reproduced"
        if ranked and self.confirmed + self.inconclusive >= needed:
            return None
        if self.confirmed or (ranked and self.rankings):
            return "partly_reproduced"
        return "not_confirmed"

    @property
    def reason(self) -> str:
        if not self.attempted:
            return "No claim has been attempted."
        share = round(100 * self.confirmed / self.attempted)
        if self.confirmed < CLAIMS_NEEDED * self.attempted:
            share = min(share, 74)  # 74.6% must not read as the 75% that it missed
        parts = [
            f"We confirmed {self.confirmed:,} of {count(self.attempted, 'attempted claim')} "
            f"({share}%; {CLAIMS_NEEDED:.0%} needed)"
        ]
        if self.inconclusive:
            parts.append(f"{self.inconclusive:,} {_was(self.inconclusive)} inconclusive")
        if self.rankings:
            parts.append(
                f"{self.rankings_held:,} of {count(self.rankings, 'ranking')} against baselines "
                f"held ({RANKINGS_NEEDED:.0%} needed)"
            )
        if self.not_attempted:
            parts.append(f"{self.not_attempted:,} more {_was(self.not_attempted)} not attempted")
        return "; ".join(parts) + "."


def _was(number: int) -> str:
    return "was" if number == 1 else "were"


def suggest(comparisons: Sequence[Comparison]) -> Suggestion:
    verdicts = Counter(c.verdict for c in comparisons if not c.claim.baseline)
    held = rankings(comparisons)
    return Suggestion(
        verdicts["confirmed"],
        verdicts["not_confirmed"],
        verdicts["inconclusive"],
        verdicts["not_attempted"],
        sum(held),
        len(held),
    )


def rankings(comparisons: Sequence[Comparison]) -> list[bool]:
    """For each of the paper's results that beat a baseline we also ran: does it beat them all?

    A baseline without a setting is compared with every setting of the paper's method.
    """
    measured = [c.claim for c in comparisons if c.gap is not None and c.misscaled is None]
    baselines = defaultdict(list)
    for claim in measured:
        if claim.baseline:
            dataset, _, setting, metric = claim.identity
            baselines[dataset, setting, metric].append(claim)
    held = []
    for claim in measured:
        if claim.baseline:
            continue
        sign = 1 if claim.better == "higher" else -1
        dataset, _, own_setting, metric = claim.identity
        still_ahead = [
            sign * ((claim.mean or 0) - (rival.mean or 0)) > 0
            for setting in {own_setting, ""}
            for rival in baselines.get((dataset, setting, metric), ())
            if sign * ((claim.claimed or 0) - (rival.claimed or 0)) > 0
        ]
        if still_ahead:
            held.append(all(still_ahead))
    return held
