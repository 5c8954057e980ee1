"""Draws boards with a number in every cell, and marks around or over the numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gridlens.solve.puzzle import Board
from gridlens.vision.reader.cell_channels import Content, Shape
from training.canvas import Canvas, Colour
from training.cell_labels import UNKNOWN, CellLabels
from training.clues import fitted
from training.labels import Grid
from training.pencil import Hand
from training.styles import Style, contrasting, mix, opposite, pick, random_colour

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def draw_numbered(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    numbers: list[list[int]],
    marks: Board,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    """Draws the numbers and the marks. A flat fill is plain."""
    by_hand, shapes = style.medium == "print", labels["shape"]
    shaded = pick(rng, {Shape.SHADING if by_hand else Shape.PLAIN: 4, Shape.CROSS: 1})
    fill = pick(rng, {style.fill: 3, random_colour(rng): 1.5, style.board: 0.5})
    on_fill = [style.ink, opposite(fill), mix(fill, opposite(fill), 0.3), fill][rng.integers(4)]
    tags = rng.choice([0, 0, 0.2])
    for cell in grid.cells():
        mark, ink, text = marks[cell[0]][cell[1]], style.ink, str(numbers[cell[0]][cell[1]])
        shapes[cell] = {"#": shaded, "x": Shape.DOT}.get(mark, Shape.ICON * (rng.random() < tags))
        labels.number(cell, Content.PRINTED, text)
        if mark == "#" and shaded == Shape.PLAIN:
            canvas.box(grid.cell(*cell, style.line_width / 2), fill)
            ink = on_fill
        if mark == "#" and (by_hand or ink != opposite(fill)):  # The number may not show.
            labels["number"][cell] = labels["value"][cell] = UNKNOWN
        canvas.text(text, *grid.centre(*cell), fitted(style.pen, text, 0.8 * style.cell, True), ink)
    (_by_hand if by_hand else _in_an_app)(canvas, grid, shapes, style, rng)


def _by_hand(
    canvas: Canvas, grid: Grid, shapes: Array, style: Style, rng: np.random.Generator
) -> None:
    hand, cell = Hand.random(rng, style.cell), style.cell
    radius, dots, slopes = rng.uniform(0.3, 0.46), rng.random() < 0.15, rng.choice([1, 2, 2])
    for at in grid.cells():
        centre = np.array(grid.centre(*at))
        if shapes[at] == Shape.SHADING:
            hand.shade(canvas, *centre)
        elif shapes[at] == Shape.CROSS:
            for slope in (-1, 1)[:slopes]:
                reach = np.array([1, slope]) * rng.uniform(0.28, 0.45, 2) * cell
                hand.stroke(canvas, np.array([centre - reach, centre, centre + reach]))
        elif shapes[at] == Shape.DOT and dots:
            _corner_dot(canvas, centre, cell, hand.colour, rng)
        elif shapes[at] == Shape.DOT:
            turns = rng.uniform(0, 7) + np.linspace(0, rng.uniform(5.2, 7.2), 24)
            radii = radius * rng.uniform(0.85, 1.15, 2) * cell
            wobble = 1 + rng.uniform(0, 0.1) * np.sin(rng.integers(2, 5) * turns)[:, None]
            ring = np.stack([np.cos(turns), np.sin(turns)], 1) * radii * wobble
            ring += centre + rng.normal(0, 0.03 * cell, 2)
            canvas.path(ring, hand.width, hand.colour, rng.uniform(0.6, 1))
        elif shapes[at] == Shape.ICON:
            x, y = centre + rng.choice([-0.3, 0.3], 2) * cell
            hand.write(canvas, rng.choice(list("2345689")), x, y, max(7, round(0.3 * cell)))


def _in_an_app(
    canvas: Canvas, grid: Grid, shapes: Array, style: Style, rng: np.random.Generator
) -> None:
    cell = style.cell
    colour = style.ink if rng.random() < 0.5 else contrasting(rng, style.board, 55)
    radius, width = rng.uniform(0.36, 0.49) * cell, max(1, round(cell * rng.uniform(0.02, 0.07)))
    dots, reach = rng.random() < 0.3, rng.uniform(0.3, 0.48) * cell
    for at in grid.cells():
        centre = np.array(grid.centre(*at))
        if shapes[at] == Shape.CROSS:
            for end in np.array([[1, 1], [1, -1]]) * reach:
                canvas.path(np.array([centre - end, centre + end]), width, colour)
        elif shapes[at] == Shape.DOT and dots:
            _corner_dot(canvas, centre, cell, colour, rng)
        elif shapes[at] == Shape.DOT:
            canvas.circle(centre[0], centre[1], radius, colour, width)
        elif shapes[at] == Shape.ICON:
            corner, inwards = centre + (way := rng.choice([-0.5, 0.5], 2)) * cell, -way * cell
            x, y = np.sort([corner, corner + inwards * rng.uniform(0.35, 0.6)], axis=0).T
            tag = contrasting(rng, style.board, 50, vivid=True)
            canvas.box((x[0], y[0], x[1], y[1]), tag, rng.uniform(0, 0.3) * cell)
        elif rng.random() < 0.05:
            cursor = grid.cell(*at, rng.uniform(0, 0.08) * cell)
            canvas.frame(cursor, cell * rng.uniform(0.04, 0.1), contrasting(rng, style.board, 50))


def _corner_dot(
    canvas: Canvas, centre: Array, cell: float, colour: Colour, rng: np.random.Generator
) -> None:
    x, y = centre + rng.choice([-1, 1], 2) * rng.uniform(0.26, 0.35, 2) * cell
    canvas.circle(x, y, max(1, cell * rng.uniform(0.05, 0.09)), colour)
