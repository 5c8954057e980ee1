"""Pixels in; geometry, scored readings and the player's marks out. It knows no kind of puzzle.

Each folder uses only those before it: `detection`, `reader`, `marks`, `clues`, `audit`.
"""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
