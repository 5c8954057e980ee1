"""Each marked cell ends right, wrong or unread; and the marks around printed numbers."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from benchmarks.planted import Board, plant
from gridlens.pipeline.marks import with_marks
from gridlens.pipeline.result import PuzzleResult
from gridlens.shared.evidence import Placement
from gridlens.solve.hitori import Hitori
from gridlens.vision.marks import read_marks
from gridlens.vision.mesh import Mesh
from tests.coach_puzzles import marks_of, random_shading
from tests.test_marks import (
    BLACK,
    BLANK,
    CELL,
    HALF,
    NODES,
    PUZZLE,
    SIDE,
    SOLUTION,
    THEMES,
    WHITE,
    box,
    cells_with,
    centre,
    changed,
    screen,
    without,
)
from training.camera import photograph
from training.pencil import Hand

FEW_EMPTIES = changed(without(HALF, "x"), dict.fromkeys(cells_with(HALF, "x")[::5][:3], "x"))
FINISHED = changed(BLANK, {(r, c): "abc"[(r + c) // 7] for r, c in cells_with(SOLUTION, "#")})
PLAYED = {name: (HALF, looks) for name, looks in THEMES.items()} | {
    "three in a bold colour for empty": (FEW_EMPTIES, {"x": (250, 240, 0)}),
    "three in a pale colour for empty": (FEW_EMPTIES, {"x": (215, 215, 225)}),
    "finished in colours": (FINISHED, {"a": (220, 40, 40), "b": (250, 160, 30), "c": BLACK}),
}


def read(canvas):
    return read_marks(canvas.pixels, Mesh(NODES), solution=SOLUTION)


@pytest.mark.parametrize("name", PLAYED)
def test_a_mark_of_each_look_copied_onto_a_wrong_cell_is_ringed(name):
    marks, looks = PLAYED[name]
    image = screen(marks, **looks).pixels
    result = PuzzleResult(PUZZLE, "solved", SOLUTION, placement=Placement(NODES, {}))
    counts = plant(Board(name, image, with_marks(image, result)), each=2)
    assert counts.keys() == {"ringed"} and counts["ringed"] >= 4


def test_a_colour_that_means_nothing_known_is_unread():
    cells = [*cells_with(changed(SOLUTION, dict.fromkeys(cells_with(HALF, "#x"), "?")), "#")[::9]]
    found = read(screen(changed(HALF, dict.fromkeys(cells, "t")), t=(240, 120, 240)))
    assert found == (HALF, tuple(cells))


@pytest.mark.parametrize("side", [1, 5])
def test_bold_checks_are_neither_marks_nor_unread(side):
    canvas = screen(BLANK)
    for row, column in cells_with(BLANK, "?"):
        if (row // side + column // side) % 2:
            canvas.box(box(row, column), BLACK, opacity=0.18)
    assert read(canvas) == (BLANK, ())


SHADING = random_shading(Random(1), SIDE, SIDE)[2]
NUMBERS = Hitori([[(3 * r + c) % 12 + 1 for c in range(SIDE)] for r in range(SIDE)])
SHADED = marks_of(SHADING, Random(2), 0.5)
SHADED = changed(SHADED, {cells_with(SHADED, "x")[4]: "#", cells_with(SHADED, "#")[2]: "x"})


def numbered_board(marks, ground=WHITE, **colours):
    canvas = screen(marks, ground, **{"x": ground, "#": ground} | colours)
    for row, column in cells_with(BLANK, "?"):
        text = str(NUMBERS.grid[row][column])
        scale = 0.62 if len(text) == 1 else 0.48
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
        x, y = (centre(row, column) + np.array([-width, 0.75 * height]) / 2).astype(int).tolist()
        ink = WHITE if sum(colours.get(marks[row][column], ground)) < 300 else BLACK
        cv2.putText(canvas.pixels, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, 1)
    return canvas


def read_numbered(image, nodes=NODES):
    numbered = NUMBERS.marking.numbered
    return read_marks(image, Mesh(nodes), numbered_cells=numbered, solution=SHADING)


@pytest.mark.parametrize("ground", [WHITE, (25, 30, 60)])
def test_printed_numbers_alone_are_no_marks(ground):
    assert read_numbered(numbered_board(BLANK, ground).pixels) == (BLANK, ())


@pytest.mark.parametrize("fill", [BLACK, (150, 150, 150)])
@pytest.mark.parametrize("empty", ["wide ring", "ring", "dot", "tint"])
def test_numbers_shaded_and_ringed_in_an_app(fill, empty):
    canvas = numbered_board(
        SHADED, **{"#": fill, "x": (190, 240, 190) if empty == "tint" else WHITE}
    )
    for cell in cells_with(SHADED, "x"):
        if empty == "dot":
            canvas.circle(*centre(*cell) + 9, 2, BLACK)
        elif empty != "tint":
            canvas.circle(*centre(*cell), CELL * (0.46 if empty == "wide ring" else 0.38), BLACK, 1)
    board, unread = read_numbered(canvas.pixels)
    assert board == changed(SHADED, dict.fromkeys(unread, "?"))
    # A dot in a corner can pass for an app's tag.
    assert len(unread) <= (0.25 * len(cells_with(SHADED, "x")) if empty == "dot" else 0)


@pytest.mark.parametrize("seed", range(6))
def test_numbers_shaded_or_struck_and_ringed_by_hand(seed):
    rng = np.random.default_rng(seed)
    canvas = numbered_board(BLANK)
    hand = replace(
        Hand.random(rng, CELL), shading=["zigzag", "hatch", "solid"][seed % 3], width=1.3
    )
    turns = np.linspace(0, 2 * np.pi, 12)
    for cell in cells_with(SHADED, "x"):
        ring = np.stack([np.cos(turns), np.sin(turns)], 1) * rng.uniform(0.34, 0.42, 2)
        hand.stroke(canvas, centre(*cell) + CELL * ring)
    for cell in cells_with(SHADED, "#"):
        if seed < 5:
            hand.shade(canvas, *centre(*cell))
            continue
        for slope in (1, -1):
            hand.stroke(canvas, centre(*cell) + np.array([[-11, -11 * slope], [11, 11 * slope]]))
    photo, project = photograph(
        canvas.pixels, rng, cell_pixels_in=CELL, cell_pixels_out=32, tilt=20, shadow=0.3
    )
    board, unread = read_numbered(photo, project(NODES))
    assert board == changed(SHADED, dict.fromkeys(unread, "?"))
    assert len(unread) <= 0.15 * len(cells_with(SHADED, "#x"))
