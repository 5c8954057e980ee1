"""Draws the numbers that a player enters, with candidates, erasures and struck-out digits."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridlens.solve.puzzle import Board, Puzzle
from gridlens.vision.reader.cell_channels import Content, Shape
from training.canvas import Canvas, Pen
from training.cell_labels import UNKNOWN, CellLabels
from training.clues import cancel, fitted
from training.fonts import random_font
from training.handwriting import Writer
from training.labels import Grid
from training.pencil import Hand
from training.styles import Style, contrasting, mix, opposite, pick

_DIGITS = "123456789"


class _Player:
    """One hand on paper, or one app. `size` is a cell's room; a `tiled` one may get a colour."""

    def __init__(
        self, canvas: Canvas, style: Style, size: float, tiled: bool, rng: np.random.Generator
    ) -> None:
        self.canvas, self.style, self.size, self.rng = canvas, style, size, rng
        self.hand = Hand.random(rng, size, style.empty_mark) if style.medium == "print" else None
        self.writer = Writer.random(rng, size, style.fonts, real=style.fonts == "train")
        self.height = size * rng.uniform(0.42, 0.88)
        self.scatter = size * rng.uniform(0.025, 0.09)
        self.drift = size * rng.choice([0, 0, 0, 0.06, 0.12])
        """Typeset entries stand off the middle where the mesh does."""
        self.offset = rng.normal(0, 0.03 * size, 2)
        note_height = min(size * rng.uniform(0.12, 0.28), 0.7 * style.pen.height)
        self.note_pen = Pen(style.pen.font, max(5, round(note_height)))
        self.notes_in_a_row, self.ringed_notes = rng.random() < 0.4, rng.choice([0, 0, 0.3])
        self.row_length, self.note_place = rng.choice([3, 4, 5]), rng.integers(-1, 2, 2)
        own_font = replace(style.pen, font=random_font(rng, style.fonts))
        self.pen = own_font if rng.random() < 0.2 else style.pen
        if rng.random() < 0.25:
            self.pen = replace(self.pen, height=max(7, round(size * rng.uniform(0.35, 0.75))))
        self.tile = contrasting(rng, style.board, 10) if tiled and rng.random() < 0.15 else None
        self.ink = contrasting(rng, self.tile or style.board, 45, vivid=rng.random() < 0.7)
        self.note_ink = contrasting(rng, style.board, 45)
        self.specks, self.erasures = rng.choice([0, 0, 0.3]), rng.choice([0, 0.25])

    def _digit(self) -> str:
        return _DIGITS[self.rng.integers(9)]

    def stray_ink(self, x: float, y: float) -> bool:
        """What was erased, and where the pen came to rest. Returns whether it left a speck."""
        if speck := bool(self.hand and self.rng.random() < self.specks):
            start = self.rng.normal((x, y), self.size * 0.22)
            points = np.array([start, self.rng.normal(start, self.size * 0.03)])
            self.canvas.path(points, self.writer.pen, self.writer.colour)
        if self.hand and self.rng.random() < self.erasures:
            x, y = self.rng.normal((x, y), self.size * 0.1)
            height, pressure = self.height * self.rng.uniform(0.4, 1), self.rng.uniform(0.04, 0.16)
            self.writer.write(self.canvas, self._digit(), x, y, height, pressure)
        return speck

    def entry(self, text: str, x: float, y: float) -> None:
        if not self.hand:
            x, y = self.rng.uniform(-self.drift, self.drift, 2) + np.array([x, y])
            self.canvas.text(text, x, y, fitted(self.pen, text, self.size * 0.85, True), self.ink)
            return
        rng = self.rng
        height, at = self.height * np.exp(rng.normal(0, 0.1)), rng.normal((x, y), self.scatter)
        if len(text) > 1:
            # Smaller, or off the middle, two digits are candidates.
            height, at = self.size * rng.uniform(0.52, 0.64), np.add(at, (x, y)) / 2
        at += self.offset
        passes = int(rng.integers(2, 5)) if rng.random() < 0.07 else 1
        if passes > 2 and rng.random() < 0.5:
            self.writer.write(self.canvas, self._digit(), at[0], at[1], height, pressure=0.45)
        if rng.random() < 0.07:
            self.notes(x, y, most=2)
        self.writer.write_number(self.canvas, text, at[0], at[1], height, passes)

    def struck_out(self, x: float, y: float) -> None:
        assert self.hand
        written = self.writer.write(self.canvas, self._digit(), x, y, self.height)
        self.canvas.symbols.append(replace(written, legible=False))
        hand = replace(self.hand, colour=self.writer.colour, width=self.writer.pen)
        look, reach = pick(self.rng, {"cross": 1, "scribble": 2}), np.array([0.45, 0.5])
        cancel(self.canvas, look, np.array([x, y]), self.height * reach, hand, hand.colour)

    def notes(self, x: float, y: float, most: int = 6) -> None:
        rng, size = self.rng, self.size
        digits = np.sort(rng.permutation(9)[: 1 + int(most * rng.random() ** 1.5)])
        if self.hand and rng.random() < 0.75:
            if most > 2 and rng.random() < 0.35:
                digits = np.sort(rng.permutation(9)[:2])
            text = "".join(_DIGITS[digit] for digit in digits[:4])
            tallest = 0.36 if len(text) == 1 or most <= 2 else 0.5
            height = size * min(rng.uniform(0.19, tallest), 1.2 / len(text))
            room = (size - height * np.array([0.65 * len(text), 1])) / 2 - 0.06 * size
            level = pick(rng, {-1: 6, 1: 1.5, 0: 1.0 * (len(text) > 1 and most > 2)})
            across, down = room * (rng.uniform(-1, 1) ** 3 - 0.6 * rng.random(), level)
            self.writer.write_number(
                self.canvas, text, x + max(across, -room[0]), y + down * rng.uniform(0.7, 1), height
            )
        elif self.notes_in_a_row and not self.hand:
            self._rows_of_notes("".join(_DIGITS[digit] for digit in digits), x, y)
        else:
            for digit in digits if most > 2 else digits[digits % 2 == 0][:1] // 5 * 2:
                its_x, its_y = (np.array(divmod(digit, 3))[::-1] - 1) * size * 0.29 + (x, y)
                self._note(_DIGITS[digit], its_x, its_y)

    def _rows_of_notes(self, text: str, x: float, y: float) -> None:
        pen, length = self.note_pen, self.row_length
        rows = [text[at : at + length] for at in range(0, len(text), length)]
        room = np.maximum(0, 0.84 * self.size - np.array([pen.width(rows[0]), 0])) / 2
        room[1] = max(0, room[1] - 0.62 * pen.height * len(rows))
        x, y = room * self.note_place + (x, y)
        for number, row in enumerate(rows):
            down = 1.25 * pen.height * (number - (len(rows) - 1) / 2)
            self.canvas.text(
                row, x, y + down, fitted(pen, row, 0.9 * self.size, True), self.note_ink
            )

    def _note(self, text: str, x: float, y: float) -> None:
        if self.hand:
            height = self.size * self.rng.uniform(0.17, 0.26)
            self.writer.write_number(self.canvas, text, x, y, height)
            return
        if self.rng.random() < self.ringed_notes:
            colour = contrasting(self.rng, self.note_ink, 40, vivid=True)
            self.canvas.circle(x, y, 0.17 * self.size, colour)
        self.canvas.text(text, x, y, self.note_pen, self.note_ink)


