"""Runs the digit network, and gathers its votes into symbols."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision import Array
from gridlens.vision.inference import costs_of, infer_in_strips
from gridlens.vision.reader import digit_channels as channels
from gridlens.vision.reader.symbols import Symbol

FAINTEST = -7.0
"""Log odds below which no look reports anything."""
MODEL = Path(__file__).with_name("digits.onnx")
_CONTEXT = 32
_FAINT_VOTES, _VOTES_PER_CLEAR_ONE = 300, 5


def _answers(picture: Array) -> Array:
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    return infer_in_strips(MODEL, channels.normalise(padded), channels.STRIDE, _CONTEXT)


def cast_votes(picture: Array, cell: int, top: float, left: float, faintest: float) -> Array:
    """One row of channels for each square that saw something, with place and size in cells."""
    answers = _answers(picture)
    present = answers[channels.PRESENT]
    # Text and grain give thousands of faint votes, of which only the best are worth the time.
    most = _FAINT_VOTES + _VOTES_PER_CLEAR_ONE * int((present > 0).sum())
    if (present > faintest).sum() > most:
        faintest = float(np.partition(present, -most, axis=None)[-most])
    rows, columns = np.nonzero(present > faintest)
    votes = answers[:, rows, columns].T.astype(float)
    # Squares farther from a centre were never asked whether it is there.
    near = (np.abs(votes[:, channels.OFFSET]) < 0.8).all(1)
    votes[:, channels.OFFSET] += np.column_stack([columns, rows]) + 0.5
    votes[:, channels.SIZE] = np.exp(votes[:, channels.SIZE]) * channels.USUAL_HEIGHT
    votes[:, channels.OPERATOR] = _operators(answers[channels.OPERATOR], votes)
    votes[:, channels.OFFSET] = votes[:, channels.OFFSET] * channels.STRIDE / cell + (left, top)
    votes[:, channels.SIZE] /= cell
    return np.asarray(votes[near])


def _operators(logits: Array, votes: Array) -> Array:
    """For each vote, the logits of the square to its right that likeliest holds an operator."""
    (x, y), (width, height) = votes[:, channels.OFFSET].T, votes[:, channels.SIZE].T
    beyond = width[:, None] / 2 + height[:, None] * np.linspace(*channels.OPERATOR_REACH, 6)
    columns = np.clip(x[:, None] + beyond / channels.STRIDE, 0, logits.shape[2] - 1).astype(int)
    seen = logits[:, np.clip(y, 0, logits.shape[1] - 1).astype(int)[:, None], columns]
    return np.asarray(seen[:, range(len(votes)), (seen[1:].max(0) - seen[0]).argmax(1)].T)


def _groups(votes: Array) -> Array:
    """For votes in falling strength, the number of the symbol that each belongs to."""
    leaders: defaultdict[tuple[int, int], list[tuple[int, list[float]]]] = defaultdict(list)
    groups, count = [], 0
    for box in votes[:, channels.OFFSET.start : channels.SIZE.stop].tolist():
        x, y, width, height = box
        best, least = count, 1.0
        for group, (its_x, its_y, its_width, its_height) in leaders[int(x // 1), int(y // 1)]:
            across = abs(x - its_x) / max(0.31 * (width + its_width), 0.2 * its_height)
            distance = max(across, abs(y - its_y) / (0.31 * (height + its_height)))
            if distance < least:
                best, least = group, distance
        groups.append(best)
        if best == count:
            count += 1
            for column in {int((x - 0.5) // 1), int((x + 0.5) // 1)}:
                for row in {int((y - 0.5) // 1), int((y + 0.5) // 1)}:
                    leaders[column, row].append((best, box))
    return np.array(groups)


def gather(views: Sequence[Array]) -> list[Symbol]:
    """Merge the votes from one or more views of the same area, averaging their log odds."""
    views = [votes[votes[:, channels.PRESENT] > FAINTEST] for votes in views]
    votes = np.concatenate(views)
    if not len(votes):
        return []
    order = np.argsort(-votes[:, channels.PRESENT], kind="stable")
    votes, view = votes[order], np.repeat(range(len(views)), [len(v) for v in views])[order]
    groups = _groups(votes)
    present = np.full((groups.max() + 1, len(views)), FAINTEST - 1)
    np.maximum.at(present, (groups, view), votes[:, channels.PRESENT])
    weights = 1 / (1 + np.exp(-votes[:, channels.PRESENT]))
    means = np.zeros((len(present), votes.shape[1]))
    np.add.at(means, groups, votes * weights[:, None])
    means /= np.bincount(groups, weights)[:, None]
    means[:, channels.PRESENT] = present.mean(1)
    place = means[:, channels.OFFSET.start : channels.SIZE.stop].tolist()
    judgements = means[:, : channels.HANDWRITTEN + 1].tolist()
    classes = (channels.TURN, channels.SYMBOL, channels.OPERATOR)
    costs = zip(*(costs_of(means[:, its]).tolist() for its in classes), strict=True)
    return [
        Symbol(x, y, width, height, seen, previous, following, hand, turn, name, operator)
        for (x, y, width, height), (seen, previous, following, hand), (turn, name, operator) in zip(
            place, judgements, costs, strict=True
        )
    ]
