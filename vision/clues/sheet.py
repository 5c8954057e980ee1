"""The picture around one grid, turned upright, from which any area can be read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridlens.shared.budget import Budget
from gridlens.shared.structure import Structure
from gridlens.vision import Array
from gridlens.vision.grid import Family, Grid
from gridlens.vision.mesh import Mesh, extended, sample
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.reader import tints
from gridlens.vision.reader.cell_channels import FOREIGN
from gridlens.vision.reader.cells import Cells, read_cells
from gridlens.vision.reader.digits import FAINTEST, cast_votes, gather
from gridlens.vision.reader.structure import structure_of
from gridlens.vision.reader.symbols import Symbol

COARSE_CELL = 26
"""Pixels a cell for a first look, at which the network knows digits of any usual size."""
_FAINTEST_IN_ONE_VIEW = -3.5
_BEST_HEIGHTS = (11.5, 14.5, 18.0)
"""Digit heights in pixels for a close look. Views at several sizes seldom share a mistake."""
_CONTEXT = 16
"""Pixels around an area that the network needs to see."""
_SMALLEST_DIGIT = 0.14
"""In cells."""
SURELY_MARKED = 3.0
"""Of `Sheet.marked`. A player's strokes can pass for a 1, a 4 or a 7."""
_PERHAPS = 0.25
"""A probability. Blurred digits seldom pass for another game with both networks."""
_LARGEST_FOREIGN = 700
"""Cells of a large crossword. More are not worth the cell network's time."""
_WORK_PER_PIXEL = 0.5
"""Of a picture that the network reads, in the units of `Budget`."""
_WORK_PER_CELL = 250
"""That the cell network sees."""
_TONE_CELL, _STRONGEST_PIXELS = 28, 6

Renamer = Callable[["Sheet", list[Symbol]], None]
"""Another engine, which replaces the network's names for the digits."""