def draw_entries(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    puzzle: Puzzle,
    marks: Board,
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    """With the `train` fonts, handwriting needs `MNIST`."""
    has_sums = bool(labels["labels"][..., 0].any())
    tiled = style.medium == "app" and not has_sums and not labels["gap"].any()
    player = _Player(canvas, style, style.cell * (0.85 if has_sums else 1), tiled, rng)
    notes, struck = rng.choice([0, 0.3, 0.8]), 0.06 * bool(player.hand)
    for cell in (its for its in grid.cells() if its not in puzzle.marking.closed):
        (x, y), mark = grid.centre(*cell), marks[cell[0]][cell[1]]
        y += 0.07 * style.cell * has_sums
        if player.stray_ink(x, y):
            labels["shape"][cell] = UNKNOWN
        if mark.isalnum():
            if player.tile:
                canvas.box(grid.cell(*cell, style.major_width), player.tile)
            player.entry(text := str(int(mark, 36)), x, y)
            labels.number(cell, Content.WRITTEN if player.hand else Content.PRINTED, text)
        elif rng.random() < struck:
            player.struck_out(x, y)
            labels["shape"][cell] = Shape.ICON
        elif rng.random() < notes:
            player.notes(x, y)
            labels["number"][cell] = Content.NOTES


def draw_selection(
    canvas: Canvas, grid: Grid, style: Style, labels: CellLabels, rng: np.random.Generator
) -> None:
    """An app shows the chosen digit, wherever it stands, on a solid square or disc."""
    blank = np.argwhere((labels["number"] == Content.NONE) & (labels["block"] == 0))
    if len(blank) and rng.random() < 0.5:  # A text cursor.
        (x, y), half = grid.centre(*rng.choice(blank)), style.cell * rng.uniform(0.25, 0.35)
        canvas.rule((x, y - half, x, y + half), 1, style.ink)
    value, colour = int(rng.integers(1, 7)), contrasting(rng, style.board, 25)
    radius, inset = rng.choice([0, 0.15, 0.5]), style.cell * rng.uniform(0.02, 0.1)
    ink = mix(opposite(colour), colour, rng.uniform(0, 0.3))
    is_plain = ~labels["labels"].any(2) & ~labels["outlines"].any(2) & (labels["gap"] == 0)
    for row, column in np.argwhere(is_plain & (labels["value"] == value)).tolist():
        canvas.box(grid.cell(row, column, inset), colour, radius * style.cell)
        canvas.text(str(value), *grid.centre(row, column), style.pen, ink)
