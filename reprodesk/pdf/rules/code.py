"""Whether the authors released their own code, as opposed to using someone else's."""

import re

from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose, Sentence
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

_KEYWORDS = (
    "code", "implementation", "software", "package", "toolbox", "toolkit", "library", "script",
    "open source", "open-source", "http", "github", "www.", "project page",
)  # fmt: skip
_URL = re.compile(
    r"(?:https?: ?// ?|www\.|\b(?:github|gitlab)\.com/|bitbucket\.org/|\b[\w-]+\.github\.io)"
    r"[^\s<>\"]*"
)
_REPOSITORY = re.compile(r"github|gitlab|bitbucket|sourceforge|4open\.science|codeocean|cran\.r")
_CODE = (
    r"(?<![a-z])(?:code(?:s|base)?|implementations?|software|package|toolbox|toolkit|library"
    r"|scripts?)\b"
)
_RELEASED = re.compile(
    r"availab|releas|open.?sourced|\bwe open.?source|(?:is|as) open.?source|be (?:found|downloaded"
    r"|accessed|obtained)|hosted|accessible|in(?:cluded in)? the supplementa|<link>|github"
)
_OWNED = re.compile(
    rf"\bour (?:\S+ ){{0,4}}{_CODE}"
    rf"|{_CODE}.{{0,60}}\b(?:our|this (?:paper|work|article|study)|the proposed|reproduc|replicat"
    r"|(?:all|the) (?:the )?experiments)"
    r"|\bwe (?:\w+ ){0,2}(?:release|open.?source|publish|provide|share|ma[kd]e)\w* "
    rf".{{0,50}}{_CODE}|{_CODE} (?:that )?(?:we )?used? (?:to|for|in) "
)
# A sentence whose subject is just "the code" means the authors' own.
_UNQUALIFIED = re.compile(
    r"[\W\d]*(?:(?:the|this|all|an?|software|full|complete|source|python|matlab|r|c\+\+|pytorch"
    r"|data(?:sets?)?"
    r"|and|reference|trained|pre-?trained|models?|related|relevant|demo|github|open.source),? )*"
    r"(?:codes?|implementation|software|package)\b"
    r"|\W*(?:the )?[\w-]+ (?:source )?code .{0,40}available"
)
_BORROWED = re.compile(
    r"(?<!code )(?<!that )\bwe (?:\w+ )?(?:use|adopt|employ|follow|ran|run|thank|took|obtain"
    r"|compar)"
    r"|\bus(?:ed|ing) (?:the|their|an?) (?:\S+ ){0,3}(?:code|implementation|software|package|lib)"
    r"|\btheir\b|by the (?:original |respective )?authors|authors['’]|(?:provided|released) by"
    r"|(?:is|was|are) (?:based|built) on|inspired by|similar to|adapted from|downloaded from"
    r"|not (?:\w+ )?available|on request|baseline|code from|digital library"
    r"|code (?:for|of) \S+ et al"
)
_MAYBE = rf"{_CODE}.{{0,60}}(?:availab|releas)"
_PROMISED = re.compile(r"\bwill\b|upon (?:acceptance|publication)|plan to")


def suggest_code(
    paper: Paper, text: Prose, title: str, authors: str
) -> tuple[Suggestion, Suggestion]:
    """Whether there is code, and its address."""
    stated: list[Sentence] = []
    inferred: list[Sentence] = []
    doubtful: list[Sentence] = []
    for sentence in text.sentences(_KEYWORDS):
        linked = bool(_URL.search(sentence.lower))
        if _releases(sentence.lower, title):
            (stated if linked or not _PROMISED.search(sentence.lower) else doubtful).append(
                sentence
            )
        elif linked and _is_own_link(text, sentence, title, authors):
            inferred.append(sentence)
        elif _REPOSITORY.search(sentence.lower) or re.search(_MAYBE, sentence.lower):
            doubtful.append(sentence)
    own = sorted(stated + inferred, key=lambda sentence: not _URL.search(sentence.text))
    if not own:
        why = "No release of the authors' own code is stated."
        return Suggestion("No", not doubtful, text.places(doubtful), why), cannot_tell(
            "no address of the authors' code is given"
        )
    places, found = text.places(own), _URL.search(own[0].text)
    sure = bool(found and stated) and not _PROMISED.search(own[0].lower)
    released = Suggestion("Yes", sure, places, "The authors point to their own code.")
    if not found or "." not in found[0].rstrip("."):
        return released, cannot_tell("no address stands beside the mention of the code")
    address = _address(found[0], paper.pages[places[0].page].links)
    return released, Suggestion(address, False, places[:1], "The address beside that statement.")


def _releases(said: str, title: str) -> bool:
    said = _URL.sub("<link>", said).lstrip("0123456789")
    if not _RELEASED.search(said) or _BORROWED.search(said):
        return False
    name = re.match(r"([\w-]{3,})(?::| [–-] )", title.lower())
    named = name and re.search(
        rf"{name[1]}.{{0,80}}(?:availab|released|hosted).{{0,60}}<link>", said
    )
    return bool(named or _OWNED.search(said) or _UNQUALIFIED.match(said))


def _is_own_link(text: Prose, sentence: Sentence, title: str, authors: str) -> bool:
    """A bare link is theirs if named after the work or an author, or hung from their code."""
    anchor = text.anchor(sentence)
    context = anchor.lower if anchor else sentence.lower
    hosted = "<link>" if _REPOSITORY.search(sentence.lower) else ""
    if anchor and _releases(f"{context} {hosted}", title):
        return True
    words = set(re.findall(r"[a-z]{4,}", title.lower()))
    name = re.match(r"([\w-]{3,}):", title.lower())
    abstract = text.lower[: min(2000, sentence.start)]
    people = set(re.findall(r"[a-z]{5,}", authors.lower()))
    about_code = re.search(_CODE, _URL.sub("", context))
    for url in _URL.findall(sentence.lower):
        if not about_code and not _REPOSITORY.search(url):
            continue
        owner, _, project = url.rstrip("/.").rpartition("/")
        if sum(word in project for word in words) >= 2 or (name and name[1] in project):
            return True
        coined = rf"(?:\(|(?:propose|present|introduce|called|named|dubbed) ){re.escape(project)}\b"
        introduced = len(project) > 2 and re.search(coined, abstract)
        personal = any(person in owner for person in people)
        if (introduced or personal) and not _BORROWED.search(context):
            return True
    return False


def _address(printed: str, links: list[str]) -> str:
    """The link behind the text is whole, where the text may be broken or lack its underscores."""
    printed = printed.rstrip(".,;:)]").replace(" ", "")
    whole = next((link for link in links if link.startswith("http") and printed in link), printed)
    return whole if whole.startswith("http") else f"https://{whole}"
