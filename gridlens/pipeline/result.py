"""What gridlens found in an input: one result for the command line, the library and the page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from gridlens.solve.mends import Mend, few_mends
from gridlens.solve.puzzle import Board, Cell, Clue, Puzzle

if TYPE_CHECKING:
    from gridlens.shared.evidence import Evidence, Flaw, Placement, Point
    from gridlens.solve.choice import Choice
    from gridlens.vision.reader.cells import Cells

Status = Literal["solved", "multiple", "unsolvable", "unsure", "timeout"]

NOT_ALL_CHECKED = "Not every grid in this picture was checked."
TOO_LARGE = (
    "Logic leaves so much of this puzzle open that a search would pass the solver's bound of 1 GB"
    " of memory. More time will not help; a smaller puzzle or some given cells would."
)


@dataclass(frozen=True)
class Repair:
    """A clue that the rules changed from its likeliest reading."""

    where: str
    read: Clue
    used: Clue


@dataclass(frozen=True)
class Doubt:
    """A clue to look at, with its likeliest candidate first."""

    where: str
    candidates: tuple[Clue, ...]


@dataclass(frozen=True)
class Skipped:
    """A grid that was seen, but is not among the puzzles."""

    corners: tuple[Point, ...]
    reason: str
    """In full sentences, with the way forward."""
    may_be_a_puzzle: bool = True
    """False for a grid that has no numbers, or that looks like another game."""

    def to_json(self) -> dict[str, Any]:
        corners = [[round(x, 1), round(y, 1)] for x, y in self.corners]
        return {"corners": corners, "reason": self.reason, "may_be_a_puzzle": self.may_be_a_puzzle}


@dataclass(frozen=True)
class PuzzleResult:
    """One puzzle and the verdict on it. It holds no pixels, and can be pickled."""

    puzzle: Puzzle
    status: Status
    solution: Board | None = None
    marks: Board | None = None
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    conflict: tuple[str, ...] = ()
    varying: tuple[Cell, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences for the user, such as that the frame cuts clues off."""
    unread: tuple[Cell, ...] = field(default=(), kw_only=True)
    """Cells that hold something which could not be read as a mark."""
    given: frozenset[Cell] = field(default=frozenset(), kw_only=True, repr=False, compare=False)
    """Cells whose mark, or lack of one, is the user's word and not what was read."""
    seen: Cells | None = field(default=None, kw_only=True, repr=False, compare=False)
    """What the cell network saw, kept until the marks have been read from it."""
    from_picture: bool = field(default=False, kw_only=True, repr=False, compare=False)
    """Set for a stored reading of a picture, whose `choice` may be gone."""
    flaws: tuple[Flaw, ...] = field(default=(), repr=False, compare=False)
    """The rules that declined the reading. Those with an outline are ringed on the picture."""
    rules: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The names of all rules that fired."""
    placement: Placement | None = field(default=None, repr=False, compare=False)
    choice: Choice | None = field(default=None, repr=False, compare=False)
    """For a picture: what the rules made of it before any correction."""
    as_read: Puzzle | None = field(default=None, repr=False, compare=False)
    """The clues as they were first shown, once there are corrections."""
    corrections: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    def __repr__(self) -> str:
        puzzle = self.puzzle
        return f"<PuzzleResult: {puzzle.title} {puzzle.width}x{puzzle.height}, {self.status}>"

    def _repr_png_(self) -> bytes | None:
        from gridlens.drawing.notebook import print_png

        return print_png(self.puzzle, self)

    @property
    def evidence(self) -> Evidence | None:
        return self.choice.reading.evidence if self.choice else None

    @property
    def is_answered(self) -> bool:
        """Whether the clues are trusted and proved to have one solution or several."""
        return self.status in ("solved", "multiple")

    @property
    def mends(self) -> tuple[Mend, ...]:
        """The few changes of one clue that say more than a long `conflict`, if there are any."""
        return few_mends(self.puzzle, self.conflict)

    @property
    def is_too_large(self) -> bool:
        """Whether it was memory, and not time, that ran out."""
        return TOO_LARGE in self.notes

    @property
    def only_solution(self) -> Board | None:
        """The solution, if it is proved to be the only one."""
        return self.solution if self.status == "solved" else None

    @property
    def changed(self) -> dict[str, Clue]:
        """Each clue that the user changed rather than confirmed, as it was shown to them."""
        read = {where: self.as_read.clue(where) for where in self.corrections if self.as_read}
        return {where: clue for where, clue in read.items() if clue != self.puzzle.clue(where)}

    @property
    def overruled(self) -> dict[str, Clue]:
        """The changed clues that a picture still shows."""
        return self.changed if self.choice or self.from_picture else {}

    def digits_read(self, cells: Iterable[Cell]) -> dict[Cell, str]:
        """The marks of those cells whose number was read from a picture, and so may be misread."""
        marks, is_read = self.marks, self.choice or self.from_picture
        if not (marks and is_read and self.puzzle.players_write_digits):
            return {}
        return {(r, c): marks[r][c] for r, c in cells if (r, c) not in self.given}

    def to_json(self) -> dict[str, Any]:
        as_json = self.puzzle.clue_json
        data = self.puzzle.to_json() | {
            "status": self.status,
            "solution": list(self.solution) if self.solution else None,
            "corners": self.placement.corners() if self.placement else None,
            "marks": list(self.marks) if self.marks else None,
            "repairs": [
                {"where": repair.where, "read": as_json(repair.read), "used": as_json(repair.used)}
                for repair in self.repairs
            ],
            "doubts": [
                {"where": doubt.where, "candidates": [as_json(c) for c in doubt.candidates]}
                for doubt in self.doubts
            ],
            "notes": list(self.notes),
        }
        if self.unread:
            data["unread"] = [list(cell) for cell in self.unread]
        if self.status == "unsolvable":
            data["conflict"] = list(self.conflict)
        if self.status == "multiple":
            data["varying"] = [list(cell) for cell in self.varying]
        return data
