"""A grid with small print: labels in its cells, or signs between them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridlens.shared.evidence import Evidence
from gridlens.shared.parts import divides
from gridlens.shared.structure import SURE, Cell, Edge, Structure
from gridlens.vision import Array
from gridlens.vision.clues.cells import CellReader
from gridlens.vision.clues.labels import LabelReader
from gridlens.vision.clues.sheet import COARSE_CELL, Sheet
from gridlens.vision.reader.cell_channels import BLOCK, FALLING, LABELS, Content
from gridlens.vision.reader.symbols import Symbol

_FEWEST_LABELS = 3
_SPLIT_CELLS = 0.1
"""The least share of cells with a diagonal, in a grid that has labels beside them."""
_CENTRAL, _SMALLEST_CENTRAL = 0.2, 0.2
"""A cell's own digit stands so near to its middle and is so tall, as shares of its box."""
_CONCEIVABLE = 3.0
"""A cost, of a number or a label that is worth a close look."""


class _NumberedCellReader(CellReader):
    """At the size of a cell's own digit, labels and outlines blur into false ones."""

    def __init__(self, sheet: Sheet, coarse: Sequence[Symbol], numbered: Set[Cell]) -> None:
        super().__init__(sheet, coarse)
        self.numbered = numbered

    @cached_property
    def by_cell(self) -> defaultdict[Cell, list[Symbol]]:
        seen = super().by_cell if self.numbered else {}
        return defaultdict(list, {cell: seen[cell] for cell in self.numbered if cell in seen})


@dataclass(frozen=True)
class SmallPrint:
    """An upright grid with labels or signs."""

    sheet: Sheet
    drawn: Structure

    def evidence(self) -> Evidence:
        reader = _NumberedCellReader(self.sheet, self.central_digits, self._numbered)
        reader.has_sums = bool(self.drawn.labels or self.drawn.above)
        reading = reader.reading()
        placement = replace(reading.placement, rim=self.drawn.gap / 2)
        return replace(reading, placement=placement, structure=self.drawn)

    @cached_property
    def central_digits(self) -> list[Symbol]:
        """A coarse pass at the cells' own digits."""
        box, sheet = 1 - self.drawn.gap, self.sheet
        return [
            symbol
            for symbol in (
                sheet.read(sheet.board, [round(COARSE_CELL / box)]) if self._numbered else ()
            )
            if symbol.likely
            and (int(symbol.y), int(symbol.x)) in self._numbered
            and symbol.height > _SMALLEST_CENTRAL * box
            and max(abs(symbol.number_x % 1 - 0.5), abs(symbol.y % 1 - 0.5)) < _CENTRAL * box
        ]

    @cached_property
    def _numbered(self) -> set[Cell]:
        # Between signs there is no small print, so what seems a note may be an entry off centre.
        notes = (Content.NOTES,) * (not self.drawn.labels)
        costs = self.sheet.cells.cost_of_any(Content.PRINTED, Content.WRITTEN, *notes)
        blocks = {cell for cell, odds in self.drawn.blocks.items() if odds > 0}
        return set(_where(costs < _CONCEIVABLE)) - blocks


def small_print(sheet: Sheet) -> SmallPrint | None:
    drawn = sheet.structure
    if drawn.has_signs:
        return _with_signs(sheet)
    if _is_split(drawn.falling, drawn.rising):
        labelled = (_with_sums(sheet.turned(turn)) for turn in (0, 2))
    elif _is_split(drawn.rising, drawn.falling):
        labelled = (_with_sums(sheet.turned(turn)) for turn in (1, 3))
    elif _cage_borders(drawn):
        counts = (sheet.cells.odds(LABELS) > 0).sum((0, 1))
        corners = np.argsort(-counts, kind="stable")[: (counts >= _FEWEST_LABELS).sum()]
        labelled = (_with_corners(sheet.turned(-corner % 4)) for corner in corners.tolist())
    else:
        return None
    return next((its for its in labelled if len(its.drawn.labels) >= _FEWEST_LABELS), None)


def _where(mask: Array) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def _with_corners(sheet: Sheet) -> SmallPrint:
    drawn, odds = sheet.structure, sheet.cells.odds(LABELS)[..., 0]
    borders, likely = _cage_borders(drawn), _where(odds > 0)
    if not borders or not likely:
        return SmallPrint(sheet, drawn)
    possible = [
        cell
        for cell in _where(odds > -np.inf)
        if odds[cell] > -_CONCEIVABLE or any(_may_begin(cell, its) > 0 for its in borders)
    ]
    corners = LabelReader(sheet).in_corners(likely, possible)
    return SmallPrint(sheet, replace(drawn, corners=corners))


def _with_sums(sheet: Sheet) -> SmallPrint:
    drawn, odds = sheet.structure, sheet.cells.odds
    if not (likely := _where((odds(BLOCK) > 0) & (odds(LABELS).max(2) > 0))):
        return SmallPrint(sheet, drawn)
    is_split = np.maximum(odds(FALLING), odds(LABELS)[..., 1::2].max(2)) > -_CONCEIVABLE
    possible = _where((odds(BLOCK) > 0) | is_split)
    above, below = LabelReader(sheet).beside_diagonals(likely, possible)
    return SmallPrint(sheet, replace(drawn, above=above, below=below))


def _with_signs(sheet: Sheet) -> SmallPrint:
    """Signs hold in any turn, so only given digits say which is upright."""

    def uprightness(grid: SmallPrint) -> float:
        return sum(np.exp(-digit.turn_costs[0]) for digit in grid.central_digits)

    first = SmallPrint(sheet, sheet.structure)
    if all(digit.turn_costs[0] < 0.05 for digit in first.central_digits):
        return first
    others = (SmallPrint(its, its.structure) for its in map(sheet.turned, (1, 2, 3)))
    return max([first, *others], key=uprightness)


def _is_split(diagonal: Mapping[Cell, float], other: Mapping[Cell, float]) -> bool:
    """Whether many cells have one diagonal, and few the other."""
    count, others = (sum(odds > 0 for odds in its.values()) for its in (diagonal, other))
    return count >= max(_FEWEST_LABELS, _SPLIT_CELLS * len(diagonal), 2 * others)


def _cage_borders(drawn: Structure) -> list[Mapping[Edge, float]]:
    return [odds for odds in (drawn.outlines, drawn.walls, drawn.tints) if divides(odds)]


def _may_begin(cell: Cell, borders: Mapping[Edge, float]) -> float:
    """The log odds that a cell has borders above it and to its left."""
    row, column = cell
    return min(borders.get((other, cell), SURE) for other in ((row - 1, column), (row, column - 1)))
