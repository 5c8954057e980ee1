"""Calls of cv2 that run both here and in the app's worker, where they must give the same."""

from pathlib import Path

import cv2
import numpy as np

import gridlens.vision

# The app has no np.random.
NOISE = np.sin(np.arange(40 * 56 * 3) ** 1.5).reshape(40, 56, 3)
RGB = (NOISE * 120 + 128).astype(np.uint8)
GREY, OTHER, FLOATS = RGB[..., 0], RGB[..., 1], NOISE[..., 2].astype(np.float32)
MASK = np.zeros((40, 56), np.uint8)
MASK[5:20, 8:30] = MASK[25:35, 30:50] = MASK[15:22, 20:25] = 255
QUAD = np.array([[3, 4], [50, 2], [47, 36], [6, 30]], np.float32)
WHOLE = QUAD.astype(np.int32)
SQUARE = np.array([[0, 0], [30, 0], [30, 30], [0, 30]], np.float32)
SLANT = np.array([[1.1, 0.1, -2], [0.05, 0.9, 1], [0.001, 0, 1]])
WHERE = np.dstack(np.mgrid[:20, :30][::-1]).astype(np.float32) * 2.25
KERNEL = np.ones((3, 5), np.uint8)
PAIRED = ("absdiff", "add")

CALLS = {
    **dict.fromkeys(PAIRED, (GREY, OTHER)),
    "GaussianBlur": (RGB, (0, 0), 1.5),
    "LUT": (GREY, np.log1p(np.arange(256, dtype=np.float32))),
    "addWeighted": (FLOATS, 0.25, FLOATS.T.copy().T, 0.5, 3),
    "bitwise_not": (RGB,),
    "blur": (RGB, (2, 15)),
    "connectedComponents": (MASK,),
    "connectedComponentsWithStats": (MASK,),
    "contourArea": (WHOLE[::-1, None], True),
    "convexHull": (np.vstack([QUAD, SQUARE]),),
    "copyMakeBorder": (RGB, 1, 2, 3, 4, cv2.BORDER_CONSTANT, None, (1, 2, 3)),
    "cvtColor": (RGB, cv2.COLOR_RGB2GRAY),
    "dilate": (FLOATS[:1], np.ones((1, 7))),
    "erode": (GREY, KERNEL),
    "extractChannel": (RGB, 1),
    "fillConvexPoly": (RGB.copy(), WHOLE * 16, (9, 8, 7), cv2.LINE_AA, 4),
    "findHomography": (SQUARE.astype(float), QUAD),
    "getPerspectiveTransform": (SQUARE, QUAD),
    "intersectConvexConvex": (QUAD, SQUARE),
    "medianBlur": (RGB, 7),
    "morphologyEx": (GREY, cv2.MORPH_BLACKHAT, np.ones((1, 11))),
    "multiply": (GREY, OTHER, None, 1 / 255),
    "perspectiveTransform": (QUAD[None], SLANT),
    "polylines": (RGB.copy(), [WHOLE, WHOLE // 2], True, (255, 0, 9), 2, cv2.LINE_AA),
    "remap": (RGB, WHERE, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE),
    "resize": (RGB, None, None, 0.5, 0.5, cv2.INTER_AREA),
    "split": (RGB,),
    "warpPerspective": (GREY, SLANT, (30, 20)),
}


def plain(value):
    """A flat list of each array's type, shape and values."""
    if isinstance(value, tuple):
        return [part for each in value for part in plain(each)]
    array = np.asarray(value)
    kind = str(array.dtype) if isinstance(value, np.ndarray) else "number"
    return [[kind, list(array.shape), array.astype(float).ravel().tolist()]]


def run_network(model, channels, side):
    network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))
    batch = np.resize(NOISE.astype(np.float32), (3, channels, side, side))
    network.setInput(batch)
    return np.array(network.forward())


def results(networks):
    """`networks` holds the path, channels and side of the input of each."""
    found = {name: plain(getattr(cv2, name)(*arguments)) for name, arguments in CALLS.items()}
    for path, channels, side in networks:
        found[path] = plain(run_network(Path(gridlens.vision.__path__[0], path), channels, side))
    return found
