"""Draws the number kinds as papers and apps do, with walls, cages, blocks, signs and colours."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np

from gridlens.shared.structure import Cell
from gridlens.solve import Puzzle
from training.canvas import Box, Canvas, Colour, Pen
from training.cell_labels import CellLabels
from training.fonts import FontUse, OutlineFont, Typeface, has_glyph, random_font
from training.handwriting import Writer
from training.labels import Grid
from training.styles import contrasting, mix, opposite, pick

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

CELL = 96
"""Pixels a cell, enough to draw hairlines that a camera or a resize then reduces."""
Owners = Mapping[Cell, int]
_STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))
OPERATOR_STROKES: dict[str, Sequence[Sequence[tuple[float, float]]]] = {
    "+": [((-1, 0), (1, 0)), ((0, -1), (0, 1))],
    "-": [((-1, 0), (1, 0))],
    "*": [((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))],
    "/": [((-1, 0), (1, 0)), ((0, -0.9), (0, -0.75)), ((0, 0.75), (0, 0.9))],
}
"""As strokes, since few fonts have them all."""
_OPERATOR_SETS = {"": 1.0, "+−×÷": 4.0, "+–×÷": 1.0, "+-x/": 1.0, "+-×:": 0.5}  # noqa: RUF001


@dataclass(frozen=True)
class Look:
    """Lengths are in cells."""

    font: Typeface = OutlineFont(None)  # noqa: RUF009
    paper: Colour = (255, 255, 255)
    ink: Colour = (20, 20, 20)
    line: Colour = (90, 90, 90)
    thin: float = 0.02
    thick: float = 0.065
    digit: float = 0.5
    label: float = 0.2
    coloured: bool = False
    """Regions and a Killer's cages have colours instead of lines, and diagonals are shaded."""
    inset: float = 0.09
    dash: float = 0.14
    """The period of outlines and diagonals. At 0 they are solid."""
    gap: float = 0.36
    sign: float = 0.16
    block: float = 0.25
    """How dark a Kakuro's blocks are, from 0 to 1."""
    white_triangles: bool = False
    all_split: bool = False
    """Blocks without a sum have a diagonal too."""
    operators: str = ""
    """The characters for `+-*/`. Those that the font lacks are drawn."""
    label_on_outline: bool = False
    tiles: Colour | None = None
    """A Futoshiki's boxes are filled with this, and have no outline."""
    arrowheads: bool = False
    wall: Colour | None = None
    """The colour of walls, outlines and diagonals, if it is not that of the ink."""
    stroke: float = 0
    """The width of outlines and diagonals, which is at least a pixel."""
    all_outlined: bool = False
    """A Calcudoku's cages have outlines too, in place of walls."""
    walled_colours: bool = False
    hue: float = 0
    saturation: float = 0.25
    sign_weight: float = 1.3
    """As a multiple of `thin`."""
    sign_depth: float = 0.24
    sign_boxes: float = 0
    """The side of a box that stands in every gap for a sign, as a share of the gap."""
    diagonal_reach: float = 0.5
    """From the middle of a block."""
    summed_block: float | None = None
    """How dark the blocks with a sum are, if they differ from the others."""
    inked_diagonals: bool = False
    """Diagonals have the colour of lines, even where sums are white."""
    walled_blocks: bool = False
    sum_offset: float = 0.22
    dash_share: float = 0.5
    rounding: float = 0
    """Of the corners of outlines, which are then solid."""
    cage_fill: float = 0
    """The opacity of a colour within rounded outlines, which then have no line."""
    label_ink: Colour | None = None
    selected_cage: Colour | None = None
    """One cage or region has a heavier border in this colour."""


def random_look(rng: np.random.Generator, fonts: FontUse, screen: bool = False) -> Look:
    paper = mix((255, 255, 255), (225, 218, 200), rng.random() * (not screen))
    ink = mix((0, 0, 0), (40, 50, 110) if screen else (60, 60, 60), rng.random())
    if dark := screen and rng.random() < 0.2:
        paper, ink = (32, 34, 40), (230, 230, 230)
    thin = rng.uniform(0.012, 0.028)
    return Look(
        random_font(rng, fonts), paper, ink, mix(ink, paper, rng.uniform(0, 0.55)), thin,
        thick=thin * 2 + rng.uniform(0.01, 0.04), digit=rng.uniform(0.4, 0.6),
        label=rng.uniform(0.16, 0.25), coloured=not dark and rng.random() < 0.2,
        inset=rng.uniform(0.08, 0.12), dash=rng.uniform(0.08, 0.2) * (rng.random() < 0.85),
        gap=rng.uniform(0.28, 0.48) * (rng.random() < 0.8), sign=rng.uniform(0.12, 0.2),
        block=pick(rng, {1.0: 3, 0.7: 1, 0.35: 2, 0.18: 2}), white_triangles=rng.random() < 0.2,
        all_split=rng.random() < 0.2, operators=pick(rng, _OPERATOR_SETS),
        label_on_outline=rng.random() < 0.4, arrowheads=rng.random() < 0.12,
        tiles=mix(paper, ink, rng.uniform(0.1, 0.3)) if screen and rng.random() < 0.4 else None,
    )  # fmt: skip


