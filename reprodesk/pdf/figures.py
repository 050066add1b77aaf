"""Sorts figures into plots, concept figures and others, and counts the panels of plots."""

import re
from collections import defaultdict
from itertools import pairwise

from reprodesk.pdf.floats import Float
from reprodesk.pdf.layout import Line, Shape, area, flatten
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.suggestions import Box, Place, Suggestion

_PLOT = re.compile(
    r"\b(?:plot|curve|histogram|accurac|error|performance|versus|vs\b|w\.r\.t|function of|loss\b|rates?\b"
    r"|precision|recall|roc\b|auc|convergence|regret|scores?\b|distribution|effect|impact|compar|varying"
    r"|axis|axes|time\b|runtime|number of|average|mean\b|results?\b|scatter|densit|spectr|likelihood"
    r"|percent|ratio|bars?\b|dashed|solid|heat ?map|t-sne|estimat|[rn]?mse|different|cost|speed)"
)
_CONCEPT = re.compile(
    r"\b(?:architectur|framework|overview|illustrat|diagram|schem|pipeline|structur|flow|graphical"
    r"|block|module|workflow|network\b|model\b|system\b|layers?\b|process|procedure|mechanism|concept"
    r"|depict|tree\b|graph\b|representation|encoder|proposed|design|setup|geometr|unit\b|chain|example)"
)
_OTHER = re.compile(
    r"\b(?:samples?\b|examples?\b|images?\b|photo|qualitative|visuali[sz]|screenshot|snapshot|generated"
    r"|frames?\b|segmentation|reconstruct|maps?\b|digits|faces|pictures?|scenes?|case study)"
)
_CODE = re.compile(r"pseudo.?code|^\S+ ?\d+\W+(?:\S+ ){0,6}(?:algorithm|procedure|code)\b")
_STATEMENT = re.compile(
    r"(?:\d{1,2}[:.)]|step \d|(?:for|while|if|repeat|until|end|return|input|output|initiali[sz]e|else|function|def|import)\b)",
    re.I,
)
_TICK = re.compile(r"[-−–·]?\d[\d.,]*(?:e?[-−+]?\d+)?[%kKM]?")
_PANEL_LABEL = re.compile(r"(?<![\w)])\(([a-p])\)")
_SIDES = re.compile(r"\b(left|middle|cent(?:er|re)|right|top|bottom)\b")


def is_pseudo_code(figure: Float) -> bool:
    statements = sum(bool(_STATEMENT.match(line.text)) for line in figure.lines)
    named = bool(_CODE.search(figure.caption.text.lower()))
    drawn = sum(1 for _ in flatten(figure.shapes)) > 60 or bool(_images(figure))
    titled = any(re.match(r"Algorithm \d", line.text) for line in figure.lines)
    return not drawn and not titled and (statements >= 5 or (named and statements >= 2))


def suggest_figures(paper: Paper, figures: list[Float]) -> dict[str, Suggestion]:
    places: dict[str, list[Place]] = {"plots": [], "concept_figures": [], "other_figures": []}
    plots = 0
    for figure in figures:
        if is_pseudo_code(figure):
            continue
        axes = _axes(figure.lines)
        kind, text = _kind(figure, axes), figure.caption.text
        if kind == "plots":
            panels = _panels(figure, axes)
            plots += panels
            text = f"({panels} panels) {text}" if panels > 1 else text
        places[kind].append(paper.place_box(figure.caption.lines[0].page, figure.box, text))
    why = "Sorted by axes, drawn shapes and the caption's words."
    return {
        kind: Suggestion(plots if kind == "plots" else len(found), not figures, tuple(found), why)
        for kind, found in places.items()
    }


def _images(figure: Float) -> list[Shape]:
    return [s for s in flatten(figure.shapes) if s.kind == "image" and area(s.box) > 900]


