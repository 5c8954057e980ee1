"""Runs the shipped networks."""

from __future__ import annotations

import threading
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision import Array

_STRIP = 400_000
"""Pixels for each run of a network, which bounds its memory."""
_per_thread = threading.local()


def infer(model: Path, batch: Array) -> Array:
    """Run an ONNX model. A loaded network holds state, so each thread keeps its own."""
    loaded = vars(_per_thread)
    if model.name not in loaded:
        loaded[model.name] = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))
    loaded[model.name].setInput(np.ascontiguousarray(batch))
    return np.array(loaded[model.name].forward())


def infer_in_strips(model: Path, planes: Array, stride: int, context: int) -> Array:
    """Run a fully convolutional model on strips that overlap by `context` pixels each way."""
    _, height, width = planes.shape
    rows, strips = max(_STRIP // width // context, 6) * context, []
    for top in range(0, height, rows):
        start = max(top - context, 0)
        strip = infer(model, planes[None, :, start : top + rows + context])[0]
        strips.append(strip[:, (top - start) // stride :][:, : rows // stride])
    return np.concatenate(strips, axis=1)


def probability(log_odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def costs_of(logits: Array) -> Array:
    """The negative log probability of each class along the last axis."""
    return np.asarray(np.logaddexp.reduce(logits, -1, keepdims=True) - logits)
