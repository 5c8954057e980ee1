"""Runs the two recognition networks on a straightened grid.

`digits` finds and names digits wherever they stand. `cells` says what each cell holds and what lies
along its sides, which `structure` gathers together with the `tints`.
"""
