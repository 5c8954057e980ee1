"""From pixels to clues, in many looks."""

import shutil

import numpy as np
import pytest
from pictures import CELL, SAMPLES, framed, only_result, plain_picture, plain_scene, sample_puzzle

from gridlens.files.loading import load_picture
from gridlens.pipeline import examine
from gridlens.shared.errors import UsageError
from gridlens.shared.options import Options
from gridlens.solve import Nonogram, Run, solve
from training.camera import photograph
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont
from training.puzzles import partly_played, random_nonogram

CAT, KUROMASU, SUDOKU = (
    sample_puzzle(f"simulated-{k}") for k in ("nonogram", "kuromasu", "sudoku")
)
PICTURES = sorted(path for path in SAMPLES.iterdir() if path.suffix in (".jpg", ".png"))
NAVY = (20, 25, 50)
FLOWING = {"holder": "nothing", "row_pitch": None, "row_gap": 7, "column_pitch": 24, "margin": 5}


@pytest.mark.parametrize("path", PICTURES, ids=lambda path: path.stem)
def test_samples_are_read_exactly(path):
    result = only_result(load_picture(path).pixels)
    assert (result.status, result.puzzle) == ("solved", sample_puzzle(path.stem))


@pytest.mark.skipif(not shutil.which("tesseract"), reason="the tesseract program is not installed")
@pytest.mark.parametrize("name", ["sgt-pattern", "sgt-range"])
def test_tesseract_reads_the_clean_samples(name):
    result = only_result(load_picture(SAMPLES / f"{name}.png").pixels, ocr="tesseract")
    assert (result.status, result.puzzle) == ("solved", sample_puzzle(name))


def test_missing_language_data_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    with pytest.raises(UsageError, match="apt install tesseract-ocr-eng"):
        examine(plain_picture(SUDOKU), Options(ocr="tesseract"))


def test_a_missing_tesseract_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match="apt install tesseract-ocr"):
        examine(plain_picture(SUDOKU), Options(ocr="tesseract"))


@pytest.mark.parametrize(
    "style",
    [
        FLOWING,
        FLOWING | {"commas": True},
        FLOWING | {"holder": "pills", "holder_colour": (220, 225, 245), "rounding": 4},
        FLOWING | {"page": NAVY, "board": NAVY, "ink": (240, 240, 240), "major": (150, 160, 190)},
        FLOWING | {"row_gap": 2, "two_digit_ink": (220, 120, 0)},
        {"row_sides": (-1, 1), "column_sides": (-1, 1)},
        {"row_sides": (1,), "column_sides": (1,)},
        {"holder": "lanes", "row_pitch": 28, "column_pitch": 28, "margin": 3},
        {"grid": "tiles", "line": (200, 200, 200), "rounding": 5, "holder": "nothing"},
        {"cell_width": CELL * 1.2, "row_pitch": CELL * 1.2},
    ],
    ids=["bare", "commas", "pills", "dark", "tinted", "four", "far", "lanes", "tiles", "oblong"],
)
def test_nonogram_styles(style):
    result = only_result(plain_picture(CAT, medium="app", **style))
    assert (result.status, result.puzzle) == ("solved", CAT)


