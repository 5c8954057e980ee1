"""A first look at a grid's clues: where digits stand, how large, and which way is up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from gridlens.shared.evidence import Layout
from gridlens.vision import Array
from gridlens.vision.clues.sheet import Sheet, Window
from gridlens.vision.reader.digit_channels import TURN_SHARES
from gridlens.vision.reader.symbols import PLAINLY_PRESENT, Symbol

MARGIN = 2
"""Cells beyond the board in which the nearest clues must stand."""
_FAR_SIDE = 0.7
"""Clues are taken to stand left and above, if those sides have this share of the others' lanes."""
_FEWEST_DIGITS = 3
_SURELY_A_DIGIT = 6.0
_SURELY_UPRIGHT = 0.6
"""The share of digits that must seem upright, or the sheet is also seen upside down."""
_NEARER_VIEWS, _SMALLEST_PIXELS = (42, 66), 8.5
"""Pixels a cell for further passes, while the digits are less high than this."""
_SMALL_GRID = 150
"""Up to so many cells, a coarse pass that sees next to nothing is worth repeating from nearer."""


def clue_sides(sheet: Sheet) -> tuple[int, int]:
    """The sides at which a nonogram has the clues of its columns, and those of its rows."""
    top, left, bottom, right = sheet.grid.lanes
    return 2 * int(top < _FAR_SIDE * bottom), 1 + 2 * int(left < _FAR_SIDE * right)


def _coarse_pass(sheet: Sheet, layout: Layout) -> list[Symbol]:
    """The likely symbols in the cells, or at the near ends of the lanes."""
    areas: list[Window] = [sheet.board]
    if layout == "lines":
        strips = (
            (sheet.board.beside(side).moved(side, MARGIN - 1), side) for side in clue_sides(sheet)
        )
        # One lane more at the far end, where a 0 would show that the board goes on.
        areas = [strip.moved(3 - side % 2, 1) for strip, side in strips]
    return [
        symbol
        for area in areas
        for symbol in sheet.read(area, [sheet.coarse_cell], -1)
        if symbol.likely
    ]


def _plain(symbols: Sequence[Symbol]) -> int:
    """How many are surely digits. Those that lie on their side have no name yet."""
    return sum(symbol.present > PLAINLY_PRESENT for symbol in symbols)


def _shows_clues(sheet: Sheet, symbols: Sequence[Symbol]) -> bool:
    """Tiny digits on their side are never plain, but a nonogram has one for each line."""
    board = sheet.board
    return _plain(symbols) >= _FEWEST_DIGITS or len(symbols) >= min(board.height, board.width)


def _clarity(symbols: Sequence[Symbol]) -> float:
    return sum(symbol.present for symbol in symbols)


def _at_the_digits_size(sheet: Sheet, layout: Layout) -> tuple[Sheet, list[Symbol]]:
    """The sheet at the scale at which its digits are plainest, and a coarse pass at that scale."""
    symbols, board = _coarse_pass(sheet, layout), sheet.board
    for cell in _NEARER_VIEWS:
        # A digit on its side is as wide as it would be high.
        size = np.median([max(symbol.height, symbol.width) for symbol in symbols] or [1])
        small = size * sheet.coarse_cell < _SMALLEST_PIXELS
        room = board.cell_count <= _SMALL_GRID and sheet.grid.mesh.pitch > cell
        unseen = room and _plain(symbols) < _FEWEST_DIGITS
        if not unseen and not (small and _shows_clues(sheet, symbols)):
            break
        nearer = replace(sheet, coarse_cell=cell)
        if _clarity(seen := _coarse_pass(nearer, layout)) > _clarity(symbols):
            sheet, symbols = nearer, seen
        elif symbols:
            break
    return sheet, symbols


def _support(symbols: Sequence[Symbol]) -> Array:
    """The share of the symbols that seem to have had each number of quarter turns."""
    if len(symbols) < _FEWEST_DIGITS:
        return np.zeros(4)
    weights = np.minimum([symbol.present for symbol in symbols], _SURELY_A_DIGIT) ** 2
    # A 1, 6, 8 or 9 fits either way up, and is called upright only because most digits are.
    fits = np.exp(-np.array([symbol.turn_costs for symbol in symbols])) / TURN_SHARES
    return np.asarray(weights @ (fits / fits.sum(1, keepdims=True)) / weights.sum())


def upright(sheet: Sheet, layout: Layout) -> Iterator[tuple[Sheet, list[Symbol]]]:
    """The sheet in each turn that its digits allow, likeliest first, with a coarse pass at them."""
    sheet, symbols = _at_the_digits_size(sheet, layout)
    if sheet.board.cell_count > _SMALL_GRID and not _shows_clues(sheet, symbols):
        return iter(())

    @cache
    def view(turn: int) -> tuple[Sheet, list[Symbol]]:
        turned = sheet.turned(turn)
        return turned, _coarse_pass(turned, layout) if turn else symbols

    support = _support(symbols)
    likely = np.argsort(-support, kind="stable")[: (support > 0.5 * support.max()).sum()]
    turns = [-seen % 4 for seen in likely.tolist()]
    # Seen sideways, up is hard to tell from down.
    if turns and _support(view(turns[0])[1])[0] < _SURELY_UPRIGHT:
        pair = sorted([turns[0], (turns[0] + 2) % 4], key=lambda turn: -_support(view(turn)[1])[0])
        turns = list(dict.fromkeys(pair + turns))
    return map(view, turns)
