"""Reads what the player may have entered in each cell, from the pixels alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from gridlens.shared.evidence import ILLEGIBLE, MOST_COST, Candidate
from gridlens.shared.structure import Cell
from gridlens.vision import Array
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.cell_channels import Content, Shape
from gridlens.vision.reader.symbols import Symbol, cost_of

_SECOND_OPINION = 0.35
"""The weight of the digit network on a written value, of which it has seen far fewer."""
_MOST_SECOND_OPINION = 6.0
_FAINTEST_OF_PRINT, _FAINTEST_OF_WRITING = 0.12, 0.3
"""Shares of the usual contrast. What is fainter is erased, or shows through from overleaf."""
_FAINT_COST = 10.0
"""For each halving of the contrast below that."""
_PLAINLY = 0.05
"""The cost of a `Content` that is beyond doubt."""
_BLACKED_OUT = 150
"""Levels darker than the usual ground."""
_TYPESET = 4.0
"""Log odds of a digit, and against handwriting, from which a full-sized one is not passed over."""
_FEWEST_WRITTEN = 3
_UNPLAYED_COST = 2.5
"""For anything in a grid with no plain entry: few players stop at one doubtful digit."""


def _faintness(sheet: Sheet) -> Array:
    """For each cell, the cost of taking so little ink for something that the player meant."""
    _, contrast = sheet.tones

    def usual(content: Content, among: Array, fewest: int) -> float:
        plain = contrast[(sheet.cells.contents[..., content] < _PLAINLY) & among]
        return float(np.median(plain)) if len(plain) >= fewest else 0.0

    least = _FAINTEST_OF_PRINT * usual(Content.PRINTED, contrast > 0, 1)
    writing = usual(Content.WRITTEN, contrast > least, _FEWEST_WRITTEN)
    least = max(least, _FAINTEST_OF_WRITING * writing)
    lack = np.log2(np.maximum(least / (contrast + 1e-6), 1))
    return np.asarray(_FAINT_COST * lack)


def _value_costs(own: Array, digits: Sequence[Symbol]) -> Array:
    """The costs of 1 to 9 and, first, of any other value, with the digit network's opinion."""
    if len(digits) != 1:
        return own
    opinion = np.minimum(digits[0].costs[: len(own)], _MOST_SECOND_OPINION)
    opinion[0] = opinion.min()
    costs = own + _SECOND_OPINION * opinion
    return np.asarray(costs + np.logaddexp.reduce(-costs))


def _ranked(costs: Mapping[int, float]) -> tuple[Candidate, ...]:
    least = min(costs.values())
    ranked = sorted(Candidate(float(cost - least), clue) for clue, cost in costs.items())
    return tuple(candidate for candidate in ranked if candidate.cost < MOST_COST)


def read_entries(
    sheet: Sheet, large: Mapping[Cell, Sequence[Symbol]]
) -> dict[Cell, tuple[Candidate, ...]]:
    """The readings of each cell, given the full-sized digits that the digit network saw."""
    cells, faint = sheet.cells, _faintness(sheet)
    played = (cells.contents[..., Content.WRITTEN] + faint < _PLAINLY).any()
    something = cells.cost_of_any(Content.PRINTED, Content.WRITTEN)
    unnumbered = cells.cost_of_any(Content.NONE, Content.NOTES)
    # A dot is where the pen came to rest.
    bare = np.clip(cells.shapes[..., [Shape.PLAIN, Shape.DOT]].sum(2), 1e-6, 1 - 1e-6)
    # No app marks its selected cell by blacking it out.
    bare[(np.median(sheet.tones[0], (0, 1)) - sheet.tones[0]).min(2) > _BLACKED_OUT] = 1e-6
    nothing, spoilt = unnumbered - np.log(bare), unnumbered - np.log1p(-bare)
    entries = {}
    for at in np.ndindex(faint.shape):
        digits = large.get((at[0], at[1]), ())
        seen = max((digit.present for digit in digits), default=-_MOST_SECOND_OPINION)
        seen = min(seen, _MOST_SECOND_OPINION)
        unlikely = faint[at] + _UNPLAYED_COST * (not played and not digits)
        values = _value_costs(cells.values[at], digits)
        values = values + something[at] + unlikely + _SECOND_OPINION * cost_of(seen)
        costs = dict(enumerate(values.tolist()))
        costs[ILLEGIBLE] = min(costs[0], spoilt[at] + unlikely)
        # One digit as large as the others is no candidate, wherever it stands.
        as_notes = cells.contents[(*at, Content.NONE)] if len(digits) == 1 else 0
        costs[0] = nothing[at] + _SECOND_OPINION * (cost_of(-seen) + as_notes * (seen > 0))
        if len(digits) == 1 and min(seen, -digits[0].handwritten) > _TYPESET:
            costs[0] = max(costs[0], values[1:].min())
        entries[at[0], at[1]] = _ranked(costs)
    return entries
