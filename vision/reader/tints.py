"""Where neighbouring cells differ in colour or shade. The network learns steps of hue poorly."""

from __future__ import annotations

import numpy as np

from gridlens.shared.structure import SURE
from gridlens.vision import Array

CELL = 24
"""Pixels along a straightened cell."""
_INSIDE, _ALONG, _BY_EDGE = slice(4, 21, 3), slice(4, 21, 2), 6
_BLACK = 24
"""Grey levels added before the logarithm, so that noise in a black cell is no tint."""
_FAINTEST, _OVER_NOISE = 0.025, 5.0
"""As a share of the light, and as a multiple of the usual step."""
_PLAIN_HUE, _COLOURFUL = 0.07, 0.3
"""Where this share of edges changes hue so much, shade counts little: shadows have no hue."""
_ODDS_PER_DOUBLING = 6.0


def tint_odds(picture: Array) -> Array:
    """The log odds for each edge between two cells, the upright edges first.

    Light changes gently, so a tint must show both between whole cells and right at the edge.
    """
    cells = picture.reshape(len(picture) // CELL, CELL, -1, CELL, 3).swapaxes(1, 2)
    inside = cells[:, :, _INSIDE, _INSIDE]
    is_dark = bool(np.mean(inside[..., 1].mean((2, 3)) - np.median(inside[..., 1], (2, 3))) > 0)

    def ground(patches: Array) -> Array:
        """Up to half of each patch may be ink."""
        ordered = np.sort(patches.reshape(*patches.shape[:2], -1, 3), axis=2)
        count = ordered.shape[2]
        start = round(count * (0.2 if is_dark else 0.55))
        return np.asarray(np.log(ordered[:, :, start : start + count // 4].mean(2) + _BLACK))

    grounds, near, far = ground(inside), np.s_[-_BY_EDGE:-4], np.s_[4:_BY_EDGE]
    whole = np.vstack([-np.diff(grounds, axis=axis).reshape(-1, 3) for axis in (1, 0)])
    across = ground(cells[:, :-1, _ALONG, near]) - ground(cells[:, 1:, _ALONG, far])
    down = ground(cells[:-1, :, near, _ALONG]) - ground(cells[1:, :, far, _ALONG])
    close = np.vstack([across.reshape(-1, 3), down.reshape(-1, 3)])
    # A shadow's slope shrinks towards the edge, and would be gone at the edge itself.
    changes = np.array([whole, close, close - 0.7 * (whole - close)])
    steps, hues = np.abs(changes).max(2).min(0), np.ptp(changes[:2], axis=2).min(0)
    least = max(_FAINTEST, _OVER_NOISE * float(np.quantile(steps, 0.25)))
    if (coloured := hues > _PLAIN_HUE).mean() > _COLOURFUL:
        steps, least = np.maximum(hues, steps / 5), 0.3 * float(np.median(hues[coloured]))
    doublings = np.log2(np.maximum(steps, 1e-6) / least)
    return np.asarray(np.clip(_ODDS_PER_DOUBLING * doublings, -SURE, SURE))
