"""A Futoshiki in a picture: signs between its cells or on their edges, and a few given numbers."""

from __future__ import annotations

from collections.abc import Iterator

from gridlens.shared.evidence import Candidate, Evidence
from gridlens.solve import ink
from gridlens.solve.futoshiki.puzzle import Futoshiki
from gridlens.solve.interpretation import RIVAL_MARGIN, Interpretation
from gridlens.solve.numbers.reading import (
    BoardReading,
    NumberReading,
    edge_target,
    with_given_numbers,
)

_ROOM_FOR_SIGNS = 0.28
"""The gap between boxes, as a share of their pitch."""


def interpret(evidence: Evidence) -> Iterator[Interpretation]:
    drawn = ink.structure_in(evidence)
    # The easiest have no signs, but still the room for them.
    is_bare = drawn.gap > _ROOM_FOR_SIGNS and not drawn.marks and not drawn.walls
    if not (drawn.has_signs or is_bare) or not Futoshiki.allows(drawn.height, drawn.width):
        return
    signs, flaws = {}, [*ink.cages(drawn), *ink.split_cells(drawn)]
    if not drawn.gap and ink.box_shape(drawn.walls):
        flaws.append(ink.MARKS)
    for edge, readings in drawn.signs.items():
        admitted = [its for its in readings if its.clue != "?"]
        if (least := admitted[0].cost) > RIVAL_MARGIN:
            flaws.append(ink.MARKS)
        clues = tuple(Candidate(cost - least, sign or 0) for cost, sign in admitted)
        signs[edge_target(edge, Futoshiki.parts)] = clues
    yield from with_given_numbers(
        NumberReading, Futoshiki, evidence, [BoardReading(0, signs)], flaws[:1]
    )
