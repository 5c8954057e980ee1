"""Reads a nonogram's band of clues, a lane at a time."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

import numpy as np

from gridlens.vision import Array
from gridlens.vision.clues import numbers
from gridlens.vision.clues.colours import ink_gaps
from gridlens.vision.clues.numbers import Slot, Spelling
from gridlens.vision.clues.sheet import COARSE_CELL, Sheet, Window
from gridlens.vision.clues.spacing import row_joins
from gridlens.vision.reader.symbols import PLAINLY_PRESENT, Symbol, usual_height

_FIRST_DEPTH = 7
_GAP = 1.65
"""A step of more pitches than this has passed over a hidden number, or left the clues behind."""
_PADDED_LANES = 0.4
"""Where a larger share of the lanes have a lone 0 beside other numbers, none is misread."""
_OUTSIDE, _OUTSIDE_WEIGHT = -1.5, 3.0
"""Log odds of a lane below which a digit is discounted, and by how much for each unit."""
_LONGEST_CAPTION = 7
"""In digits."""
_HIDDEN_NUMBER_COST = 2.0
_STRANGER_COST = 8.0
"""For going on along a lane after a gap of several numbers."""


@dataclass(frozen=True)
class Band:
    """Where the clues of all rows, or all columns, stand."""

    board: Window
    of_rows: bool
    side: int

    @property
    def count(self) -> int:
        return self.board.height if self.of_rows else self.board.width

    @property
    def length(self) -> int:
        return self.board.width if self.of_rows else self.board.height

    @property
    def board_side(self) -> int:
        """The index in `board` of the side that the band lies against."""
        return self.of_rows + self.side + 1

    @property
    def _edge(self) -> int:
        return self.board[self.board_side]

    @property
    def _start(self) -> int:
        return self.board[not self.of_rows]

    def away(self, symbol: Symbol) -> float:
        """Cells from the board."""
        return ((symbol.x if self.of_rows else symbol.y) - self._edge) * self.side

    def across(self, symbol: Symbol) -> float:
        return (symbol.y if self.of_rows else symbol.number_x) - self._start

    def place(self, across: float, away: float) -> tuple[float, float]:
        """As (y, x)."""
        place = self._start + across, self._edge + self.side * away
        return place if self.of_rows else (place[1], place[0])

    def box(self, first: float, last: float, near: float, far: float) -> tuple[float, ...]:
        (top, bottom), (left, right) = map(
            sorted, zip(self.place(first, near), self.place(last, far), strict=True)
        )
        return top, left, bottom, right

    def area(self, near: int, far: int) -> Window:
        return Window(*map(round, self.box(0, self.count, near, far)))


def _without_padding(lanes: list[list[Symbol]]) -> list[list[Symbol]]:
    """Some programs fill the spare boxes of every lane with zeros."""

    def is_zero(symbol: Symbol) -> bool:
        return symbol.value == 0 and symbol.joins_previous < 0

    likely = [[symbol for symbol in lane if symbol.likely] for lane in lanes]
    padded = sum(len(lane) > 1 and any(map(is_zero, lane)) for lane in likely)
    if padded <= _PADDED_LANES * len(lanes):
        return lanes
    return [[symbol for symbol in lane if not is_zero(symbol)] for lane in lanes]


@dataclass(frozen=True)
class Lanes:
    """The digits of a band, by lane and outwards from the board."""

    band: Band
    lanes: list[list[Symbol]]

    @classmethod
    def of(cls, band: Band, symbols: Sequence[Symbol]) -> Lanes:
        lanes: list[list[Symbol]] = [[] for _ in range(band.count)]
        # Lanes drift where the mesh runs on without lines, so each digit follows those nearer in.
        drift = np.zeros(band.count)
        for symbol in sorted(symbols, key=band.away):
            across = band.across(symbol)
            lane = int(np.floor(across - drift[int(np.clip(across, 0, band.count - 1))]))
            if 0 <= lane < band.count:
                lanes[lane].append(symbol)
                if symbol.present > 2:
                    near = slice(max(lane - 2, 0), lane + 3)
                    drift[near] += 0.2 * np.clip(across - lane - 0.5 - drift[lane], -0.2, 0.2)
        return cls(band, _without_padding(lanes))

    @cached_property
    def digit_height(self) -> float:
        return usual_height([symbol for lane in self._likely for symbol in lane[:2]])

    @cached_property
    def _likely(self) -> list[list[Symbol]]:
        return [[symbol for symbol in lane if symbol.likely] for lane in self.lanes]

    @cached_property
    def pitch(self) -> float:
        """The usual step from one number to the next."""
        steps = [
            step
            for lane in self._likely
            for near, far in pairwise(lane[:4])
            if (step := self.band.away(far) - self.band.away(near)) < 2
            and (min(far.joins_next, near.joins_previous) < 0 if self.band.side < 0
                 else min(near.joins_next, far.joins_previous) < 0)
            and step > 0.4 * self.digit_height
        ]  # fmt: skip
        if len(steps) < 3:
            return 1.0
        # A column's numbers are evenly spaced, so among a few steps, a long one is to a caption.
        is_few = not self.band.of_rows and len(steps) <= _LONGEST_CAPTION
        return float(min(steps) if is_few else np.quantile(steps, 0.65))

    @cached_property
    def _first_place(self) -> float | None:
        """Where lanes have their nearest digit, or None if clues are not set against the board."""
        nearest = [self.band.away(lane[0]) for lane in self._likely if lane] or [0.5]
        low, middle, high = np.quantile(nearest, [0.1, 0.5, 0.8])
        return float(middle) if high - low < 0.7 * self.pitch else None

    @property
    def leave_room_for_a_line(self) -> bool:
        """Whether a whole line of cells would fit between the board and its clues."""
        return (self._first_place or 0) > 1 + self.digit_height / 2

    @cached_property
    def chains(self) -> list[list[Slot]]:
        return [self._chain(lane) for lane in range(self.band.count)]

    def _chain(self, lane: int) -> list[Slot]:
        band, pitch, chain = self.band, self.pitch, []
        last = None if self._first_place is None else self._first_place - pitch
        nearby = [s for its in self._likely[max(lane - 2, 0) : lane + 3] for s in its[:2]]
        centre = median([band.across(symbol) % 1 for symbol in nearby] or [0.5]) + lane
        for symbol in self._outwards(numbers.with_unseen_partners(self.lanes[lane])):
            off_centre, away = band.across(symbol) - centre, band.away(symbol)
            present = symbol.present - numbers.misfit(symbol, self.digit_height, off_centre)
            steps = 0 if last is None else (away - last) / pitch
            if present <= 0:
                chain.append(Slot(symbol, present - _STRANGER_COST * (steps > _GAP)))
                continue
            if steps > _GAP + 1:
                chain.append(Slot(symbol, present, _STRANGER_COST))
            elif steps > _GAP:
                y, x = band.place(centre, away - pitch)
                chain.append(Slot(numbers.unseen_digit(symbol, x, y, -1), 0, _HIDDEN_NUMBER_COST))
                chain.append(Slot(symbol, present))
            else:
                chain.append(Slot(symbol, present))
            last, centre = away, centre + off_centre / 2
        return chain

    def _outwards(self, symbols: list[Symbol]) -> list[Symbol]:
        ordered = sorted(symbols, key=self.band.away)
        if self.band.of_rows:
            return ordered
        levels: list[list[Symbol]] = []
        for symbol in ordered:
            if not levels or not numbers.level(levels[-1][0], symbol):
                levels.append([])
            levels[-1].append(symbol)
        return [s for level in levels for s in sorted(level, key=lambda s: s.x * self.band.side)]

    def reach(self, lane: int) -> float:
        """How far from the board the unbroken chain of a lane's digits ends."""
        reach = 0.0
        for slot in self.chains[lane]:
            if slot.gap_cost >= _STRANGER_COST:
                break
            if slot.present > 0:
                reach = self.band.away(slot.symbol)
        return reach

    def spellings(self, sheet: Sheet, limit: float) -> list[list[Spelling]]:
        joins: numbers.Joins = numbers.side_by_side
        if self.band.of_rows:
            rows = [sorted(lane, key=lambda symbol: symbol.x) for lane in self._likely]
            joins = row_joins(rows, self.band.length, ink_gaps(sheet, [s for r in rows for s in r]))
        return [
            numbers.spell(chain, joins, self.band.length, limit, backwards=self.band.side < 0)
            for chain in self.chains
        ]

    def outlines(self, sheet: Sheet) -> list[Array]:
        depths = [max(1, self.reach(i) + 0.75 * self.digit_height) for i in range(self.band.count)]
        return [sheet.quad(*self.band.box(i, i + 1, 0, depth)) for i, depth in enumerate(depths)]


