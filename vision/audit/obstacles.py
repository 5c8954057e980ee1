"""What the cell network sees over a board or across its edge, as flaws of the evidence."""

from __future__ import annotations

from collections.abc import Container

import cv2
import numpy as np

from gridlens.shared.evidence import COVERED, CUT_OFF, FOLD, OTHER_INK, UNREAD, Flaw
from gridlens.vision import Array
from gridlens.vision.audit.sides import SIDES, beyond, lines_at, outline
from gridlens.vision.mesh import Mesh
from gridlens.vision.reader import cell_channels as channels
from gridlens.vision.reader.cell_channels import Content, Shape
from gridlens.vision.reader.cells import Cells

LIKELY, _POSSIBLE, _CONCEIVABLE = 0.6, 0.2, 0.05
"""Probabilities. What is only possible counts against all but a clean answer."""
_FEWEST_DRAWINGS = 3
_FEW_BLOTS, _BLOTS_PER_CLUE = 3, 0.4
"""More inked cells than this are the player's work."""
UNCOVER = "Take the picture again without it, or give what is there yourself."
_GIVE = "Give the clue that is printed there, if there is one."
_SEAM = "two-grids"
_FLATTEN = "Flatten the page and take a sharp picture. If nothing is hidden, accept the reading."
_SCROLL = "Scroll or move back until the whole puzzle shows. If it does, accept the reading."


def _cover_chances(seen: Cells) -> Array:
    """One number on a disc is a badge. Several are how the board shows its clues."""
    chances, numbered = seen.chances(channels.COVERED), seen.contents.argmin(2) == Content.PRINTED
    badges = cv2.connectedComponents((numbered & (chances > LIKELY)).view(np.uint8))[0] - 1
    return np.asarray(chances * ~(numbered & (badges >= _FEWEST_DRAWINGS)))


def covered_cells(seen: Cells) -> Array:
    """The ends of a toast are less plain than its middle."""
    chances = _cover_chances(seen)
    return np.asarray(_grown(chances > LIKELY, 3, 3) & (chances > _CONCEIVABLE))


def unvouched_cells(seen: Cells, is_written_in: bool) -> Array:
    """Where no mark is believed. A dark toast can pass for filled cells, but not for numbers."""
    least = _POSSIBLE if is_written_in else _CONCEIVABLE
    return np.asarray(covered_cells(seen) | _grown(_cover_chances(seen) > least, 1, 3))


def _grown(cells: Array, rows: int, columns: int) -> Array:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((rows, columns), np.uint8)) > 0)


def hidden_cells(mesh: Mesh, seen: Cells) -> dict[str, Flaw]:
    return _named(mesh, covered_cells(seen), COVERED, "something covers", UNCOVER)


def unread_cells(mesh: Mesh, seen: Cells, read: Container[str]) -> list[Flaw]:
    """Those that may be covered, and those not among the `read` ones that hold print or a blot."""
    places = np.ndindex(mesh.shape)
    unread = np.reshape([f"r{r + 1}c{c + 1}" not in read for r, c in places], mesh.shape)
    blots = unread & (seen.shapes[..., [Shape.SHADING, Shape.ICON]].sum(2) > LIKELY)
    signs = (unread & (seen.shapes[..., [Shape.CROSS, Shape.DOT]].sum(2) > LIKELY)).sum()
    blots &= blots.sum() + signs <= max(_FEW_BLOTS, _BLOTS_PER_CLUE * (~unread).sum())
    printed = unread & (np.exp(-seen.contents[..., Content.PRINTED]) > _POSSIBLE)
    doubtful = blots | printed | (_cover_chances(seen) > _POSSIBLE)
    doubtful &= ~covered_cells(seen)
    return list(_named(mesh, doubtful, UNREAD, "nothing could be read in", _GIVE).values())


