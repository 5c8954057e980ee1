"""From evidence to a choice, and what may be said about it. Declining beats being wrong."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gridlens.pipeline import rules
from gridlens.pipeline.doubts import all_doubts, close_calls, culprits_in, is_wide_open
from gridlens.pipeline.result import TOO_LARGE, Doubt, PuzzleResult, Repair
from gridlens.shared.budget import Budget, OutOfMemory, OutOfTime, OutOfWork
from gridlens.shared.evidence import COVERED, Evidence, Flaw
from gridlens.solve.choice import SLIGHT_REPAIRS, THOROUGH, Choice, Effort, choose
from gridlens.solve.conflict import conflict_within
from gridlens.solve.interpretation import FULL_GRID, RIVAL_MARGIN
from gridlens.solve.puzzle import Puzzle
from gridlens.solve.search import solve_within

FURTHER_RULES = "The puzzle may have further rules that single out one solution."


def choices_for(
    evidence: Evidence, kinds: Iterable[type[Puzzle]], effort: Effort, budget: Budget
) -> list[Choice]:
    """The evidence as each kind that it may be, the best explanation first."""
    readings = [r for k in kinds if k.layout == evidence.layout for r in k.interpret(evidence)]
    choices = [choose(reading, effort, budget) for reading in readings]
    return sorted(choices, key=lambda c: (c.cost, len(c.reading.unexplained), c.reading.cost))


def plain_verdict(puzzle: Puzzle, budget: Budget) -> PuzzleResult:
    """The verdict on clues that are known for sure."""
    try:
        status, solution, varying = solve_within(puzzle, budget)
    except OutOfMemory:
        return PuzzleResult(puzzle, "timeout", notes=(TOO_LARGE,))
    result = PuzzleResult(puzzle, status, solution, varying=varying)
    if puzzle.flaw:
        return replace(result, notes=(f"This is no {puzzle.kind}: {puzzle.flaw}.",))
    if status == "unsolvable":
        try:
            conflict = conflict_within(puzzle, budget.part(THOROUGH.work))
            why = puzzle.why_unsolvable(conflict, budget.part(THOROUGH.work))
            return replace(result, conflict=conflict, notes=(why,) if why else ())
        except OutOfTime:
            return replace(result, notes=("Time ran out before the conflict was narrowed down.",))
    return result


def verdict(choices: Sequence[Choice], budget: Budget) -> PuzzleResult:
    """The verdict on one grid, given its choices as `choices_for` returns them."""
    try:
        return _unless_suspect(_decide(choices, budget))
    except OutOfTime:
        return _placed(PuzzleResult(choices[0].puzzle, "timeout"), choices[0], rules.OUT_OF_TIME)


def _decide(choices: Sequence[Choice], budget: Budget) -> PuzzleResult:
    choice, *others = choices
    evidence = choice.reading.evidence
    if any(its.ending == "out of time" for its in choices):
        raise OutOfTime
    if choice.reading.flaws:
        return declined(choice, [])
    if evidence.hidden:
        return _despite_hidden_clues(choice, budget)
    if not choice.best:
        return _without_solution_as_any_kind(choices, budget)
    if not (objections := rules.objections(choice, others)):
        return _with_solution(choice, budget)
    if rules.OVERRULED in objections and evidence.crisp:
        misprint = _without_solution_as_any_kind(choices, budget)
        if misprint.status == "unsolvable":
            return misprint
    return declined(choice, objections)


def _unless_suspect(result: PuzzleResult) -> PuzzleResult:
    """What the audit suspects is the likeliest cause of anything but a clean answer."""
    choice = result.choice
    assert choice
    reading = choice.reading
    clean = result.status == "solved" and choice.cost < SLIGHT_REPAIRS
    if not reading.suspicions or clean or (result.is_answered and reading.checks_itself):
        return result
    if result.status == "timeout" or reading.flaws:
        return result
    others = [flaw for flaw in result.flaws if rules.comes_near([flaw])]
    return declined(choice, [*reading.suspicions, *others], result.doubts, result.puzzle)


def trusted(choice: Choice, puzzle: Puzzle, budget: Budget, rule: str) -> PuzzleResult:
    """The verdict on clues that a rule has accepted."""
    read = {where: its[0].clue for where, its in choice.reading.candidates.items()}
    used = {where: puzzle.clue(where) for where in read}
    repairs = tuple(Repair(w, read[w], used[w]) for w in read if read[w] != used[w])
    return _placed(replace(plain_verdict(puzzle, budget), repairs=repairs), choice, rule)


def declined(
    choice: Choice,
    flaws: Iterable[Flaw],
    culprits: Sequence[Doubt] = (),
    shown: Puzzle | None = None,
) -> PuzzleResult:
    evidence, puzzle = choice.reading.evidence, shown or choice.puzzle
    fired = tuple(dict.fromkeys([*choice.reading.flaws, *evidence.hidden.values(), *flaws]))
    notes = tuple(dict.fromkeys(flaw.note for flaw in fired))
    doubts = all_doubts(choice, puzzle, culprits)
    result = PuzzleResult(puzzle, "unsure", doubts=doubts, notes=notes, flaws=fired)
    return _placed(result, choice, *(flaw.rule for flaw in fired))


def _placed(result: PuzzleResult, choice: Choice, *fired: str) -> PuzzleResult:
    placement = choice.reading.evidence.placement
    return replace(result, placement=placement, choice=choice, rules=tuple(dict.fromkeys(fired)))


def _with_solution(choice: Choice, budget: Budget) -> PuzzleResult:
    """Several solutions are also what a lost clue or an unseen rule gives."""
    reading = choice.reading
    result = trusted(choice, choice.puzzle, budget, rules.ONE_READING)
    if result.status != "multiple":
        return result
    if reading.evidence.roles and result.puzzle.players_write_digits:
        return declined(choice, [rules.RIVAL_ROLES])
    if reading.has_lookalikes:
        return declined(choice, [rules.LOOKALIKE])
    if reading.checks_itself:
        return result
    if is_wide_open(result.puzzle, result.varying):
        return declined(
            choice, [rules.WIDE_OPEN if reading.has_fixed_shape else rules.ANOTHER_KIND]
        )
    maybe_lost = any(reading.candidates[where][0].clue == 0 for where in close_calls(reading))
    if maybe_lost or result.repairs or not reading.evidence.crisp:
        return declined(choice, [rules.LOST_CLUE])
    return replace(result, notes=(*result.notes, FURTHER_RULES))


def _despite_hidden_clues(choice: Choice, budget: Budget) -> PuzzleResult:
    """The clues that show must force one answer by themselves, each as it was first read."""
    reading, hidden = choice.reading, choice.reading.evidence.hidden
    # A hidden line would make up for a misread one, so nothing else may be in doubt.
    doubtful = reading.checks_itself and set(close_calls(reading)) - hidden.keys()
    if doubtful or any(flaw.rule != COVERED for flaw in hidden.values()):
        return declined(choice, [])
    if reading.puzzle.players_write_digits and all(
        where in hidden or reading.puzzle.clue(where) for where in reading.evidence.candidates
    ):
        return declined(choice, [FULL_GRID])
    with suppress(OutOfWork):
        solutions = reading.solutions_without(frozenset(hidden), budget.part(THOROUGH.work))
        if len(two := list(islice(solutions, 2))) == 1:
            filled = reading.with_clues(reading.clues_behind(hidden, two[0]))
            again = choose(filled, THOROUGH, budget)
            # What still shows of a covered line must be a part of its clue.
            shows = not reading.checks_itself or all(
                reading.is_easily_missed(reading.puzzle.clue(where), filled.puzzle.clue(where))
                for where in hidden
            )
            if shows and rules.is_settled(again) and again.puzzle == filled.puzzle:
                result = trusted(choice, filled.puzzle, budget, rules.FORCED)
                captions = dict.fromkeys(flaw.caption for flaw in hidden.values())
                note = f"Although {' and '.join(captions)}, the other clues force this answer."
                return replace(result, notes=(note,))
    return declined(choice, [])


def _without_solution_as_any_kind(choices: Sequence[Choice], budget: Budget) -> PuzzleResult:
    fitting = [choice for choice in choices if not choice.reading.unexplained]
    least = min(choice.reading.cost for choice in fitting)
    results = [
        _without_solution(c, budget) for c in fitting if c.reading.cost < least + RIVAL_MARGIN
    ]
    return min(results, key=lambda r: (r.status == "unsure", not rules.comes_near(r.flaws)))


def _without_solution(choice: Choice, budget: Budget) -> PuzzleResult:
    """No believable reading has a solution: a misprint, a misreading, or another kind."""
    reading, doubted = choice.reading, close_calls(choice.reading)
    crisp = reading.evidence.crisp
    if choice.ending == "out of work" and crisp and not doubted:
        # With nothing to doubt, it was the puzzle and not the search that took the work.
        hard = _with_solution(replace(choice, solvable=()), budget)
        if hard.status != "unsolvable":
            return hard
    culprits = culprits_in(reading, budget.part(THOROUGH.work))
    suspect = any(c.where in doubted or reading.is_easily_missed(*c.candidates) for c in culprits)
    if rules.may_be_a_part(choice):
        return declined(choice, [rules.UNCERTAIN_EDGE], culprits, reading.puzzle)
    if culprits and crisp and not suspect and reading.has_lookalikes:
        return declined(choice, [rules.LOOKALIKE], culprits, reading.puzzle)
    if culprits and crisp and not suspect:
        return trusted(choice, reading.puzzle, budget, rules.MISPRINT)
    if culprits:
        return declined(choice, [rules.MISREAD_OR_MISPRINT], culprits, reading.puzzle)
    return declined(choice, [rules.ANOTHER_KIND if crisp else rules.MISREAD], shown=reading.puzzle)
