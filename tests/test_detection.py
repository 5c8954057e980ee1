"""The grid finder, on grids that these tests draw."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gridlens.vision.detection import search
from gridlens.vision.pyramid import Pyramid
from training.camera import photograph

CELL = 30
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def first_grid(image):
    pyramid = Pyramid(image)
    likeliest, *_ = search.proposals(pyramid) or search.nearer_proposals(pyramid, None)
    return search.refined(pyramid, likeliest)


def grid_nodes(rows, columns, left=90, top=90, width=CELL, height=CELL):
    xs, ys = left + width * np.arange(columns + 1), top + height * np.arange(rows + 1)
    return np.dstack(np.meshgrid(xs, ys))


def page_for(nodes, colour=WHITE):
    width, height = nodes[-1, -1] + 90
    return np.full((height, width, 3), colour, np.uint8)


def rule(page, nodes, colour=BLACK, width=1):
    for line in (*nodes, *nodes.swapaxes(0, 1)):
        cv2.line(page, line[0], line[-1], colour, width)
    return page


def cells(nodes, share=1.0):
    rng = np.random.default_rng(1)
    for row, column in np.ndindex(nodes.shape[0] - 1, nodes.shape[1] - 1):
        if rng.random() < share:
            yield row, column, nodes[row, column], nodes[row + 1, column + 1]


def assert_on(mesh, nodes, cell=CELL, within=0.15):
    """The mesh has these nodes in one of four turns, so it is not mirrored."""
    turns = [mesh.turned(quarters).nodes for quarters in range(4)]
    errors = [np.abs(turn - nodes).max() for turn in turns if turn.shape == nodes.shape]
    assert errors, f"{mesh.rows}x{mesh.columns} cells"
    assert min(errors) < within * cell


def clues_beside(page, nodes):
    ink, rng = BLACK if page[0, 0].mean() > 100 else WHITE, np.random.default_rng(2)
    lanes = [(node, (-1, 0)) for node in nodes[:-1, 0]] + [
        (node, (0, -1)) for node in nodes[0, :-1]
    ]
    for node, outwards in lanes:
        for slot in range(1, rng.integers(2, 4)):
            at = node + np.multiply(outwards, 24 * slot + 4) + (9, 21)
            cv2.putText(page, str(rng.integers(1, 8)), at.tolist(), 0, 0.55, ink, 1, cv2.LINE_AA)


def digits(page, nodes):
    rule(page, nodes)
    for row, column, low, _ in cells(nodes, 0.4):
        cv2.putText(page, str((row + column) % 10), low + np.array([8, 23]), 0, 0.7, BLACK, 2)


def faint(page, nodes):
    rule(page, nodes, (243, 243, 243))
    rule(page, nodes[::5, ::5], BLACK, 3)


def isoluminant(page, nodes):
    page[:] = (200, 120, 120)
    rule(page, nodes, (100, 170, 125))


def thick(page, nodes):
    rule(page, nodes, BLACK, 6)


def dashed(page, nodes):
    for _, _, (left, top), _ in cells(nodes):
        for step in range(0, CELL, 6):
            page[top, left + step : left + step + 3] = page[top + step : top + step + 3, left] = 0
    cv2.rectangle(page, nodes[0, 0], nodes[-1, -1], BLACK)


def lost_hairlines(page, nodes):
    rule(page, np.delete(np.delete(nodes, [2, 7], 0), [4, 9, 12], 1))


def borderless(page, nodes):
    for line in (*nodes[1:-1], *nodes.swapaxes(0, 1)[1:-1]):
        cv2.line(page, line[0], line[-1], BLACK)


def dark_tiles(page, nodes):
    page[:] = 20
    for _, _, low, high in cells(nodes):
        cv2.rectangle(page, low + 2, high - 2, (45, 50, 70), -1)


def checkered(page, nodes):
    for row, column, low, high in cells(nodes):
        cv2.rectangle(page, low, high - 1, (200, 200, 200 + 30 * ((row + column) % 2)), -1)


def finished(page, nodes):
    for _, _, low, high in cells(nodes):
        cv2.line(page, low + 5, high - 5, (200, 0, 0), 2)
        cv2.line(page, (low[0] + 5, high[1] - 5), (high[0] - 5, low[1] + 5), (200, 0, 0), 2)
    for _, _, low, high in cells(nodes, 0.55):
        cv2.rectangle(page, low, high, BLACK, -1)
    cv2.rectangle(page, nodes[-2, 0], nodes[-1, -1], BLACK, -1)
    rule(page, nodes)


def circles(page, nodes):
    rule(page, nodes, (150, 150, 150))
    for _, _, low, high in cells(nodes, 0.4):
        cv2.circle(page, (low + high) // 2, CELL // 2 - 1, BLACK, 1, cv2.LINE_AA)


def in_a_window(page, nodes):
    rule(page, nodes)
    cv2.rectangle(page, nodes[0, 0] - CELL, nodes[-1, -1] + CELL, BLACK, 2)


STYLES = [digits, faint, isoluminant, thick, dashed, lost_hairlines, borderless, dark_tiles]


@pytest.mark.parametrize("style", [*STYLES, checkered, finished, circles, in_a_window])
def test_the_first_grid_is_the_grid(style):
    nodes = grid_nodes(10, 15)
    page = page_for(nodes)
    style(page, nodes)
    if style not in (digits, circles):
        clues_beside(page, nodes)
    grid = first_grid(page)
    # A last row that is all filled can pass for a bold border, and is then left to the clues.
    rivals = grid.rivals() if style is finished and grid.unsure_edges.any() else ()
    (mesh,) = (its.mesh for its in (grid, *rivals) if its.mesh.shape == (10, 15))
    assert_on(mesh, nodes)


@pytest.mark.parametrize(
    ("side", "width", "height"), [(4, 200, 200), (4, 14, 14), (80, 11, 11), (8, 40, 27)]
)
def test_sizes_of_grids_and_cells(side, width, height):
    nodes = grid_nodes(side, side, width=width, height=height)
    assert_on(first_grid(rule(page_for(nodes), nodes)).mesh, nodes, height)


def test_a_grid_that_fills_the_frame():
    nodes = grid_nodes(7, 9, left=0, top=0)
    page = rule(page_for(nodes), nodes)[1 : 7 * CELL, 1 : 9 * CELL]
    assert_on(first_grid(page).mesh, nodes - 1)


def test_a_small_window_on_a_large_desktop():
    nodes = grid_nodes(6, 6, left=2100, top=1300, width=14, height=14)
    assert_on(first_grid(rule(page_for(nodes), nodes)).mesh, nodes, 14)


def test_a_line_more_or_fewer_is_a_rival_only_where_the_edge_is_in_doubt():
    nodes = grid_nodes(8, 8)
    page = page_for(nodes)
    digits(page, nodes)
    grid = first_grid(page)
    assert not grid.unsure_edges.any()
    costs = np.full((4, 2), 9.0)
    costs[1, 1] = 1  # One more column at the left.
    (rival,) = replace(grid, edge_costs=costs).rivals()
    assert_on(rival.mesh, grid_nodes(8, 9, left=90 - CELL))
    assert np.argwhere(rival.unsure_edges).tolist() == [[1, 0]]
    assert np.argwhere(rival.turned(1).unsure_edges).tolist() == [[2, 0]]


def photo_of(page, seed, **settings):
    rng = np.random.default_rng(seed)
    return photograph(page, rng, cell_pixels_in=CELL, cell_pixels_out=24, **settings)


@pytest.mark.parametrize("rotation", [0, 45, 100, 200, 290])
def test_a_tilted_curled_photo(rotation):
    nodes = grid_nodes(12, 16)
    page = page_for(nodes)
    digits(page, nodes)
    photo, project = photo_of(page, rotation, rotation=rotation, tilt=35, curl=1, blur=0.04)
    mesh = first_grid(photo).mesh
    assert_on(mesh, project(nodes), 24)
    across, down = mesh.nodes[6, 7] - mesh.nodes[6, 6], mesh.nodes[7, 6] - mesh.nodes[6, 6]
    assert across[0] / np.hypot(*across) > abs(down[0]) / np.hypot(*down) - 0.1


def test_rough_corners_snap_to_the_lines_and_keep_their_order():
    nodes = grid_nodes(10, 12)
    photo, project = photo_of(rule(page_for(nodes), nodes), 3, rotation=180, tilt=20, curl=0.7)
    corners = project(nodes)[[0, 0, -1, -1], [0, -1, -1, 0]] + [[6, -5], [-5, 4], [4, 6], [-6, 0]]
    grid = search.placed(Pyramid(photo), corners, 10, 12)
    assert np.abs(grid.mesh.nodes - project(nodes)).max() < 0.15 * 24


def test_corners_stay_where_there_are_no_lines():
    nodes = grid_nodes(1, 3)
    grid = search.placed(Pyramid(page_for(nodes)), nodes[[0, 0, -1, -1], [0, -1, -1, 0]], 1, 3)
    assert np.allclose(grid.mesh.nodes, nodes, atol=0.5)


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (40, 40), (400, 500)])
def test_noise_and_blank_pictures_hold_no_grid(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert not search.proposals(Pyramid(noise))
    assert not search.proposals(Pyramid(np.zeros_like(noise)))
