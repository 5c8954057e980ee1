"""Finds the palette of a colour nonogram, from its digits' ink or from the boxes behind them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gridlens.vision import Array
from gridlens.vision.clues.numbers import Numeral
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.symbols import Symbol

MOST_COLOURS = 12
_DISTINCT, _DISTINCT_IF_BALANCED = 28.0, 10.0
"""Colours nearer than this in RGB are one colour, unless the totals of each agree exactly."""
_APART, _APART_IF_BALANCED = 5.0, 3.0
"""Standard deviations between two colours. Totals that agree exactly are evidence too."""
_BY_LUCK = 4
"""The totals of so few numbers often agree by chance."""
_FRINGE = 100.0
"""The most that subpixel rendering changes an ink, in RGB."""
_MOST_PALETTES = 4
_UNBALANCED = 0.06
"""The share of cells by which misread clues may upset the rows' and columns' colour totals."""
_FEWEST_CELLS = 60
"""A smaller puzzle counts as this large, or one misread digit would rule its palette out."""
_PATCH = 20
_REACH = 1.3


@dataclass(frozen=True)
class Tinting:
    palette: tuple[str, ...]
    costs: dict[Symbol, Array]
    """For each digit, the cost of each colour."""

    def of(self, number: Numeral) -> Array:
        costs = sum(self.costs[digit] for digit in number.digits)
        return np.asarray(costs)


def ground_and_ink(sheet: Sheet, digits: Sequence[Symbol]) -> tuple[Array, Array]:
    """The RGB colours behind each digit and in its strokes."""
    patches = sheet.patches(digits, _PATCH, _PATCH, _REACH).astype(np.float32)
    offsets = np.abs(np.arange(_PATCH) - (_PATCH - 1) / 2) * _REACH / _PATCH
    within = offsets < 0.5
    # Above and below a digit there is neither a neighbour's ink nor, mostly, a line.
    grounds = np.median(
        patches[:, ~within][:, :, offsets < 0.4].reshape(len(digits), -1, 3), axis=1
    )
    half_widths = np.array([max(digit.width / digit.height / 2, 0.12) for digit in digits])
    inside = (offsets < half_widths[:, None])[:, None, :, None]
    strokes = ((patches[:, within] - grounds[:, None, None]) * inside).reshape(len(digits), -1, 3)
    # JPEG smears hue wider than brightness, so take it from all the ink and not from its core.
    strength = np.abs(strokes) @ np.ones(3, np.float32)
    inked = strength >= 0.2 * strength.max(1, keepdims=True)
    hues = (inked[:, None].astype(np.float32) @ strokes)[:, 0]
    hues /= np.linalg.norm(hues, axis=1, keepdims=True) + 1e-6
    depths = np.sort((strokes @ hues[..., None])[..., 0], axis=1)[:, -4:].mean(1, keepdims=True)
    return grounds, np.clip(grounds + hues * depths, 0, 255)


def _ink_features(grounds: Array, inks: Array) -> Array:
    """Thin strokes are paler than their ink, so hue counts in full and strength only in part."""
    change = inks - grounds
    strength = np.linalg.norm(change, axis=1, keepdims=True) + 1
    return np.asarray(np.hstack([change / strength * 220, 70 * np.log(strength)]))


def ink_gaps(sheet: Sheet, digits: Sequence[Symbol]) -> Callable[[Symbol, Symbol], float]:
    """The cost of two of these digits being one number, for how much their inks differ."""
    features = _ink_features(*ground_and_ink(sheet, digits)) if digits else ()
    inks = dict(zip(digits, features, strict=True))

    def cost(first: Symbol, second: Symbol) -> float:
        if first not in inks or second not in inks:
            return 0.0
        apart = float(np.linalg.norm(inks[first] - inks[second])) / _DISTINCT
        return min(max(2 * (apart - 2), 0), 6)

    return cost


def _groupings(features: Array, cells: Array) -> Iterator[Array]:
    """Ever coarser groupings of the rows of `features`, down to two groups.

    Two groups whose `cells` each sum to 0 are colours of their own, so they are merged last.
    """
    centres, distance = [0], np.linalg.norm(features - features[0], axis=1)
    while len(centres) < 3 * MOST_COLOURS and distance.max() > _DISTINCT_IF_BALANCED:
        centres.append(int(distance.argmax()))
        distance = np.minimum(distance, np.linalg.norm(features - features[centres[-1]], axis=1))
    labels = np.linalg.norm(features[:, None] - features[centres], axis=2).argmin(1)
    while (count := labels.max() + 1) > 1:
        sizes, excess = np.bincount(labels), np.bincount(labels, cells)
        means = np.eye(count)[labels].T @ features / sizes[:, None]
        apart = np.linalg.norm(means[:, None] - means, axis=2) + np.diag([np.inf] * count)
        if count <= MOST_COLOURS and apart.min() > _DISTINCT_IF_BALANCED:
            yield labels
        whole = excess == 0
        mends = ~whole[:, None] & (excess[:, None] + excess == 0)
        reluctance = np.where(mends, 0.5, 1) + 0.5 * (whole[:, None] + 0 + whole) ** 2
        first, second = np.unravel_index((apart * reluctance).argmin(), apart.shape)
        labels = np.unique(np.where(labels == second, first, labels), return_inverse=True)[1]


def _imbalance(labels: Array, cells: Array) -> float:
    """The share of cells that rows and columns disagree on; 1 if either lacks a colour."""
    excess, total = np.abs(np.bincount(labels, cells)), np.bincount(labels, np.abs(cells))
    return float(excess.sum() / max(total.sum(), _FEWEST_CELLS)) if (excess < total).all() else 1.0


def _least_distance(colours: Sequence[Array]) -> float:
    return min(float(np.linalg.norm(first - second)) for first, second in combinations(colours, 2))


def _stand_apart(features: Array, labels: Array, centres: Array, balanced: bool) -> bool:
    """Whether every two groups are far apart for how much colours scatter in that direction."""
    scatter = features - centres[labels]
    apart, sizes = _APART_IF_BALANCED if balanced else _APART, np.bincount(labels)
    for (first, some), (second, others) in combinations(zip(centres, sizes, strict=True), 2):
        distance = np.linalg.norm(first - second)
        least = _DISTINCT_IF_BALANCED if balanced and min(some, others) > _BY_LUCK else _DISTINCT
        if distance < max(least, apart * np.std(scatter @ (first - second)) / (distance + 1)):
            return False
    return True


def _follows_the_glyph(groups: Sequence[Array], values: Array, inks: Array) -> bool:
    """Subpixel rendering tints a thin digit slightly, and the same way wherever it stands."""
    return any(
        np.array_equal(group, values == values[group][0])
        and np.linalg.norm(np.median(inks[group], 0) - np.median(inks[~group], 0)) < _FRINGE
        for group in groups
    )


def tintings(
    sheet: Sheet, rows: Sequence[Numeral], columns: Sequence[Numeral], digits: Sequence[Symbol]
) -> list[Tinting]:
    """Palettes under which the rows and the columns hold about as much of each colour."""
    if not rows or not columns:
        return []
    cells = np.array([n.value for n in rows] + [-n.value for n in columns])
    grounds, inks = ground_and_ink(sheet, digits)
    index = {digit: i for i, digit in enumerate(digits)}
    first, last = (np.array([index[n.digits[end]] for n in (*rows, *columns)]) for end in (0, -1))
    found: dict[bytes, Tinting] = {}
    for by_digit in (grounds, _ink_features(grounds, inks)):
        features = (by_digit[first] + by_digit[last]) / 2
        for labels in _groupings(features, cells):
            if (imbalance := _imbalance(labels, cells)) > _UNBALANCED:
                continue
            groups = [labels == group for group in range(labels.max() + 1)]
            centres = np.array([np.median(features[group], axis=0) for group in groups])
            if not _stand_apart(features, labels, centres, balanced=not imbalance):
                continue
            if by_digit is not grounds and _follows_the_glyph(groups, np.abs(cells), inks[first]):
                continue
            spread = np.sqrt(np.mean(np.sum((features - centres[labels]) ** 2, axis=1))) + 6
            distances = np.linalg.norm(by_digit[:, None] - centres, axis=2)
            costs = 3 * (distances - distances.min(1, keepdims=True)) / spread
            # Digits on boxes are black or white to suit them, which groups them just as well.
            shades = ([np.median(its[first[g]], axis=0) for g in groups] for its in (grounds, inks))
            palette = _palette(max(shades, key=_least_distance))
            tinting = Tinting(palette, dict(zip(digits, costs, strict=True)))
            # JPEG smears inks over their grounds, which then group alike but name digits wrongly.
            named = costs[first].argmin(1)
            found.setdefault((named[:, None] == named).tobytes(), tinting)
            is_lucky = np.bincount(labels).min() <= _BY_LUCK
            if not imbalance and not is_lucky and _least_distance(list(centres)) > _DISTINCT:
                break
    # Merging two true colours keeps the balance, so a finer palette must come first.
    return sorted(found.values(), key=lambda tinting: -len(tinting.palette))[:_MOST_PALETTES]


def _palette(shades: Sequence[Array]) -> tuple[str, ...]:
    names: list[str] = []
    for shade in shades:
        value = int.from_bytes(np.rint(shade).astype(np.uint8).tobytes())
        while f"#{value:06x}" in names:
            value = (value + 1) % 0x1000000
        names.append(f"#{value:06x}")
    return tuple(names)
