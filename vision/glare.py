"""Finds the clues on which a lamp is reflected."""

from __future__ import annotations

import numpy as np

from gridlens.shared.evidence import Placement
from gridlens.vision import Array
from gridlens.vision.mesh import sample

_SAMPLES = 12
"""Along each side of a clue's outline."""
_WHITE, _ABOVE_PAPER = 240, 12
"""Grey levels. Paper that is itself white shows no glare."""
_TOUCHED = 0.1
"""The share of a clue's outline."""


def in_glare(image: Array, placement: Placement) -> list[str]:
    """The targets with a white spot on them, the whitest first."""
    targets = list(placement.outlines)
    if not targets:
        return []
    quads = np.array([placement.outlines[where] for where in targets], np.float32)
    across, down = (np.indices((_SAMPLES, _SAMPLES)).reshape(2, -1) + 0.5) / _SAMPLES
    weights = [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    points = np.array(weights, np.float32).T @ quads
    whiteness = sample(image, points).min(2)
    paper = np.median(np.quantile(whiteness, 0.8, axis=1))
    shares = (whiteness >= max(_WHITE, paper + _ABOVE_PAPER)).mean(1)
    return [targets[at] for at in np.argsort(-shares, kind="stable") if shares[at] > _TOUCHED]
