"""Answers that need judgement. No labels exist to measure them on, so none is ever confident."""

import re

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose, Sentence
from reprodesk.pdf.rules.floats import Float
from reprodesk.pdf.rules.proofs import is_statement
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

_CONTROL = re.compile(r"(?:\d+[:.]? *)?(?:for(?:each)?|while|if|repeat|until|else|return)\b", re.I)
_SETTINGS = (
    "learning rate", "step size", "stepsize", "batch size", "mini-batch", "minibatch", "epochs",
    "dropout", "weight decay", "momentum", "regulari", "hidden units", "hidden size",
    "embedding size", "dimension", "bandwidth", "hyperparam", "hyper-param", "we set", "set to",
    "fixed to", "grid search", "cross-valid", "cross valid",
)  # fmt: skip
_VALUE = re.compile(r"(?:=|\b(?:to|of|is|was|as|at|rate|size)) ?\d|\d (?:epochs|hidden|dimension)")
_RANGE = re.compile(
    r"[{\[] ?[\d.−-]+[^\]}]{0,12},[^\]}]*\d[^\]}]*[}\]]|from [\d.]+ to \d|between [\d.]+ and \d"
)
_SEARCH = re.compile(r"tun(?:e|ing)|search|validat|select|chose|tested|tried")
_CLUSTER = re.compile(
    r"\b(?:[2-9]|\d{2,}) (?:\w+ )?(?:machines|servers|compute nodes|tpus?)"
    r"|(?:comput\w+|gpu|hadoop|spark) cluster"
)
_SERVER = re.compile(r"\b(\d{2,4})[ -](?:cpu )?(cores?|gb (?:of )?(?:ram|(?:main )?memory))")


def suggest_pseudo_code(paper: Paper, listings: list[Float], text: Prose) -> Suggestion:
    if not listings:
        steps = text.sentences(("step 1", "step 2", "step 3"), r"step \d[:.)]")
        if len(steps) >= 2:
            return Suggestion(
                "Step-Code", False, text.places(steps), "The text lists numbered steps."
            )
        return Suggestion("No", False, (), "No algorithm listing was found in the main text.")
    level = max(map(_detail, (listing.lines for listing in listings)))
    value, why = (
        ("Step-Code", "The listings are short, and mostly in words."),
        ("Yes", "A listing has loops or branches, and assignments."),
        ("Code-Like", "A listing is a program, or long and almost all in symbols."),
    )[level]
    places = tuple(
        paper.place_box(f.caption.lines[0].page, f.box, f.caption.text) for f in listings
    )
    return Suggestion(value, False, places, why)


def suggest_hyperparameters(text: Prose) -> Suggestion:
    mentions = text.sentences(_SETTINGS)
    ranges = [s for s in mentions if _RANGE.search(s.lower) and _SEARCH.search(s.lower)]
    values = [s for s in mentions if _VALUE.search(s.lower) and not _RANGE.search(s.lower)]
    given = 2 * len(ranges) + sum(min(len(_VALUE.findall(s.lower)), 3) for s in values)
    if not given:
        searched = [s for s in mentions if _SEARCH.search(s.lower)]
        return Suggestion(
            "No", False, text.places(searched), "No values or search ranges were found."
        )
    why = "Values or search ranges are given; only a reader can tell whether any are missing."
    return Suggestion(
        "Yes" if given >= 4 else "Partial", False, text.places(ranges + values, 8), why
    )


def suggest_toy_problem(text: Prose) -> Suggestion:
    pattern = (
        r"\btoy (?:\w+ )?(?:ex|prob|data|model|task|set)"
        r"|(?:illustrative|synthetic|artificial|simulated) (?:\w+ )?(?:example|problem)"
        r"|(?:synthetic|artificial) data"
    )
    found = text.sentences(
        ("toy ", "illustrative", "synthetic", "artificial", "simulated"), pattern
    )
    if len(found) > 1 or any("toy " in sentence.lower for sentence in found):
        return Suggestion(
            "Yes", False, text.places(found), "The text speaks of a toy or synthetic example."
        )
    return Suggestion(
        "No", False, text.places(found), "No toy or synthetic example stands out in the text."
    )


def suggest_rigor(paper: Paper, proofs: Suggestion, results: int, text: Prose) -> Suggestion:
    """`results` is the number of tables and plots."""
    stated = list(filter(is_statement, paper.lines))
    if not proofs.value and len(stated) < 2:
        return Suggestion("Empirical", False, (), "No theorems or proofs were found.")
    places = tuple(paper.place([line]) for line in stated[:5]) or proofs.places[:5]
    practical = text.sentences(
        ("ablation", "in practice", "real-world", "real data", "data set", "dataset")
    )
    if results >= 3 and len(practical) >= 5:
        return Suggestion("Balance", False, places, "Theorems, together with experiments on data.")
    return Suggestion("Theory", False, places, "Theorems, with little on practice or data.")


def suggest_compute(hardware: list[Sentence], text: Prose) -> Suggestion:
    def large(sentence: Sentence) -> bool:
        found = _SERVER.findall(sentence.lower)
        return any(int(n) >= (20 if unit.startswith("core") else 64) for n, unit in found)

    levels = (
        ("Cluster", [s for s in hardware if _CLUSTER.search(s.lower)]),
        ("GPU", [s for s in hardware if re.search(r"gpu|nvidia|geforce|[gr]tx", s.lower)]),
        ("Server", list(filter(large, hardware))),
        (
            "Desktop",
            [s for s in hardware if re.search(r"intel|amd |laptop|desktop|macbook|\bcpu", s.lower)],
        ),
    )
    for level, found in levels:
        if found:
            return Suggestion(
                level, False, text.places(found), "From the hardware that the paper mentions."
            )
    deep = text.sentences(
        ("convolutional", "lstm", "transformer", "deep neural", "deep net", "resnet")
    )
    if len(deep) >= 10:
        return Suggestion(
            "GPU",
            False,
            text.places(deep, 3),
            "No hardware is named, but the paper works with deep networks.",
        )
    return cannot_tell("the paper mentions no hardware")


def _detail(lines: list[Line]) -> int:
    control = sum(bool(_CONTROL.match(line.text)) for line in lines)
    assignments = sum(bool(re.search("[=←]", line.text)) for line in lines)
    if sum(line.font.typewriter for line in lines) > max(4, len(lines) / 2) or (
        control >= 6 and assignments >= 10
    ):
        return 2
    return int(control + assignments >= 4)
