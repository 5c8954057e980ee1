"""Runs the cell network over a straightened grid: what each cell holds, and what parts it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from gridlens.vision import Array
from gridlens.vision.inference import costs_of, infer, probability
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.reader import cell_channels as channels
from gridlens.vision.reader.cell_channels import CELL, Content, Shape

MODEL = Path(__file__).with_name("cells.onnx")
_MOST_CELLS = 500
"""For each run of the network, which bounds its memory."""
_SHIFTS, _MOST_SEEN_AGAIN = ((-0.03, -0.04), (0.04, -0.02), (-0.01, 0.04)), 300
"""In cells, for further views of a doubtful board of up to so many. They seldom share a mistake."""
_STRAY_NUMBERS = 0.05
"""How much rarer a number is among marks than in training."""
_RARE_TAGS = 0.3
"""The same for an app's tag beside a number, which a dot in the corner looks like."""
_DOUBTFUL = 0.15
"""The cost of a cell's likeliest class."""


@dataclass(frozen=True, eq=False)
class Cells:
    """Every array here is indexed by row and column first."""

    scores: Array
    """As in `cell_channels`."""

    def odds(self, channel: int | slice) -> Array:
        return self.scores[..., channel]

    def chances(self, channel: int | slice) -> Array:
        return probability(self.odds(channel))

    @cached_property
    def contents(self) -> Array:
        """The cost of each `Content`."""
        return costs_of(self.scores[..., channels.CONTENT])

    def cost_of_any(self, *contents: Content) -> Array:
        return np.asarray(-np.logaddexp.reduce(-self.contents[..., contents], -1))

    @cached_property
    def values(self) -> Array:
        """The cost of each value, if the cell holds a number."""
        return costs_of(self.scores[..., channels.VALUE])

    @cached_property
    def shapes(self) -> Array:
        """The probability of each `Shape`."""
        return np.asarray(np.exp(-costs_of(self.scores[..., channels.SHAPE])))

    @cached_property
    def marked(self) -> Array:
        """The cost of taking a cell for one with a clue, where it seems crossed or shaded."""
        # A small digit looks much like a dot.
        marks = self.shapes[..., [Shape.CROSS, Shape.SHADING, Shape.DOT]] @ (1, 1, 0.9)
        unmarked = 1 - marks * np.exp(-self.contents[..., Content.NONE])
        return np.asarray(-np.log(np.maximum(unmarked, 1e-5)))

    @property
    def is_doubtful(self) -> bool:
        if self.odds(channels.FOREIGN).mean() > 0:
            return False
        values = self.values.min(2) * (self.contents.argmin(2) == Content.WRITTEN)
        return bool((self.contents.min(2) + values - np.log(self.shapes.max(2)) > _DOUBTFUL).any())

    def shapes_of_marks(self, numbered: Array) -> Array:
        """As `shapes`. In a cell that is not meant to be `numbered`, a number is an icon."""
        shapes = self.shapes.copy()
        stray = np.exp(-self.cost_of_any(Content.PRINTED, Content.WRITTEN)) * ~numbered
        shapes[..., Shape.ICON] += _STRAY_NUMBERS * stray * shapes[..., Shape.PLAIN]
        shapes[..., Shape.PLAIN] *= 1 - stray
        shapes[numbered, Shape.ICON] *= _RARE_TAGS
        return np.asarray(shapes / shapes.sum(2, keepdims=True))


def read_cells(pyramid: Pyramid, around: Mesh) -> Cells:
    """`around` takes in one more cell on each side of the board."""
    seen = Cells(_scores(pyramid, around))
    if around.rows * around.columns > _MOST_SEEN_AGAIN or not seen.is_doubtful:
        return seen
    rows, columns = np.indices(around.nodes.shape[:2])
    views = (Mesh(around.points(rows + down, columns + across)) for down, across in _SHIFTS)
    return Cells(np.mean([seen.scores, *(_scores(pyramid, view) for view in views)], axis=0))


def _scores(pyramid: Pyramid, around: Mesh) -> Array:
    rows, bands = around.rows - 2, []
    count = -(-rows * around.columns // _MOST_CELLS)
    for band in np.array_split(np.arange(rows), min(count, rows)):
        part = around.part(band[0], 0, band[-1] + 3, around.columns)
        inputs = channels.normalise(pyramid.straighten(part, CELL))
        bands.append(infer(MODEL, inputs[None])[0, :, 1:-1, 1:-1])
    return np.concatenate(bands, axis=1).transpose(1, 2, 0).astype(float)
