"""Draws a whole page or screen with a puzzle on it, in a random style."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import ImageColor

from gridlens.solve import Nonogram
from gridlens.solve.puzzle import Board, Puzzle
from gridlens.vision.grid import Family
from gridlens.vision.reader.cell_channels import Shape
from training import boards, surroundings
from training.canvas import Box, Canvas, Colour, Pen
from training.cell_boards import draw_cell_board
from training.cell_labels import UNKNOWN, CellLabels
from training.clues import Band, BandPainter
from training.fonts import FontUse
from training.labels import Grid, PlayArea, Scene
from training.marks import draw_played
from training.pencil import Hand
from training.styles import Medium, Style, contrasting, random_colour, random_style

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def draw_scene(
    rng: np.random.Generator,
    puzzle: Puzzle,
    marks: Board | None = None,
    *,
    medium: Medium = "app",
    cell: float = 32,
    fonts: FontUse = "test",
    margin: float = 4,
    style: Style | None = None,
) -> Scene:
    """Draw the puzzle with up to `margin` cells of other matter on each side.

    Numbers among the `marks` are written by hand on print, and typeset in an app.
    """
    style = style or random_style(rng, puzzle, medium, cell, fonts)
    palette: list[Colour] = [ImageColor.getrgb(its)[:3] for its in puzzle.marking.palette]
    bands: list[tuple[Band, int]] = []
    if puzzle.layout == "lines":
        clues: list[Any] = [puzzle.clue(target) for target in puzzle.targets()]
        rows, columns = clues[: puzzle.height], clues[puzzle.height :]
        style = replace(style, grid="lines") if style.grid == "none" and not marks else style
        style = _suit_palette(style) if palette else style
        bands += [(Band(rows, True, style, palette), s) for s in style.row_sides]
        bands += [(Band(columns, False, style, palette), s) for s in style.column_sides]
    depths = np.zeros(4)
    for band, side in bands:
        depths[(not band.of_rows) + (side + 1)] = band.depth() + style.band_gap
    margins = style.cell * (0.1 + rng.uniform(0, margin, 4) * (rng.random(4) < 0.85))
    left, top, right, bottom = np.ceil(depths + margins)
    grid = Grid(
        left + style.cell_width * np.arange(puzzle.width + 1),
        top + style.cell_height * np.arange(puzzle.height + 1),
    )
    size = round(grid.xs[-1] + right), round(grid.ys[-1] + bottom)
    canvas = Canvas(surroundings.blank_page(*size, style, rng))
    _fill_margins(canvas, margins, style, rng)

    painters = [BandPainter(canvas, grid, band, side, rng) for band, side in bands]
    if len(painters) == 2:
        _fill_corner(canvas, painters, rng)
    for painter in painters:
        painter.draw_holders()
        painter.draw_dividers()
    if bands:
        boards.draw_cells(canvas, grid, style)
        boards.draw_lines(canvas, grid, style, style.block)
        labels = CellLabels.blank(*grid.shape)
        labels["walls"][:] = UNKNOWN
        if marks and style.rare_looks and not palette:
            draw_played(canvas, grid, style, marks, labels, rng)
        elif marks:
            labels["shape"][:] = boards.draw_marks(canvas, grid, style, marks, palette, rng)
    else:
        labels = draw_cell_board(canvas, grid, style, puzzle, marks, rng)
    hand = Hand.random(rng, style.cell) if style.medium == "print" else None
    finished, shrink = rng.uniform(0, 0.5) * bool(marks), bool(rng.random() < 0.5)
    tint = contrasting(rng, style.page if style.holder == "nothing" else style.holder_colour, 50)
    for painter in painters:
        painter.draw_numbers(finished, shrink, tint, hand)
    if style.medium == "app":
        _decorate(canvas, grid, style, painters, labels, rng)
    lanes = tuple(lane for painter in painters for lane in painter.lanes())
    if lanes and style.rare_looks and rng.random() < 0.4:
        surroundings.draw_caption(canvas, lanes, style, rng)
    area = PlayArea(grid, Family.LINES if bands else Family.CELLS, puzzle, marks, lanes, labels)
    return Scene(canvas.pixels, [area], canvas.symbols, is_print=style.medium == "print")


def draw_with_ruled_strips(
    rng: np.random.Generator, puzzle: Nonogram, marks: Board | None, style: Style
) -> Scene:
    """A coloured row and column of cells, which are not played on, part a board from its clues."""
    padded = Nonogram([(), *puzzle.rows], [(), *puzzle.columns], puzzle.palette)
    played = marks and ("?" * padded.width, *("?" + row for row in marks))
    style = replace(style, row_sides=(-1,), column_sides=(-1,), band_gap=0, zero=False)
    scene = draw_scene(rng, padded, played, style=style, margin=2)
    canvas, (area,) = Canvas(scene.image), scene.areas
    xs, ys, colour = area.grid.xs, area.grid.ys, contrasting(rng, style.board, 30, vivid=True)
    opacity = rng.uniform(0.45, 0.9)
    canvas.box((xs[0], ys[0], xs[-1], ys[1]), colour, opacity=opacity)
    canvas.box((xs[0], ys[1], xs[1], ys[-1]), colour, opacity=opacity)
    lanes = tuple((a, b, max(c, xs[1]), max(d, ys[1])) for a, b, c, d in area.lanes)
    grid, labels = Grid(xs[1:], ys[1:]), area.labels and CellLabels(area.labels.cells[1:, 1:])
    return replace(scene, areas=[PlayArea(grid, Family.LINES, puzzle, marks, lanes, labels)])


def _fill_corner(canvas: Canvas, painters: list[BandPainter], rng: np.random.Generator) -> None:
    style = painters[0].band.style
    if style.corner == "blank":
        return
    rows, columns = (painter.area(0, 1, 0, painter.band.depth()) for painter in painters)
    left, top, right, bottom = box = rows[0], columns[1], rows[2], columns[3]
    canvas.box(box, contrasting(rng, style.page, 30) if style.corner == "filled" else style.board)
    canvas.frame(box, style.border_width, style.major)
    if style.corner == "ruled":
        for x in np.arange(right, left, -(style.row_pitch or style.cell)):
            canvas.rule((x, top, x, bottom), style.line_width, style.line)
        for y in np.arange(bottom, top, -style.column_pitch):
            canvas.rule((left, y, right, y), style.line_width, style.line)
    elif style.corner == "preview":
        surroundings.draw_pixel_art(canvas, box, style.fill, rng)
    elif style.corner == "title":
        text = "{}x{}".format(*rng.integers(5, 40, 2))
        pen = Pen(style.pen.font, max(5, round(min((right - left) / 5, style.cell * 0.6))))
        canvas.text(text, (left + right) / 2, (top + bottom) / 2, pen, style.ink)


def _suit_palette(style: Style) -> Style:
    """Coloured digits need a pale, neutral ground, and coloured boxes need a pitch."""
    pen = replace(style.pen, outline=None)
    if style.colour_boxes:
        return replace(style, pen=pen, row_pitch=style.cell_width, column_pitch=style.cell_height,
                       commas=False)  # fmt: skip
    return replace(style, pen=pen, page=(250, 250, 250), holder_colour=(238, 238, 240),
                   ink=(0, 0, 0))  # fmt: skip


def _fill_margins(canvas: Canvas, margins: Array, style: Style, rng: np.random.Generator) -> None:
    height, width = canvas.pixels.shape[:2]
    left, top, right, bottom = margins - style.cell * rng.uniform(0.5, 1.5, 4)
    areas: list[Box] = [
        (0, 0, width, top),
        (0, height - bottom, width, height),
        (0, margins[1], left, height - margins[3]),
        (width - right, margins[1], width, height - margins[3]),
    ]
    for area in areas:
        if rng.random() < 0.6:
            surroundings.fill_margin(canvas, area, style, rng)


def _decorate(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    painters: list[BandPainter],
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    if rng.random() < 0.2:
        colour, opacity = random_colour(rng, 0.4, 0.7, vivid=True), rng.uniform(0.1, 0.3)
        for painter in painters:
            line = int(rng.integers(len(painter.band.lines)))
            board = np.ptp(grid.xs if painter.band.of_rows else grid.ys)
            lane = painter.area(line, line + 1, -board, painter.band.depth())
            canvas.box(lane, colour, opacity=opacity)
    if style.highlights:
        boards.draw_highlights(canvas, grid, style, rng)
    if not painters:
        return
    if rng.random() < 0.1 and style.row_sides == style.column_sides == (-1,):
        surroundings.draw_ruler(canvas, grid, style, rng)
    cells = grid.cells()
    for _ in range(rng.choice([0] * 8 + [1, 4])):
        cell = cells[rng.integers(len(cells))]
        surroundings.draw_icon(canvas, *grid.centre(*cell), style.cell * 0.8, rng)
        labels["shape"][cell] = Shape.ICON
    if rng.random() < 0.15:
        x, y = rng.uniform(grid.outline[:2], grid.outline[2:])
        surroundings.draw_pointer(canvas, x, y, style.cell * 0.7, (255, 255, 255))
