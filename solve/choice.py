"""Chooses among the readings of a picture's clues: the likeliest that obeys the rules.

A search over enough readings always finds some solvable puzzle. So this also looks for rivals,
and leaves it to the caller to say how much repair is believable.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from gridlens.shared.budget import SECOND, Budget, OutOfTime, OutOfWork
from gridlens.shared.evidence import MOST_COST, Candidate
from gridlens.solve.interpretation import RIVAL_MARGIN, Candidates, Interpretation
from gridlens.solve.puzzle import Board, Puzzle

Changes = Mapping[str, Candidate]

SLIGHT_REPAIRS = 3.0
_DISTRUST = 0.3
_MOST_BALANCES = 400
_ENOUGH_RIVALS = 4
"""To show the user what is in doubt."""
_WORK_PER_CLUE = 2
"""For setting up one trial, beside the solver's own work."""


class Effort(NamedTuple):
    most_repair: float
    """The most that the changes of the best reading may cost, if its kind allows as much."""
    tries: int
    """The most readings that are tried in order of cost."""
    exhaustive: bool
    """Whether to search on, far down the order of cost."""
    work: float


QUICK = Effort(SLIGHT_REPAIRS, 30, False, SECOND / 2)
"""A search that only a flawless reading can pass."""
THOROUGH = Effort(math.inf, 400, True, 2 * SECOND)


@dataclass(frozen=True)
class Solvable:
    puzzle: Puzzle
    changes: Changes
    """The clues that differ from their likeliest reading."""
    cost: float
    """Of the changes, and of having several solutions."""
    solutions: tuple[Board, ...]
    """One, or two of several."""


@dataclass(frozen=True)
class Choice:
    """What the rules made of one interpretation."""

    reading: Interpretation
    solvable: Sequence[Solvable] = ()
    """The likeliest solvable reading, then its rivals."""
    ending: Literal["complete", "out of work", "out of time"] = "complete"

    @property
    def best(self) -> Solvable | None:
        return self.solvable[0] if self.solvable else None

    @property
    def puzzle(self) -> Puzzle:
        """The clues to show."""
        return self.best.puzzle if self.best else self.reading.puzzle

    @property
    def cost(self) -> float:
        return self.reading.cost + (self.best.cost if self.best else math.inf)

    @property
    def is_plausible(self) -> bool:
        return self.reading.is_plausible(self.cost if self.best else None)


def choose(reading: Interpretation, effort: Effort, budget: Budget) -> Choice:
    if reading.unexplained or reading.cost > reading.most_repair:
        return Choice(reading)
    trials = Trials(reading, effort, budget.part(effort.work))
    try:
        reading.search(trials)
        if not reading.checks_itself:
            trials.repeat_slips()
    except OutOfWork:
        return Choice(reading, trials.leaders, "out of work")
    except OutOfTime:
        return Choice(reading, trials.leaders, "out of time")
    return Choice(reading, trials.leaders)


def cost_of(changes: Changes) -> float:
    return sum(candidate.cost for candidate in changes.values())


def _reach(best: Solvable) -> float:
    """The cost of the last rival. Much repair shows that the reader is too sure of this picture."""
    return best.cost + RIVAL_MARGIN + _DISTRUST * cost_of(best.changes)


