"""What a person does to a printed puzzle: shading, crosses, dots and written digits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from training.canvas import Canvas, Colour
from training.handwriting import Writer
from training.styles import pick

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_PENCILS: tuple[Colour, ...] = ((55, 55, 60), (70, 70, 75), (95, 95, 100), (120, 120, 125))
_PENS: tuple[Colour, ...] = ((25, 40, 140), (20, 20, 25), (40, 70, 170), (170, 35, 45))
_SHADINGS = {"zigzag": 8, "hatch": 2, "crosshatch": 2, "loops": 2, "blob": 2, "solid": 4}
_EMPTY_MARKS: dict[str, dict[str, float]] = {
    "cross": {"cross": 8, "looped cross": 1, "slash": 1},
    "dot": {"dot": 7, "dash": 1.5, "ring": 1.5},
}
_GRAIN = np.random.default_rng(0).random((256, 256), np.float32)
"""The paper's tooth, which takes graphite unevenly."""


def _turned(points: Array, angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points @ np.array([[cos, -sin], [sin, cos]]))


def _circle(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], 1)


@dataclass(frozen=True)
class Hand:
    """One person's habits. Shapes are worked out in cells, around the cell's centre."""

    rng: np.random.Generator
    cell: float
    colour: Colour
    width: float
    grain: float
    strokes: int
    angle: float
    shading: str
    empty_mark: str
    size: float
    """From 0 to 1: how much of a cell this person's marks take."""
    shake: float

    @classmethod
    def random(cls, rng: np.random.Generator, cell: float, empty_mark: str = "cross") -> Hand:
        pencil = rng.random() < 0.6
        inks = _PENCILS if pencil else _PENS
        return cls(
            rng,
            cell,
            colour=inks[rng.integers(len(inks))],
            width=cell * rng.uniform(0.035, 0.08),
            grain=rng.uniform(0.1, 0.5) if pencil else 0.08,
            strokes=int(rng.integers(7, 18)),
            angle=rng.uniform(0, np.pi),
            shading=pick(rng, _SHADINGS),
            empty_mark=pick(rng, _EMPTY_MARKS.get(empty_mark, _EMPTY_MARKS["cross"])),
            size=rng.random(),
            shake=rng.uniform(0.015, 0.05),
        )

    def heavy(self) -> Hand:
        """Someone who presses hard, and shades over the lines."""
        size = self.rng.uniform(0.9, 1.6)
        return replace(self, width=1.5 * self.width, strokes=self.strokes + 6, size=size)

    def stroke(self, canvas: Canvas, points: Array) -> None:
        shaky = points + self.rng.normal(0, self.cell * 0.035, points.shape)
        canvas.path(shaky, self.width, self.colour, self.rng.uniform(0.7, 1))

    def shade(self, canvas: Canvas, x: float, y: float, colour: Colour | None = None) -> None:
        rng, width = self.rng, self.width * 1.5
        reach, angle = 0.35 + 0.12 * self.size, self.angle + rng.normal(0, 0.15)
        count = self.strokes + int(rng.integers(-1, 3))
        if self.shading in ("solid", "blob"):
            count, width = count + 12, width * 1.3
        zigzag = np.stack([np.linspace(-0.6, 0.6, count), 0.6 * (-1.0) ** np.arange(count)], 1)
        if self.shading == "loops":
            along = np.linspace(0, 1, 5 * count)
            paths = [_circle(along * count * 3.5) * (0.2, 0.45) + np.outer(along - 0.5, (0.6, 0))]
        elif self.shading == "hatch":
            paths = [np.array([(at, -0.6), (at, 0), (at, 0.6)]) for at in zigzag[::2, 0] * 0.8]
        elif self.shading == "crosshatch":
            paths = [zigzag, _turned(zigzag, rng.uniform(0.8, 1.6))]
        elif self.shading == "blob":
            paths = [zigzag / np.linalg.norm(zigzag, axis=1, keepdims=True) * reach * 0.85]
        else:
            paths = [zigzag]
        paths = [np.clip(_turned(path, angle), -reach, reach) for path in paths]
        if self.shading == "solid":
            paths.append(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * reach * 0.95)
        x, y = rng.normal((x, y), self.cell * 0.02)
        self._draw(canvas, paths, (x, y), width, colour or self.colour, rng.uniform(0.6, 1))

    def mark_empty(self, canvas: Canvas, x: float, y: float) -> None:
        rng, width = self.rng, self.width
        size = np.clip(self.size + rng.normal(0, 0.15), 0, 1)
        reach = (0.17 + 0.23 * size) * rng.uniform(0.85, 1.1, 2)
        down, up = (np.array([(-1, -slope), (0, 0), (1, slope)]) * reach for slope in (1, -1))
        if self.empty_mark == "dot":
            paths, width = [up[::2] * (0.2 * size, 0)], self.cell * (0.09 + 0.15 * size)
        else:
            paths = {
                "cross": [down, up],
                "looped cross": [np.concatenate([down, [(reach[0] * 1.1, 0)], up[::-1]])],
                "slash": [up],
                "dash": [up * (0.7, 0.1)],
                "ring": [_circle(np.linspace(0, 6.5, 11) + self.angle) * reach * 0.75],
            }[self.empty_mark]
        lean = rng.normal(0, 0.12)
        x, y = rng.normal((x, y), self.cell * 0.05)
        paths = [_turned(path, lean) for path in paths]
        self._draw(canvas, paths, (x, y), width, self.colour, rng.uniform(0.75, 1))

    def _draw(
        self,
        canvas: Canvas,
        paths: list[Array],
        centre: tuple[float, float],
        width: float,
        colour: Colour,
        pressure: float,
    ) -> None:
        """Draw shaky paths at twice the size, since OpenCV's thin lines come out too bold."""
        side = 2 * round(0.7 * self.cell)
        left, top = round(centre[0]) - side // 2, round(centre[1]) - side // 2
        mask = np.zeros((2 * side, 2 * side), np.uint8)
        for path in paths:
            shake = self.shake / (2 if self.empty_mark == "ring" else 1)
            points = (path + self.rng.normal(0, shake, path.shape)) * self.cell + centre
            fixed = ((points - (left, top)) * 2).astype(np.int32)
            cv2.polylines(mask, [fixed], False, 255, max(2, round(2 * width)))
        row, column = self.rng.integers(len(_GRAIN) - 32, size=2)
        tooth = cv2.resize(_GRAIN[row : row + 32, column : column + 32], (side, side))
        cover = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
        canvas.stamp(cover * (1 - self.grain * tooth), left, top, colour, pressure)

    def write(self, canvas: Canvas, digit: str, x: float, y: float, height: int) -> None:
        writer = Writer.random(self.rng, self.cell, "builtin", real=False)
        replace(writer, colour=self.colour).write_number(canvas, digit, x, y, height)
