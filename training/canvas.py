"""A picture to draw on, which remembers every digit that it is given."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from training.fonts import Glyph, Typeface

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom, measured between pixels."""


@dataclass(frozen=True)
class Symbol:
    """A drawn digit, or `?` for a question mark or an empty circle."""

    character: str
    x: float
    y: float
    width: float
    height: float
    joins_previous: bool = False
    joins_next: bool = False
    handwritten: bool = False
    legible: bool = True
    """If not, a network may report it or not."""
    operator: str | None = None
    """For the last digit of a cage's label, one of the digit network's `OPERATORS`."""
    to_operator: float = 0
    """From its centre to the operator's, in its heights."""


@dataclass(frozen=True)
class Pen:
    font: Typeface
    height: int
    squeeze: float = 1.0
    tracking: float = 0.0
    outline: Colour | None = None
    shadow: bool = False
    boldness: float = 0.0

    def glyphs(self, text: str) -> list[Glyph]:
        glyphs = [self.font.glyph(character, self.height) for character in text]
        if self.boldness:
            glyphs = [glyph.bolder(self.boldness) for glyph in glyphs]
        return glyphs if self.squeeze == 1 else [glyph.scaled(self.squeeze) for glyph in glyphs]

    def width(self, text: str) -> float:
        advances = sum(self.font.glyph(c, self.height).advance for c in text) * self.squeeze
        return advances + self.tracking * self.height * (len(text) - 1)


@dataclass
class Canvas:
    pixels: Array
    symbols: list[Symbol] = field(default_factory=list)

    def end_label(self, operator: str, x: float) -> None:
        """Notes what follows the digit that was drawn last, and where."""
        last = self.symbols[-1]
        self.symbols[-1] = replace(last, operator=operator, to_operator=(x - last.x) / last.height)

    def stamp(self, mask: Array, x: int, y: int, colour: Colour, opacity: float = 1) -> None:
        top, left = max(y, 0), max(x, 0)
        area = self.pixels[top : max(y + mask.shape[0], 0), left : max(x + mask.shape[1], 0)]
        alpha = mask[top - y :, left - x :][: area.shape[0], : area.shape[1], None]
        change = (np.array(colour, np.float32) - area) * (alpha * np.float32(opacity / 255))
        area[:] = area + change + 0.5

    def box(self, box: Box, colour: Colour, radius: float = 0, opacity: float = 1) -> None:
        left, top, right, bottom = (int(np.floor(side + 0.5)) for side in box)
        if right <= left or bottom <= top:
            return
        if radius < 1 and opacity == 1:
            cv2.rectangle(self.pixels, (left, top), (right - 1, bottom - 1), colour, -1)
            return
        mask = np.full((bottom - top, right - left), 255, np.uint8)
        if (r := int(min(radius, *(side / 2 for side in mask.shape)))) >= 1:
            away = np.arange(r, 0, -1) - 0.5
            corner = np.clip(r + 0.5 - np.hypot(away[:, None], away), 0, 1) * 255
            for view in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
                view[:r, :r] = corner
        self.stamp(mask, left, top, colour, opacity)

    def rule(self, box: Box, width: float, colour: Colour) -> None:
        """A horizontal or vertical line along a box with no area. Thin ones are paler."""
        half = max(1, round(width)) / 2
        wide = box[0] - half, box[1] - half, box[2] + half, box[3] + half
        self.box(wide, colour, opacity=min(width, 1))

    def frame(self, box: Box, width: float, colour: Colour) -> None:
        left, top, right, bottom = box
        for y in (top, bottom):
            self.rule((left, y, right, y), width, colour)
        for x in (left, right):
            self.rule((x, top, x, bottom), width, colour)

    def path(self, points: Array, width: float, colour: Colour, opacity: float = 1) -> None:
        pad = round(width) + 2
        low = np.floor(points.min(0)).astype(int) - pad
        size = np.ceil(points.max(0)).astype(int) + pad - low
        mask = np.zeros(size[::-1], np.uint8)
        fixed = ((points - low - 0.5) * 16).astype(np.int32)
        cv2.polylines(mask, [fixed], False, 255, max(1, round(width)), cv2.LINE_AA, 4)
        self.stamp(mask, low[0], low[1], colour, opacity)

    def circle(self, x: float, y: float, radius: float, colour: Colour, width: int = -1) -> None:
        centre = round((x - 0.5) * 16), round((y - 0.5) * 16)
        cv2.circle(self.pixels, centre, round(radius * 16), colour, width, cv2.LINE_AA, 4)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        pen: Pen,
        colour: Colour,
        opacity: float = 1,
    ) -> None:
        """Write text centred on (x, y)."""
        x -= pen.width(text) / 2
        baseline = round(y + pen.font.glyph("8", pen.height).mask.shape[0] / 2)
        placed = []
        for glyph in pen.glyphs(text):
            placed.append((glyph.mask, round(x + glyph.left), round(baseline + glyph.top)))
            x += glyph.advance + pen.tracking * pen.height
        for mask, left, top in placed:
            if pen.outline:
                edge = max(1, round(pen.height / 10))
                grown = cv2.dilate(np.pad(mask, edge), np.ones((2 * edge + 1,) * 2, np.uint8))
                halo, shift = (mask, edge) if pen.shadow else (grown, -edge)
                self.stamp(halo, left + shift, top + shift, pen.outline, opacity)
        for i, (mask, left, top) in enumerate(placed):
            self.stamp(mask, left, top, colour, opacity)
            if text[i] in "0123456789?":
                height, width = mask.shape
                joins = text[:i][-1:].isdigit(), text[i + 1 : i + 2].isdigit()
                centre = left + width / 2, top + height / 2
                self.symbols.append(Symbol(text[i], *centre, width, height, *joins))
