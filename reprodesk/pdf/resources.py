"""What the text says about code, data, hardware and supplements."""

import re

from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose, Sentence
from reprodesk.pdf.sections import Sections
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

_URL = re.compile(r"(?:https?: ?//|www\.|\b(?:github|gitlab)\.com/|bitbucket\.org/)[^\s<>\"]+")
_REPOSITORY = r"github|gitlab|bitbucket|sourceforge|4open\.science|codeocean"
_CODE = r"\b(?:code(?:s|base)?|implementations?|software|package|toolbox|toolkit|library|scripts?|source)\b"
_RELEASED = r"availab|releas|open.?sourc|found (?:at|in|on|here)|download|hosted|provided? (?:at|in the supp)|accessible|accessed|public|published at|https?:|github"
_OURS = re.compile(
    rf"\bour (?:\S+ ){{0,4}}{_CODE}|{_CODE}.{{0,60}}\b(?:our|this (?:paper|work|article|study)|the proposed|reproduc|replicat|all (?:the )?experiments)"
    rf"|\bwe (?:\w+ ){{0,2}}(?:release|open.?source|publish|provide|share|ma[kd]e)\w* .{{0,50}}{_CODE}"
    rf"|(?:^|[.:\d∗*†] ?)(?:(?:the|all|an?|full|complete|source|python|matlab|r|pytorch|tensorflow|data|and) )*(?:source )?(?:codes?|implementation|software|package)"
    r"(?: and (?:\S+ ){1,3}?| ?, (?:\S+ ){1,5}?| )?(?:(?:is|are|can|will|has|have|available|at)\b|:|for (?:the|all) )"
)
_THEIRS = re.compile(
    r"\bwe (?:\w+ )?(?:use|adopt|employ|follow|ran|run|thank|took|obtain)|\bus(?:ed|ing) (?:the|their|an?) (?:\S+ ){0,3}(?:code|implementation|software|package|library)"
    r"|\btheir\b|by the (?:original |respective )?authors|authors['’]|based on|(?:provided|released) by|not (?:\w+ )?available|(?:up)?on request"
)
_PROMISED = re.compile(r"\bwill\b|upon (?:acceptance|publication)|plan to")

_HARDWARE_WORDS = (
    "gpu", "cpu", "tpu", "ghz", "mhz", "nvidia", "geforce", "titan", "tesla", "gtx", "rtx", "xeon",
    "intel ", "intel(", "intel®", "opteron", "pentium", "ryzen", "athlon", "amd ", "core i", "machines",
    "servers", "nodes", "macbook", "v100", "p100", "a100", "k40", "k80", "processor", "workstation", "computers",
)  # fmt: skip
_MODEL = re.compile(
    r"geforce|\b[gr]tx ?-?\d|\btitan ?(?:x|v|rtx|black|z|gpu)|nvidia.{0,12}titan|tesla ?[a-z]-?\d|quadro|xeon|opteron|pentium|ryzen|athlon"
    r"|\bepyc|\bi[3579]\b.{0,40}(?:cpu|processor|ghz|core)|(?:intel|core)\W{0,4}(?:\w+\W{1,3})?(?:i[3579]|2|duo|quad)\b|\b[vpah]100\b|\bk[248]0[cmx]?\b.{0,12}gpu"
    r"|nvidia\W+(?:\w+ )?[a-z]{0,4}\d{2,4}|\d0[6-9]0 ?ti\b|tpu ?-?v\d|macbook|\b[pgcmr]\d\.\d*x?large"
    r"|\d ?[gm]hz.{0,50}(?:cpu|processor|core|\bram\b|\bpc\b|intel|machine|computer|memory)"
    r"|(?:cpu|processor|core|\bpc\b|intel|machine\b|computer|laptop|desktop).{0,50}\d ?[gm]hz"
)
_MACHINES = re.compile(
    r"\b(?:on|us(?:ed?|ing)|across|cluster (?:of|with))\b[^.,]{0,20}\b\d[\d,]* (?:\w+ )?(?:machines|servers|computers|compute nodes|workstations)"
)
_SOME_HARDWARE = r"\b(?:\d+|one|two|four|eight|single|a) (?:\w+ )?(?:gpu|cpu|tpu|processor)"
_THANKS = re.compile(r"donat|thank|acknowledg|grateful")

