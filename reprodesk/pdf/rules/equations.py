"""Numbered equations, and all equations by Raff's rule."""

import re
from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from reprodesk.pdf.layout import Line, Run, enclosing
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.suggestions import Place, Suggestion

# One publisher's fonts map the brackets to ð and Þ, and the equals sign to ¼.
_NUMBER = re.compile(r"[(ð] ?(?:Eq\.? ?)?((?:[A-Z]\.?)?\d{1,3}(?:[.:-]\d{1,3})?[a-h]?) ?[)Þ]$")
_RELATION = re.compile("[=¼≤≥<>≈≡∝←→⇒⇔≜≃∼⊆⊂≠⩽⩾]")
_OPERATOR = re.compile("[=¼≤≥<>≈≡∝←→∼∈⊆⊂≠+−×·/|∗∪∩∧∨∑∏∫√∇∂‖∥(ð\\[]")
_FUNCTION = r"(?:log|exp|max|min|arg|sin|cos|tan|sup|inf|lim|var|cov|diag|sign|soft|prox|det|rank)"
_WORD = re.compile(
    rf"\b(?!{_FUNCTION})[A-Za-z][a-z]{{2,}}|\b(?:is|of|to|in|be|we|as|by|on|or|if|at)\b"
)
_MATHS_SIGN = re.compile("[=¼≤≥≈∈∑∫\u0391-\u03c9\U0001d400-\U0001d7ff]")
# Mathematics typed in the font of the text, as word processors allow.
_TYPED = re.compile(r"(?<!\w)[^\W\d_] ?[=¼+×≤≥] ?[^\W\d_](?![^\W\d_])")
_VARIABLE = re.compile(rf"{_FUNCTION}|[^\W\d_]")


@dataclass(frozen=True)
class Equation:
    lines: list[Line]
    count: int


def find_numbers(paper: Paper, lines: list[Line]) -> dict[str, Line]:
    """Equation numbers. One crowded by its equation counts only if it fits the sequence."""
    clear: dict[str, Line] = {}
    crowded: dict[str, Line] = {}
    at_left: dict[str, Line] = {}
    for line in lines:
        found = line.text[-1:] in ")Þ" and line.upright and _NUMBER.search(line.text)
        if not found or line.runs[-1].size < (0.7 if found.start() else 0.5) * paper.size:
            continue
        left, right = paper.column(line)
        flush = line.x1 > right - 5 or any(
            abs(line.x1 - c[1]) < 5 for c in paper.columns[line.page]
        )
        if not found.start():
            maths = any(map(_has_maths, paper.lines[max(line.index - 6, 0) : line.index + 3]))
            if flush:
                clear.setdefault(found[1], line)
            elif maths and line.x0 < left + 4:
                at_left.setdefault(found[1], line)
            elif maths or line.x0 > left + 0.6 * (right - left):
                crowded.setdefault(found[1], line)
        elif flush and (_words(line) < 4 or (_has_maths(line) and line.x0 > left + 2)):
            (clear if _set_apart(line) and _has_maths(line) else crowded).setdefault(found[1], line)
    numbers = clear if len(clear) >= len(at_left) else at_left
    for number, line in [*crowded.items(), *reversed(crowded.items())]:
        before, after = numbers.get(_step(number, -1)), numbers.get(_step(number, 1))
        opens = number == "1" and (after or _RELATION.search(line.text))
        in_order = (not before or before.index < line.index) and (
            not after or after.index > line.index
        )
        if (before or after or opens) and in_order:
            numbers.setdefault(number, line)
    kept = (item for item in numbers.items() if _belongs(item[0], numbers))
    return dict(sorted(kept, key=lambda item: item[1].index))


def suggest_numbered(paper: Paper, numbers: dict[str, Line]) -> Suggestion:
    plain = {
        int(number.rstrip("abcdefgh")) for number in numbers if number.rstrip("abcdefgh").isdigit()
    }
    unbroken = max(plain, default=0) - len(plain) <= 1
    places = tuple(paper.place([line], f"({number})") for number, line in numbers.items())
    return Suggestion(len(places), unbroken, places, "Distinct equation numbers in the main text.")


def find_equations(paper: Paper, lines: list[Line]) -> list[Equation]:
    """Each line of text with enough mathematics in it, and each displayed block with its steps."""
    found = []
    block: list[Line] = []
    last_inline: Line | None = None
    for line in lines:
        maths = _has_maths(line)
        if block and (line.page != block[0].page or line.base < block[0].base - 40):
            found += _displayed(paper, block)
            block = []
        if _is_text(paper, line, maths):
            found += _displayed(paper, block)
            block = []
            repeat = (
                last_inline
                and abs(last_inline.base - line.base) < 4
                and last_inline.index > line.index - 5
            )
            if maths and not repeat and _has_equation(line):
                found.append(Equation([line], 1))
                last_inline = line
        else:
            block.append(line)
    return found + _displayed(paper, block)


