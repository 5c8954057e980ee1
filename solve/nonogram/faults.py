"""How the marks of one line go against its clue."""

from __future__ import annotations

from dataclasses import replace

from gridlens.solve.coach.diagrams import Bar
from gridlens.solve.coach.steps import EMPTY, OPEN, count_cells
from gridlens.solve.nonogram.lines import settle_line
from gridlens.solve.nonogram.techniques_line import PlayedLine


def fits(line: PlayedLine) -> bool:
    return settle_line(line.runs, len(line.cells), line.choices) is not None


def is_to_blame(line: PlayedLine, at: int) -> bool:
    """Whether the line would fit without this one mark."""
    return fits(replace(line, cells=line.cells[:at] + OPEN + line.cells[at + 1 :]))


def misfit(line: PlayedLine, at: int) -> tuple[str, tuple[Bar, ...]]:
    """What a mark does to a line that no longer fits, as a predicate, and the run at fault."""
    value, clue = line.cells[at], line.name_clue(line.runs) or "0"
    lengths = [run.length for run in line.runs if line.ink(run) == value]
    if value == EMPTY:
        return f"leaves {line.name} no way to fit its clue ({clue})", ()
    start, length = next((s, n) for s, n in line.blocks() if s <= at < s + n)
    if not lengths:
        return f"is not called for by the clue of {line.name} ({clue})", ()
    if length > max(lengths):
        predicate = f"makes a run of {length} in {line.name}, too long for its clue ({clue})"
        return predicate, (Bar(start, length, tone="wrong"),)
    if (count := line.cells.count(value)) > sum(lengths):
        return f"fills {count_cells(count)} of {line.name}, too many for its clue ({clue})", ()
    return f"leaves {line.name} no way to fit its clue ({clue})", ()
