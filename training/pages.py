"""Lays scenes out as a page, among headings and text, or so close that their grids touch."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from training.accidents import tightly_framed
from training.canvas import Canvas, Pen
from training.fonts import FontUse, random_font
from training.labels import Scene
from training.styles import pick, random_colour
from training.surroundings import WORDS

_INK = (25, 25, 25)


def draw_page(
    rng: np.random.Generator, scenes: Sequence[Scene], across: int, fonts: FontUse, gutter: int = 40
) -> Scene:
    """The scenes in rows. Where the gutters have room, each has a caption above and text below."""
    scenes = [
        tightly_framed(scene, rng, 0.3 * bool(gutter), (0, 1)) if scene.areas else scene
        for scene in scenes
    ]
    rows = [scenes[at : at + across] for at in range(0, len(scenes), across)]
    line = rng.uniform(0.35, 0.6) * gutter
    has_text, is_boxed, bar = line >= 7, rng.random() < 0.35, random_colour(rng, 0.2, 0.7)
    spare = round(gutter + 2 * line * has_text)
    width = max(sum(its.image.shape[1] + gutter for its in row) for row in rows) + 60
    height = sum(max(len(its.image) for its in row) + spare for row in rows) + 60
    paper = pick(rng, {(255, 255, 255): 2, tuple(scenes[0].image[0, 0].tolist()): 1})
    canvas, placed, y = Canvas(np.full((height, width, 3), paper, np.uint8)), [], 30 + gutter // 2
    pen = Pen(random_font(rng, fonts), max(5, round(line * 0.8)))
    for row in rows:
        x = 30 + gutter // 2
        for scene in row:
            tall, wide = scene.image.shape[:2]
            canvas.pixels[y : y + tall, x : x + wide] = scene.image
            placed.append(scene.moved(canvas.pixels, 1, x, y))
            if has_text and is_boxed:  # A panel with a bar at its head.
                panel = x - gutter / 3, y - gutter / 3, x + wide + gutter / 3, y + tall + gutter / 3
                canvas.frame(panel, rng.uniform(0.6, 2), _INK)
                canvas.box((panel[0], panel[1] - line, panel[2], panel[1]), bar)
            if has_text:
                _caption(canvas, placed[-1], (x, y - line * 0.9, wide), pen, rng)
                text = " ".join(rng.choice(WORDS.split(), max(1, int(wide / line / 4.5))))
                canvas.text(text, x + wide / 2, y + tall + line, pen, _INK)
            x += wide + gutter
        y += max(len(its.image) for its in row) + spare
    return Scene(
        canvas.pixels,
        [area for scene in placed for area in scene.areas],
        canvas.symbols + [symbol for scene in placed for symbol in scene.symbols],
        [cover for scene in placed for cover in scene.covers],
        is_print=True,
    )


def _caption(
    canvas: Canvas,
    scene: Scene,
    place: tuple[float, float, float],
    pen: Pen,
    rng: np.random.Generator,
) -> None:
    """Its numbers stand right above the clues, and are none."""
    left, y, room = place
    size = "{1}x{0}".format(*np.subtract(scene.nodes.shape, 1)) if scene.areas else ""
    text = pick(
        rng, {size: 1, f"No. {rng.integers(999)}, {size}": 2, f"Puzzle {rng.integers(99)}": 1}
    )
    x = left + pen.width(text) / 2 + max(0, room - pen.width(text)) * rng.choice([0, 0.5, 1])
    canvas.text(text, x, y, pen, _INK)
