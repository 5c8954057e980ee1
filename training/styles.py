"""Random looks for a puzzle: what newspapers print, and what apps and sites show."""

from __future__ import annotations

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np

from gridlens.solve.puzzle import Puzzle
from gridlens.solve.shapes import Shape, Stroke
from training.canvas import Colour, Pen
from training.fonts import FontUse, OutlineFont, ReshapedFont, Typeface, random_font
from training.strokes import SquareFont

Medium = Literal["print", "app"]
T = TypeVar("T")


@dataclass(frozen=True)
class Style:
    medium: Medium
    fonts: FontUse
    cell_width: float
    cell_height: float
    page: Colour
    texture: float
    board: Colour
    grid: str
    """`lines`, `dashes`, `tiles`, `checks` or `none`."""
    line: Colour
    line_width: float
    major: Colour
    major_width: float
    border_width: float
    rounding: float
    fill: Colour
    fill_inset: float
    """Pixels between a fill and its cell's edge. Below 0, fills hide the lines."""
    empty_mark: str
    """`cross`, `dot` or `colour`."""
    mark: Colour
    pen: Pen
    ink: Colour
    two_digit_ink: Colour | None
    holder: str
    """What clues stand in: `boxes`, `ragged`, `lanes`, `pills`, `stripes` or `nothing`."""
    holder_colour: Colour
    row_pitch: float | None
    """Pixels for each number of a row; None where numbers flow like text."""
    row_gap: float
    column_pitch: float
    margin: float
    commas: bool
    zero: bool
    finished: str
    """How finished clues look: `plain`, `grey`, `tint`, `strike`, `slash`, `cross` or `tick`."""
    row_sides: tuple[int, ...]
    """-1 for the left, 1 for the right; `column_sides` likewise for above and below."""
    column_sides: tuple[int, ...]
    colour_boxes: bool
    two_digit_room: float
    """The share of its box that a two-digit clue may fill. Near 1, it touches the lines."""
    circle: float
    """The radius of the rings around clues as a share of a cell, or 0."""
    block: int = 5
    """Every so many lines of a nonogram, one is heavier. At 0 none is."""
    band_gap: float = 0
    """Pixels between a nonogram's board and its clues."""
    strip: Colour | None = None
    """The colour of that gap."""
    spare_slots: int = 0
    """Lanes are deeper by so many numbers than the longest clue needs."""
    from_far_end: bool = False
    """Short clues stand at the far end of their lanes."""
    corner: str = "blank"
    """Between the bands of clues: `blank`, `ruled`, `filled`, `preview` or `title`."""
    heavy_pencil: bool = False
    highlights: bool = False
    """Some cells are selected, greyed or red."""
    rare_looks: bool = False
    """Cages, blocks and signs have a look of their own, and players note candidates."""

    @property
    def cell(self) -> float:
        return min(self.cell_width, self.cell_height)


def pick(rng: np.random.Generator, weights: Mapping[T, float]) -> T:
    shares = np.array(list(weights.values()), float)
    return list(weights)[rng.choice(len(shares), p=shares / shares.sum())]


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def random_colour(
    rng: np.random.Generator, low: float = 0, high: float = 1, vivid: bool = False
) -> Colour:
    saturation = rng.uniform(0.6, 1) if vivid else rng.choice([0, rng.random(), rng.random()])
    shade = colorsys.hls_to_rgb(rng.random(), rng.uniform(low, high), saturation)
    return round(shade[0] * 255), round(shade[1] * 255), round(shade[2] * 255)


def contrasting(
    rng: np.random.Generator, ground: Colour, least: float, vivid: bool = False
) -> Colour:
    while True:
        colour = random_colour(rng, 0.15 * vivid, 1 - 0.2 * vivid, vivid)
        if abs(lightness(colour) - lightness(ground)) >= least:
            return colour


def opposite(colour: Colour) -> Colour:
    return (0, 0, 0) if lightness(colour) > 120 else (255, 255, 255)


def _font(rng: np.random.Generator, use: FontUse, medium: Medium, height: int) -> Typeface:
    odd = 2 if medium == "app" else 0.4
    roles = {"print": 15, "pixel": odd, "square": odd, "jagged": odd / 3}
    role = pick(rng, roles | {"reshaped": 4 * (use == "train")})
    if role == "square" and use != "builtin":
        return SquareFont(int(rng.integers(1 << 30)))
    font = random_font(rng, use, "pixel" if role == "pixel" else "print")
    if role == "jagged" and isinstance(font, OutlineFont) and height >= 8:
        return replace(font, smooth=False)
    if role == "reshaped" and isinstance(font, OutlineFont):
        return ReshapedFont(font, int(rng.integers(1 << 30)))
    return font


def _is_ring(shape: Shape) -> bool:
    return isinstance(shape, Stroke) and shape.role == "clue" and len(shape.figure) > 16