def read_band(sheet: Sheet, band: Band, views: Sequence[int]) -> Lanes:
    """Read outwards from the board for as long as any lane goes on."""
    symbols: list[Symbol] = []
    # Small digits stand closer together.
    near, far = (
        0,
        math.ceil(min(_FIRST_DEPTH, band.length // 2 + 2) * COARSE_CELL / sheet.coarse_cell),
    )
    while True:
        # A digit on the seam is seen from both sides, and must be kept only once.
        seam = [symbol for symbol in symbols if band.away(symbol) > near - 0.3]
        found = sheet.read(band.area(near, far), views)
        symbols += [symbol for symbol in found if not any(_same(symbol, old) for old in seam)]
        lanes = Lanes.of(band, symbols)
        deepest = max(lanes.reach(lane) for lane in range(band.count))
        if deepest + 1.3 * lanes.pitch < far or far > 1.5 * band.length:
            _discount_captions(sheet, band, symbols)
            return Lanes.of(band, sheet.named(symbols))
        near, far = far, far + max(4, far // 2)


def _discount_captions(sheet: Sheet, band: Band, symbols: Sequence[Symbol]) -> None:
    """Digits past a lane's end belong to a title or a timer, unless the rules need them."""
    if not symbols or not sheet.grid.lane_odds:
        return
    points = sheet.points([s.y for s in symbols], [s.number_x for s in symbols])
    seen = np.array([symbol.present for symbol in symbols])
    discounted = seen + _OUTSIDE_WEIGHT * np.minimum(0, sheet.grid.lane_odds(points) - _OUTSIDE)
    is_plain, lanes = seen > PLAINLY_PRESENT, np.floor([band.across(s) for s in symbols])
    is_outside = is_plain & (discounted < 0)
    is_caption = is_outside.sum() <= _LONGEST_CAPTION
    # A caption does not touch the board, so there the network has missed a whole lane.
    missed = lanes[is_outside & np.array([band.away(symbol) < 1 for symbol in symbols])]
    discounted = np.where(np.isin(lanes, missed), seen, discounted)
    for symbol, lane, present in zip(symbols, lanes, discounted.tolist(), strict=True):
        # The network loses sight of the board at the far end of deep lanes.
        if is_caption or 2 * np.sum(is_plain & (lanes == lane)) > band.length + 1:
            symbol.present = max(present, min(symbol.present, _OUTSIDE))


def _same(first: Symbol, second: Symbol) -> bool:
    return abs(first.x - second.x) < 0.25 * first.height and numbers.level(first, second)
