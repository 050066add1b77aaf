"""What the text says about data, hardware and supplements."""

import re

from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose, Sentence
from reprodesk.pdf.rules.sections import Sections
from reprodesk.pdf.suggestions import Suggestion

_HARDWARE_WORDS = (
    "gpu", "cpu", "tpu", "ghz", "mhz", "nvidia", "geforce", "titan", "tesla", "gtx", "rtx", "xeon",
    "intel ", "intel(", "intel®", "opteron", "pentium", "ryzen", "athlon", "amd ", "core i",
    "machines", "servers", "nodes", "macbook", "v100", "p100", "a100", "k40", "k80", "processor",
    "workstation", "computers",
)  # fmt: skip
_GRAPHICS = (
    r"geforce|quadro|\b[gr]tx ?-?\d|\btitan ?(?:x|v|rtx|black|z|gpu)|nvidia.{0,12}titan"
    r"|tesla ?[a-z]-?\d|nvidia\W+(?:\w+ )?[a-z]{0,4}\d{2,4}|\d0[6-9]0 ?ti\b|\b[va]100s?\b"
    r"|\b(?:[ph]100|k[248]0[cmx]?|[1-4]0[6-9]0)\b.{0,20}(?:gpu|card)|tpu ?-?v\d"
)
_PROCESSORS = (
    r"xeon|opteron|pentium|ryzen|athlon|\bepyc|macbook|\b[pgcmr]\d\.\d*x?large"
    r"|\bi[3579]\b.{0,40}(?:cpu|processor|ghz|core)"
    r"|\b(?:intel|core)\W{0,4}(?:\w+\W{1,3})?(?:i[3579]|duo|quad)\b"
)
# Radar and radio papers give frequencies too, so a clock rate needs a computer beside it.
_COMPUTER = r"\b(?:cpu|processor|core|ram\b|pc\b|intel\b|machine\b|computer|laptop|desktop)"
_MODEL = re.compile(
    rf"{_GRAPHICS}|{_PROCESSORS}|\d ?[gm]hz.{{0,50}}{_COMPUTER}|{_COMPUTER}.{{0,50}}\d ?[gm]hz"
)
_MACHINES = re.compile(
    r"\b(?:on|us(?:ed?|ing)|across"
    r"|cluster (?:of|with))\b[^.,]{0,20}\b\d[\d,]* (?:\w+ )?(?:machines|servers|computers"
    r"|compute nodes|workstations)"
)
_SOME_HARDWARE = r"\b(?:\d+|one|two|four|eight|single|a) (?:\w+ )?(?:gpu|cpu|tpu|processor)"
_THANKS = re.compile(r"donat|thank|acknowledg|grateful")

_DATA_SETS = (
    "mnist", "cifar", "imagenet", "ilsvrc", "svhn", "uci ", "libsvm", "kaggle", "openml",
    "movielens", "netflix", "pascal voc", "ms coco", "coco ", "celeba", "lfw", "caltech", "usps",
    "reuters", "rcv1", "newsgroups", "treebank", "wikitext", "labeled faces", "conll", "semeval",
    "squad", "snli", "wmt", "trec", "human3.6m", "nyu depth", "sun rgb", "stl-10", "norb", "higgs",
    "imdb", "yelp", "criteo", "avazu", "ipinyou", "mimic-", "mimic i", "physionet", "eicu", "tcga",
    "adni", "kitti", "cityscapes", "nuscenes", "modelnet", "shapenet", "timit", "librispeech",
    "cora ", "citeseer", "dblp", "freebase", "wordnet", "omniglot", "fashion-", "gigaword",
    "last.fm", "kdd cup", "covertype", "uk biobank", "nhanes", "seer ", "boston housing", "iris ",
    "amazon review", "ucf101", "yale",
)  # fmt: skip
_DATA = r"\b(?:data ?sets?|data ?bases?|corpus|corpora|benchmarks?|data)\b"
_OPEN = (
    r"\b(?:public(?:ly|ally)?|open(?:ly)?|freely|benchmark|standard|well.known|widely.used"
    r"|popular)[ -](?:\S+ ){0,3}(?:data|corp|benchmark)"
    r"|(?:publicly|freely|openly) (?:avail|access)|available (?:at|from|online)|downloaded from"
    r"|repository"
)
_CITED_DATA = (
    r"(?:data ?sets?|data ?base|corpus|benchmarks?|data)\d? ?(?:\(\D[^)]*\d{4}|\[\d"
    r"|(?:from|of|by|in) [^.]{0,30}(?:\(\d{4}|\[\d))"
)

_SUPPLEMENT = (
    r"appendi|supplementa\w+ (?:mat|file|inf|doc|sec|tab|fig|note|data|text|video|method)"
    r"|\b(?:the|our|online|see) supplement|\bsuppl?\. (?!\d)"
)
_ANOTHERS_APPENDIX = re.compile(
    r"(?:appendix|supplementary material)(?: [a-z\d.]{1,5})? (?:of|in) (?:\["
    r"|\S+ (?:et al|and \S+ \(|\(\d{4}))"
    r"|(?:\d{4}[a-z]?|\[\d+), appendix|their (?:appendix|supplement)"
)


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
        if re.search(_OPEN, s.lower)
        and not re.search(r"\b(?:no|not|lack|few|synthetic)\b", s.lower)
    ]
    cited = [s for s in about_data if re.search(_CITED_DATA, s.lower) or "http" in s.lower]
    # A link in a footnote counts when it hangs from a sentence about data.
    anchors = set(about_data)
    cited += [note for note in text.sentences(("http",)) if text.anchor(note) in anchors]
    places = text.places(dict.fromkeys(stated + known + cited))
    if 2 * len(known) + 2 * len(stated) + len(cited) >= 3:
        why = "The paper names well-known data sets, or says where its data are."
        return Suggestion("Yes", len(known) >= 3, places, why)
    return Suggestion("No", False, places, "No public data set was recognised.")


def suggest_appendix(paper: Paper, sections: Sections, text: Prose) -> Suggestion:
    if heading := sections.appendix_heading:
        return Suggestion("Yes", True, (paper.place([heading]),), "The file holds an appendix.")
    mentions = text.sentences(("appendi", "suppl", "supp. "), _SUPPLEMENT)
    own = [sentence for sentence in mentions if not _ANOTHERS_APPENDIX.search(sentence.lower)]
    if own:
        why = "The text points to an appendix or supplement outside this file."
        return Suggestion("Yes", True, text.places(own), why)
    return Suggestion("No", True, (), "No appendix is in the file, and the text mentions none.")
