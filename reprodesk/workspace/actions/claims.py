"""Entering claims and runs, and setting the tolerance that judges them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.review.attempt import Attempt
from reprodesk.review.claim import Claim, Tolerance, Unit
from reprodesk.review.logbook import Logbook
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace

MAX_CLAIMS = 2000  # an attempt; all are read whenever the paper is
_BLANK = Claim()
_FILLED = ("kind", "better", "baseline", "claimed", "spread", "n", "reduced", "decided", "note")


def save_claims(
    workspace: Workspace,
    *,
    attempt: Attempt,
    added: Sequence[Claim] = (),
    changed: Iterable[tuple[Claim, Mapping[str, Any]]] = (),
) -> None:
    """Add some claims and change fields of others, as one step."""
    logbook = Logbook(require(workspace, attempt.paper), attempt)
    if added and len(logbook.all(Claim)) + len(added) > MAX_CLAIMS:
        raise InputError(f"That would pass the limit of {MAX_CLAIMS:,} claims for an attempt")
    with workspace.edit("Add claims" if added else "Edit claim") as edit:
        for claim, fields in changed:
            edit.update(claim, **fields)
        for claim in added:
            edit.add(replace(claim, paper=attempt.paper, reviewer=workspace.me, attempt=attempt.id))


def import_claims(workspace: Workspace, *, attempt: Attempt, claims: Iterable[Claim]) -> int:
    """Those that the attempt has already gain the new values and runs. Returns the number added."""
    known: dict[object, deque[Claim]] = defaultdict(deque)
    for claim in Logbook(require(workspace, attempt.paper), attempt).all(Claim):
        known[claim.identity].append(claim)
    added, changed = [], []
    for claim in claims:
        if not known[claim.identity]:
            added.append(claim)
            continue
        old = known[claim.identity].popleft()
        given = {n: getattr(claim, n) for n in _FILLED if getattr(claim, n) != getattr(_BLANK, n)}
        changed.append((old, given | {"runs": _joined(old, claim.runs)}))
    save_claims(workspace, attempt=attempt, added=added, changed=changed)
    return len(added)


def remove_claims(workspace: Workspace, *, claims: Iterable[Claim]) -> None:
    with workspace.edit("Remove claims") as edit:
        for claim in claims:
            edit.remove(claim)


def set_tolerance(
    workspace: Workspace, *, attempt: Attempt, amount: float, unit: Unit, metric: str = ""
) -> None:
    tolerance = Tolerance(
        paper=attempt.paper,
        reviewer=workspace.me,
        attempt=attempt.id,
        metric=metric.strip(),
        amount=amount,
        unit=unit,
        at=workspace.clock.now(),
        after_results=_has_had_runs(workspace, attempt),
    )
    with workspace.edit("Set tolerance") as edit:
        edit.add(tolerance)


def _joined(old: Claim, runs: Mapping[str, float]) -> dict[str, float]:
    """A run never replaces another: one whose seed is taken is kept beside it, once."""
    joined = dict(old.runs)
    for seed, value in runs.items():
        name, copy = seed, 1
        while joined.setdefault(name, value) != value:
            copy += 1
            name = f"{seed}-{copy}"
    return joined


def _has_had_runs(workspace: Workspace, attempt: Attempt) -> bool:
    """By the log, since deleting a result does not unsee it."""
    query = """SELECT 1 FROM changes WHERE instr(fields, '"runs.') AND entity IN (
        SELECT entity FROM changes
        WHERE paper = ? AND kind = 'claim' AND json_extract(fields, '$.attempt') = ?
    ) LIMIT 1"""
    return bool(workspace.db.execute(query, [attempt.paper, attempt.id]).fetchone())
