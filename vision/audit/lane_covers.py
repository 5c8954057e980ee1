"""Finds what lies over a nonogram's clues: a thumb, a glare, a pencil."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from gridlens.shared.evidence import COVERED, Flaw
from gridlens.vision import Array
from gridlens.vision.audit.obstacles import UNCOVER
from gridlens.vision.audit.sides import ClueSides, beyond, outline
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import Pyramid

_CELL = 20
"""Pixels along a straightened cell."""
_HALF, _FLANK = _CELL // 2, _CELL // 4
_STROKES = 15
"""A median over so many pixels takes lines and digits out."""
_LIGHTING = 9
"""Cells over which the paper's colour is taken."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 30)
_TINTED, _BRIGHTER, _DARKER = 0.13, 0.08, 0.3
"""How far a colour is from the paper's, as logarithms, before it is something else."""
_TOUCHED, _FILLED = 0.12, 0.8
"""Shares of a cell, and of a patch."""
_GLARE, _GRAIN = 235, 14
"""Grey levels. A logo or a heading has more detail than grain, and a cover does not."""
_WIDEST_COVER = 5
"""Lanes. What is wider, and wider than half the band, is its background."""
_LIT_ALIKE = 0.05
"""A share of the board's cells."""


def covered_lanes(pyramid: Pyramid, mesh: Mesh, bands: ClueSides) -> dict[str, Flaw]:
    """The lanes of clues in which, or at whose end, something lies."""
    image, hidden = pyramid.image, dict[str, Flaw]()
    board = cv2.medianBlur(mesh.straighten(image, _FLANK), _FLANK)[2::_FLANK, 2::_FLANK]
    for side, (targets, depths) in bands.items():
        strip = beyond(mesh, side, 0, int(depths.max()) + 2)
        picture = strip.straighten(image, _CELL)
        unlike = _unlike_paper(picture).view(np.uint8)
        # A bold border would join all that touches it into one patch.
        odd = cv2.morphologyEx(unlike, cv2.MORPH_OPEN, np.ones((_HALF - 1,) * 2, np.uint8)) > 0
        even = cv2.absdiff(picture, cv2.medianBlur(picture, _STROKES)).max(2) < _GRAIN
        rows, columns = (np.mgrid[: odd.shape[0], : odd.shape[1]] + 0.5) / _CELL
        odd &= pyramid.holds(strip.points(rows, columns))
        in_lane = rows < depths[columns.astype(int)] + 1
        for patch in _patches(odd):
            wide = patch.any(0).sum() / _CELL > max(_WIDEST_COVER, len(targets) / 2)
            cells = (patch & in_lane).reshape(len(odd), -1, _CELL).sum((0, 2)) / _CELL**2
            blank = not wide and cells.max() > 0.5 and even[patch].mean() > _FILLED
            if blank and not _is_paper(np.median(picture[patch], axis=0), board):
                lanes = np.flatnonzero(cells > _TOUCHED)
                near = float(rows[patch].min())
                ring = outline(strip, near, lanes[0], depths[lanes].max() + 1, lanes[-1] + 1)
                line = targets[cells.argmax()]
                name = f"{'row' if side % 2 else 'column'} {line[1:]}"
                flaw = Flaw(COVERED, f"something covers the clue of {name}", UNCOVER, ring)
                hidden |= {targets[lane]: flaw for lane in lanes}
    return hidden


def _is_paper(colour: Array, board: Array) -> bool:
    """Beside a hard shadow, a lane's paper stands out. Part of the board then has its colour."""
    apart = np.abs(_LOGARITHMS[board] - _LOGARITHMS[colour.astype(int)]).max(2)
    return bool(colour[1] <= _GLARE and (apart < _BRIGHTER).mean() > _LIT_ALIKE)


def _unlike_paper(picture: Array) -> Array:
    """Where the ground under all strokes is not the paper's."""
    ground = cv2.medianBlur(picture, _STROKES)
    height, width = ground.shape[:2]
    coarse = ground[_FLANK::_HALF, _FLANK::_HALF]
    padded = np.pad(coarse, ((_LIGHTING, _LIGHTING), (_LIGHTING, _LIGHTING), (0, 0)), "symmetric")
    paper = cv2.medianBlur(padded, 2 * _LIGHTING + 1)[_LIGHTING:-_LIGHTING, _LIGHTING:-_LIGHTING]
    paper = cv2.resize(paper, (width, height))
    red, green, blue = cv2.split(cv2.LUT(ground, _LOGARITHMS) - cv2.LUT(paper, _LOGARITHMS))
    most, least = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    return np.asarray((least > _BRIGHTER) | (most - least > _TINTED) | (most < -_DARKER))


def _patches(mask: Array) -> Iterator[Array]:
    """The connected parts that are large enough to hide a digit."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return (labels == n for n in np.flatnonzero(stats[:, 4] > _HALF**2) if n)
