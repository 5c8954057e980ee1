"""Draws puzzles as a terminal shows them: characters on a grid, often with no lines at all."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gridlens.solve.puzzle import Board, Puzzle
from gridlens.vision.grid import Family
from gridlens.vision.reader.cell_channels import Content, Shape
from training.canvas import Box, Canvas, Colour, Pen
from training.cell_labels import UNKNOWN, CellLabels
from training.fonts import FontUse, random_font
from training.labels import Grid, PlayArea, Scene
from training.styles import contrasting, mix, opposite, pick, random_colour
from training.surroundings import WORDS

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_BLOCK = "█"
_SHAPES = {
    **dict.fromkeys(_BLOCK + " ", Shape.PLAIN),
    **dict.fromkeys("·._-", Shape.DOT),
    **dict.fromkeys("xX", Shape.CROSS),
}


@dataclass(frozen=True)
class _Screen:
    canvas: Canvas
    pen: Pen
    advance: float
    leading: float
    seam: float
    """The share of a line that a block character leaves bare."""

    def write(self, text: str, x: float, y: float, colour: Colour) -> None:
        """Centred on (x, y)."""
        if _BLOCK in text:
            across, down = len(text) * self.advance / 2, self.leading * (1 - self.seam) / 2
            self.canvas.box((x - across, y - down, x + across, y + down), colour)
        elif text.strip():
            self.canvas.text(text, x, y, self.pen, colour)


def draw_terminal(
    rng: np.random.Generator, puzzle: Puzzle, marks: Board | None, fonts: FontUse, leading: int = 26
) -> Scene:
    """A nonogram in one colour, or a puzzle that is only numbers in cells."""
    pen = Pen(random_font(rng, fonts, "mono"), round(leading * rng.uniform(0.5, 0.64)))
    advance, in_lines = pen.width("0"), puzzle.layout == "lines"
    ruled = rng.random() < 0.15
    characters = 4 if ruled else pick(rng, {2: 1, 3: 1})
    step = np.array([characters * advance, leading * (1 + ruled)])
    clues: list[Any] = [puzzle.clue(where) for where in puzzle.targets()] if in_lines else []
    texts = [[str(run.length) for run in line] or ["0"] for line in clues]
    rows, columns = [" ".join(line) for line in texts[: puzzle.height]], texts[puzzle.height :]
    gap = np.array([advance * rng.integers(3), leading * rng.integers(2)]) * 1.0
    depth = advance * max(map(len, rows), default=0), leading * max(map(len, columns), default=0)
    left, top = depth + gap + leading * rng.uniform(0.3, 4, 2)
    grid = Grid(
        left + step[0] * np.arange(puzzle.width + 1), top + step[1] * np.arange(puzzle.height + 1)
    )
    size = np.add(grid.outline[2:], leading * rng.uniform(0.3, 5, 2)).astype(int)
    ground = random_colour(rng, *pick(rng, {(0, 0.2): 3, (0.9, 1): 1}))
    ink, accent = mix(opposite(ground), ground, 0.12), contrasting(rng, ground, 60, vivid=True)
    canvas = Canvas(np.full((size[1], size[0], 3), ground, np.uint8))
    screen = _Screen(canvas, pen, advance, leading, rng.choice([0, 0.08, 0.3]))

    lanes: list[Box] = []
    for row, text in enumerate(rows):
        end, (_, y), width = left - gap[0] - advance / 2, grid.centre(row, 0), len(text) * advance
        screen.write(text, end - width / 2, y, accent if rng.random() < 0.15 else ink)
        lanes.append((end - width, grid.ys[row], left, grid.ys[row + 1]))
    for column, line in enumerate(columns):
        end, (x, _) = top - gap[1], grid.centre(0, column)
        for back, text in enumerate(line[::-1]):
            screen.write(text, x, end - (back + 0.5) * leading, ink)
        lanes.append((grid.xs[column], end - len(line) * leading, grid.xs[column + 1], top))
    _rule(canvas, grid, gap, ruled, mix(ink, ground, rng.uniform(0, 0.6)), rng)
    labels = _fill(screen, grid, puzzle, marks, characters, (ink, accent), rng)
    if size[1] - grid.ys[-1] > 2.5 * leading:
        prompt = "$ " + " ".join(rng.choice(WORDS.split(), 4))
        screen.write(prompt, len(prompt) * advance / 2 + advance, size[1] - leading, ink)
    area = PlayArea(
        grid, Family.LINES if in_lines else Family.CELLS, puzzle, marks, tuple(lanes), labels
    )
    return Scene(canvas.pixels, [area], canvas.symbols)


def _rule(
    canvas: Canvas, grid: Grid, gap: Array, ruled: bool, ink: Colour, rng: np.random.Generator
) -> None:
    left, top, right, bottom = grid.outline
    if ruled:
        for cell in grid.cells():
            canvas.frame(grid.cell(*cell), 1, ink)
    elif rng.random() < 0.4:
        canvas.frame(
            (left - gap[0] / 2, top - gap[1] / 2, right + gap[0] / 2, bottom + gap[1] / 2), 1, ink
        )
    elif rng.random() < 0.6:
        x, y = left - gap[0] / 2, top - gap[1] / 2
        canvas.rule((x, y, right, y), 1.5, ink)
        canvas.rule((x, y, x, bottom), 1.5, ink)


def _fill(
    screen: _Screen,
    grid: Grid,
    puzzle: Puzzle,
    marks: Board | None,
    characters: int,
    inks: tuple[Colour, Colour],
    rng: np.random.Generator,
) -> CellLabels:
    blank = pick(rng, {"·": 4, ".": 3, "_": 1, "-": 1, "?": 0.3})
    filled = pick(
        rng, {_BLOCK * min(characters, 3): 3, _BLOCK * 2: 3, _BLOCK: 1, "#": 2, "O": 1, "@": 0.5}
    )
    looks = {"?": blank, "#": filled, "x": pick(rng, {"x": 3, "X": 1, blank: 1, " ": 0.5})}
    numbers = puzzle.to_json().get("grid")
    labels = CellLabels.blank(*grid.shape)
    labels["gap"][:] = UNKNOWN
    for row, column in grid.cells():
        mark = marks[row][column] if marks else "?"
        text, ink = looks.get(mark, mark), inks[mark.isdigit()]
        if numbers and numbers[row][column] > 0:
            text = str(numbers[row][column])
        screen.write(text, *grid.centre(row, column), ink)
        if text.isdigit():
            labels.number((row, column), Content.PRINTED, text)
        else:
            labels["shape"][row, column] = _SHAPES.get(text[0], Shape.ICON)
    return labels
