"""The player's digits on a picture: told from the print, read from the pixels, and checked."""

from dataclasses import replace

import numpy as np
import pytest
from pictures import (
    BLACK,
    CELL,
    SAMPLES,
    framed,
    only_result,
    plain_picture,
    plain_scene,
    sample_puzzle,
)

from gridlens.files.loading import load_picture
from gridlens.pipeline.entries import with_entries
from gridlens.shared.evidence import Candidate
from gridlens.solve import Sudoku, solve
from gridlens.solve.cells import cell_target
from gridlens.solve.coach import check, hint
from training.canvas import Canvas, Pen
from training.fonts import OutlineFont
from training.handwriting import Writer
from training.structured_puzzles import random_puzzle

SUDOKU = sample_puzzle("simulated-sudoku")
PRINT = Pen(OutlineFont(None), CELL // 2)
BLUE, PENCIL = (30, 70, 200), (130, 130, 135)


class Page:
    """A puzzle to write on."""

    def __init__(self, puzzle, ink=PENCIL, **style):
        self.puzzle, self.answer = puzzle, solve(puzzle).solution
        self.scene = plain_scene(puzzle, **style)
        self.canvas, self.rng = Canvas(self.scene.image), np.random.default_rng(3)
        writer = Writer.random(self.rng, CELL, "builtin", real=False)
        self.writer = replace(writer, colour=ink, pen=CELL * 0.05, grain=0.2)
        self.cell = self.scene.nodes[0, 1, 0] - self.scene.nodes[0, 0, 0]
        cells = np.ndindex(puzzle.height, puzzle.width)
        free = [cell for cell in cells if cell not in puzzle.marking.closed]
        self.free = [free[index] for index in self.rng.permutation(len(free))]

    def centre(self, row, column):
        return self.scene.nodes[row : row + 2, column : column + 2].mean((0, 1))

    def played(self, count):
        """So many entries, of which the first is wrong."""
        entries = {(r, c): self.answer[r][c] for r, c in self.free[:count]}
        return entries | {self.free[0]: "3" if entries[self.free[0]] == "2" else "2"}

    def write(self, entries, height=0.55, shift=(0, 0), pressure=1):
        for cell, digit in entries.items():
            x, y = self.centre(*cell) + self.rng.normal(shift, 0.03) * self.cell
            self.writer.write(self.canvas, digit, x, y, height * self.cell, pressure)

    def type(self, entries, ink):
        for cell, digit in entries.items():
            self.canvas.text(digit, *self.centre(*cell), PRINT, ink)

    def read(self):
        result = only_result(framed(self.canvas.pixels))
        assert (result.status, result.puzzle) == ("solved", self.puzzle)
        return result


def marks_of(result):
    rows = enumerate(result.marks or ())
    return {(r, c): mark for r, row in rows for c, mark in enumerate(row) if mark != "?"}


def assert_checked(result, entries):
    """Nothing is misread or passed over, little is unread, and the one mistake is found."""
    assert marks_of(result) == {at: its for at, its in entries.items() if at not in result.unread}
    assert len(result.unread) <= 0.15 * len(entries)
    assert check(result.puzzle, result.marks).mistakes == (next(iter(entries)),)


@pytest.mark.parametrize("ink", [PENCIL, BLUE, BLACK])
@pytest.mark.parametrize("count", [8, 81])
def test_handwriting_in_any_ink_becomes_marks(ink, count):
    page = Page(SUDOKU, ink)
    page.write(entries := page.played(count))
    assert_checked(page.read(), entries)


@pytest.mark.parametrize(
    ("kind", "side"),
    [("killer", 6), ("calcudoku", 4), ("futoshiki", 5), ("suguru", 5), ("kakuro", 6)],
)
def test_handwriting_is_read_in_every_kind_of_numbers(kind, side):
    page = Page(random_puzzle(np.random.default_rng(1), kind, side), cell_width=64, cell_height=64)
    page.write(entries := page.played(9), height=0.42, shift=(0, 0.03))
    assert_checked(page.read(), entries)


@pytest.mark.parametrize("name", ["diagonal", "futoshiki", "killer", "calcudoku", "kakuro"])
def test_printed_lines_signs_and_sums_are_no_entries(name):
    result = only_result(load_picture(SAMPLES / f"simulated-{name}.jpg").pixels)
    assert (result.status, result.marks, result.unread) == ("solved", None, ())


def test_candidates_and_erased_digits_are_neither_clues_nor_entries():
    page = Page(SUDOKU)
    page.write(entries := page.played(10))
    for digit, across in (("3", -0.25), ("8", 0)):
        page.write(dict.fromkeys(page.free[10:18], digit), height=0.28, shift=(across, -0.22))
    page.write(dict.fromkeys(page.free[18:24], "6"), pressure=0.08)
    assert_checked(page.read(), entries)


def test_a_digit_that_is_scribbled_out_is_unread_and_never_hinted():
    page = Page(SUDOKU, BLUE)
    page.write(page.played(10))
    zigzag = np.column_stack([np.resize([-0.3, 0.3], 9), np.linspace(-0.3, 0.3, 9)])
    page.canvas.path(page.centre(*page.free[0]) + zigzag * CELL, 2, BLUE)
    result = page.read()
    assert page.free[0] in result.unread
    given = hint(result.puzzle, result.marks, unread=result.unread)
    assert not given.mistakes
    assert not {move[:2] for move in given.step.cells} & set(page.free[:10])


@pytest.mark.parametrize("ink", [BLUE, (0, 130, 140), PENCIL])
def test_an_apps_entries_differ_in_colour_or_in_shade_of_grey(ink):
    page = Page(SUDOKU, medium="app")
    page.type(entries := page.played(14), ink)
    assert_checked(page.read(), entries)


def test_an_apps_entries_differ_only_in_the_ground_of_their_cells():
    page = Page(SUDOKU, medium="app")
    page.canvas.pixels[page.canvas.pixels.min(2) > 200] = 255
    for cell in SUDOKU.marking.closed:
        x, y = page.centre(*cell).round().astype(int)
        ground = page.canvas.pixels[y - CELL // 2 : y + CELL // 2, x - CELL // 2 : x + CELL // 2]
        np.minimum(ground, 220, out=ground)
    page.type(entries := page.played(14), BLACK)
    assert_checked(page.read(), entries)


def test_coloured_digits_are_entries_where_a_killer_has_no_givens():
    killers = (random_puzzle(np.random.default_rng(seed), "killer", 6) for seed in range(30))
    killer = next(its for its in killers if not its.marking.closed)
    page = Page(killer, medium="app", cell_width=64, cell_height=64)
    page.type(entries := page.played(4), BLUE)
    assert_checked(page.read(), entries)


def test_a_finished_grid_is_congratulated():
    page = Page(SUDOKU, medium="app")
    page.type({(r, c): page.answer[r][c] for r, c in page.free}, BLUE)
    assert check(SUDOKU, page.read().marks).summary == "Finished, with no mistakes"


def test_a_full_grid_in_one_ink_is_finished_only_if_valid_and_the_pictures_subject():
    full = Sudoku([[int(digit) for digit in row] for row in solve(SUDOKU).solution])
    result = only_result(plain_picture(full))
    assert (result.status, result.puzzle) == ("solved", full)
    checked = check(full, None)
    assert (checked.summary, checked.notes) == ("Finished, and valid", ())
    wrong = full.with_clues({"r1c1": full.grid[0][1]})
    for picture in (plain_picture(wrong), framed(plain_scene(full).image, 8 * CELL)):
        assert only_result(picture).status == "unsure"


@pytest.mark.parametrize(("lead", "is_read"), [(4, False), (8, True)])
def test_a_wrong_entry_needs_a_clear_lead_over_the_right_number(lead, is_read):
    page = Page(SUDOKU)
    page.write(entries := page.played(8))
    result, (cell, wrong) = page.read(), next(iter(entries.items()))
    readings = Candidate(0, int(wrong)), Candidate(lead, int(page.answer[cell[0]][cell[1]]))
    evidence = replace(result.evidence, entries={cell_target(*cell): readings})
    choice = replace(result.choice, reading=replace(result.choice.reading, evidence=evidence))
    again = with_entries(replace(result, choice=choice))
    assert (marks_of(again), again.unread) == (({cell: wrong}, ()) if is_read else ({}, (cell,)))
