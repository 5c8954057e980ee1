"""Draws what variants add to a grid of numbers, and what our kinds have no use for."""

from __future__ import annotations

import numpy as np

from gridlens.solve.puzzle import Cell
from gridlens.vision.reader.cell_channels import Shape
from training import surroundings
from training.canvas import Canvas, Pen
from training.cell_labels import STEPS, UNKNOWN, CellLabels
from training.labels import Grid
from training.styles import Style, contrasting, mix, pick


def _between_cells(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    """Kropki's dots, the bars between consecutive numbers, or the letters X and V."""
    what, share = pick(rng, {"dots": 3, "bars": 3, "letters": 2}), rng.uniform(0.08, 0.35)
    radius, length = style.cell * rng.uniform(0.07, 0.14), style.cell * rng.uniform(0.15, 0.36)
    bar = mix(style.board, style.ink, rng.choice([0, 0.45, 1]))
    pen, cells = Pen(style.pen.font, max(6, round(2.2 * radius))), set(grid.cells())
    for first in grid.cells():
        for down, across in STEPS[2:]:
            if (
                second := (first[0] + down, first[1] + across)
            ) not in cells or rng.random() > share:
                continue
            centre = np.add(grid.centre(*first), grid.centre(*second)) / 2
            x, y = centre.tolist()
            if what == "bars":
                half = np.array([(length, 0.6 * radius), (0.6 * radius, length)][across])
                box = (*(centre - half), *(centre + half))
                canvas.box(box, bar)
                canvas.frame(box, 1, style.ink if bar == style.board else bar)
            elif what == "dots":
                canvas.circle(x, y, radius, style.ink if rng.random() < 0.4 else style.board)
                canvas.circle(x, y, radius, style.ink, 1)
            else:
                canvas.circle(x, y, 1.3 * radius, style.board)
                canvas.text(str(rng.choice(list("XV"))), x, y, pen, style.ink)
            labels.sign(first, second, False)
            if what == "letters" and down:  # Such a V is an inequality's sign too.
                labels["signs"][(*first, 2)] = labels["signs"][(*second, 0)] = UNKNOWN


def _through_cells(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    """Thermometers, arrows and coloured lines."""
    colour, free = contrasting(rng, style.board, 35), set(grid.cells())
    width, bulb = style.cell * rng.uniform(0.04, 0.3), pick(rng, {-1: 2, 2: 1, 0: 1})
    opacity = rng.choice([1, 0.5])
    for _ in range(grid.shape[0] * 2 // 3):
        path: list[Cell] = [sorted(free)[rng.integers(len(free))]]
        heading = STEPS[rng.integers(4)]
        for _ in range(rng.integers(2, 6)):
            down, across = heading = STEPS[rng.integers(4)] if rng.random() < 0.5 else heading
            if (step := (path[-1][0] + down, path[-1][1] + across)) in free - {*path}:
                labels.sign(path[-1], step, False)
                path.append(step)
        if len(path) > 1:
            free -= {*path}
            canvas.path(np.array([grid.centre(*cell) for cell in path]), width, colour, opacity)
            if bulb:
                canvas.circle(*grid.centre(*path[0]), 0.38 * style.cell, colour, bulb)
            labels["shape"][tuple(np.transpose(path))] = Shape.ICON
        if not free:
            return


def _in_cells(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    """Discs and squares for odd and even numbers, or trees, stars and ships."""
    shade, what = mix(style.board, style.ink, rng.uniform(0.15, 0.4)), rng.integers(3)
    for cell in (its for its in grid.cells() if rng.random() < 0.2):
        if what == 2:
            surroundings.draw_figure(canvas, *grid.centre(*cell), 0.7 * style.cell, style, rng)
        else:
            canvas.box(grid.cell(*cell, 0.14 * style.cell), shade, what * style.cell)
        labels["shape"][cell] = Shape.ICON if what else UNKNOWN


def draw_variant(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    draw = pick(rng, {_between_cells: 3, _through_cells: 2, _in_cells: 1.5})
    draw(canvas, grid, style, labels, rng)
