"""Walls, cages, colours, blocks and signs in pictures, and the kinds that they make."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from pictures import only_result

from gridlens.pipeline import correct, examine
from gridlens.pipeline.verdict import choices_for
from gridlens.shared.budget import Budget
from gridlens.shared.evidence import Candidate
from gridlens.shared.options import Options
from gridlens.shared.parts import borders_of, divides, likely, parts_of
from gridlens.shared.structure import Structure
from gridlens.solve import Kakuro, Sudoku, solve
from gridlens.solve.choice import THOROUGH
from gridlens.solve.numbers.partitions import partitions
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.reader import tints
from gridlens.vision.reader.cells import read_cells
from gridlens.vision.reader.structure import structure_of
from training.camera import photograph
from training.structured import CELL, Look, draw_puzzle, printed_alone
from training.structured_puzzles import random_puzzle

DARK = Look(paper=(30, 30, 36), ink=(235, 235, 235), line=(120, 120, 120))


@cache
def puzzle_of(variant, side):
    return random_puzzle(np.random.default_rng(3), variant, side)


def reduced(page, pixels=64):
    return cv2.resize(page, None, fx=pixels / CELL, fy=pixels / CELL, interpolation=cv2.INTER_AREA)


def picture(puzzle, **look):
    return reduced(draw_puzzle(puzzle, Look(**look))[0])


def surveyed(puzzle, look):
    page, nodes = draw_puzzle(puzzle, look)
    around = Mesh(nodes).part(-1, -1, puzzle.height + 1, puzzle.width + 1)
    return structure_of(read_cells(Pyramid(page), around), Mesh(nodes).straighten(page, tints.CELL))


def assert_read(image, puzzle):
    result = only_result(image)
    assert (result.status, result.puzzle.to_json()) == ("solved", puzzle.to_json())
    assert result.solution == solve(puzzle).solution
    return result


@pytest.mark.parametrize(
    ("variant", "look", "field"),
    [
        ("killer", Look(), "outlines"),
        ("killer", Look(dash=0), "outlines"),
        ("killer", DARK, "outlines"),
        ("killer", Look(coloured=True), "tints"),
        ("calcudoku", Look(), "walls"),
        ("calcudoku", replace(DARK, line=DARK.paper), "walls"),
    ],
)
def test_the_borders_of_cages_are_seen(variant, look, field):
    puzzle = puzzle_of(variant, 6)
    odds = getattr(surveyed(puzzle, look), field)
    assert likely(odds) == borders_of(odds, [cage.cells for cage in puzzle.cages])
    assert divides(odds)


def test_a_plain_sudoku_has_no_structure_but_its_boxes():
    drawn = surveyed(puzzle_of("sudoku", 9), Look())
    assert {len(part) for part in parts_of(drawn.walls, likely(drawn.walls))} == {9}
    assert not any(map(divides, (drawn.walls, drawn.outlines, drawn.tints)))
    assert not (drawn.falling or drawn.rising or drawn.marks or drawn.gap)


def test_a_faint_wall_is_restored_where_the_regions_need_it():
    odds = dict(surveyed(puzzle_of("jigsaw", 5), Look()).walls)
    true = parts_of(odds, likely(odds))
    odds[min(likely(odds))] = -3
    assert parts_of(odds, likely(odds)) != true
    assert partitions(odds, lambda part: 0 if len(part) == 5 else np.inf) == [(3, true)]


@pytest.mark.parametrize(
    ("variant", "side", "look"),
    [
        ("sudoku", 4, {}),
        ("diagonal", 6, {}),
        ("diagonal", 6, {"coloured": True}),
        ("jigsaw", 6, {"coloured": True}),
        ("killer", 6, {}),
        ("futoshiki", 4, {"gap": 0}),
        ("kakuro", 5, {"block": 1, "white_triangles": True}),
    ],
)
def test_a_screenshot_is_read(variant, side, look):
    assert_read(picture(puzzle_of(variant, side), **look), puzzle_of(variant, side))


@pytest.mark.parametrize(
    ("variant", "rotation"), [("killer", 95), ("kakuro", 184), ("futoshiki", 265), ("suguru", 5)]
)
def test_a_photo_is_read_in_any_turn(variant, rotation):
    puzzle = puzzle_of(variant, 6 if variant == "killer" else 5)
    page, _ = draw_puzzle(puzzle)
    photo, _ = photograph(
        page, np.random.default_rng(0), cell_pixels_in=CELL, cell_pixels_out=64,
        rotation=rotation, tilt=15, blur=0.01,
    )  # fmt: skip
    assert_read(photo, puzzle)


def test_tall_boxes_are_not_taken_for_wide_ones():
    wide = puzzle_of("sudoku", 6)
    tall = Sudoku(np.transpose(wide.grid).tolist(), np.transpose(wide.regions).tolist())
    assert_read(picture(tall), tall)


def test_a_futoshikis_corners_are_those_of_its_boxes():
    result = assert_read(picture(puzzle_of("futoshiki", 4), gap=0.4), puzzle_of("futoshiki", 4))
    assert result.placement.corners()[0] == pytest.approx([64, 64], abs=3)


def test_two_kinds_on_a_page_get_an_answer_each():
    puzzles = [puzzle_of("suguru", 5), puzzle_of("futoshiki", 5)]
    found = examine(np.hstack([picture(puzzle) for puzzle in puzzles]), Options()).puzzles
    assert [(its.status, its.puzzle) for its in found] == [("solved", its) for its in puzzles]


def test_a_missing_sum_is_asked_for():
    puzzle = puzzle_of("killer", 6)
    painter, (cells, total, _) = printed_alone(puzzle), puzzle.cages[1]
    left, top, *_ = painter.grid.cell(*cells[0])
    painter.canvas.box((left + 11, top + 11, left + 48, top + 36), painter.look.paper)
    result = only_result(reduced(painter.canvas.pixels))
    assert (result.status, result.rules) == ("unsure", ("unread-clue",))
    assert correct(result, {result.doubts[0].where: total}).solution == solve(puzzle).solution


def dots(painter):
    for row, column in [(0, 0), (1, 3), (2, 1), (4, 4), (5, 0), (7, 6)]:
        x, y = painter.grid.centre(row, column)
        painter.canvas.circle(x + CELL / 2, y, 0.12 * CELL, painter.look.ink)


def thermometers(painter):
    for cells in ([(1, 1), (1, 4), (3, 4)], [(7, 2), (5, 2), (5, 3)]):
        points = np.array([painter.grid.centre(*cell) for cell in cells])
        painter.canvas.path(points, 0.25 * CELL, (0, 0, 0), opacity=0.25)


def windows(painter):
    for row, column in painter.cells:
        if row % 4 and column % 4:
            painter.canvas.box(painter.grid.cell(row, column), (0, 0, 0), opacity=0.15)


def one_diagonal(painter):
    painter.canvas.path(np.reshape(painter.grid.outline, (2, 2)), 2, painter.look.line)


@pytest.mark.parametrize(
    ("draw", "rule"),
    [
        (dots, "unexplained-marks"),
        (thermometers, "unexplained-marks"),
        (windows, "extra-regions"),
        (one_diagonal, "unexplained-lines"),
    ],
)
def test_a_variant_is_declined_though_its_digits_have_one_solution(draw, rule):
    painter = printed_alone(puzzle_of("sudoku", 9))
    draw(painter)
    result = only_result(reduced(painter.canvas.pixels, 40))
    assert result.status == "unsure"
    assert rule in result.rules


def test_an_apps_highlight_is_no_extra_region():
    puzzle = puzzle_of("sudoku", 9)
    painter = printed_alone(puzzle)
    for row, column in painter.cells:
        if 4 in (row, column) or row // 3 == column // 3 == 1:
            painter.canvas.box(painter.grid.cell(row, column), (40, 90, 220), opacity=0.15)
    assert_read(reduced(painter.canvas.pixels, 40), puzzle)


def test_blocks_that_leave_a_run_of_ten_cells_make_no_kakuro():
    seen = only_result(picture(puzzle_of("kakuro", 5))).evidence
    wide = Structure(3, 11, above={(1, 0): (Candidate(0, "45"),)})
    assert not list(Kakuro.interpret(replace(seen, structure=wide)))


def test_a_white_cell_that_looks_a_little_like_a_block_is_put_right_by_the_sums():
    puzzle = puzzle_of("kakuro", 6)
    seen = only_result(picture(puzzle)).evidence
    cell = max(cage.cells[-1] for cage in puzzle.cages)
    drawn = replace(seen.structure, blocks={**seen.structure.blocks, cell: 2.0})
    (choice,) = choices_for(replace(seen, structure=drawn), [Kakuro], THOROUGH, Budget())
    assert choice.puzzle == puzzle
