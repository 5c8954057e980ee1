"""Toasts, banners and an app's states of a cell must lead to no false statement."""

import cv2
import numpy as np
import pytest
from pictures import (
    BLACK,
    CELL,
    WHITE,
    framed,
    only_result,
    plain_picture,
    plain_scene,
    sample_puzzle,
    written_in,
)

from gridlens.pipeline import examine
from gridlens.shared.budget import Budget
from gridlens.shared.options import Options
from gridlens.solve import solve
from gridlens.solve.coach.checking import check
from gridlens.vision.audit.obstacles import covered_cells, seem_cut
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.detection.search import placed
from gridlens.vision.grid import Grid
from gridlens.vision.mesh import Mesh, unit_nodes
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.reader.cell_channels import CHANNELS, COVERED, CUTS, Content
from gridlens.vision.reader.cells import Cells
from training.camera import photograph
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont
from training.puzzles import partly_played
from training.structured import CELL as LARGE_CELL
from training.structured import printed_alone
from training.structured_puzzles import random_puzzle

CAT, KUROMASU, SUDOKU = (
    sample_puzzle(f"simulated-{k}") for k in ("nonogram", "kuromasu", "sudoku")
)
PRINT, BLUE, GREEN = Pen(OutlineFont(None), CELL // 2), (40, 90, 220), (0, 130, 0)


def checked(result):
    return check(result.puzzle, result.marks, 30, solution=result.solution, unread=result.unread)


@pytest.mark.parametrize("ground", [(45, 45, 45), WHITE], ids=["dark", "light"])
def test_the_marks_under_a_toast_are_unread(ground):
    marks = partly_played(np.random.default_rng(0), CAT, solve(CAT).solution, 0.8)
    scene = plain_scene(CAT, marks, medium="app")
    canvas, (x, y) = Canvas(scene.image), scene.areas[0].grid.centre(2, 11)
    toast = np.array([-1.7, -0.5, 1.7, 0.5]) * CELL + (x, y, x, y)
    canvas.box(toast + np.array([-1, -1, 1, 1]), (120, 120, 120), 9)
    canvas.box(toast, ground, 8)
    canvas.text("Saved", x, y, Pen(OutlineFont(None), 11), BLACK if ground == WHITE else WHITE)
    result = only_result(framed(canvas.pixels))
    assert (result.status, checked(result).mistakes) == ("solved", ())
    assert {(2, 10), (2, 11), (2, 12)} <= set(result.unread)
    assert len(result.unread) <= 9


@pytest.mark.parametrize("name", ["sgt-singles", "simulated-kuromasu"])
def test_a_board_that_goes_on_under_a_banner_gets_no_verdict(name):
    scene = plain_scene(sample_puzzle(name))
    image = framed(scene.image)
    image[round(scene.nodes[-2, 0, 1]) + CELL + 3 :] = 248
    result = only_result(image)
    assert result.status == "unsure"
    assert "The bottom may be cut off" in " ".join(result.notes)


def played_sudoku():
    """Every second open cell has its right entry, in blue."""
    scene, answer = plain_scene(SUDOKU), solve(SUDOKU).solution
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    entered = [tuple(cell) for cell in np.argwhere(np.array(SUDOKU.grid) == 0).tolist()][::2]
    for row, column in entered:
        canvas.text(answer[row][column], *grid.centre(row, column), PRINT, BLUE)
    return canvas, grid, entered, answer


def test_a_selected_wrong_entry_is_no_clue():
    canvas, grid, (cell, *_), answer = played_sudoku()
    canvas.box(grid.cell(*cell, 2), BLUE)
    canvas.text(str(int(answer[cell[0]][cell[1]]) % 9 + 1), *grid.centre(*cell), PRINT, WHITE)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle, checked(result).mistakes) == ("solved", SUDOKU, (cell,))


