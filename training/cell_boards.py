"""Draws a puzzle with numbers in its cells, and the player's work on it."""

from __future__ import annotations

from dataclasses import replace
from math import isqrt

import numpy as np

from gridlens.solve.puzzle import Board, Cell, Puzzle
from gridlens.vision.reader.cell_channels import Content
from training import boards
from training.canvas import Canvas
from training.cell_labels import UNKNOWN, CellLabels
from training.clues import cancel, draw_cell_clues, fitted
from training.entries import draw_entries, draw_selection
from training.handwriting import Writer
from training.labels import Grid
from training.marks import draw_played
from training.marks_numbered import draw_numbered
from training.pencil import Hand
from training.structured import Look, Painter, random_look, varied_look
from training.styles import Style, contrasting, has_ringed_clues, mix, pick, random_colour
from training.variants import draw_variant

_VARIANTS = 0.2
"""The share of plain grids in a rare look that have the marks of a variant."""


def _draw_structure(
    canvas: Canvas, grid: Grid, style: Style, puzzle: Puzzle, rng: np.random.Generator
) -> CellLabels:
    """Draws lines, walls, cages, blocks and signs."""
    lengths = {
        "thin": style.line_width / grid.pitch,
        "thick": style.major_width / grid.pitch,
        "label": 0.15,
        "inset": 0.07,
    }
    look = Look(style.pen.font, style.board, style.major, style.line, **lengths)  # type: ignore[arg-type]
    if puzzle.to_json().keys() == {"kind", "grid"} and puzzle.kind != "futoshiki":
        boards.draw_lines(canvas, grid, style, 0)
        painter = Painter(canvas, grid, look)
        if regions := getattr(puzzle, "regions", None):
            painter.walls({(r, c): regions[r][c] for r, c in grid.cells()})
        return painter.labels
    if style.rare_looks:
        usual, thick = random_look(rng, style.fonts, style.medium == "app"), look.thin + look.thick
        look = replace(usual, paper=look.paper, ink=style.ink, line=look.line, thin=look.thin)
        look = varied_look(replace(look, thick=thick), rng)
    canvas.box(grid.outline, style.board)
    if puzzle.kind == "kakuro" and style.rare_looks and rng.random() < 0.25:
        # The blocks merge with the page around them.
        left, top, right, bottom = np.add(
            grid.outline, grid.pitch * rng.uniform(0.2, 2) * np.array([-1, -1, 1, 1])
        )
        canvas.box((left, top, right, bottom), mix(look.paper, look.ink, look.block))
        canvas.box(grid.outline, style.board)
    painter = Painter(canvas, grid, look)
    painter.draw(puzzle)
    return painter.labels


