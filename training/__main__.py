"""Train a network on drawn scenes. The same command goes on with a run that was interrupted."""

from __future__ import annotations

import argparse
from importlib import import_module
from pathlib import Path

from training.loop import Settings, train

_MODULES = {"grids": "grid_network", "digits": "digit_network", "cells": "cell_network"}
"""Imported when chosen, since each needs data of its own."""


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("network", choices=_MODULES)
    parser.add_argument("run", type=Path, help="the folder for its scenes, checkpoint and result")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--scenes", type=int, help="how many to draw")
    parser.add_argument("--start", type=Path, help="a network, as ONNX, to train further")
    parser.add_argument("--rate", type=float, default=1.0, help="less than 1 suits --start")
    given = parser.parse_args()
    task = import_module(f"training.{_MODULES[given.network]}").TASK
    settings = Settings(
        given.seed, given.steps or task.steps, given.scenes or task.scenes, given.rate
    )
    print(train(task, given.run, settings, given.start))


if __name__ == "__main__":
    main()
