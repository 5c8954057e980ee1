"""The colour of each cell with the lighting taken out, and the groups of cells that share one."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.marks.windows import BLACK, CELL

SAME = 0.05
"""Tones that differ by less, as logarithms, are one colour: 16 levels near white, 4 near black."""
_DEEPEST_SHADOW = 0.45
"""The most that light may change from one cell to the next."""
_FLAWLESS = 0.4
"""A share of perfectly even cells that no camera gives."""
_LEAST_LINK = 0.003
"""How strongly light is held to be even between cells that differ in colour."""
_MOST_LOOKS = 40
_AROUND = np.ones((3, 3), np.uint8)
_ERASED = 0.35
"""Shading with less than this share of the usual darkness has been rubbed out."""
_AS_DARK = 0.7
"""Cells shaded by one hand seldom have less than this share of the usual darkness."""
_GREYED = 0.35
"""The share of the usual contrast below which a number has been greyed out."""
_LONE_SHADING = 0.15
"""The darkness that one or two shaded cells need, with no others to compare them with."""


def _middle(values: Array) -> Array:
    """The median of the last two axes; sorting is faster than `np.median` on such short rows."""
    ordered = np.sort(values.reshape(*values.shape[:-2], -1))
    return ordered[..., ordered.shape[-1] // 2]


def _inside(cells: Array, inset: int) -> Array:
    span = slice(inset, CELL - inset)
    return cells[..., span, span]


def cell_tones(cells: Array, drawn_on: Array, numbered: Array) -> Array:
    """The colour at each cell's centre, or for those `drawn_on`, the colour beside the drawing."""
    tones = _middle(_inside(cells, 4))
    inside = _inside(cells[drawn_on], 2)
    # The middles of the four sides, which crosses, dots and digits leave free.
    sides = [side[..., [0, 1, -2, -1], 5:7] for side in (inside, inside.swapaxes(-1, -2))]
    if len(inside):
        tones[drawn_on] = _middle(np.concatenate(sides, -1))
    if numbered.any():
        tones[numbered] = _beside_numbers(_inside(cells[numbered], 2), drawn_on[numbered])
    return tones


