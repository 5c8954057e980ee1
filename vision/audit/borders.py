"""Whether a nonogram's border goes on past its last line."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array
    from gridlens.vision.clues.sheet import Sheet

_FAINTEST_BORDER = 60
"""In grey levels."""
_CELL, _NO_LANES = 20, 0.25


def borders_run_on(sheet: Sheet) -> bool:
    """Whether they go on past a side of a nonogram that has no clues."""
    grey = cv2.cvtColor(sheet.picture(sheet.board.grown(1), _CELL), cv2.COLOR_RGB2GRAY)
    bare = np.flatnonzero(sheet.grid.lanes < _NO_LANES).tolist()
    return any(_run_on(np.rot90(grey, -side)) for side in bare)


def _run_on(grey: Array) -> bool:
    """Whether the left and right borders both go on above the board, as they are within it."""
    reach = _CELL // 4
    for picture in (grey, grey[:, ::-1]):
        across = picture[:, _CELL - reach : _CELL + reach]
        beyond, within = (
            np.median(across[rows], axis=0) for rows in (np.s_[:reach], np.s_[_CELL:-_CELL])
        )
        if np.ptp(within) < _FAINTEST_BORDER or np.abs(beyond - within).max() > np.ptp(within) / 4:
            return False
    return True
