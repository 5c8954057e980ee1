"""Which of a picture's grids are listed as puzzles, which are skipped, and in what order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import cv2
import numpy as np

from gridlens.pipeline import rules
from gridlens.pipeline.result import PuzzleResult, Skipped
from gridlens.shared.evidence import CUT_OFF
from gridlens.solve.interpretation import FULL_GRID

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array
    from gridlens.vision.clues.sheet import Sheet
    from gridlens.vision.grid import Grid

MOST_PUZZLES = 30
_LEGIBLE = 0.13
"""The share of an unsure grid's clues that must be plain for it to be called a puzzle."""
_OVERLAP, _SAME_PLACE = 0.2, 0.3
"""As a share of the smaller area, and in cells."""
_KEYPAD = 16
"""A grid of fewer cells that gives no puzzle is not worth a word."""
_SURELY_LINES = 0.9
_SMALL_CELL = 14
"""In pixels."""
_INCIDENTAL = {CUT_OFF, FULL_GRID.rule}
_CORNERS = [0, 0, -1, -1], [0, -1, -1, 0]
_FOREIGN = (
    "looks like a crossword, a table, a logo or another game. If it is a puzzle, give its corners"
    " and size."
)
_ALONE = "Crop the picture to it, or give its corners and size."


def _hull(points: Array) -> Array:
    return np.asarray(cv2.convexHull(points.astype(np.float32)))[:, 0]


@dataclass(frozen=True, eq=False)
class Seen:
    """A grid, and what reading it gave."""

    sheet: Sheet
    result: PuzzleResult | None
    was_read: bool = True

    @classmethod
    def too_many(cls, sheet: Sheet) -> Self:
        return cls(sheet, None, was_read=False)

    @property
    def is_trusted(self) -> bool:
        return self.result is not None and self.result.status != "unsure"

    @property
    def is_settled(self) -> bool:
        """Whether no other mesh in its place could do better."""
        sheet = self.sheet
        return not self.was_read or self.is_trusted or sheet.grid.is_foreign or sheet.is_foreign

    @property
    def proves_its_mesh(self) -> bool:
        """A part of a grid can pass for a smaller puzzle, unless the rules would notice."""
        choice = self.result.choice if self.result and self.result.status == "solved" else None
        return bool(choice and (choice.reading.checks_itself or choice.reading.has_fixed_shape))

    @cached_property
    def is_listed(self) -> bool:
        if not self.result or not self.result.choice or self.is_trusted:
            return self.is_trusted
        choice = self.result.choice
        # However blurred, a grid whose numbers have one solution is a puzzle.
        if choice.best and len(choice.best.solutions) == 1:
            return True
        return choice.reading.legible_share >= _LEGIBLE and not self.sheet.is_foreign

    @cached_property
    def corners(self) -> Array:
        placement = self.result.placement if self.result else None
        return np.asarray((placement or self.sheet.grid.mesh).nodes[_CORNERS])

    @cached_property
    def _extent(self) -> Array:
        """Its outline. That of a puzzle which was read takes in its clues."""
        if self.result and self.result.placement and (self.is_trusted or self._is_nonogram):
            points = np.concatenate([self.corners, *self.result.placement.outlines.values()])
            # Beyond short clues, their lanes go on as empty boxes.
            first, *others = self.corners
            sides = np.array(others[::2]) - first
            along = (points - first) @ np.linalg.pinv(sides)
            (left, top), (right, bottom) = along.min(0), along.max(0)
            band = np.array(
                [
                    (left, 0),
                    (left, 1),
                    (right, 0),
                    (right, 1),
                    (0, top),
                    (1, top),
                    (0, bottom),
                    (1, bottom),
                ]
            )
            return _hull(
                np.concatenate([points, first + band @ sides]) if self._is_nonogram else points
            )
        return _hull(self.corners)

    @property
    def _is_nonogram(self) -> bool:
        """Whether it surely is one, so that its bands of boxes are no further grids."""
        grid = self.sheet.grid
        return self.is_listed and grid.clues_beside > _SURELY_LINES

    def overlaps(self, grid: Grid) -> bool:
        other = _hull(grid.mesh.outline())
        shared, _ = cv2.intersectConvexConvex(self._extent, other)
        return bool(shared > _OVERLAP * min(map(cv2.contourArea, (self._extent, other))))

    def is_far_coarser_than(self, grid: Grid) -> bool:
        return self.sheet.grid.mesh.pitch > 2 * grid.mesh.pitch

    def is_on(self, grid: Grid) -> bool:
        ours, theirs = self.sheet.grid.mesh, grid.mesh
        if ours.nodes.shape != theirs.nodes.shape:
            return False
        return bool(np.abs(ours.nodes - theirs.nodes).max() < _SAME_PLACE * ours.pitch)

    def skipped(self, kind: str) -> Skipped:
        grid, corners = (
            self.sheet.grid,
            tuple((x, y) for x, y in self.sheet.grid.mesh.nodes[_CORNERS].tolist()),
        )
        name = f"This {grid.mesh.columns}x{grid.mesh.rows} grid"
        if not self.was_read:
            return Skipped(
                corners,
                f"{name} was not read: a picture gives {MOST_PUZZLES} puzzles at most. {_ALONE}",
            )
        if self.sheet.is_foreign:
            return Skipped(corners, f"{name} {_FOREIGN}", False)
        if self.result and self.result.flaws and self.is_listed:
            return Skipped(corners, f"{name} was not solved. {self.result.flaws[0].note}")
        if not (self.result or grid.shows_clues):
            return Skipped(corners, f"{name} shows no clues of a kind that gridlens knows.", False)
        if kind != "auto":
            return Skipped(corners, f"{name} could not be read as a {kind}.")
        if grid.mesh.pitch < _SMALL_CELL:
            return Skipped(corners, f"{name} is too small to read. Take a closer picture of it.")
        return Skipped(
            corners, f"{name} has clues that could not be read. Take a sharper picture of it alone."
        )


