"""Pictures of known puzzles for tests. They need no system font."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.pipeline import examine
from gridlens.shared.options import Options
from gridlens.solve import puzzle_from_json
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont
from training.pages import draw_page
from training.scenes import draw_scene
from training.styles import random_style

SAMPLES = Path(__file__).parent.parent / "samples"
CELL = 36
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def sample_puzzle(name):
    return puzzle_from_json(json.loads((SAMPLES / f"{name}.json").read_text()))


def plain_scene(puzzle, marks=None, *, medium="print", **changes):
    """Black on white with boxed clues, except for the given changes of style."""
    rng = np.random.default_rng(0)
    plain = replace(
        random_style(rng, puzzle, "print", CELL, "builtin"),
        medium=medium, page=WHITE, board=WHITE, holder_colour=WHITE, ink=BLACK, line=(90, 90, 90),
        major=BLACK, grid="lines", line_width=1, major_width=3, border_width=3, holder="boxes",
        pen=Pen(OutlineFont(None), CELL // 2), row_pitch=CELL, column_pitch=CELL, margin=0,
        commas=False, row_sides=(-1,), column_sides=(-1,), circle=0, zero=False, finished="plain",
        colour_boxes=True, two_digit_room=0.85, fill=BLACK, mark=(200, 0, 0), empty_mark="cross",
    )  # fmt: skip
    return draw_scene(rng, puzzle, marks, style=replace(plain, **changes), margin=0)


def written_in(puzzle, marks):
    """A plain scene with the player's numbers in blue."""
    scene, pen = plain_scene(puzzle), Pen(OutlineFont(None), CELL // 2)
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    for row, column in grid.cells() if marks else ():
        if (digit := marks[row][column]) != "?":
            canvas.text(digit, *grid.centre(row, column), pen, (30, 70, 200))
    return scene


def framed(image, pixels=CELL):
    return np.pad(image, ((pixels, pixels), (pixels, pixels), (0, 0)), mode="edge")


def plain_picture(puzzle, marks=None, **changes):
    return framed(plain_scene(puzzle, marks, **changes).image)


def only_result(image, **options):
    (result,) = examine(np.ascontiguousarray(image), Options(**options)).puzzles
    return result


def page_of(scenes, across, gutter=40):
    return draw_page(np.random.default_rng(0), scenes, across, "builtin", gutter)


def blurred(scene, sigma=5):
    """With every digit smeared past reading."""
    for symbol in scene.symbols:
        centre = round(symbol.x), round(symbol.y)
        around = np.s_[centre[1] - 13 : centre[1] + 13, centre[0] - 13 : centre[0] + 13]
        scene.image[around] = cv2.GaussianBlur(scene.image[around], (0, 0), sigma)
    return scene
