"""Has Chromium lay a puzzle out as an app, with its toolbars, keypad and panels."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from gridlens.solve.puzzle import Board, Puzzle
from gridlens.vision.grid import Family
from training.app_boards import BoardMarkup, Theme, css
from training.canvas import Box
from training.fonts import FontUse, family_name
from training.labels import Grid, PlayArea, Scene, foreign_area
from training.styles import mix, opposite, pick, random_colour
from training.surroundings import WORDS

if TYPE_CHECKING:
    from gridlens.shared.evidence import Array

_ICONS = range(0xF002, 0xF0B2)
"""Of Font Awesome."""
_LAY_OUT = """html => {
  document.body.innerHTML = html;
  const box = (it) => ["left", "top", "right", "bottom"].map((s) => it.getBoundingClientRect()[s]);
  const all = (query, within = document) => [...within.querySelectorAll(query)];
  return {
    app: box(document.querySelector(".app")),
    cells: all(".cell").map(box),
    keys: all(".keypad").map((pad) => all(".key", pad).map(box)),
    clues: all("[data-lane]").map((it) => [it.dataset.lane, box(it)]),
  };
}"""


@contextmanager
def browser_page() -> Iterator[Page]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise FileNotFoundError("drawing apps needs chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1300, "height": 700})
        page.add_style_tag(path=Path(__file__).with_suffix(".css"))
        yield page
        browser.close()


def _words(rng: np.random.Generator, count: int) -> str:
    return " ".join(rng.choice(WORDS.split(), count))


def _widget(rng: np.random.Generator, theme: Theme) -> str:
    what = pick(
        rng,
        {
            "buttons": 3,
            "icons": 3,
            "title": 2,
            "text": 1,
            "digits": 1.5,
            "keypad": 1,
            "list": 1,
            "picture": 1,
            "menu": 0.8,
        },
    )
    count = int(rng.integers(2, 6))
    if what == "keypad":
        keys = "".join(f'<div class="key">{n}</div>' for n in "123456789*0#"[: rng.choice([9, 12])])
        return f'<div class="keypad">{keys}</div>'
    if what == "digits":
        keys = "".join(f'<div class="key">{n}</div>' for n in range(1, 10))
        width = rng.choice([5.6, 12]) * theme.cell
        return f'<div class="row" style="gap:3px;max-width:{width}px">{keys}</div>'
    if what in ("buttons", "icons"):
        texts = [
            _words(rng, 1) if what == "buttons" else chr(rng.choice(_ICONS)) for _ in range(count)
        ]
        return f'<div class="row">{"".join(f"<button>{text}</button>" for text in texts)}</div>'
    if what == "list":
        items = (
            f"<tr><td>{_words(rng, 1)}<td>{rng.integers(999)}<td>{n}" for n in range(count + 2)
        )
        return f'<table border="{rng.integers(2)}">{"".join(items)}</table>'
    if what == "menu":  # Its items keep about the pitch of the board's rows.
        size = f"width:{theme.cell * rng.uniform(2, 5):.0f}px;height:{theme.cell * 0.6:.0f}px"
        items = (f'<button style="{size};padding:0">{_words(rng, 1)}</button>' for _ in range(8))
        gap = theme.cell * rng.uniform(0.15, 0.5)
        return f'<div class="column" style="gap:{gap:.0f}px">{"".join(items)}</div>'
    if what == "picture":
        size = f"width:{rng.integers(60, 220)}px;height:{rng.integers(40, 140)}px"
        return f'<div style="{size};background:{_paint(rng, theme)}"></div>'
    if what == "title":
        return f'<b style="font-size:{rng.uniform(1, 2.2):.1f}em">{_words(rng, 2)}</b>'
    return f'<div style="max-width:240px">{_words(rng, 5 * count)}</div>'


def _paint(rng: np.random.Generator, theme: Theme) -> str:
    one, other = css(theme.page), css(mix(theme.page, random_colour(rng), rng.uniform(0.2, 0.8)))
    size = rng.integers(6, 60)
    return pick(rng, {
        f"linear-gradient({rng.integers(360)}deg,{one},{other})": 3,
        f"radial-gradient({other},{one})": 1,
        f"repeating-linear-gradient(45deg,{one} 0 {size}px,{other} 0 {2 * size}px)": 1,
        f"radial-gradient({other} 30%,{one} 34%) 0 0/{size}px {size}px": 0.7,
    })  # fmt: skip


def _app(rng: np.random.Generator, board: BoardMarkup, fonts: FontUse) -> str:
    theme, puzzle, cell = board.theme, board.puzzle, board.theme.cell

    def widgets(most: int) -> str:
        some = "".join(_widget(rng, theme) for _ in range(rng.integers(most + 1)))
        return f'<div class="column">{some}</div>' * bool(some)

    button = pick(rng, {theme.tile: 2, theme.accent: 2, theme.page: 1})
    key, sides = cell * rng.uniform(0.8, 1.5), int(rng.random() < 0.35)
    family = f'"{family_name(rng, fonts)}","{family_name(rng, fonts, "icon")}"'
    variables = board.variables() | {
        "page": css(theme.page) if rng.random() < 0.7 else _paint(rng, theme),
        "text": css(opposite(theme.page)),
        "font": f"{pick(rng, {400: 2, 700: 1})} {cell * rng.uniform(0.4, 0.65):.0f}px {family}",
        "padding": f"{cell * rng.uniform(0.2, 2):.0f}px",
        "spacing": f"{cell * rng.uniform(0.15, 1):.0f}px",
        "button": css(button),
        "button-text": css(opposite(button)),
        "button-border": f"{rng.integers(2)}px solid {css(theme.line)}",
        "button-radius": f"{pick(rng, {0: 1, 5: 2, 99: 1})}px",
        "key": f"{key:.0f}px",
        "key-gap": f"{rng.integers(1, 10)}px",
    }
    declared = ";".join(f"--{name}:{value}" for name, value in variables.items())
    centre = board.html()
    if puzzle.players_write_digits and rng.random() < 0.4:  # A key under each column.
        style = f"width:{board.width}px;margin:0 {board.gap / 2}px"
        keys = (f'<div class="key" style="{style}">{n + 1}</div>' for n in range(puzzle.width))
        centre = (
            f'<div class="column">{centre}<div style="display:flex">{"".join(keys)}</div></div>'
        )
    middle = f'<div class="middle">{widgets(2 * sides)}{centre}{widgets(3 * sides)}</div>'
    app = f'<div class="app">{widgets(2)}{middle}{widgets(2)}</div>'
    return f"<style>.app{{{declared}}}</style>{app}"


def _grid_of(boxes: Array) -> Grid:
    """From the cells' boxes as (row, column, side). A line runs along the middle of a gap."""

    def lines(starts: Array, ends: Array) -> Array:
        half_gap = (starts[1:] - ends[:-1]).min() / 2
        return np.array([starts[0] - half_gap, *(starts[1:] + ends[:-1]) / 2, ends[-1] + half_gap])

    return Grid(lines(boxes[0, :, 0], boxes[0, :, 2]), lines(boxes[:, 0, 1], boxes[:, 0, 3]))


