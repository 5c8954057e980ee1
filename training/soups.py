"""Puzzles of every kind and size whose clues obey no rule. They cost nothing to make."""

from __future__ import annotations

from itertools import product
from typing import Any

import numpy as np

from gridlens.shared.errors import InputError
from gridlens.solve import Nonogram, Puzzle, puzzle_from_json
from gridlens.solve.numbers.puzzle import SYMBOLS
from gridlens.solve.puzzle import Board, Run
from training import puzzles
from training.puzzles import Soup
from training.structured_puzzles import as_regions, jigsaw_regions, pieces, runs_of
from training.styles import pick

KINDS = {
    "nonogram": 46, "kuromasu": 11, "hitori": 6, "sudoku": 14, "jigsaw": 2, "killer": 5,
    "calcudoku": 6, "futoshiki": 12, "suguru": 3, "kakuro": 6,
}  # fmt: skip
"""How often each is drawn."""


def random_soup(rng: np.random.Generator, kind: str = "", side: int = 0) -> Soup:
    """`side` fixes the size."""
    kind = kind or pick(rng, KINDS)
    if kind == "nonogram":
        return _nonogram(rng, side)
    while True:
        try:
            puzzle = puzzle_from_json(
                _in_cells(rng, kind, (side, side) if side else _shape(rng, kind))
            )
        except InputError:  # A sum or a run that its kind does not allow.
            continue
        return puzzle, _marks(rng, puzzle) if rng.random() < 0.6 else None


def _side(rng: np.random.Generator, low: int, high: int) -> int:
    return round(np.exp(rng.uniform(np.log(low - 0.49), np.log(high + 0.49))))


def _nonogram(rng: np.random.Generator, side: int) -> Soup:
    height = side or pick(rng, {5: 3, 10: 3, 15: 2, 20: 1, _side(rng, 3, 26): 7})
    width = height if side or rng.random() < 0.6 else _side(rng, 3, 26)
    puzzle, answer = puzzles.random_nonogram(rng, height, width, int(rng.choice([0] * 5 + [4])))
    share = pick(rng, {0.0: 5, 1.0: 2, rng.random(): 4})
    marks = puzzles.partly_played(rng, puzzle, answer, share) if share else None
    if marks:  # Or a network learns that a mark is like its neighbours, and overlooks mistakes.
        cells, kinds = np.array([list(row) for row in marks]), sorted({*"".join(marks)})
        slips = rng.random(cells.shape) < rng.choice([0.03, 0.1, 0.3])
        marks = tuple(map("".join, np.where(slips, rng.choice(kinds, cells.shape), cells)))
    if marks and rng.random() < 0.4:
        marks = tuple(row.replace("x", "?") for row in marks)
    if rng.random() < 0.3:
        puzzle, marks = _with_even_rim(rng, puzzle, marks)
    if rng.random() < 0.55:
        return puzzle, marks
    # As on part of a far larger board: deep lanes, most of them short, and some outer lines empty.
    deepest, bare = rng.uniform(1, 6), pick(rng, {0.03: 3, 0.5: 1})

    def lanes(count: int) -> tuple[tuple[Run, ...], ...]:
        depths = 1 + np.minimum(
            rng.poisson(deepest * np.abs(np.cumsum(rng.normal(0, 0.3, count)) + 1)), 11
        )
        depths[[0, -1]] *= rng.random(2) > bare
        colours = max(1, len(puzzle.palette))
        return tuple(
            tuple(Run(n, int(rng.integers(colours))) for n in puzzles.numbers(rng, depth, 0.12))
            for depth in depths
        )

    return Nonogram(lanes(height), lanes(width), puzzle.palette), marks


def _with_even_rim(
    rng: np.random.Generator, puzzle: Nonogram, marks: Board | None
) -> tuple[Nonogram, Board]:
    """Some outer lines are all empty or all filled, and marked so."""
    clues = [list(puzzle.rows), list(puzzle.columns)]
    cells = np.array([list(row) for row in marks or ("?" * puzzle.width,) * puzzle.height])
    is_framed = rng.random() < 0.3  # It then looks like a strip between the clues and the board.
    for axis, end in product((0, 1), (0, -1)):
        lines, is_strip = np.moveaxis(cells, axis, 0), is_framed and not end
        filled = is_strip or (rng.random() < 0.4 and bool(marks))
        if is_strip or rng.random() < 0.5:
            clues[axis][end] = (Run(lines.shape[1]),) * filled
            lines[end] = ("a" if puzzle.palette else "#") if filled else rng.choice(list("xxx?"))
    return Nonogram(clues[0], clues[1], puzzle.palette), tuple(map("".join, cells))


