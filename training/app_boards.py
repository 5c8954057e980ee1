"""The HTML and CSS of a puzzle's board, in a random one of the ways that apps build theirs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import isqrt
from typing import Any

import numpy as np

from gridlens.solve.puzzle import Board, Cell, Puzzle
from gridlens.vision.reader.cell_channels import Content, Shape
from training.canvas import Colour
from training.cell_labels import UNKNOWN, CellLabels
from training.styles import contrasting, has_ringed_clues, mix, opposite, pick, random_colour

_SIDES = {"top": (-1, 0), "left": (0, -1), "bottom": (1, 0), "right": (0, 1)}
_SUMS = ((0, 1), 3, "left:auto;right:2px"), ((1, 0), 1, "top:auto;bottom:2px")
"""For a Kakuro's runs across and down: their way, and the corner and style of their sums."""
_SHAPES = {"": Shape.PLAIN, "·": Shape.DOT, "•": Shape.DOT}
"""Of the characters that mark a cell as empty. The others are crosses."""


def css(colour: Colour, opacity: float = 1) -> str:
    return "rgba({},{},{},{:.2f})".format(*colour, opacity)


@dataclass(frozen=True)
class Theme:
    page: Colour
    tile: Colour
    line: Colour
    wall: Colour
    ink: Colour
    accent: Colour
    cell: int

    @classmethod
    def random(cls, rng: np.random.Generator, largest_cell: int) -> Theme:
        page = random_colour(rng, *pick(rng, {(0.9, 1): 5, (0.03, 0.25): 2.5, (0.3, 0.85): 2}))
        near = mix(page, opposite(page), rng.uniform(0.05, 0.3))
        tile = pick(rng, {(255, 255, 255): 3, page: 2, near: 2, random_colour(rng): 1.5})
        wall = pick(rng, {opposite(tile): 2, contrasting(rng, tile, 50): 2})
        line = mix(tile, wall, pick(rng, {1: 2, rng.uniform(0.1, 0.7): 5}))
        ink = pick(rng, {opposite(tile): 3, contrasting(rng, tile, 80): 1})
        accent = contrasting(rng, tile, 40, vivid=True)
        return cls(page, tile, line, wall, ink, accent, int(largest_cell * rng.uniform(0.58, 1)))


