"""Whether a board's border closes it on every side."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.clues.sheet import Sheet

_FAINTEST_BORDER = 60
"""In grey levels."""
_CELL, _BOLD, _LIGHTER = 20, 1.7, 0.6
"""A bold border has so many times the ink of a line, and a cut side under this share of that."""
_NO_LANES = 0.25
_PLAIN_GRID = 0.71
"""The `Grid.certainty` of most printed boards, which text may surround."""
_ROOM = 0.2
"""Cells beyond a side that must show."""


def _grey(sheet: Sheet) -> Array:
    return cv2.cvtColor(sheet.picture(sheet.board.grown(1), _CELL), cv2.COLOR_RGB2GRAY)


def borders_run_on(sheet: Sheet) -> bool:
    """Whether they go on past a side of a nonogram that has no clues."""
    grey, bare = _grey(sheet), np.flatnonzero(sheet.grid.lanes < _NO_LANES).tolist()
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


def is_wallpaper(sheet: Sheet) -> bool:
    """Whether the same texture goes on past two opposite sides."""
    (rows, columns), grey = sheet.grid.mesh.shape, _grey(sheet)
    cells = grey.reshape(rows + 2, _CELL, columns + 2, _CELL)
    within = np.quantile(cells.std((1, 3))[1:-1, 1:-1], 0.75)
    is_alike = cells[:, 3:-3, :, 3:-3].std((1, 3)) > within / 2  # The border itself is left out.
    is_alike |= ~sheet.pyramid.holds(sheet.mesh(sheet.board.grown(1)).centres())
    goes_on = [np.rot90(is_alike, side)[0, 1:-1].mean() > 1 / 3 for side in range(4)]
    return bool(np.reshape(goes_on, (2, 2)).all(0).any()) and sheet.grid.certainty < _PLAIN_GRID


def lacks_its_border(sheet: Sheet) -> Array:
    """For each side, whether it ends in a thin line or none where the other three are bold."""
    grey, reach, borders, lines = _grey(sheet), _CELL // 4, [], []
    for side in range(4):
        profile = np.median(np.rot90(grey, -side)[:, _CELL:-_CELL:2], axis=1)
        about = profile[_CELL // 2 : -_CELL // 2].reshape(-1, _CELL)[:-1, reach:-reach]
        ink = np.abs(about - about[:, -1:]).sum(1)
        borders.append(ink[0])
        lines += ink[1:].tolist()
    thinnest, next_thinnest, _, boldest = np.sort(borders)
    is_bordered = next_thinnest > max(_BOLD * np.median(lines), _LIGHTER * boldest)
    is_open = is_bordered and thinnest < _LIGHTER * next_thinnest
    # A tight crop takes a part of the border with it, or makes it seem to go on for ever.
    rows, columns = sheet.grid.mesh.shape
    middles = (
        [-_ROOM, rows / 2, rows + _ROOM, rows / 2],
        [columns / 2, -_ROOM, columns / 2, columns + _ROOM],
    )
    has_room = sheet.pyramid.holds(sheet.points(*middles))
    is_open &= rows != columns or has_room.sum() > 1
    return np.asarray(np.equal(borders, thinnest) & is_open & has_room)
