"""A Sudoku in a picture: its boxes or regions, its diagonals, and the digits that are printed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product, starmap

from gridlens.shared.evidence import Candidate, Evidence, Flaw
from gridlens.shared.parts import Parts, borders_of, divides, likely, parts_of
from gridlens.shared.structure import Cell, Edge, Structure
from gridlens.solve import ink
from gridlens.solve.cells import cell_target
from gridlens.solve.interpretation import Interpretation, full_grid
from gridlens.solve.numbers.partitions import Partition, disagreement, partitions
from gridlens.solve.numbers.reading import BoardReading, NumberReading, walls_of, with_given_numbers
from gridlens.solve.numbers.targets import DIAGONALS, WALLS
from gridlens.solve.sudoku.puzzle import Sudoku

_USUAL_SIDE = 9
"""The one size that is taken for a Sudoku even where no boxes show."""
_JIGSAW_COST = 20.0
"""By so much, walls must fit regions better than they fit boxes."""
_ON_DIAGONAL = 0.5
"""The share of a diagonal's cells that must show its line. Digits hide it in some."""
_SHADED, _SYMMETRIC = 0.75, 0.85
"""Shares of the edges around a pattern: that show a tint, and that have a mirror image."""
_FEWEST_SHADED_EDGES, _FEWEST_ODD_EDGES = 16, 3


class PlainReading(NumberReading):
    """With boxes and nothing else, a hidden cell hides only a digit and a misprint is plain."""

    solutions_without = Interpretation.solutions_without
    is_plausible = Interpretation.is_plausible
    legible_share = Interpretation.legible_share

    @property
    def has_lookalikes(self) -> bool:
        """Shaded cells may be a rule, such as that they are even.

        Shaded boxes are none, nor are shaded digits or the highlight around a selected cell.
        """
        assert isinstance(self.puzzle, Sudoku)
        regions, numbered = self.puzzle.regions, _numbered(self.evidence)
        edges = [
            (one, other)
            for one, other in likely(ink.structure_in(self.evidence).tints)
            if numbered.isdisjoint((one, other))
            and regions[one[0]][one[1]] == regions[other[0]][other[1]]
        ]

        def beside_highlight(row: int, column: int) -> int:
            return sum(any(r == row or c == column for r, c in edge) for edge in edges)

        selected = product(range(self.puzzle.height), repeat=2)
        return len(edges) - max(starmap(beside_highlight, selected)) >= _FEWEST_ODD_EDGES


def interpret(evidence: Evidence) -> Iterator[Interpretation]:
    drawn = ink.structure_in(evidence)
    if not Sudoku.allows(drawn.height, drawn.width):
        return
    regions = regions_in(drawn)
    if not regions and drawn.height != _USUAL_SIDE:
        return
    usual = _boxes(drawn.height, 3, 3) if drawn.height == _USUAL_SIDE else None
    regions = regions or [Partition(0, _boxes(_USUAL_SIDE, 3, 3))]
    flaws = [*ink.cages(drawn), *ink.split_cells(drawn)]
    if regions[0].parts == usual:
        flaws += ink.regions(drawn)
    flaws += [
        *further_lines(evidence),
        *_further_regions(evidence, regions[0].parts),
        *_letters(evidence),
    ]
    plain = ink.box_shape(drawn.walls) or regions[0].parts == usual
    kind = PlainReading if plain and not _may_have_further_rules(drawn) else NumberReading
    for reading in with_given_numbers(kind, Sudoku, evidence, layouts_of(drawn, regions)):
        yield replace(reading, unexplained=tuple(flaws[:1]) or full_grid(reading))


def layouts_of(drawn: Structure, regions: list[Partition]) -> list[BoardReading]:
    crossed = {DIAGONALS: (Candidate(0, int(_has_diagonals(drawn))),)}
    return [BoardReading(cost, {**walls_of(parts, WALLS), **crossed}) for cost, parts in regions]


def regions_in(drawn: Structure) -> list[Partition]:
    """The regions or boxes that walls show, or else those that colours show."""
    side = drawn.height
    for odds in filter(None, (drawn.walls, drawn.tints)):
        shape = ink.box_shape(odds)
        boxes = _boxes(side, *shape) if shape and math.prod(shape) == side else None
        boxes_cost = disagreement(odds, boxes) if boxes else math.inf
        if boxes_cost > _JIGSAW_COST and _has_regions(odds, side):
            found = partitions(odds, lambda part: 0 if len(part) == side else math.inf)
            if found and found[0].cost + _JIGSAW_COST < boxes_cost:
                return found
        if boxes:
            return [Partition(0, boxes)]
    return []


