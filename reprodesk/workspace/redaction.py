"""Striking what names the lab from text that its members typed."""

import re
from collections.abc import Iterable

from reprodesk.review.dossier import Dossier
from reprodesk.review.writeup import Repository

_ADDRESSES = (
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",  # e-mail
    r"(?:/home/|/Users/|[A-Z]:\\Users\\)[^\s/\\]+",
)
_NOT_NAMES = {"reviewer", "unnamed", "prof", "the", "and", "van", "von", "der", "den", "del"}


class Redactor:
    def __init__(self, names: Iterable[str], dossiers: Iterable[Dossier], mark: str) -> None:
        """`names` are the members'. Addresses under the lab's own links in `dossiers` go too."""
        whole = {re.sub(r" \(\d+\)$", "", name).strip() for name in names}
        words = {word for name in whole for word in re.findall(r"[^\W\d_]{2,}|\w{3,}", name)}
        words |= {name for name in whole if len(name) > 1 and " " not in name}
        words = {word for word in words if word.casefold() not in _NOT_NAMES}
        # Alone, "will" and "young" are words; "Will" and "Young" may be names.
        cased = _escaped(form for word in words for form in (word, word.capitalize(), word.upper()))
        spaced = [f"(?i:{name})" for name in _escaped(name for name in whole if " " in name)]
        named = "|".join(spaced + cased) or "(?!)"
        # Chinese and Japanese set no spaces around a name.
        unspaced = _escaped(w for w in words if w.isalpha() and w.upper() == w.lower())
        links = [rf"(?i:(?:https?://)?(?:www\.)?{place}\S*)" for place in _accounts(dossiers)]
        self._mark = mark
        self._prose = re.compile(
            "|".join([*links, *_ADDRESSES, rf"(?<!\w)(?:{named})(?!\w)", *unspaced])
        )
        self._labels = re.compile(
            "|".join([rf"(?<![^\W_])(?:{named})(?![^\W\d_])", *unspaced]), re.IGNORECASE
        )

    def prose(self, text: str) -> str:
        return self._prose.sub(self._mark, text)

    def label(self, text: str) -> str:
        """For tags and file names, in which a name has any case and may touch an underscore."""
        return self._labels.sub(self._mark, text)


def _accounts(dossiers: Iterable[Dossier]) -> list[str]:
    """Of each link of ours, the host and the first folder, which is usually an account's name."""
    links = (link.url for d in dossiers for link in d.all(Repository) if link.ours)
    places = ("/".join(re.split(r"[/?#]", url.partition("://")[2])[:2]) for url in links)
    return _escaped(place.removeprefix("www.").rstrip("/") for place in places)


def _escaped(texts: Iterable[str]) -> list[str]:
    """The longest first, so that no shorter one matches in its place."""
    return [re.escape(text) for text in sorted(set(texts) - {""}, key=len, reverse=True)]
