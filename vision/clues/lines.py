"""Reads a nonogram: both bands of clues, in black and white and in any palette that they show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gridlens.shared.evidence import MOST_COST, Candidate, Evidence, Placement
from gridlens.vision import Array
from gridlens.vision.clues.colours import Tinting, tintings
from gridlens.vision.clues.lanes import Band, Lanes, read_band
from gridlens.vision.clues.likeness import consult_twins, crisp
from gridlens.vision.clues.numbers import BEAM, Numeral, Spelling
from gridlens.vision.clues.orientation import MARGIN, clue_sides
from gridlens.vision.clues.sheet import Sheet, close_views
from gridlens.vision.reader.symbols import Symbol, usual_height

Spellings = dict[str, list[Spelling]]
"""By target."""

_USUAL_DEPTH = 11
_FEWEST_LANES, _PLAIN_LANES = 0.3, 0.8
_TOTAL_CREDIT = 3.0
_COARSE_LIMIT = 7.0
"""A first look is only accepted when it needs no real repair, so it keeps fewer readings."""


def _tinted(numbers: Sequence[Numeral], tinting: Tinting | None) -> Iterator[Candidate]:
    """The clue in its likeliest colours, and with any one number in another."""
    if tinting is None:
        yield Candidate(0, tuple((number.value, 0) for number in numbers))
        return
    costs = [tinting.of(number) for number in numbers]
    runs = tuple((n.value, int(its.argmin())) for n, its in zip(numbers, costs, strict=True))
    least = sum(float(its.min()) for its in costs)
    yield Candidate(least, runs)
    for i, its in enumerate(costs):
        for colour, extra in enumerate((its - its.min()).tolist()):
            if 0 < extra < MOST_COST:
                yield Candidate(least + extra, (*runs[:i], (runs[i][0], colour), *runs[i + 1 :]))


def _candidates(spellings: Sequence[Spelling], tinting: Tinting | None) -> tuple[Candidate, ...]:
    clues: dict[object, float] = {}
    for cost, numbers in spellings:
        if len(numbers) == 1 and numbers[0].value <= 0:
            numbers = ()
        if all(number.value > 0 for number in numbers):
            for extra, clue in _tinted(numbers, tinting):
                clues[clue] = min(cost + extra, clues.get(clue, cost + extra))
    ranked = sorted((clues or {(): 0.0}).items(), key=lambda item: item[1])[: 2 * BEAM]
    return tuple(Candidate(cost - ranked[0][1], clue) for clue, cost in ranked)


def _bands(sheet: Sheet) -> dict[str, Band]:
    """By the letter of their targets."""
    of_columns, of_rows = clue_sides(sheet)
    return {
        "r": Band(sheet.board, True, of_rows - 2),
        "c": Band(sheet.board, False, of_columns - 1),
    }


def has_lanes(sheet: Sheet, coarse: Sequence[Symbol]) -> bool:
    """Whether enough of the rows, and of the columns, have clues to be worth reading."""
    return bool(coarse and sheet.grid.clues_beside > _PLAIN_LANES) or all(
        len({int(band.across(s)) for s in coarse if band.area(0, MARGIN).holds(s)})
        >= _FEWEST_LANES * band.count
        for band in _bands(sheet).values()
    )


def _read_bands(sheet: Sheet, views: Sequence[int]) -> dict[str, Lanes]:
    # Continuing the mesh once for both bands is cheaper than step by step.
    beside, likely = _bands(sheet), sheet.board.grown(1)
    for band in beside.values():
        likely = likely.moved(band.board_side, min(band.length // 2 + 2, _USUAL_DEPTH))
    sheet.mesh(likely)
    return {letter: read_band(sheet, band, views) for letter, band in beside.items()}


def _is_open_ended(
    sheet: Sheet, read: Iterable[Lanes], spellings: Spellings, coarse: Sequence[Symbol]
) -> bool:
    """Only a line without a clue can be lost or added without changing the totals."""
    fewer, more = sheet.grid.unsure_edges.T.tolist()
    for lanes in read:
        more[lanes.band.board_side] &= lanes.leave_room_for_a_line
        beyond = [
            s
            for s in coarse
            if s.legible and lanes.band.across(s) > lanes.band.count and lanes.band.away(s) > 0
        ]
        if [symbol.value for symbol in beyond] == [0]:
            return True
    outer = "r1", "c1", f"r{sheet.board.height}", f"c{sheet.board.width}"
    bare = [not any(its[1] for its in spellings[where][:1]) for where in outer]
    return any(more) or any(map(all, zip(fewer, bare, strict=True)))


def _without_totals(spellings: Spellings) -> list[Spellings]:
    """Some apps begin every lane with the sum of its numbers. A symmetric picture looks so too."""

    def has_total(numbers: Sequence[Numeral]) -> bool:
        return len(numbers) > 1 and numbers[0].value == sum(number.value for number in numbers[1:])

    def shortened(lane: list[Spelling]) -> list[Spelling]:
        short = [
            (cost - _TOTAL_CREDIT, numbers[1:]) for cost, numbers in lane if has_total(numbers)
        ]
        return sorted([*lane, *short], key=lambda spelling: spelling[0])

    if sum(has_total(its[0][1]) for its in spellings.values() if its) < len(spellings) / 4:
        return []
    return [{where: shortened(lane) for where, lane in spellings.items()}]


def _likeliest(spellings: Spellings, letter: str) -> list[Numeral]:
    """The numbers of all rows or all columns, as each is most likely spelt."""
    lines = (its[0][1] for where, its in spellings.items() if where[0] == letter and its)
    return [number for line in lines for number in line if number.value > 0]


def read_lines(sheet: Sheet, coarse: Sequence[Symbol], close: bool) -> list[Evidence]:
    """One reading for each way to colour the clues, then in plain black and white."""
    read = _read_bands(sheet, close_views(usual_height(coarse)) if close else [sheet.coarse_cell])
    digits = [slot.symbol for lanes in read.values() for chain in lanes.chains for slot in chain]
    consult_twins(sheet, digits)
    spellings: Spellings = {}
    outlines: dict[str, Array] = {}
    for letter, lanes in read.items():
        targets = [f"{letter}{line + 1}" for line in range(lanes.band.count)]
        spelt = lanes.spellings(sheet, MOST_COST if close else _COARSE_LIMIT)
        spellings.update(zip(targets, spelt, strict=True))
        outlines.update(zip(targets, lanes.outlines(sheet), strict=True))
    rows, columns = _likeliest(spellings, "r"), _likeliest(spellings, "c")
    ways = [(spellings, tinting) for tinting in [*tintings(sheet, rows, columns, digits), None]]
    ways += [(its, None) for its in _without_totals(spellings)]
    common = partial(
        Evidence,
        Placement(sheet.grid.mesh.nodes, outlines),
        "lines",
        open_ended=_is_open_ended(sheet, read.values(), spellings, coarse),
        crisp=close and crisp(sheet, [d for number in rows + columns for d in number.digits]),
    )
    return [
        common(
            {where: _candidates(its, tinting) for where, its in spelling.items()},
            tinting.palette if tinting else (),
        )
        for spelling, tinting in ways
    ]
