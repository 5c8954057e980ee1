"""Decides what each look means, from how it appears and where its cells lie in the solution.

Scores are log odds. Appearance sets a prior, and `Likelihood` adds to it for a look as a whole.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gridlens.vision import Array
from gridlens.vision.marks.likelihood import (
    CROSSED,
    FEWEST_CELLS,
    FILLED,
    MOST_SLIPS,
    OPEN,
    UNREAD,
    Likelihood,
)
from gridlens.vision.marks.patterns import is_highlight, is_pattern
from gridlens.vision.marks.tones import contrast
from gridlens.vision.reader.cell_channels import Shape

_LIKELY, _UNLIKELY = 4.0, -8.0
_SHAPE_PRIORS = {
    # Some people fill cells with crosses or dots, and some boards have a dot in every cell.
    Shape.CROSS: {CROSSED: 0.0, FILLED: _UNLIKELY, OPEN: _UNLIKELY},
    Shape.DOT: {CROSSED: 0.0, FILLED: _UNLIKELY, OPEN: -6.0},
    Shape.SHADING: {FILLED: 0.0, OPEN: _UNLIKELY},
    Shape.ICON: {OPEN: 0.0, FILLED: _UNLIKELY, CROSSED: _UNLIKELY},
}
_FILL_PRIOR = ((12, 35, 70, 110), (-9, -4, -0.5, _LIKELY))
"""By contrast with untouched cells, in levels: highlights are faint and fills are bold."""
_EMPTY_PRIOR = ((10, 30, 110), (-9, -4, -2))
_FAINT = 25
"""Levels of contrast that uneven light or a checkered board can leave."""
_PALE = 160
"""On a board above this level, what is paler still is a highlight or the colour for empty."""
_TINT, _HIGHLIGHT_TINT = 0.4, 0.65
"""A variant of a look is this much nearer to it than to any look with another meaning."""
_THICKEST_VEIL, _VEIL_ERROR = 0.55, 8
"""The share of white that a cursor may add, and the levels by which the result may be off."""
_CLEAR_LEAD = 1.5
"""By how much a choice must beat its rivals, if being wrong could accuse the player."""
_MOST_GROUNDS = 4
_CARELESS = 0.15
"""A share of wrong marks that few players reach."""


@dataclass(frozen=True, eq=False)
class ColourGroup:
    """The cells of one colour."""

    colour: Array
    """RGB levels."""
    cells: Array
    """Those with nothing drawn on them."""
    size: int
    under_marks: float
    """The share of all crosses and dots that stand on this colour."""
    under_clues: float


def shape_meaning(
    shape: Shape, cells: Array, plain: Array, doubt: float, likelihood: Likelihood
) -> str:
    """What a shape means. `doubt` is the network's usual chance that such a cell is not one."""
    if shape == Shape.DOT and _dots_everywhere(cells, plain, likelihood):
        return OPEN
    priors = dict(_SHAPE_PRIORS[shape])
    priors[OPEN] = max(priors[OPEN], float(np.log(doubt + 1e-9)))
    # In a photo of a screen, a highlighted line can pass for shading.
    in_line = shape == Shape.SHADING and is_highlight(cells, plain)
    meaning = _likeliest(priors, cells, likelihood, in_line)[1]
    if meaning != OPEN or in_line or is_pattern(cells, plain):
        return meaning
    return _despite_slips(priors, cells, likelihood) or UNREAD


def colour_meanings(
    looks: list[ColourGroup], likelihood: Likelihood, palette: Array
) -> tuple[ColourGroup, dict[ColourGroup, str]] | None:
    """The look of untouched cells and the meanings of the others, or None if that is unclear."""
    total = sum(look.size for look in looks) + 1
    grounds = sorted(looks, key=lambda look: -look.size / total - look.under_marks)[:_MOST_GROUNDS]
    readings = []
    for ground in grounds:
        score, meanings = _against(ground, looks, likelihood, palette)
        score += likelihood.support(ground.cells, OPEN) + _ground_prior(ground, total)
        readings.append((score, ground, meanings))
    best, ground, meanings = max(readings, key=lambda reading: reading[0])
    for score, _, rival in readings:
        if score > best - _CLEAR_LEAD:
            agreed = {look: said for look, said in meanings.items() if rival.get(look) == said}
            if FILLED in meanings.values() and FILLED not in agreed.values():
                return None
            meanings = dict.fromkeys(meanings, UNREAD) | agreed
    return ground, meanings


def _dots_everywhere(dots: Array, plain: Array, likelihood: Likelihood) -> bool:
    """Whether dots stand in all but the filled cells, and too many are wrong to be a player's."""
    if dots.all():
        return True
    careless = likelihood.against(dots, CROSSED) > max(FEWEST_CELLS, _CARELESS * dots.sum())
    return bool(careless) and likelihood.against(plain, FILLED) <= _CARELESS * plain.sum()


def _likeliest(
    priors: Mapping[str, float], cells: Array, likelihood: Likelihood, in_line: bool
) -> tuple[float, str]:
    """The best meaning, after its score. To accuse the player, a meaning needs a clear lead."""
    whole = float(np.logaddexp.reduce(list(priors.values())))
    nothing = priors[OPEN] - whole + likelihood.scattered(cells, in_line)
    choices = [(nothing, OPEN)]
    for meaning in priors.keys() - {OPEN}:
        score = priors[meaning] - whole + likelihood.support(cells, meaning)
        if score > nothing + _CLEAR_LEAD or not likelihood.against(cells, meaning):
            choices.append((score, meaning))
    return max(choices)


