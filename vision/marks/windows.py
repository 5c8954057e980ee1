"""Cuts a board into its cells, whose tones are then compared."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.mesh import Mesh

CELL = 16
"""Pixels along a straightened cell."""
BLACK = 60
"""Added to levels before their logarithm is taken, so that noise in the dark stays small."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + BLACK)
_FINE = 1.5
"""Pictures with so many times the pixels that a cell needs are averaged down."""
_FAINTEST_MARK, _ABOVE_NOISE = (0.06, 0.11), 2.2
"""The least range of logarithms of a blurred dot: within these, so many times a cell's usual."""
_FAINTEST_SHADING = 0.15
"""How much darker than the cell beside it shading must be, if it shows no strokes."""


def cut_cells(image: Array, mesh: Mesh) -> Array:
    """As (rows, columns, RGB, CELL, CELL) logarithms."""
    if min(mesh.cell_size()) < _FINE * CELL:
        board = mesh.straighten(image, CELL)
    else:
        # Averaging finer pixels keeps thin pencil strokes that smoothing first would wash out.
        board = mesh.straighten(image, 2 * CELL)
        board = cv2.resize(board, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cells = cv2.LUT(board, _LOGARITHMS).reshape(mesh.rows, CELL, mesh.columns, CELL, 3)
    return np.ascontiguousarray(cells.transpose(0, 2, 4, 1, 3))


def is_blank(cells: Array) -> bool:
    """Whether every cell is even and like its neighbours, so that the network need not look."""
    inside = cells[..., 3:-3, 3:-3].reshape(*cells.shape[:3], -1)
    darkest, palest = inside.min(3), inside.max(3)
    steps = (np.abs(np.diff(palest, axis=axis)).max(initial=0) for axis in (0, 1))
    ranges = (palest - darkest).max(2)
    faintest = np.clip(_ABOVE_NOISE * np.median(ranges), *_FAINTEST_MARK)
    return bool(ranges.max() < faintest and max(steps) < _FAINTEST_SHADING)
