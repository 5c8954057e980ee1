"""The generated data must tell the truth, or the reader learns the wrong thing."""

import tomllib
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from pictures import plain_scene, sample_puzzle

from gridlens.solve import solve
from gridlens.vision.detection.channels import CENTRE, OFFSET, STRIDE
from gridlens.vision.grid import Family
from gridlens.vision.reader import digit_channels as channels
from training.accidents import cut_short
from training.apps import browser_page
from training.cell_labels import turned
from training.digit_patches import OPERATOR, SYMBOL, patches
from training.grid_patches import labelled_patch
from training.labels import Grid, PlayArea, Scene
from training.puzzles import random_kuromasu, random_nonogram, random_sudoku
from training.renderer import SOURCES, random_scene
from training.structured import CELL, Look, printed_alone
from training.structured_puzzles import random_puzzle


def test_random_puzzles_fit_their_answers():
    rng = np.random.default_rng(0)
    for puzzle, answer in (random_kuromasu(rng, 6, 7), random_sudoku(rng)):
        assert solve(puzzle)[:2] == ("solved", answer)
    for colours in (0, 3):
        puzzle, answer = random_nonogram(rng, 8, 11, colours)
        assert puzzle.obeys(answer)


def test_a_scene_records_each_digit_where_its_ink_is():
    puzzle = sample_puzzle("sgt-range")
    scene = plain_scene(puzzle)
    assert "".join(s.character for s in scene.symbols) == "".join(map(str, puzzle.clues().values()))
    for s in scene.symbols:
        top, left = round(s.y - s.height / 2), round(s.x - s.width / 2)
        assert scene.image[top : top + s.height, left : left + s.width].min() < 100


def test_patches_are_seeded_and_cover_every_symbol():
    first, again = ([patches(np.random.default_rng(n), "builtin") for n in range(20)] for _ in "12")
    assert all(np.array_equal(a[0], b[0]) for a, b in zip(first, again, strict=True))
    named = {
        int(n)
        for _, targets in first
        for target in targets
        for n in target[SYMBOL][target[channels.PRESENT] == 1]
    }
    assert named >= set(range(10))


@pytest.fixture(scope="module")
def browser():
    with browser_page() as page:
        yield page


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_of_scenes_is_seeded_and_labels_what_is_in_the_picture(source, browser):
    for seed in range(3):
        scene, again = (
            random_scene(np.random.default_rng(seed), "builtin", browser, source) for _ in "12"
        )
        assert np.array_equal(scene.image, again.image)
        for area in (area for area in scene.areas if area.puzzle):
            nodes = area.grid.nodes
            assert nodes.shape == (area.puzzle.height + 1, area.puzzle.width + 1, 2)
            assert (nodes > -2).all() and (nodes < np.add(scene.image.shape[1::-1], 1)).all()
            assert bool(area.lanes) == (area.puzzle.layout == "lines")


def test_the_grid_networks_target_points_at_the_dots_in_the_middles_of_cells():
    board = np.kron(np.ones((12, 12)), np.pad(np.ones((10, 10)), 10))
    image = np.repeat(255 - 255 * board[..., None], 3, axis=2).astype(np.uint8)
    lines = np.arange(13) * 30.0
    scene, checked = Scene(image, [PlayArea(Grid(lines, lines), Family.CELLS)]), 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        inputs, target = labelled_patch(rng, [scene])
        ys, xs = np.nonzero(target[CENTRE] > 0.8)
        points = (np.array([xs, ys]) + 0.5 + target[OFFSET, ys, xs]) * STRIDE
        x, y = points.astype(int).clip(0, inputs.shape[1] - 1)
        assert (inputs[1, y, x] < 0).all()
        checked += len(x)
    assert checked > 200


@pytest.mark.parametrize("quarters", range(4))
def test_the_labels_of_a_turned_patch_stay_on_their_ink(quarters):
    puzzle = random_puzzle(np.random.default_rng(3), "calcudoku", 6)
    painter = printed_alone(puzzle, Look(thin=0.01, thick=0.1), margin=0)
    cells, grey = turned(painter.labels.cells, quarters), painter.canvas.pixels[..., 0]
    tiles = np.rot90(grey, quarters).reshape(6, CELL, 6, CELL).swapaxes(1, 2)
    for side in range(4):
        facing = np.rot90(tiles, -side, (2, 3))
        assert np.array_equal(facing[..., 3, CELL // 2 + 20] < 128, cells["walls"][..., side])
        corner = facing[..., 8:24, 8:20].min((2, 3)) < 128
        assert np.array_equal(corner, cells["labels"][..., side])


def test_each_shipped_network_is_recorded_with_its_hash():
    root = Path(__file__).parent.parent
    recorded = tomllib.loads((root / "training" / "models.toml").read_text())
    shipped = {
        path.relative_to(root).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in root.glob("vision/**/*.onnx")
    }
    assert {its["file"]: its["sha256"] for its in recorded.values()} == shipped


def test_operators_are_labelled_just_right_of_a_digit():
    named = set()
    for seed in range(30):
        for target in patches(np.random.default_rng(seed), "builtin")[1]:
            for row, column in np.argwhere(target[OPERATOR] > 0):
                named.add(channels.OPERATORS[int(target[OPERATOR, row, column])])
                assert (target[SYMBOL, max(0, row - 1) : row + 2, :column] >= 0).any()
    assert named == set("+-*/")


@pytest.mark.parametrize("seed", range(8))
def test_a_cut_is_labelled_at_the_side_that_lost_its_lines(seed):
    whole = plain_scene(sample_puzzle("simulated-kuromasu"))
    (area,) = cut_short(whole, np.random.default_rng(seed), "builtin").areas
    (side,) = np.flatnonzero(area.labels["cuts"].any((0, 1)))
    lost = np.subtract(whole.areas[0].grid.shape, area.grid.shape)
    assert lost[side % 2] > 0 and lost[1 - side % 2] == 0
    assert np.rot90(area.labels["cuts"][..., side], -side)[0].all()
