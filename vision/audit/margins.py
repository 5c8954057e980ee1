"""Numbers on further sides of a grid, which its clues leave over."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from gridlens.shared.evidence import OTHER_INK, Evidence, Flaw
from gridlens.vision.audit.sides import SIDES, ClueSides, beyond, lines_at, outline
from gridlens.vision.clues.sheet import COARSE_CELL, Sheet
from gridlens.vision.reader.digits import cast_votes, gather
from gridlens.vision.reader.symbols import PLAINLY_PRESENT

_ANOTHER_KIND = "This is another kind of puzzle."
_FEWEST_NUMBERS, _MOST_LINES = 0.3, 20
"""The share of a side's lines that must have a number, in a grid of up to so many."""
_REPEATED = 0.8
"""The share of the numbers that agree with the clues where those are printed on both sides."""
_OFF_CENTRE = 0.25
_COUNTS = {1: "one side", 2: "two sides", 3: "three sides", 4: "four sides"}


def numbers_beside(sheet: Sheet, bands: ClueSides, evidence: Evidence) -> list[Flaw]:
    """Numbers in line with the rows or columns, which are neither clues nor a ruler's."""
    mesh, numbered = sheet.grid.mesh, []
    if max(mesh.shape) > _MOST_LINES:
        return []
    for side in sorted({0, 1, 2, 3} - bands.keys()):
        seen = _digits_at(sheet, side)
        enough = len(seen) >= max(2, _FEWEST_NUMBERS * len(lines_at(mesh, side)))
        if enough and not _is_ruler(seen) and not (bands and _repeats_clues(seen, evidence)):
            numbered.append(side)
    if not numbered:
        return []
    edge, count = beyond(mesh, numbered[0], 0, 1), len(numbered) + len(bands)
    where = f"on {_COUNTS[count]}" if count > 1 else f"at the {SIDES[numbered[0]]}"
    ring = outline(edge, 0, 0, 1.3, edge.columns)
    advice = _ANOTHER_KIND if bands else "If they belong to it, it is another kind of puzzle."
    return [Flaw(OTHER_INK, f"numbers stand {where} of the grid", advice, ring)]


def _digits_at(sheet: Sheet, side: int) -> dict[str, int]:
    """The digit nearest to a side in each line that has one, in the order of the lines."""
    strip, targets = beyond(sheet.grid.mesh, side, 0, 2), lines_at(sheet.grid.mesh, side)
    picture = strip.turned(-side).straighten(sheet.image, COARSE_CELL)
    height, width = (length / COARSE_CELL for length in picture.shape[:2])
    found: dict[int, tuple[float, int]] = {}
    for symbol in gather([cast_votes(picture, COARSE_CELL, 0, 0, faintest=0)]):
        x, y = symbol.number_x, symbol.y
        away, along = ((y, x), (width - x, y), (height - y, width - x), (x, height - y))[side]
        centred = 0 <= along < len(targets) and abs(along % 1 - 0.5) < _OFF_CENTRE
        plain = symbol.legible and symbol.present > PLAINLY_PRESENT and symbol.handwritten < 0
        if plain and centred and away < 1.3:
            found[int(along)] = min((away, symbol.value), found.get(int(along), (9, 0)))
    lines = sorted(found, reverse=side >= 2)
    return {targets[line]: found[line][1] for line in lines}


def _is_ruler(seen: dict[str, int]) -> bool:
    """Whether the digits count the lines off, or rise steadily as an app's keys do."""
    places = [int(where[1:]) for where in seen]
    pairs = list(zip(pairwise(places), pairwise(seen.values()), strict=True))
    up = [(after - before - (b - a)) % 10 == 0 for (a, b), (before, after) in pairs]
    down = [(after - before + (b - a)) % 10 == 0 for (a, b), (before, after) in pairs]
    rising = [after > before for _, (before, after) in pairs]
    return bool(max(map(np.mean, (up, down, rising))) >= _REPEATED and len(pairs) > 1)


def _repeats_clues(seen: dict[str, int], evidence: Evidence) -> bool:
    printed = {w: "".join(str(n) for n, _ in evidence.candidates[w][0].clue) or "0" for w in seen}
    return bool(np.mean([str(digit) in printed[w] for w, digit in seen.items()]) >= _REPEATED)
