"""The promised HTTP API. Its OpenAPI description is made from this file."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, BaseModel, Field

from gridlens.pipeline.result import Status
from gridlens.shared.options import DEFAULT_TIMEOUT
from gridlens.solve import KINDS
from gridlens.web import jobs
from gridlens.web.service import Upload, Workers

router = APIRouter(prefix="/api")

_KIND_NAMES = ["auto", *KINDS]


def _known_kind(kind: str) -> str:
    if kind not in _KIND_NAMES:
        raise ValueError(f"choose from {', '.join(_KIND_NAMES)}")
    return kind


Kind = Annotated[str, AfterValidator(_known_kind)]
Line = list[int] | list[tuple[int, str]]
Clue = int | str | Line


class Cage(BaseModel):
    cells: list[tuple[int, int]]
    target: int
    op: str = Field("+", description="Calcudoku only: `+`, `-`, `*`, `/`, or `?` if it is hidden.")


class Repair(BaseModel):
    where: str
    read: Clue
    used: Clue


class Doubt(BaseModel):
    where: str
    candidates: list[Clue]


class Puzzle(BaseModel):
    """One puzzle and the verdict on it. Indexes count from 0, and targets such as `r3` from 1."""

    kind: str
    status: Status
    rows: list[Line] = Field([], description="Nonograms only. A colour clue is [length, colour].")
    columns: list[Line] = Field([], description="Nonograms only.")
    palette: list[str] = Field([], description="Colour nonograms only.")
    grid: list[list[int]] = Field(
        [], description="Clues in cells: 0 is none; -1 is `?`, or a Kakuro's block."
    )
    regions: list[list[int]] = Field([], description="Jigsaw and Suguru: each cell's region.")
    diagonals: bool = Field(False, description="Sudoku and Killer: both diagonals count as rows.")
    cages: list[Cage] = Field([], description="Killer and Calcudoku, and the runs of a Kakuro.")
    less: list[list[int]] = Field([], description="Futoshiki: the smaller cell, then the larger.")
    solution: list[str] | None = Field(description="A string for each row.")
    corners: list[tuple[float, float]] = Field(description="The play area's corners, as x and y.")
    marks: list[str] | None = Field(description="What the player has done, a string for each row.")
    unread: list[tuple[int, int]] = Field([], description="Cells whose mark could not be read.")
    repairs: list[Repair] = Field(description="Clues that differ from their likeliest reading.")
    doubts: list[Doubt] = Field(description="Clues to look at.")
    conflict: list[str] = Field([], description="With `unsolvable`: clues that cannot all hold.")
    varying: list[tuple[int, int]] = Field([], description="With `multiple`: cells that differ.")
    notes: list[str]


class Skipped(BaseModel):
    corners: list[tuple[float, float]]
    reason: str = Field(description="Why it was not read, and the way forward.")
    may_be_a_puzzle: bool = Field(description="False if it has no clues, or is another game.")


class Result(BaseModel):
    """What `gridlens solve --json` prints. Later releases may add fields."""

    version: Literal[1] = Field(alias="schema")
    input: None
    page: int
    output: None
    error: None
    seconds: float
    puzzles: list[Puzzle] = Field(description="In reading order; empty if there is none.")
    skipped: list[Skipped] = Field(description="Grids that were seen but are not among `puzzles`.")
    notes: list[str]


class Failure(BaseModel):
    error: str = Field(description="A sentence that names the cause.")


_FAILURES = {
    400: "A parameter is wrong.",
    401: "The server runs with `--lan`, and `Authorization: Bearer TOKEN` is missing or wrong.",
    403: "The `Origin` or `Host` is foreign.",
    408: "The upload took too long.",
    413: "The body is too large.",
    415: "The body is a multipart form.",
    422: "The body cannot be read as an image or PDF.",
    503: "The queue is full, or a worker crashed. Try again after `Retry-After` seconds.",
    504: "The work passed its deadline.",
}
_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": text} for status, text in _FAILURES.items()
}
_BODY = {
    "required": True,
    "description": "The bytes of an image or PDF.",
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


@router.post(
    "/solve",
    operation_id="solve",
    response_model=Result,
    responses=_RESPONSES,
    openapi_extra={"requestBody": _BODY},
)
async def solve(
    body: Upload,
    workers: Workers,
    kind: Annotated[Kind, Query(description=f"One of {', '.join(_KIND_NAMES)}.")] = "auto",
    page: Annotated[int, Query(ge=1, description="The page of a PDF or TIFF.")] = 1,
    timeout: Annotated[
        float, Query(gt=0, le=DEFAULT_TIMEOUT, description="Seconds for each puzzle.")
    ] = DEFAULT_TIMEOUT,
) -> JSONResponse:
    """Find, read and solve the puzzles in an image. Nothing is kept."""
    return JSONResponse(await workers.run(jobs.solve, body, kind, page, timeout))
