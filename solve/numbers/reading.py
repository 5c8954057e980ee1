"""What the number kinds share in taking a picture: given numbers, and layouts that are in doubt."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, Self

from gridlens.shared.evidence import Candidate, Evidence, Flaw, Roles
from gridlens.shared.parts import Parts
from gridlens.shared.structure import Edge
from gridlens.solve.interpretation import Candidates, Interpretation
from gridlens.solve.numbers.puzzle import NumberPuzzle
from gridlens.solve.numbers.targets import Part
from gridlens.solve.puzzle import Board, Clue

if TYPE_CHECKING:
    from gridlens.shared.budget import Budget
    from gridlens.solve.choice import Trials

NOTHING = (Candidate(0, 0),)
_LEGIBLE_LEAD = 4.0
_MOST_GIVEN, _CROWDING_COST = 0.45, 0.2
"""The share of cells that an easy puzzle gives, and the cost of each further one."""

UNREAD_LABEL = Flaw("unread-clue", "a small number could not be read", "Give it yourself.")


class BoardReading(NamedTuple):
    """One way to draw the board, with the readings of all walls and labels under it."""

    cost: float
    candidates: Candidates


@dataclass(frozen=True)
class NumberReading(Interpretation):
    """Its `candidates` are those of the likeliest layout."""

    other_layouts: Sequence[BoardReading] = ()
    """Each holds only what differs, and costs what it does beyond the likeliest."""

    has_fixed_shape = True

    @property
    def has_lookalikes(self) -> bool:
        """An overlooked wall or sign looks just like a misprint."""
        return True

    @classmethod
    def of_layouts(
        cls,
        kind: type[NumberPuzzle],
        evidence: Evidence,
        seen: Candidates,
        layouts: list[BoardReading],
    ) -> Self:
        """The numbers seen in the cells, on the first of the layouts."""
        reading, (least, drawn) = cls.of_cells(kind, evidence, seen), layouts[0]
        unread = dict.fromkeys((where for where, its in drawn.items() if not its), UNREAD_LABEL)
        drawn = {where: its or NOTHING for where, its in drawn.items()}
        others = [
            BoardReading(cost - least, _differences(drawn, its))
            for cost, its in layouts[1:]
            if all(its.values())
        ]
        return replace(
            reading,
            evidence=replace(evidence, hidden={**unread, **evidence.hidden}),
            puzzle=reading.puzzle.with_clues({w: its[0].clue for w, its in drawn.items()}),
            candidates={**reading.candidates, **_absent(others), **drawn},
            other_layouts=[other for other in others if other.candidates],
        )

    def with_clues(self, known: Mapping[str, Clue]) -> Self:
        others = [its for its in self.other_layouts if its.candidates.keys().isdisjoint(known)]
        return replace(super().with_clues(known), other_layouts=others)

    def search(self, trials: Trials) -> None:
        super().search(trials)
        for cost, differences in self.other_layouts:
            if cost > trials.worth_trying:
                return
            moved = [w for w, its in differences.items() if its[0].clue != self.puzzle.clue(w)]
            shifted = {
                where: [Candidate(c.cost + cost / len(moved), c.clue) for c in differences[where]]
                for where in moved
            }
            trials.in_order_of_cost({**self.candidates, **differences, **shifted})

    def solutions_without(self, unknown: frozenset[str], budget: Budget) -> Iterator[Board]:
        """None, since what hides a cell may hide a wall, a sum or a sign with it."""
        return iter(())

    def is_plausible(self, repairs: float | None) -> bool:
        return True

    @property
    def legible_share(self) -> float:
        clues = [its for its in self.candidates.values() if its[0].clue]
        plain = sum(all(other.cost > _LEGIBLE_LEAD for other in its[1:]) for its in clues)
        return plain / max(len(clues), 1)


def _differences(first: Candidates, second: Candidates) -> Candidates:
    both = {where: second.get(where, NOTHING) for where in (*first, *second)}
    return {where: its for where, its in both.items() if its != first.get(where, NOTHING)}


def _absent(layouts: Iterable[BoardReading]) -> Candidates:
    return {where: NOTHING for layout in layouts for where in layout.candidates}


def given_numbers(evidence: Evidence) -> Iterator[tuple[float, Candidates]]:
    """Each way to tell the printed numbers from the player's, with its cost."""
    printed = evidence.givens or evidence.candidates
    splits = evidence.roles or [Roles(0, frozenset())]
    numbered = {where for where, its in printed.items() if its[0].clue > 0}
    usual = max(len(numbered - splits[0].entered), _MOST_GIVEN * len(printed))
    for cost, entered in splits:
        # Enough right entries have one solution too, so that is no sign that they are clues.
        crowding = _CROWDING_COST * max(0, len(numbered - entered) - usual)
        yield cost + crowding, {**printed, **dict.fromkeys(entered, NOTHING)}


def with_given_numbers(
    reading: type[NumberReading],
    kind: type[NumberPuzzle],
    evidence: Evidence,
    layouts: list[BoardReading],
    unexplained: Iterable[Flaw] = (),
) -> Iterator[NumberReading]:
    flaws = tuple(unexplained)
    for cost, seen in given_numbers(evidence):
        its = reading.of_layouts(kind, evidence, seen, layouts)
        yield replace(its, cost=its.cost + cost, unexplained=flaws)


def edge_target(edge: Edge, parts: Sequence[Part]) -> str:
    """`parts` are a kind's for the right of a cell, and for below it."""
    first, second = edge
    return parts[second[0] - first[0]].target(first)


def walls_of(areas: Parts, parts: Sequence[Part]) -> Candidates:
    """Every edge, with a wall where it parts two areas."""
    number = {cell: index for index, area in enumerate(areas) for cell in area}
    return {
        part.target((r, c)): (Candidate(0, int(number[r, c] != number[beyond])),)
        for (r, c), part in product(sorted(number), parts)
        if (beyond := (r + part.beyond[0], c + part.beyond[1])) in number
    }
