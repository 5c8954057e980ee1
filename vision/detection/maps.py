"""Runs the grid network on one view of a picture, and finds the cells' centres in its answer."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.detection import channels
from gridlens.vision.detection.channels import STRIDE
from gridlens.vision.inference import infer_in_strips, probability
from gridlens.vision.mesh import sample

MODEL = Path(__file__).with_name("grids.onnx")
_CONTEXT = 64
"""Pixels around a strip that the network needs to see."""
_FAINTEST_CENTRE = -1.0
_LINK = 0.3
"""Neighbours lie within so many cells of where each expects the other."""
_NEAREST, _FARTHEST = 5.5, 36
"""The pixels between neighbouring centres."""
_ACROSS = 0.82
"""The least sine of the angle between a cell's sides, which rules its diagonal out."""
_CHUNK = 128
_MOVES = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_FEWEST_CELLS = 5


@dataclass(frozen=True, eq=False)
class Maps:
    """The network's channels. Points are in pixels of the view."""

    planes: Array

    @classmethod
    def of(cls, view: Array, in_frame: Array | None = None) -> Maps:
        """The network learnt that there is no contrast beyond the picture's frame."""
        inputs = channels.normalise(view)
        if in_frame is not None:
            inputs *= in_frame
        rims = [(0, 0), *((0, -side % channels.MULTIPLE) for side in view.shape[:2])]
        return cls(infer_in_strips(MODEL, np.pad(inputs, rims), STRIDE, _CONTEXT))

    def at(self, channel: int, points: Array) -> Array:
        """For a two-dimensional array of points. Beyond the view, its edge goes on."""
        return sample(self.planes[channel], ((points + 0.5) / STRIDE - 0.5).astype(np.float32))

    def too_fine(self) -> Array:
        """Which squares lie in a play area whose cells are too small to tell apart."""
        xx, _, yy = self.planes[channels.STRETCH] / channels.STRETCH_GAIN
        smallest = np.log(1.15 * channels.SMALLEST_PITCH / channels.USUAL_PITCH)
        return np.asarray((self.planes[channels.AREA] > -1.5) & ((xx + yy) / 2 < smallest))

    @cached_property
    def _peaks(self) -> tuple[Array, Array]:
        """The rows and columns of the squares that hold a centre, the surest first."""
        heat = self.planes[channels.CENTRE]
        near = np.abs(self.planes[channels.OFFSET]).max(0) < 1
        highest = heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))
        # At the smallest pitch, centres are two squares apart, and one may hide the next.
        holds = np.abs(self.planes[channels.OFFSET]).max(0) <= 0.5
        ys, xs = np.nonzero((heat > _FAINTEST_CENTRE) & near & (highest | holds))
        order = np.argsort(-heat[ys, xs], kind="stable")
        ys, xs = ys[order], xs[order]
        rank = np.full(heat.shape, len(ys), np.float32)
        rank[ys, xs] = np.arange(len(ys))
        alone = cv2.erode(rank, np.ones((3, 3), np.uint8))[ys, xs] == rank[ys, xs]
        return ys[alone], xs[alone]

    @cached_property
    def centres(self) -> Array:
        ys, xs = self._peaks
        offsets = self.planes[channels.OFFSET, ys, xs].T
        return np.asarray((np.column_stack([xs, ys]) + offsets + 0.5) * STRIDE - 0.5)

    @cached_property
    def weights(self) -> Array:
        return probability(self.planes[channels.CENTRE][self._peaks])

    def nearest(self, points: Array, reach: Array | float) -> Array:
        """The number of the centre within reach of each point, or -1."""
        ys, xs = self._peaks
        if not len(ys):
            return np.full(points.shape[:-1], -1)
        numbers = np.full(self.planes.shape[1:], -1)
        numbers[ys, xs] = np.arange(len(ys))
        around = np.array(list(np.ndindex(3, 3))) - 1
        squares = np.clip(
            points[..., None, :] // STRIDE + around, 0, np.subtract(numbers.shape[::-1], 1)
        )
        found = numbers[squares[..., 1].astype(int), squares[..., 0].astype(int)]
        away = np.linalg.norm(self.centres[found] - points[..., None, :], axis=-1)
        away[found < 0] = np.inf
        best = np.take_along_axis(found, away.argmin(-1)[..., None], -1)[..., 0]
        return np.where(away.min(-1) < reach, best, -1)

    def _steps(self) -> Array:
        """For each centre, the way to its four neighbours, as in `_MOVES`.

        One way leads to the nearest centre, and the other to the nearest that is not in line.
        """
        steps, order = (
            np.zeros((len(self.centres), 2, 2)),
            np.argsort(self.centres[:, 1], kind="stable"),
        )
        points = self.centres[order].astype(np.float32)
        for start in range(0, len(order), _CHUNK):
            ours = points[start : start + _CHUNK]
            low, high = np.searchsorted(points[:, 1], ours[[0, -1], 1] + (-_FARTHEST, _FARTHEST))
            dx, dy = (points[low:high, axis] - ours[:, axis, None] for axis in (0, 1))
            lengths, each = dx * dx + dy * dy, np.arange(len(ours))
            lengths[lengths < _NEAREST**2] = np.inf
            at = each, lengths.argmin(1)
            x, y = dx[at][:, None], dy[at][:, None]
            across = dy * x - dx * y
            lengths[across**2 < _ACROSS**2 * np.minimum(lengths, 1e9) * (x * x + y * y)] = np.inf
            other = each, lengths.argmin(1)
            second = np.array([dx[other], dy[other]]) * np.sign(across[other])
            steps[order[start : start + _CHUNK]] = np.stack([np.hstack([x, y]), second.T], 1)
        steps[np.linalg.norm(steps, axis=2).max(1) > _FARTHEST] = 0
        return np.concatenate([steps, -steps], axis=1)

    def groups(self) -> list[tuple[Array, Array]]:
        """Each group of neighbouring cells: the numbers of its centres, and their (column, row)."""
        steps = self._steps()
        reach = _LINK * np.linalg.norm(steps, axis=2)
        links, moves = self.nearest(self.centres[:, None] + steps, reach).tolist(), _MOVES.tolist()
        groups, seen = [], set()
        for seed in range(len(links)):
            if seed in seen:
                continue
            seen.add(seed)
            group, queue = {(0, 0): seed}, [(seed, 0, 0, 0)]
            while queue:  # The surest first, since centres in a large filled area are guesses.
                centre, column, row, turn = heapq.heappop(queue)
                for way, other in enumerate(links[centre]):
                    across, down = moves[(way + turn) % 4]
                    place = column + across, row + down
                    if (
                        other >= 0
                        and other not in seen
                        and place not in group
                        and centre in links[other]
                    ):
                        seen.add(other)
                        group[place] = other
                        back = links[other].index(centre)
                        heapq.heappush(queue, (other, *place, way + turn + 2 - back))
            if len(group) >= _FEWEST_CELLS and np.ptp(list(group), axis=0).min() >= 1:
                groups.append((np.array(list(group.values())), np.array(list(group))))
        return sorted(groups, key=lambda group: -len(group[0]))
