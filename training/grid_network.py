"""The network that finds grids, and how it learns."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.vision.detection import channels
from gridlens.vision.grid import Family
from training.grid_patches import (
    COUNTS_AREA,
    COUNTS_CENTRE,
    COUNTS_SHAPE,
    labelled_patch,
    recoloured,
)
from training.loop import Batch, Settings, Task, stacked
from training.network import layer
from training.renderer import scene_pool

_BATCH, _FRESH, _REPLAYED = 14, 5, 1500
"""Of each batch, some patches are new. The rest are among the last so many, in other colours."""
_WIDTHS = (32, 48, 64, 80)


class GridNetwork(nn.Module):  # type: ignore[misc, unused-ignore]
    """A U-Net. Its coarsest level sees far enough to tell a board from the boxes of its clues."""

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(_WIDTHS))
        self.stem = nn.Sequential(layer(channels.INPUTS, 16, 2, 4), layer(16, _WIDTHS[0], 2, 4))
        self.blocks = nn.ModuleList(layer(width, width) for width in _WIDTHS)
        self.bottom = layer(_WIDTHS[-1], _WIDTHS[-1])
        self.downs = nn.ModuleList(layer(fine, coarse, 2) for fine, coarse in steps)
        self.ups = nn.ModuleList(nn.ConvTranspose2d(coarse, fine, 2, 2) for fine, coarse in steps)
        self.blends = nn.ModuleList(layer(fine, fine) for fine, _ in steps)
        self.head = nn.Conv2d(_WIDTHS[0], channels.CHANNELS, 1)

    def _level(self, features: Tensor, level: int) -> Tensor:
        features = features + self.blocks[level](features)
        if level == len(self.downs):
            return features + self.bottom(features)
        coarse = self._level(self.downs[level](features), level + 1)
        return self.blends[level](features + self.ups[level](coarse))

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self._level(self.stem(pixels), 0))


def _losses(answers: Tensor, target: Tensor) -> dict[str, Tensor]:
    maps = slice(channels.AREA, channels.LANE + 1)
    missed = functional.binary_cross_entropy_with_logits(
        answers[:, maps], target[:, maps], reduction="none"
    )
    area, centre, border, lane = missed.unbind(1)
    shape = slice(channels.OFFSET.start, channels.STRETCH.stop)
    off = functional.smooth_l1_loss(
        answers[:, shape], target[:, shape], reduction="none", beta=0.05
    )
    family = -(target[:, channels.FAMILY] * answers[:, channels.FAMILY].log_softmax(1)).sum(1)
    counts = target[:, COUNTS_AREA]
    # The rim decides a grid's size, so mistakes there cost more.
    rim = 1 + 3 * functional.max_pool2d(target[:, channels.BORDER], 3, 1, 1)
    return {
        "area": 2.5 * (area * counts * rim).mean(),
        "border": 3 * (border * counts).mean(),
        "lane": (lane * counts).mean(),
        "centre": 4 * (centre * target[:, COUNTS_CENTRE]).mean(),
        "family": (family * (1 + 2 * target[:, channels.FAMILY.start + Family.OTHER])).mean(),
        "offset": 2 * (off[:, :2].sum(1) * target[:, channels.CENTRE] ** 2).mean(),
        "shape": 0.4 * (off[:, 2:].sum(1) * target[:, COUNTS_SHAPE]).mean(),
    }


def _batches(settings: Settings, pool: Path) -> Callable[[int], Batch]:
    seed = settings.seed
    drawn = scene_pool(pool, seed, settings.scenes)

    @lru_cache(maxsize=2 * _REPLAYED)
    def patch(number: int) -> tuple[np.ndarray, np.ndarray]:
        return labelled_patch(np.random.default_rng([seed, 1, number]), drawn)

    def batch(step: int) -> Batch:
        rng, first = np.random.default_rng([seed, 2, step]), (step + 20) * _FRESH
        replayed = rng.integers(max(0, first - _REPLAYED), first, _BATCH - _FRESH).tolist()
        return stacked(
            [recoloured(rng, *patch(n)) for n in [*range(first, first + _FRESH), *replayed]]
        )

    return batch


TASK = Task(
    GridNetwork,
    torch.zeros(1, channels.INPUTS, 64, 64),
    _batches,
    _losses,
    steps=30000,
    scenes=3000,
)
