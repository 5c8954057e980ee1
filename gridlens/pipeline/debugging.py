"""Pictures of each stage, and the rules that fired, for `--debug`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from gridlens.pipeline.result import PuzzleResult
from gridlens.shared.errors import OutputError
from gridlens.vision.clues.hypotheses import likely_layouts
from gridlens.vision.clues.orientation import MARGIN, upright
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.detection.channels import AREA, CENTRE, LANE, STRIDE
from gridlens.vision.detection.maps import Maps
from gridlens.vision.detection.search import FIRST_PIXELS
from gridlens.vision.inference import probability
from gridlens.vision.reader.digit_channels import SYMBOLS

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_CELL = 44
_SURE, _DOUBTFUL = (0, 130, 0), (230, 0, 0)
_CLEAR_ODDS = 3
"""Log odds of 20 to 1: a digit this unlikely is not drawn, and one this likely is drawn as sure."""


def write_stages(folder: Path, number: int, sheet: Sheet, result: PuzzleResult | None) -> None:
    """Write the mesh, the digits in and around it, and the lanes or cells as they were read."""
    pictures = {"mesh": _mesh(sheet)}
    if turned := next(upright(sheet, likely_layouts(sheet.grid, ("lines", "cells"))[0]), None):
        pictures["digits"] = _digits(turned[0])
    if result and result.placement:
        from gridlens.drawing import draw_answers

        lanes = sheet.image.copy()
        outlines = [np.rint(o).astype(np.int32) for o in result.placement.outlines.values()]
        cv2.polylines(lanes, outlines, True, _DOUBTFUL, 1, cv2.LINE_AA)
        pictures["lanes"] = lanes
        pictures["read"] = draw_answers(
            sheet.image, [replace(result, status="unsure", solution=None)]
        )
    files = {f"grid{number}-{name}.jpg": _jpeg(picture) for name, picture in pictures.items()}
    _write(folder, files | {f"grid{number}-rules.txt": _account(result).encode()})


def write_search(folder: Path, image: Array) -> None:
    """For a picture with no grid: play areas in red, centres in green and lanes in blue."""
    scale = (FIRST_PIXELS / image.shape[0] / image.shape[1]) ** 0.5
    size = [max(1, round(side * min(scale, 1))) for side in image.shape[1::-1]]
    view = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    maps = probability(Maps.of(view).planes[[AREA, CENTRE, LANE]]).transpose(1, 2, 0)
    maps = maps.repeat(STRIDE, 0).repeat(STRIDE, 1)[: size[1], : size[0]]
    _write(folder, {"search.jpg": _jpeg((0.3 * view + 178 * maps).astype(np.uint8))})


def _jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise OutputError(f"{folder}: cannot write debug pictures: {error.strerror}") from error


def _account(result: PuzzleResult | None) -> str:
    if not result:
        return "no puzzle: no hypothesis gave plausible clues\n"
    puzzle, captions = result.puzzle, {flaw.rule: f": {flaw.caption}" for flaw in result.flaws}
    lines = [rule + captions.get(rule, "") for rule in result.rules]
    return "\n".join([f"{puzzle.width}x{puzzle.height} {puzzle.kind}: {result.status}", *lines, ""])


def _mesh(sheet: Sheet) -> Array:
    """A copy of the picture with the mesh on it and a dot in its first cell."""
    drawn, mesh = sheet.image.copy(), sheet.grid.mesh
    width = max(1, round(min(mesh.cell_size()) / 20))
    nodes = np.rint(mesh.nodes * 16).astype(np.int32)
    lines = [np.ascontiguousarray(line) for line in (*nodes, *nodes.swapaxes(0, 1))]
    cv2.polylines(drawn, lines, False, (255, 0, 160), width, cv2.LINE_AA, shift=4)
    x, y = mesh.points(0.5, 0.5)
    cv2.circle(drawn, (round(x), round(y)), 4 * width, (0, 200, 80), -1, cv2.LINE_AA)
    return drawn


def _digits(sheet: Sheet) -> Array:
    area = sheet.board.grown(3 * MARGIN)
    picture = sheet.picture(area, _CELL)
    for symbol in sheet.read(area):
        if symbol.present > -_CLEAR_ODDS:
            centre = np.array([symbol.x - area.left, symbol.y - area.top]) * _CELL
            corner = np.rint(centre + np.array([0, symbol.height]) * _CELL / 2).astype(int).tolist()
            sure = min(symbol.present, sorted(symbol.costs)[1]) > _CLEAR_ODDS
            text = SYMBOLS[symbol.value] + "-" * (symbol.joins_next > 0)
            for colour, width in (((255, 255, 255), 3), (_SURE if sure else _DOUBTFUL, 1)):
                cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.4, colour, width)
    return picture
