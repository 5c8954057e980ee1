"""Reads small numbers: in the corners of cells, and on either side of their diagonals."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from gridlens.shared.evidence import MOST_COST, Candidate
from gridlens.shared.structure import Cell, Labels
from gridlens.vision import Array
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.digit_channels import OPERATORS
from gridlens.vision.reader.digits import FAINTEST, gather
from gridlens.vision.reader.symbols import QUESTION, Symbol, cost_of

_FIRST_VIEWS = (52, 84)
"""Pixels a cell at which to look for the labels' size."""
_FIRST_CELLS = 8
_HEIGHTS = (11.5, 14.5, 18.5)
"""Of digits in each view of the close look, in pixels."""
_TALLEST = 0.45
"""In cells. Taller digits are the cell's own."""
_MARGIN, _OFF_DIAGONAL = 0.1, 0.22
_WORK_PER_PIXEL = 0.03
"""Of the straightened picture, in the units of `Budget`."""
_FAINTEST_VOTE = -5.0
"""Outlines give many that are fainter, which only take time."""
_SUREST_JOIN, _SUREST_OPERATOR = 5.0, 9.0
"""The most that a digit's word on what follows it may cost, so that the rules can overrule it."""
_BEAM = 12
_LONGEST = 6
"""Digits in a label."""

Seen = dict[Cell, list[Symbol]]
"""Symbols by cell, placed from its top-left corner."""


class _Spelling(NamedTuple):
    cost: float
    text: str
    last: int
    """The index of its last digit."""


class Crop(NamedTuple):
    """The part of each cell that is looked at."""

    top: float
    left: float
    bottom: float
    right: float


