"""Looks at a picture coarsely, nearer where cells are too small, and then at each grid alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.detection.channels import LANE, STRIDE, USUAL_PITCH
from gridlens.vision.detection.grids import MARGIN, adopted, grids_in, measured
from gridlens.vision.detection.maps import Maps
from gridlens.vision.detection.surface import snapped
from gridlens.vision.grid import Grid
from gridlens.vision.mesh import Mesh, extended, unit_nodes
from gridlens.vision.pyramid import Pyramid

FIRST_PIXELS = 350_000
"""Of the largest view that shows the whole picture."""
_LARGEST_SCALE, _SMALLEST_VIEW, _MOST_PIXELS = 2.0, 28, 4_000_000
_FEWEST_SQUARES, _RIM = 10, 10
"""A patch of so many squares gets a nearer look, with so many more around it."""
_BLOCK, _NEARER = 4, 1.3
"""A false cell spans about so many true ones each way, and a look must be this much nearer."""
_FAINTEST = 0.3
"""The least `Grid.certainty`."""
_CELL, _LOOKS = round(USUAL_PITCH), 3
_LANES_CREDIT = 0.2
"""Of two views of one board, that which shows its lanes plainly goes first."""
_MOST_LANES = 120
"""More than this is graph paper, or a screen's pixels."""


def proposals(pyramid: Pyramid, pixels: int = FIRST_PIXELS) -> list[Grid]:
    """Every grid that shows at some scale, the likeliest first. Several may lie in one place."""
    scale = first = _scale_for(pyramid.size, pixels)
    grids: list[Grid] = []
    while scale * pyramid.size.min() >= _SMALLEST_VIEW:
        grids += _look(pyramid, np.array([(0, 0), pyramid.size]), scale, nearer=scale == first)
        scale /= 2
    return _ranked(grids)


def nearer_proposals(pyramid: Pyramid, around: Grid | None) -> list[Grid]:
    """Where no grid showed, or one gave no puzzle, the coarse view may have lost hairlines."""
    box, first = np.array([(0, 0), pyramid.size]), _scale_for(pyramid.size, FIRST_PIXELS)
    scale = min(2 * first, _LARGEST_SCALE)
    if around:
        nodes = extended(around.mesh, (1, 1, 1, 1)).nodes
        box = np.clip([nodes.min((0, 1)), nodes.max((0, 1))], 0, pyramid.size)
        scale = min(
            _BLOCK * USUAL_PITCH / around.mesh.pitch, _scale_for(np.ptp(box, axis=0), FIRST_PIXELS)
        )
    return _ranked(_look(pyramid, box, scale, nearer=True)) if scale > _NEARER * first else []


def _scale_for(size: Array, pixels: int) -> float:
    return float(min(_LARGEST_SCALE, (pixels / size.prod()) ** 0.5))


def _ranked(grids: Iterable[Grid]) -> list[Grid]:
    plain = (_upright(grid) for grid in grids if grid.certainty > _FAINTEST)
    return sorted(plain, key=lambda grid: -_promise(grid))


def _promise(grid: Grid) -> float:
    """The boxes of a Sudoku, or a part of a board, are plain grids too, but have fewer cells."""
    cells = grid.mesh.rows * grid.mesh.columns
    return float(grid.certainty**4 * cells**0.5 * (1 + _LANES_CREDIT * grid.lanes_both_ways))


