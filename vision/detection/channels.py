"""What the grid network is given and what it answers. Training shares this."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array

STRIDE = 4
"""The network answers once for each square of so many pixels."""
MULTIPLE = 32
"""The sides of its input are multiples of this."""
SMALLEST_PITCH, USUAL_PITCH, LARGEST_PITCH = 8.0, 14.0, 23.0
"""In pixels a cell. It sees a play area with smaller cells too, but not their centres."""

# Log odds that the square lies in a play area, at a cell's centre, on a play area's border, and
# in the lane of a nonogram's clues.
AREA, CENTRE, BORDER, LANE = range(4)
FAMILY = slice(4, 7)
"""The logits of each `Family`."""
OFFSET = slice(7, 9)
"""To the nearest centre, in squares."""
STRETCH = slice(9, 12)
"""The matrix logarithm of a cell's stretch from `USUAL_PITCH`, by `STRETCH_GAIN`: xx, xy, yy."""
CHANNELS, INPUTS, STRETCH_GAIN = 12, 4, 3


def normalise(image: Array, window: int = 25) -> Array:
    """Local contrast in three colours, and fine detail compressed so that hairlines show."""
    pixels: Array = image.astype(np.float32)
    grey: Array = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    pixels -= cv2.blur(pixels, (window, window))
    spread = 2 * cv2.blur(cv2.cvtColor(np.abs(pixels), cv2.COLOR_RGB2GRAY), (window, window)) + 8
    grey -= cv2.blur(grey, (5, 5))
    planes = np.empty((INPUTS, *grey.shape), np.float32)
    np.divide(pixels.transpose(2, 0, 1), spread, out=planes[:3])
    np.divide(grey, 0.7 * np.abs(grey) + 3, out=planes[3])
    return planes
