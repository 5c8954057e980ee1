"""No verdict without accounting for the picture, and always a way forward."""

import itertools
import time

import cv2
import numpy as np
import pytest
from pictures import CELL, framed, only_result, plain_picture, plain_scene, sample_puzzle

import gridlens
from gridlens.pipeline import correct, examine
from gridlens.shared.options import Options
from gridlens.solve import Nonogram, solve
from gridlens.solve.cells import cell_target

CAT, KUROMASU, SUDOKU = (
    sample_puzzle(f"simulated-{k}") for k in ("nonogram", "kuromasu", "sudoku")
)
RANGE = sample_puzzle("sgt-range")
SKIN = (205, 150, 120)


def edge_clue(puzzle, status):
    """A clue in the top or bottom row, without which the puzzle has this status."""
    cells = ((r, c) for r in (0, puzzle.height - 1) for c in range(puzzle.width))
    return next(
        (r, c)
        for r, c in cells
        if puzzle.grid[r][c] and solve(puzzle.with_clues({cell_target(r, c): 0})).status == status
    )


def with_thumb(puzzle, row, column):
    scene = plain_scene(puzzle)
    picture = framed(scene.image)
    x, y = np.rint(scene.nodes[row : row + 2, column : column + 2].mean((0, 1)) + CELL).astype(int)
    cv2.line(picture, (x, y), (x, y + (-3 if row == 0 else 3) * CELL), SKIN, CELL)
    return picture


@pytest.mark.parametrize("puzzle", [RANGE, SUDOKU], ids=["kuromasu", "sudoku"])
def test_a_thumb_over_a_needed_clue_is_named_and_the_clue_can_be_given(puzzle):
    row, column = edge_clue(puzzle, "multiple")
    where = cell_target(row, column)
    result = only_result(with_thumb(puzzle, row, column))
    assert (result.status, result.doubts[0].where) == ("unsure", where)
    assert result.flaws[0].caption == f"something covers row {row + 1}, column {column + 1}"
    assert correct(result, {where: puzzle.clue(where)}).solution == solve(puzzle).solution


def test_a_thumb_over_an_empty_cell_leaves_the_answer_forced():
    result = only_result(with_thumb(SUDOKU, 0, SUDOKU.grid[0].index(0)))
    assert (result.puzzle, result.rules) == (SUDOKU, ("forced-without-hidden-clues",))


@pytest.mark.parametrize("light", [1, 0.7])
def test_a_spot_of_glare_is_no_blank(light):
    row, column = edge_clue(SUDOKU, "multiple")
    scene = plain_scene(SUDOKU)
    picture = framed(scene.image) * 0.8
    centre = scene.nodes[row : row + 2, column : column + 2].mean((0, 1)) + CELL
    away = np.hypot(*(np.indices(picture.shape[:2]).T - centre[::-1]).T) / CELL
    picture += (255 - picture) * np.clip(2.5 - 4 * away, 0, 1)[..., None]
    result = only_result((light * picture).astype(np.uint8))
    assert result.status == "unsure"
    assert result.doubts[0].where == cell_target(row, column)


@pytest.mark.parametrize(
    ("puzzle", "where", "misprint"), [(CAT, "r3", ((4, 0),)), (KUROMASU, "r1c3", 16)]
)
def test_a_hard_shadow_is_not_blamed_for_a_misprint(puzzle, where, misprint):
    picture = plain_picture(puzzle.with_clues({where: misprint}))
    down, across = np.indices(picture.shape[:2])
    light = np.clip(0.8 + (0.75 * len(picture) - across - 0.6 * down) / CELL / 2, 0.6, 0.9)
    result = only_result((picture * light[..., None]).astype(np.uint8))
    assert (result.status, where in result.conflict) == ("unsolvable", True)


