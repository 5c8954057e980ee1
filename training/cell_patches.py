"""Straightened parts of boards as a camera or a screenshot shows them, with their cells' labels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.vision.grid import Family
from gridlens.vision.mesh import Mesh
from gridlens.vision.reader.cell_channels import CELL, Content, Shape
from training import covers, damage
from training.accidents import with_popup
from training.cell_labels import BY_SIDE, LABELLED, UNKNOWN, turned
from training.labels import Grid, PlayArea, Scene
from training.styles import pick
from training.surroundings import over_wallpaper

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

SIDE = 6
"""Of a patch, in cells."""
_SMALL = 16
"""Pixels a cell at which walls and covers are measured."""
_MIDDLE = slice(3, -3)
_FAINTEST_WALL, _HEAVIER = 16, 0.3
"""A wall differs from a line by so many levels, and by this share of the line's own contrast."""
_FOLDS = 0.07
_IN_SIGHT, _HIDDEN = 0.02, 0.12
"""Shares of a cell's middle."""
_FAINTEST = 18
"""Grey levels between a digit and its paper."""
_STROKES = (Shape.CROSS, Shape.DOT, Shape.ICON)
_HIDDEN_FIELDS = ("number", "value", "shape", "block", "diagonals", "labels", *BY_SIDE)


def _by_cell(picture: Array) -> Array:
    """As (row, column, y, x), at `_SMALL` pixels a cell."""
    small = cv2.resize(picture, (SIDE * _SMALL,) * 2, interpolation=cv2.INTER_AREA)
    return np.asarray(small.reshape(SIDE, _SMALL, SIDE, _SMALL, -1).swapaxes(1, 2))


def _part(area: PlayArea, rng: np.random.Generator, focus: Array | None) -> tuple[Mesh, Array]:
    """The mesh of a patch, which may reach a cell beyond the board, and the labels under it."""
    assert area.labels
    cells, size = area.labels.cells, np.array(area.grid.shape)
    start = rng.integers(-2, np.maximum(size - SIDE + 3, 0))
    if focus is not None:
        start = focus - rng.integers(1, SIDE - 1, 2)
    top, left = np.clip(start, -1, np.maximum(size - SIDE + 1, -1)).tolist()
    around = np.full(size + 2 * SIDE, UNKNOWN, LABELLED)
    around[SIDE:-SIDE, SIDE:-SIDE] = cells
    for side in range(4):  # The outer sides part no two cells.
        rim = np.rot90(around[SIDE:-SIDE, SIDE:-SIDE], -side)[0]
        for name in ("walls", "outlines", "signs"):
            rim[name][:, side] = UNKNOWN
    mesh = Mesh(area.grid.nodes).part(top, left, top + SIDE, left + SIDE)
    return mesh, around[SIDE + top :, SIDE + left :][:SIDE, :SIDE].copy()


def _note_what_shows(clean: Array, cells: Array) -> None:
    """Walls that hardly differ from other lines need not be seen."""
    tiles, profiles = _by_cell(clean), []
    for side in range(4):
        ours = np.rot90(cells, -side)
        for name in BY_SIDE:  # Half of what lies here is beyond the patch.
            ours[name][0, :, side] = UNKNOWN
        near = np.rot90(np.rot90(tiles, -side), -side, (2, 3))[:, :, :2, 6:10].mean(3)
        profiles.append(np.rot90(near, side))
    near, walls = np.stack(profiles, 2), cells["walls"]
    if (walls == 1).any() and (walls == 0).any():
        heavy, light = (np.median(near[walls == its], axis=0) for its in (1, 0))
        line = np.abs(light - np.median(tiles[:, :, _MIDDLE, _MIDDLE], axis=(0, 1, 2, 3)))
        least = max(_FAINTEST_WALL, _HEAVIER * line.max(1).sum())
        if np.abs(heavy - light).max(1).sum() < least:
            walls[walls == 1] = UNKNOWN


def _obstructed(picture: Array, photo: bool, rng: np.random.Generator) -> tuple[Array, Array]:
    """The picture, perhaps with something over it, and the share of each pixel that is hidden."""
    pitch, hidden = len(picture) / SIDE, np.zeros(picture.shape[:2], np.float32)
    if rng.random() > 0.32:
        return picture, hidden
    if rng.random() < (0.8 if photo else 0.35):
        at = pitch * rng.normal(rng.integers(1, SIDE - 1, 2) + 0.5, 0.1)
        picture, hidden = covers.cover(picture, pitch, rng, at if rng.random() < 0.55 else None)
        return picture, hidden**3
    lines = pitch * np.arange(SIDE + 1)
    board = Scene(picture, [PlayArea(Grid(lines, lines), Family.CELLS)])
    scene = with_popup(board, rng, "builtin")
    cv2.fillPoly(hidden, [np.rint(scene.covers[0]).astype(np.int32)], 1)
    return scene.image, hidden