def _shade_boxes(canvas: Canvas, grid: Grid, puzzle: Puzzle, rng: np.random.Generator) -> None:
    """Papers shade every other box of a plain square of boxes."""
    side = isqrt(puzzle.height)
    plain = puzzle.to_json().keys() == {"kind", "grid"} and side**2 == puzzle.height
    if plain and puzzle.players_write_digits and rng.random() < 0.3:
        shade, opacity = random_colour(rng, 0.4, 0.7), rng.uniform(0.1, 0.45)
        for row, column in grid.cells():
            if (row // side + column // side) % 2:
                canvas.box(grid.cell(row, column), shade, opacity=opacity)


def _enter_numbers(
    canvas: Canvas, grid: Grid, style: Style, marks: Board, rng: np.random.Generator
) -> None:
    writer = Writer.random(rng, style.cell, style.fonts, real=False)
    height = style.cell * rng.uniform(0.45, 0.75)
    ink = contrasting(rng, style.board, 70, vivid=True)
    for row, column in grid.cells():
        if not marks[row][column].isalnum():
            continue
        text, (x, y) = str(int(marks[row][column], 36)), grid.centre(row, column)
        if style.medium == "app":
            canvas.text(text, x, y, fitted(style.pen, text, style.cell * 0.85, True), ink)
        else:
            x, y = rng.normal((x, y), style.cell * 0.05)
            writer.write_number(canvas, text, x, y, height * rng.uniform(0.85, 1.15))


def _cancel_clues(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    """Players strike off the clues that are done."""
    hand = Hand.random(rng, style.cell) if style.medium == "print" else None
    look = pick(rng, dict.fromkeys(("strike", "slash", "cross", "tick", "ring"), 1))
    for row, column in np.argwhere(labels["number"] == Content.PRINTED).tolist():
        if rng.random() < 0.5:
            centre, reach = np.array(grid.centre(row, column)), np.full(2, 0.6 * style.pen.height)
            cancel(canvas, look, centre, reach, hand, style.ink)
            labels["shape"][row, column] = UNKNOWN


def _mark_numbers(
    canvas: Canvas, grid: Grid, style: Style, marks: dict[Cell, str], rng: np.random.Generator
) -> None:
    """Shade printed numbers so that they still show, and ring those that are kept."""
    hand = Hand.random(rng, style.cell) if style.medium == "print" else None
    printed = canvas.pixels.copy()
    for cell, mark in marks.items():
        x, y = grid.centre(*cell)
        if mark == "x":
            reach = np.full(2, style.cell * 0.32)
            cancel(canvas, "ring", np.array([x, y]), reach, hand, style.ink)
        elif mark != "?" and hand:
            hand.shade(canvas, x, y, mix(hand.colour, style.board, 0.35))
        elif mark != "?":
            canvas.box(grid.cell(*cell, style.line_width), style.ink, opacity=0.5)
    if hand:
        np.minimum(canvas.pixels, printed, out=canvas.pixels)


def draw_cell_board(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    puzzle: Puzzle,
    marks: Board | None,
    rng: np.random.Generator,
) -> CellLabels:
    """The labels tell the player's marks only of a board in a rare look."""
    style = replace(style, grid="checks") if style.grid == "none" else style
    boards.draw_cells(canvas, grid, style)
    _shade_boxes(canvas, grid, puzzle, rng)
    labels = _draw_structure(canvas, grid, style, puzzle, rng)
    if (room := 1 - float(labels["gap"].max())) < 1:
        pen = replace(
            style.pen, height=max(5, min(style.pen.height, round(0.6 * room * style.cell)))
        )
        style = replace(style, pen=pen, grid="lines", cell_height=room * style.cell)
    # A negative number is an empty ring where clues have rings, and elsewhere a block.
    numbers = np.maximum(puzzle.to_json()["grid"], -1 if has_ringed_clues(puzzle) else 0).tolist()
    draw = _fill_in_any_way if style.rare_looks else _fill_plainly
    draw(canvas, grid, style, puzzle, numbers, marks, labels, rng)
    return labels


def _fill_plainly(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    puzzle: Puzzle,
    numbers: list[list[int]],
    marks: Board | None,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    over_numbers = puzzle.marking.numbered
    if marks and puzzle.players_write_digits:
        _enter_numbers(canvas, grid, style, marks, rng)
    elif marks and not over_numbers:
        boards.draw_marks(canvas, grid, style, marks, (), rng)
    draw_cell_clues(canvas, grid, style, numbers, labels, rng)
    if marks and over_numbers:
        _mark_numbers(canvas, grid, style, {(r, c): marks[r][c] for r, c in grid.cells()}, rng)


def _fill_in_any_way(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    puzzle: Puzzle,
    numbers: list[list[int]],
    marks: Board | None,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    if marks and puzzle.marking.numbered:
        draw_numbered(canvas, grid, style, numbers, marks, labels, rng)
        return
    if puzzle.kind in ("sudoku", "killer") and rng.random() < _VARIANTS:
        draw_variant(canvas, grid, style, labels, rng)
    if marks and not puzzle.players_write_digits:
        draw_played(canvas, grid, style, marks, labels, rng)
    draw_cell_clues(canvas, grid, style, numbers, labels, rng)
    if marks and puzzle.players_write_digits:
        draw_entries(canvas, grid, style, puzzle, marks, labels, rng)
    elif marks and rng.random() < 0.4:
        _cancel_clues(canvas, grid, style, labels, rng)
    if style.highlights and puzzle.players_write_digits and rng.random() < 0.5:
        draw_selection(canvas, grid, style, labels, rng)
