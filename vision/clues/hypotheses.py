"""What a grid may be: its turn, where its clues stand and its exact size, likeliest first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gridlens.shared.evidence import Evidence, Layout
from gridlens.vision.clues.cells import CellReader
from gridlens.vision.clues.lines import has_lanes, read_lines
from gridlens.vision.clues.orientation import upright
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.clues.small_print import small_print
from gridlens.vision.grid import Grid

_CONCEIVABLE = 0.002
"""The probability from which the less likely layout is tried too."""
_MOST_SMALL_PRINT = 1600
"""Cells."""


@dataclass(frozen=True)
class Hypothesis:
    """Each look gives a reading for every way to colour the clues."""

    sheet: Sheet
    """Turned upright."""
    close_look: Callable[[], list[Evidence]]
    quick_look: Callable[[], list[Evidence]] | None = None
    """Only for nonograms, which hardly ever have a solution when misread."""
    speculative: bool = False
    """Another fits better, or it looks like no puzzle, so it is not worth much repair."""


def likely_layouts(grid: Grid, allowed: Sequence[Layout]) -> list[Layout]:
    """Of the layouts that are allowed, those worth trying, the likelier first."""
    chances: dict[Layout, float] = {"lines": grid.clues_beside, "cells": 1 - grid.clues_beside}
    first, *other = sorted(set(allowed), key=lambda layout: (-chances[layout], layout))
    return [first, *(layout for layout in other if chances[layout] > _CONCEIVABLE)]


def hypotheses(sheet: Sheet, layouts: Sequence[Layout]) -> Iterator[Hypothesis]:
    ways = [
        {"lines": _in_lines, "cells": _in_cells}[its] for its in likely_layouts(sheet.grid, layouts)
    ]
    if not sheet.grid.is_given and (sheet.grid.is_foreign or sheet.is_foreign):
        tries = () if sheet.grid.is_logo else ways[0](sheet)
        yield from (replace(its, speculative=sheet.is_foreign) for its in tries)
        return
    for way in ways:
        yield from way(sheet)
        for rival in sheet.found.rivals():
            yield from (replace(its, speculative=True) for its in way(replace(sheet, found=rival)))


def _in_lines(sheet: Sheet) -> Iterator[Hypothesis]:
    for turned, coarse in upright(sheet, "lines"):
        if has_lanes(turned, coarse):
            look = partial(read_lines, turned, coarse)
            yield Hypothesis(
                turned, partial(look, True), None if sheet.rename else partial(look, False)
            )


def _in_cells(sheet: Sheet) -> Iterator[Hypothesis]:
    # A coarse pass misses sums and signs, so their grid is turned without one.
    if sheet.board.cell_count <= _MOST_SMALL_PRINT and (labelled := small_print(sheet)):
        yield Hypothesis(labelled.sheet, lambda: [labelled.evidence()])
        return

    def look(reader: CellReader) -> list[Evidence]:
        drawn = reader.sheet.structure
        return [replace(reader.reading(reader.may_be_written_in(drawn)), structure=drawn)]

    for turned, coarse in upright(sheet, "cells"):
        if (reader := CellReader(turned, coarse)).holds_clues():
            yield Hypothesis(turned, partial(look, reader))
