"""A front camera, or a page seen from behind, gives a mirrored picture."""

from __future__ import annotations

from dataclasses import replace

from gridlens.shared.evidence import Layout
from gridlens.vision.clues.orientation import upright
from gridlens.vision.clues.sheet import Sheet

_BEYOND_DOUBT = 8.0
_LEAD, _FEWEST = 1.15, 3
"""A 0, 1 or 8 reads the same either way, so the true way need be only this much more legible."""


def is_mirrored(sheet: Sheet, layout: Layout) -> bool:
    mirrored = _legibility(replace(sheet, found=sheet.found.mirrored()), layout)
    return mirrored > _FEWEST and mirrored > _LEAD * _legibility(sheet, layout)


def _legibility(sheet: Sheet, layout: Layout) -> float:
    """About how many digits a coarse pass reads beyond doubt."""
    _, symbols = next(upright(sheet, layout), (sheet, []))
    leads = (min(sorted(s.costs)[1], s.present, _BEYOND_DOUBT) for s in symbols)
    return sum(leads) / _BEYOND_DOUBT
