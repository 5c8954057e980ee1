"""A mesh maps grid coordinates to the picture, so that reading and drawing follow a bent page."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from gridlens.vision import Array

_PERSPECTIVE_LANES = 4
"""With fewer lanes than this either way, perspective cannot be told from noise."""
_BEND_FADING = 0.92
"""How much of a bend goes on from each cell beyond the mesh to the next."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Cell corners as (rows + 1, columns + 1, 2) image points; bilinear within each cell."""

    nodes: Array

    @property
    def rows(self) -> int:
        return int(self.nodes.shape[0]) - 1

    @property
    def columns(self) -> int:
        return int(self.nodes.shape[1]) - 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @classmethod
    def from_corners(cls, corners: Array, rows: int, columns: int) -> Mesh:
        """A flat grid in perspective, from its corners clockwise from the top-left."""
        square = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32)
        homography = cv2.getPerspectiveTransform(square, np.asarray(corners, np.float32))
        return cls(transformed(unit_nodes(rows, columns), homography))

    def cell_size(self) -> tuple[float, float]:
        """The median width and height of a cell, in pixels."""
        across, down = (np.linalg.norm(np.diff(self.nodes, axis=a), axis=2) for a in (1, 0))
        return float(np.median(across)), float(np.median(down))

    @property
    def pitch(self) -> float:
        """The side, in pixels, of a square as large as a cell."""
        return float(np.sqrt(np.prod(self.cell_size())))

    @property
    def is_square(self) -> bool:
        """Whether the lines run exactly along the picture's sides, as in a screenshot."""
        return all(np.ptp(self.nodes, axis=axis).min(-1).max() < 0.01 for axis in (0, 1))

    @property
    def is_flat(self) -> bool:
        """Whether no cell is folded over, as none on a page is."""
        across, down = np.diff(self.nodes, axis=1)[1:], np.diff(self.nodes, axis=0)[:, 1:]
        return bool((across[..., 0] * down[..., 1] > across[..., 1] * down[..., 0]).all())

    def pixels(self, cell_width: int, cell_height: int) -> Array:
        """The image point of each pixel of the straightened picture."""
        return _spread(_spread(self.nodes.astype(np.float32), cell_width, 1), cell_height, 0)

    def centres(self) -> Array:
        nodes = self.nodes
        return np.asarray((nodes[1:, 1:] + nodes[1:, :-1] + nodes[:-1, 1:] + nodes[:-1, :-1]) / 4)

    def outline(self) -> Array:
        """The nodes on the border, clockwise from the top-left."""
        return np.concatenate([np.rot90(self.nodes, quarters)[0, :-1] for quarters in range(4)])

    def points(self, rows: Array | float, columns: Array | float) -> Array:
        """Image points of fractional grid positions. Beyond the mesh, its edge cells continue."""
        rows, columns = np.broadcast_arrays(np.asarray(rows, float), np.asarray(columns, float))
        top = np.clip(np.floor(rows).astype(int), 0, self.rows - 1)
        left = np.clip(np.floor(columns).astype(int), 0, self.columns - 1)
        down, across = (rows - top)[..., None], (columns - left)[..., None]
        upper = self.nodes[top, left] * (1 - across) + self.nodes[top, left + 1] * across
        lower = self.nodes[top + 1, left] * (1 - across) + self.nodes[top + 1, left + 1] * across
        return np.asarray(upper * (1 - down) + lower * down)

    def part(self, top: int, left: int, bottom: int, right: int) -> Mesh:
        """The cells from (top, left) up to (bottom, right), which may reach beyond the mesh."""
        rows, columns = np.arange(top, bottom + 1), np.arange(left, right + 1)
        return Mesh(self.points(rows[:, None], columns[None, :]))

    def turned(self, quarters: int) -> Mesh:
        """The mesh whose straightened picture is `np.rot90(picture, quarters)`."""
        return Mesh(np.ascontiguousarray(np.rot90(self.nodes, quarters)))

    def straighten(self, image: Array, cell_width: int, cell_height: int | None = None) -> Array:
        """The picture under the mesh with every cell at the given size, without aliasing."""
        cell_height = cell_height or cell_width
        size = np.array(image.shape[1::-1])
        low = np.clip(np.floor(self.nodes.min((0, 1))).astype(int) - 2, 0, size - 1)
        high = np.clip(np.ceil(self.nodes.max((0, 1))).astype(int) + 3, low + 1, size)
        source = image[low[1] : high[1], low[0] : high[0]]
        nodes = self.nodes - low
        width, height = self.cell_size()
        shrink = min(width / cell_width, height / cell_height)
        while shrink >= 2 and min(source.shape[:2]) >= 4:
            source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            nodes, shrink = (nodes + 0.5) / 2 - 0.5, shrink / 2
        if shrink > 1.2:
            # As soft as an area resize by what is left, and many times faster.
            source = cv2.GaussianBlur(source, (5, 5), (shrink**2 / 4 - 1 / 6) ** 0.5)
        where = Mesh(nodes).pixels(cell_width, cell_height)
        return sample(source, where, cv2.INTER_CUBIC if shrink < 0.8 else cv2.INTER_LINEAR)


