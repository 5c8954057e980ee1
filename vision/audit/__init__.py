"""Accounts for the picture before any verdict: every cell seen, every edge seen, no ink beside.

`obstacles` has what the cell network sees over the board, `lane_covers` what lies over a nonogram's
clues, `edges` and `borders` what is cut off, and `margins` the numbers of other kinds of puzzle.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

import numpy as np

from gridlens.shared.evidence import Evidence
from gridlens.vision.audit import borders, edges, lane_covers, margins, obstacles
from gridlens.vision.audit.sides import bands_of
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.marks.windows import CELL, cut_cells, is_blank

_FULL = 0.66
"""The share of cells with a number."""
_FITTING = 0.55
"""The least `Grid.certainty` of a given grid that has the picture's own cells."""


def audit(
    sheet: Sheet, evidence: Evidence, read: Set[str], *, in_doubt: bool, settled: bool
) -> Evidence:
    """The evidence with its troubles. Only a reading `in_doubt` gets the slower checks.

    `read` holds the targets at which a clue was seen, or found by the rules.
    """
    pyramid, mesh, bands = sheet.pyramid, sheet.grid.mesh, bands_of(evidence)
    cut, hidden = edges.cut_edges(pyramid, mesh, bands), dict(evidence.hidden)
    # A part of a Hitori can have one solution, and most are square.
    is_full = len(evidence.candidates.keys() & read) > _FULL * sheet.board.cell_count
    may_be_a_part = is_full and mesh.rows != mesh.columns
    tight = edges.tight_edges(pyramid, mesh, bands) if in_doubt or may_be_a_part else []
    suspicions = list(evidence.suspicions)
    if in_doubt:
        suspicions += [] if cut else tight
        suspicions += margins.numbers_beside(sheet, bands, evidence)
    if bands:
        is_open = borders.borders_run_on(sheet)
        if not settled and not evidence.palette:
            hidden |= lane_covers.covered_lanes(pyramid, mesh, bands)
    else:
        is_open = may_be_a_part and bool(tight)
        hidden |= edges.cells_beyond_frame(pyramid, mesh)
    evidence = replace(
        evidence,
        flaws=(*cut, *evidence.flaws),
        hidden=hidden,
        suspicions=tuple(suspicions),
        open_ended=evidence.open_ended or (is_open and not sheet.grid.is_given),
    )
    small_mesh, small_image = pyramid.under(mesh, CELL)
    if bands and not in_doubt and is_blank(cut_cells(small_image, small_mesh)):
        return evidence
    return _with_obstacles(sheet, evidence, read)


def _with_obstacles(sheet: Sheet, evidence: Evidence, read: Set[str]) -> Evidence:
    mesh, seen, in_cells = sheet.grid.mesh, sheet.cells, evidence.layout == "cells"
    is_cut = obstacles.seem_cut(seen) | (in_cells and borders.lacks_its_border(sheet))
    is_cut &= not sheet.grid.is_given
    hidden, suspicions = {}, obstacles.folds(mesh, seen) + obstacles.cut_sides(mesh, is_cut)
    if in_cells:
        entered = {where for where, its in evidence.entries.items() if its[0].clue > 0}
        hidden = obstacles.hidden_cells(mesh, seen)
        suspicions += obstacles.unread_cells(mesh, seen, read | entered)
        suspicions += obstacles.seams(mesh, seen)
    else:
        suspicions += obstacles.drawings(mesh, seen)
    if sheet.grid.is_given and sheet.grid.certainty < _FITTING:
        # Lines that run through the given cells pass for covers and folds.
        hidden, suspicions = {}, [obstacles.other_size(mesh)]
    covered = np.argwhere(obstacles.unvouched_cells(seen, bool(evidence.givens))).tolist()
    return replace(
        evidence,
        hidden={**hidden, **evidence.hidden},
        suspicions=tuple(dict.fromkeys([*suspicions, *evidence.suspicions])),
        # A part of a Hitori or a Kuromasu can have one solution.
        open_ended=evidence.open_ended or (in_cells and bool(is_cut.any())),
        covered=frozenset((row, column) for row, column in covered),
    )
