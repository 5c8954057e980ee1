"""Tells the player's digits from the printed ones, which share a typeface, an ink and a place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from gridlens.shared.structure import Cell
from gridlens.vision import Array
from gridlens.vision.clues.colours import ground_and_ink
from gridlens.vision.clues.likeness import looks_of
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.cell_channels import Content
from gridlens.vision.reader.symbols import QUESTION, Symbol

_PLACE, _HEIGHT, _INK = slice(0, 3), 2, slice(3, 6)
_PRINT_SCATTER = np.array([0.015, 0.012, 0.035, 0.07, 0.04, 0.04])
_HAND_SCATTER = np.array([0.07, 0.06, 0.15, 0.07, 0.04, 0.04])
"""The least scatter of each of the `_traits`."""
_ANY_HAND_SCATTER = np.array([0.07, 0.06, 0.2, 0.3, 0.15, 0.15])
"""Around the print's traits, while the pen is unknown."""
_TAILS = 5
"""Degrees of freedom of Student's t. A fold can move a printed digit far."""
_MOST_ODDS = 5.0
"""Of the place, and of the ink: an app's two inks must not alone make one of them a hand's."""
_FEWEST_PRINTED, _FEWEST_WRITTEN = 5, 3
_USUAL_PRINT = -5.0
"""The network's odds for the plainest digits of a grid. Any more is the doing of its typeface."""
_UNWRITTEN = -3.0
"""Log odds against the pen where it shows nowhere else: few players stop at one digit."""
_OTHER_PEN = 1.0
"""The cost of a written digit that is unlike the other written ones."""
_SUREST = 10.0
"""The most log odds that a network is trusted with."""
_PLAIN = 6.0
"""Log odds of presence above which a digit needs no second opinion."""
_ROUNDS = 4
_HAND_UNLIKE = -0.7
"""The usual logarithm of 1 less the correlation between a written digit and a printed one."""
_TWIN_ODDS = 6.0
_BLUR = 1.2
"""Against the grain of paper, in pixels of a digit that is 28 tall."""
_SAME_HEIGHT, _TALLER = 0.1, 0.15
"""As logarithms."""


def pen_prior(odds: Sequence[float]) -> float:
    """What to add to each digit's log odds of being handwritten, given those of all."""
    return 0.0 if sum((its > 1) + (its > _MOST_ODDS) for its in odds) > 1 else _UNWRITTEN


def _traits(sheet: Sheet, digits: Sequence[Symbol]) -> Array:
    """Place in the cell, the logarithms of height and of darkness, and two measures of hue."""
    grounds, inks = ground_and_ink(sheet, digits)
    absorbed = (grounds - inks) / (np.maximum(grounds, inks) + 16)
    strength = np.linalg.norm(absorbed, axis=1, keepdims=True) + 0.01
    places = [(digit.number_x % 1, digit.y % 1, np.log(digit.height)) for digit in digits]
    return np.hstack([places, np.log(strength), np.diff(absorbed / strength)])


def _fit(traits: Array, members: Array, least_scatter: Array) -> Array:
    """The log likelihood of each trait of each digit among the members'."""
    offsets = traits - np.median(traits[members], axis=0)
    scatter = np.maximum(1.5 * np.median(np.abs(offsets[members]), axis=0), least_scatter)
    misfit = (_TAILS + 1) / 2 * np.log1p((offsets / scatter) ** 2 / _TAILS)
    return np.asarray(-misfit - np.log(scatter))


def likeness_to_print(sheet: Sheet, symbols: Iterable[Symbol]) -> dict[Symbol, float]:
    """Log odds to add to each doubtful digit. A scribble seldom has the print's place and ink."""
    digits = [s for s in symbols if sheet.board.holds(s) and s.value != QUESTION]
    printed = np.array([s.present > _PLAIN and s.handwritten < 0 for s in digits], bool)
    if printed.sum() < _FEWEST_PRINTED or all(s.present > _PLAIN for s in digits):
        return {}
    traits = _traits(sheet, digits)
    alike = _fit(traits, printed, _PRINT_SCATTER) - _fit(traits, printed, _ANY_HAND_SCATTER)
    shift = np.clip(alike.sum(1) / 2, -_MOST_ODDS, _MOST_ODDS / 2).tolist()
    return {
        digit: its
        for digit, its in zip(digits, shift, strict=True)
        if digit.present <= _PLAIN and (its < 0 or digit.likely)
    }


def players_odds(sheet: Sheet) -> Array:
    """For each cell by itself, the log odds of an entry or candidates against print."""
    seen = sheet.cells
    odds = seen.contents[..., Content.PRINTED] - seen.cost_of_any(Content.WRITTEN, Content.NOTES)
    return np.asarray(np.clip(odds, -_SUREST, _SUREST))


