"""Merging a colleague's file on request: a preview, a backup, the merge. Theirs is only read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from reprodesk.common.chunks import chunks
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.words import count
from reprodesk.review.record import kinds
from reprodesk.workspace import backups, conflicts, copies, derive, log, merge, shared_file
from reprodesk.workspace.actions.imports import group_same_records
from reprodesk.workspace.changes import EXISTS, Change, Fields, to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.errors import RefusedFile
from reprodesk.workspace.grouping import KEYS
from reprodesk.workspace.workspace import Workspace


@dataclass
class Gains:
    """Counts only, and none fine enough to hint at an answer: its reader may still be blind."""

    file: str
    changes: int = 0
    ignored: int = 0  # malformed, or about a paper that was deleted permanently
    papers: int = 0  # new to this workspace
    duplicates: int = 0  # grouped with a paper that is here
    edited: int = 0
    trashed: int = 0
    reviewed: int = 0  # papers with new answers, notes or evidence
    intervals: int = 0
    other: int = 0  # assignments, attempts, claims and so on
    conflicts: int = 0  # fields that would have two values
    settings: list[str] = field(default_factory=list)  # of the lab
    authors: list[str] = field(default_factory=list)
    purges: dict[str, str] = field(default_factory=dict)  # titles, by paper

    def lines(self) -> list[str]:
        counted = (
            (self.papers, "new paper", ""),
            (self.duplicates, "paper", " already here, to be grouped"),
            (self.edited, "paper", " with changed details"),
            (self.trashed, "paper", " moved to the trash"),
            (self.reviewed, "paper", " with new answers, notes or evidence"),
            (self.intervals, "time record", ""),
            (self.other, "other record", ", such as assignments and attempts"),
            (self.conflicts, "conflict", " to settle; both values are kept"),
            (self.ignored, "unusable change", ", left out"),
        )
        lines = [f"{count(n, noun)}{rest}" for n, noun, rest in counted if n]
        if self.settings:
            lines.append(f"The lab’s settings: {', '.join(self.settings)}")
        if self.authors:
            lines.append(f"Work by {', '.join(self.authors)}")
        lines += [f"Deleted permanently, from backups too: {t}" for t in self.purges.values()]
        return lines if self.changes else ["Nothing new", *lines]


def preview(workspace: Workspace, path: Path, progress: Progress = silent) -> Gains:
    with _reading(workspace, path) as other:
        return _gains(workspace, other, path.name, progress)


def merge_file(
    workspace: Workspace,
    path: Path,
    *,
    previewed: Gains | None = None,
    progress: Progress = silent,
) -> Gains:
    """It cannot be undone, since that would erase a colleague's work for everyone."""
    with workspace.syncing, _reading(workspace, path) as other:
        gains = _gains(workspace, other, path.name, progress)
        if previewed and not gains.purges.keys() <= previewed.purges.keys():
            raise InputError(f"{path.name} has changed since the preview. Merge it again")
        if gains.changes:
            backups.take(workspace, "before merging")
            merge.merge(workspace, other, own=True, progress=progress)
        if previewed and gains.papers:  # the command does this once, after its last file
            group_same_records(workspace)
    return gains


@contextmanager
def _reading(workspace: Workspace, path: Path) -> Iterator[shared_file.Foreign]:
    with shared_file.read(path) as other:
        if copies.is_anonymous(other.header.workspace):
            raise RefusedFile(
                f"{path.name} is an anonymous copy. Its ratings and hours could count twice, "
                "so open it on its own"
            )
        merge.attach(workspace, other)
        yield other


def _gains(
    workspace: Workspace, other: shared_file.Foreign, name: str, progress: Progress
) -> Gains:
    total, gone = other.count(merge.UNKNOWN), log.purged(workspace.db)
    incoming: dict[str, list[Change]] = defaultdict(list)
    for done, change in enumerate(other.changes(merge.UNKNOWN)):
        if done % 2000 == 0:
            progress(done, total, "Comparing")
        if change.kind == "purge" or change.paper not in gone:
            incoming[change.entity].append(change)
    gains = Gains(name, changes=sum(map(len, incoming.values())))
    gains.ignored = total - gains.changes
    names, authors, reviewed = workspace.names, Counter[str](), set()
    for chunk in chunks(incoming, 2000):
        progress(total, total, "Comparing")
        ours, new_papers = derive.histories(workspace.db, chunk), []
        for entity in chunk:
            new, old = sorted(incoming[entity], key=lambda c: (c.clock, c.id)), ours.get(entity, [])
            first, values = new[0], {n: v for change in new for n, v in change.values.items()}
            opinion = kinds()[first.kind].OPINION
            whose = first.reviewer if opinion else ""  # not whoever imported the rating
            authors.update(whose or change.author for change in new)
            contested = _contested(old + new) - _contested(old) if old else set()
            if contested and not (opinion and _withheld(workspace, first)):
                gains.conflicts += len(conflicts.leading(contested))
            if opinion:
                reviewed.add(first.paper)
            elif first.kind == "paper" and not old:
                new_papers += [values] if values.get(EXISTS) else []
            else:
                _tally(gains, workspace, first, values, names)
        alike = _already_here(workspace, new_papers)
        gains.papers += len(new_papers) - alike
        gains.duplicates += alike
    gains.reviewed = len(reviewed)
    gains.authors = list(dict.fromkeys(names.get(id, "Someone") for id, _ in authors.most_common()))
    return gains


def _tally(
    gains: Gains, workspace: Workspace, change: Change, values: Fields, names: dict[str, str]
) -> None:
    if change.kind == "paper":
        gains.trashed += bool(values.get("trashed_by"))
        gains.edited += not values.get("trashed_by")
    elif change.kind == "purge":
        if workspace.has(change.paper):
            gains.purges[change.paper] = workspace.title(change.paper)
    elif change.kind == "reviewer":
        names.setdefault(change.entity, values.get("name") or "Unnamed reviewer")
    elif change.kind == "lab":
        gains.settings += values
    elif change.kind == "interval":
        gains.intervals += 1
    else:
        gains.other += 1


def _withheld(workspace: Workspace, change: Change) -> bool:
    dossier = workspace.dossier(change.paper)
    return dossier is None or (dossier.blind and dossier.person(change.reviewer) != dossier.me)


def _contested(history: list[Change]) -> set[str]:
    heads = derive.heads(history)
    return {name for name, pairs in heads.items() if len({to_json(v) for _, v in pairs}) > 1}


def _already_here(workspace: Workspace, papers: Collection[Fields]) -> int:
    known = set()
    for key in KEYS:
        query = f"SELECT {key} FROM paper_keys WHERE {key} IN {EACH}"
        values = to_json([paper[key] for paper in papers if paper.get(key)])
        known |= {(key, value) for (value,) in workspace.db.execute(query, [values])}
    return sum(any((key, paper.get(key)) in known for key in KEYS) for paper in papers)
