"""A picture as the cells of a nonogram: what is subject and what is ground, and in which colours.

Only making imports this module, and with it scikit-image.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from skimage import color, filters

from gridlens.shared.errors import InputError

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

WORKING_SIDE = 1000
"""In pixels, which is four for each cell of the largest puzzle."""
FAINTEST_INK = 9.0
"""The distance in CIELAB from the ground at which a colour is taken to be drawn."""
DISTINCT_COLOURS = 12.0
"""The least CIEDE2000 distance at which a player tells two clues' colours apart."""
PALEST_COLOUR = 90.0
"""The lightness, of 100, above which a filled cell would pass for an empty one."""
DARKEST_GROUND = 50.0
GROUND_SHARE = 0.2
"""Of the picture's border, that a plain ground takes at least."""
FLAT_SHARE, FLAT_COLOURS = 0.75, 12
"""A drawing has this share of its pixels in so many colours. A photo does not."""
WHITE_OUTLINE = 0.1
"""A subject is white if this share of what borders on transparency is."""
CARD_SHARE = 0.9
"""White that fills this share of its box is a ground with rounded corners, and no subject."""
SOFT_EDGE = 0.01
"""How far the edge of a shape may be blurred, as a share of the longer side."""
SPECK_SIDE = 0.004
"""As a share of the longer side. Smaller marks do not hold a margin open."""
THINNEST_TIP = 0.1
"""The share of a cell that the tip of a subject covers at least."""
LEAST_CONTRAST = 0.015
"""Cells whose tones differ by less show only noise."""

_WHITE = np.array([100.0, 0, 0])
_SAME_COLOUR, _LIKE_COLOUR = 1, 6
"""Distances in CIELAB."""
_BINS = 256
_SAMPLED_PIXELS = 20_000


class Tracing(NamedTuple):
    cover: Array
    """For each cell, how far it is above the threshold."""
    palette: tuple[str, ...]
    inks: Array | None
    """For each cell, the palette's index of the colour that it has or lies nearest to."""


def trace(
    pixels: Array,
    size: int | tuple[int, int],
    *,
    invert: bool = False,
    threshold: float | None = None,
    colours: int = 1,
) -> Tracing:
    """`pixels` are RGB or RGBA. `size` is the longer side, or the width and the height."""
    may_trim = not _is_pixel_art(pixels, _grid_size(size, pixels.shape))
    lab, opacity = _lab_and_opacity(pixels)
    tone, level = _tone(lab, opacity, threshold, in_colour=colours > 1 and not invert)
    if may_trim:
        lab, tone = _trimmed(tone > level, lab, tone)
    if invert:
        tone, level = 1 - tone, 1 - level
        if may_trim:
            lab, tone = _trimmed(tone > level, lab, tone)
    subject = tone > level
    is_drawing = np.array_equal(tone, subject)
    width, height = _grid_size(size, tone.shape)
    cells = _in_cells(tone, width, height)
    is_plain = np.ptp(cells) < LEAST_CONTRAST
    if threshold is None and not is_plain:
        level = min(_split(cells), 0.5) if is_drawing else _split(cells)
    if (cells <= level).all() or (colours == 1 and (cells > level).all()):
        advice = "" if threshold is None else "; try another threshold"
        raise InputError(f"at {width}x{height}, the picture has no dark and light parts{advice}")
    cover = _with_tips(cells, level) if may_trim and is_drawing else cells - level
    return Tracing(cover, (), None) if colours == 1 else _coloured(lab, subject, cover, colours)


def _with_tips(cells: Array, level: float) -> Array:
    """The cover, with a pointed subject still reaching each side that it was trimmed to."""
    cover = cells - level
    for side in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        if (most := cells[side].max()) <= level and most - cells.min() > THINNEST_TIP:
            cover[side][cells[side] > most - LEAST_CONTRAST] = LEAST_CONTRAST
    return cover