_DATA_SETS = (
    "mnist", "cifar", "imagenet", "ilsvrc", "svhn", "uci ", "libsvm", "kaggle", "openml", "movielens",
    "netflix", "pascal voc", "ms coco", "coco ", "celeba", "lfw", "caltech", "usps", "reuters", "rcv1",
    "newsgroups", "treebank", "wikitext", "wikipedia", "conll", "semeval", "squad", "snli", "wmt", "trec",
    "imdb", "yelp", "criteo", "avazu", "ipinyou", "mimic-", "mimic i", "physionet", "eicu", "tcga", "adni",
    "kitti", "cityscapes", "nuscenes", "modelnet", "shapenet", "timit", "librispeech", "cora ", "citeseer",
    "dblp", "freebase", "wordnet", "omniglot", "fashion-", "gigaword", "last.fm", "kdd cup", "covertype",
    "uk biobank", "nhanes", "seer ", "boston housing", "iris ", "amazon review", "ucf101", "yale",
)  # fmt: skip
_DATA = r"\b(?:data ?sets?|data ?bases?|corpus|corpora|benchmarks?|data)\b"
_OPEN = r"\b(?:public(?:ly|ally)?|open(?:ly)?|freely|benchmark|standard|well.known|widely.used|popular)[ -](?:\S+ ){0,3}(?:data|corp|benchmark)|(?:publicly|freely|openly) (?:avail|access)|available (?:at|from|online)|downloaded from|repository"
_CITED_DATA = r"(?:data ?sets?|data ?base|corpus|benchmarks?|data)\d? ?(?:\(\D[^)]*\d{4}|\[\d|(?:from|of|by|in) [^.]{0,30}(?:\(\d{4}|\[\d))"

_ANOTHERS_APPENDIX = re.compile(
    r"(?:appendix|supplementary material)(?: [a-z\d.]{1,5})? (?:of|in) (?:\[|\S+ (?:et al|and \S+ \(|\(\d{4}))"
    r"|(?:\d{4}[a-z]?|\[\d+), appendix|their (?:appendix|supplement)"
)


def suggest_code(text: Prose, title: str) -> tuple[Suggestion, Suggestion]:
    """Whether the authors released code, and its address."""
    words = (
        "code",
        "implementation",
        "software",
        "package",
        "toolbox",
        "toolkit",
        "library",
        "script",
        "open source",
        "open-source",
    )
    name = re.match(r"([\w-]{3,})(?::| [–-] )", title.lower())
    candidates = text.sentences((*words, "http", "github", "www."), _RELEASED)
    stated, hinted = [], []
    for sentence in candidates:
        said = sentence.lower
        ours = _OURS.search(said) and re.search(_RELEASED, _near_code(said))
        named = (
            name
            and name[1] in said
            and _URL.search(said)
            and re.search(rf"{_CODE}|{_REPOSITORY}|availab", said)
        )
        if (ours and not _THEIRS.search(said)) or (name and named and _is_named(sentence, name[1])):
            stated.append(sentence)
        elif re.search(_REPOSITORY, said) and _matches_title(sentence, title):
            stated.append(sentence)
        elif re.search(_REPOSITORY, said) or re.search(rf"{_CODE}.{{0,40}}availab", said):
            hinted.append(sentence)
    if not stated:
        why = (
            "Only other people's code seems to be mentioned."
            if hinted
            else "No release of code is mentioned."
        )
        return Suggestion("No", not hinted, text.places(hinted), why), cannot_tell(
            "no address of the authors' code is given"
        )
    stated.sort(key=lambda sentence: not _URL.search(sentence.text))
    places = text.places(stated)
    found = _URL.search(stated[0].text)
    sure = bool(found) and not _PROMISED.search(stated[0].lower)
    released = Suggestion("Yes", sure, places, "The authors say that their code is available.")
    if not found:
        return released, cannot_tell("no address stands beside the mention of the code")
    url = found[0].rstrip(".,;:)]").replace(" ", "")
    url = url if url.startswith("http") else f"https://{url}"
    return released, Suggestion(url, False, places[:1], "The address beside that statement.")


