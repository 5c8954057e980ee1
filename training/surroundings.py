"""What lies around and over a puzzle: pages, articles, buttons, cursors and rulers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np

from training.canvas import Box, Canvas, Colour, Pen
from training.fonts import random_font
from training.labels import Grid
from training.styles import Style, contrasting, opposite, random_colour

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

WORDS = (
    "the of and puzzle Daily solution grid each must with Level Easy Hard Menu Undo Check Time "
    "Score page yesterday Column number black white Settings market weather SPORT NEWS Hint city "
    "council report Game Help Restart squares answer From 12:45 No.218 85% 2019 3/10 7"
)
_POINTER = np.array([(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (6, 11), (11, 11)]) / 18


def blank_page(width: int, height: int, style: Style, rng: np.random.Generator) -> Array:
    page = np.empty((height, width, 3), np.uint8)
    page[:] = style.page
    if not style.texture:
        return page
    for grain in (2, style.cell * rng.uniform(0.2, 1.5), max(width, height) / 2):
        shape = int(height / grain) + 2, int(width / grain) + 2
        noise = rng.normal(0, style.texture * rng.random(), shape)[..., None] * rng.uniform(
            0.6, 1, 3
        )
        layer = cv2.resize(noise.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
        page = cv2.add(page, layer, dtype=cv2.CV_8U)  # type: ignore[assignment, unused-ignore]
    return page


def draw_icon(canvas: Canvas, x: float, y: float, size: float, rng: np.random.Generator) -> None:
    colour = random_colour(rng, 0.2, 0.8)
    points = int(rng.integers(3, 9))
    angles = np.arange(2 * points) * np.pi / points + rng.uniform(0, 6)
    radii = np.tile([1, rng.uniform(0.4, 1)], points) * size / 2
    star = np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None] + (x, y)
    cv2.fillPoly(canvas.pixels, [star.astype(np.int32)], colour, cv2.LINE_AA)


def draw_figure(
    canvas: Canvas, x: float, y: float, size: float, style: Style, rng: np.random.Generator
) -> None:
    """A small picture such as other puzzles have in their cells: a tree, a tent, a star, a ship."""
    if rng.random() < 0.3:
        draw_icon(canvas, x, y, size, rng)
        return
    colour = style.ink if rng.random() < 0.5 else contrasting(rng, style.board, 50)
    half = np.column_stack([rng.uniform(0.05, 0.5, 5), np.sort(rng.uniform(-0.5, 0.5, 5))])
    half[0], half[-1, 1], half[rng.integers(1, 5), 0] = (0, -0.5), 0.5, 0.45
    outline = np.concatenate([half, half[::-1] * (-1, 1)]) * size + (x, y)
    cv2.fillPoly(canvas.pixels, [outline.astype(np.int32)], colour, cv2.LINE_AA)
    if rng.random() < 0.4:
        canvas.circle(x, y - size * 0.15, size * 0.33, contrasting(rng, style.board, 50))


def draw_pixel_art(canvas: Canvas, box: Box, colour: Colour, rng: np.random.Generator) -> None:
    """A small picture of a board, as apps show beside the clues."""
    side = max(1, round(0.85 * min(box[2] - box[0], box[3] - box[1])))
    field = cv2.GaussianBlur(rng.normal(size=(int(rng.integers(8, 26)),) * 2), (0, 0), 0.8)
    mask = cv2.resize((field > 0) * np.uint8(255), (side, side), interpolation=cv2.INTER_NEAREST)
    left, top = np.rint(np.reshape(box, (2, 2)).mean(0) - side / 2).astype(int)
    canvas.stamp(mask, left, top, colour)


def draw_pointer(canvas: Canvas, x: float, y: float, size: float, colour: Colour) -> None:
    outline = (_POINTER * size + (x, y)).astype(np.int32)
    cv2.fillPoly(canvas.pixels, [outline], colour)
    cv2.polylines(canvas.pixels, [outline], True, opposite(colour), 1, cv2.LINE_AA)


def fill_margin(canvas: Canvas, area: Box, style: Style, rng: np.random.Generator) -> None:
    """Put an article, a headline or a row of buttons into an empty area."""
    left, top, right, bottom = area
    height = max(6, round(style.cell * rng.uniform(0.25, 0.8)))
    pen = Pen(random_font(rng, style.fonts), height)
    ink = contrasting(rng, style.page, 90) if style.medium == "app" else (30, 30, 30)
    buttons = style.medium == "app" and rng.random() < 0.6
    words = WORDS.split()
    y = top + height
    while y + height < bottom:
        x = left + height * rng.uniform(0, 4 if buttons else 0.3)
        while x + (width := pen.width(word := words[rng.integers(len(words))])) + height < right:
            if buttons and rng.random() < 0.4:
                draw_icon(canvas, x + width / 2, y, height * 2, rng)
            elif buttons:
                ground = random_colour(rng)
                button = x - height / 2, y - height, x + width + height / 2, y + height
                canvas.box(button, ground, style.rounding)
                canvas.text(word, x + width / 2, y, pen, opposite(ground))
            else:
                canvas.text(word, x + width / 2, y, pen, ink)
            x += width + height * (rng.uniform(1.5, 5) if buttons else 0.5)
        y += height * (rng.uniform(3, 6) if buttons else 1.8)


def draw_ruler(canvas: Canvas, grid: Grid, style: Style, rng: np.random.Generator) -> None:
    """Count every fifth line in the last row and column, or just outside them."""
    pen = Pen(style.pen.font, max(6, round(style.cell * 0.35)))
    shift = style.cell * (0.1 if rng.random() < 0.5 else 0.95)
    ink = opposite(style.board if shift < style.cell / 2 else style.page)
    last_row, last_column = len(grid.ys) - 2, len(grid.xs) - 2
    for i in range(4, last_column + 1, 5):
        x, y = grid.centre(last_row, i)
        canvas.text(str(i + 1), x, y + shift, pen, ink, 0.7)
    for i in range(4, last_row + 1, 5):
        x, y = grid.centre(i, last_column)
        canvas.text(str(i + 1), x + shift, y, pen, ink, 0.7)


def backdrop(width: int, height: int, rng: np.random.Generator) -> Array:
    """A table top, a wallpaper or a picture: blotches at several scales, with stripes or shapes."""
    field = np.zeros((height, width, 3), np.float32) + random_colour(rng, 0.1, 0.9)
    stretch = np.exp(rng.normal(0, 0.8))
    for grain in np.exp(rng.uniform(0.7, 5, 3)):
        shape = int(height / grain / stretch) + 2, int(width / grain) + 2, int(rng.choice([1, 3]))
        noise = rng.standard_normal(shape, np.float32) * np.float32(rng.uniform(0, 6) ** 2)
        field += np.atleast_3d(cv2.resize(noise, (width, height)))
    canvas, colour = Canvas(field.clip(0, 255).astype(np.uint8)), random_colour(rng)
    look, period = rng.integers(4), rng.uniform(5, 40)
    for at in np.arange(0, height, period) if look == 0 else ():
        canvas.rule((0, at, width, at), period * 0.2, colour)
    for _ in range(rng.integers(60) * (look == 1)):
        x, y = rng.uniform(0, (width, height))
        draw_icon(canvas, x, y, period * rng.uniform(1, 4), rng)
    return canvas.pixels


def over_wallpaper(picture: Array, rng: np.random.Generator) -> Array:
    """A picture shows through the board, perhaps with bright veins as clouds and marble have."""
    height, width = picture.shape[:2]
    behind = backdrop(width, height, rng)
    behind = cv2.convertScaleAbs(behind, None, gain := rng.uniform(1, 2), 90 * (1 - gain))
    if rng.random() < 0.5:
        octaves = (
            cv2.resize(rng.standard_normal((side, side), np.float32), (width, height)) / side**0.7
            for side in (3, 7, 17, 41)
        )
        veins = 255 * np.exp(-np.abs(sum(octaves)) * rng.uniform(3, 14))
        behind = np.maximum(behind // 2, veins[..., None].astype(np.uint8))
    share = rng.uniform(0.1, 0.38)
    return np.asarray(cv2.addWeighted(picture, 1 - share, behind, share, 0))


def draw_caption(
    canvas: Canvas, lanes: Sequence[Box], style: Style, rng: np.random.Generator
) -> None:
    """A line with numbers in it, just above the highest clues."""
    side, name = rng.integers(5, 40), rng.choice(WORDS.split())
    texts = (
        f"{side}x{side}",
        f"{name} {rng.integers(999)}: {side}x{side}",
        f"0{side % 10}:{side + 10}",
    )
    text, (left, top, *_) = str(rng.choice(texts)), min(lanes, key=lambda lane: lane[1])
    font = style.pen.font if rng.random() < 0.5 else random_font(rng, style.fonts)
    pen = Pen(font, max(6, round(style.pen.height * rng.uniform(0.7, 1.5))))
    x, y = left + rng.uniform(-0.7, 0.7) * pen.width(text), top - pen.height * rng.uniform(0.9, 2.2)
    canvas.box(
        (
            x - pen.width(text) / 2,
            y - pen.height * 0.7,
            x + pen.width(text) / 2,
            y + pen.height * 0.7,
        ),
        style.page,
    )
    canvas.text(text, x, y, pen, opposite(style.page))
