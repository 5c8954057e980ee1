"""What each cell of a drawn board holds, and what lies along its sides."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridlens.vision.reader.cell_channels import Content, Sign

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array
    from gridlens.shared.structure import Cell

UNKNOWN = -1
"""Any answer will do."""
STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))
"""To the neighbour at each side, as (row, column)."""
LABELLED = np.dtype(
    [
        (name, "i1")
        for name in ("number", "value", "shape", "covered", "foreign", "block", "creased")
    ]
    + [("diagonals", "i1", 2)]
    + [(name, "i1", 4) for name in ("labels", "walls", "outlines", "cuts", "signs")]
    + [("gap", "f4")]
)
"""The record of one cell. Its fields mean what the channels of `cell_channels` do."""
BY_SIDE = ("walls", "outlines", "cuts", "signs")


@dataclass(frozen=True)
class CellLabels:
    """Painters note here what they draw."""

    cells: Array
    """Of `LABELLED`, by row and column."""

    @classmethod
    def blank(cls, rows: int, columns: int) -> CellLabels:
        cells = np.zeros((rows, columns), LABELLED)
        cells["value"] = UNKNOWN
        return cls(cells)

    @classmethod
    def foreign(cls, rows: int, columns: int) -> CellLabels:
        """Of a grid that is no puzzle of ours."""
        labels = cls.blank(rows, columns)
        labels.cells["foreign"] = 1
        for name in ("number", "shape", "block", "labels", "walls", "gap"):
            labels.cells[name] = UNKNOWN
        return labels

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self.cells[name])

    def number(self, cell: Cell, kind: Content, text: str) -> None:
        self["number"][cell] = kind
        self["value"][cell] = int(text) if len(text) == 1 and text.isdigit() else 0

    def borders(self, name: str, owners: Mapping[Cell, int]) -> None:
        """Notes the sides at which the owner changes."""
        for (row, column), owner in owners.items():
            beyond = (owners.get((row + down, column + across)) for down, across in STEPS)
            self[name][row, column] = [other != owner for other in beyond]

    def sign(self, first: Cell, second: Cell, is_inequality: bool) -> None:
        """Something between two cells. An inequality points at the first."""
        side = STEPS.index((second[0] - first[0], second[1] - first[1]))
        signs = (Sign.SMALLER, Sign.LARGER) if is_inequality else (Sign.OTHER, Sign.OTHER)
        self["signs"][(*first, side)], self["signs"][(*second, (side + 2) % 4)] = signs


def turned(cells: Array, quarters: int) -> Array:
    """The records of `np.rot90(picture, quarters)`. Only upright numbers are named."""
    cells = np.rot90(cells, quarters).copy()
    for name in (*BY_SIDE, "labels", "diagonals"):
        cells[name] = np.roll(cells[name], quarters, -1)
    if quarters % 4:
        cells["value"] = UNKNOWN
    return cells