def test_coloured_entries_are_no_clues_where_they_far_outnumber_the_clues():
    puzzle = random_puzzle(np.random.default_rng(3), "futoshiki", 5)
    painter, answer = printed_alone(puzzle), solve(puzzle).solution
    assert 0 < np.count_nonzero(puzzle.grid) < 5
    pen = Pen(OutlineFont(None), round(0.32 * LARGE_CELL))
    for row, column in np.argwhere(np.array(puzzle.grid) == 0)[1:]:
        painter.canvas.text(answer[row][column], *painter.grid.centre(row, column), pen, GREEN)
    result = only_result(
        cv2.resize(painter.canvas.pixels, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    )
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_the_smaller_digits_of_an_answer_key_are_its_entries():
    scene, answer = plain_scene(SUDOKU), solve(SUDOKU).solution
    canvas, (wrong, *others) = Canvas(scene.image), np.argwhere(np.array(SUDOKU.grid) == 0).tolist()
    for row, column in [wrong, *others]:
        digit = (int(answer[row][column]) - ([row, column] != wrong)) % 9 + 1
        canvas.text(
            str(digit), *scene.areas[0].grid.centre(row, column), Pen(OutlineFont(None), 13), BLACK
        )
    result = only_result(framed(canvas.pixels))
    assert (result.puzzle, checked(result).mistakes) == (SUDOKU, (tuple(wrong),))


def test_a_sudoku_with_shaded_cells_and_several_solutions_may_be_a_variant():
    answer = np.array([list(map(int, row)) for row in solve(SUDOKU).solution])
    kept = np.array(SUDOKU.grid) * (answer % 2)
    scene = plain_scene(
        type(SUDOKU)(np.where(np.indices((9, 9))[0] < 3, kept, SUDOKU.grid).tolist())
    )
    canvas = Canvas(scene.image)
    for row, column in np.argwhere(answer % 2 == 0):
        canvas.box(scene.areas[0].grid.cell(row, column), BLACK, opacity=0.18)
    result = only_result(framed(canvas.pixels))
    assert solve(result.puzzle).status == "multiple"
    assert result.status == "unsure"


def test_two_grids_that_touch_are_not_called_one_without_a_solution():
    scene = plain_scene(KUROMASU)
    left, right = np.rint(scene.nodes[0, [0, -1], 0]).astype(int)
    image = framed(np.hstack([scene.image[:, : right + 1], scene.image[:, left:]]))
    found = examine(image, Options()).puzzles
    assert found and all(its.status == "unsure" or its.puzzle == KUROMASU for its in found)


def test_a_row_that_is_lost_in_a_fold_is_no_misprint():
    scene = plain_scene(CAT)
    above, below = np.rint(scene.nodes[[6, 7], 0, 1]).astype(int)
    page = np.vstack([scene.image[:above], scene.image[below:]])
    shade = 1 - 0.5 * np.exp(-(((np.arange(len(page)) - above) / (0.12 * CELL)) ** 2))
    result = only_result(framed((page * shade[:, None, None]).astype(np.uint8)))
    assert (result.status, "fold" in result.rules) == ("unsure", True)


def test_a_printed_answer_that_the_frame_cuts_is_not_solved():
    answer = type(SUDOKU)([list(map(int, row)) for row in solve(SUDOKU).solution])
    scene = plain_scene(answer)
    image = framed(scene.image)[round(scene.nodes[0, 0, 1] + 1.4 * CELL) :]
    assert [its.status for its in examine(image, Options()).puzzles] == ["unsure"]


def test_a_hitori_that_the_frame_cuts_at_a_line_is_not_solved_as_a_smaller_one():
    scene = plain_scene(sample_puzzle("sgt-singles"), border_width=1, major_width=1)
    result = only_result(framed(scene.image)[:, : round(scene.nodes[0, -2, 0]) + CELL + 2])
    assert (result.status, "uncertain-edge" in result.rules) == ("unsure", True)


def test_coloured_clues_beside_black_entries_are_found_by_solving():
    scene, answer = plain_scene(SUDOKU, ink=BLUE), solve(SUDOKU).solution
    canvas, (wrong, *others) = Canvas(scene.image), np.argwhere(np.array(SUDOKU.grid) == 0).tolist()
    for row, column in [wrong, *others[::4]]:
        digit = (int(answer[row][column]) - ([row, column] != wrong)) % 9 + 1
        canvas.text(str(digit), *scene.areas[0].grid.centre(row, column), PRINT, BLACK)
    result = only_result(framed(canvas.pixels))
    assert (result.puzzle, checked(result).mistakes) == (SUDOKU, (tuple(wrong),))


def test_a_highlighted_row_and_column_do_not_make_a_misprint_a_variant():
    row, column = np.argwhere(SUDOKU.grid)[0]
    clash = next(number for number in SUDOKU.grid[row][column + 1 :] if number)
    misprint = SUDOKU.with_clues({f"r{row + 1}c{column + 1}": clash})
    scene = plain_scene(misprint)
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    for cell in (its for its in grid.cells() if 4 in its):
        canvas.box(grid.cell(*cell), BLUE, opacity=0.15)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle) == ("unsolvable", misprint)


