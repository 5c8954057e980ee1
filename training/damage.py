"""What presses, screens, lenses and codecs do to a straightened picture of clues."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array


def _noise(rng: np.random.Generator, image: Array, grain: float, channels: int = 1) -> Array:
    height, width = image.shape[:2]
    coarse = rng.standard_normal(
        (int(height / grain) + 2, int(width / grain) + 2, channels), np.float32
    )
    return np.atleast_3d(cv2.resize(coarse, (width, height)))


def compressed(image: Array, quality: int) -> Array:
    encoded = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def as_screenshot(image: Array, digit_height: float, rng: np.random.Generator) -> Array:
    if rng.random() < 0.3:
        image = cv2.GaussianBlur(image, (0, 0), digit_height * rng.uniform(0.03, 0.075))
    return compressed(image, int(rng.integers(55, 95))) if rng.random() < 0.3 else image


def as_photo(image: Array, digit_height: float, rng: np.random.Generator) -> Array:
    # Digits that nobody could see would teach the network to find them in noise.
    harshness = min(1.0, digit_height / 16)
    if digit_height >= 13 and rng.random() < 0.3:
        image = cv2.addWeighted(image, 0.3, cv2.erode(image, np.ones((2, 2), np.uint8)), 0.7, 0)
    pixels: Array = image.astype(np.float32)
    if rng.random() < 0.25:
        overleaf = cv2.blur(pixels[:, ::-1], (3, 3))
        pixels += (overleaf - 255) * np.float32(rng.uniform(0.03, 0.16))
    if rng.random() < 0.3:
        uneven_ink = np.clip(_noise(rng, image, digit_height / 4) * 0.17 * harshness, 0, 0.5)
        pixels += (np.median(image[::8, ::8]).astype(np.float32) - pixels) * uneven_ink
    if rng.random() < 0.25:
        reach = digit_height * rng.uniform(0.05, 0.15) * harshness
        shake = np.zeros((15, 15), np.float32)
        step = np.clip(rng.normal(0, reach * 0.7, 2), -reach, reach).round().astype(int)
        cv2.line(shake, (7 - step).tolist(), (7 + step).tolist(), 1)
        pixels = cv2.filter2D(pixels, -1, shake / shake.sum())
    blur = digit_height * (0.025 + 0.135 * harshness**0.5 * rng.random() ** 1.6)
    pixels = cv2.GaussianBlur(pixels, (0, 0), blur)
    light = rng.uniform(0.35, 1) * rng.uniform(0.8, 1, 3)
    pixels *= np.asarray(light * (1 + 0.08 * _noise(rng, image, digit_height * 6)), np.float32)
    ys, xs = np.indices(image.shape[:2], np.float32)[..., None]
    if rng.random() < 0.15:
        edge = (xs - xs.mean()) * rng.normal() + (ys - ys.mean()) * rng.normal()
        pixels *= 0.75 + 0.25 * np.tanh(edge / rng.uniform(2, 30))
    if rng.random() < 0.3:
        pace = np.exp(rng.uniform(-2, 1))
        phase = (xs * rng.normal() + ys * rng.normal()) * pace + 2 * _noise(rng, image, 60)
        pixels *= 1 + rng.uniform(0.02, 0.13) * np.sin(phase + 2 * rng.random(3, np.float32))
    haze = rng.uniform(0.35, 1)
    pixels = pixels * haze + pixels.mean() * (1 - haze)
    grain = _noise(rng, image, rng.uniform(1, 2.2), rng.choice([1, 3]))
    pixels += grain * np.float32(rng.uniform(0.5, 11) * harshness * haze * light.mean())
    if rng.random() < 0.35:
        pixels += (pixels - cv2.GaussianBlur(pixels, (0, 0), 1.5)) * rng.uniform(0.5, 1.5)
    quality = int(rng.integers(int(85 - 45 * harshness), 95))
    return compressed(np.clip(pixels, 0, 255).astype(np.uint8), quality)


def with_show_through(image: Array, cell: float, rng: np.random.Generator) -> Array:
    """A book has another puzzle overleaf, mirrored and often in the very same place."""
    shift = (rng.integers(0, 5, 2) + rng.normal(0, 0.15, 2)) * cell
    overleaf = np.roll(image[:, ::-1], shift.astype(int), (0, 1))
    overleaf = cv2.GaussianBlur(overleaf, (0, 0), cell * rng.uniform(0.01, 0.04))
    share = rng.uniform(0.03, 0.14)
    return cv2.multiply(
        image, cv2.convertScaleAbs(overleaf, None, share, 255 * (1 - share)), scale=1 / 255
    )


def on_rough_paper(image: Array, cell: float, rng: np.random.Generator) -> Array:
    """Light from the side shows the fibres of newsprint, and the dents that a pencil leaves."""
    fibres: Array = rng.standard_normal(image.shape[:2], np.float32)
    fibres = cv2.GaussianBlur(fibres, (0, 0), cell * rng.uniform(0.015, 0.06))
    depth = cv2.GaussianBlur(image[..., 1].astype(np.float32), (0, 0), cell * 0.04) / 255
    dents = depth - np.roll(depth, rng.integers(-2, 3, 2), (0, 1))
    light = 0.85 + fibres * rng.uniform(0.01, 0.05) / fibres.std() + rng.uniform(0, 0.4) * dents
    return np.asarray(np.clip(image * light[..., None], 0, 255).astype(np.uint8))


def crumpled(image: Array, cell: float, rng: np.random.Generator) -> Array:
    """Ridges of light and shade, as on a paper that was carried in a pocket."""
    shape = [int(side / cell / rng.uniform(0.25, 3)) + 2 for side in image.shape[:2]]
    waves = cv2.resize(
        rng.standard_normal(shape), image.shape[1::-1], interpolation=cv2.INTER_CUBIC
    )
    light = 1 - rng.uniform(0.08, 0.3) * np.minimum(np.abs(waves), 1.6)
    return np.asarray((image * light[..., None]).astype(np.uint8))


def with_blotches(image: Array, cell: float, rng: np.random.Generator) -> Array:
    """Stains, soft shadows and the pictures overleaf darken the paper and hide nothing."""
    field = cv2.GaussianBlur(_noise(rng, image, cell * rng.uniform(0.5, 2)), (0, 0), cell * 0.1)
    stain = np.clip((field - rng.uniform(0.2, 1)) * rng.uniform(1, 6), 0, 1)[..., None]
    return np.asarray((image * (1 - rng.uniform(0.05, 0.3) * stain)).astype(np.uint8))


def with_fringes(image: Array, cell: float, rng: np.random.Generator) -> Array:
    """The broad, coloured moiré of a photographed screen."""
    ys, xs = np.indices(image.shape[:2], np.float32)[..., None] / np.float32(cell)
    across, down = rng.uniform(-16, 16, 2).tolist()
    wave = np.sin(across * xs + down * ys + 2.5 * rng.random(3, np.float32))
    return np.asarray((image * (1 - rng.uniform(0.02, 0.11) * (1 + wave))).astype(np.uint8))


def with_fold(image: Array, cell: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """The picture with a crease, and each pixel's distance from that in cells."""
    ys, xs = np.indices(image.shape[:2], np.float32)
    angle = rng.integers(2) * np.pi / 2 + rng.normal(0, 0.15) * (rng.random() < 0.6)
    x, y = rng.uniform(0, image.shape[1::-1])
    away = np.float32((xs - x) * np.cos(angle) + (ys - y) * np.sin(angle)) / np.float32(cell)
    light = 1 - rng.uniform(0, 0.3) * (away > 0) * np.exp(-np.abs(away) * rng.uniform(0.2, 2))
    light -= rng.uniform(0.15, 0.6) * np.exp(-((away / rng.uniform(0.04, 0.16)) ** 2))
    return np.clip(image * light[..., None], 0, 255).astype(np.uint8), np.abs(away)
