"""Cuts damaged scenes into the patches and targets that the digit network learns from."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.vision.reader import digit_channels as channels
from training import damage, surroundings
from training.cage_labels import draw_cage_labels
from training.canvas import Canvas, Symbol
from training.fonts import FontUse
from training.puzzles import soup_beside_lines, soup_of_counts, soup_of_digits
from training.renderer import painted
from training.scenes import draw_scene
from training.soups import random_soup
from training.styles import Medium, Style, lightness, mix, pick, random_colour, random_style, varied

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

PATCH = 80
IGNORED = -1
TURN, SYMBOL, OPERATOR = 8, 9, 10
"""Targets follow `channels` up to the size; the turn, symbol and operator are indexes."""
_HEIGHTS = (5.5, 24.0)
"""Digit heights in pixels that the network meets after straightening."""
_LABEL_HEIGHTS = (11.0, 20.0)
_SOUPS = {soup_beside_lines: 7.0, soup_of_counts: 2.3, soup_of_digits: 0.7}
_KINDS = {
    "killer": 1.5, "calcudoku": 2, "kakuro": 1.5, "futoshiki": 1.6, "sudoku": 2.2, "hitori": 1,
    "kuromasu": 1,
}  # fmt: skip
_SMALL_PRINT = ("killer", "calcudoku", "kakuro")


def patches(rng: np.random.Generator, fonts: FontUse) -> tuple[Array, Array]:
    """The network inputs that one scene gives, and their targets."""
    draw = pick(rng, {_damaged_scene: 48, _damaged_grid: 30, _damaged_labels: 22})
    image, symbols, digit_height = draw(rng, fonts)
    legible = [symbol for symbol in symbols if symbol.legible]
    centres = np.array([(s.x, s.y) for s in legible]).reshape(-1, 2)
    height = np.exp(rng.triangular(*np.log([_HEIGHTS[0], 12.5, _HEIGHTS[1]])))
    if draw is _damaged_labels:
        height = rng.uniform(*_LABEL_HEIGHTS)
    zoom = min(height / digit_height, 2.8)
    if zoom < 0.8:
        image = cv2.GaussianBlur(image, (0, 0), 0.35 / zoom)
    cuts = []
    for _ in range(min(12, 4 + int(len(centres) * (height / 12) ** 2 / 6))):
        at = rng.uniform(0, image.shape[1::-1])
        if len(centres) and rng.random() < 0.88:
            at = rng.choice(centres) + rng.normal(0, 12 / zoom, 2)
        turn = int(rng.choice(4, p=channels.TURN_SHARES))
        cuts.append(_cut(image, symbols, at, zoom, turn, rng))
    inputs, targets = zip(*cuts, strict=True)
    return np.stack(inputs), np.stack(targets)


def _damaged_grid(rng: np.random.Generator, fonts: FontUse) -> tuple[Array, list[Symbol], float]:
    kind = pick(rng, _KINDS)
    medium: Medium = "print" if rng.random() < (0.85 if kind == "sudoku" else 0.55) else "app"
    small = kind in _SMALL_PRINT and rng.random() < 0.9
    drawn = painted(rng, medium, fonts, random_soup(rng, kind, 6))
    cell = drawn.areas[0].grid.pitch
    heights = [s.height for s in drawn.symbols if s.character.isdigit()] or [cell / 2]
    height = float(np.quantile(heights, 0.25 if small else 0.7))
    if kind == "futoshiki":
        height = min(height, cell * 0.3)
    symbols = [s if s.height > 0.45 * height else replace(s, legible=False) for s in drawn.symbols]
    photographed = rng.random() < (0.8 if medium == "print" else 0.1)
    spoil = damage.as_photo if photographed else damage.as_screenshot
    # Pencil is thinner than print, and stands less blur.
    return spoil(drawn.image, height * (0.85 if small else 0.6), rng), symbols, height


def _damaged_labels(rng: np.random.Generator, fonts: FontUse) -> tuple[Array, list[Symbol], float]:
    sheet = draw_cage_labels(rng, fonts).resized(np.exp(rng.uniform(-1.3, -0.1)))
    height = float(np.median([symbol.height for symbol in sheet.symbols]))
    spoil = damage.as_photo if rng.random() < 0.5 else damage.as_screenshot
    return spoil(sheet.image, 0.65 * height, rng), sheet.symbols, height


def _harder(style: Style, rng: np.random.Generator) -> Style:
    """The style, at times with digits that are small for their cells, pale, or struck off."""
    if style.cell > 26 and rng.random() < 0.25:
        height = max(7, round(style.cell * rng.uniform(0.16, 0.33)))
        style = replace(style, pen=replace(style.pen, height=height, outline=None))
    if style.medium == "app" and rng.random() < 0.15:
        pale = mix(style.ink, random_colour(rng, 0.5, 0.8, vivid=True), rng.uniform(0.4, 0.9))
        grounds = (style.page, style.board, style.holder_colour)
        if all(abs(lightness(pale) - lightness(ground)) > 30 for ground in grounds):
            style = replace(style, ink=pale)
    if style.medium == "print" and rng.random() < 0.5:
        looks = {"slash": 4, "strike": 2, "cross": 2, "backslash": 1, "two slashes": 0.5, "ring": 1}
        style = replace(style, finished=pick(rng, looks))
    return style


def _damaged_scene(rng: np.random.Generator, fonts: FontUse) -> tuple[Array, list[Symbol], float]:
    puzzle, marks = pick(rng, _SOUPS)(rng)
    medium: Medium = (
        "print" if rng.random() < (0.8 if puzzle.players_write_digits else 0.42) else "app"
    )
    photographed = rng.random() < (0.85 if medium == "print" else 0.1)
    cell = rng.uniform(18, 46) if photographed else np.exp(rng.uniform(np.log(12), np.log(52)))
    style = _harder(random_style(rng, puzzle, medium, cell, fonts), rng)
    if cell > 22 and rng.random() < 0.4:
        style = varied(style, rng, puzzle.layout == "lines" and cell > 34 and rng.random() < 0.3)
    if medium == "print" and rng.random() < 0.6:
        # Only a board that is being played has clues struck off.
        marks = marks or ("?" * puzzle.width,) * puzzle.height
    scene = draw_scene(rng, puzzle, marks, margin=2.5, style=style)
    canvas, height = Canvas(scene.image), style.pen.height
    if scene.symbols and rng.random() < 0.12:
        # A covered digit keeps its label, so that the network learns to say "some digit".
        covered = scene.symbols[rng.integers(len(scene.symbols))]
        x, y = rng.normal((covered.x, covered.y), height * 0.2)
        if rng.random() < 0.5:
            surroundings.draw_pointer(
                canvas, x - height / 3, y - height / 2, height * 1.6, random_colour(rng)
            )
        else:
            canvas.circle(x, y, height * rng.uniform(0.3, 0.7), random_colour(rng))
    spoil = damage.as_photo if photographed else damage.as_screenshot
    return spoil(scene.image, height, rng), scene.symbols, height


def _cut(
    image: Array, symbols: list[Symbol], at: Array, zoom: float, turn: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    stretch = np.diag([np.exp(rng.normal(0, 0.07)), 1]) * zoom
    skew = np.eye(2) + rng.normal(0, 0.035, (2, 2)) * (rng.random() < 0.4)
    linear = np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), turn) @ skew @ stretch
    shift = PATCH / 2 - linear @ at
    # Symbols are placed between pixels, OpenCV at their centres.
    matrix = np.column_stack([linear, shift + linear.sum(1) / 2 - 0.5])
    quality = cv2.INTER_CUBIC if zoom > 1.25 else cv2.INTER_LINEAR
    patch = cv2.warpAffine(image, matrix, (PATCH, PATCH), None, quality, cv2.BORDER_REPLICATE)
    return channels.normalise(patch), _targets(symbols, linear, shift, turn)


def _targets(symbols: list[Symbol], linear: Array, shift: Array, turn: int) -> Array:
    side = PATCH // channels.STRIDE
    target = np.full((OPERATOR + 1, side, side), IGNORED, np.float32)
    target[channels.PRESENT] = 0
    facts = np.array(
        [
            (s.x, s.y, s.width, s.height, s.joins_previous, s.joins_next, s.handwritten,
             channels.SYMBOLS.index(s.character), s.legible)
            for s in symbols
        ]
    ).reshape(-1, 9)  # fmt: skip
    centres, sizes = facts[:, :2] @ linear.T + shift, facts[:, 2:4] @ np.abs(linear).T
    near = (np.abs(centres - PATCH / 2) < PATCH / 2 + 6).all(1)
    if not near.any():
        return target
    facts, centres, sizes = facts[near], centres[near], sizes[near]
    cut_off = (np.abs(centres - PATCH / 2) + sizes / 2 > PATCH / 2).any(1)
    extent = sizes.max(1)
    cut_off |= (facts[:, -1] == 0) | (extent < 0.8 * _HEIGHTS[0]) | (extent > 1.4 * _HEIGHTS[1])
    squares = (np.dstack(np.meshgrid(range(side), range(side))) + 0.5) * channels.STRIDE
    offsets = centres[:, None, None] - squares
    distances = np.abs(offsets).max(3)
    nearest = distances.argmin(0)
    distance = distances.min(0)
    # Squares just off a centre may or may not fire, but must name the symbol if they do.
    ring = distance < np.maximum(4.2, 0.28 * sizes.max(1))[nearest]
    core = (distance <= channels.STRIDE / 2 + 0.3) & ~cut_off[nearest]
    unsure = ring & ((distance < 0.85 * channels.STRIDE) | cut_off[nearest])
    named = ring & ~cut_off[nearest]
    target[channels.PRESENT] = np.where(core, 1, np.where(unsure, IGNORED, 0))
    target[channels.OFFSET] = np.moveaxis(centres[nearest] - squares, 2, 0) / channels.STRIDE
    target[channels.SIZE] = np.moveaxis(np.log(sizes[nearest] / channels.USUAL_HEIGHT), 2, 0)
    target[TURN] = np.where(named, turn, IGNORED)
    if turn == 0:
        flags = [channels.JOINS_PREVIOUS, channels.JOINS_NEXT, channels.HANDWRITTEN]
        known = np.moveaxis(facts[nearest, 4:8], 2, 0)
        target[[*flags, SYMBOL]] = np.where(named, known, IGNORED)
        target[OPERATOR, named] = 0
        shown = list(compress(symbols, near))
        for at in np.flatnonzero(~cut_off).tolist():
            _mark_operator(target[OPERATOR], shown[at], -offsets[at], sizes[at])
    return target


def _mark_operator(target: Array, digit: Symbol, offsets: Array, size: Array) -> None:
    """`offsets` leads from the digit's centre to that of each square."""
    if digit.operator is None:
        return
    (width, height), (across, down) = size, np.moveaxis(offsets, 2, 0)
    reach = width / 2 + (channels.OPERATOR_REACH[1] + 0.2) * height
    on_line = (np.abs(down) < 0.7 * channels.STRIDE) & (across > 0) & (across < reach)
    target[on_line] = 0
    if digit.operator:
        away = np.abs(across - digit.to_operator * height)
        target[on_line & (away < max(channels.STRIDE, 0.4 * height))] = IGNORED
        if across[0, -1] > (digit.to_operator + 0.3) * height:
            centre = on_line & (away < 0.7 * channels.STRIDE)
            target[centre] = channels.OPERATORS.index(digit.operator)
