"""From the network's maps to play areas, each with the odds that it ends where it seems to."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from gridlens.vision import Array
from gridlens.vision.detection import channels
from gridlens.vision.detection.maps import Maps
from gridlens.vision.detection.surface import fitted
from gridlens.vision.grid import SMALLEST, Family, Grid
from gridlens.vision.inference import probability
from gridlens.vision.mesh import Mesh, extended

MARGIN = 3
"""Cells around a mesh in which the play area may go on."""
_ROUNDS = 4
_ADOPTED = 0.3
"""A centre within so many cells of where the mesh expects one belongs to it."""
_FAINT_GROUP, _FAINT_BOARD = 0.42, 0.35
"""Mean probabilities of centres, below which a group is texture and a board is not grown."""
_SUREST = 1e-5
_FEW = 8
"""More cells than this, left over from a group, may be a grid that touches the first."""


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
    # Each side's line of cells just outside, and just inside. A thumb may spoil one cell of it.
    lines = (np.sort(np.rot90(area, -side)[:2, 1:-1]) for side in range(4))
    outer = np.array(
        [(beyond[: max(1, len(beyond) - 1)].mean(), last.mean()) for beyond, last in lines], float
    )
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
            if min(mesh.rows, mesh.columns) < SMALLEST:
                break
            mesh, found = adopted(maps, mesh)
            is_faint = maps.weights[found].sum() < _FAINT_BOARD * mesh.rows * mesh.columns
            if is_faint or mesh.shape == before.shape:
                break
        if min(mesh.rows, mesh.columns) >= SMALLEST and mesh.is_flat and not used[found].any():
            used[found] = True
            yield measured(maps, mesh)
            if (
                _FEW < (rest := ~used[numbers]).sum() < len(numbers)
                and np.ptp(places[rest], axis=0).min() > 1
            ):
                groups.append((numbers[rest], places[rest]))
