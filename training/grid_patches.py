"""Patches of scenes as a camera or a screenshot shows them, with the grid network's answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.vision.detection import channels
from gridlens.vision.detection.channels import LARGEST_PITCH, SMALLEST_PITCH, STRIDE, USUAL_PITCH
from training import damage
from training.labels import PlayArea, Scene
from training.styles import pick
from training.surroundings import backdrop, over_wallpaper

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

PATCH = 192
SQUARES = PATCH // STRIDE
COUNTS_AREA, COUNTS_CENTRE, COUNTS_SHAPE = range(channels.CHANNELS, channels.CHANNELS + 3)
"""Further planes of a target: where its area, its centres and its cells' shape are judged."""
_FINEST = 2.6
"""Pixels a cell, below which a grid need not be seen."""
_SLACK = 1.25
"""Within this factor beyond the network's range of pitches, any answer will do."""


def _view(rng: np.random.Generator, scene: Scene, photo: bool) -> tuple[Array, float]:
    """For each square of the patch and one more around, its place in the scene; and the zoom."""
    size = np.array(scene.image.shape[1::-1])
    grid = (
        scene.areas[rng.integers(len(scene.areas)) * (rng.random() < 0.3)].grid
        if scene.areas
        else None
    )
    span = pick(
        rng, {(SMALLEST_PITCH, LARGEST_PITCH): 5, (13, 20): 3, (2.6, 8): 1.6, (28, 90): 0.7}
    )
    zoom = np.exp(rng.uniform(*np.log(span))) / (grid.pitch if grid else 26)
    focus = rng.uniform(0, size)
    if grid and rng.random() < 0.85:
        reach = 0.09 * PATCH / zoom
        focus = rng.uniform(
            np.subtract(grid.outline[:2], reach), np.add(grid.outline[2:], reach / 3)
        )
    at = (np.dstack(np.meshgrid(*[np.arange(-1, SQUARES + 1)] * 2)) + 0.5) / SQUARES - 0.5
    angle = pick(rng, {0: 10, 1: 1, 2: 1, 3: 1}) * np.pi / 2
    linear = np.diag(np.exp(rng.normal(0, 0.08, 2) * (rng.random() < 0.3)))
    if photo:
        angle += pick(rng, {0: 2, rng.normal(0, 0.1): 4, rng.uniform(-0.8, 0.8): 2})
        linear = linear + rng.normal(0, rng.choice([0.02, 0.1]), (2, 2))
        at = at / (1 + at @ rng.normal(0, 0.12, 2).clip(-0.3, 0.3))[..., None]
        if rng.random() < 0.35:  # A page that dips into its spine.
            axis = rng.integers(2)
            dip = np.clip(rng.choice([-1, 1]) * at[..., axis] + rng.uniform(-0.2, 0.3), 0, None)
            at = at + np.minimum(dip, 0.7)[..., None] ** 2 * rng.normal(0, 0.2, 2).clip(-0.35, 0.35)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return (focus + at @ (turn @ linear).T * PATCH / zoom).astype(np.float32), float(zoom)


def _warped(image: Array, places: Array, zoom: float) -> tuple[Array, Array]:
    """The scene at the places, and which pixels lie within it."""
    if zoom < 0.4:
        image = cv2.resize(image, None, fx=2 * zoom, fy=2 * zoom, interpolation=cv2.INTER_AREA)
        places = places * np.float32(2 * zoom)
    fine = cv2.resize(places, None, fx=2 * STRIDE, fy=2 * STRIDE)[8:-8, 8:-8] - np.float32(0.5)
    large = cv2.remap(image, fine, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload, unused-ignore]
    size = image.shape[1::-1]
    inside = cv2.inRange(fine[::2, ::2], (-1, -1), size) > 0  # type: ignore[call-overload, unused-ignore]
    return cv2.resize(large, (PATCH, PATCH), interpolation=cv2.INTER_AREA), inside


def _mark_area(target: Array, area: PlayArea, places: Array, to_patch: Array, zoom: float) -> None:
    """`to_patch` turns a step in the scene into one in the patch, at each square."""
    grid, (x, y) = area.grid, np.moveaxis(places, 2, 0)
    pitch = grid.pitch * zoom
    # The distance in pixels of the patch from the outline, positive inside.
    depth = zoom * np.minimum(
        np.minimum(x - grid.xs[0], grid.xs[-1] - x), np.minimum(y - grid.ys[0], grid.ys[-1] - y)
    )
    inside, near = depth > 0, depth > -STRIDE
    if not _FINEST < pitch < LARGEST_PITCH:
        if pitch < LARGEST_PITCH * _SLACK:
            target[COUNTS_AREA : COUNTS_CENTRE + 1, near] = 0
        return
    target[channels.AREA] = np.maximum(target[channels.AREA], np.clip(0.5 + depth / STRIDE, 0, 1))
    target[channels.BORDER] = np.maximum(target[channels.BORDER], np.exp(-((depth / 3.5) ** 2)))
    for left, top, right, bottom in area.lanes:
        target[channels.LANE, (left < x) & (x <= right) & (top < y) & (y <= bottom)] = 1
    if not inside.any():
        return
    cells = [np.searchsorted(lines, at[inside]) - 1 for lines, at in ((grid.xs, x), (grid.ys, y))]
    centres = np.column_stack(
        [(lines[n] + lines[n + 1]) / 2 for lines, n in zip((grid.xs, grid.ys), cells, strict=True)]
    )
    away = np.einsum("nij,nj->ni", to_patch[inside], centres - places[inside])
    steps = to_patch[inside] * [np.diff(grid.xs).mean(), np.diff(grid.ys).mean()]
    target[channels.FAMILY.start + area.family, inside] = 1
    target[channels.STRETCH, inside] = _stretch(steps)
    target[COUNTS_SHAPE, inside] = 0.25
    if pitch < SMALLEST_PITCH:
        target[COUNTS_CENTRE, inside] = pitch < SMALLEST_PITCH / _SLACK
        return
    target[channels.CENTRE, inside] = np.exp(-(away**2).sum(1) / (2 * (0.2 * pitch) ** 2))
    target[channels.OFFSET, inside] = away.T / STRIDE
    target[COUNTS_SHAPE, inside] = 0.15 + target[channels.CENTRE, inside]