def varied_look(look: Look, rng: np.random.Generator) -> Look:
    """The look with some of the rarer ways to draw a structure."""

    def sometimes(chance: float) -> bool:
        return bool(rng.random() < chance)

    if sometimes(0.25):
        look = replace(look, wall=contrasting(rng, look.paper, 60))
    if sometimes(0.25):  # Walls are no wider than other lines, which are pale or missing.
        line = mix(look.paper, look.ink, rng.choice([0, 0.1, 0.25]))
        look = replace(look, line=line, thick=max(look.thin, 0.025))
        if sometimes(0.5):  # A large screenshot's hairlines, once it is reduced.
            wall = mix(look.paper, look.ink, rng.uniform(0.25, 0.6))
            look = replace(look, wall=wall, line=mix(look.paper, wall, rng.uniform(0.05, 0.3)))
    merged = sometimes(0.2)  # Black blocks, which black lines join.
    return replace(
        look,
        line=look.ink if merged and not look.wall else look.line,
        white_triangles=sometimes(0.5 if merged else 0.2),
        thick=min(look.thick, 0.13) * rng.uniform(0.8, 1.2),
        label=rng.uniform(0.1, 0.33),
        inset=rng.uniform(0.03, 0.13),
        rounding=rng.uniform(0.01, 0.2) * sometimes(0.35),
        cage_fill=rng.uniform(0.2, 0.5) * sometimes(0.25),
        label_ink=contrasting(rng, look.paper, 80, vivid=True) if sometimes(0.2) else None,
        selected_cage=contrasting(rng, look.paper, 70) if sometimes(0.12) else None,
        dash=look.dash * rng.uniform(0.6, 1.4),
        stroke=rng.choice([0, rng.uniform(0.02, 0.04)]),
        all_outlined=sometimes(0.3),
        walled_colours=sometimes(0.4),
        hue=rng.random(),
        saturation=rng.uniform(0.1, 0.5),
        gap=rng.triangular(0.15, 0.48, 0.62) * sometimes(0.8),
        sign=rng.uniform(0.08, 0.26),
        sign_weight=rng.uniform(1, 2.5),
        sign_depth=rng.uniform(0.13, 0.3),
        sign_boxes=rng.uniform(0.65, 0.95) * sometimes(0.2),
        diagonal_reach=rng.choice([0.5, 0.5, 0.4]),
        block=1 if merged else pick(rng, {1: 1, rng.uniform(0.12, 0.8): 5}),
        summed_block=rng.uniform(0, 0.25) * sometimes(0.7) if sometimes(0.35) else None,
        inked_diagonals=sometimes(0.4),
        walled_blocks=sometimes(0.2),
        all_split=sometimes(0.3),
        sum_offset=rng.uniform(0.19, 0.28),
        dash_share=rng.uniform(0.3, 0.7),
    )


PLAIN = Look()


