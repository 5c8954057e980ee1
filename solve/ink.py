"""Ink in a grid that only some kinds have a use for. To any other kind it is a flaw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from gridlens.shared.evidence import Evidence, Flaw
from gridlens.shared.parts import divides
from gridlens.shared.structure import Cell, Edge, Structure
from gridlens.solve.cells import cell_target
from gridlens.solve.interpretation import Interpretation

_PLAIN = 2.0
"""Log odds from which a thing is not put down to noise or to the player."""
_FEWEST_MARKS = 3
_SAMURAI_SIDE = 21

_OTHER = "It may be a kind of puzzle that gridlens does not know, or it needs a sharper picture."
_VARIANT = "This variant is not supported, and without its rules an answer could be wrong."
CAGES = Flaw("unexplained-cages", "the grid has cages that could not be read", _OTHER)
REGIONS = Flaw("unexplained-regions", "heavy lines mark regions that fit no known rules", _OTHER)
SPLIT_CELLS = Flaw("unexplained-sums", "there are sums that could not be read", _OTHER)
BOXES = Flaw("unexplained-boxes", "heavy lines mark boxes, as in a Sudoku", _OTHER)
SAMURAI = Flaw("samurai", "several Sudoku overlap, as in a Samurai", _VARIANT)
MARKS = Flaw("unexplained-marks", "there are dots, signs or lines between cells", _VARIANT)
LINES = Flaw("unexplained-lines", "lines run through the cells", _VARIANT)
LETTERS = Flaw(
    "letters",
    "the grid seems to have letters for the numbers above 9",
    "Letters are not read. Type the puzzle into a file, in which they may stand.",
)
SHADED_REGIONS = Flaw("extra-regions", "shading marks further regions", _VARIANT)


def structure_in(evidence: Evidence) -> Structure:
    return evidence.structure or Structure(evidence.height, evidence.width)


def in_plain_cells(reading: Interpretation) -> Interpretation:
    """With the objections of a kind that has nothing but a number in the middle of some cells."""
    drawn = structure_in(reading.evidence)
    flaws = [*cages(drawn), *regions(drawn), *split_cells(drawn), *[MARKS] * drawn.has_signs]
    flaws += marks(reading.evidence)
    if shape := box_shape(drawn.walls):
        if drawn.height == drawn.width == shape[0] * shape[1]:
            flaws.append(BOXES)
        elif drawn.height == drawn.width == _SAMURAI_SIDE and shape == (3, 3):
            flaws.append(SAMURAI)
    return replace(reading, unexplained=tuple(flaws[:1]))


def cages(drawn: Structure) -> Iterator[Flaw]:
    if drawn.corners or divides(drawn.outlines):
        yield CAGES


def regions(drawn: Structure) -> Iterator[Flaw]:
    if divides(drawn.walls):
        yield REGIONS


def split_cells(drawn: Structure) -> Iterator[Flaw]:
    if drawn.above:
        yield SPLIT_CELLS


def marks(evidence: Evidence) -> Iterator[Flaw]:
    """A pen often strays across a line, so the edges of the player's numbers do not count."""

    def is_written_in(cell: Cell) -> bool:
        where = cell_target(*cell)
        entry, given = evidence.entries.get(where), (evidence.givens or evidence.candidates)[where]
        return bool(entry and entry[0].clue > 0 and not given[0].clue)

    marked = [edge for edge, odds in structure_in(evidence).marks.items() if odds > _PLAIN]
    if sum(not any(map(is_written_in, edge)) for edge in marked) >= _FEWEST_MARKS:
        yield MARKS


def box_shape(borders: Mapping[Edge, float]) -> tuple[int, int] | None:
    """The height and width of boxes, if whole lines at even steps are borders and no others."""
    votes: Counter[tuple[int, int]] = Counter()
    for (first, second), odds in borders.items():
        axis = int(first[0] == second[0])
        votes[axis, second[axis]] += 1 if odds > 0 else -1
    steps = []
    for axis in (0, 1):
        side = 1 + sum(its == axis for its, _ in votes)
        heavy = [line for line in range(1, side) if votes[axis, line] > 0]
        if not heavy or heavy[0] == 1 or [*heavy, side] != [*range(heavy[0], side + 1, heavy[0])]:
            return None
        steps.append(heavy[0])
    return steps[0], steps[1]
