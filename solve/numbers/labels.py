"""Small numbers in a picture as the sums of runs and the targets of cages."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from gridlens.shared.evidence import Candidate
from gridlens.shared.structure import Cell, Edge, Labels
from gridlens.solve.cells import cell_target
from gridlens.solve.numbers.partitions import partitions
from gridlens.solve.numbers.reading import BoardReading, walls_of
from gridlens.solve.numbers.targets import CAGE_WALLS
from gridlens.solve.puzzle import Clue

NO_LABEL = (Candidate(0, ""),)
_UNREAD_COST = 11.0
"""For a cage or a run that shows no number which it can have."""

Admitted = Callable[[Sequence[Candidate], int], list[Candidate]]
"""From the texts of a label, the clues that it may be for so many cells, at the same costs."""


class Label(NamedTuple):
    cost: float
    """Of the likeliest text that the kind admits."""
    clues: tuple[Candidate, ...]
    """The first costs 0. There are none if the label is unread."""


def label_clues(texts: Sequence[Candidate], size: int, admitted: Admitted) -> Label:
    costs: dict[Clue, float] = {}
    for cost, clue in sorted(admitted(texts, size), key=lambda candidate: candidate.cost):
        costs.setdefault(clue, cost)
    least = min(costs.values(), default=_UNREAD_COST)
    return Label(least, tuple(Candidate(cost - least, clue) for clue, cost in costs.items()))


def sums_of_distinct(top: int) -> Admitted:
    """For the sums of different numbers from 1 to `top`."""

    def admitted(texts: Sequence[Candidate], size: int) -> list[Candidate]:
        least = size * (size + 1) // 2
        # A dash of the outline may pass for an operator.
        sums = (Candidate(cost, int(text.rstrip("+-*/"))) for cost, text in texts if text)
        return [its for its in sums if least <= its.clue <= least + size * (top - size)]

    return admitted


def cage_layouts(
    borders: Iterable[Mapping[Edge, float]], labels: Labels, largest: int, admitted: Admitted
) -> list[BoardReading]:
    """The ways in which any of these borders make cages with one label each, cheapest first."""

    @cache
    def label(cage: frozenset[Cell]) -> BoardReading:
        blank = {cell: _blank_cost(labels.get(cell, NO_LABEL)) for cell in sorted(cage)}
        home = max(blank, key=blank.__getitem__)
        cost, clues = label_clues(labels.get(home, NO_LABEL), len(cage), admitted)
        cost += sum(blank.values()) - blank[home] if len(cage) <= largest else math.inf
        return BoardReading(cost, {f"{cell_target(*home)}-cage": clues})

    found = [partitions(odds, lambda cage: label(cage).cost) for odds in borders]
    layouts = []
    for cost, cages in min(filter(None, found), key=lambda its: its[0].cost, default=[]):
        clues = {w: its for cage in sorted(cages, key=min) for w, its in label(cage)[1].items()}
        layouts.append(BoardReading(cost, {**walls_of(cages, CAGE_WALLS), **clues}))
    return layouts


def _blank_cost(texts: Sequence[Candidate]) -> float:
    return next((cost for cost, text in texts if not text), 2 * _UNREAD_COST)


def has_operators(labels: Labels) -> bool:
    """Whether a fair share of the labels ends in one. Those of single cells never do."""
    texts = [its[0].clue for its in labels.values() if its[0].clue]
    ends = [text[-1] for text in texts if not text.isdigit()]
    # Dashes alone are those of outlines.
    return 3 * len(ends) > len(texts) and 5 * ends.count("-") < 4 * len(ends)
