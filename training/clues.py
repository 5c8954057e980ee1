"""Draws clues: the bands beside a nonogram, and the numbers in the cells of other kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from gridlens.solve.puzzle import Run
from gridlens.vision.reader.cell_channels import Content, Shape
from training.boards import line_look, tile_gap
from training.canvas import Box, Canvas, Colour, Pen, Symbol
from training.cell_labels import UNKNOWN, CellLabels
from training.labels import Grid
from training.pencil import Hand
from training.styles import Style, contrasting, mix, opposite

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def fitted(pen: Pen, text: str, room: float, shrink: bool) -> Pen:
    """The pen, made narrower or smaller until the text fits."""
    excess = pen.width(text) / room
    if excess <= 1:
        return pen
    if shrink and pen.height / excess >= 7:
        return replace(pen, height=int(pen.height / excess))
    return replace(pen, squeeze=pen.squeeze / excess)


@dataclass(frozen=True)
class Band:
    """The clues of all rows or of all columns."""

    lines: Sequence[Sequence[Run]]
    of_rows: bool
    style: Style
    palette: Sequence[Colour]

    def runs(self, line: int) -> Sequence[Run]:
        return self.lines[line] or [Run(0)] * (self.style.zero and not self.palette)

    def slots(self, line: int) -> list[float]:
        """The room that each number takes along its lane."""
        style = self.style
        pitch = style.row_pitch if self.of_rows else style.column_pitch
        texts = [str(run.length) + "," * style.commas for run in self.runs(line)]
        return [pitch or style.pen.width(text) + style.row_gap for text in texts]

    def depth(self) -> float:
        deepest = max(sum(self.slots(line)) for line in range(len(self.lines)))
        pitch = self.style.row_pitch if self.of_rows else self.style.column_pitch
        deepest += self.style.spare_slots * (pitch or 0)
        return max(deepest, self.style.cell) + 2 * self.style.margin

    def ends(self, line: int) -> Array:
        """How far from the near end of its lane each number begins, and the last one ends."""
        style, ends = self.style, np.cumsum([0, *self.slots(line)])
        return ends + (
            self.depth() - ends[-1] - style.margin if style.from_far_end else style.margin
        )


@dataclass(frozen=True)
class BandPainter:
    canvas: Canvas
    grid: Grid
    band: Band
    side: int
    rng: np.random.Generator

    def area(self, first: float, last: float, near: float, far: float) -> Box:
        """From line `first` to `last`, and from `near` to `far` pixels away from the board."""
        grid = self.grid
        across, along = (grid.ys, grid.xs) if self.band.of_rows else (grid.xs, grid.ys)
        a, b = np.interp([first, last], np.arange(len(across)), across)
        edge = along[0 if self.side < 0 else -1] + self.side * self.band.style.band_gap
        c, d = sorted([edge + self.side * near, edge + self.side * far])
        return (c, a, d, b) if self.band.of_rows else (a, c, b, d)

    def lanes(self) -> list[Box]:
        gap, lines = self.band.style.band_gap, range(len(self.band.lines))
        return [
            self.area(n, n + 1, -gap, self.band.ends(n)[-1]) for n in lines if self.band.runs(n)
        ]

    def draw_holders(self) -> None:
        style, canvas, count = self.band.style, self.canvas, len(self.band.lines)
        depth, colour = self.band.depth(), style.holder_colour
        if style.strip:
            canvas.box(self.area(0, count, -style.band_gap, 0), style.strip)
        if style.holder in ("boxes", "lanes"):
            canvas.box(self.area(0, count, 0, depth), colour)
        for line in range(count):
            if style.holder == "pills":
                pill = self.area(line + 0.06, line + 0.94, style.margin / 2, depth)
                canvas.box(pill, colour, style.rounding * 2)
            elif style.holder == "stripes":
                shade = mix(colour, opposite(style.ink), 0.45 * (line % 2))
                canvas.box(self.area(line, line + 1, 0, depth), shade)

    def draw_dividers(self) -> None:
        style, count, depth = self.band.style, len(self.band.lines), self.band.depth()
        if style.holder == "boxes":
            pitch = style.row_pitch if self.band.of_rows else style.column_pitch
            for away in np.arange(0, depth + 1, pitch):
                self.canvas.rule(self.area(0, count, away, away), style.line_width, style.line)
        if style.holder in ("boxes", "lanes"):
            for line in range(count + 1):
                self.canvas.rule(
                    self.area(line, line, -style.band_gap * bool(style.strip), depth),
                    *line_look(style, line, count, style.block),
                )
            if style.holder == "boxes" or self.rng.random() < 0.5:
                self.canvas.rule(self.area(0, count, depth, depth), style.border_width, style.major)

    def draw_numbers(self, finished: float, shrink: bool, tint: Colour, hand: Hand | None) -> None:
        style, palette = self.band.style, self.band.palette
        room = 1 if self.band.of_rows and not style.row_pitch else style.two_digit_room
        for line in range(len(self.band.lines)):
            runs, ends = self.band.runs(line), self.band.ends(line)
            ends = ends[0] + ends[-1] - ends if self.side < 0 else ends
            whole_line = self.rng.random() < finished
            for i, run in enumerate(runs):
                box = self.area(line, line + 1, ends[i], ends[i + 1])
                ink = style.two_digit_ink if run.length > 9 and style.two_digit_ink else style.ink
                if style.holder == "ragged":
                    self.canvas.box(box, style.holder_colour)
                    self.canvas.frame(box, style.line_width, style.line)
                if palette and style.colour_boxes:
                    gap = style.line_width / 2
                    inner = box[0] + gap, box[1] + gap, box[2] - gap, box[3] - gap
                    self.canvas.box(inner, palette[run.colour], style.rounding / 2)
                    ink = opposite(palette[run.colour])
                elif palette:
                    ink = palette[run.colour]
                comma = style.commas and self.band.of_rows and i < len(runs) - 1
                text = str(run.length) + "," * comma
                pen = fitted(style.pen, text, (box[2] - box[0]) * room, shrink)
                done = not palette and (whole_line or self.rng.random() < finished / 2)
                self._number(text, box, pen, ink, style.finished if done else "plain", tint, hand)

    def _number(
        self, text: str, box: Box, pen: Pen, ink: Colour, look: str, tint: Colour, hand: Hand | None
    ) -> None:
        centre = np.array([box[0] + box[2], box[1] + box[3]]) / 2
        opacity = 0.18 + tint[0] / 700 if look == "grey" else 1
        self.canvas.text(text, centre[0], centre[1], pen, tint if look == "tint" else ink, opacity)
        reach = np.array([pen.width(text) / 2 + 0.15 * pen.height, pen.height * 0.6])
        cancel(self.canvas, look, centre, reach, hand, ink if tint[1] % 2 else tint)


_CANCELLING: dict[str, list[list[tuple[float, float]]]] = {
    "strike": [[(-1, 0), (1, 0)]],
    "slash": [[(-1, 1), (1, -1)]],
    "cross": [[(-1, 1), (1, -1)], [(-1, -1), (1, 1)]],
    "tick": [[(0, 0.6), (0.4, 1.1), (1.2, 0.1)]],
    "backslash": [[(-1, -1), (1, 1)]],
    "two slashes": [[(-1.2, 0.6), (0.7, -1)], [(-0.7, 1), (1.2, -0.6)]],
    "ring": [[(1.3 * np.cos(turn), 1.3 * np.sin(turn)) for turn in np.arange(1, 7.8, 0.55)]],
    "scribble": [[((-1) ** i, i / 3.5 - 1 - 0.2 * (-1) ** i) for i in range(8)]],
}


def cancel(
    canvas: Canvas, look: str, centre: Array, reach: Array, hand: Hand | None, ink: Colour
) -> None:
    """Strike a number off: by hand, or as an app does, in `ink`."""
    for stroke in _CANCELLING.get(look, ()):
        points = np.array(stroke) * reach + centre
        if hand:
            hand.stroke(canvas, points)
        else:
            canvas.path(points, reach[1] / 7.8, ink, 0.85)


def draw_cell_clues(
    canvas: Canvas,
    grid: Grid,
    style: Style,
    numbers: Sequence[Sequence[int]],
    labels: CellLabels,
    rng: np.random.Generator,
) -> None:
    cell, pen, ink = style.cell, style.pen, style.ink
    tile = None
    if rng.random() < (0.5 if style.grid == "tiles" else 0.06):
        tile = mix(style.board, contrasting(rng, style.board, 60), rng.choice([0.3, 1]))
        ink = opposite(tile)
    if style.circle:
        pen = replace(pen, height=max(6, min(pen.height, round(cell * style.circle * 1.25))))
    room = cell * (style.circle * rng.uniform(1.5, 2.1) or rng.uniform(0.8, 0.98))
    shrink, ring = rng.random() < 0.6, max(1, round(cell * rng.uniform(0.01, 0.05)))
    offset = rng.normal(0, 0.035 * cell, 2).clip(-0.06 * cell, 0.06 * cell)
    lettered = style.rare_looks and grid.shape in ((12, 12), (16, 16)) and rng.random() < 0.5
    for row, column in grid.cells():
        if not (number := numbers[row][column]):
            continue
        x, y = grid.centre(row, column)
        text = "?" if number < 0 else f"{number:X}" if lettered and number < 16 else str(number)
        labels.number((row, column), Content.PRINTED, text)
        if tile:
            canvas.box(grid.cell(row, column, tile_gap(style)), tile, style.rounding)
        if style.circle:
            canvas.circle(x, y, style.circle * cell - ring / 2, ink, ring)
            labels["shape"][row, column] = Shape.DOT if number > 0 else UNKNOWN
        if number < 0 and style.circle:
            canvas.symbols.append(Symbol("?", x, y, cell * 0.5, cell * 0.5))
        else:
            canvas.text(text, x + offset[0], y + offset[1], fitted(pen, text, room, shrink), ink)