def test_black_cells_that_an_app_paints_red_for_touching_are_filled():
    answer = solve(KUROMASU).solution
    marks = partly_played(np.random.default_rng(0), KUROMASU, answer, 0.7)
    scene = plain_scene(KUROMASU, marks, medium="app", empty_mark="dot", mark=BLACK)
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    row, column = next(
        (r, c) for r, c in grid.cells() if marks[r][c : c + 2] == "#x" and not KUROMASU.grid[r][c]
    )
    for cell in ((row, column), (row, column + 1)):
        canvas.box(grid.cell(*cell, 1), (255, 0, 0))
    result = only_result(framed(canvas.pixels))
    assert (result.unread, checked(result).mistakes) == ((), ((row, column + 1),))


def test_a_selected_wrong_entry_in_the_clues_ink_is_no_clue():
    canvas, grid, (cell, *_), answer = played_sudoku()
    canvas.box(grid.cell(*cell, 2), (255, 240, 120))
    canvas.text(str(int(answer[cell[0]][cell[1]]) % 9 + 1), *grid.centre(*cell), PRINT, BLACK)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle, checked(result).mistakes) == ("solved", SUDOKU, (cell,))


def test_clues_in_the_entries_colour_do_not_give_several_solutions():
    canvas, grid, (wrong, *_), answer = played_sudoku()
    redrawn = {wrong: str(int(answer[wrong[0]][wrong[1]]) % 9 + 1)}
    redrawn |= {(r, c): answer[r][c] for r, c in grid.cells() if SUDOKU.grid[r][c] in (5, 6)}
    for cell, digit in redrawn.items():
        canvas.box(grid.cell(*cell, 3), WHITE)
        canvas.text(digit, *grid.centre(*cell), PRINT, BLUE)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.rules) == ("unsure", ("clue-or-entry",))


def test_many_right_entries_are_no_clues_though_they_have_one_solution():
    answer = solve(SUDOKU).solution
    sparse = SUDOKU.with_clues({where: 0 for where, its in SUDOKU.clues().items() if its in (5, 6)})
    scene = plain_scene(sparse)
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    for row, column in (its for its in grid.cells() if not sparse.grid[its[0]][its[1]]):
        canvas.text(answer[row][column], *grid.centre(row, column), PRINT, BLUE)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle, result.rules) == ("unsure", sparse, ("clue-or-entry",))


