"""The network that finds and names digits, and how it learns."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.vision.reader import digit_channels as channels
from training.digit_patches import IGNORED, OPERATOR, PATCH, SYMBOL, TURN, patches
from training.loop import Batch, Settings, Task, drawn_as_it_goes
from training.network import layer

BATCH = 16
_WINDOW, _UNSEEN = 500, 150
"""Scenes from which a batch is taken, and scenes in other fonts for the calibration."""
_FLAGS = [channels.JOINS_PREVIOUS, channels.JOINS_NEXT, channels.HANDWRITTEN]


class DigitNetwork(nn.Module):  # type: ignore[misc, unused-ignore]
    """Fully convolutional. A coarse branch sees the neighbours, which tell `11` from `1 1`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(3, 24, 2, 4), layer(24, 48, 2, 4))
        self.fine = nn.Sequential(layer(48, 48), layer(48, 48))
        self.down = layer(48, 80, 2)
        self.coarse = nn.Sequential(layer(80, 80), layer(80, 80))
        self.up = nn.Sequential(nn.ConvTranspose2d(80, 48, 2, 2, bias=False), nn.BatchNorm2d(48))
        self.blend = layer(48, 64)
        self.head = nn.Conv2d(64, channels.CHANNELS, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            assert self.head.bias is not None
            self.head.bias[channels.PRESENT] = -3

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.stem(pixels)
        fine = fine + self.fine(fine)
        coarse = self.down(fine)
        coarse = coarse + self.coarse(coarse)
        answer: Tensor = self.head(self.blend(torch.relu(fine + self.up(coarse))))
        return answer


def _batches(settings: Settings, _: Path) -> Callable[[int], Batch]:
    samples = drawn_as_it_goes(lambda rng: patches(rng, "train"), settings, BATCH, _WINDOW)
    return lambda step: tuple(map(torch.from_numpy, samples(step)[1]))


def _found(output: Tensor, present: Tensor) -> Tensor:
    judged = present != IGNORED
    logistic = functional.binary_cross_entropy_with_logits
    return logistic(output[judged], present[judged], reduction="sum") / (BATCH * 10)


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    output, target = output.movedim(1, -1), target.movedim(1, -1)
    found = _found(output[..., channels.PRESENT], target[..., channels.PRESENT])
    operators = functional.cross_entropy(
        output[..., channels.OPERATOR].movedim(-1, 1),
        target[..., OPERATOR].long(),
        ignore_index=IGNORED,
        reduction="sum",
    )
    near = target[..., TURN] != IGNORED
    output, target = output[near], target[near]
    upright = target[:, SYMBOL] != IGNORED
    box = slice(channels.OFFSET.start, channels.SIZE.stop)

    def naming(answers: slice, truth: int) -> Tensor:
        names = target[:, truth].long()
        total = functional.cross_entropy(
            output[:, answers], names, ignore_index=IGNORED, reduction="sum"
        )
        return total / len(names)

    flags = output[upright][:, _FLAGS], target[upright][:, _FLAGS]
    return {
        "present": found,
        "box": functional.smooth_l1_loss(output[:, box], target[:, box], beta=0.1),
        "turn": 0.3 * naming(channels.TURN, TURN),
        "flags": 3 * functional.binary_cross_entropy_with_logits(*flags),
        "symbol": 1.8 * naming(channels.SYMBOL, SYMBOL),
        "operator": 4 * operators / len(target),
    }


def _calibrated(network: DigitNetwork, seed: int) -> DigitNetwork:
    """With its logits scaled to be the most probable on fonts that it has not seen."""
    rng = np.random.default_rng(seed)
    parts = zip(*(patches(rng, "test") for _ in range(_UNSEEN)), strict=True)
    inputs, targets = (torch.from_numpy(np.concatenate(part)) for part in parts)
    with torch.no_grad():
        output = torch.cat([network(part) for part in inputs.split(64)])
        centres = (targets[:, channels.PRESENT] == 1) & (targets[:, SYMBOL] != IGNORED)
        named = output[:, channels.SYMBOL].argmax(1) == targets[:, SYMBOL]
        written = targets[:, channels.HANDWRITTEN] == 1
        operator = output[:, channels.OPERATOR].argmax(1) == targets[:, OPERATOR]
        for name, right in (
            ("operators", operator[targets[:, OPERATOR] > 0]),
            ("print", named[centres & ~written]),
            ("handwriting", named[centres & written]),
        ):
            print(f"  unseen {name}: {right.float().mean():.2%} of {len(right)} named right")
        groups = {"present": [channels.PRESENT], "flags": _FLAGS, "symbol": channels.SYMBOL}
        groups["operator"] = channels.OPERATOR
        for name, group in groups.items():
            tried = {}
            for scale in np.arange(0.6, 1.3, 0.05):
                scaled = output.clone()
                scaled[:, group] *= scale
                tried[float(scale)] = float(losses(scaled, targets)[name])
            best = min(tried, key=tried.__getitem__)
            print(f"  {name}: scale {best:.2f}, loss {tried[best]:.4f}", flush=True)
            assert network.head.bias is not None
            network.head.weight[group] *= best
            network.head.bias[group] *= best
    return network


TASK = Task(
    DigitNetwork, torch.zeros(1, 3, PATCH, PATCH), _batches, losses, 34000, 25000, _calibrated
)
