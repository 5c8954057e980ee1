"""From a grid to scored clues. Start at `hypotheses`.

`sheet` straightens and reads parts of the picture, and `orientation` finds which way is up. `lines`
reads a nonogram, `cells` the numbers in cells, and `small_print` grids with sums or signs.
`handwriting` and `roles` tell the clues from the player's `entries`.
"""
