"""What the cell network is given and what it answers for each cell. Training shares this.

Sides are counted top, left, bottom, right, and corners anticlockwise from the top-left.
"""

from __future__ import annotations

from enum import IntEnum

from gridlens.vision import Array
from gridlens.vision.detection import channels

CELL = 32
"""Pixels along a straightened cell."""
_WINDOW = 81
"""Contrast is judged over several cells, so that show-through stays fainter than print."""


class Content(IntEnum):
    NONE = 0
    """Also show-through, small print, and a digit that was erased or struck out."""
    PRINTED = 1
    """Typeset: a clue, or an entry in an app."""
    WRITTEN = 2
    NOTES = 3
    """Candidates only."""


class Shape(IntEnum):
    PLAIN = 0
    """One colour, a tile or a texture, perhaps under a pointer or a ruler's number."""
    CROSS = 1
    """Or a slash."""
    DOT = 2
    """Or a dash, a small ring or a ring around a number."""
    SHADING = 3
    """By hand."""
    ICON = 4
    """Any other drawing."""


class Sign(IntEnum):
    """What stands on the middle of a side."""

    NONE = 0
    SMALLER = 1
    """An inequality sign that points at this cell."""
    LARGER = 2
    OTHER = 3
    """A dot, a bar, a letter or a line that runs through the side."""


# Logits of each class.
CONTENT, VALUE, SHAPE = slice(0, 4), slice(4, 14), slice(14, 19)
"""A value is 1 to 9, after a 0 that stands for any other number or letter."""
SIGNS = slice(19, 35)
"""Each `Sign` for each side in turn."""

# Log odds.
COVERED, FOREIGN, BLOCK, FALLING, RISING = range(35, 40)
"""Under a toast or a thumb; in a crossword or the like; a Kakuro's block; with a diagonal."""
LABELS = slice(40, 44)
"""A cage's or a run's number stands in this corner."""
WALLS, OUTLINES, CUTS = slice(44, 48), slice(48, 52), slice(52, 56)
"""At this side: a heavy line; a cage's outline; the rest is cut off."""

GAP = 56
"""Where cells are separate boxes, the share of their pitch that lies between them."""
CREASED, CHANNELS = 57, 58
"""The log odds that a fold in the paper runs through the cell."""


def normalise(picture: Array) -> Array:
    return channels.normalise(picture, _WINDOW)