def _seen(sheet: Sheet, large: Mapping[Cell, Sequence[Symbol]]) -> Array:
    """What the two networks make of each cell."""
    by_cell = players_odds(sheet)[tuple(np.transpose(list(large)))]
    by_digit = np.array([np.mean([digit.handwritten for digit in its]) for its in large.values()])
    return np.asarray(np.clip([by_cell, by_digit], -_SUREST, _SUREST).mean(0))


def _twin_odds(likeness: Array, values: Array, heights: Array, odds: Array) -> Array:
    """A printed digit is a near copy of another with its value, and a written one is not."""
    # A very even hand has twins too, so only digits of the print's height are compared with.
    printed = (odds < 0) & (np.abs(heights - np.median(heights[odds < 0])) < _SAME_HEIGHT)
    twins = (values[:, None] == values) & ~np.eye(len(values), dtype=bool) & printed
    has_twin = twins.any(1)
    if (has_twin & printed).sum() < _FEWEST_PRINTED:
        return np.zeros(len(odds))
    unlike = np.log(1.005 - likeness[:, printed].max(1))
    usual = float(np.median(unlike[has_twin & printed]))
    # In a grainy picture even twins differ, and the test says less.
    trust = np.clip(_HAND_UNLIKE - usual - 1, 0, 1)
    shift = np.clip(unlike - max((usual + _HAND_UNLIKE) / 2, 3 * _HAND_UNLIKE), -0.4, 1)
    # Likeness is measured at one size, but no copy is much taller than all its twins.
    shift[heights - np.where(twins, heights, -np.inf).max(1) > _TALLER] = 1
    # Without a pen elsewhere, an odd digit is more likely to lie on a fold or a stain.
    shift = np.minimum(shift, 0) if pen_prior(odds.tolist()) else shift
    return np.asarray(_TWIN_ODDS * trust * shift * has_twin)


def _odds(traits: Array, likeness: Array, values: Array, seen: Array) -> Array:
    odds = seen
    for _ in range(_ROUNDS):
        printed, written = odds < 0, odds > 0
        if printed.sum() < _FEWEST_PRINTED:
            break
        twins = _twin_odds(likeness, values, traits[:, _HEIGHT], odds)
        as_print = _fit(traits, printed, _PRINT_SCATTER)
        shift = _fit(traits, printed, _ANY_HAND_SCATTER) - as_print
        if written.sum() >= _FEWEST_WRITTEN:
            # The others may be mostly candidates, or by another pen.
            as_those = (_fit(traits, written, _HAND_SCATTER) - as_print).sum(1)
            odds = np.maximum(np.logaddexp(as_those, shift.sum(1) - _OTHER_PEN), -_MOST_ODDS)
            # The networks are less sure in some pictures, so each digit is set against the others.
            odds += (seen - np.median(seen[printed]) + _USUAL_PRINT / 2).clip(0) + seen
        else:
            # A pen may have the print's ink, so ink never speaks for print.
            odds = seen + np.minimum(shift[:, _PLACE].sum(1), _MOST_ODDS)
            odds += np.clip(shift[:, _INK].sum(1), 0, _MOST_ODDS)
        odds += twins
    return odds


def written_odds(
    sheet: Sheet, large: Mapping[Cell, Sequence[Symbol]], needs_print: bool
) -> dict[Cell, float]:
    """The log odds that each cell's digits are handwritten. If all look so, it may be the font."""
    if not large:
        return {}
    digits = [max(its, key=lambda digit: digit.present) for its in large.values()]
    seen = _seen(sheet, large)
    are_alike = np.ptp(np.quantile(seen, (0.1, 0.9))) < _SUREST / 2
    if needs_print and are_alike and len(seen) >= 2 * _FEWEST_PRINTED:
        seen -= np.clip(np.quantile(seen, 0.2) - _USUAL_PRINT, 0, -_USUAL_PRINT)
    looks, values = looks_of(sheet, digits, _BLUR), np.array([digit.value for digit in digits])
    likeness = np.abs(looks @ looks.T) - np.eye(len(digits))
    odds = _odds(_traits(sheet, digits), likeness, values, seen)
    if sheet.grid.mesh.is_square:  # Among an app's entries, a lone clue is the odd one out.
        odds = np.where(seen < _USUAL_PRINT, np.minimum(odds, seen), odds)
    odds += pen_prior(odds.tolist())
    return dict(zip(large, odds.tolist(), strict=True))