def suggest_hardware(mentions: list[Sentence], text: Prose) -> Suggestion:
    named = [s for s in mentions if _MODEL.search(s.lower) or _MACHINES.search(s.lower)]
    if named:
        sure = any(_MODEL.search(s.lower) and not _THANKS.search(s.lower) for s in named)
        return Suggestion("Yes", sure, text.places(named), "The paper names its hardware.")
    vague = [s for s in mentions if re.search(_SOME_HARDWARE, s.lower)]
    return Suggestion(
        "No", not vague, text.places(vague), "No model, clock rate or number of machines is named."
    )


def hardware_mentions(text: Prose) -> list[Sentence]:
    return text.sentences(_HARDWARE_WORDS)


def suggest_public_data(text: Prose) -> Suggestion:
    known = text.sentences(_DATA_SETS)
    about_data = text.sentences(("data", "corpus", "corpora", "benchmark"), _DATA)
    stated = [
        s
        for s in about_data
        if re.search(_OPEN, s.lower) and not re.search(r"\b(?:no|not|lack|few)\b", s.lower)
    ]
    cited = [s for s in about_data if re.search(_CITED_DATA, s.lower)]
    if 2 * len(known) + 2 * len(stated) + len(cited) >= 3:
        why = "The paper names well-known data sets, or says where its data are."
        return Suggestion(
            "Yes", len(known) >= 3, text.places(dict.fromkeys(stated + known + cited)), why
        )
    return Suggestion(
        "No", False, text.places(stated + known + cited), "No public data set was recognised."
    )


def suggest_appendix(paper: Paper, sections: Sections, text: Prose) -> Suggestion:
    if sections.appendix_heading:
        return Suggestion(
            "Yes", True, (paper.place([sections.appendix_heading]),), "The file holds an appendix."
        )
    pattern = r"appendi|supplementa\w+ (?:mat|file|inf|doc|sec|tab|fig|note|data|text|video|method)|\b(?:the|our|online|see) supplement|\bsupp(?:l)?\. "
    mentions = text.sentences(("appendi", "suppl", "supp. "), pattern)
    own = [sentence for sentence in mentions if not _ANOTHERS_APPENDIX.search(sentence.lower)]
    if own:
        return Suggestion(
            "Yes",
            True,
            text.places(own),
            "The text points to an appendix or supplement outside this file.",
        )
    return Suggestion(
        "No",
        bool(sections.bibliography),
        (),
        "No appendix is in the file, and the text mentions none.",
    )


def _near_code(said: str) -> str:
    found = re.search(_CODE, said)
    return said[max(found.start() - 50, 0) : found.end() + 130] if found else ""


def _is_named(sentence: Sentence, name: str) -> bool:
    """Whether the method that the title names is what is said to be available."""
    return bool(
        re.search(rf"{name}.{{0,80}}(?:availab|released|hosted)|(?:/|//){name}", sentence.lower)
    )


def _matches_title(sentence: Sentence, title: str) -> bool:
    """A bare link is the authors' if the repository is named after the paper."""
    words = set(re.findall(r"[a-z]{4,}", title.lower()))
    return any(
        sum(word in url.rstrip("/").rpartition("/")[2] for word in words) >= 2
        for url in _URL.findall(sentence.lower)
    )
