"""Whole pages: every puzzle is solved, and every other grid is named."""

import numpy as np
import pytest
from command_line import ARROW
from pictures import (
    BLACK,
    CELL,
    blurred,
    framed,
    only_result,
    page_of,
    plain_picture,
    plain_scene,
    sample_puzzle,
)
from PIL import Image

import gridlens
from gridlens.drawing.colours import ORANGE
from gridlens.pipeline import examine, listing
from gridlens.shared.options import Options
from gridlens.solve import puzzle_from_json, solve
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont
from training.lookalikes import draw_lookalike
from training.puzzles import partly_played, random_nonogram
from training.terminals import draw_terminal

CAT, KUROMASU, SUDOKU = (
    sample_puzzle(f"simulated-{k}") for k in ("nonogram", "kuromasu", "sudoku")
)
SMALL = puzzle_from_json(ARROW)


def finished(puzzle):
    return partly_played(np.random.default_rng(0), puzzle, solve(puzzle).solution, 1)


def test_every_puzzle_of_a_page_is_solved_whatever_its_kind_and_size_of_cell():
    puzzles, zooms = [CAT, SUDOKU, KUROMASU, SMALL], [0.8, 1.6, 0.8, 2]
    scenes = [plain_scene(its).resized(zoom) for its, zoom in zip(puzzles, zooms, strict=True)]
    found = examine(page_of(scenes, 2).image, Options())
    assert [(its.status, its.puzzle) for its in found.puzzles] == [
        ("solved", its) for its in puzzles
    ]
    assert not found.skipped


def test_grids_that_all_but_touch_are_told_apart():
    page = page_of([plain_scene(SUDOKU), plain_scene(KUROMASU)], 2, gutter=6)
    assert [its.puzzle for its in examine(page.image, Options()).puzzles] == [SUDOKU, KUROMASU]


def test_puzzles_past_the_limit_are_named_as_skipped(monkeypatch):
    monkeypatch.setattr(listing, "MOST_PUZZLES", 4)
    found = examine(page_of([plain_scene(SMALL)] * 6, 3).image, Options())
    assert [its.status for its in found.puzzles] == ["solved"] * 4
    assert ["4 puzzles at most" in its.reason for its in found.skipped] == [True, True]


@pytest.mark.parametrize("period", [11, 14])
def test_a_patterned_wallpaper_is_no_further_puzzle(period):
    board = plain_picture(KUROMASU, finished(KUROMASU), medium="app")
    ys, xs = np.indices((len(board) + 60, board.shape[1] + 400)) % period - period // 2
    rings = np.abs(np.abs(xs) + np.abs(ys) - 4) < 1
    page = np.dstack([np.where(rings, 190, 120).astype(np.uint8)] * 3)
    page[30:-30, 200:-200] = board
    found = examine(page, Options())
    assert [its.puzzle for its in found.puzzles] == [KUROMASU] and not found.is_partial


def beside_a_finished_puzzle(other):
    page = page_of([plain_scene(KUROMASU, finished(KUROMASU), medium="app"), other], 2)
    Image.fromarray(page.image).save("page.png")
    return page


def test_a_page_with_an_unread_grid_gets_no_all_clear(gridlens_command):
    page = beside_a_finished_puzzle(blurred(plain_scene(SUDOKU), 9))
    ran = gridlens_command("check", "page.png")
    assert ran.code == 1
    assert "skipped the grid at" in ran.out and "Not every grid" in ran.out
    assert "Well done" not in ran.out
    (skipped,) = gridlens_command("check", "page.png", "--json").lines[0]["skipped"]
    corners = page.areas[1].grid.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]
    assert np.abs(skipped["corners"] - corners).max() < CELL / 3
    x, y = np.rint(corners[:2].mean(0)).astype(int)
    result = gridlens.solve_image("page.png")
    assert result.to_json()["skipped"] == [skipped]
    for drawn in (np.array(Image.open("page.checked.png")), result.annotated):
        assert np.abs(drawn[y, x].astype(int) - ORANGE).max() < 30


