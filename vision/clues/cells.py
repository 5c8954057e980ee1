"""Reads clues that stand in the cells of the play area."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from statistics import median

import numpy as np

from gridlens.shared.evidence import MOST_COST, Candidate, Evidence, Placement, Roles
from gridlens.shared.parts import divides, likely
from gridlens.shared.structure import Cell, Structure
from gridlens.vision.clues import numbers
from gridlens.vision.clues.entries import read_entries
from gridlens.vision.clues.handwriting import (
    likeness_to_print,
    pen_prior,
    players_odds,
    written_odds,
)
from gridlens.vision.clues.likeness import consult_twins, crisp
from gridlens.vision.clues.numbers import Slot, Spelling
from gridlens.vision.clues.roles import Splits, has_odd_ink, split_by_look
from gridlens.vision.clues.sheet import SURELY_MARKED, Sheet, close_views
from gridlens.vision.reader.cell_channels import Content
from gridlens.vision.reader.symbols import QUESTION, Symbol, cost_of, usual_height

_FEWEST_CLUES = 3
_LARGEST = 99
_SUDOKU_SIDE = 9
"""The one size that may be a Sudoku though no boxes show."""
_SLIPS = 0.15
"""The share of a Sudoku's numbers that may look like two digits."""
_LARGEST_NOTE = 0.85
"""The height of a typeset candidate, as a share of the clues'."""
_LARGEST_CLUE = 1.6
"""As a multiple of the usual digit's height."""
_HIGHLIGHTED_CLUE_COST = 0.05
"""Where a highlight hides whose a digit is, it is a clue only if the puzzle needs it."""
_SURELY_TYPESET = -3.0
"""Log odds of handwriting. Above them, an entry is read in a way that suits print and pen."""
_GIVEN_AMONG_SUMS_COSTS = 1.5, 4.0
"""Few puzzles with sums have given numbers too. The second holds where a pen shows."""
_GIVEN_AMONG_SIGNS_COST = 2.5
"""Where a pen shows. In a Futoshiki's small boxes, handwriting looks much like print."""
_MERGED_ONES_COST = 2.0
"""The two thin strokes of a tight 11 can fall into one square of the network."""
_SECOND_OPINION, _MOST_SECOND_OPINION = 0.5, 8.0
"""The weight of the cell network on a printed number, and the most that it may object."""
_RARE_QUESTION_COST = 3.0
"""Few puzzles have a `?`, and those that do have several."""


def _printed(symbol: Symbol, handwritten: float) -> float:
    """The log odds that a symbol is there and is not the player's."""
    cost = cost_of(symbol.present) + cost_of(-handwritten)
    return float(-cost - np.log(-np.expm1(-cost)))


def _candidates(spellings: Sequence[Spelling]) -> tuple[Candidate, ...]:
    values: dict[int, float] = {}
    for cost, spelt in spellings:
        # No puzzle of these kinds has a 0, so one that was seen is an empty circle.
        values.setdefault((spelt[0].value or -1) if spelt else 0, cost - spellings[0][0])
    if 1 in values:
        values[11] = min(values.get(11, MOST_COST), values[1] + _MERGED_ONES_COST)
    return tuple(sorted(Candidate(cost, value) for value, cost in values.items()))


def _is_centred(symbol: Symbol) -> bool:
    return max(abs(symbol.number_x % 1 - 0.5), abs(symbol.y % 1 - 0.5)) < 0.22


def _full_sized(digits: Sequence[Symbol]) -> list[Symbol]:
    """Those in the middle of their cells, less the small candidates that stand there too."""
    centred = list(filter(_is_centred, digits))
    large = np.quantile([digit.height for digit in centred] or [0], 0.75)
    return [digit for digit in centred if digit.height > 0.7 * large]