def _look(pyramid: Pyramid, box: Array, scale: float, nearer: bool) -> Iterator[Grid]:
    """`box` holds two corners of a part of the picture."""
    level = max(0, int(-np.log2(scale)))
    (left, top), (right, bottom) = box = box.astype(int) >> level
    size = np.maximum(np.rint(np.ptp(box, axis=0) * 2**level * scale), 1).astype(int)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    maps = Maps.of(
        cv2.resize(pyramid.level(level)[top:bottom, left:right], size.tolist(), interpolation=how)
    )

    def in_picture(points: Array) -> Array:
        return np.asarray((points * np.ptp(box, axis=0) / size + box[0]) * 2**level)

    def lane_odds(points: Array) -> Array:
        in_view = ((points + 0.5) / 2**level - box[0]) * size / np.ptp(box, axis=0)
        is_seen = ((in_view > 0) & (in_view < size)).all(1)
        return np.asarray(maps.at(LANE, in_view[None] - 0.5)[0] * is_seen)

    for grid in grids_in(maps):
        if max(grid.mesh.rows, grid.mesh.columns) <= _MOST_LANES:
            yield replace(
                grid, mesh=Mesh(in_picture(grid.mesh.nodes + 0.5) - 0.5), lane_odds=lane_odds
            )
    if nearer and 2 * scale <= _LARGEST_SCALE:
        for part in _parts(maps.too_fine()):
            part = in_picture(np.clip(part * STRIDE, 0, size))
            if 0 < np.ptp(part, axis=0).prod() * (2 * scale) ** 2 <= _MOST_PIXELS:
                yield from _look(pyramid, part, 2 * scale, nearer)


def _parts(mask: Array) -> list[Array]:
    """The boxes around a mask's larger patches, each with a rim. Boxes that meet are joined."""
    boxes = np.zeros(mask.shape, np.uint8)
    for x, y, width, height, count in cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:]:
        if count >= _FEWEST_SQUARES:
            boxes[max(0, y - _RIM) : y + height + _RIM, max(0, x - _RIM) : x + width + _RIM] = 1
    return [
        its[:4].reshape(2, 2).cumsum(0) for its in cv2.connectedComponentsWithStats(boxes)[2][1:]
    ]


def _upright(grid: Grid) -> Grid:
    """Turned so that its rows run as nearly left to right as can be."""
    nodes = grid.mesh.nodes
    across, down = (nodes[:, -1] - nodes[:, 0]).mean(0), (nodes[-1] - nodes[0]).mean(0)
    across, down = across / np.hypot(*across), down / np.hypot(*down)
    return grid.turned(int(np.argmax([across[0], down[0], -across[0], -down[0]])))


def _straight_look(pyramid: Pyramid, mesh: Mesh) -> tuple[Maps, Mesh]:
    """The maps of the straightened grid and its margin, and the mesh of all that."""
    wide = extended(mesh, (MARGIN,) * 4)
    is_whole = pyramid.holds(wide.nodes).all()
    in_frame = None if is_whole else pyramid.holds(wide.pixels(_CELL, _CELL))
    return Maps.of(pyramid.straighten(wide, _CELL), in_frame), wide


def _back(grid: Grid, wide: Mesh) -> Grid:
    """A grid of a straightened view, in the picture."""
    columns, rows = np.moveaxis((grid.mesh.nodes + 0.5) / _CELL, 2, 0)
    return replace(grid, mesh=Mesh(wide.points(rows, columns)))


def _kept(maps: Maps, mesh: Mesh) -> Grid:
    """The grid of a straightened view, if it has the size that the view was made for."""
    plain = Mesh((unit_nodes(*mesh.shape) + MARGIN) * _CELL - 0.5)
    return measured(maps, adopted(maps, plain)[0])


def refined(pyramid: Pyramid, grid: Grid) -> Grid | None:
    """A proposal seen straight and at the best scale, which settles its mesh and its size."""
    for _ in range(_LOOKS):
        (maps, wide), before = _straight_look(pyramid, grid.mesh), grid
        found = max([*map(_upright, grids_in(maps)), _kept(maps, grid.mesh)], key=_promise)
        grid = replace(_back(found, wide), lane_odds=grid.lane_odds)
        if grid.mesh.rows <= before.mesh.rows + 1 and grid.mesh.columns <= before.mesh.columns + 1:
            break
    return replace(grid, mesh=snapped(pyramid, grid.mesh)) if grid.certainty > _FAINTEST else None


def placed(pyramid: Pyramid, corners: Array, rows: int, columns: int) -> Grid:
    """The grid whose size is known, and roughly its corners, clockwise from the top-left."""
    mesh = Mesh.from_corners(corners, rows, columns)
    for _ in range(_LOOKS):
        maps, wide = _straight_look(pyramid, mesh)
        grid = _back(_kept(maps, mesh), wide)
        mesh = grid.mesh
    return replace(grid, mesh=snapped(pyramid, mesh), edge_costs=np.full((4, 2), np.inf))
