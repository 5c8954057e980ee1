"""What the digit network takes and gives. Training and reading both go by this."""

from __future__ import annotations

import cv2
import numpy as np

from gridlens.vision import Array

STRIDE = 4
"""The network answers for every square of this many pixels."""
SYMBOLS = "0123456789?"
USUAL_HEIGHT = 12
"""Sizes are given as the logarithm of their ratio to this many pixels."""

PRESENT = 0
JOINS_PREVIOUS = 1
JOINS_NEXT = 2
HANDWRITTEN = 3
OFFSET = slice(4, 6)
"""From the square's centre to the symbol's, in strides."""
SIZE = slice(6, 8)
TURN = slice(8, 12)
"""How many anticlockwise quarter turns the symbol has had. Only upright ones are named."""
TURN_SHARES = (0.83, 0.04, 0.09, 0.04)
"""How often training shows each turn."""
SYMBOL = slice(12, 12 + len(SYMBOLS))
OPERATORS = ("", "+", "-", "*", "/")
"""What may follow the last digit of a cage's label. `*` and `/` stand for all their signs."""
OPERATOR = slice(SYMBOL.stop, SYMBOL.stop + len(OPERATORS))
"""The operator that is centred in the square. Only squares just right of a label are trained."""
OPERATOR_REACH = (0.15, 0.95)
"""Its centre lies between so many heights from the digit's right edge."""
CHANNELS = OPERATOR.stop

_WINDOW = (25, 25)
_NOISE_FLOOR = 5.0


def normalise(image: Array) -> Array:
    """Remove local brightness and contrast, and put the colour channels first."""
    pixels = image.astype(np.float32)
    detail = pixels - cv2.blur(pixels, _WINDOW)
    energy = cv2.blur(cv2.cvtColor(detail * detail, cv2.COLOR_RGB2GRAY), _WINDOW)
    scaled: Array = np.array(cv2.split(detail))
    scaled /= np.sqrt(np.abs(energy) + _NOISE_FLOOR**2)
    return scaled