def _shape(rng: np.random.Generator, kind: str) -> tuple[int, int]:
    side = _side(rng, 3 if kind in ("calcudoku", "kakuro") else 4, 9)
    if kind in ("sudoku", "killer"):
        side = pick(rng, {9: 12, 6: 2, 4: 1.5, 8: 0.5, 12: 0.5, 16: 0.5})
    elif kind in ("kuromasu", "hitori", "kakuro", "suguru"):
        side = _side(rng, 4, 17)
        if rng.random() < 0.4:
            return side, _side(rng, 4, 17)
    return side, side


def _in_cells(rng: np.random.Generator, kind: str, shape: tuple[int, int]) -> dict[str, Any]:
    side = shape[0]
    shares = {"hitori": 1, "sudoku": rng.uniform(0.2, 0.55), "jigsaw": 0.3, "calcudoku": 0}
    shares |= {"kuromasu": rng.uniform(0.08, 0.35), "suguru": 0.2}
    given = shares.get(kind, rng.choice([0, 0.1]))
    largest = {"kuromasu": sum(shape) - 1, "suguru": 1}.get(kind, side)
    grid = rng.integers(1, largest + 1, shape) * (rng.random(shape) < given)
    if kind == "kuromasu" and rng.random() < 0.3:
        grid[(grid > 0) & (rng.random(shape) < 0.4)] = -1
    data: dict[str, Any] = {"kind": kind, "grid": grid.tolist()}
    if kind == "sudoku":
        return data | {"diagonals": bool(rng.random() < 0.15)}
    if kind == "jigsaw":
        return data | {"kind": "sudoku", "regions": jigsaw_regions(rng, side, trades=3)}
    if kind == "kakuro":
        return _kakuro(rng, *shape)
    if kind == "futoshiki":
        cells = [
            (r, c, r + down, c + 1 - down)
            for r, c, down in product(range(side), range(side), (0, 1))
        ]
        signed = [its for its in cells if max(its) < side and rng.random() < 0.25]
        return data | {"less": [its if rng.random() < 0.5 else its[2:] + its[:2] for its in signed]}
    if kind in ("kuromasu", "hitori"):
        return data
    parts = pieces(rng, shape, lambda its: bool(len(its) <= rng.integers(2, 6)))
    if kind == "suguru":
        for part in parts:
            grid[tuple(np.transpose(list(part)))] *= rng.integers(1, len(part) + 1, len(part))
        return data | {"grid": grid.tolist(), "regions": as_regions(parts, shape)}
    cages = [{"cells": sorted(its), "target": _sum(rng, len(its), side)} for its in parts]
    for cage, cells_in in zip(cages, parts, strict=True):
        if kind == "calcudoku":
            cage["op"] = str(rng.choice(list("+*-/" if len(cells_in) == 2 else "+*")))
            if cage["op"] == "*" and len(cells_in) > 1:
                cage["target"] = int(rng.integers(2, side + 1, len(cells_in)).prod())
    crossed = {"diagonals": True} if kind == "killer" and rng.random() < 0.12 else {}
    return data | crossed | {"cages": cages}


def _sum(rng: np.random.Generator, count: int, largest: int) -> int:
    return int((rng.permutation(largest)[:count] + 1).sum())


def _kakuro(rng: np.random.Generator, height: int, width: int) -> dict[str, Any]:
    blocks = rng.uniform(0.1, 0.24)
    white = {(r, c) for r, c in product(range(1, height), range(1, width)) if rng.random() > blocks}
    while True:
        runs = runs_of(white, (height, width))
        twice = {cell for cell in white if sum(cell in run for run in runs) == 2}
        twice -= {run[len(run) // 2] for run in runs if len(run) > 9}
        if twice == white:
            break
        white = twice
    grid = [[-((r, c) not in white) for c in range(width)] for r in range(height)]
    cages = [{"cells": run, "target": _sum(rng, len(run), 9)} for run in runs]
    return {"kind": "kakuro", "grid": grid, "cages": cages}


def _marks(rng: np.random.Generator, puzzle: Puzzle) -> Board:
    looks = SYMBOLS[: min(9, puzzle.height)] if puzzle.players_write_digits else "#xx"
    shape = puzzle.height, puzzle.width
    marks = np.where(rng.random(shape) < rng.uniform(0.1, 1.2), rng.choice(list(looks), shape), "?")
    for cell in puzzle.marking.closed:
        marks[cell] = "?"
    return tuple(map("".join, marks))
