"""Groups an app's digits by their look. The solver then says which group holds the clues.

Each of ink, ground, size and weight may split the digits in two. Either half may be the entries,
and the usual way round, in which they are the more colourful, smaller or thinner, costs less.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gridlens.shared.structure import Cell
from gridlens.vision import Array
from gridlens.vision.clues.colours import ground_and_ink
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.cell_channels import Content
from gridlens.vision.reader.symbols import Symbol

_OTHER_HUE = 36.0
"""The least distance in RGB between two inks, once their lightness is taken out."""
_SLIGHT_HUE, _FEWEST_SLIGHT = 12.0, 3
"""The same for so many digits on the same ground as the others, which cannot have tinted them."""
_OWN_INK = 110.0
"""The least distance in RGB between a state of a digit and its usual ink."""
_HUE_SCATTERS = 5.0
_WEAKER = 1.2
"""The least ratio between the weights or sizes of two typefaces, or the contrasts of two inks."""
_WEIGHT_SCATTERS = 5.0
_PATCH, _REACH = 32, 1.25
_OTHER_GROUND = 7.0
"""The least distance in RGB between two shades of cell."""
_OWN_GROUND = 20.0
"""The same between a selected cell and all others."""
_EVEN = 2.5
_FEWEST_SHADED = 0.14
"""The share of cells. An app that highlights all the 5s shades no more than a ninth."""
_FEWEST_BLANK = 3
_SCATTERED = 0.6
"""The fewest changes of shade between neighbours, as a share of those that chance gives."""
_INKED_SHARE = 0.08
"""Of a board with cages, the pixels that its lines and sums take up at least."""


_UNUSUAL, _REVERSED = 4.5, 4.2
"""The cost of a split other than the plainest, or of none; and of the plainest reversed."""


class Splits(NamedTuple):
    entered: list[tuple[float, frozenset[Cell]]]
    """For each split, its cost and the cells whose digits it takes for the player's."""
    undecided: frozenset[Cell] = frozenset()
    """Selected, greyed or highlighted cells, whose look tells nothing."""
    is_plain: bool = True
    """Whether all the digits outside the first split look like clues."""


def _by_hue(inks: Array, least: float, fewest: int) -> Array:
    """Which digits are plainly in another colour than the `fewest` least colourful."""
    hues = inks - inks.mean(1, keepdims=True)
    plainest = np.argsort(np.linalg.norm(hues, axis=1), kind="stable")[:fewest]
    away = np.linalg.norm(hues - np.median(hues[plainest], axis=0), axis=1)
    if (other := away > least).all():
        return np.zeros_like(other, bool)
    scatter = np.linalg.norm(hues[~other] - hues[~other].mean(0), axis=1).mean()
    plain = other.any() and np.quantile(away[other], 0.2) > _HUE_SCATTERS * scatter
    return np.asarray(other & plain)