def _grid_size(size: int | tuple[int, int], shape: tuple[int, ...]) -> tuple[int, int]:
    if isinstance(size, tuple):
        return size
    scale = size / max(shape[:2])
    return max(1, round(shape[1] * scale)), max(1, round(shape[0] * scale))


def _is_pixel_art(pixels: Array, size: tuple[int, int]) -> bool:
    """Whether it was drawn on this very grid, which trimming would shift."""
    (down, rest), (across, other_rest) = map(divmod, pixels.shape, size[::-1])
    if rest or other_rest or down != across:
        return False
    blocks = pixels.reshape(size[1], down, size[0], across, -1)
    return bool((blocks == blocks[:, :1, :, :1]).all())


def _lab_and_opacity(pixels: Array) -> tuple[Array, Array]:
    height, width, channels = pixels.shape
    if channels == 4:  # What colour a transparent pixel has is of no account.
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA)
    if (scale := WORKING_SIDE / max(height, width)) < 1:
        smaller = max(1, round(width * scale)), max(1, round(height * scale))
        pixels = cv2.resize(pixels, smaller, interpolation=cv2.INTER_AREA)
    values = pixels.astype(np.float32) / 255
    opacity = values[..., 3] if channels == 4 else np.ones_like(values[..., 0])
    rgb = (values[..., :3] / np.maximum(opacity, 1e-6)[..., None]).clip(0, 1)
    rgb[opacity == 0] = 1
    return color.rgb2lab(rgb), opacity


def _tone(
    lab: Array, opacity: Array, threshold: float | None, in_colour: bool
) -> tuple[Array, float]:
    """From 0 for ground to 1 for subject, and the level that parts the two."""
    opaque = opacity >= 0.5
    if not opaque.any():
        raise InputError("the picture is wholly transparent")
    drawn = opaque if _is_white_on_nothing(lab, opaque) else None
    darkness = (1 - color.lab2rgb(lab) @ (0.299, 0.587, 0.114)).astype(np.float32)
    if drawn is None and threshold is not None:
        return darkness * opacity, 1 - threshold / 255
    ground = _ground(lab) if opaque.all() else _WHITE
    contrast = color.deltaE_cie76(lab, _WHITE if ground is None else ground).astype(np.float32)
    if drawn is None and (in_colour or (ground is not None and _is_flat(lab))):
        drawn = opaque & (contrast > FAINTEST_INK)
    if drawn is not None and drawn.any():
        return (drawn if in_colour else drawn & ~_details(lab, drawn)).astype(np.float32), 0.5
    tone = opacity * (darkness if ground is None else contrast.clip(0, 100) / 100)
    return tone, _split(tone)


def _is_white_on_nothing(lab: Array, opaque: Array) -> bool:
    """Whether white borders on transparency, so that the subject would vanish on white paper."""
    is_white = color.deltaE_cie76(lab, _WHITE) <= FAINTEST_INK
    outline = opaque & (cv2.erode(opaque.astype(np.uint8), np.ones((3, 3), np.uint8)) == 0)
    _, _, width, height = cv2.boundingRect(opaque.astype(np.uint8))
    is_a_card = opaque.sum() > CARD_SHARE * width * height and not is_white[opaque].all()
    return bool(outline.any() and is_white[outline].mean() > WHITE_OUTLINE and not is_a_card)


def _details(lab: Array, drawn: Array) -> Array:
    """Dark parts within pale ones, such as eyes in a face, which can only show as holes."""
    dark = drawn & (lab[..., 0] < DARKEST_GROUND)
    _, parts = cv2.connectedComponents(dark.astype(np.uint8))
    reach = 2 * int(1 + SOFT_EDGE * max(drawn.shape)) + 1
    inside = cv2.erode(drawn.astype(np.uint8), np.ones((reach, reach), np.uint8), borderValue=(0,))
    return np.asarray(dark & ~np.isin(parts, parts[dark & (inside == 0)]))


