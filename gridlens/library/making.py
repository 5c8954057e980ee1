"""Making puzzles: a nonogram from a picture, and fresh ones from chance."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from gridlens.library.arguments import check_timeout
from gridlens.shared.budget import Budget, OutOfTime
from gridlens.shared.errors import InputError, UsageError
from gridlens.shared.options import DEFAULT_TIMEOUT
from gridlens.solve import KINDS, generating
from gridlens.solve.cells import CellPuzzle
from gridlens.solve.coach.grading import check_grade, grade_of
from gridlens.solve.coach.position import Grade
from gridlens.solve.nonogram.making import LINE_LOGIC, Draft, make_unique, nonogram_of
from gridlens.solve.nonogram.runs import MAX_SIDE
from gridlens.solve.puzzle import Board, Cell, Puzzle, brief, is_whole

if TYPE_CHECKING:
    from gridlens.files.loading import Source

Size = int | tuple[int, int]

MOST_COLOURS = 12
_MOST_REPEATS = 100
"""So many puzzles in a row that were made already show that there are no others."""


@dataclass(frozen=True)
class Made:
    """A puzzle with exactly one solution."""

    puzzle: Puzzle
    solution: Board
    grade: Grade | None
    """As `explain` gives it. None if time ran out before it was known."""
    changed: tuple[Cell, ...] = ()
    """The cells in which `solution` differs from the picture that it was made from."""

    def __repr__(self) -> str:
        size = f"{self.puzzle.width}x{self.puzzle.height}"
        return f"<Made: {self.puzzle.title} {size}, {self.grade or 'no grade'}>"

    def _repr_png_(self) -> bytes | None:
        return self.puzzle._repr_png_()


def make(
    picture: Source,
    size: Size,
    *,
    grade: str = LINE_LOGIC,
    invert: bool = False,
    threshold: float | None = None,
    colours: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
) -> Made:
    """A nonogram of the picture, with few cells changed so that it is of this grade at most.

    `size` is the longer side, or the width and the height. `threshold` is a grey level from 0 to
    255, below which a cell is filled.
    """
    from gridlens.drawing.tracing import trace
    from gridlens.files.loading import load_picture

    width, height = _sides(size)
    if max(width, height) > MAX_SIDE or min(width, height) < 1:
        raise UsageError(f"a nonogram is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")
    if not is_whole(colours) or not 1 <= colours <= MOST_COLOURS:
        raise UsageError(f"the colours must number from 1 to {MOST_COLOURS}, not {brief(colours)}")
    if threshold is not None and not 0 < threshold < 255:
        raise UsageError(f"the threshold is a grey level between 0 and 255, not {threshold:g}")
    ceiling = check_grade(grade)
    check_timeout(timeout)
    pixels = load_picture(picture, keep_alpha=True).pixels
    size = width if is_whole(size) else (width, height)
    cover, palette, inks = trace(pixels, size, invert=invert, threshold=threshold, colours=colours)
    draft = Draft(cover.tolist(), palette, () if inks is None else inks.tolist())
    budget = Budget(timeout)
    try:
        solution, changed = make_unique(draft, ceiling, budget)
    except OutOfTime:
        raise InputError(
            f"no puzzle with one solution was found in {timeout:g} s: "
            "allow more time or choose a smaller size"
        ) from None
    puzzle, found = nonogram_of(solution, palette), None
    with suppress(OutOfTime):
        found = grade_of(puzzle, solution, "extreme", budget)
    return Made(puzzle, solution, found, tuple(changed))


def generate(
    kind: str,
    size: Size = 9,
    *,
    grade: str = "medium",
    count: int = 1,
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Iterator[Made]:
    """Yield different puzzles of just this grade. A seed always gives the same ones.

    `timeout` is for each puzzle. Raises `UsageError` at once for a wrong request, and
    `InputError` on the way if no such puzzle is found.
    """
    offered = {
        n: k for n, k in KINDS.items() if issubclass(k, CellPuzzle) and k.record().random_solution
    }
    if kind not in offered:
        raise UsageError(f"the kind must be one of {', '.join(offered)}, not {brief(kind)}")
    width, height = _sides(size)
    if not offered[kind].allows(height, width):
        raise UsageError(f"the size is {width}x{height}, but {offered[kind].size_rule}")
    if not is_whole(count) or count < 1:
        raise UsageError(f"the count must be a whole number from 1 up, not {brief(count)}")
    check_timeout(timeout)
    blank = offered[kind].blank(height, width)
    wanted = check_grade(grade, generating.OFFERED_GRADES)
    return _generated(blank, wanted, count, Random(seed), timeout)


def _generated(
    blank: CellPuzzle, grade: Grade, count: int, random: Random, timeout: float
) -> Iterator[Made]:
    wanted = f"{grade} {blank.width}x{blank.height} {blank.kind}"
    made: set[Puzzle] = set()
    while len(made) < count:
        budget = Budget(timeout)
        tries = (generating.generate(blank, grade, random, budget) for _ in range(_MOST_REPEATS))
        try:
            found = next((one for one in tries if one is None or one[0] not in made), None)
        except OutOfTime:
            raise InputError(
                f"no {wanted} was found in {timeout:g} s: allow more time, or choose another"
                " size or grade"
            ) from None
        if found is None:
            raise InputError(
                f"no {'further ' * bool(made)}{wanted} was found:"
                " choose a larger size or another grade"
            )
        made.add(found[0])
        yield Made(*found, grade)


def _sides(size: object) -> tuple[int, int]:
    match size:
        case [width, height] if is_whole(width) and is_whole(height):
            return int(width), int(height)
    if not is_whole(size):
        raise UsageError(f"the size is a number or (width, height), not {brief(size)}")
    return int(size), int(size)
