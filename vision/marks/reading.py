"""Joins shapes, tones and meanings into the board as the player left it."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from gridlens.shared.structure import Cell
from gridlens.vision import Array
from gridlens.vision.marks.inks import ink_letters, palette_levels
from gridlens.vision.marks.likelihood import CROSSED, FEWEST_CELLS, FILLED, OPEN, UNREAD, Likelihood
from gridlens.vision.marks.meanings import ColourGroup, colour_meanings, shape_meaning
from gridlens.vision.marks.tones import (
    as_dark_as_shading,
    cell_tones,
    evenly_lit,
    faint_shading,
    greyed_out,
    group_tones,
    levels,
    tolerance,
)
from gridlens.vision.marks.windows import cut_cells, is_blank
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.reader.cell_channels import Shape
from gridlens.vision.reader.cells import Cells, read_cells

SMALLEST_CELL = 6
"""Pixels. In smaller cells a dot cannot be seen."""
SURE = 0.85
"""A cell whose shape is less probable than this is doubtful."""
_SURE_TO_ACCUSE = 0.91
"""Players are seldom wrong, so a less probable shape that would be a mistake is unread."""
_CONCEIVABLE = 0.01
"""The chance of shading below which a dark cell is only in shadow."""
_COPY, _MOST_COMPARED = 0.9, 40
"""The correlation between two copies of a mark, and how many sure ones each cell is set against."""
_MOST_DOUBTFUL = 0.25
"""With a greater share of doubtful cells, the board cannot be read."""
_TRAINED_SHARES = np.array([0.6, 0.14, 0.11, 0.11, 0.04])
"""About how common each `Shape` is on the played boards of training."""
_LOOK_RADIUS = 1.5
"""In tolerances: how far the cells of one look may be from its colour."""
_DOUBTFUL, _CLUE = -1, -2


class Marks(NamedTuple):
    board: tuple[str, ...] | None
    """A string for each row: `#` or a palette letter for filled, `x` for marked empty, and `?` for
    untouched, unread or a clue. None if the board cannot be read at all."""
    unread: tuple[Cell, ...] = ()
    """The cells that hold something whose meaning or colour is in doubt."""


def read_marks(
    image: Array,
    mesh: Mesh,
    *,
    clue_cells: Set[Cell] = frozenset(),
    numbered_cells: Set[Cell] = frozenset(),
    palette: tuple[str, ...] = (),
    solution: tuple[str, ...] | None = None,
    seen: Cells | None = None,
) -> Marks:
    """The player's marks in the upright play area of an RGB picture.

    `clue_cells` take no mark, and `numbered_cells` take one over their number. `solution` helps to
    tell what each look means, but never decides one cell. `seen` saves running the network.
    """
    playable, numbered = ~_mask(mesh, clue_cells), _mask(mesh, numbered_cells)
    if min(mesh.cell_size()) < SMALLEST_CELL or playable.sum() < 2:
        return Marks(None)
    cells = cut_cells(image, mesh)
    if is_blank(cells):
        chances = np.eye(len(Shape))[np.full(mesh.shape, Shape.PLAIN)]
    else:
        around = mesh.part(-1, -1, mesh.rows + 1, mesh.columns + 1)
        chances = (seen or read_cells(Pyramid(image), around)).shapes_of_marks(numbered)
        chances = _with_copies(chances, cells, playable & ~numbered)
    shapes = np.full(mesh.shape, _CLUE)
    shapes[playable] = _sure_shapes(chances[playable])
    if np.mean(shapes[playable] == _DOUBTFUL) > _MOST_DOUBTFUL:
        return Marks(None)
    shapes[faint_shading(cells, shapes == Shape.SHADING, crayons=bool(palette))] = Shape.PLAIN
    likelihood = _likelihood(solution, playable)
    if (marks := _meanings(cells, chances, shapes, numbered, likelihood, palette)) is None:
        return Marks(None)
    doubtful = (shapes == _DOUBTFUL) | greyed_out(cells, numbered)
    unread = (marks == UNREAD) | (marks == OPEN) & doubtful
    if likelihood.filled is not None:
        is_wrong = (marks != OPEN) & ((marks == CROSSED) == likelihood.filled)
        unread |= is_wrong & (shapes != Shape.PLAIN) & (chances.max(2) < _SURE_TO_ACCUSE)
    marks[unread] = OPEN
    if palette:
        unread |= marks == FILLED
    board = tuple("".join(row) for row in marks)
    return Marks(board, tuple((row, column) for row, column in np.argwhere(unread).tolist()))


def _meanings(
    cells: Array,
    chances: Array,
    shapes: Array,
    numbered: Array,
    likelihood: Likelihood,
    palette: tuple[str, ...],
) -> Array | None:
    playable = shapes != _CLUE
    plain, shaded = shapes == Shape.PLAIN, shapes == Shape.SHADING
    marks = np.full(shapes.shape, OPEN)
    for shape in set(Shape) - {Shape.PLAIN}:
        if (drawn := shapes == shape).any():
            doubt = 1 - float(np.median(chances[drawn, shape]))
            # To cross a number out is to shade it.
            taken_as = Shape.SHADING if shape == Shape.CROSS and numbered[drawn].all() else shape
            marks[drawn] = shape_meaning(taken_as, drawn, plain, doubt, likelihood)

    signs = np.isin(shapes, (Shape.CROSS, Shape.DOT))
    tones = cell_tones(cells, signs | ~playable, numbered)
    radius = _LOOK_RADIUS * tolerance(tones)
    tones = evenly_lit(cells, tones, plain, shaded, numbered)
    inks, paper = palette_levels(palette), None
    if looks := _looks(tones, radius, plain, signs, ~playable):
        reading = colour_meanings(looks, likelihood, inks)
        if reading is None:
            return None
        paper = reading[0].colour
        for look, meaning in reading[1].items():
            named = palette and meaning == FILLED
            marks[look.cells] = ink_letters(look.colour[None], inks) if named else meaning
    if paper is not None and np.count_nonzero(marks[shaded] == FILLED) >= FEWEST_CELLS:
        # Thorough shading shows no strokes, but its colour varies too much to form one look.
        smooth = plain & np.isin(marks, (OPEN, UNREAD)) & as_dark_as_shading(tones, shaded, paper)
        dark = smooth & (chances[..., Shape.SHADING] > _CONCEIVABLE)
        marks[dark] = UNREAD  # Darkness alone accuses nobody.
        shaded = shaded | likelihood.agreeing(dark, FILLED)
        marks[shaded] = FILLED
    if palette and (crayon := shaded & (marks == FILLED)).any():
        marks[crayon] = ink_letters(levels(tones[crayon]), inks, paper)
    return marks


def _mask(mesh: Mesh, cells: Set[Cell]) -> Array:
    mask = np.zeros((mesh.rows, mesh.columns), bool)
    for cell in cells:
        mask[cell] = True
    return mask


def _with_copies(chances: Array, cells: Array, bare: Array) -> Array:
    """Among fills, the network is less sure of a cross or a dot that is just like the sure ones."""
    inside = cells[..., 2:-2, 2:-2]
    looks = (inside - inside.mean((3, 4), keepdims=True)).reshape(*bare.shape, -1)
    looks /= np.linalg.norm(looks, axis=2, keepdims=True) + 1e-3
    for shape in (Shape.CROSS, Shape.DOT):
        if (sure := bare & (chances[..., shape] > _SURE_TO_ACCUSE)).any():
            is_copy = (looks @ looks[sure][:_MOST_COMPARED].T).max(2) > _COPY
            is_copy &= bare & ~sure & (chances[..., shape] > _CONCEIVABLE)
            chances[is_copy] = np.eye(len(Shape))[shape]
    return chances


def _sure_shapes(chances: Array) -> Array:
    """Each cell's shape. One that is rare on this board needs clearer pixels than a common one."""
    likelihoods, shares = chances / _TRAINED_SHARES, _TRAINED_SHARES
    for _ in range(6):
        beliefs = likelihoods * shares
        beliefs /= beliefs.sum(1, keepdims=True)
        shares = beliefs.mean(0) + 0.1 / len(beliefs)
    # Blur makes shading plain. Where only those two are in question, darkness will decide.
    even = beliefs[:, Shape.PLAIN] + beliefs[:, Shape.SHADING] > SURE
    sure = beliefs.max(1) > SURE
    pencilled = np.count_nonzero(sure & (beliefs.argmax(1) == Shape.SHADING)) >= FEWEST_CELLS
    unsure = np.where(even, beliefs.argmax(1) if pencilled else Shape.PLAIN, _DOUBTFUL)
    return np.where(sure, beliefs.argmax(1), unsure)


def _likelihood(solution: tuple[str, ...] | None, playable: Array) -> Likelihood:
    if solution is None:
        return Likelihood(None, 0.5)
    filled = np.array([list(row) for row in solution]) != "."
    return Likelihood(filled, float(np.clip(filled[playable].mean(), 0.05, 0.95)))


def _looks(
    tones: Array, radius: float, plain: Array, signs: Array, clues: Array
) -> list[ColourGroup]:
    known = plain | signs | clues
    if not known.any():
        return []
    groups = np.full(known.shape, -1)
    colours, groups[known] = group_tones(tones[known], radius)
    return [
        ColourGroup(
            levels(colour),
            cells := plain & (groups == number),
            int(cells.sum()),
            *(np.sum(groups[kind] == number) / max(kind.sum(), 1) for kind in (signs, clues)),
        )
        for number, colour in enumerate(colours)
    ]