def _ground(lab: Array) -> Array | None:
    """The lightest plain colour along the border, unless that is dark."""
    border = np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]])
    by_lightness = border[np.argsort(border[:, 0], kind="stable")]
    for rank in (0.9, 0.5):
        colour: Array = by_lightness[int(rank * len(border))]
        share = np.mean(color.deltaE_cie76(border, colour) <= FAINTEST_INK)
        if share >= GROUND_SHARE and colour[0] >= DARKEST_GROUND:
            return colour
    return None


def _common_colours(lab: Array, tolerance: float) -> tuple[Array, Array]:
    """The colours of a sample of the pixels, and how often each occurs."""
    pixels = lab.reshape(-1, 3)
    sample = pixels[np.random.default_rng(0).permutation(len(pixels))[:_SAMPLED_PIXELS]]
    _, bins, counts = np.unique(
        (sample / tolerance).round(), axis=0, return_inverse=True, return_counts=True
    )
    sums = np.stack([np.bincount(bins.ravel(), channel) for channel in sample.T], axis=1)
    return sums / counts[:, None], counts


def _is_flat(lab: Array) -> bool:
    counts = np.sort(_common_colours(lab, _SAME_COLOUR)[1])
    return bool(counts[-FLAT_COLOURS:].sum() >= FLAT_SHARE * counts.sum())


def _split(tones: Array) -> float:
    """Otsu's threshold, moved to the middle of the gap that it falls in."""
    # What it returns is the middle of the last bin of the lower class.
    above = tones > filters.threshold_otsu(tones.ravel(), _BINS) + np.ptp(tones) / _BINS / 2
    if not above.any():
        return 0.5
    return float(tones[~above].max() + tones[above].min()) / 2


def _trimmed(subject: Array, *images: Array) -> list[Array]:
    _, _, stats, _ = cv2.connectedComponentsWithStats(subject.astype(np.uint8))
    boxes = stats[1:][stats[1:, 2:4].max(axis=1, initial=0) > SPECK_SIDE * max(subject.shape), :4]
    if not len(boxes):
        return list(images)
    (left, top), (right, bottom) = boxes[:, :2].min(0), (boxes[:, :2] + boxes[:, 2:]).max(0)
    return [image[top:bottom, left:right] for image in images]


def _in_cells(tone: Array, width: int, height: int) -> Array:
    # One axis at a time: OpenCV averages areas only if neither axis grows.
    columns = cv2.resize(tone.astype(np.float32), (width, len(tone)), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(columns, (width, height), interpolation=cv2.INTER_AREA))


def _coloured(lab: Array, subject: Array, cover: Array, most: int) -> Tracing:
    """Each cell takes the colour that covers most of it, so that edges make no blends."""
    height, width = cover.shape
    inks = _palette(lab[subject], most)
    nearest = np.argmin([color.deltaE_cie76(lab, ink) for ink in inks], axis=0)
    votes = np.array([_in_cells(subject & (nearest == n), width, height) for n in range(len(inks))])
    used = np.unique(votes.argmax(0)[cover > 0])
    # An empty cell that has to be filled takes after its neighbours.
    votes = np.array([vote + cv2.GaussianBlur(vote, (0, 0), 1) / 1000 for vote in votes[used]])
    inks = np.minimum(inks[used], (PALEST_COLOUR, np.inf, np.inf))
    rgb = cv2.cvtColor(inks[None].astype(np.float32), cv2.COLOR_Lab2RGB)[0]
    palette = tuple("#" + bytes(np.uint8((ink * 255).round())).hex() for ink in rgb)
    return Tracing(cover, palette, votes.argmax(0))


def _palette(lab: Array, most: int) -> Array:
    """Again and again, the colour that is both common and unlike those chosen so far."""
    colours, counts = _common_colours(lab, _LIKE_COLOUR)
    chosen = [int(counts.argmax())]
    while len(chosen) < most:
        distances = [color.deltaE_ciede2000(colours, colours[[n] * len(colours)]) for n in chosen]
        unlike = np.min(distances, axis=0)
        worth = counts * unlike * (unlike >= DISTINCT_COLOURS)
        if not worth.any():
            break
        chosen.append(int(worth.argmax()))
    return np.asarray(colours[chosen])
