"""The numbers that the player has entered, as marks. A doubtful one is unread, not guessed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridlens.pipeline.result import PuzzleResult
from gridlens.shared.evidence import ILLEGIBLE, Candidate
from gridlens.solve.cells import cell_target
from gridlens.solve.coach.steps import OPEN

_SURE_LEAD = 2.5
"""The cost by which an entry must lead every other reading of its cell."""
_RIGHT_LEAD, _BLANK_LEAD = 1.5, 0.5
"""Less will do for the right number, which is by far the likeliest, and for none."""
_ACCUSING_LEAD = 6.0
"""Players are seldom wrong, so a wrong entry must lead the right number by this much."""


def _mark(readings: Sequence[Candidate], symbols: Sequence[str], right: str) -> str | None:
    """One of the kind's symbols, `OPEN` for no entry, or None if the cell cannot be judged."""
    (cost, best), *others = readings
    rivals = [its.cost - cost for its in others if its.clue <= len(symbols)]
    if best == ILLEGIBLE or best > len(symbols):
        return None
    lead = (_RIGHT_LEAD if symbols[best - 1] == right else _SURE_LEAD) if best else _BLANK_LEAD
    if min(rivals, default=lead) < lead:
        return None
    for other in others if best else ():
        is_right = 0 < other.clue <= len(symbols) and symbols[other.clue - 1] == right
        if is_right and other.cost - cost < _ACCUSING_LEAD:
            return None
    return symbols[best - 1] if best else OPEN


def with_entries(result: PuzzleResult) -> PuzzleResult:
    """The solution has a say in whether a doubtful entry is read, but never changes one."""
    puzzle, seen = result.puzzle, result.evidence.entries if result.evidence else {}
    closed, symbols = puzzle.marking.closed, list(puzzle.position().words)
    solution = result.only_solution
    cells = [[(row, column) for column in range(puzzle.width)] for row in range(puzzle.height)]
    marks = {
        cell: _mark(seen[where], symbols, solution[cell[0]][cell[1]] if solution else OPEN)
        for row in cells
        for cell in row
        if cell not in closed and (where := cell_target(*cell)) in seen
    }
    if all(mark == OPEN for mark in marks.values()):
        return result
    board = tuple("".join(marks.get(cell) or OPEN for cell in row) for row in cells)
    return replace(result, marks=board, unread=tuple(c for c, m in marks.items() if m is None))
