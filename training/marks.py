"""Draws a player's marks in all their looks, among things that are no marks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from gridlens.solve.puzzle import Board
from gridlens.vision.reader.cell_channels import Shape
from training import surroundings
from training.canvas import Canvas, Colour, Pen
from training.cell_labels import UNKNOWN, CellLabels
from training.labels import Grid
from training.pencil import Hand
from training.styles import Style, contrasting, mix, opposite, pick, random_colour

Painter = Callable[[float, float], None]
"""Draws one look around a cell's centre."""


def draw_played(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    marks: Board,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    """The marks of a board in one colour, in cells that hold no number."""
    (_by_hand if style.medium == "print" else _in_an_app)(canvas, grid, style, marks, labels, rng)


def _by_hand(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    marks: Board,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    marker, shader = Hand.random(rng, style.cell, style.empty_mark), Hand.random(rng, style.cell)
    dotter, shader = (
        Hand.random(rng, style.cell, "dot"),
        shader.heavy() if style.heavy_pencil else shader,
    )
    crayon = random_colour(rng, 0.25, 0.6, vivid=True) if rng.random() < 0.15 else None
    runs_on = rng.random() < 0.25
    for row, column in grid.cells():
        (x, y), mark = grid.centre(row, column), marks[row][column]
        if rng.random() < 0.06:
            trace = mix(style.board, (0, 0, 0), rng.uniform(0.03, 0.12 if mark == "?" else 0.2))
            erased = replace(marker, colour=trace)
            (erased.shade if rng.random() < 0.6 else erased.mark_empty)(canvas, x, y)
        if mark == "#":
            if rng.random() < 0.1:  # Some dot a cell first and shade it later.
                dotter.mark_empty(canvas, x, y)
            shader.shade(canvas, x, y, crayon)
            if runs_on and column and marks[row][column - 1] == mark:
                shader.shade(canvas, x - style.cell_width / 2, y, crayon)
            labels["shape"][row, column] = Shape.SHADING
        elif mark == "x":
            marker.mark_empty(canvas, x, y)
            labels["shape"][row, column] = Shape.DOT if style.empty_mark == "dot" else Shape.CROSS
        elif rng.random() < 0.1:
            left, top = (rng.uniform(-0.45, 0.45, 2) * style.cell + (x, y)).astype(int)
            canvas.stamp(np.full((1, 1), 255), left, top, (0, 0, 0), style.cell / 90)


def _in_an_app(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    marks: Board,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    tile = _tile(canvas, style, style.board, rng, 0.06) if rng.random() < 0.2 else None
    merges = style.fill_inset < 0 and style.grid != "tiles"
    fill = _tile(canvas, style, style.fill, rng, 0 if merges else 0.2)
    pale = mix(mix(style.board, opposite(style.fill), 0.7), style.mark, 0.3)
    empty = {
        "cross": (Shape.CROSS, _cross(canvas, style, rng)),
        "dot": (Shape.DOT, _dot(canvas, style, rng)),
        "colour": (Shape.PLAIN, _tile(canvas, style, pale, rng, 0)),
    }[style.empty_mark]
    own_ground = mix(style.board, random_colour(rng), 0.2) if rng.random() < 0.2 else None
    backing = random_colour(rng, 0.6, 1) if rng.random() < 0.12 else None
    icons, overlays = rng.choice([0, 0, 0.06]), rng.choice([0, 0.02, 0.15])
    for cell in grid.cells():
        (x, y), mark = grid.centre(*cell), marks[cell[0]][cell[1]]
        if tile:
            tile(x, y)
        if backing and mark == "#":
            canvas.box(grid.cell(*cell, style.line_width), backing)
        if mark == "#":
            fill(x, y)
        elif mark == "x":
            if own_ground:
                canvas.box(grid.cell(*cell, style.line_width), own_ground)
            empty[1](x, y)
            labels["shape"][cell] = empty[0]
        elif rng.random() < icons and not labels["number"][cell]:
            _icon(canvas, style, x, y, rng)
            labels["shape"][cell], labels["number"][cell] = Shape.ICON, UNKNOWN
        if rng.random() < overlays and not labels["number"][cell]:
            _overlay(canvas, grid, cell, style, labels["shape"][cell], rng)
            labels["number"][cell] = UNKNOWN


def _tile(
    canvas: Canvas, style: Style, colour: Colour, rng: np.random.Generator, most_inset: float
) -> Painter:
    """A block of colour, which may be inset, rounded, bevelled, outlined, glossy or textured."""
    inset = style.cell * rng.choice([0, rng.uniform(0, 0.07), rng.uniform(0, most_inset)])
    inset *= bool(most_inset)
    half = np.array([style.cell_width, style.cell_height]) / 2 - inset
    radius = style.cell * rng.choice([0, 0, 0, 0.1, 0.2, 2.5 * most_inset])
    finish = pick(
        rng,
        {"flat": 5 if most_inset else 30, "bevel": 2, "outline": 1.5, "gloss": 1.5, "texture": 1.5},
    )
    edge, depth = max(1, style.cell * rng.uniform(0.04, 0.14)), rng.uniform(0.1, 0.55)
    light, dark = mix(colour, (255, 255, 255), depth), mix(colour, (0, 0, 0), depth)
    rim, coarseness = (light, dark)[rng.integers(2)], int(rng.integers(3, 10))

    def paint(x: float, y: float) -> None:
        (left, top), (right, bottom) = np.array([-half, half]) + np.array([x, y])
        inner = left + edge, top + edge, right - edge, bottom - edge
        size = round(right - left), round(bottom - top)
        outer = {"bevel": dark, "outline": rim}.get(finish, colour)
        canvas.box((left, top, right, bottom), outer, radius)
        if finish == "bevel":
            canvas.box((left, top, *inner[2:]), light, radius)
        if finish in ("bevel", "outline"):
            canvas.box(inner, colour, max(0, radius - edge))
        elif finish != "flat":
            pattern = [[255.0], [0]] if finish == "gloss" else rng.random((coarseness,) * 2) * 150
            mask = cv2.resize(np.array(pattern), size)
            canvas.stamp(mask, round(left), round(top), rim, 0.6)

    return paint


def _mark_colour(style: Style, rng: np.random.Generator) -> Colour:
    return contrasting(rng, style.board, 30 if rng.random() < 0.4 else 70, rng.random() < 0.2)


def _cross(canvas: Canvas, style: Style, rng: np.random.Generator) -> Painter:
    colour = _mark_colour(style, rng)
    if rng.random() < 0.15:  # It differs from the board in hue more than in lightness.
        colour = contrasting(rng, style.board, 8, vivid=True)
    elif rng.random() < 0.25:
        colour = mix(style.board, opposite(style.board), rng.uniform(0.12, 0.3))
    reach = style.cell * rng.uniform(0.13, 0.5)
    weight = min(style.cell * rng.uniform(0.02, 0.16), reach * 0.5)
    slopes = (1, -1) if rng.random() < 0.93 else (1,)
    outlined, narrow = rng.random() < 0.12, rng.choice([1, 1, 1, 0.8])
    shift = rng.normal(0, 0.025 * style.cell, 2)
    layers = [(weight + 2, opposite(colour), 0.0)] * outlined + [(weight, colour, 0.0)]
    if rng.random() < 0.2:
        shadow = mix(style.board, (0, 0, 0), rng.uniform(0.3, 0.8))
        layers.insert(0, (weight + 1, shadow, style.cell * rng.uniform(0.01, 0.05)))

    def paint(x: float, y: float) -> None:
        for width, ink, drop in layers:
            for slope in slopes:
                ends = (
                    np.array([[-narrow, -slope], [narrow, slope]]) * reach + (x, y) + shift + drop
                )
                canvas.path(ends, width, ink)

    return paint


def _dot(canvas: Canvas, style: Style, rng: np.random.Generator) -> Painter:
    colour = contrasting(rng, style.board, 55)
    radius = max(0.8, style.cell * (0.035 + 0.135 * rng.random() ** 1.5))
    form = pick(rng, {"round": 6, "square": 3, "ring": 0.7, "dash": 0.5})

    def paint(x: float, y: float) -> None:
        if form == "round":
            canvas.circle(x, y, radius, colour)
        elif form == "ring":
            canvas.circle(x, y, radius + style.cell * 0.12, colour, 1 + (style.cell > 26))
        else:
            wide, tall = (radius, radius) if form == "square" else (style.cell * 0.2, 1)
            canvas.box((x - wide, y - tall, x + wide, y + tall), colour)

    return paint


def _icon(canvas: Canvas, style: Style, x: float, y: float, rng: np.random.Generator) -> None:
    colour = contrasting(rng, style.board, 35, vivid=True)
    if rng.random() < 0.2:
        pen = Pen(style.pen.font, round(style.cell * rng.uniform(0.5, 0.7)))
        canvas.text("?", x, y, pen, colour)
        return
    points = rng.choice([3, 5, 5, 5, 6])
    angles = np.arange(2 * points) * np.pi / points + rng.normal(0, 0.2)
    radii = np.tile([1, rng.uniform(0.42, 0.62)], points) * style.cell * rng.uniform(0.3, 0.48)
    star = np.stack([np.sin(angles), -np.cos(angles)], 1) * radii[:, None] + (x, y)
    cv2.fillPoly(canvas.pixels, [(star * 16 - 8).astype(np.int32)], colour, cv2.LINE_AA, 4)
    if rng.random() < 0.4:
        canvas.path(np.vstack([star, star[:1]]), 1, mix(colour, (0, 0, 0), 0.3))


def _overlay(
    canvas: Canvas,
    grid: Grid,
    cell: tuple[int, int],
    style: Style,
    shape: Shape,
    rng: np.random.Generator,
) -> None:
    """Something over a cell that leaves its meaning alone."""
    x, y = grid.centre(*cell)
    kinds = {"tint": 2.0, "cursor": 2.0} | ({"pointer": 3, "number": 3} if not shape else {})
    kind, colour = pick(rng, kinds), contrasting(rng, style.board, 50)
    if kind == "tint":
        canvas.box(grid.cell(*cell), colour, opacity=rng.uniform(0.1, 0.35))
    elif kind == "cursor":
        inset = style.cell * rng.uniform(0, 0.12)
        canvas.frame(grid.cell(*cell, inset), style.cell * rng.uniform(0.04, 0.12), colour)
    elif kind == "pointer":
        x, y = rng.uniform(-0.5, 0.3, 2) * style.cell + (x, y)
        ink = (255, 255, 255) if rng.random() < 0.7 else (0, 0, 0)
        surroundings.draw_pointer(canvas, x, y, style.cell * rng.uniform(0.4, 0.9), ink)
    else:
        pen = Pen(style.pen.font, max(6, round(style.cell * rng.uniform(0.25, 0.4))))
        x, y = rng.uniform(-0.1, 0.22, 2) * style.cell + (x, y)
        canvas.text(str(rng.choice([5, 10, 15, 20, 25, 30, 3, 7])), x, y, pen, colour, 0.8)