class BoardMarkup:
    """Cells have the class `cell`, in reading order, and the numbers of a lane lie in a `clue`."""

    def __init__(
        self, rng: np.random.Generator, puzzle: Puzzle, marks: Board | None, theme: Theme
    ) -> None:
        self.rng, self.puzzle, self.marks, self.theme = rng, puzzle, marks, theme
        self.data, self.in_lines = puzzle.to_json(), puzzle.layout == "lines"
        self.build = pick(rng, {"ruled": 6, "bordered": 2, "tiles": 4, "bevels": 1, "shades": 0.7})
        self.gap = {
            "ruled": pick(rng, {1: 6, 2: 2, 3: 1}),
            "bordered": pick(rng, {0: 3, 1: 1, 2: 1}),
            "tiles": round(theme.cell * rng.uniform(0.22, 0.6) ** 2),
        }.get(self.build, 0)
        if "less" in self.data:
            self.build = pick(rng, {"bordered": 2, "tiles": 1})
            self.gap = round(theme.cell * rng.uniform(0.2, 1.05))
        self.block_gap = pick(rng, {0: 3, 1: 3, 2: 3, round(theme.cell * rng.uniform(0.1, 0.3)): 2})
        self.width = round(theme.cell * pick(rng, {1: 7, rng.uniform(0.8, 1.45): 1.5}))
        self.selected = (int(rng.integers(puzzle.height)), int(rng.integers(puzzle.width)))
        self.lit = pick(rng, {"nothing": 4, "cell": 1, "lines": 2, "many": 1, "boxes": 1})
        self.crossed = pick(rng, {"✕": 3, "×": 2, "x": 1, "·": 2, "•": 1, "": 2, "\uf00d": 1})  # noqa: RUF001
        self.notes = rng.choice([0, 0, 0.3, 1]) * bool(marks) * puzzle.players_write_digits
        self.note_order = pick(rng, {"": 3, "flowing": 1})
        self.hues = [random_colour(rng, 0.6, 0.9, vivid=True) for _ in range(9)]
        self.cages = {
            tuple(c): n for n, its in enumerate(self.data.get("cages", ())) for c in its["cells"]
        }
        self.cage_look = "walls"
        if self.cages or "regions" in self.data:
            outlines = {"killer": 12, "calcudoku": 1.5}.get(puzzle.kind, 0)
            self.cage_look = pick(
                rng, {"walls": 5 * (puzzle.kind != "killer"), "outlines": outlines, "colours": 1.2}
            )
        self.labels = CellLabels.blank(puzzle.height, puzzle.width)
        self.labels["gap"][:] = self.gap / (theme.cell + self.gap) * (self.build != "ruled")

    def _sometimes(self, chance: float) -> bool:
        return bool(self.rng.random() < chance)

    def _tile_looks(self) -> dict[str, str]:
        rng, theme = self.rng, self.theme
        line, tiles = css(theme.line), self.build == "tiles"
        light, dark = mix(theme.tile, (255, 255, 255), 0.5), mix(theme.tile, theme.wall, 0.2)
        shine = f"linear-gradient({css(light)},{css(dark)})"
        bevel = pick(rng, {"outset": 3, "inset": 1, "ridge": 1})
        shadows = f"0 1px 3px {css(theme.wall, 0.6)}", f"inset 0 0 0 99px {css(theme.wall, 0.15)}"
        shadow = str(rng.choice([*shadows, "none"])) if tiles else "none"
        borders = {
            "bordered": f"{pick(rng, {1: 4, 2: 1})}px solid {line}",
            "bevels": f"{rng.integers(2, 4)}px {bevel} {line}",
            "tiles": f"1px solid {line}" if shadow == "none" else "none",
        }
        return {
            "tile": pick(rng, {css(theme.tile): 7, css(theme.tile, 0.7): 1, shine: 1}),
            "radius": f"{pick(rng, {0: 2, int(rng.integers(8, 30)): 5, 50: 0.6}) * tiles}%",
            "border": borders.get(self.build, "none"),
            "shadow": shadow,
            "ground": line if self.build == "ruled" else pick(rng, {"none": 3, line: 1}),
            "between-blocks": "none" if tiles else css(theme.wall),
        }

    def variables(self) -> dict[str, str]:
        """For apps.css."""
        rng, theme, cell, tile = self.rng, self.theme, self.theme.cell, self.theme.tile
        lane = pick(rng, {tile: 3, mix(tile, random_colour(rng), rng.uniform(0.1, 1)): 4})
        block, over_lines = mix(tile, theme.wall, rng.uniform(0.2, 1)), self.build == "ruled"
        summed = pick(rng, {block: 3, tile: 1, mix(tile, block, 0.2): 1})
        colours = {
            "wall": theme.wall, "ink": theme.ink, "lane": lane, "lane-text": opposite(lane),
            "block": block, "summed": summed, "sum": opposite(summed),
            "shade": mix(tile, theme.wall, rng.uniform(0.08, 0.3)),
            "lit": mix(tile, theme.accent, rng.uniform(0.1, 0.6)),
            "entry": mix(tile, theme.accent, rng.uniform(0.6, 1)),
            "crossed": tile if self.crossed else contrasting(rng, tile, 25),
            "fill": pick(rng, {opposite(tile): 2, contrasting(rng, tile, 50): 2}),
        }  # fmt: skip
        lengths = {
            "digit": cell * rng.uniform(0.28, 0.85),
            "small": cell * rng.uniform(0.2, 0.38),
            "frame": pick(rng, {0: 2, 1: 1, 2: 3, 3: 2, cell // 4: 0.6}),
            "frame-offset": pick(rng, {0: 4, 3: 1}),
            "fill-inset": pick(rng, {-self.gap * over_lines: 1, 0: 4, 2: 1, cell // 6: 0.5}),
            "cage-inset": cell * rng.uniform(0.03, 0.11),
            "clue-gap": cell * rng.uniform(0.08, 0.45),
            "clue-padding": cell * rng.uniform(0, 0.16),
        }
        return {
            **self._tile_looks(),
            **{name: css(colour) for name, colour in colours.items()},
            **{name: f"{length:.1f}px" for name, length in lengths.items()},
            "stripe": css(theme.wall, rng.choice([0, 0, 0.12])),
            "cursor": f"{rng.integers(4)}px solid {css(theme.accent)}",
            "done": pick(rng, {"none": 2, "line-through": 1}),
            "cage-ink": css(pick(rng, {theme.wall: 3, theme.line: 1, theme.accent: 1})),
            "cage-radius": f"{pick(rng, {0: 3, cell // 6: 1})}px",
            "label": css(pick(rng, {theme.ink: 3, theme.accent: 1})),
            "note-opacity": str(rng.choice([0.6, 1])),
            "cage": pick(rng, {"dashed": 3, "dotted": 2, "solid": 1}),
        }

    def _tracks(self, count: int, size: int, block: int, before: Sequence[int]) -> str:
        """Lanes or their boxes, then cells, with a track for each gap."""
        gaps = [self.gap + self.block_gap * (block > 0 and n % block == 0) for n in range(1, count)]
        sizes = [*before, size, *(track for gap in gaps for track in (gap, size))]
        return " ".join(f"{track}px" for track in sizes)

    def html(self) -> str:
        puzzle, rng, cell = self.puzzle, self.rng, self.theme.cell
        tall = max(n for n in range(1, isqrt(puzzle.height) + 1) if puzzle.height % n == 0)
        boxed = puzzle.kind in ("sudoku", "killer") and "regions" not in self.data
        self.blocks = (
            (tall, puzzle.height // tall)
            if boxed
            else (pick(rng, {5: 2, 0: 1}) * self.in_lines,) * 2
        )
        self.before: list[list[int]] = [[], []]
        if self.in_lines:
            self.labels["walls"][:] = UNKNOWN
        elif boxed and self.block_gap:
            cells = np.ndindex(puzzle.height, puzzle.width)
            tall, wide = self.blocks
            self.labels.borders("walls", {(r, c): r // tall * 9 + c // wide for r, c in cells})
        parts = list(self._lanes()) if self.in_lines else []
        top, left = (len(tracks) + 1 for tracks in self.before)
        whole = f"grid-area:{top}/{left}/-1/-1"
        ground = whole if not self.in_lines or not self.ruled_lanes else "grid-area:1/1/-1/-1"
        parts.insert(0, f'<div class="ground" style="{ground};margin:{-min(self.gap, 2)}px"></div>')
        parts.append(f'<div class="frame" style="{pick(rng, {whole: 3, ground: 1})}"></div>')
        for axis, (block, count) in enumerate(
            zip(self.blocks, (puzzle.height, puzzle.width), strict=True)
        ):
            for n in range(block, count, block) if block and self.block_gap else ():
                area = (
                    f"{top}/{left + 2 * n - 1}/-1/span 1"
                    if axis
                    else f"{top + 2 * n - 1}/{left}/span 1/-1"
                )
                parts.append(f'<div class="wall" style="grid-area:{area}"></div>')
        for row, column in product(range(puzzle.height), range(puzzle.width)):
            parts.append(
                self._cell((row, column), f"grid-area:{top + 2 * row}/{left + 2 * column}")
            )
        if "less" in self.data and self.gap > 0.35 * cell and self._sometimes(0.3):
            parts += self._fields_for_signs(top, left)
        for row, column, other_row, other_column in self.data.get("less", ()):
            turn = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}[
                other_row - row, other_column - column
            ]
            self.labels.sign((row, column), (other_row, other_column), True)
            place = f"grid-area:{top + row + other_row}/{left + column + other_column}"
            parts.append(f'<div class="sign" style="{place};rotate:{turn}deg">&lt;</div>')
        rows = self._tracks(puzzle.height, cell, self.blocks[0], self.before[0])
        columns = self._tracks(puzzle.width, self.width, self.blocks[1], self.before[1])
        return f'<div class="board" style="grid-template:{rows}/{columns}">{"".join(parts)}</div>'

    def _fields_for_signs(self, top: int, left: int) -> Iterator[str]:
        """An editor has a small box in every gap."""
        side = round(min(self.gap, self.theme.cell) * self.rng.uniform(0.6, 0.9))
        look = f"width:{side}px;height:{side}px;place-self:center"
        for y, x in np.ndindex(2 * self.puzzle.height - 1, 2 * self.puzzle.width - 1):
            if (y + x) % 2:
                yield f'<div class="field" style="grid-area:{top + y}/{left + x};{look}"></div>'

    def _lanes(self) -> Iterator[str]:
        rng, puzzle, cell = self.rng, self.puzzle, self.theme.cell
        holder = pick(rng, {"boxes": 3, "ragged": 0.7, "lanes": 3, "one cell": 2, "bare": 4})
        self.ruled_lanes = holder not in ("bare", "ragged") and self.build == "ruled"
        clues: list[Any] = [puzzle.clue(where) for where in puzzle.targets()]
        sides = clues[puzzle.height :], clues[: puzzle.height]
        apart = pick(rng, {self.gap: 4, self.gap + 2: 3, round(cell * rng.uniform(0.2, 1.1)): 2})
        pitch = round(cell * pick(rng, {1: 2, rng.uniform(0.6, 1): 1}))
        depths = [max(1, *map(len, side)) + pick(rng, {0: 3, 1: 1, 3: 0.5}) for side in sides]
        in_boxes = holder in ("boxes", "ragged")
        for axis, depth in enumerate(depths):
            deep = cell if holder == "one cell" and max(depths) < 6 else round(depth * cell * 0.9)
            self.before[axis] = ([pitch, self.gap] * depth)[:-1] if in_boxes else [deep]
            self.before[axis].append(apart)
        padded, comma = in_boxes and self._sometimes(0.1), "," * self._sometimes(0.1)
        align = pick(rng, {"flex-end": 7, "center": 1.5, "flex-start": 1})
        for axis, side in enumerate(sides):
            size = 100 if in_boxes or self.before[axis][0] > cell else min(100, 170 // depths[axis])
            for line, runs in enumerate(side):
                across = len(self.before[1 - axis]) + 1 + 2 * line
                lit = " lit" * bool(self.lit == "lines" and line == self.selected[1 - axis])
                texts = [self._run(run) for run in runs] or ["0"] * self._sometimes(0.6)
                if not in_boxes:
                    area = f"{across}/1" if axis else f"1/{across}"
                    look = "lane bare" + " odd" * (line % 2) if holder == "bare" else "box"
                    spans = "".join(f"<span>{text}{comma * axis}</span>" for text in texts)
                    yield (
                        f'<div class="{look}{lit}{" upright" * (1 - axis)}" '
                        f'style="grid-area:{area};justify-content:{align};font-size:{size}%">'
                        f'<div class="clue" data-lane="{axis} {line}">{spans}</div></div>'
                    )
                    continue
                for slot, text in enumerate(["0" * padded] * (depths[axis] - len(texts)) + texts):
                    area = f"{across}/{2 * slot + 1}" if axis else f"{2 * slot + 1}/{across}"
                    label = f' data-lane="{axis} {line}"' * bool(text)
                    if text or holder == "boxes":
                        yield f'<div class="box{lit}" style="grid-area:{area}"{label}>{text}</div>'

    def _run(self, run: Any) -> str:
        palette = self.puzzle.marking.palette
        if palette:
            return f'<span style="color:{palette[run.colour]}">{run.length}</span>'
        done = bool(self.marks) and self._sometimes(0.15)
        return f'<span class="done">{run.length}</span>' if done else str(run.length)

    def _cell(self, at: Cell, style: str) -> str:
        row, column = at
        number = self.data["grid"][row][column] if "grid" in self.data else 0
        mark = self.marks[row][column] if self.marks else "?"
        box = sum(n // (block or 1) for n, block in zip(at, self.blocks, strict=True))
        lit = {
            "lines": row == self.selected[0] or column == self.selected[1],
            "many": self._sometimes(0.12),
        }
        classes = {
            "odd": (self.lit == "boxes" and box % 2)
            or (self.build == "shades" and (row + column) % 2),
            "lit": lit.get(self.lit),
            "selected": at == self.selected and self.lit != "nothing",
            "crossed": mark == "x",
            "entry": mark.isalnum() and self.puzzle.players_write_digits,
            "block": number < 0,
        }
        inside = (
            mark if classes["entry"] else str(number) * (number > 0) or self.crossed * (mark == "x")
        )
        if classes["entry"] or number > 0:
            self.labels.number(at, Content.PRINTED, inside)
        elif mark == "x":
            self.labels["shape"][at] = _SHAPES.get(self.crossed, Shape.CROSS)
        if number > 0 and has_ringed_clues(self.puzzle) and self.crossed in "·•":
            self.labels["shape"][at] = Shape.DOT
            inside = f'<div class="ring">{inside}</div>'
        if mark not in "?x" and not classes["entry"]:
            palette = self.puzzle.marking.palette
            colour = palette[ord(mark) - ord("a")] if palette else ""
            inside += f'<div class="fill" style="background:{colour}"></div>'
            self.labels["number"][at], self.labels["value"][at] = Content.NONE, UNKNOWN
        if not inside and not number and self._sometimes(self.notes):
            notes = [str(n) * self._sometimes(0.4) for n in range(1, 10)]
            spans = "</span><span>".join(notes)
            inside = f'<div class="notes {self.note_order}"><span>{spans}</span></div>'
            self.labels["number"][at] = Content.NOTES if any(notes) else Content.NONE
        self.labels["block"][at] = number < 0 and self.puzzle.kind == "kakuro"
        extra, walls = self._structure(at)
        names = " ".join(name for name, has in classes.items() if has)
        return f'<div class="cell {names}" style="{style};{walls}">{extra}{inside}</div>'

    def _structure(self, at: Cell) -> tuple[str, str]:
        """The markup of a cell's cage, sums and labels, and the style of its walls."""
        cages, kind = self.data.get("cages", ()), self.puzzle.kind
        if kind == "kakuro":
            sums = []
            for cage, (step, corner, place) in product(cages, _SUMS):
                run = [[at[0] + n * step[0], at[1] + n * step[1]] for n in (1, 2)]
                if [list(its) for its in cage["cells"][:2]] == run:
                    sums.append(f'<span class="label" style="{place}">{cage["target"]}</span>')
                    self.labels["labels"][(*at, corner)] = self.labels["diagonals"][(*at, 0)] = 1
            return f'<div class="split">{"".join(sums)}</div>' * bool(sums), ""
        regions = self.data.get("regions") or ()
        owners: Mapping[Any, int] = self.cages or {
            (r, c): n for r, row in enumerate(regions) for c, n in enumerate(row)
        }
        if not owners:
            return "", ""
        ends = [
            name
            for name, (y, x) in _SIDES.items()
            if owners.get((at[0] + y, at[1] + x)) != owners[at]
        ]
        cage = cages[owners[at]] if cages else {}
        op = {"*": "×", "/": "÷"}.get(cage.get("op", ""), cage.get("op", ""))  # noqa: RUF001
        first = cage and tuple(cage["cells"][0]) == at
        label = f'<span class="label">{cage["target"]}{op}</span>' if first else ""
        self.labels["labels"][(*at, 0)] = bool(first)
        if self.cage_look == "colours":
            return label, f"background:{css(self.hues[owners[at] % 9])}!important;color:#000"
        self.labels[self.cage_look][at] = [name in ends for name in _SIDES]
        if self.cage_look == "outlines":
            widths = ";".join(
                f"border-{name}-width:1px" if name in ends else f"{name}:0" for name in _SIDES
            )
            return f'<div class="cage" style="{widths}"></div>{label}', ""
        return label, ";".join(
            f"border-{name}:{1 + self.block_gap % 2}px solid {css(self.theme.wall)}"
            for name in ends
        )
