"""Several frames of one puzzle, so that what one leaves in doubt is settled by another.

Frames of one print share their slips, so their costs are not added. Each reading of a clue costs
what it does in the frame that speaks most against it. The pool is thus never surer of a clue
than its surest frame, and the same frame twice is worth no more than once.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gridlens.pipeline import rules
from gridlens.pipeline.corrections import kinds_named
from gridlens.pipeline.fitting import fitted_to_marks
from gridlens.pipeline.marks import with_marks
from gridlens.pipeline.result import PuzzleResult
from gridlens.pipeline.verdict import choices_for, declined, verdict
from gridlens.shared.budget import Budget
from gridlens.shared.evidence import COVERED, MOST_COST, UNREAD, Candidate, Evidence, Flaw
from gridlens.shared.options import DEFAULT_TIMEOUT
from gridlens.shared.structure import Cell, Edge
from gridlens.solve.cells import cell_target
from gridlens.solve.choice import THOROUGH, Choice
from gridlens.vision.glare import in_glare

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

Readings = Sequence[Candidate]

POOLED = "settled-by-other-frames"
DISAGREE = Flaw(
    "frames-disagree",
    "the frames before this one read a clue differently",
    "Compare the doubtful clues with the picture.",
)
_GLARE = Flaw(COVERED, "glare hides a clue", "Tilt the page.")
_CANDIDATES, _GIVENS = "candidates", "givens"
_SMALL_PRINT = ("corners", "above", "below", "signs")
_FEWEST_SHARED, _LEAST_SHARE = 4, 0.5
"""Of the clues that two frames show, so many must be read alike."""


def as_frame(image: Array, result: PuzzleResult) -> PuzzleResult:
    """The result of one picture as `settle` takes it: nothing under glare counts as seen."""
    assert result.choice and result.evidence
    evidence, reading = result.evidence, result.choice.reading
    hidden = {**dict.fromkeys(in_glare(image, evidence.placement), _GLARE), **evidence.hidden}
    reading = replace(reading, evidence=replace(evidence, hidden=hidden))
    return replace(result, choice=replace(result.choice, reading=reading))


def settle(image: Array, result: PuzzleResult, earlier: Sequence[PuzzleResult]) -> PuzzleResult:
    """The verdict on a picture's result in the light of earlier frames, from `as_frame`.

    Those may turn `unsure` into `solved`, or take a verdict back. Any that is not plainly of the
    same puzzle is ignored.
    """
    frames = _of_one_puzzle([as_frame(image, result), *earlier]) if earlier else []
    if len(frames) < 2 or result.status == "timeout":
        return result
    budget = Budget(DEFAULT_TIMEOUT)
    choices = choices_for(_pooled(frames), kinds_named("auto"), THOROUGH, budget)
    if not choices:
        return result
    if result.status != "unsure":
        # Whoever tries frame after frame will meet one that is misread and has a solution.
        if _bears_out(choices[0], result):
            return result
        return with_marks(image, declined(choices[0], [DISAGREE]))
    pooled = verdict(choices, budget)
    if pooled.status != "solved":
        return result
    note = f"The clues were read from {len(frames)} frames, of which this picture is the last."
    pooled = replace(pooled, notes=(*pooled.notes, note), rules=(*pooled.rules, POOLED))
    return fitted_to_marks(with_marks(image, pooled))


def _bears_out(pool: Choice, result: PuzzleResult) -> bool:
    """Whether the pool offers no other answer. It may know clues that the result did without."""
    best = pool.best
    return not best or best.puzzle == result.puzzle or best.solutions == (result.only_solution,)


def _of_one_puzzle(results: Sequence[PuzzleResult]) -> list[Evidence]:
    """The first, and each further one that matches all those before it."""
    first, *others = (result.evidence for result in results if result.evidence)
    frames = [first]
    for other in others:
        # A frame whose edge is in doubt is borne out by having the first one's size.
        if not other.flaws and all(is_same_puzzle(frame, other) for frame in frames):
            frames.append(other)
    return frames


def is_same_puzzle(one: Evidence, other: Evidence) -> bool:
    """Whether most clues are read alike, and none is plainly different."""
    shapes = {(e.layout, e.height, e.width, len(e.palette)) for e in (one, other)}
    if len(shapes) > 1:
        return False
    shown = alike = 0
    for part in (_CANDIDATES, *_SMALL_PRINT):
        ours, theirs = _seen(one, part), _seen(other, part)
        for where in ours.keys() & theirs.keys():
            if _costs([ours[where], theirs[where]])[0].cost >= rules.PLAIN:
                return False
            mine, yours = ours[where][0].clue, theirs[where][0].clue
            shown += bool(mine or yours)
            alike += bool(mine) and mine == yours
    return alike >= max(_FEWEST_SHARED, _LEAST_SHARE * shown)


def _unseen(evidence: Evidence) -> set[str]:
    unread = (flaw.targets for flaw in evidence.suspicions if flaw.rule == UNREAD)
    return set(evidence.hidden).union(*unread)


def _all(evidence: Evidence, part: str) -> Mapping[Any, Readings]:
    return getattr(evidence.structure if part in _SMALL_PRINT else evidence, part, None) or {}


def _seen(evidence: Evidence, part: str) -> dict[Any, Readings]:
    """The readings of one part of the evidence, less those in places that did not show."""
    unseen = _unseen(evidence)
    return {
        where: its for where, its in _all(evidence, part).items() if unseen.isdisjoint(_at(where))
    }


def _at(where: str | Cell | Edge) -> list[str]:
    """The targets on which a clue, a cell's label or an edge's sign lies."""
    match where:
        case (int(row), int(column)):
            return [cell_target(row, column)]
        case (tuple(first), tuple(second)):
            return [cell_target(*first), cell_target(*second)]
    return [str(where)]


def _costs(frames: Sequence[Readings]) -> list[Candidate]:
    """Every reading at its highest cost in any frame, the cheapest first."""
    each = [{its.clue: its.cost for its in reversed(readings)} for readings in frames]
    clues = dict.fromkeys(its.clue for readings in frames for its in readings)
    worst = [Candidate(max(costs.get(clue, MOST_COST) for costs in each), clue) for clue in clues]
    return sorted(worst, key=lambda its: its.cost)


def _pooled_part(frames: Sequence[Evidence], part: str) -> dict[Any, tuple[Candidate, ...]]:
    seen, pooled = [_seen(frame, part) for frame in frames], {}
    for where, latest in _all(frames[0], part).items():
        costs = _costs([its[where] for its in seen if where in its] or [latest])
        kept = [its for its in costs if its.cost < MOST_COST]
        # Whatever has a second reading keeps it: some rules ask how far that is behind.
        kept = max(kept, costs[:2], key=len)
        pooled[where] = tuple(Candidate(cost - costs[0].cost, clue) for cost, clue in kept)
    return pooled


def _pooled(frames: Sequence[Evidence]) -> Evidence:
    """The first frame's place, lines and flaws, with the clues of all."""
    latest = frames[0]
    unseen = set.intersection(*map(_unseen, frames))
    small_print: dict[str, Any] = {part: _pooled_part(frames, part) for part in _SMALL_PRINT}
    return replace(
        latest,
        candidates=_pooled_part(frames, _CANDIDATES),
        givens=_pooled_part(frames, _GIVENS) or None,
        roles=min(frames, key=lambda frame: len(_unseen(frame))).roles,
        structure=latest.structure and replace(latest.structure, **small_print),
        hidden={where: flaw for where, flaw in latest.hidden.items() if where in unseen},
        suspicions=tuple(
            flaw
            for flaw in latest.suspicions
            if flaw.rule != UNREAD or not flaw.targets or unseen.intersection(flaw.targets)
        ),
    )
