"""Reading the player's marks on boards drawn here, with the true mesh."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.marks import Played, table_row, tally, with_mistake
from gridlens.solve import Nonogram
from gridlens.vision.marks import read_marks
from gridlens.vision.mesh import Mesh
from training.camera import photograph
from training.canvas import Canvas
from training.pencil import Hand
from training.puzzles import partly_played, random_kuromasu, random_nonogram
from training.scenes import draw_scene
from training.surroundings import draw_pointer

CELL, SIDE = 30, 10
WHITE, GREY, BLACK, NAVY = (255, 255, 255), (128, 128, 128), (15, 15, 15), (25, 30, 60)
PUZZLE, SOLUTION = random_nonogram(np.random.default_rng(1), SIDE, SIDE)
HALF = partly_played(np.random.default_rng(2), PUZZLE, SOLUTION, 0.5)
BLANK = ("?" * SIDE,) * SIDE
NODES = np.dstack(np.meshgrid(*[np.arange(1, SIDE + 2) * CELL - 0.5] * 2))


def cells_with(board, marks):
    return [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark in marks]


def changed(board, changes):
    return tuple(
        "".join(changes.get((r, c), mark) for c, mark in enumerate(row))
        for r, row in enumerate(board)
    )


def without(board, mark):
    return tuple(row.replace(mark, "?") for row in board)


def box(row, column, rows=1, columns=1):
    return np.array([column + 1, row + 1, column + 1 + columns, row + 1 + rows]) * CELL


def centre(row, column):
    return np.array([column + 1.5, row + 1.5]) * CELL


WRONG = changed(HALF, {cells_with(HALF, "x")[3]: "#", cells_with(HALF, "#")[5]: "x"})


def screen(marks, ground=WHITE, **looks):
    """A look is a colour, `cross` or `dot`; `fill` stands for `#`."""
    looks = {"x": "cross", "#": looks.get("fill", BLACK)} | looks
    canvas = Canvas(np.full(((SIDE + 2) * CELL,) * 2 + (3,), ground, np.uint8))
    for mark, look in looks.items():
        for cell in cells_with(marks, [mark]):
            if look == "cross":
                for slope in (1, -1):
                    ends = np.array([[-8, -8 * slope], [8, 8 * slope]]) + centre(*cell)
                    canvas.path(ends, 2, (200, 60, 60))
            elif look == "dot":
                canvas.circle(*centre(*cell), 2.5, (60, 160, 60))
            else:
                canvas.box(box(*cell), look)
    for line in range(SIDE + 1):
        for rule in (box(line, 0, 0, SIDE), box(0, line, SIDE, 0)):
            canvas.rule(rule, 1 if line % 5 else 3, (90, 90, 90))
    return canvas


def pencilled(marks, seed, palette=(), **habits):
    canvas = screen(BLANK)
    hand = replace(Hand.random(np.random.default_rng(seed), CELL), **habits)
    for row, column in cells_with(marks, "#xabc"):
        if (mark := marks[row][column]) == "x":
            hand.mark_empty(canvas, *centre(row, column))
        else:
            crayon = tuple(bytes.fromhex(palette[ord(mark) - 97][1:])) if palette else None
            hand.shade(canvas, *centre(row, column), crayon)
    return canvas


def read(canvas, solution=SOLUTION, **options):
    return read_marks(canvas.pixels, Mesh(NODES), solution=solution, **options).board


def read_photo(canvas, seed, solution=SOLUTION, palette=(), **camera):
    rng = np.random.default_rng(seed)
    photo, project = photograph(
        canvas.pixels, rng, cell_pixels_in=CELL, cell_pixels_out=28, tilt=20, curl=0.4, **camera
    )
    return read_marks(photo, Mesh(project(NODES)), solution=solution, palette=palette).board


def misread(marks, truth):
    return [got for got, true in zip("".join(marks), "".join(truth), strict=True) if got != true]


AT_MOST_ONE_DOUBT = ([], ["?"])
THEMES = {
    "crosses": {},
    "dots": {"x": "dot", "fill": (30, 130, 240)},
    "dark": {"ground": NAVY, "fill": (235, 235, 235)},
    "dark with dots": {"ground": BLACK, "fill": (240, 170, 40), "x": "dot"},
    "grey, white and black": {"ground": GREY, "x": WHITE},
    "grey, black and white": {"ground": GREY, "x": BLACK, "fill": WHITE},
    "green for empty": {"x": (170, 235, 170)},
    "faint fill": {"ground": (200, 225, 240), "fill": (135, 160, 185)},
}


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_is_read_with_its_mistakes(theme):
    assert read(screen(WRONG, **THEMES[theme])) == WRONG


@pytest.mark.parametrize("theme", THEMES)
def test_blank_board_has_no_marks(theme):
    assert read(screen(BLANK, **THEMES[theme])) == BLANK


@pytest.mark.parametrize("theme", ["crosses", "dots", "dark"])
def test_usual_themes_need_no_solution(theme):
    assert read(screen(WRONG, **THEMES[theme]), solution=None) == WRONG


@pytest.mark.parametrize("theme", ["crosses", "dark"])
def test_first_moves_survive_even_if_all_are_wrong(theme):
    empty, filled = cells_with(SOLUTION, "."), cells_with(SOLUTION, "#")
    marks = changed(BLANK, {empty[0]: "#", empty[20]: "#", filled[9]: "x"})
    board, unread = read_marks(
        screen(marks, **THEMES[theme]).pixels, Mesh(NODES), solution=SOLUTION
    )
    # On a dark board, a lone cross is too doubtful for an accusation.
    assert set(unread) <= ({filled[9]} if theme == "dark" else set())
    assert board == changed(marks, dict.fromkeys(unread, "?"))


@pytest.mark.parametrize("theme", ["crosses", "dark"])
def test_finished_board_without_crosses(theme):
    marks = without(SOLUTION, ".")
    assert read(screen(marks, **THEMES[theme])) == marks


@pytest.mark.parametrize("second", [(250, 225, 150), (250, 160, 30)], ids=["pale", "bold"])
def test_finished_board_shown_in_many_colours(second):
    painted = changed(BLANK, {(r, c): "abcd"[r * c % 4] for r, c in cells_with(SOLUTION, "#")})
    colours = {"a": (220, 40, 40), "b": second, "c": BLACK, "d": (60, 120, 220)}
    assert read(screen(painted, **colours)) == without(SOLUTION, ".")


@pytest.mark.parametrize("marks", [BLANK, WRONG], ids=["blank", "played"])
@pytest.mark.parametrize("line", [0, 4, 7])
def test_highlights_cursors_and_pointers_are_not_marks(marks, line):
    canvas = screen(marks)
    for lane in (box(line, 0, 1, SIDE), box(0, line, SIDE, 1)):
        canvas.box(lane, (60, 140, 255), opacity=0.2)
    canvas.frame(box(*cells_with(marks, "?")[8]), 3, (230, 30, 30))
    draw_pointer(canvas, *centre(*cells_with(marks, "?")[30]) - 4, 18, WHITE)
    assert read(canvas) == marks


@pytest.mark.parametrize("mark", "#x")
def test_mark_under_a_white_veil_keeps_its_meaning(mark):
    canvas = screen(WRONG, GREY, fill=(120, 0, 30), x=(0, 150, 60))
    canvas.box(box(*cells_with(WRONG, mark)[7]), WHITE, opacity=0.45)
    assert read(canvas) == WRONG


def test_few_cells_in_a_bold_colour_for_empty():
    marks = changed(without(HALF, "x"), dict.fromkeys(cells_with(HALF, "x")[:3], "x"))
    assert read(screen(marks, x=(250, 160, 0))) == marks


def test_faint_discs_off_centre_are_not_taken_for_shadows():
    canvas = screen(without(HALF, "x"))
    for cell in cells_with(HALF, "x"):
        canvas.circle(*centre(*cell) + 3, 11, (220, 220, 228))
    board, unread = read_marks(canvas.pixels, Mesh(NODES), solution=SOLUTION)
    assert board == changed(HALF, dict.fromkeys(unread, "?"))
    assert len(unread) <= 0.2 * len(cells_with(HALF, "x"))


def test_checkered_board_is_not_marked():
    canvas = screen(WRONG)
    for row, column in cells_with(BLANK, "?"):
        if (row + column) % 2:
            canvas.box(box(row, column), BLACK, opacity=0.12)
    assert read(canvas) == WRONG


def test_dot_in_every_untouched_cell_is_decoration():
    marks = without(HALF, "x")
    assert read(screen(marks, **{"?": "dot"})) == marks


def test_colour_marks_are_palette_letters_and_a_wrong_colour_survives():
    rng = np.random.default_rng(5)
    puzzle, solution = random_nonogram(rng, SIDE, SIDE, 3)
    palette = ("#d02020", "#2040d0", "#20a030")
    marks = partly_played(rng, puzzle, solution, 0.7)
    marks = changed(marks, {cells_with(marks, "a")[0]: "b"})
    looks = {"a": (208, 32, 32), "b": (32, 64, 208), "c": (32, 160, 48)}
    assert read(screen(marks, **looks), solution, palette=palette) == marks
    crayoned = read_photo(pencilled(marks, 1, palette), 1, solution, palette, shadow=0.1)
    assert misread(crayoned, marks) in AT_MOST_ONE_DOUBT


@pytest.mark.parametrize("shading", ["zigzag", "hatch", "crosshatch", "loops", "blob", "solid"])
@pytest.mark.parametrize("empty_mark", ["cross", "dot", "slash", "ring"])
def test_pencil_in_a_photo(shading, empty_mark):
    seed = len(shading) * 10 + len(empty_mark)
    marks = read_photo(pencilled(WRONG, seed, shading=shading, empty_mark=empty_mark), seed)
    assert misread(marks, WRONG) in AT_MOST_ONE_DOUBT


def test_finished_pencil_board_keeps_its_dots_and_its_one_mistake():
    marks = changed(SOLUTION, dict.fromkeys(cells_with(SOLUTION, "."), "x"))
    doubts = []
    for cell in cells_with(marks, "#")[12::10][:3]:
        wrong = changed(marks, {cell: "x"})
        doubts += misread(
            read_photo(pencilled(wrong, 2, shading="zigzag", empty_mark="dot"), 2), wrong
        )
    assert doubts in AT_MOST_ONE_DOUBT


def test_rubbed_out_shading_is_untouched():
    canvas = pencilled(HALF, 3, shading="zigzag", colour=(50, 50, 55))
    rubbed = replace(Hand.random(np.random.default_rng(3), CELL), colour=(215, 215, 215))
    for cell in cells_with(HALF, "?")[::9]:
        rubbed.shade(canvas, *centre(*cell))
    assert read_photo(canvas, 3) == HALF


@pytest.mark.parametrize("seed", range(6))
def test_shadows_show_through_and_moire_are_not_marks(seed):
    camera = {"shadow": 0.55, "show_through": 0.12, "moire": 0.15 * (seed % 2)}
    assert read_photo(screen(BLANK), seed, **camera) == BLANK
    assert read_photo(screen(WRONG), seed, **camera) == WRONG


@pytest.mark.parametrize("medium", ["app", "print"])
def test_kuromasu_clues_are_not_marks(medium):
    rng = np.random.default_rng(4)
    puzzle, solution = random_kuromasu(rng, 7, 7)
    marks = partly_played(rng, puzzle, solution, 0.7)
    scene = draw_scene(rng, puzzle, marks, medium=medium, fonts="builtin")
    clues = {tuple(cell) for cell in np.argwhere(puzzle.grid)}
    found = read_marks(scene.image, Mesh(scene.nodes), clue_cells=clues, solution=solution)
    assert found == (marks, ())


def test_two_colours_without_a_solution_are_declined_where_either_may_be_the_fill():
    marks = tuple(("#?" * 5)[:: 1 if row % 2 else -1] for row in range(SIDE))
    assert read(screen(marks, (40, 60, 200), fill=(220, 120, 40)), solution=None) is None


def test_cells_too_small_to_read_are_declined():
    assert read_marks(screen(WRONG).pixels[::6, ::6], Mesh(NODES / 6)).board is None


@pytest.mark.parametrize("shape", [(1, 5), (5, 1), (2, 2)])
def test_narrow_boards(shape):
    mesh = Mesh(NODES).part(0, 0, *shape)
    marks = changed(("?" * shape[1],) * shape[0], {(0, 0): "#"})
    assert read_marks(screen(marks).pixels, mesh).board == marks


def test_benchmark_counts_misses_accusations_and_declines():
    puzzle, solution = Nonogram([[2], [1]], [[2], [1]]), ("##", "#.")
    marks, mistake = with_mistake(np.random.default_rng(0), puzzle, ("#?", "??"))
    assert (marks, mistake) == (("x?", "??"), (0, 0))
    case = Played(None, None, puzzle, solution, marks, mistake)
    readings = [marks, None, ("??", "?#"), ("x?", "#?")]
    total = sum((tally(case, puzzle, reading) for reading in readings), Counter())
    assert (
        table_row("all", total)
        == "| all | 1 of 4 | 56.25% | 75.00% | 50.0% | 25.0% | 75.0% | 0.0 |"
    )