def _lanes_of(clues: list[Any], grid: Grid) -> Iterator[Box]:
    for name, (left, top, right, bottom) in clues:
        of_rows, line = map(int, name.split())
        if right > left and bottom > top:
            across = grid.cell(line, 0) if of_rows else grid.cell(0, line)
            yield (
                (left, across[1], across[0], across[3])
                if of_rows
                else (across[0], top, across[2], across[1])
            )


def draw_app(
    page: Page, rng: np.random.Generator, puzzle: Puzzle, marks: Board | None, fonts: FontUse
) -> Scene:
    has_small_print = bool(puzzle.to_json().get("cages")) and puzzle.height <= 12
    board = BoardMarkup(rng, puzzle, marks, Theme.random(rng, 56 if has_small_print else 38))
    laid = page.evaluate(_LAY_OUT, _app(rng, board, fonts))
    clip = {"x": 0, "y": 0, "width": laid["app"][2], "height": laid["app"][3]}
    shot = page.screenshot(type="jpeg", quality=96, clip=clip, full_page=True)  # type: ignore[arg-type]
    image = np.asarray(cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_COLOR_RGB))
    grid = _grid_of(np.reshape(laid["cells"], (puzzle.height, puzzle.width, 4)))
    family = Family.LINES if puzzle.layout == "lines" else Family.CELLS
    lanes = tuple(_lanes_of(laid["clues"], grid))
    areas = [PlayArea(grid, family, puzzle, marks, lanes, board.labels)]
    areas += [foreign_area(_grid_of(np.reshape(keys, (-1, 3, 4)))) for keys in laid["keys"]]
    return Scene(image, areas)
