"""The named rules that accept or decline a reading. Each brings its own words for the user.

A kind adds its own for ink that it cannot explain, and `vision` for what it could not see.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridlens.shared.evidence import Flaw
from gridlens.solve.choice import SLIGHT_REPAIRS, Choice, Solvable
from gridlens.solve.interpretation import RIVAL_MARGIN

PLAIN = 5.0
"""In crisp print, a clue whose other readings cost this much is what was printed."""
PLAIN_IN_ANY_PRINT = 7.5
_PLAIN_PRESENCE = 1.0
"""For blanking a cell, which gives a solution whatever was wrong with its number."""
_HARMLESS_MARGIN = 2.0
"""A rival that leads to the very same answer need only be this far behind."""

# Rules that accept.
ONE_READING = "one-reading-fits"
FORCED = "forced-without-hidden-clues"
FINISHED = "finished-grid"
MISPRINT = "plain-misprint"
ACCEPTED = "accepted-by-the-user"
BLAMED_CORRECTION = "correction-leaves-no-solution"
OUT_OF_TIME = "out-of-time"

# Rules that decline.
_COMPARE = "Compare the doubtful clues with the picture."
_RETAKE = "Correct the doubtful clues, or take a sharper picture."
TOO_MANY_READINGS = Flaw("too-many-readings", "too many clues are in doubt to settle", _RETAKE)
UNCERTAIN_EDGE = Flaw(
    "uncertain-edge",
    "it is not clear where the grid ends",
    "If the size is right, accept the reading; if not, give the grid's corners and size.",
)
BY_LUCK = Flaw("solvable-by-luck", "so small and doubtful a puzzle may fit by luck", _RETAKE)
RIVAL_READING = Flaw("rival-reading", "more than one reading has a solution", _COMPARE)
RIVAL_KIND = Flaw("rival-kind", "these clues fit more than one kind of puzzle", "Say which it is.")
RIVAL_ROLES = Flaw(
    "clue-or-entry",
    "it is not clear which numbers are clues and which are the player's",
    "If the clues are as shown, accept the reading. If not, correct them.",
)
OVERRULED = Flaw("overruled-clue", "a solution needs a change to a plainly printed clue", _COMPARE)
LOST_CLUE = Flaw(
    "lost-clue",
    "as read, the puzzle has several solutions",
    "A clue may have been missed: compare what was read with the picture.",
)
WIDE_OPEN = Flaw(
    "wide-open",
    "as read, the puzzle has several solutions",
    "A clue may be missing, or it has further rules that are only written beside it.",
)
MISREAD_OR_MISPRINT = Flaw(
    "misread-or-misprint", "as read, the clues have no solution, but one change gives one", _COMPARE
)
MISREAD = Flaw("several-misread", "as read, the clues have no solution", _RETAKE)
ANOTHER_KIND = Flaw(
    "another-kind",
    "these numbers fit no rules that gridlens knows",
    "It may be another kind of puzzle.",
)
LOOKALIKE = Flaw(
    "lookalike",
    "as read, the clues have no solution or several",
    "Other kinds of puzzle look like this one. If it is none of those, accept the reading.",
)
NEEDS_ANOTHER_CHANGE = Flaw(
    "correction-needs-another", "the corrections alone do not settle the clues", _COMPARE
)


def objections(choice: Choice, others: Sequence[Choice] = ()) -> list[Flaw]:
    """The rules that speak against the best solvable reading, beside other interpretations."""
    reading, kind = choice.reading, choice.puzzle.kind
    rivals = [other for other in others if _rivals(other, choice)]
    fired = {
        TOO_MANY_READINGS: choice.ending != "complete",
        UNCERTAIN_EDGE: may_be_a_part(choice),
        BY_LUCK: reading.is_solvable_by_luck(choice.cost),
        RIVAL_READING: _has_rival(choice),
        OVERRULED: not reading.may_overrule(len(_overruled(choice))),
        RIVAL_KIND: any(other.puzzle.kind != kind for other in rivals),
        RIVAL_ROLES: any(other.puzzle.kind == kind for other in rivals),
    }
    return [flaw for flaw, fires in fired.items() if fires]


def is_settled(choice: Choice) -> bool:
    return bool(choice.best) and not objections(choice)


def is_flawless(choice: Choice) -> bool:
    return choice.cost < SLIGHT_REPAIRS and is_settled(choice)


def bears_out_a_guess(choices: Sequence[Choice]) -> bool:
    """A guess at the grid's edge must leave nothing to repair, and one solution."""
    choice, *others = choices
    return (
        is_flawless(choice)
        and len(choice.solvable[0].solutions) == 1
        and not objections(choice, others)
    )


def comes_near(flaws: Sequence[Flaw]) -> bool:
    """Whether declined clues have a solution, or would with one change."""
    return not {ANOTHER_KIND, WIDE_OPEN, MISREAD} & set(flaws)


def may_be_a_part(choice: Choice) -> bool:
    """A puzzle can have one solution even without its last line."""
    return choice.reading.evidence.open_ended and not choice.reading.has_fixed_shape


def _rivals(other: Choice, choice: Choice) -> bool:
    """Other roles for the same digits are no rival if they give the same answer, or several."""
    if not other.best or other.cost > choice.cost + RIVAL_MARGIN:
        return False
    ours, theirs = choice.solvable[0].solutions, other.best.solutions
    if other.puzzle.kind != choice.puzzle.kind:
        return True
    return len(theirs) <= len(ours) and theirs != ours


def _has_rival(choice: Choice) -> bool:
    best, *rivals = choice.solvable
    return any(
        len(best.solutions) > 1
        or rival.solutions != best.solutions
        or (rival.cost < best.cost + _HARMLESS_MARGIN and not _differs_in_roles(choice, rival))
        for rival in rivals
    )


def _differs_in_roles(choice: Choice, rival: Solvable) -> bool:
    """Whether both readings see the same digits, and differ only in which are the player's."""
    entries, best = choice.reading.evidence.entries, choice.solvable[0]
    clues = (
        (w, {best.puzzle.clue(w), rival.puzzle.clue(w)}) for w in {*best.changes, *rival.changes}
    )
    return all(
        len(two) == 1 or (0 in two and w in entries and entries[w][0].clue != 0) for w, two in clues
    )


def _overruled(choice: Choice) -> list[str]:
    """The plainly printed clues that the best solvable reading changes."""
    reading = choice.reading
    plain = PLAIN if reading.evidence.crisp else PLAIN_IN_ANY_PRINT
    return [
        where
        for where, used in choice.solvable[0].changes.items()
        if used.cost > (_PLAIN_PRESENCE if used.clue == 0 else plain)
        and not reading.looks_the_same(reading.candidates[where][0].clue, used.clue)
    ]
