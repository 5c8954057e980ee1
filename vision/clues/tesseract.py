"""Tesseract as the engine that names digits. The network still finds where they stand."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence

import cv2
import numpy as np
import pytesseract

from gridlens.shared.errors import UsageError
from gridlens.vision import Array
from gridlens.vision.clues.colours import ground_and_ink
from gridlens.vision.clues.sheet import Renamer, Sheet
from gridlens.vision.reader.symbols import QUESTION, Symbol

_PATCH = 44
_REACH = 1.4
_LINE = 72
_WORD = 4
"""Tesseract reads short words far better than lone characters."""
_WORDS_ACROSS = 6
_WORD_PITCH = (_WORD + 2) * _PATCH
_READINGS = 3
"""Each digit is read this often, among different neighbours, and the readings vote."""
_VOTE = 3.0
"""The cost of going against one reading. They share their mistakes, so it is low."""
_CONFIG = "--psm 6 -c tessedit_char_whitelist=0123456789"


def tesseract_renamer() -> Renamer:
    try:
        pytesseract.get_tesseract_version()
    except pytesseract.TesseractNotFoundError:
        raise UsageError(
            "--ocr tesseract needs the tesseract program: install it with "
            "`apt install tesseract-ocr` or `brew install tesseract`"
        ) from None
    if "eng" not in pytesseract.get_languages():
        raise UsageError(
            "--ocr tesseract needs Tesseract's English data: install it with "
            "`apt install tesseract-ocr-eng`, or point TESSDATA_PREFIX at the folder that "
            "holds eng.traineddata"
        )
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Its threads only slow a page this small.
    return _rename


def _rename(sheet: Sheet, symbols: list[Symbol]) -> None:
    digits = [s for s in symbols if s.present > -3 and s.value != QUESTION]
    if not digits:
        return
    rng, glyphs = np.random.default_rng(0), _glyphs(sheet, digits)
    padded = math.ceil(len(digits) / _WORD) * _WORD
    orders = [np.resize(rng.permutation(len(digits)), padded) for _ in range(_READINGS)]
    votes = _votes(glyphs, np.concatenate(orders).reshape(-1, _WORD))
    # One letter or speck spoils its whole word, so those left short go again among good digits.
    owed = np.repeat(np.arange(len(digits)), np.maximum(_READINGS - votes.sum(1), 0))
    if len(owed):
        good = np.flatnonzero(votes.max(1) >= min(votes.max(), 2))
        words = rng.choice(good, (len(owed), _WORD))
        words[:, 1] = owed
        votes += _votes(glyphs, words, counted=slice(1, 2))
    costs = np.logaddexp.reduce(_VOTE * votes, axis=1, keepdims=True) - _VOTE * votes
    for digit, its in zip(digits, costs.tolist(), strict=True):
        digit.costs = [*its, math.inf]


def _votes(glyphs: Sequence[Array], words: Array, counted: slice = slice(None)) -> Array:
    """How often each glyph was read as each digit, at the `counted` places of the words."""
    votes = np.zeros((len(glyphs), 10), int)
    for word, text in zip(words, _read(glyphs, words), strict=True):
        if len(text) == _WORD:
            for glyph, digit in zip(word[counted], text[counted], strict=True):
                votes[glyph, int(digit)] += 1
    return votes


def _glyphs(sheet: Sheet, digits: Sequence[Symbol]) -> list[Array]:
    """Each digit alone, black on white, whatever its colours were."""
    patches = sheet.patches(digits, _PATCH, _PATCH, _REACH).astype(np.float32)
    offsets = np.abs(np.arange(_PATCH) - (_PATCH - 1) / 2) * _REACH / _PATCH
    glyphs = []
    for digit, patch, ground, ink in zip(
        digits, patches, *ground_and_ink(sheet, digits), strict=True
    ):
        change = ink - ground
        inked = np.clip(((patch - ground) @ change / (change @ change + 1) - 0.25) * 2, 0, 1)
        inked[offsets > 0.58] = 0
        narrow = inked[:, offsets < digit.width / digit.height / 2 + 0.06]
        glyphs.append(np.pad(255 - 255 * narrow, ((0, 0), (2, 2)), constant_values=255))
    return glyphs


def _read(glyphs: Sequence[Array], words: Array) -> list[str]:
    """Set the words on one page, and read it with one run of the program."""
    lines = math.ceil(len(words) / _WORDS_ACROSS)
    page = np.full((lines * _LINE + _LINE // 2, _WORDS_ACROSS * _WORD_PITCH), 255, np.uint8)
    for i, word in enumerate(words):
        picture = np.hstack([glyphs[index] for index in word])
        top, left = i // _WORDS_ACROSS * _LINE + _LINE // 4, i % _WORDS_ACROSS * _WORD_PITCH + 20
        page[top : top + _PATCH, left : left + picture.shape[1]] = picture
    smooth = cv2.GaussianBlur(page, (3, 3), 0)
    try:
        found = pytesseract.image_to_data(
            smooth, config=_CONFIG, output_type=pytesseract.Output.DICT
        )
    except pytesseract.TesseractError as error:
        raise UsageError(
            f"the tesseract program failed ({error.message or f'status {error.status}'}): if its "
            "eng.traineddata is damaged, install that again, or leave out --ocr tesseract"
        ) from None
    texts = [""] * (lines + 1) * _WORDS_ACROSS
    boxes = zip(*(found[key] for key in ("text", "left", "top", "height")), strict=True)
    for text, left, top, height in boxes:
        place = (top + height // 2) // _LINE * _WORDS_ACROSS + left // _WORD_PITCH
        texts[place] += "".join(filter(str.isdigit, str(text)))
    return texts[: len(words)]