def test_one_grey_ink_on_pale_and_dark_boxes_is_all_clues():
    scene = plain_scene(SUDOKU.with_clues(dict.fromkeys(SUDOKU.clues(), 0)), medium="app")
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    for row, column in grid.cells():
        x, y = np.rint(grid.centre(row, column)).astype(int)
        ground = canvas.pixels[y - CELL // 2 : y + CELL // 2, x - CELL // 2 : x + CELL // 2]
        np.minimum(ground, 255 - 65 * ((row // 3 + column // 3) % 2), out=ground)
        if clue := SUDOKU.grid[row][column]:
            canvas.text(str(clue), *grid.centre(row, column), PRINT, (115, 115, 115))
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.puzzle, result.evidence.roles) == ("solved", SUDOKU, ())


def test_a_heavy_digit_does_not_darken_its_cells_ground():
    scene = plain_scene(SUDOKU)
    canvas, (x, y) = Canvas(scene.image), scene.areas[0].grid.centre(4, 4)
    canvas.box(np.array([-0.29, -0.29, 0.29, 0.29]) * CELL + (x, y, x, y), BLACK)
    pyramid = Pyramid(canvas.pixels)
    grid = placed(pyramid, scene.nodes[[0, 0, -1, -1], [0, -1, -1, 0]], 9, 9)
    grounds, contrast = Sheet(pyramid, grid, Budget()).tones
    assert np.abs(grounds[4, 4] - np.median(grounds, (0, 1))).max() < 3
    assert contrast[4, 4] > 0.8


@pytest.mark.parametrize(
    ("shape", "seen", "cut"),
    [((5, 6), [2], [2]), ((6, 6), [0, 2], []), ((6, 6), [2, 3], [2, 3])],
    ids=["oblong", "between captions", "zoomed"],
)
def test_a_square_board_is_cut_both_ways_or_not_at_all(shape, seen, cut):
    scores = np.full((*shape, CUTS.stop), -5.0)
    scores[..., np.add(seen, CUTS.start)] = 5
    assert np.flatnonzero(seem_cut(Cells(scores))).tolist() == cut


@pytest.mark.parametrize(("left", "is_unsure"), [(1.0, True), (7.0, False)])
def test_a_square_board_may_have_a_row_more_if_it_may_have_a_column_more(left, is_unsure):
    costs = np.array([(6, 1.0), (6, left), (6, 7), (6, 7)])
    grid = Grid(Mesh(unit_nodes(4, 4)), 1.0, np.array([1, 0, 0]), np.array([1, 1, 0, 0]), costs)
    assert grid.unsure_edges[0, 1] == grid.unsure_edges.any() == is_unsure


def test_a_bold_digit_or_two_in_a_photo_are_no_entries():
    scene = plain_scene(SUDOKU)
    canvas, grid = Canvas(scene.image), scene.areas[0].grid
    for row, column in np.argwhere(SUDOKU.grid)[[0, 9]]:
        x, y = np.rint(grid.centre(row, column)).astype(int)
        digit = canvas.pixels[y - 13 : y + 13, x - 13 : x + 13]
        digit[:] = cv2.erode(digit, np.ones((3, 3), np.uint8))
    rng = np.random.default_rng(0)
    photo, _ = photograph(
        framed(canvas.pixels), rng, cell_pixels_in=CELL, cell_pixels_out=40, tilt=15, rotation=4
    )
    result = only_result(photo)
    assert (result.status, result.puzzle, result.evidence.roles) == ("solved", SUDOKU, ())


def test_an_entry_under_a_black_box_of_its_cells_size_is_unread():
    marks = [list(row) for row in solve(SUDOKU).solution]
    for row, column in SUDOKU.marking.closed:
        marks[row][column] = "?"
    scene, cell = written_in(SUDOKU, marks), tuple(np.argwhere(np.equal(SUDOKU.grid, 0))[3])
    Canvas(scene.image).box(scene.areas[0].grid.cell(*cell, 2), (45, 45, 45))
    result = only_result(framed(scene.image))
    assert result.status == "solved" and cell in result.unread


def test_a_kuromasu_with_dots_on_its_edges_is_a_variant():
    scene = plain_scene(KUROMASU)
    canvas = Canvas(scene.image)
    for row, column in [(0, 2), (2, 4), (3, 1), (4, 6), (6, 3), (7, 7)]:
        canvas.circle(*scene.nodes[row : row + 2, column].mean(0), 4.5, BLACK)
    result = only_result(framed(canvas.pixels))
    assert (result.status, result.rules) == ("unsure", ("unexplained-marks",))


@pytest.mark.parametrize(("badges", "covered"), [(1, 1), (3, 0)])
def test_several_numbers_on_discs_are_clues_and_no_badges(badges, covered):
    scores = np.full((7, 7, CHANNELS), -5.0)
    scores[..., Content.NONE] = 5
    scores[3, : 2 * badges : 2, [Content.PRINTED, COVERED]] = 12
    assert covered_cells(Cells(scores)).sum() == covered


def test_a_size_with_width_and_height_exchanged_is_not_blamed_on_a_fold():
    scene = plain_scene(sample_puzzle("sgt-range"))
    corners = tuple(map(tuple, scene.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] + CELL))
    result = only_result(framed(scene.image), corners=corners, size=(6, 9))
    assert "other-size" in result.rules and not {"fold", "covered"} & set(result.rules)


def test_every_grid_of_a_mirrored_picture_is_read():
    scenes = [plain_picture(puzzle) for puzzle in (SUDOKU, KUROMASU)]
    height = min(map(len, scenes))
    picture = np.hstack([scene[:height] for scene in scenes])[:, ::-1]
    assert {its.puzzle for its in examine(picture, Options()).puzzles} == {SUDOKU, KUROMASU}