def _kind(figure: Float, axes: int) -> str:
    if axes:
        return "plots"
    caption = figure.caption.text.lower()
    opening = re.split(r"(?<=[a-z]{3})[.:] ", caption[8:], maxsplit=1)[0]

    def score(words: re.Pattern[str]) -> float:
        return 2 * len(set(words.findall(opening))) + 0.5 * len(set(words.findall(caption)))

    images = len(_images(figure))
    labelled = sum(
        any(map(str.isalpha, line.text)) and line.text[0] != "(" for line in figure.lines
    )
    scores = {
        "concept_figures": score(_CONCEPT) + 0.6 + 2 * (labelled > 5 and images < 3),
        "plots": score(_PLOT) - 1.5 * (labelled > 5),
        "other_figures": score(_OTHER) + (1.5 * (images > 3) if images else -2),
    }
    return max(scores, key=scores.__getitem__)


def _axes(lines: list[Line]) -> int:
    """Panels that show their scale: evenly spaced numbers in a stack, or in a row."""
    stacks, rows = defaultdict(list), defaultdict(list)
    for line in lines:
        words = line.text.split()
        if line.upright and all(map(_TICK.fullmatch, words)):
            rows[round(line.base / 1.5)] += [(line.x0 + i, word) for i, word in enumerate(words)]
            if len(words) == 1:
                stacks[round(line.x1)].append((-line.base, words[0]))
    merged: list[list[tuple[float, str]]] = []
    for x in sorted(stacks):
        if not any(x - step in stacks for step in (1, 2, 3)):
            merged.append([])
        merged[-1] += stacks[x]
    upright, across = sum(map(_scales, merged)), sum(map(_scales, rows.values()))
    return max(upright, across) if upright or across > 1 else 0


def _scales(ticks: list[tuple[float, str]]) -> int:
    """How many rising sequences of three or more numbers there are."""
    values = []
    for _, word in sorted(ticks):
        digits = re.search(r"\d+(?:\.\d+)?", word.replace(",", ""))
        if digits:
            power = re.fullmatch(r"10([-−–·]?)(\d)", word)
            value = float(digits[0]) * (1 if word[0].isdigit() else -1)
            values.append(10.0 ** -int(power[2]) if power and power[1] else value)
    found, length = 0, 1
    for a, b in pairwise(values):
        length = length + 1 if b > a else 1
        found += length == 3
    return found


def _panels(figure: Float, axes: int) -> int:
    words = " ".join([*(line.text for line in figure.lines), figure.caption.text])
    letters = set(_PANEL_LABEL.findall(words))
    lettered = next(n for n, letter in enumerate("abcdefghijklmnopq") if letter not in letters)
    groups = [shape for shape in figure.shapes if shape.kind != "path" and area(shape.box) > 2500]
    pieces = max(
        len(_distinct([s.box for s in groups])), len(_distinct([s.box for s in _images(figure)]))
    )
    if axes:
        return max(axes, lettered, pieces if pieces <= 4 * axes else 0)
    sides = set(_SIDES.findall(figure.caption.text.lower()))
    named = max(len(sides - {"top", "bottom"}), 1) * max(len(sides & {"top", "bottom"}), 1)
    return (
        max(1, lettered, pieces, _frames(figure))
        if max(lettered, pieces, _frames(figure)) > 1
        else named
    )


def _frames(figure: Float) -> int:
    """Plotting libraries paint a rectangle behind each panel, even when its text is outlines."""
    boxes = [
        shape.box
        for shape in flatten(figure.shapes)
        if shape.segments in (4, 5)
        and shape.box[2] - shape.box[0] > 40
        and shape.box[3] - shape.box[1] > 30
    ]
    sizes = defaultdict(list)
    for box in boxes:
        sizes[round((box[2] - box[0]) / 6), round((box[3] - box[1]) / 6)].append(box)
    return max((len(_distinct(alike)) for alike in sizes.values()), default=0)


def _distinct(boxes: list[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True)[:100]:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        if not any(k[0] < x < k[2] and k[1] < y < k[3] for k in kept):
            kept.append(box)
    return kept
