"""Where on the page each captioned figure, table and algorithm lies."""

from dataclasses import dataclass

from reprodesk.pdf.layout import Line, Shape, enclosing, flatten
from reprodesk.pdf.paper import Paper, is_prose
from reprodesk.pdf.rules.captions import Caption
from reprodesk.pdf.suggestions import Box


@dataclass(frozen=True, eq=False)
class Float:
    caption: Caption
    box: Box
    lines: list[Line]
    shapes: list[Shape]  # as the page holds them, groups unopened


def find_floats(paper: Paper, captions: list[Caption]) -> list[Float]:
    by_page: dict[int, list[Caption]] = {}
    for caption in captions:
        by_page.setdefault(caption.lines[0].page, []).append(caption)
    return [_float(paper, caption, by_page[caption.lines[0].page]) for caption in captions]


def _float(paper: Paper, caption: Caption, neighbours: list[Caption]) -> Float:
    """The space between the caption and the nearest running text or other caption."""
    page = paper.pages[caption.lines[0].page]
    x0, y0, x1, y1 = own = enclosing(line.box for line in caption.lines)
    spans = [paper.column(line) for line in caption.lines]
    left, right = min(span[0] for span in spans) - 8, max(span[1] for span in spans) + 8
    others = [enclosing(line.box for line in c.lines) for c in neighbours if c is not caption]
    running = [
        line.box for line in page.lines if _runs_on(paper, line) and line not in caption.lines
    ]
    for box in others + running:
        if box[1] < y1 and box[3] > y0:  # side by side
            if box[0] >= x1:
                right = min(right, (x1 + box[0]) / 2)
            elif box[2] <= x0:
                left = max(left, (box[2] + x0) / 2)
    walls = [box for box in others + running if box[0] < right - 20 and box[2] > left + 20]
    top = max((box[3] for box in walls if box[3] <= y0 + 3), default=0)
    bottom = min((box[1] for box in walls if box[1] >= y1 - 3), default=page.height)

    def within(area: Box) -> Float:
        lines = [line for line in page.lines if _inside(line.box, area)]
        shapes = [shape for shape in _opened(page.shapes, area) if _inside(shape.box, area)]
        boxes = [line.box for line in lines] + [shape.box for shape in shapes]
        a, b, c, d = enclosing(boxes) if boxes else own
        visible = max(a, area[0]), max(b, area[1]), min(c, area[2]), min(d, area[3])
        return Float(caption, enclosing([own, visible]), lines, shapes)

    above, below = within((left, top, right, y0)), within((left, y1, right, bottom))
    if caption.kind == "algorithm":
        return within((left, y0, right, _closing_rule(page.shapes, own, right - left) or bottom))
    if caption.kind == "figure":
        return above if above.shapes or len(above.lines) > 2 or not below.shapes else below

    def rules(side: Float) -> tuple[int, int]:
        near = sum(y0 - 45 < shape.box[1] < y1 + 45 for shape in side.shapes)
        return near, len(side.lines)

    table = max(above, below, key=rules)
    # Displayed equations may follow a table, so it ends at its outermost rules.
    ruled = enclosing([own, *(s.box for s in table.shapes if s.box[2] - s.box[0] > 60)])
    return within((left, max(top, ruled[1] - 2), right, min(bottom, ruled[3] + 2)))


def _runs_on(paper: Paper, line: Line) -> bool:
    """Whether a line is of the running text, which never enters a float."""
    if abs(line.size - paper.size) > 0.4 or not is_prose(line):
        return False
    left, right = paper.column(line)
    justified = line.x0 < left + 22 and line.x1 > right - 6
    last = abs(line.x0 - left) < 2 and line.font.name == paper.font and line.text[0] != "("
    return justified or last


def _inside(box: Box, area: Box) -> bool:
    return area[0] < (box[0] + box[2]) / 2 < area[2] and area[1] < (box[1] + box[3]) / 2 < area[3]


def _opened(shapes: list[Shape], area: Box) -> list[Shape]:
    """Some publishers wrap the whole page in one group."""
    opened = []
    for shape in shapes:
        whole = shape.box[3] - shape.box[1] > area[3] - area[1] + 150
        opened += _opened(shape.parts, area) if whole and shape.parts else [shape]
    return opened


def _closing_rule(shapes: list[Shape], caption: Box, width: float) -> float | None:
    rules = (
        shape.box[1]
        for shape in flatten(shapes)
        if shape.box[3] - shape.box[1] < 4
        and shape.box[2] - shape.box[0] > 0.7 * width
        and abs(shape.box[0] - caption[0]) < 25
        and shape.box[1] > caption[3] + 15
    )
    return min(rules, default=None)
