"""The types that pass from `vision` to `solve`. Needs neither OpenCV nor a solver.

Images are RGB `uint8` arrays. Points are (x, y) in the image after its EXIF orientation is
applied, with pixel centres at whole numbers. Grids are indexed by row, then column.
A *cost* is a negative natural logarithm of odds: each 2.3 makes a thing ten times less likely.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from gridlens.shared.structure import Cell, Structure

    Array = NDArray[Any]

Point = tuple[float, float]
Layout = Literal["lines", "cells"]
"""Whether clues stand beside the rows and columns, or in the cells."""

MOST_COST = 16.0
"""Readings less likely than this are not kept."""
ILLEGIBLE = -1
"""Among `Evidence.entries`, something that is no number."""
COVERED = "covered"
"""The rule for clues that something lies over. The rest may still force an answer."""
UNREAD = "unread-clue"
"""The rule for ink that may be a clue. Its targets are doubts."""
CUT_OFF, FOLD = "cut-off", "fold"
OTHER_INK = "other-ink"
"""The rule for numbers and drawings that suggest another kind."""
_LEGIBLE_LEAD = 4.0


@dataclass(frozen=True, eq=False)
class Placement:
    """Where an upright puzzle lies in its picture."""

    nodes: Array
    """The corners of all cells of the play area, as (height + 1, width + 1, 2) floats."""
    outlines: Mapping[str, Array]
    """Four points around each clue by target, clockwise from its upright top-left.

    It has every line of a nonogram, and every cell of the other kinds.
    """
    rim: float = 0.0
    """Where cells are separate boxes, how many cells inside the outer nodes the boxes begin."""

    def outline(self) -> Array:
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

    def around(self, top: int, left: int, bottom: int, right: int) -> tuple[Point, ...]:
        """The outline of the cells between these lines, for a `Flaw`."""
        corners = self.nodes[[top, top, bottom, bottom], [left, right, right, left]]
        return tuple((x, y) for x, y in corners.tolist())

    def corners(self) -> list[list[float]]:
        outer, inner = self.outline(), self.nodes[[1, 1, -2, -2], [1, -2, -2, 1]]
        corners = outer + self.rim * (inner - outer)
        return [[round(float(x), 1), round(float(y), 1)] for x, y in corners]


class Flaw(NamedTuple):
    """A named rule that declines a reading, with its words for the user."""

    rule: str
    caption: str
    """What is wrong, as a short clause: `something covers row 4, column 1`."""
    advice: str
    """The way forward, in full sentences."""
    outline: tuple[Point, ...] = ()
    """Where to ring the picture, if the trouble has a place."""
    targets: tuple[str, ...] = ()
    """The clues from which it may have taken something."""

    @property
    def note(self) -> str:
        return f"{self.caption[0].upper()}{self.caption[1:]}. {self.advice}"


class Candidate(NamedTuple):
    """One way to read a clue: a cell's number, or a line's (length, colour) pairs."""

    cost: float
    clue: Any


class Roles(NamedTuple):
    """One way to part an app's digits into clues and entries."""

    cost: float
    entered: frozenset[str]


@dataclass(frozen=True, eq=False)
class Evidence:
    """What was seen in and around one play area, before any kind has had its say."""

    placement: Placement
    layout: Layout
    candidates: Mapping[str, tuple[Candidate, ...]]
    """For every line or cell by target, likeliest first. The first costs 0."""
    palette: tuple[str, ...] = ()
    givens: Mapping[str, tuple[Candidate, ...]] | None = None
    """The candidates if the player writes digits too, which then must be told from print."""
    roles: tuple[Roles, ...] = ()
    """Where typeset digits differ in look, each way to part them, the likeliest first."""
    entries: Mapping[str, tuple[Candidate, ...]] = field(default_factory=dict)
    """The number in each cell, whoever put it there: 0 for none, or `ILLEGIBLE`."""
    open_ended: bool = False
    """The board may well have a line more or fewer."""
    crisp: bool = False
    """The print is so plain that clues which conflict are the puzzle's fault, not the reader's."""
    flaws: tuple[Flaw, ...] = ()
    """Trouble with the picture that rules out any verdict."""
    suspicions: tuple[Flaw, ...] = ()
    """Possible trouble, which a clean reading with one solution dispels."""
    hidden: Mapping[str, Flaw] = field(default_factory=dict)
    """Targets at which anything may stand, and why they could not be read."""
    covered: frozenset[Cell] = frozenset()
    """Cells under a toast, a thumb or the like, in which no mark can be vouched for."""
    structure: Structure | None = None
    """For clues in cells, all else that is drawn in the grid."""

    def plain_clues(self, prefix: str = "") -> int:
        """How many of the clues whose targets begin so are legible. Some may be the player's."""
        clues = [its for where, its in self.candidates.items() if where.startswith(prefix)]
        if self.structure:
            clues += [
                *self.structure.labels,
                *map(self.structure.signs.__getitem__, self.structure.signed),
            ]
        return sum(
            bool(its[0].clue) and all(c.cost > _LEGIBLE_LEAD or not c.clue for c in its[1:])
            for its in clues
        )

    @property
    def height(self) -> int:
        return int(self.placement.nodes.shape[0]) - 1

    @property
    def width(self) -> int:
        return int(self.placement.nodes.shape[1]) - 1