def _stretch(steps: Array) -> Array:
    """The stretch channels of cells whose two sides are the columns of `steps`."""
    (a, b), (c, d) = steps.transpose(1, 2, 0) / USUAL_PITCH
    angle = np.arctan2(c - b, a + d)
    cos, sin = np.cos(angle), np.sin(angle)
    xx, xy, yy = a * cos - b * sin, a * sin + b * cos, c * sin + d * cos
    mean, spread = (xx + yy) / 2, np.hypot((xx - yy) / 2, xy) + 1e-6
    high, low = np.log(mean + spread), np.log(np.maximum(mean - spread, 1e-2))
    size, slope = (high + low) / 2, (high - low) / (2 * spread)
    stretch = np.array([size + slope * (xx - mean), slope * xy, size + slope * (yy - mean)])
    return channels.STRETCH_GAIN * stretch


def _ground(rng: np.random.Generator, what: str, pixels: Array, scenes: Sequence[Scene]) -> Array:
    """What lies around a scene: its own margin, a backdrop, or text and tables."""
    if what == "margin":
        return np.asarray(np.median(pixels[::8, ::8], (0, 1)))
    others = (scenes[n] for n in rng.integers(len(scenes), size=40 * (what == "clutter")).tolist())
    if not (other := next((its for its in others if not its.areas), None)):
        return backdrop(PATCH, PATCH, rng)
    side = int(rng.integers(PATCH // 2, PATCH + 1))
    tile = cv2.resize(other.image, (side, side), interpolation=cv2.INTER_AREA)
    return np.tile(tile, (2, 2, 1))[:PATCH, :PATCH]


def labelled_patch(rng: np.random.Generator, scenes: Sequence[Scene]) -> tuple[Array, Array]:
    """The network's input, and its target."""
    scene, photo = scenes[int(rng.integers(len(scenes)))], bool(rng.random() < 0.5)
    wide, zoom = _view(rng, scene, photo)
    pixels, inside = _warped(scene.image, wide, zoom)
    beyond = pick(rng, {"frame": 3, "margin": 1, "backdrop": 1 + photo, "clutter": 2.5})
    if beyond != "frame" and not inside.all():
        pixels = np.where(inside[..., None], pixels, _ground(rng, beyond, pixels, scenes)).astype(
            np.uint8
        )
    if not photo and rng.random() < 0.08:
        pixels = over_wallpaper(pixels, rng)
    height = rng.uniform(5, 11)
    pixels = (damage.as_photo if photo else damage.as_screenshot)(
        pixels, height - 2 * (not photo), rng
    )
    inputs = channels.normalise(pixels) * (inside if beyond == "frame" else 1)

    places = wide[1:-1, 1:-1]
    across, down = wide[1:-1, 2:] - wide[1:-1, :-2], wide[2:, 1:-1] - wide[:-2, 1:-1]
    adjugate = np.array([[down[..., 1], -down[..., 0]], [-across[..., 1], across[..., 0]]])
    determinant = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    to_patch = (2 * STRIDE * adjugate / determinant).transpose(2, 3, 0, 1)
    target = np.zeros((COUNTS_SHAPE + 1, SQUARES, SQUARES), np.float32)
    target[COUNTS_AREA : COUNTS_CENTRE + 1] = 1
    for area in scene.areas:
        _mark_area(target, area, places, to_patch, zoom)
    return inputs, target


def recoloured(rng: np.random.Generator, inputs: Array, target: Array) -> tuple[Array, Array]:
    """The same patch in other colours, and perhaps with rows and columns exchanged."""
    inputs = inputs[[*rng.permutation(3), 3]] * np.float32(
        pick(rng, {1: 4, -1: 1}) * rng.uniform(0.8, 1.2)
    )
    if rng.random() < 0.5:
        return inputs, target
    order, (x, xx) = np.arange(len(target)), (channels.OFFSET.start, channels.STRETCH.start)
    order[[x, x + 1, xx, xx + 2]] = x + 1, x, xx + 2, xx
    return inputs.transpose(0, 2, 1), target[order].transpose(0, 2, 1)