def further_lines(evidence: Evidence) -> Iterator[Flaw]:
    """Marks between cells, and lines through them other than both diagonals."""
    yield from ink.marks(evidence)
    drawn, side = ink.structure_in(evidence), evidence.height
    lined = {cell for its in (drawn.falling, drawn.rising) for cell, o in its.items() if o > 0}
    one_diagonal = sum(share > _ON_DIAGONAL for share in _diagonal_lines(drawn)) == 1
    if one_diagonal or len(lined - _on_diagonals(side)) >= side:
        yield ink.LINES


def _has_regions(borders: Mapping[Edge, float], side: int) -> bool:
    """Whether a fair share of the regions shows, so that the rest are worth a search."""
    return 3 * sum(len(part) == side for part in parts_of(borders, likely(borders))) >= side


def _boxes(side: int, tall: int, wide: int) -> Parts:
    corners = product(range(0, side, tall), range(0, side, wide))
    return frozenset(frozenset(product(range(r, r + tall), range(c, c + wide))) for r, c in corners)


def _on_diagonals(side: int) -> set[Cell]:
    return {(row, column) for row in range(side) for column in (row, side - 1 - row)}


def _diagonal_lines(drawn: Structure) -> tuple[float, float]:
    """The share of the cells of each long diagonal in which a line follows it."""
    side = drawn.height
    falling = sum(drawn.falling.get((at, at), 0) > 0 for at in range(side))
    rising = sum(drawn.rising.get((at, side - 1 - at), 0) > 0 for at in range(side))
    return falling / side, rising / side


def _diagonals_are_shaded(tints: Mapping[Edge, float], side: int) -> bool:
    cross, seen = _on_diagonals(side), likely(tints)
    around = {edge for edge in tints if (edge[0] in cross) != (edge[1] in cross)}
    return len(around & seen) > _SHADED * max(len(around), len(seen))


def _has_diagonals(drawn: Structure) -> bool:
    lines = min(_diagonal_lines(drawn)) > _ON_DIAGONAL
    return lines or _diagonals_are_shaded(drawn.tints, drawn.height)


def _may_have_further_rules(drawn: Structure) -> bool:
    """Signs of them that are too slight to decline a puzzle with one solution."""
    slight_lines = sum(_diagonal_lines(drawn)) > _ON_DIAGONAL
    return slight_lines or sum(odds > 0 for odds in drawn.marks.values()) > 1


def _letters(evidence: Evidence) -> Iterator[Flaw]:
    """With one solution, a puzzle gives every number but one at least once."""
    large = {its[0].clue for its in evidence.candidates.values() if its[0].clue > _USUAL_SIDE}
    if 2 * len(large) < evidence.height - _USUAL_SIDE - 1:
        yield ink.LETTERS


def _numbered(evidence: Evidence) -> set[Cell]:
    cells = product(range(evidence.height), range(evidence.width))
    return {cell for cell in cells if evidence.candidates[cell_target(*cell)][0].clue}


def _further_regions(evidence: Evidence, regions: Parts) -> Iterator[Flaw]:
    """Shading that is by design, unlike that of an app's highlights or of its given numbers."""
    tints, side = ink.structure_in(evidence).tints, evidence.height
    if not tints or _diagonals_are_shaded(tints, side):
        return
    shaded = borders_of(tints, parts_of(tints, likely(tints)))
    numbered = _numbered(evidence)
    further = shaded - borders_of(tints, regions)
    if len(further) < _FEWEST_SHADED_EDGES or all(numbered.intersection(e) for e in further):
        return
    turned = {tuple(sorted((c, side - 1 - r) for r, c in edge)) for edge in further}
    middle_row = {((side // 2, column), (side // 2 + 1, column)) for column in (0, 1)}
    by_design = len(further & turned) > _SYMMETRIC * len(further) and not middle_row <= further
    if by_design or (divides(tints) and _has_regions(tints, side)):
        yield ink.SHADED_REGIONS