def _despite_slips(priors: Mapping[str, float], cells: Array, likelihood: Likelihood) -> str | None:
    """What a look would mean without its few wrong cells, which must not make it vanish."""
    for meaning in sorted(priors.keys() - {OPEN}):
        wrong = likelihood.against(cells, meaning)
        if 0 < wrong <= min(MOST_SLIPS, cells.sum() / 3):
            right = likelihood.agreeing(cells, meaning)
            if _likeliest(priors, right, likelihood, in_line=False)[1] == meaning:
                return meaning
    return None


def _ground_prior(look: ColourGroup, total: int) -> float:
    """Untouched cells are many, pale more often than not, and like those under marks and clues."""
    share = max(look.size / total, look.under_marks, 0.01)
    paleness = float(look.colour.min()) / 255
    return float(1.5 * np.log(share)) + 3 * paleness + 7 * look.under_marks + 3 * look.under_clues


def _against(
    ground: ColourGroup, looks: list[ColourGroup], likelihood: Likelihood, palette: Array
) -> tuple[float, dict[ColourGroup, str]]:
    """The best meanings if `ground` is untouched, and their score. Large looks go first."""
    others = [look for look in looks if look is not ground and look.size]
    settled, total = {ground: OPEN}, 0.0
    unread = []
    drawn_empties = any(look.under_marks for look in looks)
    for look in sorted(others, key=lambda look: -look.size):
        in_line = is_highlight(look.cells, ground.cells) or is_pattern(look.cells, ground.cells)
        boldness = min(
            contrast(look.colour, other.colour)
            for other, meaning in settled.items()
            if other is ground or (meaning == OPEN and other.size >= FEWEST_CELLS)
        )
        fill = _fill_prior(look, boldness, ground, settled, palette)
        if drawn_empties and _warns_of_touching(look, settled, likelihood):
            fill = float(np.interp(boldness, *_FILL_PRIOR))
        empty = float(np.interp(boldness, *_EMPTY_PRIOR))
        if drawn_empties or in_line or CROSSED in settled.values():
            empty += _UNLIKELY
        # Few things but marks paint a patch, so leaving one unexplained is charged for.
        patch = min(look.size - 1, 3) if boldness > _FAINT and not in_line else 0
        priors = {OPEN: -patch, FILLED: fill + _UNLIKELY * look.under_marks, CROSSED: empty}
        tinted = in_line and look.size >= FEWEST_CELLS
        if kin := _kin_meaning(look, settled, _HIGHLIGHT_TINT if tinted else _TINT):
            priors = {OPEN: 0, kin: _LIKELY}
        score, settled[look] = _likeliest(priors, look.cells, likelihood, in_line)
        total += score - (patch * (1 + look.size / 30) if settled[look] == OPEN else 0)
        if settled[look] == OPEN and not in_line:
            forgiven = _despite_slips(priors, look.cells, likelihood)
            if forgiven and boldness > _FAINT:
                settled[look] = forgiven
            elif boldness > _FAINT or forgiven:
                unread.append(look)
    if likelihood.completed_by(painted := [look.cells for look in others]):
        # A finished picture, which many apps show in colours.
        return likelihood.support(np.any(painted, axis=0), FILLED), dict.fromkeys(others, FILLED)
    meanings = {look: meaning for look, meaning in settled.items() if meaning != OPEN}
    return total, meanings | dict.fromkeys(unread, UNREAD)


def _fill_prior(
    look: ColourGroup,
    boldness: float,
    ground: ColourGroup,
    settled: Mapping[ColourGroup, str],
    palette: Array,
) -> float:
    prior = float(np.interp(boldness, *_FILL_PRIOR))
    if len(palette):
        nearest = min(contrast(look.colour, colour) for colour in palette)
        return _LIKELY if nearest < boldness / 3 else min(prior, -1)
    if look.colour.mean() > ground.colour.mean() > _PALE:
        prior -= _LIKELY
    fills = (other.size for other, meaning in settled.items() if meaning == FILLED)
    # A board has one colour for filling. Another is a cursor, a warning or the colour for empty.
    return min(prior, -_LIKELY) if max(fills, default=0) >= FEWEST_CELLS else prior


def _warns_of_touching(
    look: ColourGroup, settled: Mapping[ColourGroup, str], likelihood: Likelihood
) -> bool:
    """Where filled cells may not touch, apps give another colour to those that do."""
    if likelihood.filled is None or (likelihood.filled & _beside(likelihood.filled)).any():
        return False
    fills = [other.cells for other, meaning in settled.items() if meaning == FILLED]
    return bool(_beside(np.any([look.cells, *fills], axis=0))[look.cells].all())


def _beside(cells: Array) -> Array:
    padded = np.pad(cells, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])


def _kin_meaning(
    look: ColourGroup, settled: Mapping[ColourGroup, str], nearness: float
) -> str | None:
    """The mark that this look is a tinted or unevenly lit form of, if any."""
    if lit := [other for other in settled if _is_lit_up(look.colour, other.colour)]:
        meanings = {settled[other] for other in lit}
        if len(meanings) == 1 and OPEN not in meanings:
            return meanings.pop()
    away = {other: contrast(look.colour, other.colour) for other in settled}
    nearest = min(away, key=away.__getitem__)
    if settled[nearest] == OPEN:
        return None
    rival = min(away[other] for other in settled if settled[other] != settled[nearest])
    return settled[nearest] if away[nearest] < nearness * rival else None


def _is_lit_up(colour: Array, original: Array) -> bool:
    """Whether a colour is another's hue under a veil of white, as under a cursor."""
    to_white = 255 - original
    veil = np.clip((colour - original) @ to_white / max(to_white @ to_white, 1), 0, _THICKEST_VEIL)
    has_hue = bool(np.ptp(colour) > 2 * _FAINT)
    return has_hue and contrast(colour, original + veil * to_white) < _VEIL_ERROR
