"""Draws a play area: its cells, its lines and the player's marks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gridlens.solve.puzzle import Board
from gridlens.vision.reader.cell_channels import Shape
from training.canvas import Canvas, Colour
from training.labels import Grid
from training.pencil import Hand
from training.styles import Style, mix, opposite, pick, random_colour

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def line_look(style: Style, index: int, count: int, block: int) -> tuple[float, Colour]:
    """The width and colour of line `index` of a side with `count` cells."""
    if index in (0, count):
        return style.border_width, style.major
    if block and index % block == 0:
        return style.major_width, style.major
    return style.line_width, style.line


def draw_cells(canvas: Canvas, grid: Grid, style: Style) -> None:
    if style.grid == "tiles":
        canvas.box(grid.outline, style.line)
        for cell in grid.cells():
            canvas.box(grid.cell(*cell, tile_gap(style)), style.board, style.rounding)
        return
    canvas.box(grid.outline, style.board, opacity=0.75 if style.texture else 1)
    if style.grid == "checks":
        shade = mix(style.board, style.line, 0.4)
        for i in range(0, len(grid.xs) - 1, 2):
            canvas.box((grid.xs[i], grid.ys[0], grid.xs[i + 1], grid.ys[-1]), shade, opacity=0.6)
        for i in range(0, len(grid.ys) - 1, 2):
            canvas.box((grid.xs[0], grid.ys[i], grid.xs[-1], grid.ys[i + 1]), shade, opacity=0.6)


def tile_gap(style: Style) -> float:
    return max(0.6, style.major_width * 0.6)


def draw_lines(canvas: Canvas, grid: Grid, style: Style, block: int) -> None:
    left, top, right, bottom = grid.outline
    lines = [
        (line_look(style, i, len(positions) - 1, block), at, upright)
        for positions, upright in ((grid.xs, True), (grid.ys, False))
        for i, at in enumerate(positions)
    ]
    for (width, colour), at, upright in sorted(lines, key=lambda line: line[0][0]):
        minor = (width, colour) == (style.line_width, style.line)
        if not width or style.grid in ("tiles", "none") or (minor and style.grid == "checks"):
            continue
        start, end = (top, bottom) if upright else (left, right)
        spans = [(start, end)]
        if minor and style.grid == "dashes":
            dash = style.cell / 5
            spans = [(s, s + max(0, dash / 2 - width)) for s in np.arange(start, end, dash)]
        for a, b in spans:
            canvas.rule((at, a, at, b) if upright else (a, at, b, at), width, colour)


def draw_marks(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    marks: Board,
    palette: Sequence[Colour],
    rng: np.random.Generator,
) -> Array:
    """Returns the `Shape` of each cell."""
    hand = Hand.random(rng, style.cell, style.empty_mark) if style.medium == "print" else None
    hand = hand.heavy() if hand and style.heavy_pencil else hand
    tiles = style.grid == "tiles"
    inset = tile_gap(style) if tiles else style.fill_inset * (style.fill_inset > 0)
    radius = style.rounding if tiles or inset > style.line_width else 0
    reach, weight = style.cell * rng.uniform(0.18, 0.45), style.cell * rng.uniform(0.03, 0.1)
    dot, square_dot = style.cell * rng.uniform(0.05, 0.14), rng.random() < 0.3
    for row, column in grid.cells():
        mark = marks[row][column]
        if mark == "?":
            continue
        x, y = grid.centre(row, column)
        colour = palette[ord(mark) - ord("a")] if palette and mark != "x" else None
        if hand:
            hand.mark_empty(canvas, x, y) if mark == "x" else hand.shade(canvas, x, y, colour)
        elif mark != "x":
            canvas.box(grid.cell(row, column, inset), colour or style.fill, radius)
        elif style.empty_mark == "colour":
            pale = mix(style.board, opposite(style.fill), 0.7)
            canvas.box(grid.cell(row, column, inset), mix(pale, style.mark, 0.3), radius)
        elif style.empty_mark == "cross":
            for slope in (1, -1):
                ends = np.array([[-1, -slope], [1, slope]]) * reach + (x, y)
                canvas.path(ends, weight, style.mark)
        elif square_dot:
            canvas.box((x - dot, y - dot, x + dot, y + dot), style.mark)
        else:
            canvas.circle(x, y, dot, style.mark)
    empty = {"dot": Shape.DOT, "colour": Shape.CROSS if hand else Shape.PLAIN}
    filled = Shape.SHADING if hand else Shape.PLAIN
    shapes = {"?": Shape.PLAIN, "x": empty.get(style.empty_mark, Shape.CROSS)}
    return np.array([[shapes.get(mark, filled) for mark in row] for row in marks])


def draw_highlights(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    """A selected cell with its row, column and box, and some cells that are red or greyed."""
    cells, colour = grid.cells(), random_colour(rng, 0.35, 0.7, vivid=True)
    chosen, opacity = cells[rng.integers(len(cells))], rng.uniform(0.1, 0.6) * (rng.random() < 0.7)
    box = rng.choice([0, 3])
    state, share = pick(rng, {(230, 30, 30): 1, (128, 128, 128): 1}), rng.choice([0, 0.04, 0.15])
    for cell in cells:
        in_box = box and all(a // box == b // box for a, b in zip(cell, chosen, strict=True))
        if in_box or cell[0] == chosen[0] or cell[1] == chosen[1]:
            canvas.box(grid.cell(*cell), colour, opacity=opacity)
        if rng.random() < share:
            canvas.box(grid.cell(*cell), state, opacity=0.6)
    width, ink = style.cell * rng.uniform(0.04, 0.12), pick(rng, {colour: 3, style.ink: 1})
    canvas.frame(grid.cell(*chosen, rng.choice([0, width])), width, ink)
