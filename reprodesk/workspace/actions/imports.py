"""Importing: each record becomes a new paper, or fills the gaps of one that is already here."""

from collections.abc import Sequence
from datetime import UTC
from itertools import count, starmap
from unicodedata import normalize

from reprodesk.common.progress import Progress, silent
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.lab import Reviewer
from reprodesk.review.paper import Link, Paper
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.rating import Consensus, Rating
from reprodesk.review.record import new_id
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.changes import EXISTS, Fields, flatten
from reprodesk.workspace.edit import Edit, Target
from reprodesk.workspace.grouping import KEYS
from reprodesk.workspace.incoming import (
    Account,
    Entry,
    Line,
    Outcome,
    Result,
    Source,
    Spent,
    digest,
    fingerprint,
)
from reprodesk.workspace.lookup import Catalogue, plain_title, same_records
from reprodesk.workspace.workspace import Workspace

ACTION = "Import"
#: The steps of progress during which an edit would have to wait, or could be overtaken.
HOLDING = ("Looking for duplicates", "Saving")
_SAME = {
    "doi": "same DOI",
    "arxiv": "same arXiv id",
    "pdf_hash": "same PDF",
    "origin": "same record",
    "title": "same title",
    "key": "same paper id",
}
_REPORT_EVERY = 1000
_MOST_PENDING = 200_000  # records, of about a kilobyte each


def import_sources(
    workspace: Workspace, *, sources: Sequence[Source], progress: Progress = silent
) -> Account:
    """One undo step. Nothing that is already stored is replaced."""
    account, total = Account(), sum(source.size for source in sources)
    with workspace.edit(ACTION, progress=progress) as edit:
        plan = _Plan(workspace, edit, account)
        for source in sources:
            plan.begin(source)
            for entry in source.entries:
                if len(account.lines) % _REPORT_EVERY == 0:
                    progress(len(account.lines), total, HOLDING[0])
                account.lines.append(plan.take(source.name, entry))
                if len(edit.pending) >= _MOST_PENDING:
                    edit.write_so_far()
                    plan.catalogue.written()
                    account.changed = True
        account.changed |= bool(edit.pending)
        del plan  # its indexes are as large as the library, and the commit needs the room
    return account


def group_same_records(workspace: Workspace) -> int:
    """After a merge, link the papers that would be one had both files been imported here.

    Returns how many. A pair that anybody has ruled on is left alone.
    """
    links = {link.id: link for link in starmap(Link.between, same_records(workspace))}
    new = [link for link in links.values() if not workspace.has(link.id)]
    if new:
        with workspace.edit("Link papers") as edit:
            for link in new:
                edit.set(Target.of(link), {"same": True})
    return len(new)


