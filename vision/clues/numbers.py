"""Spells a chain of digits as numbers, in every way that is likely enough."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridlens.vision.reader.symbols import PLAINLY_PRESENT, QUESTION, Symbol, cost_of

BEAM = 24
_ANY_DIGIT = (math.log(10),) * 10 + (math.inf,)
_TOO_LARGE_COST = 9.0
"""For joining two digits into a number that the puzzle has no room for."""
CERTAIN = 20.0


class Numeral(NamedTuple):
    value: int
    """-1 for a `?`."""
    digits: tuple[Symbol, ...]


Spelling = tuple[float, tuple[Numeral, ...]]
Joins = Callable[[Symbol, Symbol], float]
"""The log odds that two digits, in reading order, are one number."""


@dataclass(frozen=True)
class Slot:
    """A digit of a chain, with what its place says about it."""

    symbol: Symbol
    present: float
    gap_cost: float = 0
    """Above 0, the chain may well end before this digit, and going on costs so much."""


def unseen_digit(like: Symbol, x: float, y: float, present: float) -> Symbol:
    """A stand-in for a digit that should be there but was not seen."""
    return replace(like, x=x, y=y, present=present, joins_previous=0, joins_next=0,
                   costs=_ANY_DIGIT)  # fmt: skip


def with_unseen_partners(symbols: list[Symbol]) -> list[Symbol]:
    """Add the other half of each two-digit number of which only one digit was seen."""
    added = []
    for symbol in symbols:
        for joins, side in ((symbol.joins_previous, -1), (symbol.joins_next, 1)):
            if symbol.likely and joins > 1 and not any(
                0 < (other.x - symbol.x) * side < 1.2 * symbol.height and level(symbol, other)
                for other in symbols
            ):  # fmt: skip
                x = symbol.x + side * 0.6 * symbol.height
                added.append(unseen_digit(symbol, x, symbol.y, min(joins - 5, -1)))
    return symbols + added


def level(first: Symbol, second: Symbol) -> bool:
    return abs(first.y - second.y) < 0.25 * (first.height + second.height)


def side_by_side(first: Symbol, second: Symbol) -> float:
    """Where a lane is one number wide, digits on one level are one number."""
    return CERTAIN if level(first, second) else -CERTAIN


def misfit(symbol: Symbol, usual_height: float, off_centre: float) -> float:
    """The cost of taking a digit of the wrong size, or `off_centre` cells off, as a clue."""
    wrong_size = max(0, abs(math.log(symbol.height / usual_height)) - 0.3)
    if symbol.joins_next > 0 or symbol.joins_previous > 0:
        # Two-digit numbers are often set smaller to fit.
        wrong_size = max(0, wrong_size - 0.3 * (symbol.height < usual_height))
    return 40 * wrong_size + 50 * max(0, abs(off_centre) - 0.22)


def _pruned(spellings: list[Spelling], limit: float) -> list[Spelling]:
    spellings.sort(key=lambda spelling: spelling[0])
    return [spelling for spelling in spellings[:BEAM] if spelling[0] <= spellings[0][0] + limit]


def spell(
    chain: Sequence[Slot], joins: Joins, largest: int, limit: float, backwards: bool = False
) -> list[Spelling]:
    """The numbers in reading order, cheapest first and within `limit` of the cheapest.

    `backwards` says that the chain runs against the reading order.
    """
    beam: list[Spelling] = [(0.0, ())]
    ended: list[Spelling] = []
    for slot in chain:
        if slot.gap_cost:
            ended += beam
            beam = [(cost + slot.gap_cost, numbers) for cost, numbers in beam]
        elif slot.present > 0 and (slot.present < PLAINLY_PRESENT or not slot.symbol.legible):
            # It may be the first letter of some text beyond the clues.
            ended += [(cost + cost_of(-slot.present) + 1, numbers) for cost, numbers in beam]
        symbol, here = slot.symbol, cost_of(slot.present)
        names = [(c + here, name) for name, c in enumerate(symbol.costs) if c <= limit]
        grown = [(cost + cost_of(-slot.present), numbers) for cost, numbers in beam]
        for cost, numbers in beam:
            odds, last = -CERTAIN, numbers[-1] if numbers else None
            if last:
                pair = (symbol, last.digits[0]) if backwards else (last.digits[-1], symbol)
                odds = joins(*pair)
            apart, together = cost + cost_of(-odds), cost + cost_of(odds)
            for name_cost, name in names:
                alone = Numeral(-1 if name == QUESTION else name, (symbol,))
                grown.append((apart + name_cost, (*numbers, alone)))
                if (
                    last
                    and odds > -limit
                    and len(last.digits) == 1
                    and min(last.value, alone.value) >= 0
                ):
                    tens, units = (name, last.value) if backwards else (last.value, name)
                    if tens:
                        extra = _TOO_LARGE_COST * (10 * tens + units > largest and odds < CERTAIN)
                        joined = Numeral(10 * tens + units, pair)
                        grown.append((together + name_cost + extra, (*numbers[:-1], joined)))
        beam = _pruned(
            [spelling for spelling in grown if _may_go_on(spelling[1], backwards)], limit
        )
    spellings = sorted(beam + ended, key=lambda spelling: spelling[0])
    return [(cost, numbers[::-1] if backwards else numbers) for cost, numbers in spellings]


def _may_go_on(numbers: tuple[Numeral, ...], backwards: bool) -> bool:
    """A 0 or a `?` stands alone. Read backwards, the last 0 may yet get its tens."""
    if len(numbers) < 2:
        return True
    return numbers[-2].value > 0 and numbers[-1].value >= (0 if backwards else 1)