class Painter:
    """Draws a puzzle's lines, cages, blocks and signs on a grid. Numbers in cells come apart."""

    def __init__(self, canvas: Canvas, grid: Grid, look: Look) -> None:
        self.canvas, self.grid, self.look = canvas, grid, look
        self.cells, self.cell, self.gap = grid.cells(), grid.pitch, 0.0
        self.labels, self.wall = CellLabels.blank(*grid.shape), look.wall or look.ink

    def draw(self, puzzle: Puzzle) -> None:
        data, look = puzzle.to_json(), self.look
        regions = getattr(puzzle, "regions", None)
        cages = data.get("cages", [])
        caged = {tuple(cell): n for n, cage in enumerate(cages) for cell in cage["cells"]}
        walled = {(r, c): regions[r][c] for r, c in self.cells} if regions else caged
        if "less" in data:
            self.gap = self.labels["gap"][:] = look.gap
            self._signs(data["less"])
        elif puzzle.kind == "kakuro":
            self._blocks(data["grid"], cages)
        elif look.coloured and "regions" in data:
            self._colours(walled)
            self._rules(walled if look.walled_colours else dict.fromkeys(self.cells, 0))
        else:
            if look.coloured and cages and (regions or look.walled_colours):
                self._colours(caged)
            if data.get("diagonals"):
                self._diagonals(puzzle.height)
            outlined = bool(cages and (regions or look.all_outlined)) and not look.coloured
            self._rules(dict.fromkeys(self.cells, 0) if outlined and not regions else walled)
            if outlined:
                self._outlines(caged)
            if look.selected_cage and cages and not outlined and not regions:
                self._select(caged, look.selected_cage)
            for cage in cages:
                self._label(cage, look.inset if outlined else look.thick / 2)

    def write(self, entries: Mapping[Cell, str], writer: Writer) -> None:
        """Add the player's numbers."""
        size = self.cell * (1 - self.gap)
        for cell, text in entries.items():
            x, y = writer.rng.normal(self.grid.centre(*cell), 0.04 * size)
            height = size * writer.rng.uniform(0.42, 0.56)
            writer.write_number(self.canvas, text, x, y + 0.06 * size, height)

    def _pen(self, height: float) -> Pen:
        return Pen(self.look.font, max(4, round(height * self.cell)))

    def print_numbers(self, puzzle: Puzzle) -> None:
        data = puzzle.to_json()
        grid, box = data["grid"], (1 - self.gap) * (0.85 if data.get("cages") else 1)
        for r, c in self.cells:
            if (number := grid[r][c]) > 0:
                pen = self._pen(self.look.digit * box * (0.8 if len(grid) > 9 else 1))
                self.canvas.text(str(number), *self.grid.centre(r, c), pen, self.look.ink)

    def _borders(self, owners: Owners, inset: float = 0) -> Iterator[Box]:
        for r, c in self.cells:
            ends = np.array([owners.get((r + y, c + x)) != owners[r, c] for y, x in _STEPS])
            left, top, right, bottom = self.grid.cell(r, c) + inset * self.cell * ends * (
                1,
                1,
                -1,
                -1,
            )
            sides = [(left, top, left, bottom), (left, top, right, top)]
            sides += [(right, top, right, bottom), (left, bottom, right, bottom)]
            yield from (side for side, drawn in zip(sides, ends, strict=True) if drawn)

    def _rules(self, owners: Owners) -> None:
        for cell in self.cells:
            self.canvas.frame(self.grid.cell(*cell), self.look.thin * self.cell, self.look.line)
        self.walls(owners, outer=True)

    def walls(self, owners: Owners, outer: bool = False) -> None:
        left, top, right, bottom = self.grid.outline
        self.labels.borders("walls", owners)
        for side in self._borders(owners):
            on_outline = side[0] == right or side[2] == left or side[1] == bottom or side[3] == top
            if outer or not on_outline:
                self.canvas.rule(side, self.look.thick * self.cell, self.wall)

    def _dashed(self, side: Box) -> None:
        start, end, dash = np.array(side[:2]), np.array(side[2:]), self.look.dash
        dashes = round(float(np.hypot(*(end - start))) / (dash * self.cell)) if dash else 1
        width = max(1, self.look.stroke * self.cell)
        for at in range(dashes):
            shares = (
                at + 0.5 + np.array([[-0.5], [0.5]]) * (self.look.dash_share if dash else 1)
            ) / dashes
            self.canvas.path(start + (end - start) * shares, width, self.wall, 0.9)

    def _outlines(self, owners: Owners) -> None:
        self.labels.borders("outlines", owners)
        if self.look.rounding:
            for owner in dict.fromkeys(owners.values()):
                self._rounded([cell for cell in self.cells if owners[cell] == owner], owner)
            return
        for side in self._borders(owners, self.look.inset):
            self._dashed(side)

    def _rounded(self, cage: list[Cell], number: int) -> None:
        look, first = self.look, np.min(cage, axis=0)
        mask = np.zeros(np.ptp(cage, axis=0) + 3, np.uint8)
        mask[tuple((cage - first + 1).T)] = 255
        step = np.diff(self.grid.cell(0, 0)[::2])[0], np.diff(self.grid.cell(0, 0)[1::2])[0]
        large = cv2.resize(mask, None, fx=step[0], fy=step[1], interpolation=cv2.INTER_NEAREST)
        smooth = cv2.blur(large, (2 * round(look.rounding * self.cell) + 1,) * 2) > 127
        depth: Array = cv2.distanceTransform(smooth.view(np.uint8), cv2.DIST_L2, 3)
        depth -= max(1.5, look.inset * self.cell)
        left, top = np.rint(np.subtract(self.grid.cell(*first)[:2], step)).astype(int)
        if look.cage_fill:
            colour = self._hue(number % 5, 0.7)
            self.canvas.stamp(255 * depth.clip(0, 1), left, top, colour, look.cage_fill)
        else:
            line = max(1, look.stroke * self.cell) / 2 + 0.5 - np.abs(depth - 0.5)
            self.canvas.stamp(255 * line.clip(0, 1), left, top, self.wall)

    def _select(self, owners: Owners, colour: Colour) -> None:
        chosen = owners[self.cells[len(self.cells) // 2]]
        within = {cell: owners[cell] == chosen for cell in self.cells}
        left, top, right, bottom = self.grid.outline
        for side in self._borders(within):
            if left < side[2] and side[0] < right and top < side[3] and side[1] < bottom:
                self.canvas.rule(side, (self.look.thick + 0.03) * self.cell, colour)

    def _hue(self, number: int, saturation: float) -> Colour:
        hue = (self.look.hue + 0.382 * number) % 1
        red, green, blue = colorsys.hsv_to_rgb(hue, saturation, 250)
        return int(red), int(green), int(blue)

    def _colours(self, owners: Owners) -> None:
        """Neighbouring owners get different hues."""
        hues: dict[int, int] = {}
        for owner in dict.fromkeys(owners.values()):
            its = [cell for cell in self.cells if owners[cell] == owner]
            near = {hues.get(owners.get((r + y, c + x), -1)) for r, c in its for y, x in _STEPS}
            hues[owner] = next(hue for hue in count() if hue not in near)
            for cell in its:
                self.canvas.box(self.grid.cell(*cell), self._hue(hues[owner], self.look.saturation))

    def _diagonals(self, side: int) -> None:
        left, top, right, bottom = self.grid.outline
        if not self.look.coloured:
            self._dashed((left, top, right, bottom))
            self._dashed((left, bottom, right, top))
            np.fill_diagonal(self.labels["diagonals"][..., 0], 1)
            np.fill_diagonal(self.labels["diagonals"][::-1, :, 1], 1)
            return
        for r, c in self.cells:
            if c in (r, side - 1 - r):
                self.canvas.box(self.grid.cell(r, c), mix(self.look.paper, self.look.ink, 0.16))

    def _label(self, cage: Mapping[str, Any], inset: float) -> None:
        op = cage.get("op") if len(cage["cells"]) > 1 else None
        text, pen, look = str(cage["target"]), self._pen(self.look.label), self.look
        ink, follows = look.label_ink or look.ink, op if op in OPERATOR_STROKES else ""
        typeset = dict(zip(OPERATOR_STROKES, look.operators, strict=False)).get(op or "")
        if typeset and has_glyph(look.font, typeset):
            text, op = text + typeset, None
        operator = pen.height * (op in OPERATOR_STROKES)
        pen = replace(pen, squeeze=min(1, (0.8 * self.cell - operator) / pen.width(text)))
        left, top = np.add(self.grid.cell(*cage["cells"][0])[:2], (inset + 0.045) * self.cell)
        if look.label_on_outline and inset == look.inset:
            left, top = left - 0.06 * self.cell, top - 0.06 * self.cell
            clear = left - 2, top - 2, left + pen.width(text) + 3, top + pen.height + 3
            self.canvas.box(clear, look.paper)
        y, self.labels["labels"][(*cage["cells"][0], 0)] = top + pen.height / 2, 1
        self.canvas.text(text, left + pen.width(text) / 2, y, pen, ink)
        end = left + pen.width(text)
        self.canvas.end_label(follows, end + (operator or -pen.width(text[-1])) / 2)
        for stroke in OPERATOR_STROKES.get(op or "", ()):
            centre = end + 0.5 * pen.height, y
            self.canvas.path(centre + 0.36 * pen.height * np.array(stroke), pen.height / 10, ink)

    def _signs(self, less: list[list[int]]) -> None:
        look = self.look
        for cell in self.cells if look.gap else ():
            box = self.grid.cell(*cell, look.gap / 2 * self.cell)
            if look.tiles:
                self.canvas.box(box, look.tiles)
            else:
                self.canvas.frame(box, 1.3 * look.thin * self.cell, look.ink)
        for r, c in self.cells if look.sign_boxes and look.gap > 0.3 else ():
            half = look.sign_boxes * look.gap / 2 * self.cell
            for other in (its for its in ((r + 1, c), (r, c + 1)) if its in self.cells):
                x, y = np.add(self.grid.centre(r, c), self.grid.centre(*other)) / 2
                self.canvas.box((x - half, y - half, x + half, y + half), look.tiles or look.paper)
                self.canvas.frame((x - half, y - half, x + half, y + half), 1, look.line)
        if not look.gap:
            self._rules(dict.fromkeys(self.cells, 0))
        for r, c, other_r, other_c in less:
            small, large = (np.array(self.grid.centre(*at)) for at in ((r, c), (other_r, other_c)))
            opening, depth = large - small, (look.gap or 0.3) * look.sign_depth
            arms = [depth * opening + side * look.sign * 0.75 * opening[::-1] for side in (1, -1)]
            points = (small + large) / 2 + np.array([arms[0], -depth * opening, arms[1]])
            self.canvas.path(points, look.sign_weight * min(look.thin, 0.04) * self.cell, self.wall)
            self.labels.sign((r, c), (other_r, other_c), True)
            if look.arrowheads:
                cv2.fillPoly(self.canvas.pixels, [points.astype(np.int32)], self.wall, cv2.LINE_AA)

    def _blocks(self, grid: list[list[int]], runs: list[Mapping[str, Any]]) -> None:
        look, canvas = self.look, self.canvas
        ground = mix(look.paper, look.ink, look.block)
        summed = (
            ground if look.summed_block is None else mix(look.paper, look.ink, look.summed_block)
        )
        ink = look.ink if look.white_triangles else opposite(summed)
        is_plain = look.inked_diagonals and look.block < 0.7
        for r, c in self.cells:
            if grid[r][c] < 0:
                canvas.box(self.grid.cell(r, c), ground)
                self.labels["block"][r, c] = 1
                if look.all_split:
                    self._split((r, c), look.ink if is_plain else opposite(ground))
        for run in runs:
            (r, c), second = run["cells"][:2]
            across = second[0] == r
            block = (r, c - 1) if across else (r - 1, c)
            left, top, right, bottom = self.grid.cell(*block)
            if summed != ground and not self.labels["labels"][block].any():
                canvas.box(self.grid.cell(*block), summed)
            if look.white_triangles:
                corners = [(left, top), (right, bottom), (right, top) if across else (left, bottom)]
                cv2.fillPoly(canvas.pixels, [np.array(corners, np.int32)], look.paper, cv2.LINE_AA)
            self._split(block, look.ink if is_plain else ink)
            self.labels["labels"][(*block, 3 if across else 1)] = 1
            (x, y), away = (
                self.grid.centre(*block),
                look.sum_offset * self.cell * (1 if across else -1),
            )
            text, pen = str(run["target"]), self._pen(look.label + 0.04)
            pen = replace(pen, squeeze=min(1, 0.42 * self.cell / pen.width(text)))
            canvas.text(text, x + away, y - away, pen, ink)
        self._rules({(r, c): look.walled_blocks and grid[r][c] < 0 for r, c in self.cells})

    def _split(self, block: Cell, ink: Colour) -> None:
        corners, share = np.reshape(self.grid.cell(*block), (2, 2)), 0.5 - self.look.diagonal_reach
        ends = corners + share * (corners[::-1] - corners)
        self.canvas.path(ends, self.look.thin * self.cell, ink)
        self.labels["diagonals"][(*block, 0)] = 1


def printed_alone(puzzle: Puzzle, look: Look = PLAIN, margin: float = 0.8) -> Painter:
    """A large, clean print of one puzzle, to which more can be added."""
    xs, ys = (np.rint(CELL * (margin + np.arange(n + 1))) for n in (puzzle.width, puzzle.height))
    size = round(ys[-1] + ys[0]), round(xs[-1] + xs[0]), 3
    painter = Painter(Canvas(np.full(size, look.paper, np.uint8)), Grid(xs, ys), look)
    painter.draw(puzzle)
    painter.print_numbers(puzzle)
    return painter


def draw_puzzle(puzzle: Puzzle, look: Look = PLAIN, margin: float = 0.8) -> tuple[Array, Array]:
    """The page, and the nodes of the grid on it."""
    painter = printed_alone(puzzle, look, margin)
    return painter.canvas.pixels, painter.grid.nodes
