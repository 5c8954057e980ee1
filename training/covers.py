"""What hides cells from the camera: a thumb, a glare, or something that lies on the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

from training.styles import mix, pick, random_colour

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_SKINS = (245, 205, 180), (85, 50, 35)


def _waves(rng: np.random.Generator, shape: tuple[int, ...], length: float) -> Array:
    coarse = rng.standard_normal([int(side / length) + 2 for side in shape], np.float32)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC))


def cover(
    image: Array, cell: float, rng: np.random.Generator, at: Array | None = None
) -> tuple[Array, Array]:
    """The picture with something over it, and how much of each pixel that hides, from 0 to 1.

    If it is `at` a place, it is no wider than a cell.
    """
    what, shape = pick(rng, {"thumb": 4, "glare": 3, "object": 3}), image.shape[:2]
    centre = rng.uniform(0, shape) if at is None else at
    ys, xs = np.indices(shape, np.float32) - centre.astype(np.float32)[:, None, None]
    angle = rng.uniform(0, np.pi) * (rng.random() < 0.8)
    width = cell * (rng.uniform(0.45, 1.5) if at is None else rng.uniform(0.38, 0.6))
    along = (xs * np.cos(angle) + ys * np.sin(angle)) / (width * rng.uniform(1, 3.5))
    across = (ys * np.cos(angle) - xs * np.sin(angle)) / width
    if at is not None:  # A round spot, or a finger that ends here.
        along = (xs * np.cos(angle) + ys * np.sin(angle)) / width * rng.choice([-1, 1])
        along = np.maximum(along, -along / 4) if what == "thumb" else along
    away = np.hypot(along, across)
    if what == "glare":
        away *= 1 + 0.12 * _waves(rng, shape, cell)
        hidden = np.clip(1 + (1 - away) / rng.uniform(0.1, 1), 0, 1)
        colour = np.full(3, rng.uniform(max(200, np.median(image)), 256))
    else:
        if what == "object" and rng.random() < 0.6:
            away = np.maximum(np.abs(along), np.abs(across))
        hidden = np.clip((1 - away) * width / rng.uniform(0.5, 3) + 0.5, 0, 1)
        shadow = np.roll(cv2.blur(hidden, (int(cell / 2),) * 2), rng.integers(-6, 7, 2), (0, 1))
        image = image * (1 - rng.uniform(0, 0.5) * shadow)[..., None]
        base = mix(*_SKINS, rng.random() ** 2) if what == "thumb" else random_colour(rng)
        light = rng.uniform(0.6, 1) * (1 - rng.uniform(0, 0.35) * np.minimum(away, 1) ** 2)
        light *= 1 + rng.uniform(0, 0.06) * _waves(rng, shape, cell * rng.uniform(0.1, 1))
        light += rng.uniform(0, 0.015) * rng.standard_normal(shape)
        colour = light[..., None] * base
    covered = image + (colour - image) * hidden[..., None]
    return np.clip(covered, 0, 255).astype(np.uint8), hidden
