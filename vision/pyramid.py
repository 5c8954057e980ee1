"""The picture at every halving of its size, each made when first needed."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.mesh import Mesh


class Pyramid:
    """Level 0 is the picture itself; level n is smaller by 2**n."""

    def __init__(self, image: Array) -> None:
        self.image = np.ascontiguousarray(image)
        self._levels = [self.image]
        self.size = np.array(image.shape[1::-1])

    def level(self, number: int) -> Array:
        while len(self._levels) <= number:
            last = self._levels[-1]
            if min(last.shape[:2]) > 1:
                last = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
                last = cv2.resize(last, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(last)
        return self._levels[number]

    def under(self, mesh: Mesh, cell: float) -> tuple[Mesh, Array]:
        """The smallest level with so many pixels a cell, and the mesh on it."""
        level = int(np.log2(max(1, min(mesh.cell_size()) / cell)))
        return Mesh((mesh.nodes + 0.5) / 2**level - 0.5), self.level(level)

    def straighten(self, mesh: Mesh, cell: int) -> Array:
        mesh, image = self.under(mesh, cell)
        return mesh.straighten(image, cell)

    def holds(self, points: Array) -> Array:
        """Whether each point lies in the picture."""
        return np.asarray(((points >= -0.5) & (points <= self.size - 0.5)).all(-1))