def drawings(mesh: Mesh, seen: Cells) -> list[Flaw]:
    """Things in the cells that are none of a player's marks, such as trees or tracks."""
    drawn = np.argwhere(seen.shapes_of_marks(np.zeros(mesh.shape, bool))[..., Shape.ICON] > LIKELY)
    if len(drawn) < _FEWEST_DRAWINGS:
        return []
    ring = outline(mesh, *drawn[0], *drawn[0] + 1)
    advice = "It may be another kind of puzzle."
    return [Flaw(OTHER_INK, "there are drawings in the grid", advice, ring)]


def folds(mesh: Mesh, seen: Cells) -> list[Flaw]:
    """Paper that is folded over itself can hide whole lines."""
    creased = np.argwhere(seen.chances(channels.CREASED) > LIKELY)
    if len(creased) < min(mesh.shape) / 2:
        return []
    ring = outline(mesh, *creased.min(0), *creased.max(0) + 1)
    return [Flaw(FOLD, "a fold may run through the grid, and hide a part", _FLATTEN, ring)]


def seams(mesh: Mesh, seen: Cells) -> list[Flaw]:
    """One heavy line right across a grid may be the borders of two that touch."""
    walls = seen.odds(channels.WALLS) > 0
    heavy = [
        (turn, line)
        for turn, side in ((0, 0), (3, 1))
        for line, row in enumerate(np.rot90(walls[..., side], turn))
        if line and row.mean() > LIKELY
    ]
    if max(mesh.shape) == 2 * (side := min(mesh.shape)):  # Two Sudoku have many heavy lines.
        heavy = [its for its in heavy if its[1] == side] or heavy
    if len(heavy) != 1:
        return []
    (turn, line), caption = heavy[0], "a heavy line divides the grid, which may be two puzzles"
    ring = outline(turned := mesh.turned(turn), line - 0.3, 0, line + 0.3, turned.columns)
    return [Flaw(_SEAM, caption, "Crop the picture to one, or give its corners and size.", ring)]


def seem_cut(seen: Cells) -> Array:
    """For each side, whether a banner or the frame hides the rest of the board."""
    chances = seen.chances(channels.CUTS)
    cut = np.array([np.rot90(chances[..., side], -side)[0].mean() > LIKELY for side in range(4)])
    # A caption can pass for a banner, but a cut seldom leaves a square unless it is both ways.
    return np.asarray(cut & (len(chances) != len(chances[0]) or cut.reshape(2, 2).any(0).all()))


def cut_sides(mesh: Mesh, is_cut: Array) -> list[Flaw]:
    flaws = []
    for turn in ((2 - np.flatnonzero(is_cut)) % 4).tolist():
        edge, lines = beyond(mesh, turn, 0, 1), tuple(lines_at(mesh, (turn + 1) % 4))
        ring = outline(edge, -0.5, 0, 0.5, edge.columns)
        flaws.append(Flaw(CUT_OFF, f"the {SIDES[turn]} may be cut off", _SCROLL, ring, lines))
    return flaws


def other_size(mesh: Mesh) -> Flaw:
    caption = f"the picture does not show {mesh.columns} cells across and {mesh.rows} down plainly"
    return Flaw("other-size", caption, "Check the size, which is width first, and the corners.")


def _named(mesh: Mesh, cells: Array, rule: str, lead: str, advice: str) -> dict[str, Flaw]:
    """One flaw for each group of cells, by their targets."""
    count, groups = cv2.connectedComponents(cells.astype(np.uint8))
    flaws: dict[str, Flaw] = {}
    for group in (np.argwhere(groups == number) for number in range(1, count)):
        row, column = group[np.abs(group - group.mean(0)).sum(1).argmin()]
        more = " and beside it" * (len(group) > 1)
        ring = outline(mesh, *group.min(0), *group.max(0) + 1)
        targets = tuple(f"r{r + 1}c{c + 1}" for r, c in group.tolist())
        caption = f"{lead} row {row + 1}, column {column + 1}{more}"
        flaws |= dict.fromkeys(targets, Flaw(rule, caption, advice, ring, targets))
    return flaws
