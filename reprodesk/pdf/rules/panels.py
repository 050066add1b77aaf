"""Counts the plots in a figure from its scales, frames, pieces and labels."""

import re
from collections import defaultdict
from itertools import pairwise
from math import isclose
from statistics import median_high

from reprodesk.pdf.layout import Line, Shape, area, flatten
from reprodesk.pdf.rules.floats import Float
from reprodesk.pdf.suggestions import Box

_TICK = re.compile(r"([-−–·]?)(\d[\d,]*(?:\.\d+)?|\.\d+)(?:e?([-−–+·]\d+))?[%kKM]?")
_PANEL_LABEL = re.compile(r"(?<![\w)])\(([a-p])\)")
_SIDES = re.compile(r"\b(left|middle|cent(?:er|re)|right|top|bottom)\b")
Ticks = list[tuple[float, str]]  # positions along an axis, with their labels


def images(figure: Float) -> list[Shape]:
    return [s for s in flatten(figure.shapes) if s.kind == "image" and area(s.box) > 900]


def count_axes(lines: list[Line]) -> tuple[int, int]:
    """How many vertical and horizontal scales are printed."""
    stacks: dict[int, Ticks] = defaultdict(list)
    rows: dict[int, Ticks] = defaultdict(list)
    for line in lines:
        words = line.text.split()
        if line.upright and all(map(_TICK.fullmatch, words)):
            rows[round(line.base)] += [(line.x0 + i, word) for i, word in enumerate(words)]
            if len(words) == 1:
                stacks[round(line.x1)].append((-line.base, words[0]))
    return sum(map(_scales, _aligned(stacks, 3))), sum(map(_scales, _aligned(rows, 1)))


def has_tick_marks(figure: Float) -> bool:
    """Whether small strokes stand evenly along a vertical line, and along a horizontal one."""
    stacks, rows = defaultdict(set), defaultdict(set)
    for shape in flatten(figure.shapes):
        x0, y0, x1, y1 = shape.box
        if shape.segments == 2 and x1 - x0 < 8 and y1 - y0 < 8:
            if x1 - x0 > y1 - y0:
                stacks[round(x0)].add(round(y0))
            else:
                rows[round(y0)].add(round(x0))

    def even(positions: set[int]) -> bool:
        steps = [b - a for a, b in pairwise(sorted(positions))]
        return sum(a > 5 and abs(a - b) <= 1 for a, b in pairwise(steps)) >= 2

    return any(map(even, stacks.values())) and any(len(row) > 2 for row in rows.values())


def count_panels(figure: Float, axes: tuple[int, int]) -> int:
    words = " ".join([*(line.text for line in figure.lines), figure.caption.text])
    letters = set(_PANEL_LABEL.findall(words))
    lettered = next(n for n, letter in enumerate("abcdefghijklmnopq") if letter not in letters)
    groups = [s.box for s in figure.shapes if s.kind != "path" and area(s.box) > 2500]
    pieces = max(len(_distinct(groups)), len(_distinct([s.box for s in images(figure)])))
    frames = _frames(figure)
    drawn = max(pieces, frames)
    if axes[0] and frames > max(axes) and frames % axes[0] == 0:
        return frames  # a grid whose rows share a scale
    if axes[0]:
        # Panels may share a scale or have two, so what is drawn breaks the tie.
        return max(lettered, median_high([n for n in (*axes, drawn if drawn > 1 else 0) if n]))
    sides = set(_SIDES.findall(figure.caption.text.lower()))
    named = max(len(sides - {"top", "bottom"}), 1) * max(len(sides & {"top", "bottom"}), 1)
    return max(lettered, drawn, axes[1]) if max(lettered, drawn, axes[1]) > 1 else named


def _aligned(groups: dict[int, Ticks], slack: int) -> list[Ticks]:
    merged: list[Ticks] = []
    for key in sorted(groups):
        if not any(key - step in groups for step in range(1, slack + 1)):
            merged.append([])
        merged[-1] += groups[key]
    return merged


def _scales(ticks: Ticks) -> int:
    """Rising sequences with equal steps or ratios, which a table's columns seldom are."""
    values = [_value(word) for _, word in sorted(ticks)]
    found, counted = 0, False
    for a, b, c in zip(values, values[1:], values[2:], strict=False):
        if not a < b < c:
            counted = False
        elif not counted and (
            isclose(b - a, c - b, rel_tol=0.02)
            or (isclose(b * b, a * c, rel_tol=0.3) and c > 3 * a > 0)
        ):
            found, counted = found + 1, True
    return found


def _value(word: str) -> float:
    sign, digits, power = _TICK.findall(word)[0]
    value = float(digits.replace(",", "")) * (-1 if sign else 1)
    exponent = min(int(power[1:3] or 0), 30) * (1 if power[:1] == "+" else -1)
    if re.fullmatch(r"10\d", word):  # a raised exponent reads as one more digit, so keep the order
        return 100.0 + int(word[2])
    return 10.0**exponent * (1 if power and digits == "10" and "e" not in word else value)


def _frames(figure: Float) -> int:
    """Plotting libraries paint a rectangle behind each panel, even when its text is outlines."""
    sizes = defaultdict(list)
    for shape in flatten(figure.shapes):
        width, height = shape.box[2] - shape.box[0], shape.box[3] - shape.box[1]
        if shape.segments in (4, 5) and width > 40 and height > 30:
            sizes[round(width / 6), round(height / 6)].append(shape.box)
    return max((len(_distinct(alike)) for alike in sizes.values()), default=0)


def _distinct(boxes: list[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in sorted(boxes, key=area, reverse=True)[:100]:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        if not any(k[0] < x < k[2] and k[1] < y < k[3] for k in kept):
            kept.append(box)
    return kept
