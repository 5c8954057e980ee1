"""Draws what has rows and columns but is none of our puzzles."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.solve import Nonogram, Sudoku
from training import boards, surroundings
from training.canvas import Canvas, Pen
from training.clues import fitted
from training.fonts import FontUse, random_font
from training.labels import Grid, Scene, foreign_area
from training.scenes import draw_scene
from training.styles import Medium, Style, contrasting, mix, opposite, pick, random_style

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_Draw = Callable[[Canvas, Grid, Style, np.random.Generator], None]
_LETTERS = list("ABCDEFGHIJKLMNOPRSTUVWY")


def _crossword(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    boards.draw_cells(canvas, grid, style)
    blocks = {cell for cell in grid.cells() if rng.random() < 0.2}
    small, number = Pen(style.pen.font, max(4, round(style.cell * 0.22))), 0
    written = rng.choice([0, 0, 0.5, 1])
    for row, column in grid.cells():
        left, top, *_ = box = grid.cell(row, column)
        if (row, column) in blocks:
            canvas.box(box, style.ink)
            continue
        if not row or not column or blocks & {(row - 1, column), (row, column - 1)}:
            text = str(number := number + 1)
            x, y = left + small.width(text) / 2 + 2, top + small.height / 2 + 2
            canvas.text(text, x, y, small, style.ink)
        if rng.random() < written:
            canvas.text(rng.choice(_LETTERS), *grid.centre(row, column), style.pen, style.mark)
    boards.draw_lines(canvas, grid, replace(style, line=style.major), 0)


def _chessboard(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    dark = mix(style.board, style.ink, rng.uniform(0.2, 0.8))
    for row, column in grid.cells():
        canvas.box(grid.cell(row, column), dark if (row + column) % 2 else style.board)
        if rng.random() < 0.3:
            surroundings.draw_figure(
                canvas, *grid.centre(row, column), style.cell * 0.8, style, rng
            )
    canvas.frame(grid.outline, style.border_width, style.major)


def _labelled(texts: Callable[[np.random.Generator, int], str]) -> _Draw:
    """Cells that each hold a text, such as keys, days or letters."""

    def draw(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
        if rng.random() < 0.7:
            boards.draw_cells(canvas, grid, style)
            boards.draw_lines(canvas, grid, style, 0)
        for index, cell in enumerate(grid.cells()):
            text = texts(rng, index)
            pen = fitted(style.pen, text, style.cell_width * 0.85, shrink=True)
            canvas.text(text, *grid.centre(*cell), pen, style.ink)

    return draw


def _figures(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    """Another genre, with small pictures in its cells."""
    boards.draw_cells(canvas, grid, style)
    boards.draw_lines(canvas, grid, style, 0)
    share = rng.uniform(0.25, 1)
    for cell in grid.cells():
        if rng.random() < share:
            surroundings.draw_figure(canvas, *grid.centre(*cell), style.cell * 0.7, style, rng)


def _block_letter(rng: np.random.Generator, rows: int) -> Array:
    """Stems, bars and perhaps a diagonal, with a blank column after them."""
    letter = np.zeros((rows, rng.integers(4, 7)), bool)
    letter[:, 0], letter[:, -2] = True, rng.random() < 0.6
    for row in (0, rows // 2, -1):
        letter[row, :-1] |= rng.random() < 0.5
    if rng.random() < 0.3:
        letter[range(rows), np.linspace(0, letter.shape[1] - 2, rows).round().astype(int)] = True
    letter[[0, 0, -1, -1], [0, -2, 0, -2]] &= rng.random() < 0.6
    return letter


def _logo(rng: np.random.Generator, fonts: FontUse, cell: float) -> Scene:
    """A word spelt in the filled cells of a strip, often with its clues as a nonogram has them."""
    rows, letters = int(rng.choice([5, 5, 5, 6, 7])), int(rng.integers(5, 12))
    if rng.random() < 0.7:
        cells = np.hstack([_block_letter(rng, rows) for _ in range(letters)])[:, :-1]
    else:
        columns, text = letters * (rows - 1), "".join(rng.choice(_LETTERS, letters))
        word = Canvas(np.zeros((4 * rows, 4 * columns, 3), np.uint8))
        pen = fitted(
            Pen(random_font(rng, fonts), 4 * rows - 2, boldness=1), text, 4 * columns, False
        )
        word.text(text, 2 * columns, 2 * rows, pen, (255, 255, 255))
        cells = word.pixels[2::4, 2::4, 0] > 70
    marks = tuple(map("".join, np.where(cells, "#", "?")))
    clues = [
        [[len(run) for run in "".join(line).split("?") if run] for line in side]
        for side in (marks, zip(*marks, strict=True))
    ]
    puzzle = Nonogram(clues[0], clues[1]) if rng.random() < 0.7 else Nonogram.blank(*cells.shape)
    style = replace(
        random_style(rng, puzzle, "print", cell, fonts),
        medium="app",
        fill_inset=rng.choice([-1, 1]),
        zero=False,
    )
    scene = draw_scene(rng, puzzle, marks, style=style, margin=1.5)
    return replace(scene, areas=[foreign_area(scene.areas[0].grid)])


def _table(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    """Its columns differ in width, so it is no grid at all."""
    left, top, right, bottom = grid.outline
    edges = np.cumsum([0, *rng.uniform(1, 4, max(2, len(grid.xs) // 3))])
    table = Grid(left + edges * (right - left) / edges[-1], grid.ys)
    for x in table.xs if rng.random() < 0.6 else ():
        canvas.rule((x, top, x, bottom), style.line_width, style.line)
    for y in table.ys[:: pick(rng, {1: 3, 5: 1})]:
        canvas.rule((left, y, right, y), style.line_width, style.line)
    for row, column in table.cells():
        is_word = not row or not column
        text = (
            str(rng.choice(surroundings.WORDS.split()))
            if is_word
            else f"{rng.random() * 99:.{column % 3}f}"
        )
        pen = fitted(style.pen, text, np.diff(table.xs)[column] * 0.9, shrink=True)
        canvas.text(text, *table.centre(row, column), pen, style.ink)


def _article(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    height, width = canvas.pixels.shape[:2]
    surroundings.fill_margin(canvas, (0, 0, width, height), style, rng)


def _pattern(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    """Wallpaper, cloth, a screen's moiré or a photograph's blotches."""
    height, width = canvas.pixels.shape[:2]
    canvas.pixels[:] = surroundings.backdrop(width, height, rng)


def _barcode(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    side = int(min(np.ptp(grid.xs), np.ptp(grid.ys)))
    dots = (rng.random((int(rng.integers(21, 46)),) * 2) < 0.5) * np.uint8(255)
    mask = cv2.resize(dots, (side, side), interpolation=cv2.INTER_NEAREST)
    canvas.stamp(mask, round(grid.xs[0]), round(grid.ys[0]), opposite(style.page))


_LOOKS: dict[str, tuple[_Draw, bool, tuple[int, int] | None, float]] = {
    "crossword": (_crossword, True, None, 7),
    "chess": (_chessboard, True, (8, 8), 1.5),
    "calendar": (_labelled(lambda _, index: str((index + 29) % 31 + 1)), True, (5, 7), 1),
    "keypad": (_labelled(lambda _, index: "123456789*0#"[index]), True, (4, 3), 1),
    "letters": (_labelled(lambda rng, _: str(rng.choice(_LETTERS))), True, None, 1),
    "figures": (_figures, True, None, 1),
    "table": (_table, False, None, 3),
    "article": (_article, False, None, 4),
    "pattern": (_pattern, False, None, 4),
    "barcode": (_barcode, False, None, 0.7),
}
"""How each is drawn, whether it has cells, its size if that is fixed, and its share."""


def draw_lookalike(
    rng: np.random.Generator, fonts: FontUse, name: str = "", cell: float = 26
) -> Scene:
    name = name or pick(rng, {name: look[-1] for name, look in _LOOKS.items()} | {"logo": 5})
    if name == "logo":
        return _logo(rng, fonts, cell)
    draw, has_cells, size, _ = _LOOKS[name]
    medium: Medium = "print" if rng.random() < 0.6 else "app"
    style = random_style(rng, Sudoku([[0] * 4] * 4), medium, cell, fonts)
    style = replace(style, mark=contrasting(rng, style.board, 70))
    rows, columns = size or rng.integers(7, 16, 2)
    margins = cell * rng.uniform(0.3, 2, 2)
    grid = Grid(
        margins[0] + style.cell_width * np.arange(columns + 1),
        margins[1] + cell * np.arange(rows + 1),
    )
    width, height = np.add(grid.outline[2:], margins).astype(int)
    canvas = Canvas(surroundings.blank_page(width, height, style, rng))
    draw(canvas, grid, style, rng)
    areas = [foreign_area(grid)] * has_cells
    return Scene(canvas.pixels, areas, canvas.symbols, is_print=medium == "print")