@pytest.mark.parametrize("puzzle", [CAT, KUROMASU, SUDOKU], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize("rotation", [75, 180, 290])
def test_a_turned_and_curled_photo_is_read_upright_and_placed(puzzle, rotation):
    scene = plain_scene(puzzle)
    photo, project = photograph(
        framed(scene.image), np.random.default_rng(rotation), cell_pixels_in=CELL,
        cell_pixels_out=30, rotation=rotation, tilt=25, curl=0.6,
    )  # fmt: skip
    result = only_result(photo)
    assert (result.status, result.puzzle) == ("solved", puzzle)
    assert np.abs(result.placement.nodes - project(scene.nodes + CELL)).max() < 6


@pytest.mark.parametrize("zero", [False, True])
@pytest.mark.parametrize("style", [{}, FLOWING], ids=["boxed", "bare"])
def test_empty_outer_lines_belong_to_the_puzzle(style, zero):
    puzzle = Nonogram([(), *CAT.rows, ()], [(), *CAT.columns, ()])
    assert only_result(plain_picture(puzzle, zero=zero, **style)).puzzle == puzzle


@pytest.mark.parametrize("left", ["zeros", "border"])
def test_empty_columns_whose_lines_do_not_show_are_not_dropped(left):
    puzzle = Nonogram(CAT.rows, [*CAT.columns, (), (), ()])
    scene = plain_scene(puzzle, zero=left == "zeros", **FLOWING)
    (x, top), bottom = scene.nodes[0, CAT.width].astype(int), int(scene.nodes[-1, 0, 1])
    spared = 3 if left == "border" else -3
    scene.image[top + spared : bottom - spared, x + 3 :] = 255
    result = only_result(framed(scene.image))
    assert result.status == "unsure" or result.puzzle == puzzle


def test_wrong_marks_do_not_change_the_answer():
    wrong = partly_played(np.random.default_rng(1), CAT, solve(CAT).solution[::-1], 0.8)
    result = only_result(plain_picture(CAT, wrong, medium="app", finished="grey"))
    assert result.solution == solve(CAT).solution


@pytest.mark.parametrize("boxes", [True, False], ids=["boxes", "digits"])
def test_colour_clues(boxes):
    puzzle, _ = random_nonogram(np.random.default_rng(3), 10, 12, colours=4)
    result = only_result(plain_picture(puzzle, colour_boxes=boxes))

    def shades(of):
        return np.array([list(bytes.fromhex(colour[1:])) for colour in of.palette])

    nearest = np.abs(shades(result.puzzle)[:, None] - shades(puzzle)).sum(2).argmin(1)
    read = [[(length, nearest[c]) for length, c in line] for line in result.puzzle.clues().values()]
    assert read == [list(line) for line in puzzle.clues().values()]
    assert result.status == solve(puzzle).status


def test_one_wrong_digit_does_not_cost_a_small_puzzle_its_colours():
    puzzle, _ = random_nonogram(np.random.default_rng(2), 5, 5, colours=2)
    first, *rest = puzzle.rows[0]
    misprint = puzzle.with_clues({"r1": (first._replace(length=first.length + 2), *rest)})
    result = only_result(plain_picture(misprint))
    assert (result.status, len(result.puzzle.palette)) == ("unsolvable", 2)


def test_two_numbers_in_a_slightly_other_shade_are_no_colour_of_their_own():
    rows = [[(3, 0), (2, 1)]] * 2 + [[(2, 1), (3, 0)]] * 2 + [[(1, 2)]]
    columns = [[(2, 0), (2, 1)]] * 2 + [[(4, 0)], [(2, 1), (2, 0)], [(2, 1), (2, 0)], [(1, 2)]]
    rows, columns = ([[Run(*run) for run in line] for line in its] for its in (rows, columns))
    result = only_result(plain_picture(Nonogram(rows, columns, ("#d02020", "#2040d0", "#d82828"))))
    assert (result.status, len(result.puzzle.palette)) == ("solved", 2)


def test_colour_alone_parts_the_numbers_of_a_row():
    puzzle, _ = random_nonogram(np.random.default_rng(5), 10, 15, colours=5)
    picture = plain_picture(puzzle, colour_boxes=False, **FLOWING | {"row_gap": 1})
    lengths = [[run.length for run in row] for row in only_result(picture).puzzle.rows]
    assert lengths == [[run.length for run in row] for row in puzzle.rows]


@pytest.mark.parametrize("radius", [0.38, 0.44])
def test_empty_circles_are_question_marks(radius):
    answer = solve(KUROMASU).solution
    free = next(c for c in range(9) if answer[5][c] == "." and not KUROMASU.grid[5][c])
    puzzle = KUROMASU.with_clues({f"r6c{free + 1}": -1})
    assert only_result(plain_picture(puzzle, circle=radius)).puzzle == puzzle


@pytest.mark.parametrize("share", [0.1, 0.4, 0.8])
def test_handwritten_digits_are_not_givens(share):
    written = partly_played(np.random.default_rng(2), SUDOKU, solve(SUDOKU).solution, share)
    result = only_result(plain_picture(SUDOKU, written))
    assert (result.status, result.puzzle) == ("solved", SUDOKU)


def test_a_sudoku_is_found_by_its_boxes_alone():
    result = only_result(plain_picture(SUDOKU, line=(255, 255, 255)))
    assert (result.status, result.puzzle) == ("solved", SUDOKU)


def test_a_shadow_over_one_band_hides_no_clues():
    image = plain_picture(CAT)
    ys, xs = np.indices(image.shape[:2])
    shade = 0.65 + 0.35 * np.tanh((xs + 0.3 * ys - 0.5 * image.shape[1]) / 8)
    assert only_result((image * shade[..., None]).astype(np.uint8)).puzzle == CAT


def test_clues_that_stand_a_cell_away_from_the_board():
    assert only_result(plain_picture(CAT, **FLOWING | {"margin": 0.8 * CELL})).puzzle == CAT


def test_a_caption_under_the_board_adds_no_empty_line():
    scene = plain_scene(CAT, **FLOWING)
    canvas, (left, bottom) = Canvas(framed(scene.image, 2 * CELL)), scene.nodes[-1, 0] + 2 * CELL
    pen = Pen(OutlineFont(None), CELL // 2)
    canvas.text("0 " + "fill all " * 6, left + 4 * CELL, bottom + 0.6 * CELL, pen, (0, 0, 0))
    assert only_result(canvas.pixels).puzzle == CAT


def test_a_ruler_is_not_a_band_of_clues():
    scene = plain_scene(CAT, **FLOWING)
    canvas, pen = Canvas(framed(scene.image)), Pen(OutlineFont(None), CELL // 2)
    for line in (5, 10, 15):
        for x, y in scene.nodes[[line - 1, -1], [-1, line - 1]] + 1.5 * CELL:
            canvas.text(str(line), x, y, pen, (0, 0, 0))
    assert only_result(canvas.pixels).puzzle == CAT


@pytest.mark.parametrize("every", [4, 1], ids=["few", "most"])
def test_digits_that_an_app_shows_in_the_players_colour_are_not_givens(every):
    scene, answer = plain_scene(SUDOKU), solve(SUDOKU).solution
    canvas, pen = Canvas(scene.image), Pen(OutlineFont(None), CELL // 2)
    for row, column in np.argwhere(np.array(SUDOKU.grid) == 0)[:-9:every]:
        x, y = scene.nodes[row, column] + CELL / 2
        canvas.text(answer[row][column], x, y, pen, (30, 80, 220))
    result = only_result(framed(scene.image))
    assert (result.status, result.puzzle) == ("solved", SUDOKU)


def test_corners_and_size_give_the_play_area():
    scene = plain_scene(CAT)
    rough = scene.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] + CELL + [(3, -2), (-3, 2), (2, 3), (0, -3)]
    result = only_result(framed(scene.image), corners=tuple(map(tuple, rough)), size=(15, 15))
    assert (result.status, result.puzzle) == ("solved", CAT)


def test_corners_stand_as_given_where_no_line_shows():
    scene = plain_scene(KUROMASU, line=(255, 255, 255), major=(255, 255, 255))
    corners = scene.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] + CELL
    result = only_result(framed(scene.image), corners=tuple(map(tuple, corners)), size=(9, 9))
    assert (result.status, result.puzzle) == ("solved", KUROMASU)


def test_debug_writes_each_stage(tmp_path):
    only_result(plain_picture(CAT), debug=tmp_path)
    stages = {path.stem.split("-")[1] for path in tmp_path.iterdir()}
    assert stages == {"mesh", "digits", "lanes", "read", "rules"}
