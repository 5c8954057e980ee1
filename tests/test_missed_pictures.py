"""Plain pictures whose layout is easily mistaken, drawn by these tests."""

import numpy as np
import pytest
from pictures import BLACK, CELL, framed, only_result, plain_picture, plain_scene, sample_puzzle

from gridlens.solve import Nonogram
from training.camera import photograph
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont

SMALL = Nonogram([(2,), (4,), (2, 2), (5,), (1, 1)], [(3,), (3,), (2, 1), (4,), (4,)])
WIDE = Nonogram(
    [(2, 1, 3), (8,), (1, 1, 1, 1), (8,), (3, 3), (1, 4, 1), (8,), (2, 2, 1)],
    [(8,), (2, 2, 2), (6,), (2, 1, 3), (3, 3), (2, 4), (5, 1), (2, 5)],
)
BARE = {"holder": "nothing", "row_pitch": None, "row_gap": 7, "column_pitch": 24, "margin": 5}


def solved(image):
    result = only_result(image)
    assert result.status == "solved"
    return result.puzzle


@pytest.mark.parametrize("height", [0.16, 0.22])
def test_digits_that_are_small_for_their_cells(height):
    cell = 110
    style = BARE | {"row_gap": 14, "column_pitch": 36, "margin": 12}
    pen = Pen(OutlineFont(None), round(height * cell))
    assert (
        solved(
            framed(plain_picture(SMALL, cell_width=cell, cell_height=cell, pen=pen, **style), cell)
        )
        == SMALL
    )


@pytest.mark.parametrize("quarters", [1, 3])
def test_a_large_grid_on_its_side(quarters):
    cat = sample_puzzle("simulated-nonogram")
    assert solved(np.rot90(plain_picture(cat), quarters)) == cat


def test_a_logo_of_ruled_cells_does_not_come_before_the_puzzle():
    page = np.pad(plain_picture(SMALL), ((170, 0), (200, 200), (0, 0)), constant_values=255)
    logo = page[20:133, 20:581]
    logo[::14] = logo[:, ::14] = 0
    assert solved(page) == SMALL


def test_clues_at_a_pitch_of_their_own_in_ruled_lanes():
    assert solved(plain_picture(WIDE, holder="lanes", row_pitch=42, column_pitch=42)) == WIDE


def with_empty_first_lines(colour):
    puzzle = Nonogram([(), *WIDE.rows], [(), *WIDE.columns])
    scene = plain_scene(puzzle, **BARE)
    nodes = scene.nodes.astype(int)
    for (left, top), (right, bottom) in [(nodes[0, 0], nodes[1, -1]), (nodes[0, 0], nodes[-1, 1])]:
        strip = scene.image[top:bottom, left:right]
        strip[:] = np.minimum(strip, colour)
    return puzzle, framed(scene.image)


def test_a_coloured_strip_between_clues_and_board_is_no_line():
    assert solved(plain_picture(WIDE, band_gap=CELL, strip=(250, 140, 120))) == WIDE


def test_a_strip_that_is_ruled_like_the_board_is_not_solved_as_a_line():
    result = only_result(with_empty_first_lines((250, 140, 120))[1])
    assert result.puzzle == WIDE or result.rules == ("uncertain-edge",)


def test_empty_first_lines_of_the_boards_colour_are_lines():
    puzzle, image = with_empty_first_lines((255, 255, 255))
    assert solved(image) == puzzle


def test_first_lines_that_the_player_has_filled_are_no_strip():
    rows = [(6,), (1, 1, 1), (2, 1, 1), (4, 1), (2,), (3, 2)]
    puzzle = Nonogram(rows, [(6,), (1, 4), (2, 1, 1), (1, 2), (1, 1), (4, 1)])
    marks = ("######", *["#?????"] * 5)
    assert only_result(plain_picture(puzzle, marks, medium="app")).puzzle == puzzle


def coloured(palette):
    """Three bars side by side, each with a notch."""
    rows = [[(2, 0), (2, 1), (2, 2)]] * 3 + [[(1, 0), (1, 1), (1, 2)]] + [[(2, 0), (2, 1), (2, 2)]]
    bars = [[[(5, c)], [(3, c), (1, c)]] for c in range(3)]
    return Nonogram(rows, [*bars[0], [], *bars[1], [], *bars[2]], palette)


@pytest.mark.parametrize(
    "palette",
    [("#1030c0", "#f0e060", "#000000"), ("#1030c0", "#f0e060", "#f0d050")],
    ids=["far", "near"],
)
def test_the_palette_is_that_of_the_boxes(palette):
    assert sorted(solved(plain_picture(coloured(palette), zero=True)).palette) == sorted(palette)


def test_the_mesh_follows_a_curled_page_into_its_corners():
    sudoku = sample_puzzle("simulated-sudoku")
    scene = plain_scene(sudoku)
    photo, project = photograph(
        framed(scene.image), np.random.default_rng(0),
        cell_pixels_in=CELL, cell_pixels_out=30, rotation=5, tilt=20, curl=1.5,
    )  # fmt: skip
    result = only_result(photo)
    assert (result.status, result.puzzle) == ("solved", sudoku)
    assert np.abs(result.placement.nodes - project(scene.nodes + CELL)).max() < 0.2 * 30


@pytest.mark.xfail(strict=True, reason="The grid network does not find it.")
def test_a_board_without_lines_is_found_by_the_stripes_of_its_lanes():
    cat = sample_puzzle("simulated-nonogram")
    style = {"holder": "stripes", "holder_colour": (150, 190, 250), "line": (255, 255, 255)}
    assert solved(plain_picture(cat, medium="app", **style)) == cat


def test_lanes_that_begin_with_their_total():
    rows, columns = (
        [(sum(run.length for run in line), *(run.length for run in line)) for line in side]
        for side in (WIDE.rows, WIDE.columns)
    )
    assert solved(plain_picture(Nonogram(rows, columns))) == WIDE


def test_clues_that_are_padded_with_zeros():
    scene = plain_scene(SMALL, spare_slots=1)
    canvas, pen = Canvas(scene.image), Pen(OutlineFont(None), CELL // 2)
    for line, (row, column) in enumerate(zip(SMALL.rows, SMALL.columns, strict=True)):
        for slot in range(len(row), 3):
            canvas.text(
                "0", *scene.nodes[line, 0] + CELL * np.array([-slot - 0.5, 0.5]), pen, BLACK
            )
        for slot in range(len(column), 3):
            canvas.text(
                "0", *scene.nodes[0, line] + CELL * np.array([0.5, -slot - 0.5]), pen, BLACK
            )
    assert solved(framed(canvas.pixels)) == SMALL


def test_shaded_givens_do_not_pass_for_walls():
    sudoku = sample_puzzle("simulated-sudoku")
    scene = plain_scene(sudoku)
    canvas = Canvas(scene.image)
    for row, column in np.argwhere(sudoku.grid):
        canvas.box(scene.areas[0].grid.cell(row, column), (0, 0, 0), opacity=0.3)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle) == ("solved", sudoku)


def test_a_tint_on_every_thin_digit_is_no_second_colour():
    puzzle = Nonogram([[3], [1, 4], [6], [6], [1, 4], [3]], [[1, 1], [2], [2], [6], [6], [6], [4]])
    scene = plain_scene(puzzle, medium="app")
    for one in (symbol for symbol in scene.symbols if symbol.character == "1"):
        x, y = round(one.x), round(one.y)
        around = scene.image[y - 12 : y + 12, x - 9 : x + 9]
        np.maximum(around, np.array([70, 30, 0], np.uint8), out=around)
    assert solved(framed(scene.image)) == puzzle
