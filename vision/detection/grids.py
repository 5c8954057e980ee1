"""From the network's maps to play areas, each with the odds that it ends where it seems to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from gridlens.vision.detection import channels
from gridlens.vision.detection.channels import Family
from gridlens.vision.detection.maps import Maps
from gridlens.vision.detection.surface import fitted
from gridlens.vision.inference import probability
from gridlens.vision.mesh import Mesh, extended

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

MARGIN = 3
"""Cells around a mesh in which the play area may go on."""
_SMALLEST, _ROUNDS = 3, 4
_ADOPTED = 0.3
"""A centre within so many cells of where the mesh expects one belongs to it."""
_RIVAL_COST, _MOST_RIVALS = 4.5, 3
_KEYPAD = 4
"""So many rows of keys may continue the columns of a square board."""
_FAINT_GROUP, _FAINT_BOARD = 0.42, 0.35
"""Mean probabilities of centres, below which a group is texture and a board is not grown."""
_FOREIGN, _STRIP = 0.75, 2.5
"""A probability, and times as long as wide."""
_UNSURE, _SQUARE = 2.5, 2.0
"""Costs: of a rival that leaves the size unsettled, and of being a line off square."""
_SUREST = 1e-5
_FEW = 8
"""More cells than this, left over from a group, may be a grid that touches the first."""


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
        return np.asarray(self.edge_costs + self._shape_cost(moves) < _UNSURE)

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
            if min(mesh.shape) >= _SMALLEST:
                # Going back gains what the move cost. Going further was not measured.
                move = np.sign([top, left, bottom, right])
                edge_costs, moved = self.edge_costs.copy(), np.flatnonzero(move)
                edge_costs[moved] = np.inf
                edge_costs[moved, (1 - move[moved]) // 2] = -costs[moved, move[moved] + 1]
                yield replace(self, mesh=mesh, edge_costs=edge_costs)


def _best_rectangle(gain: Array) -> tuple[int, int, int, int]:
    sums = np.pad(gain.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    tops, bottoms = np.triu_indices(len(sums), 1)
    bands = sums[bottoms] - sums[tops]
    rise = bands - np.minimum.accumulate(bands, axis=1)
    band, right = np.unravel_index(rise.argmax(), rise.shape)
    return int(tops[band]), int(bands[band, : right + 1].argmin()), int(bottoms[band]), int(right)


def _parted(maps: Maps, mesh: Mesh) -> Mesh:
    """Where a border runs through it, two grids touch. This is the larger."""
    for turn in (0, 1) if min(mesh.rows, mesh.columns) else ():
        nodes = mesh.turned(turn).nodes
        lines = probability(maps.at(channels.BORDER, (nodes[:, 1:] + nodes[:, :-1]) / 2)).mean(1)
        if len(inner := lines[2:-2]) and inner.max() > 0.5:
            at = 2 + int(inner.argmax())
            return _parted(maps, Mesh(max(nodes[: at + 1], nodes[at:], key=len)).turned(-turn))
    return mesh


def adopted(maps: Maps, mesh: Mesh) -> tuple[Mesh, Array]:
    """The mesh moved onto the centres that lie near its own, and their numbers."""
    numbers = maps.nearest(mesh.centres(), _ADOPTED * min(mesh.cell_size()))
    places, found = np.argwhere(numbers >= 0)[:, ::-1], numbers[numbers >= 0]
    if len(found) < numbers.size / 4 or np.linalg.matrix_rank(places - places[0]) < 2:
        return mesh, found
    return fitted(places, maps.centres[found], maps.weights[found], *numbers.shape), found


def measured(maps: Maps, mesh: Mesh) -> Grid:
    wide = extended(mesh, (1, 1, 1, 1)).centres()
    area, lane, heat = (
        probability(maps.at(n, wide)) for n in (channels.AREA, channels.LANE, channels.CENTRE)
    )
    # Each side's line of cells just outside, and just inside.
    outer = np.array([np.rot90(area, -side)[:2, 1:-1].mean(1) for side in range(4)], float)
    outside, inside = (np.log(outer + _SUREST) - np.log(1 - outer + _SUREST)).T
    lanes = np.array([np.rot90(lane, -side)[0, 1:-1].mean() for side in range(4)])
    logits = np.array([maps.at(channels.FAMILY.start + n, wide[1:-1, 1:-1]) for n in Family])
    family = np.exp(logits - np.logaddexp.reduce(logits)).mean((1, 2))
    certainty = float(heat[1:-1, 1:-1].mean())
    return Grid(mesh, certainty, family, lanes, np.column_stack([inside, -outside]))


def grids_in(maps: Maps) -> Iterator[Grid]:
    """Each group of centres, grown or cut to the rectangle that is likeliest to be a play area."""
    used = np.zeros(len(maps.centres), bool)
    for numbers, places in (groups := maps.groups()):
        if used[numbers].mean() > 0.5 or maps.weights[numbers].mean() < _FAINT_GROUP:
            continue
        places = places - places.min(0)
        mesh = fitted(
            places, maps.centres[numbers], maps.weights[numbers], *places.max(0)[::-1] + 1
        )
        for _ in range(_ROUNDS):
            wide = extended(mesh, (MARGIN,) * 4)
            centres = wide.centres()
            in_view = (
                (centres > 0) & (centres < channels.STRIDE * np.array(maps.planes.shape[:0:-1]))
            ).all(2)
            taken = np.append(used, False)[maps.nearest(centres, _ADOPTED * wide.pitch)]
            gain = probability(maps.at(channels.AREA, centres)) * (in_view & ~taken) - 0.5
            before, mesh = mesh, _parted(maps, wide.part(*_best_rectangle(gain)))
            if min(mesh.rows, mesh.columns) < _SMALLEST:
                break
            mesh, found = adopted(maps, mesh)
            is_faint = maps.weights[found].sum() < _FAINT_BOARD * mesh.rows * mesh.columns
            if is_faint or mesh.shape == before.shape:
                break
        if min(mesh.rows, mesh.columns) >= _SMALLEST and mesh.is_flat and not used[found].any():
            used[found] = True
            yield measured(maps, mesh)
            if (
                _FEW < (rest := ~used[numbers]).sum() < len(numbers)
                and np.ptp(places[rest], axis=0).min() > 1
            ):
                groups.append((numbers[rest], places[rest]))
