"""What the solution says about a whole look. Scores are natural logarithms of probabilities."""

from __future__ import annotations

from dataclasses import dataclass
from math import lgamma, log

import numpy as np

from gridlens.vision import Array

FILLED, CROSSED, OPEN = "#", "x", "?"
UNREAD = "!"
"""Something is there, but what it means is in doubt."""

_PLAYERS = ((0.75, 0.01), (0.22, 0.1), (0.03, 0.25))
"""Shares of players, and how often each errs, or follows another solution."""
FEWEST_CELLS = 3
"""The solution has no say about a smaller look: it would be deciding single cells."""
MOST_SLIPS = 3
"""So many wrong cells do not speak against a look, if most of its cells are right."""
_SLIPS_IN_A_PICTURE = 0.1


@dataclass(frozen=True)
class Likelihood:
    filled: Array | None
    """The solution's filled cells, if there is a solution."""
    share: float
    """The share of playable cells that are filled."""

    def _counts(self, cells: Array) -> tuple[int, int]:
        count = int(np.count_nonzero(cells))
        if self.filled is None or count < FEWEST_CELLS:
            return 0, 0
        filled = int(np.count_nonzero(cells & self.filled))
        return filled, count - filled

    def _by_chance(self, filled: int, empty: int) -> float:
        return filled * log(self.share) + empty * log(1 - self.share)

    def support(self, cells: Array, meaning: str) -> float:
        """How much better the cells fit this meaning than cells picked blindly would."""
        filled, empty = self._counts(cells)
        if meaning == OPEN:
            # What is left to do may hold any share of filled cells, but none is the likeliest:
            # a picture can be finished without marking a blank.
            any_share = lgamma(filled + 1) + lgamma(empty + 1) - lgamma(filled + empty + 2)
            score = np.logaddexp(log(0.7) + any_share, log(0.3) + _played(empty, filled))
        else:
            score = _played(*((filled, empty) if meaning == FILLED else (empty, filled)))
        return float(score) - self._by_chance(filled, empty)

    def against(self, cells: Array, meaning: str) -> int:
        """How many of the cells this meaning would make mistakes."""
        filled, empty = self._counts(cells)
        return empty if meaning == FILLED else filled

    def agreeing(self, cells: Array, meaning: str) -> Array:
        """The cells that this meaning would not make mistakes."""
        return cells if self.filled is None else cells & (self.filled == (meaning == FILLED))

    def completed_by(self, looks: list[Array]) -> bool:
        """Whether the looks together are the solution's picture, but for a slip or two."""
        if self.filled is None or not looks:
            return False
        slips = np.count_nonzero(np.any(looks, axis=0) != self.filled)
        few = slips <= min(MOST_SLIPS, _SLIPS_IN_A_PICTURE * self.filled.sum())
        return bool(few) and all(self.filled[cells].mean() >= 0.5 for cells in looks)

    def scattered(self, cells: Array, in_line: bool = False) -> float:
        """`support` for cells that were picked for another reason than what they hold."""
        filled, empty = self._counts(cells)
        # They are often neighbours, which go together in a picture, so the share is loosely held.
        firmness = 2 if in_line else 12
        some, others = firmness * self.share, firmness * (1 - self.share)
        score = _log_beta(some + filled, others + empty) - _log_beta(some, others)
        return score - self._by_chance(filled, empty)


def _log_beta(first: float, second: float) -> float:
    return lgamma(first) + lgamma(second) - lgamma(first + second)


def _played(right: int, wrong: int) -> float:
    scores = [log(share) + right * log(1 - slip) + wrong * log(slip) for share, slip in _PLAYERS]
    return float(np.logaddexp.reduce(scores))
