"""Within one picture the same digit looks the same, which settles some doubts."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.clues.sheet import Sheet
from gridlens.vision.reader.symbols import Symbol

_SMALLEST_PIXELS = 8
_PLAIN = 5.0
"""The cost by which a plainly read digit leads its next reading."""
_BEYOND_DOUBT = 8.0
_FEWEST = 7
_ALIKE = 0.88
"""The least correlation between two prints of one digit."""
_MOST_ODDS = 4.0
"""Blur makes different digits alike too, so twins may shift a cost by no more than this."""


def looks_of(sheet: Sheet, digits: Sequence[Symbol], blur: float = 0) -> Array:
    """Each digit's picture as a row. The product of two rows is their correlation."""
    patches = sheet.patches(digits, 20, 32, 1.15)
    grey: Array = cv2.cvtColor(patches.reshape(-1, 20, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    grey = cv2.GaussianBlur(grey, (0, 0), blur) if blur else grey
    looks = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    looks = looks.reshape(len(digits), -1)
    looks = looks - looks.mean(1, keepdims=True)
    return np.asarray(looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6))


def consult_twins(sheet: Sheet, symbols: Sequence[Symbol]) -> None:
    """Move each doubtful digit's costs towards those of the digits that look most like it."""
    digits = [symbol for symbol in symbols if symbol.likely]
    doubtful = [i for i, digit in enumerate(digits) if sorted(digit.costs)[1] < _BEYOND_DOUBT]
    if not doubtful or len(digits) < _FEWEST:
        return
    looks = looks_of(sheet, digits)
    costs = np.array([digit.costs for digit in digits])
    unlike = 1.005 - np.abs(looks[doubtful] @ looks.T)
    unlike[range(len(doubtful)), doubtful] = 1
    weights = (unlike.min(1, keepdims=True) / unlike) ** 3 * (unlike < 1 - _ALIKE)
    shift = weights @ np.minimum(costs, _MOST_ODDS) / (weights.sum(1, keepdims=True) + 1)
    for i, shifted in zip(doubtful, costs[doubtful] + shift, strict=True):
        digits[i].costs = (shifted + np.logaddexp.reduce(-shifted)).tolist()


def crisp(sheet: Sheet, digits: Sequence[Symbol]) -> bool:
    """Whether the clues are large enough, and nearly all read beyond doubt."""
    if not digits or sheet.rename:
        return False
    pixels = np.median([digit.height for digit in digits]) * min(sheet.grid.mesh.cell_size())
    leads = [min(sorted(digit.costs)[1], digit.present + 1) for digit in digits]
    return bool(pixels >= _SMALLEST_PIXELS and np.quantile(leads, 0.05) >= _PLAIN)