class Trials:
    """The readings that have been put to the solver."""

    def __init__(self, reading: Interpretation, effort: Effort, budget: Budget) -> None:
        self.reading, self.effort, self.budget = reading, effort, budget
        self.most_repair = min(effort.most_repair, reading.most_repair)
        self.tried: set[Puzzle] = set()
        self.leaders: list[Solvable] = []

    @property
    def worth_trying(self) -> float:
        """The cost above which a reading can change nothing."""
        if not self.leaders:
            return self.most_repair
        best = self.leaders[0]
        return _reach(best) if len(self.leaders) <= _ENOUGH_RIVALS else best.cost

    def attempt(self, changes: Changes) -> None:
        self.budget.spend(_WORK_PER_CLUE * len(self.reading.candidates))
        puzzle = self.reading.puzzle.with_clues({where: c.clue for where, c in changes.items()})
        if puzzle in self.tried:
            return
        self.tried.add(puzzle)
        solutions = tuple(islice(puzzle.solutions(self.budget), 2))
        # Several solutions do not bear out an unlikely interpretation.
        if len(solutions) == 1 or (solutions and self.reading.cost <= RIVAL_MARGIN):
            cost = cost_of(changes) + self.reading.ambiguity_cost * (len(solutions) > 1)
            found = [*self.leaders, Solvable(puzzle, changes, cost, solutions)]
            found.sort(key=lambda solvable: solvable.cost)
            self.leaders = [s for s in found if s.cost <= _reach(found[0])]

    def repeat_slips(self) -> None:
        """A reader that took one 8 for a 5 is likelier than it thinks to have taken another."""
        if not self.leaders:
            return
        candidates, repairs = self.reading.candidates, self.leaders[0].changes
        slips = {(candidates[w][0].clue, used.clue) for w, used in repairs.items()}
        for where, (read, *others) in candidates.items():
            for cost, clue in others:
                alike = read.clue and clue and (read.clue, clue) in slips
                if alike and cost > RIVAL_MARGIN and where not in repairs:
                    self.attempt({**repairs, where: Candidate(cost / 2, clue)})

    def in_order_of_cost(self, candidates: Candidates) -> None:
        for changes in self.cheapest_first(candidates, MOST_COST):
            if cost_of(changes) > self.worth_trying:
                return
            if len(self.tried) >= self.effort.tries:
                raise OutOfWork
            self.attempt(changes)

    def cheapest_first(self, candidates: Candidates, limit: float) -> Iterator[Changes]:
        """Every combination of readings whose totals balance, as its changes."""
        targets = sorted(candidates, key=lambda where: len(candidates[where]) > 1)
        balance, likeliest = self.reading.balance, self.reading.candidates
        options = [[(c, balance(where, c.clue)) for c in candidates[where]] for where in targets]
        finishing = self._finishing_costs(options, limit)
        if 0 not in finishing[0]:
            return
        pushed = 0
        queue: list[tuple[float, int, int, float, int, dict[str, Candidate]]]
        queue = [(finishing[0][0], 0, 0, 0.0, 0, {})]
        while queue:
            _, _, depth, cost, excess, changes = heapq.heappop(queue)
            if depth == len(targets):
                yield changes
                continue
            where = targets[depth]
            for candidate, weight in options[depth]:
                rest = finishing[depth + 1].get(-excess - weight)
                if rest is not None and (spent := cost + candidate.cost) + rest <= limit:
                    same = candidate.clue == likeliest[where][0].clue
                    after = changes if same else changes | {where: candidate}
                    pushed -= 1  # Among equals the newest goes first, which finishes a combination.
                    entry = (spent + rest, pushed, depth + 1, spent, excess + weight, after)
                    heapq.heappush(queue, entry)

    def _finishing_costs(
        self, options: Sequence[Sequence[tuple[Candidate, int]]], limit: float
    ) -> list[dict[int, float]]:
        """At [i][b], the least cost at which the clues from i on add b to the balance."""
        finishing: list[dict[int, float]] = [{0: 0.0}]
        for readings in reversed(options):
            self.budget.spend(len(finishing[-1]) * len(readings) / 4)
            costs: dict[int, float] = {}
            for excess, cost in finishing[-1].items():
                for candidate, weight in readings:
                    if (total := cost + candidate.cost) <= costs.get(excess + weight, limit):
                        costs[excess + weight] = total
            finishing.append(dict(heapq.nsmallest(_MOST_BALANCES, costs.items(), lambda c: c[1])))
        return finishing[::-1]
