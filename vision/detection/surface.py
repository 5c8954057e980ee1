"""The smooth model of a page: a homography for its pose and a spline for its bends."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.mesh import Mesh, extended, pose, transformed, unit_nodes
from gridlens.vision.pyramid import Pyramid

_CELLS_PER_KNOT, _MOST_SPANS = 2, 8
_STIFFNESS = 0.4
"""The cost of bending the spline, against one centre that is a cell off."""
_OUTLIER = 0.08
"""A centre so many cells from the surface has half its weight."""
_LEVEL = 0.05
"""In a screenshot, nine centres in ten are within so many cells of a level or upright line."""
_CELL, _SNAP = 24, 0.08
"""Pixels a cell at which lines are sought, and about the most cells by which one is moved."""


def _roughness(count: int, order: int) -> Array:
    difference = np.diff(np.eye(count), order, axis=0)
    return np.asarray(difference.T @ difference)


@cache
def _penalty(m: int, n: int) -> Array:
    """For bending and twisting a spline of m by n coefficients."""
    bends = np.kron(_roughness(m, 2), np.eye(n)) + np.kron(np.eye(m), _roughness(n, 2))
    twists = 2 * np.kron(_roughness(m, 1), _roughness(n, 1))
    return np.asarray(_STIFFNESS * (bends + twists) + 1e-4 * np.eye(m * n))


def _basis(positions: Array, cells: int) -> Array:
    """Cubic B-splines over 0 to `cells`, as (position, spline)."""
    spans = int(np.clip(round(cells / _CELLS_PER_KNOT), 1, _MOST_SPANS))
    away = np.abs(positions[:, None] * spans / cells - np.arange(-1, spans + 2))
    return np.asarray((np.maximum(2 - away, 0) ** 3 - 4 * np.maximum(1 - away, 0) ** 3) / 6)


def _between(values: Array) -> Array:
    """From a value for each lane, one for each line. An outer line goes with its lane."""
    return np.concatenate([values[:1], (values[1:] + values[:-1]) / 2, values[-1:]])


def _bends(values: Array, weights: Array) -> Array:
    """From how far each cell lies across its lane, how far each node does.

    Besides the spline, each lane has a shift, which takes up thick rules and gaps between boxes.
    """
    lanes, cells = values.shape
    down, along = (_basis(np.arange(count) + 0.5, count) for count in values.shape)
    m, n = down.shape[1], along.shape[1]
    down_pairs = (down[:, :, None] * down[:, None]).reshape(lanes, -1)
    along_pairs = (along[:, :, None] * along[:, None]).reshape(cells, -1)
    shifts, trust = np.zeros((lanes, 1)), weights
    for _ in range(3):
        normal = (down_pairs.T @ trust @ along_pairs).reshape(m, m, n, n).transpose(0, 2, 1, 3)
        target = down.T @ (trust * (values - shifts)) @ along
        spline = np.linalg.solve(
            normal.reshape(m * n, -1) + _penalty(m, n), target.ravel()
        ).reshape(m, n)
        left = values - down @ spline @ along.T
        shifts = (trust * left).sum(1, keepdims=True) / (trust.sum(1, keepdims=True) + 1)
        trust = weights / (1 + ((left - shifts) / _OUTLIER) ** 2)
    down, along = (_basis(np.arange(count + 1.0), count) for count in values.shape)
    return np.asarray(down @ spline @ along.T + _between(shifts))


def _level_lines(lanes: Array, positions: Array, weights: Array, count: int) -> Array | None:
    """Where the lines lie, if all the centres of each lane have the same position."""
    basis = np.array([lanes + 0.5, np.ones(len(lanes))]) * weights
    step, start = np.linalg.solve(basis @ basis.T, basis @ (positions * weights))
    off = (positions - start) / step - lanes - 0.5
    shifts = np.bincount(lanes, weights * off, count) / (np.bincount(lanes, weights, count) + 0.5)
    if np.mean(np.abs(off - shifts[lanes]) > _LEVEL) > 0.1:
        return None
    return np.asarray(start + step * (np.arange(count + 1) + _between(shifts)))


def fitted(places: Array, centres: Array, weights: Array, rows: int, columns: int) -> Mesh:
    """The smooth mesh through the centres of some of its cells, given as (column, row)."""
    xs, ys = (
        _level_lines(places[:, axis], centres[:, axis], weights, count)
        for axis, count in enumerate((columns, rows))
    )
    if xs is not None and ys is not None:
        return Mesh(np.dstack(np.meshgrid(xs, ys)))
    homography = pose(places + 0.5, centres)
    off, trust = np.zeros((rows, columns, 2)), np.zeros((rows, columns))
    at = places[:, 1], places[:, 0]
    off[at], trust[at] = transformed(centres, np.linalg.inv(homography)) - places - 0.5, weights
    bends = np.dstack([_bends(off[..., 0].T, trust.T).T, _bends(off[..., 1], trust)])
    return Mesh(transformed(unit_nodes(rows, columns) + bends, homography))


def snapped(pyramid: Pyramid, mesh: Mesh) -> Mesh:
    """With each inner line moved to where the edges beside it are most symmetric.

    That is the middle of a rule or a gap, which the network finds only to a thirtieth of a cell.
    """
    grey = cv2.cvtColor(pyramid.straighten(mesh, _CELL), cv2.COLOR_RGB2GRAY).astype(np.float32)
    rows, columns = (_line_places(its) for its in (grey, grey.T))
    nodes = mesh.points(rows[:, None], columns)
    level = np.dstack(np.meshgrid(nodes[..., 0].mean(0), nodes[..., 1].mean(1)))
    if np.quantile(np.abs(nodes - level), 0.95) > _LEVEL * mesh.pitch:
        return Mesh(nodes)
    # In a screenshot, the outer lanes are as wide as the others.
    return (
        extended(Mesh(level[1:-1, 1:-1]), (1, 1, 1, 1))
        if min(mesh.rows, mesh.columns) > 3
        else Mesh(level)
    )


def _line_places(grey: Array) -> Array:
    """Where the level lines of a straightened grid lie, in cells."""
    count, half = len(grey) // _CELL, _CELL // 2
    if count < 2:
        return np.arange(count + 1.0)
    edges = np.quantile(np.abs(grey[2:, ::3] - grey[:-2, ::3]), 0.4, axis=1)
    profiles = edges[half - 1 : 1 - half].reshape(count - 1, _CELL)
    profiles = np.maximum(profiles - np.median(profiles, axis=1, keepdims=True) - 1, 0)
    offsets = (np.arange(2 * _CELL - 1) - _CELL + 1) / 2 / _CELL
    symmetry = np.array([np.convolve(its, its) for its in profiles]) * np.exp(
        -((offsets / _SNAP) ** 4)
    )
    weights = (symmetry / (symmetry.max(1, keepdims=True) + 1)) ** 8
    trust = np.minimum(weights.sum(1), 1)
    shifts = weights @ offsets / (weights.sum(1) + 1e-9) * trust
    # A line that does not show, and a border that is thick on its outer side, go with the rest.
    lines = np.arange(count + 1.0)
    basis = np.column_stack([np.ones(count + 1), lines / count - 0.5])
    weighted = basis[1:-1].T * trust
    even = basis @ np.linalg.solve(weighted @ basis[1:-1] + 0.02 * np.eye(2), weighted @ shifts)
    even[1:-1] += (shifts - even[1:-1]) * trust
    return np.asarray(lines + even)
