"""What gets between a puzzle and its picture: toasts, badges, thumbs and the frame itself."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from gridlens.solve.shapes.figures import corners
from training import covers
from training.canvas import Canvas, Pen
from training.cell_labels import UNKNOWN, CellLabels
from training.clues import fitted
from training.fonts import FontUse, random_font
from training.labels import Grid, PlayArea, Scene
from training.styles import mix, opposite, pick, random_colour
from training.surroundings import WORDS

_POPUPS = {
    "toast": (3, 0.9),
    "tooltip": (1.2, 0.8),
    "badge": (0.9, 0.9),
    "touch": (1.1, 1.1),
    "dialog": (4, 2.5),
}
"""The usual width and height of each, in cells."""


def with_popup(scene: Scene, rng: np.random.Generator, fonts: FontUse) -> Scene:
    grid, canvas = scene.areas[0].grid, Canvas(scene.image.copy())
    what = pick(rng, dict.fromkeys(_POPUPS, 1) | {"tooltip": 2, "badge": 1.5})
    half = np.multiply(_POPUPS[what], grid.pitch * rng.uniform(0.35, 0.65, 2))
    x, y = rng.uniform(np.subtract(grid.outline[:2], grid.pitch), grid.outline[2:])
    if what == "badge":
        half[:] = grid.pitch * rng.uniform(0.35, 0.6)
    if rng.random() < 0.4:
        x, y = grid.centre(*grid.cells()[rng.integers(len(grid.cells()))])
    box = x - half[0], y - half[1], x + half[0], y + half[1]
    ground = pick(
        rng, {(int(rng.integers(20, 80)),) * 3: 4, (255, 255, 255): 4, random_colour(rng): 2}
    )
    ground = random_colour(rng, 0.4, 0.6, vivid=True) if what == "badge" else ground
    radius = half.min() * (1 if what == "badge" else rng.choice([0, 0.3, 1]))
    rim = np.array([-1, -1, 1, 1]) * rng.uniform(0.6, 2) + rng.choice([0, 2])
    # A white tooltip on a white board shows by its rim alone.
    canvas.box(np.add(box, rim).tolist(), (0, 0, 0), radius, rng.uniform(0.08, 0.5))
    canvas.box(box, ground, radius, rng.choice([1, 0.85]))
    if what == "touch":  # The floating button of a phone.
        canvas.circle(x, y, half.min() * rng.uniform(0.4, 0.7), mix(ground, opposite(ground), 0.5))
        return replace(scene, image=canvas.pixels, covers=[*scene.covers, np.array(corners(box))])
    pen = Pen(random_font(rng, fonts), max(5, round(grid.pitch * rng.uniform(0.16, 0.4))))
    words = rng.choice(WORDS.split(), max(1, int(half[0] / pen.height / 2.5)))
    text = str(rng.integers(1, 13)) if what == "badge" else " ".join(words)
    canvas.text(text, x, y, fitted(pen, text, 1.8 * half[0], shrink=True), opposite(ground))
    return replace(scene, image=canvas.pixels, covers=[*scene.covers, np.array(corners(box))])


def with_object(scene: Scene, rng: np.random.Generator) -> Scene:
    """A thumb, a glare or something that lies on the page."""
    image, hidden = covers.cover(scene.image, scene.areas[0].grid.pitch, rng)
    under = np.argwhere(hidden > 0.7)[:, ::-1].astype(np.float32)
    outlines = [cv2.convexHull(under)[:, 0]] if len(under) else []
    return replace(scene, image=image, covers=[*scene.covers, *outlines])


def cut_short(scene: Scene, rng: np.random.Generator, fonts: FontUse) -> Scene:
    """The board goes on under a banner or a header, or past the frame."""
    area, (height, width) = scene.areas[0], scene.image.shape[:2]
    side = int(rng.integers(2 if area.lanes else 0, 4))
    lines, outwards = [area.grid.xs, area.grid.ys], 1 if side >= 2 else -1
    if len(ours := lines[side % 2][::outwards]) < 6:
        return scene
    kept = ours[: -int(rng.integers(1, len(ours) - 4))]
    lines[side % 2] = kept[::outwards]
    edge = kept[-1] + outwards * area.grid.pitch * rng.choice(
        [rng.uniform(-0.25, 0.3), rng.uniform(-0.06, 0.02)]
    )
    shown = [0.0, 0.0, width, height]
    shown[side] = edge
    lanes = tuple(its for its in area.lanes if its[side % 2] < kept[-1] - 1)
    grid = Grid(*lines)
    labels = area.labels and _cut_labels(area.labels, grid, side ^ 1)
    areas = [PlayArea(grid, area.family, lanes=lanes, labels=labels)]
    if rng.random() < 0.3:
        return replace(scene, areas=areas, symbols=[]).cropped(
            (shown[0], shown[1], shown[2], shown[3])
        )
    return replace(_with_banner(scene, side, edge, rng, fonts), areas=areas)


def beside_a_banner(scene: Scene, rng: np.random.Generator, fonts: FontUse) -> Scene:
    """A caption or a banner comes close to the board and hides none of it."""
    area = scene.areas[0]
    for side in rng.choice([1, 1, 3, 3, 0, 2], 2).tolist():
        outwards = 1 if side >= 2 else -1
        last = max(outwards * box[side] for box in (area.grid.outline, *area.lanes))
        edge = outwards * (last + area.grid.pitch * rng.uniform(0.08, 0.6))
        scene = _with_banner(scene, side, edge, rng, fonts)
    return scene


def _with_banner(
    scene: Scene, side: int, edge: float, rng: np.random.Generator, fonts: FontUse
) -> Scene:
    """It hides all that lies beyond the edge, on that side of a box."""
    grid, (height, width) = scene.areas[0].grid, scene.image.shape[:2]
    box = [0.0, 0.0, width, height]
    box[(side + 2) % 4] = edge
    canvas, page = Canvas(scene.image.copy()), tuple(scene.image[0, 0].tolist())
    ground = pick(rng, {page: 3, (255, 255, 255): 2, (248, 248, 248): 1, random_colour(rng): 2})
    canvas.box((box[0], box[1], box[2], box[3]), ground)
    if side % 2 and rng.random() < 0.7:
        pen = Pen(random_font(rng, fonts), max(5, round(grid.pitch * rng.uniform(0.15, 0.6))))
        y = edge + (side - 2) * pen.height * rng.uniform(0.7, 3)
        text = " ".join(rng.choice(WORDS.split(), rng.integers(1, 9)))
        canvas.text(text, rng.uniform(*grid.xs[[0, -1]]), y, pen, opposite(ground))
    return replace(scene, image=canvas.pixels, symbols=[])


def _cut_labels(labels: CellLabels, grid: Grid, side: int) -> CellLabels:
    """Here sides count from the top, and not from the left as those of a box do."""
    rows, columns = grid.shape
    cells = (labels.cells[:rows, :columns] if side >= 2 else labels.cells[-rows:, -columns:]).copy()
    last = np.rot90(cells, -side)[0]
    last["cuts"][:, side] = 1
    for name in ("number", "value", "shape", "labels", "diagonals"):  # They may be half hidden.
        last[name] = UNKNOWN
    return CellLabels(cells)


def tightly_framed(
    scene: Scene, rng: np.random.Generator, most: float = 0.3, pixels: tuple[int, ...] = (-1, 0, 1)
) -> Scene:
    """Cropped as an exported image is, with a margin of up to `most` cells and some `pixels`."""
    area = scene.areas[0]
    boxes = np.array([area.grid.outline, *area.lanes])
    margin = area.grid.pitch * most * rng.choice([0, 0.2, 0.5, 1]) + rng.choice(pixels)
    return scene.cropped((*boxes[:, :2].min(0) - margin, *boxes[:, 2:].max(0) + margin))