class Window(NamedTuple):
    """Cells of the upright grid. They may lie outside it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def cell_count(self) -> int:
        return self.height * self.width

    def grown(self, cells: int) -> Window:
        return Window(self.top - cells, self.left - cells, self.bottom + cells, self.right + cells)

    def beside(self, side: int) -> Window:
        """The line of cells just outside a side, counted in the order of the fields."""
        sides = list(self.moved(side, 1))
        sides[(side + 2) % 4] = self[side]
        return Window(*sides)

    def moved(self, side: int, outwards: int) -> Window:
        sides = list(self)
        sides[side] += outwards if side >= 2 else -outwards
        return Window(*sides)

    def holds(self, symbol: Symbol) -> bool:
        return self.top <= symbol.y < self.bottom and self.left <= symbol.x < self.right


def close_views(digit_height: float) -> list[int]:
    """Pixels a cell for each view of a close look at digits of this height in cells."""
    return [round(height / max(digit_height, _SMALLEST_DIGIT)) for height in _BEST_HEIGHTS]


@dataclass(eq=False)
class Sheet:
    pyramid: Pyramid
    found: Grid
    budget: Budget
    turn: int = 0
    """Anticlockwise quarter turns that stand the grid upright."""
    rename: Renamer | None = None
    coarse_cell: int = COARSE_CELL
    """Pixels a cell for a first look at this sheet's digits."""
    _cells: dict[tuple[Grid, int], Cells] = field(default_factory=dict)
    """By grid and turn. Copies of the sheet share it."""
    _margins: Array = field(default_factory=lambda: np.zeros(4, int), init=False)
    _mesh: Mesh | None = field(default=None, init=False)

    @property
    def image(self) -> Array:
        return self.pyramid.image

    @cached_property
    def grid(self) -> Grid:
        return self.found.turned(self.turn)

    @property
    def board(self) -> Window:
        return Window(0, 0, self.grid.mesh.rows, self.grid.mesh.columns)

    def _cover(self, area: Window) -> Mesh:
        board = self.board
        needed = [-area.top, -area.left, area.bottom - board.bottom, area.right - board.right]
        if self._mesh is None or (needed > self._margins).any():
            self._margins = np.maximum(self._margins, needed)
            self._mesh = extended(self.grid.mesh, tuple(self._margins.tolist()))
        return self._mesh

    def mesh(self, area: Window) -> Mesh:
        whole, (top, left) = self._cover(area), self._margins[:2]
        return whole.part(area.top + top, area.left + left, area.bottom + top, area.right + left)

    def points(self, ys: Array | Sequence[float], xs: Array | Sequence[float]) -> Array:
        """Image points of places in or near an area that has been read."""
        whole, (top, left) = self._cover(self.board), self._margins[:2]
        return whole.points(np.add(ys, top), np.add(xs, left))

    def quad(self, top: float, left: float, bottom: float, right: float) -> Array:
        return self.points([top, top, bottom, bottom], [left, right, right, left])

    def turned(self, turn: int) -> Sheet:
        return self if turn == self.turn else replace(self, turn=turn)

    @property
    def cells(self) -> Cells:
        """What the cell network sees on the board."""
        if (key := (self.found, self.turn)) not in self._cells:
            self.budget.charge(_WORK_PER_CELL * self.board.cell_count)
            self._cells[key] = read_cells(self.pyramid, self.mesh(self.board.grown(1)))
        return self._cells[key]

    @property
    def known_cells(self) -> Cells | None:
        """`cells`, if the network has already been run."""
        return self._cells.get((self.found, self.turn))

    @property
    def is_foreign(self) -> bool:
        """Whether it looks like no puzzle of ours."""
        grid = self.grid
        if grid.is_logo or grid.shows_lanes or self.board.cell_count > _LARGEST_FOREIGN:
            return grid.is_foreign
        return bool(grid.family[Family.OTHER] > _PERHAPS and self.cells.odds(FOREIGN).mean() > 0)

    @cached_property
    def structure(self) -> Structure:
        return structure_of(self.cells, self.picture(self.board, tints.CELL))

    def marked(self, symbol: Symbol) -> float:
        """The cost of taking a symbol for print where its cell looks marked by the player."""
        inside = self.board.holds(symbol)
        return float(self.cells.marked[int(symbol.y), int(symbol.x)]) if inside else 0.0

    @property
    def is_played(self) -> bool:
        """Whether some cells are plainly crossed or shaded."""
        return bool((self.cells.marked > SURELY_MARKED).sum() > 1)

    @cached_property
    def tones(self) -> tuple[Array, Array]:
        """For each cell, the colour of its ground, and its strongest ink's contrast from 0 to 1."""
        (rows, columns), side = self.grid.mesh.shape, _TONE_CELL
        cells = self.picture(self.board, side).reshape(rows, side, columns, side, 3).swapaxes(1, 2)
        rim = round(side * (0.15 + 0.35 * self.structure.gap))
        inner = cells[:, :, rim:-rim, rim:-rim]
        # A bold digit can fill most of the middle.
        around = np.concatenate([inner[:, :, [0, -1]], inner.swapaxes(2, 3)[:, :, [0, -1]]], 2)
        grounds, inner = np.median(around, axis=(2, 3)), inner.reshape(rows, columns, -1, 3)
        strongest = np.sort(np.abs(inner - grounds[:, :, None]).max(3))[..., -_STRONGEST_PIXELS]
        return grounds, strongest / (np.maximum(grounds.max(2), strongest) + 16)

    def picture(self, area: Window, cell: int) -> Array:
        return self.pyramid.straighten(self.mesh(area), cell)

    def votes(self, picture: Array, cell: int, top: float, left: float, faintest: float) -> Array:
        """The network's votes on a straightened picture whose first cell is at (top, left)."""
        self.budget.charge(_WORK_PER_PIXEL * picture.shape[0] * picture.shape[1])
        return cast_votes(picture, cell, top, left, faintest)

    def read(
        self, area: Window, views: Sequence[int] = (COARSE_CELL,), faintest: float | None = None
    ) -> list[Symbol]:
        """The symbols in an area, seen once for each number of pixels a cell in `views`."""
        seen = area.grown(1)
        faintest = faintest or (FAINTEST if len(views) > 1 else _FAINTEST_IN_ONE_VIEW)
        votes = []
        for cell in views:
            cut = max(1, cell - _CONTEXT)
            picture = self.picture(seen, cell)[cut:-cut, cut:-cut]
            votes.append(
                self.votes(picture, cell, seen.top + cut / cell, seen.left + cut / cell, faintest)
            )
        return [symbol for symbol in gather(votes) if area.holds(symbol)]

    def named(self, symbols: list[Symbol]) -> list[Symbol]:
        if self.rename:
            self.rename(self, symbols)
        return symbols

    def patches(self, symbols: Sequence[Symbol], width: int, height: int, reach: float) -> Array:
        """Each symbol's surroundings from the picture itself, `reach` times its height."""
        y, x, size = np.array([(s.y, s.x, s.height * reach / height) for s in symbols]).T
        centre, below, beside = self.points([y, y + size, y], [x, x, x + size]).astype(np.float32)
        down, across = (np.arange(n, dtype=np.float32) - (n - 1) / 2 for n in (height, width))
        steps = np.stack(np.meshgrid(across, down), axis=2).reshape(-1, 2)
        where = centre[:, None] + steps @ np.stack([beside - centre, below - centre], axis=1)
        return sample(self.image, where).reshape(len(symbols), height, width, 3)
