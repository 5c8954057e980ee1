"""The functions of opencv.js that the bridge offers. Offering one more takes one line here.

Parameters stand in their C++ order, under their Python names. `>` marks an array that is
returned, and `&` one that is drawn on. Those at the end may be left out of
the line, and a default must be given for each optional one.
"""

from __future__ import annotations

from ast import literal_eval
from functools import cache
from inspect import Parameter, Signature
from typing import Any, NamedTuple

_BORDER = "borderType=4"
_STROKE = "color thickness=1 lineType=8 shift=0"
_WARP = "src >dst M dsize flags=1 borderMode=0 borderValue=0"
_MORPH = "kernel anchor=-1,-1 iterations=1 borderType=0 borderValue=None"
_SUM = "src1 src2 >dst mask=None dtype=-1"
_PRODUCT = "src1 src2 >dst scale=1 dtype=-1"

LINES = {
    "GaussianBlur": f"src >dst ksize sigmaX sigmaY=0 {_BORDER}",
    "LUT": "src lut >dst",
    "absdiff": "src1 src2 >dst",
    "add": _SUM,
    "addWeighted": "src1 alpha src2 beta gamma >dst dtype=-1",
    "bitwise_not": "src >dst mask=None",
    "blur": f"src >dst ksize anchor=-1,-1 {_BORDER}",
    "connectedComponents": "image >labels connectivity=8 ltype=4",
    "connectedComponentsWithStats": "image >labels >stats >centroids connectivity=8 ltype=4",
    "contourArea": "contour oriented=False",
    "convexHull": "points >hull clockwise=False returnPoints=True",
    "copyMakeBorder": "src >dst top bottom left right borderType value=0",
    "cvtColor": "src >dst code dstCn=0",
    "dilate": f"src >dst {_MORPH}",
    "erode": f"src >dst {_MORPH}",
    "fillConvexPoly": "&img points color lineType=8 shift=0",
    "findHomography": "srcPoints dstPoints method=0 ransacReprojThreshold=3 >mask",
    "getPerspectiveTransform": "src dst",
    "intersectConvexConvex": "p1 p2 >p12 handleNested=True",
    "medianBlur": "src >dst ksize",
    "morphologyEx": f"src >dst op {_MORPH}",
    "multiply": _PRODUCT,
    "perspectiveTransform": "src >dst m",
    "polylines": f"&img pts isClosed {_STROKE}",
    "remap": "src >dst map1 map2 interpolation borderMode=0 borderValue=0",
    "resize": "src >dst dsize fx=0 fy=0 interpolation=1",
    "warpPerspective": _WARP,
}


class Slot(NamedTuple):
    name: str
    mark: str
    default: Any


@cache
def slots_of(function: str) -> tuple[Slot, ...]:
    """In the order of C++."""
    slots = []
    for word in LINES[function].split():
        name, _, default = word.lstrip(">&").partition("=")
        mark = word[0] if word[0] in ">&" else ""
        unset = None if mark == ">" else Parameter.empty
        slots.append(Slot(name, mark, literal_eval(default) if default else unset))
    return tuple(slots)


@cache
def signature_of(function: str) -> Signature:
    """In the order of Python, where all that is required comes first."""
    slots = sorted(slots_of(function), key=lambda slot: slot.default is not Parameter.empty)
    kind = Parameter.POSITIONAL_OR_KEYWORD
    return Signature([Parameter(slot.name, kind, default=slot.default) for slot in slots])