def unit_nodes(rows: int, columns: int) -> Array:
    """The nodes of a grid of unit cells."""
    return np.dstack(np.meshgrid(np.arange(columns + 1.0), np.arange(rows + 1.0)))


def transformed(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)


def pose(places: Array, points: Array) -> Array:
    """The homography that best maps (column, row) places to points."""
    every = 1 + len(places) // 300
    if np.ptp(places, axis=0).min() + 1 >= _PERSPECTIVE_LANES:
        homography, _ = cv2.findHomography(places[::every].copy(), points[::every].copy())
        if homography is not None:
            return homography
    affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), points)[0]
    return np.vstack([affine.T, [0, 0, 1]])


def extended(mesh: Mesh, margins: tuple[int, int, int, int]) -> Mesh:
    """The mesh with (top, left, bottom, right) more cells, by geometry alone."""
    if is_square := mesh.is_square:  # Wider gaps between boxes are no perspective.
        first, right, _, below = mesh.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]
        sides = (right - first) / mesh.columns, (below - first) / mesh.rows
        homography = np.vstack([np.column_stack([*sides, first]), [0, 0, 1]])
    else:
        homography = pose(
            unit_nodes(mesh.rows, mesh.columns).reshape(-1, 2), mesh.nodes.reshape(-1, 2)
        )
    flat = transformed(mesh.nodes, np.linalg.inv(homography))
    for side, count in zip((2, 1, 0, 3), margins, strict=True):
        flat = np.rot90(flat, side)
        even = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)][side])
        back, span = min(4, len(flat) - 1), min(6, (len(flat) - 1) // 2)
        bend = (flat[-1] - flat[-1 - back]) / back - even
        curving = (flat[-1] - 2 * flat[-1 - span] + flat[-1 - 2 * span]) / max(span, 4) ** 2
        steps = np.arange(1, count + 1)[:, None, None]
        bends = (bend + curving * (back / 2 + steps - 0.5)) * (not is_square)
        more = flat[-1] + steps * even + np.cumsum(_BEND_FADING**steps * bends, axis=0)
        flat = np.rot90(np.concatenate([flat, more]), -side)
    return Mesh(transformed(np.ascontiguousarray(flat), homography))


def sample(image: Array, where: Array, interpolation: int = cv2.INTER_LINEAR) -> Array:
    """The picture's values at an array of float32 points; its frame goes on for ever."""
    return cv2.remap(image, where, None, interpolation, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload, no-any-return, unused-ignore]


def _spread(nodes: Array, pixels: int, axis: int) -> Array:
    """Interpolate `pixels` pixel centres between each pair of nodes along an axis."""
    nodes = np.moveaxis(nodes, axis, 0)
    share = ((np.arange(pixels, dtype=np.float32) + 0.5) / pixels)[None, :, None, None]
    spread = nodes[:-1, None] + np.diff(nodes, axis=0)[:, None] * share
    return np.ascontiguousarray(np.moveaxis(spread.reshape(-1, *nodes.shape[1:]), 0, axis))
