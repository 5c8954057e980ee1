"""Reads each grid of a picture, and accounts for those that give no puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from gridlens.pipeline import listing
from gridlens.pipeline.corrections import kinds_named
from gridlens.pipeline.listing import Seen
from gridlens.pipeline.reading import read_grid
from gridlens.pipeline.result import PuzzleResult, Skipped
from gridlens.shared.budget import Budget
from gridlens.shared.options import Options
from gridlens.vision.audit.borders import is_wallpaper
from gridlens.vision.audit.mirrors import is_mirrored
from gridlens.vision.clues.hypotheses import likely_layouts
from gridlens.vision.clues.sheet import Renamer, Sheet
from gridlens.vision.detection import search
from gridlens.vision.grid import Grid
from gridlens.vision.pyramid import Pyramid

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_MOST_TRIES = 3
"""Meshes that are read in one place."""
_PLAIN = 0.6
"""The certainty from which a proposal is worth reading as it stands."""
_MIRRORED = "The picture is mirrored, so rows and columns count as the digits read."
NOTHING_FOUND = (
    "Try a sharper picture, taken from straight above, with the whole grid and its clues in it."
)


def find_puzzles(image: Array, options: Options) -> tuple[list[PuzzleResult], tuple[Skipped, ...]]:
    """The puzzles and the other grids, each in reading order."""
    pyramid, kinds, rename = Pyramid(image), kinds_named(options.kind), _engine(options.ocr)
    numbers, is_flipped = count(1), False

    def read(grid: Grid) -> Seen:
        nonlocal is_flipped
        sheet = Sheet(pyramid, grid, Budget(), rename=rename)
        result, number = read_grid(sheet, kinds, options), next(numbers)
        layout = likely_layouts(grid, ("lines", "cells"))[0]
        is_unread = result.status == "unsure" if result else not sheet.is_foreign
        if (number == 1 or is_flipped) and is_unread and is_mirrored(sheet, layout):
            is_flipped, flipped = True, Sheet(pyramid, grid.mirrored(), Budget(), rename=rename)
            if mirrored := read_grid(flipped, kinds, options):
                sheet, result = flipped, replace(mirrored, notes=(_MIRRORED, *mirrored.notes))
        if options.debug:
            from gridlens.pipeline.debugging import write_stages

            write_stages(options.debug, number, sheet, result)
        return Seen(sheet, result)

    if options.corners and options.size:
        width, height = options.size
        given = read(search.placed(pyramid, np.array(options.corners, float), height, width))
        return [given.result] if given.result else [], ()
    seen: list[Seen] = []
    for grid in _new_grids(pyramid, seen):
        # The repeated pattern behind a site's board looks like many small grids.
        is_fine = any(its.is_trusted and its.is_far_coarser_than(grid) for its in seen)
        if is_fine and is_wallpaper(Sheet(pyramid, grid, Budget())):
            continue
        is_room = sum(its.is_listed for its in seen) < listing.MOST_PUZZLES
        new = read(grid) if is_room else Seen.too_many(Sheet(pyramid, grid, Budget()))
        rivals = (its for its in seen if its.overlaps(grid))
        if not new.proves_its_mesh and any(
            its.is_listed or its.sheet.grid.certainty > grid.certainty for its in rivals
        ):
            new = replace(new, result=None)
        seen.append(new)
    if options.debug and not seen:
        from gridlens.pipeline.debugging import write_search

        write_search(options.debug, image)
    return listing.listed(seen, options.kind)


def _new_grids(pyramid: Pyramid, seen: list[Seen]) -> Iterator[Grid]:
    """The grids that lie where none of those `seen` so far has settled the matter."""

    def is_new(grid: Grid) -> bool:
        there = [its for its in seen if its.overlaps(grid)]
        is_tried = any(its.is_settled or its.is_on(grid) for its in there)
        return len(there) < _MOST_TRIES and not is_tried

    def refined(proposals: list[Grid]) -> Iterator[Grid]:
        grids = (
            its if its.is_logo else search.refined(pyramid, its)
            for its in filter(is_new, proposals)
        )
        return filter(is_new, filter(None, grids))

    yield from refined(first := search.proposals(pyramid))
    # Seen from afar, with more around it, a board may end elsewhere.
    yield from filter(is_new, (its for its in first if its.certainty > _PLAIN))
    unread = [its.sheet.grid for its in seen if not (its.is_settled or its.is_listed)]
    for place in unread if seen else [None]:
        yield from refined(search.nearer_proposals(pyramid, place))


def _engine(name: str) -> Renamer | None:
    if name == "model":
        return None
    from gridlens.vision.clues.tesseract import tesseract_renamer

    return tesseract_renamer()
