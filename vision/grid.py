"""A play area as the rest of `vision` takes it: its mesh, its family and its rivals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import product

import numpy as np

from gridlens.vision import Array
from gridlens.vision.mesh import Mesh, extended

SMALLEST = 3
"""Lines each way."""
_RIVAL_COST, _MOST_RIVALS = 4.5, 3
_KEYPAD = 4
"""So many rows of keys may continue the columns of a square board."""
_FOREIGN, _STRIP = 0.75, 2.5
"""A probability, and times as long as wide."""
_UNSURE, _SQUARE = 2.5, 2.0
"""Costs: of a rival that leaves the size unsettled, and of being a line off square."""


class Family(IntEnum):
    LINES = 0
    """Clues stand beside the rows and columns."""
    CELLS = 1
    OTHER = 2
    """A crossword, a chessboard, a keypad or the like."""


@dataclass(frozen=True, eq=False)
class Grid:
    """A play area. Sides are counted top, left, bottom, right."""

    mesh: Mesh
    certainty: float
    """From 0 to 1: how plainly its cells' centres show."""
    family: Array
    """The probability of each `Family`."""
    lanes: Array
    """For each side, the share of the lines that have a nonogram's clues there."""
    edge_costs: Array
    """For each side, the cost of one line fewer and of one line more."""
    lane_odds: Callable[[Array], Array] | None = None
    """For points of the picture around it, the log odds that each lies in a lane of clues."""

    @property
    def is_foreign(self) -> bool:
        """A table of numbers looks so too, and may be a Hitori."""
        return bool(self.family[Family.OTHER] > _FOREIGN)

    @property
    def is_logo(self) -> bool:
        return self.is_foreign and max(self.mesh.shape) > _STRIP * min(self.mesh.shape)

    @property
    def shows_clues(self) -> bool:
        """Whether it seems to have clues, legible or not."""
        return bool(self.family[Family.CELLS] > 0.5 or self.shows_lanes)

    @property
    def shows_lanes(self) -> bool:
        return self.lanes_both_ways > 0.4

    @property
    def lanes_both_ways(self) -> float:
        top, left, bottom, right = self.lanes
        return float(min(max(top, bottom), max(left, right)))

    @property
    def is_given(self) -> bool:
        """Whether the user has said where it ends."""
        return bool(np.isinf(self.edge_costs).all())

    @property
    def clues_beside(self) -> float:
        """The probability that its clues stand beside its lines, and not in its cells."""
        return float(self.family[Family.LINES] + self.lanes_both_ways) / 2

    @property
    def unsure_edges(self) -> Array:
        """As `edge_costs`: where the board may well have a line fewer, or a line more."""
        moves = np.array([-np.eye(4), np.eye(4)]).swapaxes(0, 1)
        # A square stays one if a side beside this one moves too, and one strip may cause both.
        beside = np.minimum(*(np.roll(self.edge_costs, step, axis=0) for step in (1, -1)))
        alone, both = self.edge_costs + self._shape_cost(moves), np.maximum(self.edge_costs, beside)
        return np.asarray(np.minimum(alone, both) < _UNSURE)

    def _shape_cost(self, moves: Array) -> Array:
        """For moving each side outwards by so many lines. Most boards are square."""
        oblong = self.mesh.rows - self.mesh.columns
        return np.asarray(_SQUARE * ((oblong == 0) - 1.0 * (moves @ (1, -1, 1, -1) == -oblong)))

    def _rearranged(self, mesh: Mesh, sides: Array) -> Grid:
        return replace(self, mesh=mesh, lanes=self.lanes[sides], edge_costs=self.edge_costs[sides])

    def turned(self, quarters: int) -> Grid:
        return self._rearranged(self.mesh.turned(quarters), np.roll(range(4), quarters))

    def mirrored(self) -> Grid:
        """The grid whose straightened picture has left and right exchanged."""
        return self._rearranged(Mesh(self.mesh.nodes[:, ::-1].copy()), np.array([0, 3, 2, 1]))

    def rivals(self) -> Iterator[Grid]:
        """The likeliest play areas with a line more or fewer at some sides."""
        costs = np.insert(self.edge_costs, 1, 0, axis=1)
        moves = np.array([its for its in product((-1, 0, 1), repeat=4) if any(its)])
        totals = costs[range(4), moves + 1].sum(1)
        likeliest = np.argsort(totals + self._shape_cost(moves), kind="stable")[:_MOST_RIVALS]
        moves = moves[likeliest[totals[likeliest] < _RIVAL_COST]]
        if 1 < (keys := self.mesh.rows - self.mesh.columns) <= _KEYPAD and not self.is_given:
            moves = np.vstack([moves, (0, 0, -keys, 0)])
        wide = extended(self.mesh, (1, 1, 1, 1))
        for top, left, bottom, right in moves.tolist():
            mesh = wide.part(1 - top, 1 - left, wide.rows - 1 + bottom, wide.columns - 1 + right)
            if min(mesh.shape) >= SMALLEST:
                # Going back gains what the move cost. Going further was not measured.
                move = np.sign([top, left, bottom, right])
                edge_costs, moved = self.edge_costs.copy(), np.flatnonzero(move)
                edge_costs[moved] = np.inf
                edge_costs[moved, (1 - move[moved]) // 2] = -costs[moved, move[moved] + 1]
                yield replace(self, mesh=mesh, edge_costs=edge_costs)