def suggest_equations(paper: Paper, equations: list[Equation]) -> Suggestion:
    places = tuple(_place(paper, equation) for equation in equations)
    why = "Displayed equations and their steps, and lines of text with enough mathematics."
    return Suggestion(sum(equation.count for equation in equations), False, places, why)


def _place(paper: Paper, equation: Equation) -> Place:
    text = " ".join(line.text for line in equation.lines)
    text = f"({equation.count} steps) {text}" if equation.count > 1 else text
    box = enclosing(line.box for line in equation.lines)
    return paper.place_box(equation.lines[0].page, box, text)


def _belongs(number: str, numbers: dict[str, Line]) -> bool:
    """A bracketed standard deviation at the edge of a table has no neighbour in the sequence."""
    if number.startswith("0"):
        return False
    near = (_step(number, by) + letter for by in (-2, -1, 0, 1, 2) for letter in ("", "a", "b"))
    return bool(re.search(r"\b[12]a?$", number)) or any(n in numbers for n in near if n != number)


def _step(number: str, by: int) -> str:
    return re.sub(r"(\d+)[a-h]?$", lambda found: str(int(found[1]) + by), number)


def _set_apart(line: Line) -> bool:
    for before, run in zip(line.runs[-4:-1][::-1], line.runs[::-1], strict=False):
        if run.text[0] in "(ð":
            return run.x0 - before.x1 > 0.45 * line.size
    return False


def _has_maths(line: Line) -> bool:
    for run in line.runs:
        if run.font.maths:
            return True
    return bool(_MATHS_SIGN.search(line.text))


def _words(line: Line) -> int:
    least = 0.85 * line.size
    text = "".join(
        run.text if not run.font.maths and run.size > least else "·" for run in line.runs
    )
    return len(_WORD.findall(text))


def _is_text(paper: Paper, line: Line, maths: bool) -> bool:
    if not maths:
        return len(line.text) > 22 or (line.x0 < paper.column(line)[0] + 3 and line.text[0] != "(")
    words = _words(line)
    return words >= 4 or (
        line.x0 < paper.column(line)[0] + 2 and (words > 0 or paper.continues(line))
    )


def _has_equation(line: Line) -> bool:
    """Whether some stretch of mathematics has two variables that interact, or two operations."""
    if _TYPED.search(line.text):
        return True
    stretch: list[Run] = []

    for run in line.runs:
        if run.font.maths or not _WORD.search(run.text) or run.size < 0.85 * line.size:
            stretch.append(run)
        elif _is_equation(stretch, line):
            return True
        else:
            stretch = []
    return _is_equation(stretch, line)


def _is_equation(runs: list[Run], line: Line) -> bool:
    if not runs:
        return False
    least = 0.85 * line.size
    text = "".join(run.text for run in runs if run.size > least)
    powers = sum(run.size <= least and run.base < line.base - 1 for run in runs)
    operators = _OPERATOR.findall(text)
    variables = len(_VARIABLE.findall(text))
    infix = sum(sign not in "(ð[" for sign in operators)
    return variables > 0 and ((variables > 1 and infix > 0) or len(operators) + min(powers, 1) > 1)


def _displayed(paper: Paper, block: list[Line]) -> list[Equation]:
    if not block:
        return []
    full = [line for line in block if line.size > 0.75 * paper.size]
    numbers = sum(
        bool(_NUMBER.search(line.text)) and line.x1 > paper.column(line)[1] - 5 for line in full
    )
    maths = [line for line in full if _has_maths(line)]
    if not numbers and sum(len(line.text) for line in maths) < 6:
        return []
    rows: dict[int, list[Line]] = defaultdict(list)
    base, row = -100.0, 0
    for line in sorted(maths, key=lambda line: line.base):
        if any(run.size > 0.75 * paper.size and _RELATION.search(run.text) for run in line.runs):
            if line.base - base > 0.9 * line.size:
                base, row = line.base, row + 1
            rows[row].append(line)
    steps = len(rows)
    if not steps and not numbers and not any(_has_equation(line) for line in maths):
        return []
    count = max(numbers, ceil(steps / 3)) if numbers else max(steps, 1)
    return [Equation(block, count)]