def test_a_crossword_beside_a_puzzle_is_named_but_no_failure(gridlens_command):
    beside_a_finished_puzzle(draw_lookalike(np.random.default_rng(1), "builtin", "crossword", CELL))
    ran = gridlens_command("check", "page.png")
    assert (ran.code, "Well done" in ran.out, "crossword" in ran.out) == (0, True, True)


def test_a_crossword_is_never_solved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    crossword = draw_lookalike(np.random.default_rng(1), "builtin", "crossword", CELL)
    found = examine(beside_a_finished_puzzle(crossword).image, Options())
    assert ([its.puzzle for its in found.puzzles], len(found.skipped)) == ([KUROMASU], 1)


def test_skipped_is_always_in_the_json(gridlens_command):
    Image.fromarray(plain_picture(SMALL)).save("one.png")
    assert gridlens_command("solve", "one.png", "--json").lines[0]["skipped"] == []


@pytest.mark.parametrize("above", [0.9, 1.2])
def test_a_caption_above_the_clues_is_no_clue(above):
    scene = plain_scene(CAT, holder="nothing")
    canvas, lanes = Canvas(framed(scene.image, 2 * CELL)), scene.areas[0].lanes[CAT.height :]
    left, top, *_ = np.add(min(lanes, key=lambda lane: lane[1]), 2 * CELL)
    canvas.text(
        "No. 4, 15x15",
        left - 0.6 * CELL,
        top - above * CELL,
        Pen(OutlineFont(None), CELL // 2),
        BLACK,
    )
    result = only_result(canvas.pixels)
    assert (result.status, result.puzzle) == ("solved", CAT)
    # So near, a digit of it may be read and then repaired away.
    assert len(result.repairs) <= (above < 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_terminals_board_needs_no_lines(seed):
    rng = np.random.default_rng(seed)
    scene = draw_terminal(rng, CAT, partly_played(rng, CAT, solve(CAT).solution, 0.4), "builtin")
    result = only_result(scene.image)
    assert (result.status, result.puzzle) == ("solved", CAT)


@pytest.mark.parametrize("puzzle", [CAT, KUROMASU], ids=lambda puzzle: puzzle.kind)
def test_given_corners_get_the_reader_that_a_found_grid_gets(puzzle):
    scene = plain_scene(puzzle, finished(puzzle), medium="app")
    rough = scene.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] + CELL + [(7, -6), (-5, 6), (6, 7), (-7, 0)]
    size, corners = (puzzle.width, puzzle.height), tuple(map(tuple, rough))
    result = only_result(framed(scene.image), corners=corners, size=size)
    assert (result.status, result.puzzle) == ("solved", puzzle)
    assert np.abs(result.placement.nodes - CELL - scene.nodes).max() < 0.1 * CELL


def test_an_unread_strip_of_a_nonogram_may_be_a_puzzle_though_it_is_shaped_like_a_logo():
    scene = plain_scene(random_nonogram(np.random.default_rng(0), 5, 30)[0])
    page = page_of([plain_scene(KUROMASU), blurred(scene)], 1)
    assert examine(page.image, Options()).is_partial


def test_a_grid_of_another_kind_than_was_asked_for_is_not_blamed_on_the_picture():
    (skipped,) = examine(plain_picture(KUROMASU), Options(kind="nonogram")).skipped
    assert skipped.reason == "This 9x9 grid could not be read as a nonogram."


@pytest.mark.parametrize("size", [(1, 1), (2, 1)])
def test_the_smallest_given_sizes_give_a_puzzle(size):
    corners = (20, 20), (300, 20), (300, 200), (20, 200)
    puzzle = only_result(plain_picture(KUROMASU), corners=corners, size=size).puzzle
    assert (puzzle.width, puzzle.height) == size


def test_debug_shows_the_search_where_no_grid_is_found(tmp_path):
    examine(np.full((90, 130, 3), 200, np.uint8), Options(debug=tmp_path))
    assert Image.open(tmp_path / "search.jpg").size == (130, 90)
