"""Papers that are grouped as one, and papers whose titles suggest that they should be."""

import re
from array import array
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice

import numpy as np

from reprodesk.common.progress import Progress, silent
from reprodesk.review.paper import Link, Paper
from reprodesk.workspace.overview import searchable
from reprodesk.workspace.reader import Reader

MOST = 500  # suggestions or groups at a time
_ALIKE = 0.85
_SERIES = 6  # more titles than this that differ in one word are a series, not duplicates
_WORD = re.compile(r"[^\W_]+")
_SUBTITLE = re.compile(r":|\(| [-–—] ")
_MASK = 2**63 - 1


def groups(reader: Reader) -> list[list[Paper]]:
    """The versions of the newest papers that have several, the main one first."""
    query = """SELECT main FROM paper_keys k JOIN overview o ON o.id = k.main
        WHERE k.main != k.id AND NOT trashed GROUP BY main ORDER BY max(born) DESC LIMIT ?"""
    mains = [main for (main,) in reader.db.execute(query, [MOST])]
    return [dossier.versions for dossier in reader.dossiers(mains)]


def suggestions(reader: Reader, progress: Progress = silent) -> list[tuple[Paper, Paper]]:
    """Pairs with like titles that nobody has ruled on, identical ones first."""
    query = "SELECT id, title FROM overview WHERE NOT trashed AND title != ? ORDER BY row"
    rows = reader.db.execute(query, [Paper().name]).fetchall()
    main = "SELECT main FROM paper_keys WHERE id = ?"
    apart = {
        frozenset(id for paper in link.papers for (id,) in reader.db.execute(main, [paper]))
        for link in reader.records(Link)
        if link.same is False
    }
    pairs = ((rows[a][0], rows[b][0]) for a, b in _similar([row[1] for row in rows], progress))
    open_ = list(islice((pair for pair in pairs if frozenset(pair) not in apart), MOST))
    papers = {d.id: d.paper for d in reader.dossiers(id for pair in open_ for id in pair)}
    return [(papers[a], papers[b]) for a, b in open_ if a in papers and b in papers]


def _similar(titles: Sequence[str], progress: Progress) -> Iterator[tuple[int, int]]:
    """Only titles that share a key are compared, so the cost follows the number of titles."""
    wholes, keys, owners = array("q"), array("q"), array("q")
    for position, title in enumerate(titles):
        if position % 5000 == 0:
            progress(position, len(titles), "Comparing titles")
        text = searchable(title)
        words = _WORD.findall(text)
        wholes.append(hash("".join(words) or text))
        near = {wholes[-1], hash(_main_title(text) or position)}
        if len(words) > 3:  # the words in any order, and with each one left out
            hashes = list(map(hash, words))
            total = sum(hashes)
            near.update([(total - one) & _MASK for one in (0, *hashes)])
        keys.extend(near)
        owners.extend([position] * len(near))
    for alike in _sharing(wholes, np.arange(len(titles))):
        few = len(alike) <= _SERIES
        yield from combinations(alike, 2) if few else ((alike[0], other) for other in alike[1:])
    candidates = {
        (a, b)
        for alike in _sharing(keys, np.asarray(owners))
        if len(alike) <= _SERIES
        for a, b in combinations(alike, 2)
        if wholes[a] != wholes[b]
    }
    yield from (pair for pair in sorted(candidates) if _alike(titles[pair[0]], titles[pair[1]]))


def _sharing(keys: Sequence[int], owners: np.ndarray) -> Iterator[list[int]]:
    """The owners of each key that has more than one, oldest first."""
    values = np.asarray(keys, np.int64)
    order = np.argsort(values)
    ordered = values[order]
    edges = np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1], True])
    runs = np.flatnonzero(np.diff(edges) > 1)
    return iter(sorted(sorted(owners[order[edges[r] : edges[r + 1]]].tolist()) for r in runs))


def _main_title(text: str) -> str:
    """What comes before a subtitle, if that is enough to tell a paper by."""
    parts = _SUBTITLE.split(text, maxsplit=1)
    words = _WORD.findall(parts[0]) if len(parts) > 1 else []
    return "".join(words) if len(words) > 2 else ""


def _alike(one: str, other: str) -> bool:
    texts = searchable(one[:300]), searchable(other[:300])
    a, b = map(_WORD.findall, texts)
    if _main_title(texts[0]) == "".join(b) or _main_title(texts[1]) == "".join(a):
        return True
    if len(a) == len(b) and (odd := set(a) ^ set(b)) and all(map(str.isdigit, odd)):
        return False  # part 1 and part 2
    return SequenceMatcher(None, " ".join(a), " ".join(b), autojunk=False).ratio() >= _ALIKE
