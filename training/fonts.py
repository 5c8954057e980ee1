"""Typefaces for drawn puzzles. `fonts.tsv` lists the files, their licences and their use."""

from __future__ import annotations

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

FontUse = Literal["train", "test", "builtin"]
"""`test` fonts are kept out of training. `builtin` is Pillow's own, and needs no package."""
_LARGE = 48
"""The height at which glyphs are reshaped."""


@dataclass(frozen=True)
class Glyph:
    """Ink as a 0..255 mask, placed from the pen position on the baseline."""

    mask: Array
    left: float
    top: float
    advance: float

    def scaled(self, across: float, down: float = 1, *, blocky: bool = False) -> Glyph:
        height, width = self.mask.shape
        size = max(1, round(width * across)), max(1, round(height * down))
        smooth = cv2.INTER_AREA if across < 1 else cv2.INTER_LINEAR
        mask = cv2.resize(self.mask, size, interpolation=cv2.INTER_NEAREST if blocky else smooth)
        return Glyph(mask, self.left * across, self.top * down, self.advance * across)

    def bolder(self, pixels: float) -> Glyph:
        """With strokes wider by up to one pixel."""
        mask = np.pad(self.mask, ((0, 1), (0, 1)))
        grown = cv2.dilate(mask, np.ones((2, 2), np.uint8))
        blend = cv2.addWeighted(mask, 1 - pixels, grown, pixels, 0)
        return Glyph(blend, self.left, self.top, self.advance)


class Typeface(Protocol):
    def __hash__(self) -> int: ...

    def glyph(self, character: str, height: int) -> Glyph:
        """The character at the size where digits are about `height` pixels tall."""


@dataclass(frozen=True)
class OutlineFont:
    path: str | None
    smooth: bool = True

    def glyph(self, character: str, height: int) -> Glyph:
        size = max(4, round(height * 100 / _render(self.path, 100, "8", True).mask.shape[0]))
        return _render(self.path, size, character, self.smooth)


@dataclass(frozen=True)
class PixelFont:
    path: str

    def glyph(self, character: str, height: int) -> Glyph:
        size = _bitmap_size(self.path)
        zoom = height / _render(self.path, size, "8", True).mask.shape[0]
        zoom = int(zoom + 0.15) or zoom
        return _render(self.path, size, character, True).scaled(zoom, zoom, blocky=zoom >= 1)


@dataclass(frozen=True)
class ReshapedFont:
    """A new typeface from an old one: heavier, slanted, and with other proportions."""

    font: OutlineFont
    seed: int

    def glyph(self, character: str, height: int) -> Glyph:
        large = _reshaped(self.font, self.seed, character)
        return large.scaled(height / _LARGE, height / _LARGE)


@lru_cache(maxsize=64)
def _reshaped(font: OutlineFont, seed: int, character: str) -> Glyph:
    rng, glyph, rim = np.random.default_rng(seed), font.glyph(character, _LARGE), _LARGE // 4
    weight, slant = rng.integers(0, 8, 2), 0.2 * (rng.random() < 0.1)
    mask = np.pad(glyph.mask, rim)
    ys, xs = np.indices(mask.shape, np.float32)
    # Weight is shared by all characters, and each has its own proportions.
    knots = np.random.default_rng([seed, ord(character)]).normal(0, 0.02 * _LARGE, (4, 4, 2))
    bent = cv2.resize(knots, mask.shape[::-1], interpolation=cv2.INTER_CUBIC)
    where = bent + np.dstack([xs + slant * (ys - ys.mean()), ys])
    mask = cv2.remap(mask, where.astype(np.float32), None, cv2.INTER_LINEAR)  # type: ignore[call-overload, unused-ignore]
    if not mask.any():
        return glyph
    stroke = 2 * np.median((depth := cv2.distanceTransform(mask, cv2.DIST_L2, 3))[depth > 0])
    weight = np.minimum(weight, max(1, round(0.22 * _LARGE - stroke)))
    mask = cv2.dilate(mask, np.ones(np.maximum(weight[::-1], 1), np.uint8))
    left, top, width, tall = cv2.boundingRect(mask)
    advance = glyph.advance + max(0, int(weight[0]) - 1)
    ink = mask[top : top + tall, left : left + width]
    return Glyph(ink, (advance - width) / 2, glyph.top + (len(glyph.mask) - tall) / 2, advance)


@lru_cache(maxsize=64)
def _open(path: str | None, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@cache
def _bitmap_size(path: str) -> int:
    for size in range(5, 40):
        try:
            _open(path, size)
        except OSError:
            continue
        return size
    raise OSError(f"{path} has no bitmap size that FreeType accepts")


@lru_cache(maxsize=200_000)
def _render(path: str | None, size: int, character: str, smooth: bool) -> Glyph:
    font = _open(path, size)
    sheet = Image.new("L", (3 * size, 3 * size))
    draw = ImageDraw.Draw(sheet)
    draw.fontmode = "L" if smooth else "1"
    draw.text((size, 2 * size), character, 255, font, anchor="ls")
    box = sheet.getbbox() or (size, size, size + 1, size + 1)
    mask = np.array(sheet.crop(box))
    return Glyph(mask, box[0] - size, box[1] - 2 * size, font.getlength(character))


def has_glyph(font: Typeface, character: str) -> bool:
    """Whether a font draws this character, and not its stand-in for a missing one."""
    drawn, missing = (font.glyph(its, 20).mask for its in (character, "\uffff"))
    return bool(drawn.any()) and not np.array_equal(drawn, missing)


@cache
def _package_files(package: str) -> Sequence[Path]:
    listed = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    return [Path(line) for line in sorted(listed.stdout.splitlines())]


@cache
def _families(use: FontUse, role: str) -> tuple[list[list[str]], Array]:
    families, weights = [], []
    for line in Path(__file__).with_name("fonts.tsv").read_text().splitlines()[1:]:
        package, pattern, its_role, weight, its_use, _ = line.split("\t")
        if (its_use, its_role) == (use, role):
            files = [str(file) for file in _package_files(package) if file.match(pattern)]
            if role == "pixel":  # FreeType finds no digits in those of most encodings.
                files = [file for file in files if has_glyph(PixelFont(file), "8")]
            if not files:
                raise FileNotFoundError(f"no font {pattern}: install Debian's {package}")
            families.append(files)
            weights.append(float(weight))
    return families, np.array(weights) / sum(weights)


def random_font(rng: np.random.Generator, use: FontUse, role: str = "print") -> Typeface:
    """A font for `print`, `pixel` displays, `hand` writing, `mono` terminals or `icon`s."""
    if use == "builtin":
        return OutlineFont(None)
    families, weights = _families(use, role)
    family = families[rng.choice(len(families), p=weights)]
    path = family[rng.integers(len(family))]
    return PixelFont(path) if role == "pixel" else OutlineFont(path)


def family_name(rng: np.random.Generator, use: FontUse, role: str = "print") -> str:
    """The name by which a browser knows a random installed font."""
    font = random_font(rng, use, role)
    assert isinstance(font, OutlineFont)
    return str(_open(font.path, 20).getname()[0])
