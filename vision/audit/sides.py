"""The four sides of a play area. Each is examined after turning it to the bottom."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gridlens.shared.evidence import Evidence, Point
from gridlens.vision import Array
from gridlens.vision.mesh import Mesh

SIDES = ("bottom", "left", "top", "right")
"""By the anticlockwise quarter turns that bring each to the bottom."""


class ClueSide(NamedTuple):
    """The lanes of clues on one side, from left to right once that is the bottom."""

    targets: list[str]
    depths: Array
    """How far each lane's numbers reach from the board, in cells."""


ClueSides = dict[int, ClueSide]
"""By side."""


def lines_at(mesh: Mesh, side: int) -> list[str]:
    """The rows or columns that end at a side, from left to right once that is the bottom."""
    letter, count = ("r", mesh.rows) if side % 2 else ("c", mesh.columns)
    targets = [f"{letter}{line + 1}" for line in range(count)]
    return targets if side < 2 else targets[::-1]


def beyond(mesh: Mesh, side: int, near: int, far: int) -> Mesh:
    """The cells from `near` to `far` outside a side, which is turned to the bottom."""
    turned = mesh.turned(side)
    return turned.part(turned.rows + near, 0, turned.rows + far, turned.columns)


def outline(mesh: Mesh, top: float, left: float, bottom: float, right: float) -> tuple[Point, ...]:
    corners = mesh.points(
        np.array([top, top, bottom, bottom]), np.array([left, right, right, left])
    )
    return tuple((x, y) for x, y in corners.tolist())


def bands_of(evidence: Evidence) -> ClueSides:
    if evidence.layout != "lines":
        return {}
    mesh, bands = Mesh(evidence.placement.nodes), {}
    for axis in (0, 1):
        reaches = {}
        for side in (axis, axis + 2):
            edge, outside = beyond(mesh, side, 0, 1).nodes[:, :-1]
            step, targets = outside - edge, lines_at(mesh, side)
            lanes = np.array([evidence.placement.outlines[where] for where in targets])
            away = ((lanes - edge[:, None]) * step[:, None]).sum(2) / (step**2).sum(1)[:, None]
            reaches[side] = ClueSide(targets, away.max(1))
        side = max(reaches, key=lambda side: reaches[side].depths.mean())
        bands[side] = reaches[side]
    return bands
