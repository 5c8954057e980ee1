"""The commands, their options and their help. argparse imports in a twentieth of Typer's time."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from gridlens.cli import values
from gridlens.cli.printing import add_layout_options
from gridlens.cli.terminal import printable
from gridlens.shared.errors import UsageError
from gridlens.shared.looks import STYLES
from gridlens.shared.options import DEFAULT_TIMEOUT, OCR_ENGINES
from gridlens.solve import KINDS, engine
from gridlens.solve.formats import FORMATS

_DEFAULT_LIMIT = 1000
_DEFAULT_PORT = 8000
_GRADES = ("easy", "medium", "hard", "expert", "extreme")

_ABOUT = "Find a nonogram, Kuromasu, Sudoku or other grid puzzle in a photo, and check or solve it."
_EXAMPLES = """\
examples:
  gridlens solve photo.jpg          solve it, and write photo.solved.jpg
  gridlens check screenshot.png     is my work right so far?
  gridlens hint screenshot.png      what can I do next?
  gridlens serve --lan              do all this from a phone
  gridlens COMMAND --help           more about one command

exit codes:
  0  every puzzle is solved, with one solution or several
  1  no puzzle was found, one was not solved, or check found a wrong or unread mark
  2  wrong usage
  3  an input could not be read, or an output could not be written"""

_COMMANDS = {
    "solve": (
        "read and solve each puzzle, and draw the answer on the picture",
        "photo.jpg",
        "photo.jpg --set r3=2,11 -o answer.png",
        "photo.jpg --style card",
        "book.pdf --pages 4-9",
        "book.pdf photos/ -o answers.pdf --key --per-page 6",
        "photos/ --out-dir solved --json",
        "--paste --copy",
        "photo.jpg --corners 90,80,710,85,705,700,95,690 --size 15x15",
    ),
    "read": (
        "print the clues as a puzzle file, a game id or a link",
        "photo.jpg > puzzle.json",
        "photo.jpg --format puzzlink",
        "puzzle.non -o print.pdf",
        "book.pdf --all -o booklet.pdf --per-page 4 --key --title Holidays",
    ),
    "check": (
        "say whether the marks so far are right, without showing the answer",
        "screenshot.png",
        "screenshot.png --level 1",
    ),
    "hint": (
        "give the easiest next step from the marks so far",
        "screenshot.png --level 1",
        "screenshot.png --level 3",
    ),
    "explain": (
        "list every step from the clues to the answer, and grade the puzzle",
        "puzzle.non",
        "photo.jpg -o steps.pdf",
        "photo.jpg -o steps.gif",
        "book.pdf --all -q",
    ),
    "count": ("count the solutions", "puzzle.non", "3x3:1/1/1/1/1/1 --limit 100 --show"),
    "watch": (
        "solve each picture that arrives in a folder",
        "~/Pictures/Screenshots --out-dir solved",
        "~/Downloads --copy --quiet",
    ),
    "make": (
        "turn a picture into a nonogram with one solution",
        "cat.png --size 20",
        "cat.png --size 30x25 --colours 4 -o cat.pdf",
        "cat.png --size 15x15 --invert -o cat.non",
    ),
    "generate": (
        "make fresh puzzles with one solution",
        "sudoku --grade hard --format line",
        "kuromasu --size 10x8 --count 12 --per-page 4 --key -o book.pdf",
    ),
    "serve": ("serve the web page", "--port 8080", "--lan"),
    "completion": (
        "print a script that completes commands and options in a shell",
        "bash >> ~/.bashrc",
        "fish > ~/.config/fish/completions/gridlens.fish",
    ),
}
"""For each command, what it does and then its examples."""

_OUTPUT_HELP = {
    "solve": "the picture to write, one .pdf for all inputs, or the answer as a .non or .pbm "
    "(default: NAME.solved.EXT, for an image or PDF)",
    "watch": "one picture, which each answer replaces (default: NAME.solved.EXT)",
    "check": "the picture to write (default: NAME.checked.EXT, for an image or PDF)",
    "hint": "the picture to write (default: NAME.hint.EXT, for an image or PDF)",
    "explain": "a .pdf or .gif that shows the steps, or a picture of the answer",
    "read": "write a puzzle file, or a clean print if FILE is a picture, PDF or SVG",
    "make": "a picture or PDF to print, or a puzzle file (default: NAME.nonogram.png)",
    "generate": "a PDF or picture to print, or a puzzle file (default: standard output)",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        advice = f"Try '{self.prog} --help'."
        self.exit(UsageError.exit_code, f"{self.prog}: {printable(message)}\n{advice}\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"gridlens {version('gridlens')} (solver engine: {engine()})")
        parser.exit()


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser, commands = _build()
    if not arguments:
        parser.print_help(sys.stderr)
        parser.exit(UsageError.exit_code)
    name, *rest = arguments
    if name not in commands:
        if not name.startswith("-") and Path(name).suffix:
            parser.error(f"a command comes first, as in: gridlens solve {name}")
        return parser.parse_args(arguments)
    if "--corners" in rest[:-1]:  # argparse would take a negative first number for an option.
        at = rest.index("--corners")
        rest[at : at + 2] = [f"--corners={rest[at + 1]}"]
    command = commands[name]
    # Options may stand between inputs, unless `--` says that the rest are all inputs.
    parse_rest = command.parse_args if "--" in rest else command.parse_intermixed_args
    given = parse_rest(rest, argparse.Namespace(command=name))
    if "corners" in given and (given.corners is None) != (given.size is None):
        command.error("--corners and --size go together")
    if "output" in given and given.output and given.out_dir:
        command.error("give -o or --out-dir, not both")
    if "paste" in given and given.paste == bool(given.inputs):
        command.error("give an INPUT or --paste" + ", not both" * given.paste)
    is_dry = "no_write" in given and given.no_write
    if is_dry and (given.out_dir or given.output not in (None, values.STANDARD_OUTPUT)):
        command.error("--no-write cannot go with -o FILE or --out-dir")
    return given


def completion_script(shell: str) -> str:
    import shtab

    parser, commands = _build()
    for command in commands.values():
        for action in command._actions:
            if action.metavar in ("INPUT", "PICTURE", "FILE"):
                vars(action)["complete"] = shtab.FILE
            elif action.metavar in ("DIR", "FOLDER"):
                vars(action)["complete"] = shtab.DIR
    return str(shtab.complete(parser, shell))


def _build() -> tuple[_Parser, dict[str, _Parser]]:
    shared: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = _Parser("gridlens", description=_ABOUT, epilog=_EXAMPLES, **shared)
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the version and the solver engine"
    )
    choices = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    commands = {}
    for name, (summary, *examples) in _COMMANDS.items():
        lines = "\n".join(f"  gridlens {name} {example}" for example in examples)
        sentence = f"{summary[0].upper()}{summary[1:]}."
        commands[name] = choices.add_parser(
            name, help=summary, description=sentence, epilog=f"examples:\n{lines}", **shared
        )
    _add_own_options(commands)
    for name in ("solve", "read", "check", "hint", "explain", "count", "watch"):
        _add_inputs(commands[name], name)
        _add_input_options(commands[name])
        _add_common_options(commands[name], name)
        add_layout_options(commands[name], name, key=name in ("solve", "read", "watch"))
    for name in ("make", "generate"):
        _add_making_options(commands[name], name)
        add_layout_options(commands[name], name)
        _add_common_options(commands[name], name)
    return parser, commands


def _add_own_options(commands: dict[str, _Parser]) -> None:
    for name in ("solve", "watch"):
        commands[name].add_argument(
            "-q", "--quiet", action="store_true", help="print the verdicts without the boards"
        )
        commands[name].add_argument(
            "--style",
            choices=STYLES,
            default=STYLES[0],
            help="ink looks printed (the default), pencil filled in by hand; picture is the "
            "answer alone, and card before and after",
        )
    for name in ("solve", "watch", "check", "hint"):
        commands[name].add_argument(
            "--flat", action="store_true", help="cut each puzzle out, straightened and evenly lit"
        )
    for name in ("read", "make", "generate"):
        commands[name].add_argument(
            "--format",
            choices=FORMATS,
            help="how to write the clues (default: as the suffix of -o says, or json)",
        )
    commands["explain"].add_argument(
        "-q", "--quiet", action="store_true", help="print the grade without the steps"
    )
    for name in ("read", "hint", "explain"):
        commands[name].add_argument(
            "--all", action="store_true", help="every puzzle of a page, not only the largest"
        )
    commands["count"].add_argument(
        "--show", action="store_true", help="show each solution that is counted"
    )
    commands["check"].add_argument(
        "--level",
        type=int,
        choices=(1, 2),
        default=2,
        help="1 says how many mistakes and roughly where, 2 which cells and why (the default)",
    )
    commands["hint"].add_argument(
        "--level",
        type=int,
        choices=(1, 2, 3),
        default=2,
        help="1 says where to look, 2 why (the default), 3 which cells",
    )
    commands["count"].add_argument(
        "--limit",
        type=values.positive,
        default=_DEFAULT_LIMIT,
        metavar="N",
        help="stop at this many solutions (default: %(default)s)",
    )
    add = commands["serve"].add_argument
    add(
        "--port",
        type=values.port,
        default=_DEFAULT_PORT,
        help="0 takes any free port (default: %(default)s)",
    )
    add("--lan", action="store_true", help="let devices on this network in, behind a token")
    commands["completion"].add_argument("shell", choices=("bash", "zsh", "fish"))


def _add_making_options(command: _Parser, name: str) -> None:
    add = command.add_argument
    size: dict[str, Any] = {"type": values.size_or_side, "metavar": "N|WxH"}
    if name == "generate":
        offered = [kind for kind, its in KINDS.items() if its.record().random_solution]
        add("kind", choices=offered)
        add("--size", **size, default=9, help="in cells (default: %(default)s)")
        add("--grade", choices=_GRADES[:-1], default="medium", help="(default: %(default)s)")
        add("--count", type=values.positive, default=1, metavar="N", help="how many (default: 1)")
        add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
        return
    add("picture", metavar="PICTURE", help="an image, or - for standard input")
    add("--size", **size, required=True, help="in cells: the longer side, or both")
    add(
        "--grade",
        choices=_GRADES,
        default="hard",
        help="the hardest allowed (default: hard, which line logic solves)",
    )
    add("--invert", action="store_true", help="fill the light parts")
    add(
        "--threshold",
        type=values.grey_level,
        metavar="LEVEL",
        help="fill what is darker than this, from 0 to 255 or as 50%% (default: chosen for you)",
    )
    add(
        "--colours",
        "--colors",
        type=values.positive,
        default=1,
        metavar="N",
        help="up to this many, beside the empty cells (default: 1, black)",
    )


def _add_inputs(command: _Parser, name: str) -> None:
    if name == "watch":
        command.usage = "%(prog)s [options] FOLDER"
        command.add_argument("folder", type=Path, metavar="FOLDER", help="where pictures arrive")
        return
    command.usage = "%(prog)s [options] INPUT..."
    command.add_argument("--paste", action="store_true", help="take the input from the clipboard")
    command.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="an image, PDF, puzzle file, Tatham game id, puzz.link URL or folder, "
        "or - for standard input",
    )


def _add_input_options(command: _Parser) -> None:
    add = command.add_argument_group("reading").add_argument
    add("--kind", choices=("auto", *KINDS), default="auto", help="the kind (default: auto)")
    add(
        "--set",
        type=values.correction,
        action="append",
        default=[],
        metavar="TARGET=VALUE",
        help="override a clue, counting from 1: r3=2,11 or c5=4 or r2c7=13; r2c7= for no clue; "
        "r3=2a,1b with palette letters. May repeat",
    )
    add(
        "--accept",
        action="store_true",
        help="take the clues as they were read and corrected, whatever doubts there are",
    )
    add(
        "--mark",
        type=values.mark,
        action="append",
        default=[],
        metavar="CELL=MARK",
        help="say what the player put in a cell: r4c9=5, 'r4c9=#' for filled, r4c9=x for marked "
        "empty, r4c9= for untouched. May repeat",
    )
    add("--puzzle", type=values.positive, metavar="N", help="only the Nth, in reading order")
    add("--pages", type=values.pages, metavar="LIST", help="pages of a PDF or TIFF, as 2,5-7,10-")
    add(
        "--corners",
        type=values.corners,
        metavar="X,Y,...",
        help="the four corners of the play area in pixels, clockwise from its top-left, "
        "for when it is not found",
    )
    add("--size", type=values.size, metavar="WxH", help="the size of that play area in cells")
    add(
        "--ocr",
        choices=OCR_ENGINES,
        default="model",
        help="what reads the clues (default: model)",
    )
    add("--debug", type=Path, metavar="DIR", help="write pictures of each stage there")
    command.add_argument(
        "--jobs",
        type=values.positive,
        metavar="N",
        help="worker processes for several inputs (default: as many as pay off)",
    )


def _add_common_options(command: _Parser, name: str) -> None:
    command.add_argument(
        "--timeout",
        type=values.seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for each puzzle (default: %(default)g)",
    )
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON Lines, one line per input or page")
    # Every command takes these two, so that a script can pass the same options to each.
    purpose = _OUTPUT_HELP.get(name, "a clean print") + "; - for standard output" * (
        name != "watch"
    )
    add("-o", "--output", type=values.output, metavar="FILE", help=purpose)
    add("--out-dir", type=Path, metavar="DIR", help="the folder for pictures with default names")
    if name not in ("make", "generate"):
        add("--no-write", action="store_true", help="write no file")
    if name in ("solve", "check", "hint", "explain", "watch"):
        add("--copy", action="store_true", help="put the picture on the clipboard, not in a file")
