"""Some programs draw a coloured strip, as wide as a line, between a board and its clues."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridlens.vision.clues.sheet import Sheet, Window

_CELL, _RIM = 8, 2
_OTHER_COLOUR = 25
"""In levels of one channel."""
_WITH_CLUES = 0.5


def without_strips(sheet: Sheet) -> Sheet:
    """Leaves out the lines by both bands of clues, if they share a colour that no cell has."""
    grid = sheet.found
    has_clues = grid.lanes > _WITH_CLUES
    if grid.is_given or has_clues.sum() != 2 or min(grid.mesh.rows, grid.mesh.columns) < 4:
        return sheet
    top, left, bottom, right = has_clues.astype(int).tolist()
    rows, columns = grid.mesh.rows, grid.mesh.columns
    cells = sheet.pyramid.straighten(grid.mesh, _CELL).reshape(rows, _CELL, columns, _CELL, 3)
    colours = cells[:, _RIM:-_RIM, :, _RIM:-_RIM].mean((1, 3))
    is_outer = np.ones((rows, columns), bool)
    is_outer[top : rows - bottom, left : columns - right] = False
    unlike = np.abs(colours - np.median(colours[is_outer], axis=0)).max(2) > _OTHER_COLOUR
    if (unlike == is_outer).any():
        return sheet
    # Lines that the player has filled look the same, but have clues.
    row, column = bottom * (rows - 1), right * (columns - 1)
    corner = Window(row, column, row + 1, column + 1)
    lanes = (corner.beside(side).moved(side, 1) for side in np.flatnonzero(has_clues).tolist())
    if any(symbol.likely for lane in lanes for symbol in sheet.read(lane)):
        return sheet
    mesh = grid.mesh.part(top, left, rows - bottom, columns - right)
    return replace(sheet, found=replace(grid, mesh=mesh))
