"""Reads what the player has done on a board. Start at `reading`.

The cell network names each cell's shape, and `tones` groups cells by colour. `meanings` decides
what each shape and colour stands for, from its appearance and its `likelihood` under the solution.
"""

from gridlens.vision.marks.reading import Marks, read_marks

__all__ = ["Marks", "read_marks"]