def _damaged(picture: Array, photo: bool, is_print: bool, rng: np.random.Generator) -> Array:
    pitch = len(picture) / SIDE
    if not photo:
        if not is_print and rng.random() < 0.15:
            picture = over_wallpaper(picture, rng)
        return damage.as_screenshot(picture, pitch * rng.uniform(0.15, 0.45), rng)
    chances = {
        damage.with_show_through: 0.3 * is_print,
        damage.on_rough_paper: 0.15 * is_print,
        damage.with_fringes: 0.08 if is_print else 0.4,
        damage.crumpled: 0.2 * is_print,
        damage.with_blotches: 0.15 * is_print,
    }
    for spoil, chance in chances.items():
        picture = spoil(picture, pitch, rng) if rng.random() < chance else picture
    return damage.as_photo(picture, pitch * (0.1 + 0.3 * rng.random() ** 1.8), rng)


def labelled_patch(rng: np.random.Generator, scene: Scene) -> tuple[Array, Array]:
    """A picture at the network's scale, and the `LABELLED` record of each of its cells."""
    area = scene.areas[0]
    assert area.labels
    cut = np.argwhere((area.labels["cuts"] > 0).any(2))
    mesh, cells = _part(area, rng, rng.choice(cut) if len(cut) else None)
    photo = bool(rng.random() < (0.68 if scene.is_print else 0.1))
    is_fine = (cells["labels"] > 0).any() or (cells["signs"] > 0).any()
    is_fine &= not (cells["block"] > 0).any()
    smallest = 24 if is_fine else 16 if ((cells["value"] >= 0) | (cells["block"] > 0)).any() else 10
    pitch = round(min(area.grid.pitch, np.exp(rng.uniform(np.log(smallest), np.log(56)))))
    _note_what_shows(mesh.straighten(scene.image, _SMALL), cells)
    # No mesh is exact.
    slip = area.grid.pitch * rng.uniform(0, 0.05 if photo else 0.03)
    nodes = mesh.nodes + rng.normal(0, slip, 2) + rng.normal(0, slip / 3, mesh.nodes.shape) * photo
    picture, hidden = _obstructed(Mesh(nodes).straighten(scene.image, pitch), photo, rng)
    if rng.random() < _FOLDS:
        picture, away = damage.with_fold(picture, pitch, rng)
        nearest = _by_cell(away).min((2, 3, 4))
        creased = np.select([nearest > 0.3, nearest < 0.06], [0, 1], UNKNOWN)
        cells["creased"] = np.where(cells["creased"] < 0, UNKNOWN, creased)
    picture = _damaged(picture, photo, scene.is_print, rng)

    shares = _by_cell(hidden)[:, :, _MIDDLE, _MIDDLE].mean((2, 3, 4))
    covered = np.select([shares < _IN_SIGHT, shares > _HIDDEN], [0, 1], UNKNOWN)
    cells["covered"] = np.where(cells["covered"] < 0, UNKNOWN, covered)
    for name in _HIDDEN_FIELDS:
        cells[name][shares >= _IN_SIGHT] = UNKNOWN
    # Writing that nobody could see would teach the network to find it in grain.
    contrast = np.ptp(_by_cell(picture)[:, :, _MIDDLE, _MIDDLE], axis=(2, 3)).max(2)
    for name in ("number", "value"):
        cells[name][(contrast < _FAINTEST) & (cells["number"] != Content.NONE)] = UNKNOWN
    cells["shape"][(contrast < _FAINTEST) & np.isin(cells["shape"], _STROKES)] = UNKNOWN
    how = cv2.INTER_AREA if pitch > CELL else cv2.INTER_CUBIC
    return cv2.resize(picture, (SIDE * CELL,) * 2, interpolation=how), cells


def varied(rng: np.random.Generator, inputs: Array, cells: Array) -> tuple[Array, Array]:
    """The same patch in other colours, and perhaps on its side."""
    quarters = pick(rng, {0: 9, 1: 1, 2: 1, 3: 1})
    inputs = inputs[[*rng.permutation(3), 3]] * np.float32(rng.uniform(0.85, 1.15))
    return np.rot90(inputs, quarters, (1, 2)), turned(cells, quarters)
