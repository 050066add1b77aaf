"""What the text says about data, hardware and supplements."""

import re

from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose, Sentence
from reprodesk.pdf.sections import Sections
from reprodesk.pdf.suggestions import Suggestion

_HARDWARE_WORDS = (
    "gpu", "cpu", "tpu", "ghz", "mhz", "nvidia", "geforce", "titan", "tesla", "gtx", "rtx", "xeon",
    "intel ", "intel(", "intel®", "opteron", "pentium", "ryzen", "athlon", "amd ", "core i", "machines",
    "servers", "nodes", "macbook", "v100", "p100", "a100", "k40", "k80", "processor", "workstation", "computers",
)  # fmt: skip
_MODEL = re.compile(
    r"geforce|\b[gr]tx ?-?\d|\btitan ?(?:x|v|rtx|black|z|gpu)|nvidia.{0,12}titan|tesla ?[a-z]-?\d|quadro|xeon|opteron|pentium|ryzen|athlon"
    r"|\bepyc|\bi[3579]\b.{0,40}(?:cpu|processor|ghz|core)|\b(?:intel|core)\W{0,4}(?:\w+\W{1,3})?(?:i[3579]|duo|quad)\b|\b[vpah]100\b.{0,20}(?:gpu|card)|\b[va]100s?\b|\b[1-4]0[6-9]0 gpu|\bk[248]0[cmx]?\b.{0,12}gpu"
    r"|nvidia\W+(?:\w+ )?[a-z]{0,4}\d{2,4}|\d0[6-9]0 ?ti\b|tpu ?-?v\d|macbook|\b[pgcmr]\d\.\d*x?large"
    r"|\d ?[gm]hz.{0,50}(?:cpu|processor|core|\bram\b|\bpc\b|intel\b|machine\b|computer|memory)"
    r"|\b(?:cpu|processor|core|pc\b|intel\b|machine\b|computer|laptop|desktop).{0,50}\d ?[gm]hz"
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
    cited = [s for s in about_data if re.search(_CITED_DATA, s.lower) or "http" in s.lower]
    # A link in a footnote counts when it hangs from a sentence about data.
    cited += [note for note in text.sentences(("http",)) if text.anchor(note) in about_data]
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
