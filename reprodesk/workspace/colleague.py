"""Merging a colleague's file on request: a preview, a backup, the merge. Theirs is only read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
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
from reprodesk.workspace.overview import others_work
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
    clashes: int = 0  # papers that one person removed while another worked on them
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
            (self.clashes, "paper", " removed while someone worked on it, to settle"),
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
    gains.reviewed, gains.clashes = len(reviewed), _clashes(workspace, incoming)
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


def _clashes(workspace: Workspace, incoming: dict[str, list[Change]]) -> int:
    """How many papers the merge would add to `conflicts.clashes`."""
    work: dict[str, list[str]] = defaultdict(list)  # the author of each change, by paper
    suspects = set()
    for change in chain.from_iterable(incoming.values()):
        if change.kind != "paper":
            work[change.paper].append(change.author)
        elif change.values.get("trashed_by") or not change.values.get(EXISTS, True):
            suspects.add(change.paper)
    query = f"""SELECT id FROM records WHERE id IN {EACH} AND kind = 'paper'
        AND (NOT live OR json_extract(data, '$.trashed_by') != '')"""
    suspects.update(id for (id,) in workspace.db.execute(query, [to_json(list(work))]))

    def unseen(paper: str) -> int | None:
        """The changes that whoever removed it had not seen; None if it is not removed."""
        heads = derive.heads(history(paper))
        last = {name: pairs[-1] for name, pairs in heads.items()}
        if who := last.get("trashed_by", (None, ""))[1]:
            seen = last.get("trashed_seen", (None, 0))[1] or 0
        elif EXISTS in last and not last[EXISTS][1]:
            who, seen = last[EXISTS][0].author, 0
        else:
            return None
        arriving = sum(author != who for author in work.get(paper, ()))
        return max(others_work(workspace, paper, who) + arriving - seen, 0)

    def history(paper: str) -> list[Change]:
        ours = derive.histories(workspace.db, [paper]).get(paper, [])
        return sorted([*ours, *incoming.get(paper, ())], key=lambda c: (c.clock, c.id))

    found = set()
    for paper in filter(unseen, suspects):
        dossier = workspace.dossier(paper)
        # A group stays in the list, with no clash, while any of its versions does.
        if dossier is None or all(unseen(v.id) is not None for v in dossier.versions):
            found.add(dossier.id if dossier else paper)
    return len(found - {clash.paper for clash in conflicts.clashes(workspace)})


def _withheld(workspace: Workspace, change: Change) -> bool:
    dossier = workspace.dossier(change.paper)
    return dossier is None or (dossier.blind and dossier.person(change.reviewer) != dossier.me)


def _contested(history: list[Change]) -> set[str]:
    heads = derive.heads(history)
    if all(who for _, who in heads.get("trashed_by", ())):  # two who both trash a paper agree
        heads = {name: pairs for name, pairs in heads.items() if not name.startswith("trashed")}
    return {name for name, pairs in heads.items() if len({to_json(v) for _, v in pairs}) > 1}


def _already_here(workspace: Workspace, papers: Collection[Fields]) -> int:
    known = set()
    for key in KEYS:
        query = f"SELECT {key} FROM paper_keys WHERE {key} IN {EACH}"
        values = to_json([paper[key] for paper in papers if paper.get(key)])
        known |= {(key, value) for (value,) in workspace.db.execute(query, [values])}
    return sum(any((key, paper.get(key)) in known for key in KEYS) for paper in papers)
