"""A drawn picture, with the truth about all that is in it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.vision.grid import Family
from training.canvas import Box, Symbol
from training.cell_labels import CellLabels

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array
    from gridlens.solve.puzzle import Board, Puzzle


@dataclass(frozen=True)
class Grid:
    """The positions of the vertical and horizontal lines."""

    xs: Array
    ys: Array

    @property
    def outline(self) -> Box:
        return self.xs[0], self.ys[0], self.xs[-1], self.ys[-1]

    @property
    def nodes(self) -> Array:
        return np.dstack(np.meshgrid(self.xs, self.ys)) - 0.5

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys) - 1, len(self.xs) - 1

    @property
    def pitch(self) -> float:
        """The side of a square as large as the mean cell."""
        return float(np.sqrt(np.diff(self.xs).mean() * np.diff(self.ys).mean()))

    def cell(self, row: int, column: int, inset: float = 0) -> Box:
        xs, ys = self.xs, self.ys
        return xs[column] + inset, ys[row] + inset, xs[column + 1] - inset, ys[row + 1] - inset

    def centre(self, row: int, column: int) -> tuple[float, float]:
        return self.xs[column : column + 2].mean(), self.ys[row : row + 2].mean()

    def cells(self) -> list[tuple[int, int]]:
        return [(r, c) for r in range(len(self.ys) - 1) for c in range(len(self.xs) - 1)]


@dataclass(frozen=True)
class PlayArea:
    """One board."""

    grid: Grid
    family: Family
    puzzle: Puzzle | None = None
    marks: Board | None = None
    lanes: tuple[Box, ...] = ()
    """Where the clues of a nonogram stand: from the board to the far end of each line's."""
    labels: CellLabels | None = None

    def moved(self, zoom: float, x: float, y: float) -> PlayArea:
        lanes = np.reshape(self.lanes, (-1, 4)) * zoom + (x, y, x, y)
        grid = Grid(self.grid.xs * zoom + x, self.grid.ys * zoom + y)
        return replace(self, grid=grid, lanes=tuple(map(tuple, lanes.tolist())))


def foreign_area(grid: Grid) -> PlayArea:
    """A crossword, a keypad or the like."""
    return PlayArea(grid, Family.OTHER, labels=CellLabels.foreign(*grid.shape))


@dataclass(frozen=True)
class Scene:
    image: Array
    areas: list[PlayArea] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    covers: list[Array] = field(default_factory=list)
    """The outline of each thing that lies over the picture, such as a toast or a thumb."""
    is_print: bool = False

    @property
    def nodes(self) -> Array:
        """The true corners of the first play area's cells, as in `Placement.nodes`."""
        return self.areas[0].grid.nodes

    def moved(self, image: Array, zoom: float, x: float, y: float) -> Scene:
        """The same labels for a picture in which this one is scaled and then shifted."""
        symbols = [
            replace(
                s, x=s.x * zoom + x, y=s.y * zoom + y, width=s.width * zoom, height=s.height * zoom
            )
            for s in self.symbols
        ]
        areas = [area.moved(zoom, x, y) for area in self.areas]
        covers = [cover * zoom + (x, y) for cover in self.covers]
        return Scene(image, areas, symbols, covers, self.is_print)

    def resized(self, zoom: float) -> Scene:
        how = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
        image = cv2.resize(self.image, None, fx=zoom, fy=zoom, interpolation=how)
        return self.moved(image, zoom, 0, 0)

    def cropped(self, box: Box) -> Scene:
        size = self.image.shape[1::-1]
        left, top, right, bottom = np.clip(np.rint(box).astype(int), 0, size * 2).tolist()
        return self.moved(self.image[top:bottom, left:right].copy(), 1, -left, -top)
