"""The network that says what each cell holds and what lies along its sides, and how it learns."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.vision.detection.channels import INPUTS
from gridlens.vision.reader import cell_channels as channels
from training import accidents
from training.cell_labels import LABELLED, UNKNOWN
from training.cell_patches import SIDE, labelled_patch, varied
from training.labels import Scene
from training.loop import Batch, Settings, Task, stacked
from training.network import layer
from training.renderer import painted, scene_pool
from training.soups import random_soup
from training.styles import Medium, pick

_BATCH, _FRESH, _REPLAYED = 22, 7, 2500
"""Of each batch, some patches are new. The rest are among the last so many, in other colours."""
_PAINTED, _VIEWS = 6, 3
"""So many of the new patches show boards painted for this batch, and so many show each board."""
_POOLED = {"browser": 13, "lookalike": 6, "terminal": 1}
"""The sources that are drawn ahead."""
_FIELDS = LABELLED.names or ()
_BOARDS = {
    ("nonogram", 8): 24, ("kuromasu", 8): 11, ("hitori", 7): 13, ("sudoku", 9): 26,
    ("sudoku", 6): 2, ("jigsaw", 8): 4, ("killer", 6): 4, ("killer", 9): 5, ("calcudoku", 7): 9,
    ("futoshiki", 6): 8, ("suguru", 8): 7, ("kakuro", 6): 2, ("kakuro", 9): 8,
}  # fmt: skip
"""How often each kind is painted, and at what size."""
_PLAYED = ("nonogram", "kuromasu", "hitori", "sudoku")
"""These have little to teach but the player's work."""
_JUDGEMENTS = {
    "covered": (channels.COVERED, 7), "foreign": (channels.FOREIGN, 1),
    "block": (channels.BLOCK, 2), "diagonals": (slice(channels.FALLING, channels.RISING + 1), 3),
    "labels": (channels.LABELS, 6), "walls": (channels.WALLS, 3),
    "outlines": (channels.OUTLINES, 4), "cuts": (channels.CUTS, 6),
    "creased": (channels.CREASED, 1),
}  # fmt: skip
"""The channels of each field that is true or false, and the weight of its loss."""


class _Residual(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, width: int, kernel: int = 3) -> None:
        super().__init__()
        self.change = layer(width, width, kernel=kernel)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


def cell_network() -> nn.Sequential:
    """It halves the picture until a cell is one square, and then looks two cells around."""
    head = nn.Conv2d(144, channels.CHANNELS, 1)
    with torch.no_grad():  # Most things are rare.
        assert head.bias is not None
        head.bias[channels.COVERED : channels.GAP] = head.bias[channels.CREASED] = -3
    return nn.Sequential(
        layer(INPUTS, 16, 2, 4), layer(16, 32, 2, 4), _Residual(32), layer(32, 56, 2, 4),
        _Residual(56), layer(56, 88, 2, 4), _Residual(88), layer(88, 144, 2, 2), _Residual(144),
        _Residual(144, 1), head,
    )  # fmt: skip


def _class_loss(logits: Tensor, truth: Tensor) -> Tensor:
    lost = functional.cross_entropy(logits, truth.long(), ignore_index=UNKNOWN, reduction="none")
    return lost.mean()


def _losses(answers: Tensor, *fields: Tensor) -> dict[str, Tensor]:
    truth = dict(zip(_FIELDS, fields, strict=True))
    signs = answers[:, channels.SIGNS].unflatten(1, (4, -1)).permute(0, 2, 3, 4, 1)
    gap = functional.smooth_l1_loss(
        answers[:, channels.GAP], truth["gap"], reduction="none", beta=0.05
    )
    losses = {
        "number": 2.5 * _class_loss(answers[:, channels.CONTENT], truth["number"]),
        "value": 2 * _class_loss(answers[:, channels.VALUE], truth["value"]),
        "shape": 2 * _class_loss(answers[:, channels.SHAPE], truth["shape"]),
        "signs": 4 * _class_loss(signs, truth["signs"]),
        "gap": (gap * (truth["gap"] >= 0)).mean(),
    }
    for name, (its, weight) in _JUDGEMENTS.items():
        odds, known = answers.movedim(1, -1)[..., its], truth[name].float()
        lost = functional.binary_cross_entropy_with_logits(odds, known, reduction="none")
        losses[name] = weight * (lost * (known >= 0)).mean()
    return losses


def _board(rng: np.random.Generator) -> Scene:
    kind, side = pick(rng, _BOARDS)
    medium: Medium = "print" if rng.random() < (0.7 if kind == "sudoku" else 0.55) else "app"
    soup = random_soup(rng, kind, side)
    while kind in _PLAYED and not soup[1] and rng.random() < 0.8:
        soup = random_soup(rng, kind, side)
    scene = painted(rng, medium, "train", soup)
    if rng.random() < 0.12:
        return accidents.cut_short(scene, rng, "train")
    if rng.random() < 0.25:
        return accidents.beside_a_banner(scene, rng, "train")
    return accidents.tightly_framed(scene, rng) if rng.random() < 0.12 else scene


def _batches(settings: Settings, pool: Path) -> Callable[[int], Batch]:
    seed, drawn = settings.seed, scene_pool(pool, settings.seed, settings.scenes, _POOLED)
    drawn = [its for its in drawn if its.areas and not its.covers]
    # A nonogram's cells are many and much alike.
    shares = np.array([0.35 if scene.areas[0].lanes else 1 for scene in drawn])

    @lru_cache(maxsize=2)
    def board(step: int, number: int) -> Scene:
        return _board(np.random.default_rng([seed, 3, step, number]))

    @lru_cache(maxsize=2 * _REPLAYED)
    def patch(number: int) -> tuple[np.ndarray, np.ndarray]:
        rng, (step, place) = np.random.default_rng([seed, 1, number]), divmod(number, _FRESH)
        is_painted = place < _PAINTED
        scene = (
            board(step, place // _VIEWS)
            if is_painted
            else drawn[rng.choice(len(drawn), p=shares / shares.sum())]
        )
        picture, cells = labelled_patch(rng, scene)
        return channels.normalise(picture).astype(np.float16), cells

    def batch(step: int) -> Batch:
        rng, first = np.random.default_rng([seed, 2, step]), (step + 20) * _FRESH
        replayed = rng.integers(max(0, first - _REPLAYED), first, _BATCH - _FRESH).tolist()
        patches = (varied(rng, *patch(n)) for n in [*range(first, first + _FRESH), *replayed])
        return stacked(
            [(its.astype(np.float32), *(cells[name] for name in _FIELDS)) for its, cells in patches]
        )

    return batch


TASK = Task(
    cell_network,
    torch.zeros(1, INPUTS, *(SIDE * channels.CELL,) * 2),
    _batches,
    _losses,
    14000,
    3000,
)