class _Plan:
    def __init__(self, workspace: Workspace, edit: Edit, account: Account) -> None:
        self.workspace, self.edit, self.account = workspace, edit, account
        self.catalogue, self.default_reviewer = Catalogue(workspace), ""
        # A name that two members share means the first of them, or this user before all.
        people = self.catalogue.people
        members = [(name, people.get(id, id)) for id, name in workspace.names.items()]
        own = [name for name, id in members if id == workspace.me] + [workspace.my_name]
        members += [(name, workspace.me) for name in own]
        self.members = {_plain_name(name): id for name, id in members} | {"": workspace.me}
        # Ids in order fill the database's indexes from one end, and random ones all over.
        stem = new_id()[:18]
        self.ids = (f"{stem}{number:06x}" for number in count())
        self.keyed: dict[str, str] = {}
        self.claimed: set[str] = set()
        self.logged: dict[tuple[str, str], tuple[Dossier, set[object]]] = {}
        self.outcomes: set[tuple[str, str, Outcome]] = set()

    def begin(self, source: Source) -> None:
        """A file's own ids for its papers mean nothing in the next file."""
        self.keyed, self.claimed, self.default_reviewer = {}, set(), source.reviewer
        self.account.remarks += [f"{source.name}: {remark}" for remark in source.remarks]

    def take(self, file: str, entry: Entry) -> Line:
        details = entry.details
        title = details.get("title") or details.get("doi") or details.get("arxiv", "")
        if entry.fault:
            return Line(file, entry.line, "skipped", title, entry.fault, "", True)
        details["origin"] = self._origin(entry)
        if found := self._find(entry):
            paper, reasons = found[0], [_SAME[found[1]]]
            known = self._fill(paper, {} if entry.spent else details)
            if known.get("trashed_by"):
                reasons.append("it is in the trash")
        else:
            paper, reasons = self._add(details), []
            self.account.gained["paper"] += 1
        if entry.key:
            self.keyed[entry.key] = paper
            self.claimed.add(paper)
        new = not found
        remarks = [entry.remark] if entry.remark else []
        if entry.rating:
            remarks += self._rate(paper, self._member(entry.reviewer), entry.rating)
        if entry.agreed:
            remarks += self._agree(paper, entry.agreed)
        if entry.outcome:
            self._record_outcome(paper, self._member(entry.reviewer), entry.outcome)
        if entry.spent:
            new = self._log(paper, self._member(entry.reviewer), entry.spent)
            title = self.catalogue.details(paper).get("title", title)
            reasons = ["same interval"] if not new else [] if found else ["its paper is new"]
        result: Result = "added" if new else "merged"
        reason = "; ".join(reasons + remarks)
        return Line(file, entry.line, result, title, reason, paper, bool(remarks))

    def _origin(self, entry: Entry) -> str:
        details = entry.details
        origin: str = details.get("origin") or fingerprint(details, entry.key)
        if entry.content:
            # Per reviewer: pairing only the rows on which two people agree would flatter them.
            return f"{origin} {digest(entry.content, self._member(entry.reviewer))}"
        if entry.by_title and not (entry.key or "doi" in details or "arxiv" in details):
            return f"{origin} {digest(plain_title(details['title']))}"
        return origin

    def _find(self, entry: Entry) -> tuple[str, str] | None:
        catalogue, details = self.catalogue, entry.details
        if entry.key in self.keyed:
            return self.keyed[entry.key], "key"
        if catalogue.stored(entry.key):
            return entry.key, "key"
        for clue in entry.spent.clues if entry.spent else ():
            ids = {"doi": normal_doi(clue), "arxiv": normal_arxiv(clue)}
            if found := catalogue.identified(ids) or self._by_title({"title": clue}):
                return found
        if found := catalogue.identified(details):
            return found
        if entry.by_title:
            return self._by_title(details)
        if "doi" in details or "arxiv" in details:
            return None
        paper = catalogue.identical(details["origin"])
        return (paper, "origin") if paper else None

    def _by_title(self, details: Fields) -> tuple[str, str] | None:
        """The one paper with this title that no identifier shows to be another."""
        if "title" not in details:
            return None
        titled = self.catalogue.titled(details["title"])
        papers = {p: self.catalogue.details(p) for p in titled if p not in self.claimed}
        if "doi" in details or "arxiv" in details:
            papers = {p: d for p, d in papers.items() if not (d.get("doi") or d.get("arxiv"))}
        if len(papers) > 1:
            papers = {p: d for p, d in papers.items() if not d.get("trashed_by")}
        if len(papers) > 1:
            papers = {p: d for p, d in papers.items() if d.get("year") == details.get("year", 0)}
        return (next(iter(papers)), "title") if len(papers) == 1 else None

    def _add(self, details: Fields) -> str:
        paper = next(self.ids)
        target = Target(Paper.KIND, paper, paper, "")
        self.edit.set(target, {EXISTS: True, **details})
        self.catalogue.enter(paper, self.edit.pending[target])
        self.account.gained["PDF"] += "pdf_hash" in details
        return paper

    def _fill(self, paper: str, details: Fields) -> Fields:
        """Give a paper the details that it lacks. Returns all that it then has."""
        known = self.catalogue.details(paper)
        differing = [k for k in KEYS if k in details and known.get(k, details[k]) != details[k]]
        shared = any(k in details and known.get(k) == details[k] for k in KEYS)
        if shared and any(not self.catalogue.identified({k: details[k]}) for k in differing):
            self._add(details)  # a second version, which the shared identifier groups with it
            return known
        gaps = {name: value for name, value in details.items() if not known.get(name)}
        if "pdf_hash" in differing:
            gaps.pop("pdf_path", None)
        tags = tuple(known.get("tags", ()))
        new_tags = [tag for tag in details.get("tags", ()) if tag not in tags]
        if gaps or new_tags:  # what a person took out stays out
            earlier = self.catalogue.earlier(paper)
            gaps = {n: v for n, v in gaps.items() if n not in earlier and n != "tags"}
            removed = {tag for had in earlier.get("tags", ()) for tag in had or ()}
            if new_tags := [tag for tag in new_tags if tag not in removed]:
                gaps["tags"] = (*tags, *new_tags)
        if gaps.keys() - {"origin"}:
            self.edit.set(Target(Paper.KIND, paper, paper, ""), gaps)
            self.catalogue.enter(paper, known := {**known, **gaps})
            self.account.gained["PDF"] += "pdf_hash" in gaps
        return known

    def _member(self, name: str) -> str:
        name = " ".join((name or self.default_reviewer).split())
        if (plain := _plain_name(name)) not in self.members:
            self.members[plain] = self.edit.add(Reviewer(name=name)).id
            self.account.gained["reviewer"] += 1
        return self.members[plain]

    def _rate(self, paper: str, reviewer: str, fields: Fields) -> list[str]:
        """Fill the gaps in a person's rating. Returns a remark on any answers that differ."""
        stored = None
        if self.catalogue.stored(paper):
            stored = self.catalogue.dossier(paper).ratings.get(reviewer)
        target = Target.of(stored or Rating.blank(self.catalogue.main(paper), reviewer))
        if stored is None and target not in self.edit.pending:
            # Each distinct cell has passed `Question.parse`; checking every row again is slow.
            self.edit.pending[target] = fields
            self.account.gained["rating"] += 1
            return []
        kept = self._complete(target, stored, fields)
        return [f"kept the reviewer’s different answer to {kept}"] if kept else []

    def _agree(self, paper: str, fields: Fields) -> list[str]:
        """As `_rate`, for the lab's consensus."""
        dossier = self.catalogue.dossier(paper)
        kept = self._complete(Target.of(dossier.consensus), dossier.consensus, fields)
        return [f"kept the lab’s different consensus on {kept}"] if kept else []

    def _complete(self, target: Target, stored: Rating | Consensus | None, fields: Fields) -> str:
        """Give answers that were never given. Returns the questions on which the two differ."""
        given = {**(flatten(stored) if stored else {}), **self.edit.pending.get(target, {})}
        # Whether a rating that a person has begun is finished is for them to say.
        gaps = [name for name in fields if "." in name and name not in given]
        cleared = self.catalogue.earlier(target.entity) if gaps and stored else {}
        self.edit.set(target, {name: fields[name] for name in gaps if name not in cleared})
        kept = [n for n, v in fields.items() if "." in n and given.get(n, v) != v]
        self.account.kept_answers += len(kept)
        return ", ".join(dict.fromkeys(QUESTIONS[name.partition(".")[2]].label for name in kept))

    def _record_outcome(self, paper: str, reviewer: str, outcome: Outcome) -> None:
        """Another edition of a table tells how an attempt went on, and not of a second one."""
        dossier = self.catalogue.dossier(paper)
        own = {Outcome(p.kind, p.state, p.days): p for p in dossier.by(reviewer, PastAttempt)}
        if (dossier.id, reviewer, outcome) in self.outcomes or any(map(outcome.precedes, own)):
            return
        self.outcomes.add((dossier.id, reviewer, outcome))
        self.account.gained["outcome"] += 1
        if past := next((own[old] for old in own if old.precedes(outcome)), None):
            self.edit.update(past, state=outcome.state, days=outcome.days)
        else:
            self.edit.add(PastAttempt(paper=dossier.id, reviewer=reviewer, **outcome._asdict()))

    def _log(self, paper: str, reviewer: str, spent: Spent) -> bool:
        """Add an interval, unless it is there. Returns whether it was new."""
        if (key := (self.catalogue.main(paper), reviewer)) not in self.logged:
            dossier = self.catalogue.dossier(paper)
            old = dossier.by(reviewer, Interval)
            self.logged[key] = dossier, {i.id for i in old} | {(i.start, i.seconds) for i in old}
        (dossier, known), start = self.logged[key], spent.start.astimezone(UTC)
        # The id follows from the log, so no hour doubles when two colleagues both import it.
        id = digest(dossier.id, reviewer, spent.start, spent.seconds)
        if id in known or (start, spent.seconds) in known:
            return False
        known.add(id)
        interval = Interval(
            id=id,
            paper=dossier.id,
            reviewer=reviewer,
            activity=spent.activity,
            start=start,
            seconds=spent.seconds,
            attempt=dossier.attempt_on(start.astimezone().date(), reviewer),
            note=spent.note,
        )
        self.edit.add(interval)
        self.account.gained["interval"] += 1
        return True


def _plain_name(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())
