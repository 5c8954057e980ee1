"""Names the palette colour of filled cells in a colour nonogram."""

from __future__ import annotations

import numpy as np

from gridlens.vision import Array
from gridlens.vision.marks.likelihood import FILLED

_CLEARLY_NEARER = 0.7
"""The nearest colour is named only if it is this much nearer than the next."""
_CRAYON_COVER = (0.35, 1.1)
"""How thinly and how thickly a hand lays a colour on."""
_LIGHT = (0.7, 0.8, 0.9, 1.0, 1.1)
"""The light on a shaded cell is only known from its neighbours, so it may be this far off."""
_GRAIN = 6.0
"""Levels of error that any colour has, so that two near-perfect fits count as a tie."""


def palette_levels(palette: tuple[str, ...]) -> Array:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in palette], float).reshape(-1, 3)


def ink_letters(colours: Array, palette: Array, paper: Array | None = None) -> Array:
    """The letter for each of a list of colours, or `#` where it is in doubt.

    With `paper`, the colours are crayon that lets this paper show through.
    """
    if paper is None:
        errors = np.linalg.norm(colours[:, None] - palette, axis=2)
    else:
        errors = np.min([_crayon_errors(colours, palette, paper * lit) for lit in _LIGHT], axis=0)
    ranked = np.sort(errors + _GRAIN)
    clear = (ranked[:, :1] < _CLEARLY_NEARER * ranked[:, 1:]).all(1)
    return np.where(clear, [chr(ord("a") + ink) for ink in errors.argmin(1)], FILLED)


def _crayon_errors(colours: Array, palette: Array, paper: Array) -> Array:
    taken, inks = 255 * (1 - colours / np.maximum(paper, 1)), 255 - palette
    cover = np.clip(taken @ inks.T / np.maximum((inks**2).sum(1), 1), *_CRAYON_COVER)
    return np.asarray(np.linalg.norm(taken[:, None] - cover[..., None] * inks, axis=2))
