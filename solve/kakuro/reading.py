"""A Kakuro in a picture: blocks, many of them split by a diagonal with a sum on either side."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from itertools import combinations, count, product, takewhile
from typing import NamedTuple

from gridlens.shared.evidence import Candidate, Evidence
from gridlens.shared.structure import SURE, Cell, Structure
from gridlens.solve import ink
from gridlens.solve.cells import cell_target
from gridlens.solve.interpretation import RIVAL_MARGIN, Interpretation
from gridlens.solve.kakuro.puzzle import ACROSS, DOWN, TOP, Kakuro
from gridlens.solve.numbers.labels import NO_LABEL, label_clues, sums_of_distinct
from gridlens.solve.numbers.puzzle import BLOCK
from gridlens.solve.numbers.reading import NOTHING, BoardReading, NumberReading
from gridlens.solve.puzzle import Clue

_STRAY_LABELS = 0.1
"""If more of the labels than this share begin no run, the blocks were not understood."""
_MOST_DOUBTFUL, _DOUBTFUL = 6, 9.0
"""So many cells, with log odds within so much of even, are also tried as block and as white."""
_STRAY_COST, _UNSUMMED_COST = 6.0, 1.5
"""For a sum that begins no run, and for a run of one cell without a sum."""


@dataclass(frozen=True)
class KakuroReading(NumberReading):
    all_summed: bool = True

    most_repair = 12.0  # The totals, and then the rules, leave a wrong sum little chance.

    def balance(self, where: str, clue: Clue) -> int:
        """The sums across total what the sums down do."""
        weight = where.endswith(ACROSS.name) - where.endswith(DOWN.name)
        return weight * clue if self.all_summed and isinstance(clue, int) else 0


class _Runs(NamedTuple):
    """The board with certain cells white."""

    board: BoardReading
    all_summed: bool
    is_understood: bool


def interpret(evidence: Evidence) -> Iterator[Interpretation]:
    drawn = ink.structure_in(evidence)
    if not drawn.above or not Kakuro.allows(drawn.height, drawn.width):
        return
    odds = _block_odds(drawn)
    white = {cell for cell in odds if odds[cell] <= 0}
    doubtful = sorted(
        (cell for cell in odds if abs(odds[cell]) < _DOUBTFUL), key=lambda c: abs(odds[c])
    )
    changes = (its for n in range(3) for its in combinations(doubtful[:_MOST_DOUBTFUL], n))
    boards = (_runs(drawn, white ^ {*its}, sum(abs(odds[c]) for c in its)) for its in changes)
    if not (ranked := sorted(filter(None, boards), key=lambda its: its.board.cost)):
        return
    best, reach = ranked[0], KakuroReading.most_repair + RIVAL_MARGIN
    layouts = [its.board for its in ranked if its.board.cost < best.board.cost + reach]
    # Numbers in white cells are the player's.
    blank = dict.fromkeys(evidence.candidates, NOTHING)
    reading = KakuroReading.of_layouts(Kakuro, evidence, blank, layouts)
    flaws = (ink.SPLIT_CELLS,) * (not best.is_understood)
    yield replace(reading, all_summed=best.all_summed, unexplained=flaws)


def _runs(drawn: Structure, white: Set[Cell], cost: float) -> _Runs | None:
    blocks = [its for its in product(range(drawn.height), range(drawn.width)) if its not in white]
    sums, unsummed, strays = {}, 0, 0
    for (part, labels), cell in product(((ACROSS, drawn.above), (DOWN, drawn.below)), blocks):
        texts, size = labels.get(cell, NO_LABEL), len(_run_after(cell, part.beyond, white))
        if size > TOP:
            return None
        if size > 1 or (size and texts[0].clue):
            misfit, sums[part.target(cell)] = label_clues(texts, size, sums_of_distinct(TOP))
            cost += misfit
        elif size:
            unsummed += 1
        else:
            strays += bool(texts[0].clue)
    clues = {cell_target(*cell): (Candidate(0, BLOCK),) for cell in blocks} | sums
    board = BoardReading(cost + _STRAY_COST * strays + _UNSUMMED_COST * unsummed, clues)
    return _Runs(board, not unsummed, bool(white) and strays <= _STRAY_LABELS * len(sums))


def _run_after(cell: Cell, step: Cell, white: Set[Cell]) -> list[Cell]:
    onwards = ((cell[0] + n * step[0], cell[1] + n * step[1]) for n in count(1))
    return list(takewhile(white.__contains__, onwards))


def _block_odds(drawn: Structure) -> dict[Cell, float]:
    """For each cell that may be white: one with no sum, outside the top row and left column."""
    summed = {cell for its in (drawn.above, drawn.below) for cell in its if its[cell][0].clue}
    inner = product(range(1, drawn.height), range(1, drawn.width))
    seen = drawn.blocks, drawn.falling
    odds = {cell: max(its.get(cell, -SURE) for its in seen) for cell in inner if cell not in summed}
    # A cell that a sum points to is white, even if a highlight makes it look like a block.
    for part, labels in ((ACROSS, drawn.above), (DOWN, drawn.below)):
        for (row, column), texts in labels.items():
            first = row + part.beyond[0], column + part.beyond[1]
            if texts[0].clue and first in odds and drawn.falling.get(first, 0) <= 0:
                odds[first] = min(odds[first], -_STRAY_COST)
    return odds