def has_ringed_clues(puzzle: Puzzle) -> bool:
    if puzzle.layout != "cells":
        return False
    return any(map(_is_ring, puzzle.with_clues({"r1c1": 1}).shapes().printed()))


def random_style(
    rng: np.random.Generator, puzzle: Puzzle, medium: Medium, cell: float, fonts: FontUse
) -> Style:
    app, in_cells = medium == "app", puzzle.layout == "cells"

    def sometimes(chance: float) -> bool:
        return bool(rng.random() < chance)

    dark = app and sometimes(0.3)
    page = random_colour(rng, *((0.03, 0.3) if dark else (0.85, 1)))
    if not app:
        page = mix((250, 250, 248), page, rng.uniform(0, 0.4))
    elif sometimes(0.15):
        page = random_colour(rng, 0.3, 0.8)
    board = page if sometimes(0.5) else mix(page, (255, 255, 255), rng.random() ** 0.3)
    if app and sometimes(0.15):
        board = random_colour(rng, 0.1, 0.9)
    holders = {"boxes": 4, "ragged": 0.6, "lanes": 2.5, "nothing": 3}
    holder = pick(rng, holders | ({"pills": 2, "stripes": 1.5} if app else {}))
    holder_colour = mix(board, random_colour(rng, 0.4, 0.8), rng.choice([0, 0.15, 0.4]))
    if holder in ("pills", "stripes"):
        holder_colour = mix(page, contrasting(rng, page, 60), rng.choice([0.15, 0.3, 1]))
    ground = board if in_cells else page if holder == "nothing" else holder_colour
    ink = mix(opposite(ground), contrasting(rng, ground, 90), rng.choice([0.1, 0.1, 1]))
    strongest = mix(opposite(board), contrasting(rng, board, 70), rng.random() if app else 0.1)
    line = mix(board, strongest, rng.choice([rng.uniform(0.15, 0.5), rng.uniform(0.5, 1), 1]))
    line_width = max(rng.choice([0.7, 1, 1]), cell * rng.uniform(0.1, 0.28) ** 2)
    major_width = max(line_width, cell * rng.uniform(0.02, 0.11))

    boxed = holder in ("boxes", "ragged")
    share = rng.uniform(0.36, 0.74) if boxed or in_cells else rng.uniform(0.26, 0.68)
    height = max(min(7, round(cell * 0.6)), round(cell * share))
    pen = Pen(
        _font(rng, fonts, medium, height),
        height,
        squeeze=rng.uniform(0.7, 1.2) if sometimes(0.25) and height > 9 else 1,
        tracking=rng.uniform(-0.1, 0.06) if sometimes(0.3) else 0,
        outline=opposite(ink) if app and sometimes(0.12) and height > 9 else None,
        shadow=sometimes(0.3),
        boldness=min(1, height * rng.uniform(0.02, 0.07)) if sometimes(0.2) else 0,
    )
    two_digit_ink = contrasting(rng, ground, 60, vivid=True) if app and sometimes(0.15) else None
    flows = not boxed and sometimes(0.65 if app else 0.3)
    tightest = 0.03 if two_digit_ink else 0.14
    stretch = rng.uniform(0.85, 1.18) if app and sometimes(0.1) else 1
    own_pitch = rng.uniform(0.8, 1.05) if sometimes(0.15) else 1
    sides = pick(rng, {((-1,), (-1,)): 22, ((-1, 1), (-1, 1)): 1, ((1,), (1,)): 0.6,
                       ((1,), (-1,)): 0.4, ((-1,), (1,)): 0.4})  # fmt: skip
    return Style(
        medium=medium,
        fonts=fonts,
        cell_width=cell * stretch,
        cell_height=cell,
        page=page,
        texture=rng.uniform(3, 16) if app and sometimes(0.25) else 0,
        board=board,
        grid=pick(rng, {"lines": 14, "dashes": 0.6, "tiles": 4 * app, "checks": 1.0 * app}),
        line=line,
        line_width=line_width,
        major=mix(line, strongest, rng.random()),
        major_width=major_width,
        border_width=pick(rng, {0: app, line_width: 2, major_width: 4, major_width * 1.5: 2}),
        rounding=rng.choice([0, rng.uniform(0.05, 0.25)]) * cell,
        fill=mix(opposite(board), contrasting(rng, board, 70), rng.choice([0.15, 1])),
        fill_inset=rng.choice([-1, line_width / 2, line_width / 2 + cell * 0.07]),
        empty_mark=pick(rng, {"cross": 6, "dot": 3, "colour": 1}),
        mark=contrasting(rng, board, 50),
        pen=pen,
        ink=ink,
        two_digit_ink=two_digit_ink,
        holder=holder,
        holder_colour=holder_colour,
        row_pitch=None
        if flows
        else cell * stretch * own_pitch
        if boxed or sometimes(0.4)
        else max(height * rng.uniform(1.3, 2.2), cell * 0.5),
        row_gap=height * np.exp(rng.uniform(np.log(tightest), np.log(1.1))),
        column_pitch=cell * own_pitch if boxed or sometimes(0.3) else height * rng.uniform(1.12, 2),
        margin=0 if boxed else cell * rng.choice([0.06, rng.uniform(0.1, 0.5)]),
        commas=flows and sometimes(0.12),
        zero=sometimes(0.6),
        finished=pick(
            rng,
            {"plain": 5, "grey": 3 * app, "tint": app, "strike": 1, "slash": 1.2, "cross": 0.5,
             "tick": 0.4},
        ),
        row_sides=sides[0],
        column_sides=sides[1],
        two_digit_room=rng.uniform(0.8, 1.02),
        colour_boxes=boxed or sometimes(0.2),
        circle=rng.uniform(0.38, 0.49) if has_ringed_clues(puzzle) and sometimes(0.6) else 0,
    )  # fmt: skip