def _beside_numbers(insides: Array, ringed: Array) -> Array:
    """A number and its ring may cover half a cell, so take a level near the end away from ink."""
    ordered = np.sort(insides.reshape(*insides.shape[:2], -1))
    count = ordered.shape[-1]
    dark_ink = ordered.mean((1, 2)) < ordered[..., count // 2].mean(1)
    dark_ink[ringed] = dark_ink.mean() > 0.5
    return np.where(dark_ink[:, None], ordered[..., -count // 5], ordered[..., count // 5])


def greyed_out(cells: Array, numbered: Array) -> Array:
    """The cells whose number is far fainter than is usual on this board."""
    if not numbered.any():
        return numbered
    boldness = np.ptp(_inside(cells, 3), axis=(3, 4)).max(2)
    return np.asarray(numbered & (boldness < _GREYED * np.median(boldness[numbered])))


def faint_shading(cells: Array, shaded: Array, crayons: bool) -> Array:
    """The shaded cells that are too pale to be meant. Crayons differ, so they are not compared."""
    if not shaded.any():
        return shaded
    means = _inside(cells, 2).mean((3, 4))
    darker = cv2.dilate(means, _AROUND) - means
    if shaded.sum() <= 2:
        return np.asarray(shaded & (darker.mean(2) < _LONE_SHADING))
    darkness, amid = darker.max(2), cv2.erode(shaded.astype(np.uint8), _AROUND) > 0
    if amid[shaded].all():
        return np.zeros_like(shaded)
    # The rubbed-out cells are among them, so the usual darkness is that of the darker ones.
    least = SAME if crayons else _ERASED * np.quantile(darkness[shaded & ~amid], 0.7)
    return np.asarray(shaded & ~amid & (darkness < least))


def as_dark_as_shading(tones: Array, shaded: Array, paper: Array) -> Array:
    """The cells that are about as dark as the shaded ones, against paper of these levels."""
    darkness = (np.log(paper + BLACK) - tones).max(2)
    usual = float(np.median(darkness[shaded]))
    return np.asarray(darkness > max(_AS_DARK * usual, _LONE_SHADING))


def distance(first: Array, second: Array) -> Array:
    return np.asarray(np.abs(first - second).max(-1))


def contrast(first: Array, second: Array) -> float:
    """How different two colours look, in levels. A change in one channel counts for less."""
    difference = np.abs(first - second).tolist()
    return float(max(difference) + sum(difference) / 3) / 2


def levels(tones: Array) -> Array:
    return np.asarray(np.exp(tones) - BLACK)


def tolerance(tones: Array) -> float:
    """How far cells of one colour stray from each other, in a grainy or textured picture."""
    steps = np.concatenate([np.abs(np.diff(tones, axis=a)).max(2).ravel() for a in (0, 1)])
    return float(np.clip(4 * np.sort(steps)[len(steps) // 4], SAME, 2.5 * SAME))


def evenly_lit(cells: Array, tones: Array, plain: Array, shaded: Array, numbered: Array) -> Array:
    """The tones without shadows and gradients.

    As in Land's retinex, light changes gradually, within cells too, and paint changes at once.
    The gradual changes are added up to the lighting.
    """
    inside, same = _inside(cells, 3), tolerance(tones)
    # A screenshot has no shadows, and no noise: many of its cells are perfectly even.
    even = np.ptp(inside[:, :, 1, 2:-2, 2:-2], axis=(2, 3)) == 0
    even |= numbered & (np.mean(inside[:, :, 1] == tones[..., 1, None, None], (2, 3)) > _FLAWLESS)
    photographed = even.mean() < _FLAWLESS
    links, changes = [], []
    for axis in (0, 1):
        across = np.moveaxis(inside[:, :, 1], 2 + axis, 2)
        slope = _middle(across[:, :, -2:]) - _middle(across[:, :, :2])
        slope = np.moveaxis((slope - np.median(slope)) * plain, axis, 0)
        step = np.diff(np.moveaxis(tones, axis, 0), axis=0)
        # Around a shadow's edge, the cells' own slopes show about a third of the step.
        gradual = np.maximum(3 * (slope[1:] + slope[:-1]) * np.sign(step[..., 1]), 0) * photographed
        paper = np.moveaxis(~shaded, axis, 0)
        linked = np.abs(step).max(2) < np.minimum(same + gradual, _DEEPEST_SHADOW)
        linked &= paper[1:] & paper[:-1] & (np.ptp(step, axis=2) < 2 * same)
        links.append(np.moveaxis(np.where(linked, 1, _LEAST_LINK)[..., None], 0, axis))
        changes.append(np.moveaxis(step * linked[..., None], 0, axis))
    if all(link.min(initial=1) == 1 for link in links):
        return np.broadcast_to(tones.mean((0, 1)), tones.shape)
    light = _integrate(links, changes)
    return np.asarray(tones - light + np.median(light, (0, 1)))


def _integrate(weights: list[Array], steps: list[Array]) -> Array:
    """The field whose steps down and across best fit those given, by conjugate gradients."""

    def gathered(down: Array, across: Array) -> Array:
        total = np.zeros((across.shape[0], down.shape[1], 3))
        down, across = down * weights[0], across * weights[1]
        total[1:] += down
        total[:-1] -= down
        total[:, 1:] += across
        total[:, :-1] -= across
        return total

    residual = gathered(*steps)
    stiffness = np.zeros_like(residual)
    for axis, weight in enumerate(weights):
        for side in (slice(1, None), slice(-1)):
            stiffness.swapaxes(0, axis)[side] += weight.swapaxes(0, axis)
    field, direction, previous = np.zeros_like(residual), np.zeros_like(residual), 1.0
    for _ in range(3 * sum(field.shape[:2])):
        scaled = residual / stiffness
        if np.abs(scaled).max() < 1e-4:
            break
        error = float(np.vdot(residual, scaled))
        direction, previous = scaled + direction * (error / previous), error
        response = gathered(direction[1:] - direction[:-1], direction[:, 1:] - direction[:, :-1])
        stride = error / np.vdot(direction, response)
        field += stride * direction
        residual -= stride * response
    return field


def group_tones(tones: Array, radius: float) -> tuple[Array, Array]:
    """The colours among a list of tones, commonest first, and the number of each tone's."""
    centres: list[Array] = []
    left = tones
    while len(left) and len(centres) < _MOST_LOOKS:
        tried = left[:: 1 + len(left) // 24]
        near = distance(tried[:, None], left) < radius
        members = near[near.sum(1).argmax()]
        centres.append(np.median(left[members], 0))
        left = left[~members & (distance(left, centres[-1]) >= radius)]
    colours = np.reshape(centres, (-1, 3))
    return colours, distance(tones[:, None], colours).argmin(1)
