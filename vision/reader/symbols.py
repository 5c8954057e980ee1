"""A digit as the reader saw it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

QUESTION = 10
"""The index of `?` and the empty circle, after the ten digits."""
PLAINLY_PRESENT = 5.0
"""Log odds from which a symbol is not taken for grain, show-through or a letter."""


def cost_of(logit: float) -> float:
    """The cost of an event with these log odds. `cost_of(-logit)` is that of its opposite."""
    return max(-logit, 0.0) + math.log1p(math.exp(-abs(logit)))


@dataclass(slots=True, eq=False)
class Symbol:
    """Place and size are in cells of the mesh; the four judgements are log odds."""

    x: float
    y: float
    width: float
    height: float
    present: float
    joins_previous: float
    joins_next: float
    handwritten: float
    turn_costs: Sequence[float]
    costs: Sequence[float]
    """For each digit, then for `QUESTION`."""
    operator_costs: Sequence[float]
    """For each of the `OPERATORS`, if it is the last digit of a cage's label."""

    @property
    def likely(self) -> bool:
        return self.present > 0

    @property
    def legible(self) -> bool:
        return self.likely and sorted(self.costs)[1] > 2.5

    @property
    def value(self) -> int:
        return min(range(len(self.costs)), key=self.costs.__getitem__)

    @property
    def number_x(self) -> float:
        """Where the centre of this digit's number should be."""
        lean = math.exp(-cost_of(self.joins_next)) - math.exp(-cost_of(self.joins_previous))
        return self.x + lean * 0.25 * self.height


def usual_height(symbols: Sequence[Symbol]) -> float:
    return median([symbol.height for symbol in symbols if symbol.likely] or [0.5])
