"""One grid, from its hypotheses through evidence and a choice to a verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gridlens.pipeline import rules
from gridlens.pipeline.result import PuzzleResult
from gridlens.pipeline.verdict import choices_for, verdict
from gridlens.shared.budget import SECOND, Budget
from gridlens.shared.errors import InputError, UsageError
from gridlens.shared.evidence import Candidate, Evidence
from gridlens.shared.options import Options
from gridlens.solve.choice import QUICK, THOROUGH, Choice, Effort
from gridlens.solve.interpretation import Interpretation
from gridlens.solve.puzzle import Puzzle
from gridlens.vision.audit import audit
from gridlens.vision.clues.hypotheses import Hypothesis, hypotheses
from gridlens.vision.clues.last_resort import whatever_shows
from gridlens.vision.clues.sheet import Sheet

_PATIENCE = 3 * SECOND
"""After so much work on one grid, no further hypothesis is tried."""
_FEW_LINES = 30
_COLOUR_CREDIT = 8.0
"""Fewer colours may have a solution too, but colours that fit the rules are no accident."""


def read_grid(sheet: Sheet, kinds: Sequence[type[Puzzle]], options: Options) -> PuzzleResult | None:
    """The verdict on the first hypothesis that the rules bear out, or else on the likeliest."""
    layouts = [kind.layout for kind in kinds if kind.layout]
    if not layouts:
        raise UsageError(f"a {kinds[0].kind} cannot be read from a picture, only from a file")
    likeliest: list[Choice] = []
    its_sheet = sheet

    def judged(choices: list[Choice], upright: Sheet) -> PuzzleResult:
        choices = [_audited(choices[0], upright), *choices[1:]]
        result = verdict(choices, sheet.budget.part(seconds=options.timeout))
        return replace(result, seen=upright.known_cells)

    for hypothesis in hypotheses(sheet, layouts):
        first = likeliest[0] if likeliest else None
        if hypothesis.speculative and first and first.best and not rules.may_be_a_part(first):
            continue
        choices, borne_out = _look(hypothesis, sheet, kinds, options.timeout)
        if borne_out:
            return judged(choices, hypothesis.sheet)
        if not likeliest and not hypothesis.speculative and choices and choices[0].is_plausible:
            likeliest, its_sheet = choices, hypothesis.sheet
        if sheet.budget.spent > _PATIENCE:
            break
    if options.corners and not likeliest:
        likeliest = _for_the_user_to_fill(whatever_shows(sheet, layouts), kinds, sheet.budget)
    return judged(likeliest, its_sheet) if likeliest else None


def _for_the_user_to_fill(
    evidence: Evidence, kinds: Sequence[type[Puzzle]], budget: Budget
) -> list[Choice]:
    """A kind that was asked for is given even if it sees nothing of itself in the evidence."""
    if choices := choices_for(evidence, kinds, QUICK, budget):
        return choices
    try:
        blank = kinds[0].blank(evidence.height, evidence.width)
    except InputError as error:
        raise UsageError(f"--size does not suit --kind: {error}") from None
    nothing = {where: [Candidate(0, blank.clue(where))] for where in evidence.candidates}
    return [Choice(Interpretation(evidence, blank, nothing))]


def _audited(choice: Choice, sheet: Sheet) -> Choice:
    reading = choice.reading
    in_doubt = reading.has_lookalikes or not rules.is_flawless(choice)
    read = {*reading.puzzle.clues(), *choice.puzzle.clues()}
    # In a small puzzle, a repair can make up for a covered line that was read as empty.
    lines = [its[0].clue for its in reading.candidates.values()]
    is_frail = len(lines) <= _FEW_LINES and not all(lines)
    settled = rules.is_flawless(choice) if is_frail else rules.is_settled(choice)
    evidence = audit(sheet, reading.evidence, read, in_doubt=in_doubt, settled=settled)
    return replace(choice, reading=replace(reading, evidence=evidence))


def _look(
    hypothesis: Hypothesis, sheet: Sheet, kinds: Sequence[type[Puzzle]], timeout: float
) -> tuple[list[Choice], bool]:
    """The choices under a hypothesis, and whether they settle it. Looks closely only if needed."""

    def best_of(colourings: Sequence[Evidence], effort: Effort) -> list[Choice]:
        """Of the ways to colour the clues, the first that fits about as well as any."""
        every = []
        for evidence in colourings:
            if found := choices_for(evidence, kinds, effort, sheet.budget.part(seconds=timeout)):
                every.append(found)
                if rules.is_flawless(found[0]):
                    break
        every.sort(key=lambda its: not its[0].is_plausible)
        least = min((its[0].cost for its in every), default=0)
        return next((its for its in every if its[0].cost <= least + _COLOUR_CREDIT), [])

    if hypothesis.quick_look and (choices := best_of(hypothesis.quick_look(), QUICK)):
        if rules.is_flawless(choices[0]):
            return choices, True
        if not (choices[0].best if hypothesis.speculative else choices[0].is_plausible):
            return choices, False
    if hypothesis.speculative and not hypothesis.quick_look:
        choices = best_of(hypothesis.close_look(), QUICK)
        return choices, bool(choices) and rules.bears_out_a_guess(choices)
    choices = best_of(hypothesis.close_look(), THOROUGH)
    return choices, bool(choices) and rules.is_settled(choices[0])
