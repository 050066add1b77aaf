"""Sorts figures into plots, concept figures and others."""

import re

from reprodesk.pdf.layout import flatten
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.rules.floats import Float
from reprodesk.pdf.rules.panels import count_axes, count_panels, has_tick_marks, images
from reprodesk.pdf.suggestions import Place, Suggestion

_PLOT = re.compile(
    r"\b(?:plot|curve|histogram|accurac|error|performance|versus|vs\b|w\.r\.t|function of|loss\b"
    r"|rates?\b"
    r"|precision|recall|roc\b|auc|convergence|regret|scores?\b|distribution|effect|impact|compar"
    r"|varying"
    r"|axis|axes|time\b|runtime|number of|average|mean\b|results?\b|scatter|densit|spectr"
    r"|likelihood"
    r"|percent|ratio|bars?\b|dashed|solid|heat ?map|t-sne|estimat|[rn]?mse|different|cost|speed"
    r"|confusion matri|cluster|correlation|frequenc|influence|sensitivity)"
)
_CONCEPT = re.compile(
    r"\b(?:architectur|framework|overview|illustrat|diagram|schem|pipeline|structur|flow|graphical"
    r"|block|module|workflow|network\b|model\b|system\b|layers?\b|process|procedure|mechanism"
    r"|concept"
    r"|depict|tree\b|graph\b|representation|encoder|proposed|design|setup|geometr|unit\b|chain"
    r"|example)"
)
_OTHER = re.compile(
    r"\b(?:samples?\b|examples?\b|images?\b|photo|qualitative|visuali[sz]|screenshot|snapshot"
    r"|generated"
    r"|frames?\b|segmentation|reconstruct|maps?\b|digits|faces|pictures?|scenes?|case study)"
)
_CODE = re.compile(r"pseudo.?code|^\S+ ?\d+\W+(?:\S+ ){0,6}(?:algorithm|procedure|code)\b")
_KEYWORD = re.compile(
    r"(?:\d{1,2}[:.)]? *)?(?:for|while|if|repeat|until|end|return|input|output|initiali[sz]e|else"
    r"|function|def|import)\b",
    re.I,
)
_STATEMENT = re.compile(rf"\d{{1,2}}(?::|[.)] ?[a-z])|step \d|{_KEYWORD.pattern}", re.I)
_RESULTS = re.compile(
    r"(?:\d{1,2}|[IVX]+)\.? +(?:\w+ )?(?:experiment|results|evaluation|simulation|empirical)", re.I
)


def is_pseudo_code(figure: Float) -> bool:
    statements = sum(bool(_STATEMENT.match(line.text)) for line in figure.lines)
    named = bool(_CODE.search(figure.caption.text.lower()))
    drawn = sum(1 for _ in flatten(figure.shapes)) > 60 or bool(images(figure))
    titled = any(re.match(r"Algorithm \d", line.text) for line in figure.lines)
    keywords = sum(bool(_KEYWORD.match(line.text)) for line in figure.lines)
    return (
        not drawn
        and not titled
        and ((statements >= 5 and keywords >= 2) or (named and statements >= 2))
    )


def suggest_figures(paper: Paper, figures: list[Float]) -> dict[str, Suggestion]:
    places: dict[str, list[Place]] = {"plots": [], "concept_figures": [], "other_figures": []}
    plots = 0
    headings = (line for line in paper.lines if len(line.text) < 50 and _RESULTS.match(line.text))
    experiments = next((h.index for h in headings if paper.stands_out(h)), len(paper.lines))

    for figure in figures:
        if is_pseudo_code(figure):
            continue
        axes = count_axes(figure.lines)
        late = figure.caption.lines[0].index > experiments
        kind, text = "plots" if axes[0] else _kind(figure, late, axes[1] > 0), figure.caption.text
        if kind == "plots":
            panels = count_panels(figure, axes)
            plots += panels
            text = f"({panels} panels) {text}" if panels > 1 else text
        places[kind].append(paper.place_box(figure.caption.lines[0].page, figure.box, text))
    why = "Sorted by axes, drawn shapes and the caption's words."
    return {
        kind: Suggestion(plots if kind == "plots" else len(found), not figures, tuple(found), why)
        for kind, found in places.items()
    }


def _kind(figure: Float, late: bool, scaled: bool) -> str:
    """For a figure with no vertical scale. `late`: it follows the experiments' heading."""
    caption = figure.caption.text.lower()
    opening = re.split(r"(?<=[a-z]{3})[.:] ", caption[8:], maxsplit=1)[0]

    def score(words: re.Pattern[str]) -> float:
        return 2 * len(set(words.findall(opening))) + 0.5 * len(set(words.findall(caption)))

    pictures = len(images(figure))
    labels = [line for line in figure.lines if re.search("[a-z]{3}", line.text)]
    labelled = sum(line.upright and line.text[0] != "(" for line in labels) > 5
    # Text that can be read, with no number in it and no ticks drawn, labels a diagram.
    ticked = scaled or has_tick_marks(figure)
    named = sum(bool(re.match("[A-Za-z]", line.text)) for line in figure.lines) > 2
    numbers = sum(bool(re.fullmatch(r"[-−\d.,% ]+", line.text)) for line in figure.lines) > 3
    diagram = named and not (numbers or ticked or pictures)
    scores = {
        "concept_figures": score(_CONCEPT)
        + (-1 if late else 1.5)
        + 1.5 * (labelled and pictures < 3),
        "plots": score(_PLOT) + 0.7 * late + 5 * ticked - 5 * diagram,
        "other_figures": score(_OTHER)
        + 0.5 * late
        + (min(pictures // 4, 3) * 1.2 if pictures else -2),
    }
    return max(scores, key=scores.__getitem__)