class LabelReader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.cell = int(np.clip(1.4 * sheet.grid.mesh.pitch, 56, 112))

    @cached_property
    def _picture(self) -> Array:
        picture = self.sheet.picture(self.sheet.board.grown(1), self.cell)
        self.sheet.budget.charge(_WORK_PER_PIXEL * picture.size / 3)
        return picture

    def in_corners(self, likely: Sequence[Cell], possible: Sequence[Cell]) -> Labels:
        """The labels of the possible cells, if most of the likely ones have one at top left."""
        some = _some(likely, _FIRST_CELLS)
        seen = self._look(some, Crop(-_MARGIN, -_MARGIN, 0.65, 0.9), _FIRST_VIEWS)
        small = [[s for s in its if _is_small(s) and s.y < 0.42] for its in seen.values()]
        firsts = [min(its, key=lambda s: s.x + 2 * s.y) for its in small if its]
        firsts = [s for s in firsts if s.x < 0.45 or s.height < 0.35]
        if len(firsts) <= len(some) / 2:
            return {}
        height, y, x = np.median([(s.height, s.y, s.x) for s in firsts], axis=0).tolist()
        crop = Crop(y - 1.3 * height, -_MARGIN, y + 1.3 * height, min(x + 5 * height, 1.05))
        seen = self._look(possible, crop, [pixels / height for pixels in _HEIGHTS])
        lines = {cell: _on_line(seen[cell], height, y) for cell in possible}
        # With nothing in the corner, dashes at the far side of the cell are no label.
        lines = {
            cell: its if its and its[0].x < x + 2 * height else [] for cell, its in lines.items()
        }
        return {cell: _spell(digits, height, True) for cell, digits in lines.items()}

    def beside_diagonals(
        self, likely: Sequence[Cell], cells: Sequence[Cell]
    ) -> tuple[Labels, Labels]:
        """The labels above each cell's falling diagonal, and those below it."""
        crop = Crop(-_MARGIN, -_MARGIN, 1 + _MARGIN, 1 + _MARGIN)
        seen = self._look(_some(likely, 2 * _FIRST_CELLS), crop, _FIRST_VIEWS[:1])
        small = [s for its in seen.values() for s in its if _is_small(s)]
        heights = [s.height for s in small if abs(s.x - s.y) > _OFF_DIAGONAL]
        upside_down = sum(s.turn_costs[0] > 1 for its in seen.values() for s in its if s.likely)
        if len(heights) < max(2, 2 * upside_down, 0.75 * len(small)):
            return {}, {}
        height = median(heights)
        seen = self._look(cells, crop, [pixels / height for pixels in _HEIGHTS])
        above, below = (
            {cell: [s for s in seen[cell] if (s.x > s.y) == upper] for cell in cells}
            for upper in (True, False)
        )
        return _spell_all(above, height), _spell_all(below, height)

    def _look(self, cells: Sequence[Cell], crop: Crop, views: Sequence[float]) -> Seen:
        """Only the crops are shown to the network, side by side."""
        top, left, bottom, right = (round((side + 1) * self.cell) for side in crop)
        tall, wide, columns = bottom - top, right - left, math.isqrt(len(cells) - 1) + 1
        mosaic = np.zeros((-(-len(cells) // columns) * tall, columns * wide, 3), np.uint8)
        for index in range(len(mosaic) // tall * columns):
            row, column = cells[index % len(cells)]
            tile = self._picture[row * self.cell + top :, column * self.cell + left :]
            tiles_above, tiles_before = divmod(index, columns)
            mosaic[tiles_above * tall :, tiles_before * wide :][:tall, :wide] = tile[:tall, :wide]

        faintest = _FAINTEST_VOTE if len(views) == len(_HEIGHTS) else 0
        seen: Seen = defaultdict(list)
        for symbol in gather([self._votes(mosaic, round(view), faintest) for view in views]):
            above, down = divmod(symbol.y * self.cell, tall)
            before, across = divmod(symbol.x * self.cell, wide)
            x, y = (across + left) / self.cell - 1, (down + top) / self.cell - 1
            if 0 <= (index := int(above * columns + before)) < len(cells) and min(x, y) > 0:
                seen[cells[index]] += [replace(symbol, x=x, y=y)] * (max(x, y) < 1)
        return seen

    def _votes(self, mosaic: Array, cell: int, faintest: float) -> Array:
        zoom = cell / self.cell
        method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        view = cv2.resize(mosaic, None, fx=zoom, fy=zoom, interpolation=method)
        return self.sheet.votes(view, cell, 0, 0, faintest)


def _some(cells: Sequence[Cell], count: int) -> Sequence[Cell]:
    return cells[:: max(1, len(cells) // count)][:count]


def _is_small(symbol: Symbol) -> bool:
    return symbol.legible and symbol.value != QUESTION and symbol.height < _TALLEST


def _spell_all(seen: Seen, height: float) -> Labels:
    y = median([s.y for its in seen.values() for s in its if _is_small(s)] or [0.5])
    return {cell: _spell(_on_line(its, height, y), height, False) for cell, its in seen.items()}


def _on_line(digits: Sequence[Symbol], height: float, y: float) -> list[Symbol]:
    """From left to right. One of another size, or on another line, is less likely the label's."""

    def misfit(digit: Symbol) -> float:
        wrong_size = max(0, abs(math.log(digit.height / height)) - 0.25)
        return 40 * (wrong_size + max(0, abs(digit.y - y) / height - 0.4))

    judged = [replace(digit, present=digit.present - misfit(digit)) for digit in digits]
    return sorted((digit for digit in judged if digit.present >= FAINTEST), key=lambda its: its.x)


def _spell(digits: Sequence[Symbol], height: float, operators: bool) -> tuple[Candidate, ...]:
    """Every likely text of one label. An empty one is no label."""
    missing = [cost_of(-digit.present) for digit in digits]
    begun: list[_Spelling] = []
    for at, digit in enumerate(digits):
        before = [(sum(missing[:at]), "")]
        for cost, text, last in heapq.nsmallest(_BEAM, begun):
            apart = 20 * max(0, (digit.x - digits[last].x) / height - 1.15)
            joined = min(cost_of(digits[last].joins_next), _SUREST_JOIN) * operators
            before.append((cost + sum(missing[last + 1 : at]) + apart + joined, text))
        there = cost_of(digit.present)
        begun += [
            _Spelling(cost + there + digit.costs[name], f"{text}{name}", at)
            for cost, text in before
            for name in range(not text, 10)
            if len(text) < _LONGEST and there + digit.costs[name] < MOST_COST
        ]
    costs = {"": sum(missing)}
    for cost, text, last in begun:
        for ending, extra in (_endings(digits[last]) if operators else {"": 0.0}).items():
            total = cost + extra + sum(missing[last + 1 :])
            costs[text + ending] = min(total, costs.get(text + ending, math.inf))
    return _cheapest(costs)


def _endings(digit: Symbol) -> dict[str, float]:
    """The costs of each operator after a label's last digit, and of none."""
    ends = min(cost_of(-digit.joins_next), _SUREST_JOIN)
    costs = zip(OPERATORS, digit.operator_costs, strict=True)
    return {operator: ends + min(cost, _SUREST_OPERATOR) for operator, cost in costs}


def _cheapest(costs: Mapping[str, float]) -> tuple[Candidate, ...]:
    least = min(costs.values())
    kept = (Candidate(c - least, text) for text, c in costs.items() if c - least <= MOST_COST)
    return tuple(sorted(kept))
