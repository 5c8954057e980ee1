"""Draws sheets of cages' labels among walls and outlines, more densely than a board has them."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from gridlens.vision.reader.digit_channels import OPERATORS
from training.canvas import Canvas, Pen
from training.fonts import FontUse, has_glyph, random_font
from training.labels import Scene
from training.structured import OPERATOR_STROKES
from training.styles import contrasting, random_colour

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_HEIGHT = 28
"""Of the digits as they are drawn, in pixels."""
_LEFT, _MIDDLE, _SHAPE = 22, 34, (72, 140, 3)
_ROWS, _COLUMNS = 6, 3
_CHARACTERS = {"+": "+", "-": "−−–-—", "*": "×××xxX*", "/": "÷÷÷÷÷/:"}  # noqa: RUF001
_INK, _PAPER = (0, 0, 0), (255, 255, 255)
_has_glyph = cache(has_glyph)


def _operator(canvas: Canvas, rng: np.random.Generator, op: str, pen: Pen, left: float) -> float:
    """Returns where it ends."""
    character = _CHARACTERS[op][rng.integers(len(_CHARACTERS[op]))]
    y = _MIDDLE + rng.normal(0, 0.05 * _HEIGHT)
    if rng.random() < (0.6 if op == "/" else 0.85) and _has_glyph(pen.font, character):
        height = int(rng.choice([_HEIGHT] * 4 + [22, 34]))
        pen = Pen(pen.font, height, pen.squeeze, boldness=pen.boldness)
        canvas.text(character, left + pen.width(character) / 2, y, pen, _INK)
        return left + pen.width(character)
    reach = _HEIGHT * rng.uniform(0.25, 0.48) * np.array([pen.squeeze, 1])
    width = _HEIGHT * rng.uniform(0.06, 0.18)
    # Small type on a screen has a crisp bar, and dots that have all but faded.
    dots = rng.uniform(0.35, 1) if op == "/" else 1
    for number, stroke in enumerate(OPERATOR_STROKES[op]):
        points = (left + 3 + reach[0], y) + reach * np.array(stroke)
        canvas.path(points, width, _INK, dots if number else 1)
    return float(left + 5 + 2 * reach[0])


def _line(canvas: Canvas, box: Array, width: float, period: float, shade: int) -> None:
    """Dashed, unless its period is 0."""
    start, end = box[:2], box[2:]
    count = max(1, round(np.abs(end - start).max() / period)) if period else 1
    for at in range(count):
        a, b = (start + (end - start) * (at + part) / count for part in (0, 0.55 if period else 1))
        canvas.rule((a[0], a[1], b[0], b[1]), width, (shade,) * 3)


def _lines(canvas: Canvas, rng: np.random.Generator, end: float, has_operator: bool) -> None:
    """The cell's walls and perhaps a cage's outline, which the label may interrupt."""
    rows, columns = _SHAPE[:2]
    top = _MIDDLE - _HEIGHT * rng.uniform(0.52, 1.1)
    left, right = (
        _LEFT - rng.uniform(0, 16),
        end + rng.uniform(0, 40 if rng.random() < 0.3 else 140),
    )
    width, shade = rng.uniform(1, 12), int(rng.choice([0, 0, 120]))
    if rng.random() < (0.15 if has_operator else 0.7):
        period = rng.uniform(7, 26) * (rng.random() < 0.85)
        thin, grey = rng.uniform(1, 4), int(rng.uniform(0, 150))
        level = top if has_operator or rng.random() < 0.4 else rng.uniform(top, _MIDDLE + 2)
        right = max(right, end + 1.5 * _HEIGHT * (not has_operator and rng.random() < 0.9))
        start = left if level == top else end + rng.uniform(0, 10)
        _line(canvas, np.array([start, level, right, level]), thin, period, grey)
        _line(canvas, np.array([right, level, right, rows]), thin, period, grey)
        _line(canvas, np.array([left, top, left, rows]), thin, period, grey)
        top, left, right = min(top, level - rng.uniform(6, 14)), left - 10, right + 12
    for box in (
        (0, top - width / 2, columns, top - width / 2),
        (left - width / 2, 0, left - width / 2, rows),
        (right + width / 2, 0, right + width / 2, rows),
    ):
        _line(canvas, np.array(box), width, 0, shade)


def _label(rng: np.random.Generator, pen: Pen) -> Scene:
    canvas = Canvas(np.full(_SHAPE, _PAPER, np.uint8))
    text = str(rng.integers(1, rng.choice([10, 10, 50, 100, 500])))
    canvas.text(text, _LEFT + pen.width(text) / 2, _MIDDLE, pen, _INK)
    start = end = _LEFT + pen.width(text)
    if op := str(rng.choice(OPERATORS, p=(0.2, 0.21, 0.19, 0.15, 0.25))):
        space = rng.uniform(-0.06, 0.1) if rng.random() < 0.75 else rng.uniform(0.1, 0.45)
        start += space * _HEIGHT
        end = _operator(canvas, rng, op, pen, start)
    canvas.end_label(op, (start + end) / 2)
    _lines(canvas, rng, end, bool(op))
    return Scene(canvas.pixels, symbols=canvas.symbols)


def draw_cage_labels(rng: np.random.Generator, fonts: FontUse) -> Scene:
    font = random_font(rng, fonts, "pixel" if rng.random() < 0.04 else "print")
    squeeze = float(rng.choice([1, 1, 1, 1, 0.85, 0.7, 0.55, 1.15]))
    pen = Pen(font, _HEIGHT, squeeze, rng.uniform(-0.08, 0.08), boldness=rng.choice([0, 0, 1]))
    (tall, wide, _), symbols = _SHAPE, []
    sheet = np.zeros((_ROWS * tall, _COLUMNS * wide, 3), np.uint8)
    for y, x in product(range(0, _ROWS * tall, tall), range(0, _COLUMNS * wide, wide)):
        label = _label(rng, pen)
        sheet[y : y + tall, x : x + wide] = label.image
        symbols += label.moved(sheet, 1, x, y).symbols
    paper = random_colour(rng, 0.8, 1) if rng.random() < 0.75 else random_colour(rng)
    shades = np.linspace(contrasting(rng, paper, 90), paper, 256).astype(np.uint8)
    return Scene(shades[sheet[..., 0]], symbols=symbols)