def varied(style: Style, rng: np.random.Generator, in_one_box: bool = False) -> Style:
    """The style with some of the rarer layouts and states.

    With `in_one_box`, all the numbers of a line stand in a box as large as a cell.
    """
    app, cell = style.medium == "app", style.cell

    def sometimes(chance: float) -> bool:
        return bool(rng.random() < chance)

    if sometimes(0.25):  # Hairlines, which a camera or a resize all but loses.
        faint = rng.uniform(5, 30) / max(30, abs(lightness(style.line) - lightness(style.board)))
        style = replace(style, line=mix(style.board, style.line, faint))
    elif sometimes(0.15):
        width = cell * rng.uniform(0.05, 0.14)
        style = replace(style, line_width=width, major_width=width * rng.choice([1, 1.6]))
    if sometimes(0.2):  # Nothing but the digits tells the board from the boxes of its clues.
        style = replace(style, major=style.line, border_width=style.line_width)
        style = replace(style, holder_colour=style.board, ink=opposite(style.board))
    if sometimes(0.15):  # Small print, or large cells.
        height = max(6, round(cell * rng.uniform(0.2, 0.36)))
        style = replace(style, pen=replace(style.pen, height=height, outline=None))
    if in_one_box:
        pen = replace(style.pen, height=max(6, round(cell * rng.uniform(0.17, 0.3))), outline=None)
        style = replace(style, pen=pen, holder="lanes", row_pitch=None, row_gap=pen.height * 0.3)
        style = replace(style, column_pitch=rng.uniform(1.12, 1.6) * pen.height)
        style = replace(style, margin=cell * rng.choice([0, 0.06]), commas=False)
    if app and sometimes(0.12):
        style = replace(style, cell_width=cell * np.exp(rng.uniform(-0.25, 0.45)))
    if sometimes(0.14):
        rows, columns = (pick(rng, {(-1,): 1, (1,): 2, (-1, 1): 2}) for _ in "rc")
        style = replace(style, row_sides=rows, column_sides=columns)
    if app and sometimes(0.18):  # A finished picture, which only its lanes divide.
        style = replace(style, grid="none", fill_inset=-1, empty_mark="colour")
    if sometimes(0.12):
        style = replace(style, border_width=cell * rng.uniform(0.1, 0.25))
    if sometimes(0.15):  # Filled cells merge with each other and with the border.
        style = replace(style, fill=style.major, line=style.major, fill_inset=-1)
    elif app and sometimes(0.04):  # Lines that differ from the board in hue alone.
        hue = random_colour(rng, 0.4, 0.6, vivid=True)
        red, green, blue = (
            np.clip(np.add(hue, lightness(style.board) - lightness(hue)), 0, 255)
            .astype(int)
            .tolist()
        )
        style = replace(style, line=(red, green, blue), major=(red, green, blue))
    if app and sometimes(0.12):  # Only the stripes of the lanes part a block's cells.
        style = replace(style, grid="lines", line=style.board, holder="stripes")
    gap = cell * pick(rng, {rng.uniform(0.1, 1.1): 2, 1: 1}) * sometimes(0.25 if app else 0.08)
    return replace(
        style,
        block=pick(rng, {5: 3, 0: 1}),
        band_gap=gap,
        strip=contrasting(rng, style.board, 20) if sometimes(0.7 if gap == cell else 0.3) else None,
        spare_slots=pick(rng, {0: 5, 1: 1, 3: 1}) * (not in_one_box),
        from_far_end=sometimes(0.07),
        corner=pick(rng, {"blank": 5, "ruled": 1, "filled": 2, "preview": 1.5, "title": 1}),
        rare_looks=True,
        heavy_pencil=sometimes(0.35),
        highlights=app and sometimes(0.5),
    )
