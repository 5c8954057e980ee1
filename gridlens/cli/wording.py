"""A verdict in words, with what to do about it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from gridlens.cli.boards import INDENT, clue_lines
from gridlens.cli.job import Task
from gridlens.cli.shells import command_line
from gridlens.cli.terminal import GREEN, RED, YELLOW, printable
from gridlens.cli.values import STANDARD_OUTPUT
from gridlens.pipeline.result import Doubt, PuzzleResult, Skipped
from gridlens.shared.options import Options
from gridlens.solve.puzzle import Clue

_VERDICTS = {
    "solved": ("it has exactly one solution", GREEN),
    "multiple": ("it has several solutions", GREEN),
    "unsolvable": ("its clues have no solution", RED),
    "unsure": ("it could not be read with confidence", YELLOW),
    "timeout": ("time ran out", YELLOW),
}
# A player who asks about their own work would take "solved" for a verdict on it.
_FOR_PLAYERS = {"solved": "one solution", "multiple": "several solutions"}
_MOST_DOUBTS = 5
GIVE_CORNERS = "Or say where the play area is: --corners x,y,x,y,x,y,x,y --size WxH"


def title(result: PuzzleResult) -> str:
    puzzle = result.puzzle
    return f"{puzzle.width}x{puzzle.height} {puzzle.kind}"


def wrote(path: Path) -> str:
    return (
        "Wrote to standard output" if path == STANDARD_OUTPUT else f"Wrote {printable(str(path))}"
    )


def status_words(status: str, command: str) -> str:
    """The status as it is counted in a summary, or follows a puzzle's title."""
    if command in ("check", "hint") and status in _FOR_PLAYERS:
        return f"with {_FOR_PLAYERS[status]}"
    return status


def options_to_check(options: Options) -> list[str]:
    """For a picture that gave no puzzle or an unsure one: what the user said may be the cause."""
    lines = []
    if options.size:
        width, height = options.size
        lines.append(
            f"Check --corners, and that --size {width}x{height} is the play area's width x height "
            "in cells, without a nonogram's clues."
        )
    if options.kind != "auto":
        lines.append(f"If it may not be a {options.kind}, try without --kind.")
    return lines


def verdict_lines(task: Task, result: PuzzleResult, number: int | None) -> list[str]:
    """A headline, then why to trust the verdict or how to get a better one."""
    style = task.job.style
    meaning, colour = _VERDICTS[result.status]
    meaning = "it needs too much memory" if result.is_too_large else meaning
    where = printable(task.label) + (f", puzzle {number}" if number else "")
    status = status_words(result.status, task.job.command)
    said = (
        f", {style.paint(status, colour)}: {meaning}" if status == result.status else f" {status}"
    )
    lines = [f"{where}: {title(result)}{said}."]
    if result.status == "unsure" and not task.job.quiet and task.job.command != "read":
        lines.append(f"{INDENT}What was read, with a star on each clue to look at:")
        lines += clue_lines(result.puzzle, {doubt.where for doubt in result.doubts}, style)
    is_caused = result.status in ("unsure", "unsolvable") or result.changed
    details = [*result.notes] if is_caused else []
    details += [
        f"Repaired {repair.where} by the rules: read {_clue(result, repair.read)}, "
        f"used {_clue(result, repair.used)}."
        for repair in result.repairs
    ]
    if result.mends:
        details.append("If one is misprinted, give the right value with --set TARGET=VALUE.")
    elif result.conflict:
        clues = result.puzzle.clues()
        named = [f"{t} ({_clue(result, clues[t])})" if t in clues else t for t in result.conflict]
        lead, one = ("These cannot all", "one") if len(named) > 1 else ("This clue cannot", "it")
        details.append(f"{lead} hold: {', '.join(named)}.")
        details.append(f"If {one} is misprinted, give the right value with --set TARGET=VALUE.")
    details += [_question(result, doubt) for doubt in result.doubts[:_MOST_DOUBTS]]
    if (more := len(result.doubts) - _MOST_DOUBTS) > 0:
        details.append(f"{more} more {'is' if more == 1 else 'are'} in less doubt.")
    if result.status == "unsure":
        details.append("If the puzzle is whole and every clue is read right, add --accept.")
    if result.doubts:
        details.append("Put in what the picture shows, and run:")
        details.append(INDENT + _command_that_settles(task, result, number))
    if result.status == "timeout" and not result.is_too_large:
        found = "A solution was found, but not proved to be the only one. " * bool(result.solution)
        details.append(f"{found}Allow more than {task.job.options.timeout:g} s with --timeout.")
    return lines + indented(dict.fromkeys([*details, *result.notes]))


def skipped_lines(task: Task, skipped: Iterable[Skipped]) -> list[str]:
    lines = []
    for grid in skipped:
        x, y = (round(sum(values) / 4) for values in zip(*grid.corners, strict=True))
        word = task.job.style.paint("skipped", YELLOW) if grid.may_be_a_puzzle else "skipped"
        lines += [f"{printable(task.label)}: {word} the grid at {x},{y}.", *indented([grid.reason])]
    return lines


def indented(sentences: Iterable[str]) -> list[str]:
    return [INDENT + printable(sentence) for sentence in sentences]


def _clue(result: PuzzleResult, clue: Clue) -> str:
    return result.puzzle.format_clue(clue) or ("0" if clue == () else "no clue")


def _question(result: PuzzleResult, doubt: Doubt) -> str:
    readings = [_clue(result, candidate) for candidate in doubt.candidates]
    if len(readings) > 1:
        return f"Look at {doubt.where}: is it {' or '.join(readings)}?"
    return f"Look at {doubt.where}: it was taken as {readings[0]}."


def _command_that_settles(task: Task, result: PuzzleResult, number: int | None) -> str:
    """The same command again, with each clue that was asked about set to its likeliest value."""
    options, name = task.job.options, task.source.name
    is_like_option = name.startswith("-") and len(name) > 1
    name = os.path.join(".", name) if is_like_option else name
    words = ["gridlens", task.job.command, "--paste" if task.source.is_pasted else name]
    if task.source.is_book:
        words += ["--pages", str(task.page)]
    if number:
        words += ["--puzzle", str(number)]
    if options.kind != "auto":
        words += ["--kind", options.kind]
    if options.ocr != "model":
        words += ["--ocr", options.ocr]
    if options.corners and options.size:
        words += ["--corners", ",".join(f"{v:g}" for corner in options.corners for v in corner)]
        words += ["--size", "{}x{}".format(*options.size)]
    asked = result.doubts[:_MOST_DOUBTS]
    likeliest = {d.where: result.puzzle.format_clue(d.candidates[0]) for d in asked}
    for target, text in {**likeliest, **options.corrections}.items():
        words += ["--set", f"{target}={text}"]
    for cell, mark in options.marks.items():
        words += ["--mark", f"{cell}={mark}"]
    return command_line(words)
