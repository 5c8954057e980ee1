"""What the player has done on the board. It is read last, and never affects the clues."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from gridlens.pipeline.entries import with_entries
from gridlens.pipeline.result import PuzzleResult
from gridlens.solve.coach.steps import OPEN
from gridlens.vision.marks import read_marks
from gridlens.vision.mesh import Mesh

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def with_marks(image: Array, result: PuzzleResult) -> PuzzleResult:
    seen, result = result.seen, replace(result, seen=None)
    if not result.placement:
        return result
    if result.puzzle.players_write_digits:
        return _without_covered(with_entries(result))
    marking, mesh = result.puzzle.marking, Mesh(result.placement.nodes)
    marks, unread = read_marks(
        image,
        mesh,
        clue_cells=marking.closed,
        numbered_cells=marking.numbered,
        palette=marking.palette,
        solution=result.solution,
        seen=seen,
    )
    return _without_covered(replace(result, marks=marks, unread=unread))


def _without_covered(result: PuzzleResult) -> PuzzleResult:
    """What seems to stand in a covered cell is the cover, and a wrong mark may be under it."""
    puzzle = result.puzzle
    covered = result.evidence.covered - puzzle.marking.closed if result.evidence else frozenset()
    if not covered or not (result.marks or puzzle.players_write_digits):
        return result
    marks = tuple(
        "".join(OPEN if (row, column) in covered else mark for column, mark in enumerate(line))
        for row, line in enumerate(result.marks or (OPEN * puzzle.width,) * puzzle.height)
    )
    return replace(result, marks=marks, unread=tuple(sorted(covered.union(result.unread))))