class CellReader:
    """Reads the numbers in a grid's cells."""

    has_sums = False
    """Whether the board has cages or runs with their numbers."""

    def __init__(self, sheet: Sheet, coarse: Sequence[Symbol]) -> None:
        self.sheet = sheet
        self.inside = [
            s for s in coarse if sheet.board.holds(s) and sheet.marked(s) < SURELY_MARKED
        ]
        digits = [symbol for symbol in self.inside if symbol.value != QUESTION]
        typeset = [digit for digit in digits if digit.handwritten < 0 and digit.legible]
        is_printed = sheet.cells.contents.argmin(2) == Content.PRINTED
        agreed = [digit for digit in typeset if is_printed[int(digit.y), int(digit.x)]]
        # A neat hand can outnumber the few clues of a puzzle with sums.
        sure = _full_sized([digit for digit in agreed if digit.handwritten < _SURELY_TYPESET])
        printed = sure or _full_sized(agreed or typeset)
        self.height = usual_height(printed)
        self.centre_x = median([digit.number_x % 1 for digit in printed] or [0.5])
        self.centre_y = median([digit.y % 1 for digit in printed] or [0.5])
        self.pen_prior = pen_prior([digit.handwritten for digit in digits])
        self.question_cost = _RARE_QUESTION_COST * (len(self.inside) - len(digits) < _FEWEST_CLUES)
        self.spellings = cache(self._spell)

    def holds_clues(self) -> bool:
        """Crosswords have their numbers in corners, and tables have long ones."""
        legible, area = [symbol for symbol in self.inside if symbol.legible], self.sheet.board
        centred = list(filter(_is_centred, legible))
        off_centre = [s for s in legible if not _is_centred(s) and not self._may_be_a_note(s)]
        cells = {(int(symbol.y), int(symbol.x)) for symbol in centred}
        enough = max(_FEWEST_CLUES, 0.02 * area.height * area.width)
        if len(cells) < enough:
            return False
        if len(centred) < 1.5 * len(off_centre) and area.height == area.width == _SUDOKU_SIDE:
            # Some apps set candidates hardly smaller than clues.
            held = self.sheet.cells.contents.argmin(2)
            centred = [s for s in centred if held[int(s.y), int(s.x)] == Content.PRINTED]
            off_centre = [s for s in off_centre if held[int(s.y), int(s.x)] != Content.NOTES]
        return len(centred) >= max(enough, 1.5 * len(off_centre))

    def _may_be_a_note(self, symbol: Symbol) -> bool:
        return symbol.handwritten > 0 or symbol.height < _LARGEST_NOTE * self.height

    @cached_property
    def by_cell(self) -> defaultdict[tuple[int, int], list[Symbol]]:
        seen = self.sheet.read(self.sheet.board, close_views(self.height))
        for symbol in seen:
            symbol.present -= self.sheet.marked(symbol)
        symbols = self.sheet.named(seen)
        consult_twins(self.sheet, symbols)
        for ring in (its for its in symbols if its.value == QUESTION):
            ring.present += self._ring_odds(ring)
        by_cell = defaultdict(list)
        for symbol in symbols:
            by_cell[int(symbol.y // 1), int(symbol.number_x // 1)].append(symbol)
        return by_cell

    def _ring_odds(self, ring: Symbol) -> float:
        """The cell network sees an empty circle whole, and the digit network only its inside."""
        cells, at = self.sheet.cells, (int(ring.y), int(ring.x))
        odds = cells.contents[(*at, Content.NONE)] - cells.contents[(*at, Content.PRINTED)]
        return float(odds - cells.values[(*at, 0)])

    @cached_property
    def large(self) -> dict[Cell, list[Symbol]]:
        """The digits in each cell of the board that are too large to be candidates."""
        large = {
            at: [s for s in symbols if s.likely and s.value != QUESTION and self._is_large(s)]
            for at, symbols in self.by_cell.items()
        }
        area = self.sheet.board
        return {at: its for at, its in large.items() if its and 0 <= at[1] < area.width}

    def _is_large(self, digit: Symbol) -> bool:
        """Handwriting varies more in size and place than print, and so may two-digit numbers."""
        if not self.sheet.board.holds(digit):
            return False
        held = self.sheet.cells.contents[int(digit.y), int(digit.x)].argmin()
        is_number = digit.handwritten > 0 or held in (Content.WRITTEN, Content.PRINTED)
        is_number |= max(digit.joins_next, digit.joins_previous) > 0
        if is_number and abs(digit.y % 1 - self.centre_y) < 0.25:
            return digit.height > 0.65 * self.height
        if digit.handwritten > 0:
            return False
        in_cell = self.by_cell.get((int(digit.y), int(digit.x)), ())
        is_alone = sum(its.likely for its in in_cell) == 1
        return digit.height > _LARGEST_NOTE * self.height and (is_alone or _is_centred(digit))

    @cached_property
    def written(self) -> dict[Cell, float]:
        """For each cell of the board, the log odds that its digits are the player's."""
        alone = {(at[0], at[1]): odds for at, odds in np.ndenumerate(players_odds(self.sheet))}
        seen = alone | written_odds(self.sheet, self.large, needs_print=not self.has_sums)
        is_written_in = sum(seen[at] > 0 for at in self.large) >= _FEWEST_CLUES
        prior = _GIVEN_AMONG_SUMS_COSTS[is_written_in] * self.has_sums
        prior += _GIVEN_AMONG_SIGNS_COST * (is_written_in and self.sheet.structure.has_signs)
        return {at: odds + prior for at, odds in seen.items()}

    @cached_property
    def _print_odds(self) -> dict[Symbol, float]:
        symbols = (symbol for its in self.by_cell.values() for symbol in its)
        return likeness_to_print(self.sheet, symbols) if self.sheet.is_played else {}

    @cached_property
    def roles(self) -> Splits:
        spelt = {at: self.spellings(*at, givens_only=True)[0][1] for at in self.written}
        typeset = {at: its[0].digits[0] for at, its in spelt.items() if its}
        if self.has_sums:  # With so few digits to compare, an app's may pass for a hand's.
            doubtful = (at for at in self.large if self.written[at] < -2 * _SURELY_TYPESET)
            typeset = {at: self.large[at][0] for at in doubtful} | typeset
        return split_by_look(self.sheet, typeset, self.has_sums)

    @cached_property
    def entries(self) -> dict[Cell, tuple[Candidate, ...]]:
        entered = (at for _, cells in self.roles.entered for at in cells)
        plain = [at for at in {*self.large, *entered} if self.written[at] < _SURELY_TYPESET]
        typeset = {at: _candidates(self.spellings(*at, givens_only=True)) for at in plain}
        entries = read_entries(self.sheet, self.large)
        return entries | {at: its for at, its in typeset.items() if its[0].clue > 0}

    def _givens(self, at: Cell) -> tuple[Candidate, ...]:
        printed = _candidates(self.spellings(*at, givens_only=True))
        if at in self.roles.undecided:
            return Candidate(0, 0), Candidate(_HIGHLIGHTED_CLUE_COST, printed[0].clue)
        return printed

    def _spell(self, y: int, x: int, givens_only: bool = False) -> list[Spelling]:
        chain = []
        for symbol in sorted(numbers.with_unseen_partners(self.by_cell[y, x]), key=lambda s: s.x):
            across, down = symbol.number_x - x - self.centre_x, symbol.y - y - self.centre_y
            # Where most digits are entries, the clues may be the larger ones.
            is_larger = givens_only and 1 < symbol.height / self.height < _LARGEST_CLUE
            sized = (
                replace(symbol, height=self.height)
                if is_larger or symbol.value == QUESTION
                else symbol
            )
            misfit = numbers.misfit(sized, self.height, max(abs(across) - 0.08, abs(down)))
            handwritten = symbol.handwritten + self.pen_prior
            if givens_only:
                handwritten = self.written.get((y, x), handwritten)
                if symbol not in self.large.get((y, x), ()):
                    handwritten = max(handwritten, symbol.handwritten + self.pen_prior)
            else:
                misfit -= self._print_odds.get(symbol, 0)
            chain.append(Slot(symbol, _printed(symbol, handwritten) - misfit))
        spellings = numbers.spell(chain, numbers.side_by_side, _LARGEST, MOST_COST)
        contents = self.sheet.cells.contents[y, x]
        blank = np.clip(contents[Content.NONE] - contents[Content.PRINTED], 0, _MOST_SECOND_OPINION)
        blank = float(blank) * _SECOND_OPINION * (not givens_only)
        single = [
            (cost + (self._objection((y, x), spelt[0].value) if spelt else blank), spelt)
            for cost, spelt in spellings
            if len(spelt) <= 1
        ]
        return sorted(single, key=lambda spelling: spelling[0]) or [(0.0, ())]

    def _objection(self, at: Cell, value: int) -> float:
        """The cost of a value beyond that of its digits."""
        costs = self.sheet.cells.values[at]
        opinion = min(
            costs[value if 0 < value < len(costs) else 0] - costs.min(), _MOST_SECOND_OPINION
        )
        return float(
            self.question_cost * (value <= 0) + _SECOND_OPINION * opinion * (not self.sheet.rename)
        )

    def may_be_written_in(self, drawn: Structure) -> bool:
        """Whether the grid may be of a kind whose players write numbers. Others skip that work."""
        walled = len(likely(drawn.walls)) >= min(drawn.height, drawn.width)
        if walled or divides(drawn.tints) or drawn.labels or drawn.has_signs or drawn.gap:
            return True
        if not drawn.height == drawn.width == _SUDOKU_SIDE:
            return False
        cells = np.ndindex(drawn.height, drawn.width)
        clues = [clue for at in cells if (clue := _candidates(self.spellings(*at))[0].clue)]
        return sum(clue > _SUDOKU_SIDE for clue in clues) <= _SLIPS * len(clues)

    def reading(self, written_in: bool = True) -> Evidence:
        """Only a grid that may be `written_in` is searched for the player's numbers."""
        sheet, candidates, outlines = self.sheet, {}, {}
        digits: list[Symbol] = []
        cells: dict[str, Cell] = {}
        nodes = sheet.grid.mesh.nodes
        for row, column in np.ndindex(sheet.board.height, sheet.board.width):
            where, at = f"r{row + 1}c{column + 1}", (row, column)
            spellings = self.spellings(*at)
            cells[where], candidates[where] = at, _candidates(spellings)
            outlines[where] = nodes[[row, row, row + 1, row + 1], np.add([0, 1, 1, 0], column)]
            digits += [digit for number in spellings[0][1] for digit in number.digits]
        evidence = Evidence(
            Placement(nodes, outlines),
            "cells",
            candidates,
            open_ended=bool(sheet.grid.unsure_edges.any()),
            crisp=crisp(sheet, digits),
        )
        if not written_in:
            return replace(evidence, crisp=evidence.crisp and not has_odd_ink(sheet, digits))
        return replace(
            evidence,
            # Where a digit's role is in doubt, a clash may be an entry that was taken for a clue.
            crisp=evidence.crisp and self.roles.is_plain,
            givens={where: self._givens(at) for where, at in cells.items()},
            roles=tuple(
                Roles(cost, frozenset(where for where, at in cells.items() if at in entered))
                for cost, entered in self.roles.entered
            ),
            entries={w: self.entries[at] for w, at in cells.items() if at in self.entries},
        )