def _by_slight_hue(inks: Array, grounds: Array) -> Array:
    other = _by_hue(inks, _SLIGHT_HUE, max(1, len(inks) // 5))
    if other.sum() < _FEWEST_SLIGHT:
        return np.zeros_like(other)
    theirs, others = (np.median(grounds[its], axis=0) for its in (other, ~other))
    return np.asarray(other & (np.linalg.norm(theirs - others) < _EVEN))


def _unlike_the_board(sheet: Sheet, inks: Array) -> Array:
    """Which digits are in a colour that the board's lines and sums lack."""
    pixels = sheet.picture(sheet.board, _PATCH).reshape(-1, 3).astype(np.float32)
    strength = np.abs(pixels - np.median(pixels[::7], axis=0)).sum(1)
    own = np.median(pixels[strength >= np.quantile(strength, 1 - _INKED_SHARE)], axis=0)
    hues, own = inks - inks.mean(1, keepdims=True), own - own.mean()
    return np.asarray(np.linalg.norm(hues, axis=1) > np.linalg.norm(own) + _OTHER_HUE)


def _weights(sheet: Sheet, digits: Sequence[Symbol], grounds: Array, inks: Array) -> Array:
    """The logarithm of each digit's width of stroke, times the contrast of its ink."""
    change = inks - grounds
    patches = sheet.patches(digits, _PATCH, _PATCH, _REACH) - grounds[:, None, None]
    inked = np.einsum("nyxc,nc->nyx", patches, change / (np.square(change).sum(1)[:, None] + 1))
    widths = np.array([digit.width / digit.height / 2 + 0.1 for digit in digits])
    beside = np.abs(np.arange(_PATCH) - (_PATCH - 1) / 2) * _REACH / _PATCH > widths[:, None]
    inked = np.clip(inked, 0, 1) * ~beside[:, None]
    outline = np.hypot(*np.gradient(inked, axis=(1, 2))).sum((1, 2))
    # In a screenshot, a darker ground is no shadow, and does not make its digit's ink paler.
    paper = np.median(grounds, axis=0) if sheet.grid.mesh.is_square else grounds
    contrast = np.abs(inks - paper).sum(1) / (np.maximum(paper, inks).sum(1) + 1)
    return np.asarray(np.log(contrast * inked.sum((1, 2)) / (outline + 1) + 1e-3))


def _are_apart(logarithms: Array, lower: Array) -> bool:
    """Whether the two groups differ as typefaces do, and by far more than they scatter."""
    centres = np.where(lower, np.median(logarithms[lower]), np.median(logarithms[~lower]))
    least = max(np.log(_WEAKER), _WEIGHT_SCATTERS * float(np.std(logarithms - centres)))
    return bool(np.ptp(centres) > least)


def _below_widest_gap(numbers: Array) -> Array:
    ordered = np.sort(numbers)
    return np.asarray(numbers <= ordered[np.diff(ordered).argmax()])


def _by_weight(weights: Array, values: Array) -> Array:
    """Which digits are plainly thinner or paler than the rest."""
    if (weak := _below_widest_gap(weights)).all():
        return ~weak
    # In some typefaces one digit is thinner than the others.
    own = weights - np.where(weak, np.median(weights[weak]), np.median(weights[~weak]))
    twins = values[:, None] == values
    weights = weights - np.array([np.median(own[its]) * (its.sum() > 2) for its in twins])
    weak = _below_widest_gap(weights)
    plain = _are_apart(weights, weak) and np.isin(values[weak], values[~weak]).any()
    return np.asarray(weak & plain)


def _by_size(heights: Array) -> Array:
    """Which digits are plainly smaller than the rest, as the answers in a printed key are."""
    sizes = np.log(heights)
    small: Array = sizes < np.quantile(sizes, [0.1, 0.9]) @ (0.42, 0.58)
    if min(small.sum(), (~small).sum()) < _FEWEST_SLIGHT:
        return np.zeros_like(small)
    return np.asarray(small & _are_apart(sizes, small))


def _alike(grounds: Array, others: Array, within: float = _OTHER_GROUND) -> Array:
    return np.asarray(np.linalg.norm(grounds[:, None] - others, axis=2) < within)


def _by_ground(grounds: Array, blanks: Array, cells: int) -> tuple[Array, Array]:
    """If clues have a shade that no blank has: the digits on a blank's, and on a highlight."""
    if len(blanks) < _FEWEST_BLANK:
        blanks = grounds[_alike(grounds, grounds[[grounds.sum(1).argmax()]])[:, 0]]
    like_blanks = _alike(grounds, blanks)
    shaded = like_blanks.sum(1) <= (len(blanks) > 2 * _FEWEST_BLANK)
    one_shade = _alike(grounds[shaded], grounds[shaded], _EVEN).sum(1).max(initial=0)
    usual = _alike(blanks, blanks, _EVEN).sum(1)
    # Light and shadow also shade cells, but never so evenly.
    if one_shade < _FEWEST_SHADED * cells or usual.max() < len(blanks) / 2:
        return np.zeros(len(grounds), bool), np.zeros(len(grounds), bool)
    plain = like_blanks[:, usual.argmax()]
    return plain, ~shaded & ~plain


def _is_a_pattern(shaded: Array) -> bool:
    """Whether boxes, or a selected cell's row and column, are shaded. Clues are scattered."""
    changes = np.concatenate([np.diff(shaded, axis=axis).ravel() for axis in (0, 1)])
    in_blocks = changes.mean() < _SCATTERED * 2 * shaded.mean() * (1 - shaded.mean())
    return bool(in_blocks or (shaded.all(0).any() and shaded.all(1).any()))


def _recoloured(other: Array, values: Array, grounds: Array) -> Array:
    """Some apps give the chosen digit the entries' colour wherever it stands, and a highlight."""
    doubtful = np.zeros(len(other), bool)
    for value in np.unique(values[other]):
        its = values == value
        mostly = its.sum() > 1 and other[its].mean() > 0.5
        if mostly and not _alike(grounds[its], grounds[~its]).any():
            doubtful |= its & other
    return doubtful


def _of_their_own(inks: Array, entered: Array) -> Array:
    """Digits in neither the clues' ink nor the entries': selected, greyed or red ones."""
    usual = [np.median(inks[group], axis=0) for group in (entered, ~entered) if group.any()]
    return np.asarray(~_alike(inks, np.array(usual), _OWN_INK).any(1))


def has_odd_ink(sheet: Sheet, digits: Sequence[Symbol]) -> bool:
    """Whether some digit is in an ink of its own, as that of a badge is."""
    if not digits:
        return False
    return bool(_of_their_own(ground_and_ink(sheet, digits)[1], np.zeros(len(digits), bool)).any())


def _by_ink(sheet: Sheet, inks: Array, grounds: Array, has_sums: bool) -> Array:
    # A Futoshiki may have a single clue, but in a photo, light can tint one digit.
    fewest = 1 if sheet.grid.mesh.is_square else max(1, len(inks) // 5)
    if (other := _by_hue(inks, _OTHER_HUE, fewest)).any():
        return other
    if (other := _by_slight_hue(inks, grounds)).any() or not has_sums:
        return other
    return _unlike_the_board(sheet, inks)


def _by_shade(sheet: Sheet, cells: Sequence[Cell], shades: Array) -> tuple[Array, Array]:
    """The digits that stand on the ground of blank cells, and those under a highlight."""
    blank = sheet.cells.contents.argmin(2) != Content.PRINTED
    blank[tuple(np.transpose(cells))] = False
    unshaded, highlighted = _by_ground(shades, sheet.tones[0][blank], blank.size)
    shaded = np.ones_like(blank)
    shaded[tuple(np.transpose(cells))] = ~unshaded
    if blank.sum() < _FEWEST_BLANK and _is_a_pattern(shaded):
        return np.zeros_like(unshaded), np.zeros_like(unshaded)
    return unshaded, highlighted


def split_by_look(sheet: Sheet, typeset: Mapping[Cell, Symbol], has_sums: bool) -> Splits:
    """Judges the first digits of all the typeset numbers in the board together.

    A puzzle that `has_sums` needs no given numbers, so all of them may be the player's.
    """
    if len(typeset) < 2 - has_sums:
        return Splits([])
    cells, digits, is_screenshot = list(typeset), list(typeset.values()), sheet.grid.mesh.is_square
    values, (grounds, inks) = np.array([its.value for its in digits]), ground_and_ink(sheet, digits)
    shades = sheet.tones[0][tuple(np.transpose(cells))]
    coloured = _by_ink(sheet, inks, grounds, has_sums)
    unshaded, highlighted = _by_shade(sheet, cells, shades)
    undecided = _recoloured(coloured, values, shades)
    if not coloured.any() or (unshaded & ~coloured).any():
        undecided |= highlighted & ~coloured
    splits = [coloured | unshaded, coloured]
    if len(digits) > 1:
        is_full = sheet.board.cell_count - len(digits) < _FEWEST_BLANK
        splits.append(_by_size(np.array([its.height for its in digits])) & is_full)
        weak = _by_weight(_weights(sheet, digits, grounds, inks), values)
        # In a photo, light and blur make a few digits bolder or thinner than the rest.
        splits.append(weak & (is_screenshot or min(weak.sum(), (~weak).sum()) > _FEWEST_SLIGHT))
    splits = [its for its in splits if its.sum() > (not is_screenshot)]
    usual = splits[0] if splits else np.zeros_like(coloured)
    odd = _of_their_own(inks, usual)
    if is_screenshot:
        selected = _alike(shades, sheet.tones[0].reshape(-1, 3), _OWN_GROUND).sum(1) == 1
        undecided |= odd | (selected & bool(splits))
        odd |= selected

    def cells_of(mask: Array) -> frozenset[Cell]:
        return frozenset(cell for cell, is_in in zip(cells, mask, strict=True) if is_in)

    costs: dict[frozenset[Cell], float] = {}
    for rank, entered in enumerate(splits):
        costs.setdefault(cells_of(entered & ~undecided), _UNUSUAL * bool(rank))
    if splits:
        costs.setdefault(frozenset(), _UNUSUAL)
        costs.setdefault(cells_of(~usual & ~undecided), _REVERSED)
    return Splits(
        [(cost, its) for its, cost in costs.items()],
        cells_of(undecided),
        not ((odd | undecided) & ~usual).any(),
    )