@pytest.mark.parametrize("shade_of_boxes", [1, 0.8])
def test_a_blot_that_fills_a_cell_is_no_blank(shade_of_boxes):
    row, column = edge_clue(SUDOKU, "multiple")
    scene = plain_scene(SUDOKU)
    picture = framed(scene.image)
    for box in range(0, 9, 2):
        left, top = np.rint(scene.nodes[box // 3 * 3, box % 3 * 3]).astype(int) + CELL
        shaded = picture[top : top + 3 * CELL, left : left + 3 * CELL]
        shaded[:] = shaded * shade_of_boxes
    x, y = np.rint(scene.nodes[row : row + 2, column : column + 2].mean((0, 1)) + CELL).astype(int)
    cv2.circle(picture, (x, y), round(0.6 * CELL), (30, 40, 90), -1)
    result = only_result(picture)
    assert (result.status, result.doubts[0].where) == ("unsure", cell_target(row, column))


def test_a_thumb_over_a_nonograms_clue_leaves_the_answer_forced():
    scene = plain_scene(CAT, holder="nothing")
    picture = framed(scene.image)
    x, y = np.rint(scene.nodes[2:4, 0].mean(0) + CELL).astype(int)
    cv2.line(picture, (0, y), (x - CELL // 2 - 3, y), SKIN, CELL - 4)
    result = only_result(picture)
    assert (result.status, result.puzzle) == ("solved", CAT)
    assert "something covers the clue of row 3" in result.notes[0]


@pytest.mark.parametrize("puzzle", [CAT, KUROMASU], ids=["nonogram", "kuromasu"])
@pytest.mark.parametrize("left_of_last_row", [0, 0.3])
def test_a_grid_cut_by_the_frame_says_so(puzzle, left_of_last_row):
    scene = plain_scene(puzzle)
    cut = round(scene.nodes[-2, 0, 1] + (1 + left_of_last_row) * CELL) + 1
    result = only_result(framed(scene.image)[:cut])
    assert (result.status, result.rules[0]) == ("unsure", "cut-off")
    assert "bottom" in result.notes[0]


def test_a_whole_grid_near_the_frame_is_not_called_cut_off():
    misprint = KUROMASU.with_clues({"r3c2": 14})
    result = only_result(framed(plain_scene(misprint).image, CELL // 3))
    assert (result.status, result.notes) == ("unsolvable", ())


def test_numbers_on_four_sides_are_another_kind():
    near = Nonogram([[3], [4], [2], [1]], [[2], [4], [3], [1]])
    far = Nonogram([[1], [2], [3], [3]], [[3], [1], [2], [2]])
    look = {"holder": "nothing", "row_sides": (-1, 1), "column_sides": (-1, 1)}
    picture, other = plain_picture(near, **look), plain_picture(far, **look)
    assert only_result(picture).status == "solved"
    picture[-2 * CELL :], picture[:, -2 * CELL :] = other[-2 * CELL :], other[:, -2 * CELL :]
    result = only_result(picture)
    assert result.status == "unsure"
    assert result.flaws[0].caption == "numbers stand on four sides of the grid"


@pytest.mark.parametrize("puzzle", [CAT, SUDOKU], ids=["nonogram", "sudoku"])
def test_a_mirrored_picture_is_solved_and_said_to_be(puzzle):
    result = only_result(plain_picture(puzzle)[:, ::-1])
    assert (result.status, result.puzzle) == ("solved", puzzle)
    assert "mirrored" in result.notes[0]


def test_a_smudged_clue_is_a_doubt_and_the_reading_can_be_accepted():
    row, column = edge_clue(SUDOKU, "multiple")
    scene = plain_scene(SUDOKU)
    picture = framed(scene.image)
    x, y = np.rint(scene.nodes[row, column]).astype(int) + CELL + 6
    blot = np.random.default_rng(1).integers(0, 2, (6, 6, 1), np.uint8) * 255
    picture[y : y + 24, x : x + 24] = blot.repeat(4, 0).repeat(4, 1)
    found = gridlens.solve_image(picture)
    assert found.puzzles[0].status == "unsure"
    assert found.puzzles[0].doubts[0].where == cell_target(row, column)
    shown, accepted = found.puzzles[0].puzzle, found.correct(accept=True).puzzles[0]
    assert (accepted.puzzle, accepted.status) == (shown, solve(shown).status)
    assert "taken as they stand" in accepted.notes[0]


def test_a_wrong_correction_is_named_first_and_can_be_taken_back():
    where, clue = list(KUROMASU.clues().items())[-1]
    wrong = correct(only_result(plain_picture(KUROMASU)), {where: 17})
    assert (wrong.status, wrong.conflict[0], wrong.repairs) == ("unsolvable", where, ())
    assert f"was {clue}." in wrong.notes[0]
    assert correct(wrong, {where: clue}).solution == solve(KUROMASU).solution


def test_a_correction_that_leaves_several_solutions_is_named_first():
    where = cell_target(*edge_clue(SUDOKU, "multiple"))
    loose = correct(only_result(plain_picture(SUDOKU)), {where: 0})
    assert loose.status != "solved"
    assert loose.notes[0].startswith("Without your change there was exactly one solution: ")
    assert loose.notes[0].endswith(f"was {SUDOKU.clue(where)}.")


def test_debug_names_the_rules_that_fired(tmp_path):
    examine(with_thumb(SUDOKU, *edge_clue(SUDOKU, "multiple")), Options(debug=tmp_path))
    assert "covered: something covers row" in (tmp_path / "grid1-rules.txt").read_text()


def test_clocks_that_run_ten_times_as_fast_change_no_result(monkeypatch):
    blurred = cv2.GaussianBlur(plain_picture(KUROMASU), (0, 0), 3.4)
    pictures = [blurred, plain_picture(CAT.with_clues({"r3": ((4, 0),)})), plain_picture(SUDOKU)]

    def results():
        found = (examine(picture, Options(timeout=3600)).puzzles for picture in pictures)
        return [(r.to_json(), r.rules) for r in itertools.chain(*found)]

    usual = results()
    for name in ("monotonic", "perf_counter", "process_time", "thread_time", "time"):
        clock = getattr(time, name)
        monkeypatch.setattr(time, name, lambda clock=clock: 10 * clock())
    assert results() == usual
    assert len({result["status"] for result, _ in usual}) == 3


def test_running_out_of_time_on_a_picture_says_so():
    assert only_result(plain_picture(KUROMASU), timeout=1e-9).status == "timeout"
