"""Arrangements of cells that a board has by design, and that no player's marks fall into."""

from __future__ import annotations

import numpy as np

from gridlens.vision import Array

_BLOCK_SIDES = (1, 2, 3, 4, 5)
_FEWEST_IN_A_PATTERN = 8


def is_highlight(cells: Array, untouched: Array) -> bool:
    """Whether the cells lie in one row and one column, which have no untouched cell left."""
    rest = cells.copy()
    for lines, others in ((rest, untouched), (rest.T, untouched.T)):
        counts = lines.sum(1) * ~others.any(1)
        if counts.max() > 1:
            lines[counts.argmax()] = False
    return not rest.any()


def is_pattern(cells: Array, untouched: Array) -> bool:
    """Whether the cells and the untouched ones take turns, as stripes or checks of some size."""
    if min(cells.sum(), untouched.sum()) < _FEWEST_IN_A_PATTERN:
        return False
    own, others = np.argwhere(cells), np.argwhere(untouched)
    for side in _BLOCK_SIDES:
        for weights in ((1, 1), (1, 0), (0, 1)):
            turns, other_turns = (at // side @ weights for at in (own, others))
            repeats = np.ptp(turns) > 0
            if (
                repeats
                and (turns % 2 == turns[0] % 2).all()
                and (other_turns % 2 != turns[0] % 2).all()
            ):
                return True
    return False
