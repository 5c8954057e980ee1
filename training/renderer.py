"""The one source of drawn pictures: any kind of scene at random, with all its labels."""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Page

from gridlens.solve import Nonogram
from training import accidents
from training.apps import browser_page, draw_app
from training.fonts import FontUse
from training.labels import Scene
from training.lookalikes import draw_lookalike
from training.pages import draw_page
from training.puzzles import Soup
from training.scenes import draw_scene, draw_with_ruled_strips
from training.soups import random_soup
from training.styles import Medium, pick, random_style, varied
from training.terminals import draw_terminal

SOURCES = {
    "print": 32,
    "painted app": 22,
    "browser": 27,
    "terminal": 5,
    "lookalike": 14,
    "page": 17,
}
"""How often each is drawn."""


def painted(
    rng: np.random.Generator, medium: Medium, fonts: FontUse, soup: Soup | None = None
) -> Scene:
    puzzle, marks = soup or random_soup(rng)
    has_small_print = puzzle.to_json().get("cages") and puzzle.height <= 9
    cell = rng.uniform(*(22, 30) if puzzle.layout == "lines" else (26, 44))
    cell *= 1.4 if has_small_print else 1
    is_shallow = isinstance(puzzle, Nonogram) and max(map(len, puzzle.rows + puzzle.columns)) <= 3
    in_one_box = is_shallow and rng.random() < 0.4
    style = varied(
        random_style(rng, puzzle, medium, cell * (1 + 0.4 * in_one_box), fonts), rng, in_one_box
    )
    if isinstance(puzzle, Nonogram) and rng.random() < 0.12:
        return draw_with_ruled_strips(rng, puzzle, marks, style)
    return draw_scene(rng, puzzle, marks, style=style, margin=1 if soup else rng.choice([1, 4]))


def _page(rng: np.random.Generator, fonts: FontUse) -> Scene:
    first, count = painted(rng, "print", fonts), int(rng.choice([2, 2, 4]))
    if rng.random() < 0.15:
        logo = draw_lookalike(rng, fonts, "logo").resized(rng.uniform(0.35, 1))
        return draw_page(rng, [logo, first], 1, fonts, int(rng.integers(6, 30)))
    others = [
        draw_lookalike(rng, fonts) if rng.random() < 0.2 else painted(rng, "print", fonts)
        for _ in range(count - 1)
    ]
    others = [its.resized(rng.choice([1, rng.uniform(0.45, 1)])) for its in others]
    scenes = [first] * count if rng.random() < 0.4 else [first, *others]
    gutter = pick(rng, {0: 2, int(rng.integers(2, 14)): 4, int(rng.integers(20, 50)): 4})
    return draw_page(rng, scenes, pick(rng, {2: 2, 1: count == 2}), fonts, gutter)


def _terminal(rng: np.random.Generator, fonts: FontUse) -> Scene:
    while True:
        puzzle, marks = random_soup(rng, pick(rng, {"nonogram": 5, "sudoku": 1, "kuromasu": 1}))
        if not puzzle.marking.palette:
            return draw_terminal(rng, puzzle, marks, fonts)


def random_scene(
    rng: np.random.Generator, fonts: FontUse, browser: Page, source: str = ""
) -> Scene:
    source = source or pick(rng, SOURCES)
    if source in ("lookalike", "page"):
        return draw_lookalike(rng, fonts) if source == "lookalike" else _page(rng, fonts)
    if source == "browser":
        scene = draw_app(browser, rng, *random_soup(rng), fonts)
    elif source == "terminal":
        scene = _terminal(rng, fonts)
    else:
        scene = painted(rng, "print" if source == "print" else "app", fonts)
    accident = pick(rng, {"none": 6, "cover": 2, "cut": 1, "banner": 1})
    if accident == "banner" and len(scene.areas) == 1:
        return accidents.beside_a_banner(scene, rng, fonts)
    if accident == "cut":
        return accidents.cut_short(scene, rng, fonts)
    if accident == "cover":
        scene = (
            accidents.with_object(scene, rng)
            if rng.random() < (0.6 if source == "print" else 0.1)
            else accidents.with_popup(scene, rng, fonts)
        )
    return accidents.tightly_framed(scene, rng) if rng.random() < 0.17 else scene


def scene_pool(
    folder: Path, seed: int, count: int, sources: Mapping[str, float] = SOURCES
) -> list[Scene]:
    """Scenes that depend only on the seed and their number. Each is drawn once, and kept."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"train-{seed}-{number}.pickle" for number in range(count)]
    if missing := [(number, path) for number, path in enumerate(paths) if not path.exists()]:
        with browser_page() as browser:
            for number, path in missing:
                rng = np.random.default_rng([seed, number])
                scene = random_scene(rng, "train", browser, pick(rng, sources))
                packed = replace(scene, image=cv2.imencode(".png", scene.image)[1])
                path.with_suffix(".part").write_bytes(pickle.dumps(packed))
                path.with_suffix(".part").replace(path)
    packed_scenes = (pickle.loads(path.read_bytes()) for path in paths)
    return [replace(its, image=cv2.imdecode(its.image, cv2.IMREAD_COLOR)) for its in packed_scenes]