def _promise(seen: Seen) -> tuple[bool, bool, float]:
    """Of several meshes on one grid, a false one may well hold more digits than the true one."""
    near = bool(seen.result and rules.comes_near(seen.result.flaws))
    return seen.is_trusted, seen.is_listed, seen.sheet.grid.certainty + near


def listed(seen: Sequence[Seen], kind: str) -> tuple[list[PuzzleResult], tuple[Skipped, ...]]:
    """One result for each place. Beside a trusted puzzle, a cut or a printed answer is skipped."""
    kept: list[Seen] = []
    for its in sorted(seen, key=_promise, reverse=True):
        if not any(other.overlaps(its.sheet.grid) for other in kept):
            kept.append(its)
    puzzles, others = [], []
    for its in _in_reading_order(kept):
        incidental = kept[0].is_trusted and its.result and _INCIDENTAL & {*its.result.rules}
        if its.result and its.is_listed and not incidental:
            puzzles.append(its.result)
        elif its.sheet.board.cell_count >= _KEYPAD:
            others.append(its.skipped(kind))
    return puzzles, tuple(others)


def _in_reading_order(seen: list[Seen]) -> list[Seen]:
    """Row by row as the largest puzzle stands, so that a turned page keeps its order."""
    if len(seen) < 2:
        return seen
    corners = max(
        seen, key=lambda its: (its.is_listed, cv2.contourArea(_hull(its.corners)))
    ).corners
    across = corners[1] + corners[2] - corners[0] - corners[3]
    axes = np.array([across, [-across[1], across[0]]]).T
    placed = sorted(((its.corners @ axes, its) for its in seen), key=lambda p: p[0][:, 1].min())
    rows: list[list[tuple[Array, Seen]]] = []
    for place, its in placed:
        if not rows or place[:, 1].min() > rows[-1][0][0][:, 1].mean():
            rows.append([])
        rows[-1].append((place, its))
    return [its for row in rows for _, its in sorted(row, key=lambda p: p[0][:, 0].min())]
