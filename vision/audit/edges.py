"""Whether the grid ends in a border, and not at the picture's frame."""

from __future__ import annotations

import numpy as np

from gridlens.shared.evidence import COVERED, CUT_OFF, Flaw
from gridlens.vision import Array
from gridlens.vision.audit.sides import SIDES, ClueSides, beyond, lines_at, outline
from gridlens.vision.mesh import Mesh, sample
from gridlens.vision.pyramid import Pyramid

_RETAKE = "Take the picture again with the whole puzzle in it, and a margin all round."
_STEPS = np.arange(-0.5, 1.25, 0.025)
"""Distances from the border, in cells, at which the frame is looked for."""
_BORDER = 0.11
"""Cells beyond a border's middle that a bold one may take up."""
_ACROSS = np.linspace(-0.2, 0.2, 25)
_ALONG = np.linspace(0, 1, 5)
_FAINTEST_LINE = 8
"""Grey levels."""
_MOST_RUNNING_ON = 0.6
"""The share of the lines near the frame that may run into it."""
_CLUE_REACH = 0.25
"""A clue lies within so many cells of its cell's middle."""
_NEXT_NUMBER = 0.55
"""Cells beyond a lane's end at which one more number would begin to show."""


def _room(pyramid: Pyramid, edge: Mesh) -> Array:
    """For each line that meets the border, the cells between that and the frame."""
    points = edge.points(_STEPS[:, None], np.arange(edge.columns + 1))
    return np.asarray(_STEPS[np.maximum(pyramid.holds(points).cumprod(0).sum(0) - 1, 0)])


def _profiles(pyramid: Pyramid, edge: Mesh, lines: Array, start: Array, end: Array) -> Array:
    """Across each line, between two distances from the border: how it differs from its ground."""
    away = start[:, None] + (end - start)[:, None] * _ALONG
    points = edge.points(away[..., None], lines[:, None, None] + _ACROSS).astype(np.float32)
    values = sample(pyramid.image, points.reshape(len(lines), -1, 2)).reshape(*points.shape[:3], 3)
    profile = np.median(values, axis=1)
    return np.asarray(profile - np.median(profile, axis=1, keepdims=True)).reshape(len(lines), -1)


def cut_edges(pyramid: Pyramid, mesh: Mesh, bands: ClueSides) -> list[Flaw]:
    """The sides at which the grid's lines run on into the frame."""
    flaws = []
    for side in sorted({0, 1, 2, 3} - bands.keys()):
        edge = beyond(mesh, side, 0, 1)
        room = _room(pyramid, edge)
        lines = 1 + np.flatnonzero((room[1:-1] > _BORDER) & (room[1:-1] < _STEPS[-1]))
        if len(lines) < max(2, edge.columns / 4):
            continue
        end = room[lines]
        inside = _profiles(pyramid, edge, lines, end * 0 - 0.8, end * 0 - 0.2)
        running_on = np.abs(inside).max(1) > _FAINTEST_LINE
        for stretch in ((end * 0 + _BORDER, end / 2 + _BORDER / 2), (end / 2 + _BORDER / 2, end)):
            outside = _profiles(pyramid, edge, lines, *stretch)
            running_on &= (outside * inside).sum(1) > (inside**2).sum(1) / 2
        if running_on.mean() > _MOST_RUNNING_ON:
            ring = outline(edge, -0.5, 0, float(np.median(end)), edge.columns)
            flaws.append(Flaw(CUT_OFF, f"the {SIDES[side]} is cut off", _RETAKE, ring))
    return flaws


def tight_edges(pyramid: Pyramid, mesh: Mesh, bands: ClueSides) -> list[Flaw]:
    """The sides where the frame leaves no room to see that nothing more is there."""
    edges = [beyond(mesh, side, 0, 1) for side in range(4)]
    tight = [np.median(_room(pyramid, edge)) <= _BORDER for edge in edges]
    flaws = []
    for side, edge in enumerate(edges):
        if band := bands.get(side):
            ends = edge.points(band.depths + _NEXT_NUMBER, np.arange(edge.columns) + 0.5)
            if not len(cut := np.flatnonzero(~pyramid.holds(ends))):
                continue
            far = float(band.depths[cut].max())
            ring = outline(edge, far - 1, cut[0], far, cut[-1] + 1)
            what, lines = "clues reach", band.targets
        elif tight[side] and not tight[(side + 2) % 4]:  # A deliberate crop is even.
            ring = outline(edge, -0.5, 0, 0, edge.columns)
            what, lines = "grid reaches", lines_at(mesh, (side + 1) % 4)
        else:
            continue
        caption = f"the {what} the frame, so the {SIDES[side]} may be cut off"
        flaws.append(Flaw(CUT_OFF, caption, _RETAKE, ring, tuple(lines)))
    return flaws


def cells_beyond_frame(pyramid: Pyramid, mesh: Mesh) -> dict[str, Flaw]:
    """The cells of which the frame takes so much that a clue may be lost."""
    rows, columns = np.mgrid[: mesh.rows, : mesh.columns] + 0.5
    reach = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])[..., None, None] * _CLUE_REACH
    seen = pyramid.holds(mesh.points(rows + reach[:, 0], columns + reach[:, 1])).all(0)
    if not len(lost := np.argwhere(~seen)):
        return {}
    ring = outline(mesh, *lost.min(0), *lost.max(0) + 1)
    caption = f"the frame cuts into row {lost[0, 0] + 1}, column {lost[0, 1] + 1}"
    more = f" and {len(lost) - 1} more" * (len(lost) > 1)
    flaw = Flaw(COVERED, caption + more, _RETAKE, ring)
    return {f"r{row + 1}c{column + 1}": flaw for row, column in lost.tolist()}
