"""From what the network sees along each cell's sides to the grid's `Structure`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from gridlens.shared.evidence import Candidate
from gridlens.shared.structure import SURE, Edge, Structure
from gridlens.vision import Array
from gridlens.vision.inference import costs_of
from gridlens.vision.reader import cell_channels as channels
from gridlens.vision.reader.cell_channels import Sign
from gridlens.vision.reader.cells import Cells
from gridlens.vision.reader.tints import tint_odds

_NARROWEST_GAP = 0.17
"""In cells. Tiles that stand closer have no room for signs."""
_SIGNS = {Sign.NONE: "", Sign.SMALLER: "<", Sign.LARGER: ">", Sign.OTHER: "?"}
_FROM_BEYOND = [Sign.NONE, Sign.LARGER, Sign.SMALLER, Sign.OTHER]
Place = TypeVar("Place")


def structure_of(seen: Cells, picture: Array) -> Structure:
    """`picture` is the board, straightened for `tints`."""
    rows, columns = shape = seen.scores.shape[:2]
    if min(shape) < 2:
        return Structure(rows, columns)
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    edges = [((r, c), (r, c + 1)) for r, c in cells if c + 1 < columns]
    edges += [((r, c), (r + 1, c)) for r, c in cells if r + 1 < rows]

    def borders(channel: slice) -> dict[Edge, float]:
        return _by_place(edges, np.mean(_either_side(seen.odds(channel)), axis=0))

    first, second = _either_side(seen.odds(channels.SIGNS).reshape(rows, columns, 4, len(Sign)))
    signs = costs_of((first + second[:, _FROM_BEYOND]) / 2)
    marks = signs[:, Sign.NONE] + np.logaddexp.reduce(-signs[:, 1:], axis=1)
    gap = float(np.median(seen.odds(channels.GAP)))
    return Structure(
        rows,
        columns,
        walls=borders(channels.WALLS),
        outlines=borders(channels.OUTLINES),
        tints=_by_place(edges, tint_odds(picture)),
        falling=_by_place(cells, seen.odds(channels.FALLING)),
        rising=_by_place(cells, seen.odds(channels.RISING)),
        blocks=_by_place(cells, seen.odds(channels.BLOCK)),
        marks=_by_place(edges, marks),
        signs={edges[at]: _readings(signs[at]) for at in np.flatnonzero(marks > -SURE / 2)},
        gap=gap * (gap >= _NARROWEST_GAP),
    )


def _either_side(by_side: Array) -> tuple[Array, Array]:
    """Each edge as its first cell sees it, and as its second does. Upright edges come first."""
    first, second = (
        np.concatenate([part.reshape(-1, *by_side.shape[3:]) for part in parts])
        for parts in (
            (by_side[:, :-1, 3], by_side[:-1, :, 2]),
            (by_side[:, 1:, 1], by_side[1:, :, 0]),
        )
    )
    return first, second


def _readings(costs: Array) -> tuple[Candidate, ...]:
    return tuple(sorted(Candidate(float(costs[s] - costs.min()), _SIGNS[s]) for s in Sign))


def _by_place(places: Sequence[Place], odds: Array) -> dict[Place, float]:
    if odds.max() <= 0:
        return {}
    return dict(zip(places, np.clip(odds, -SURE, SURE).ravel().tolist(), strict=True))
