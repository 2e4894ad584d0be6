"""A bank of 7 × 7 filters, each a picture of the stroke that it detects."""

import numpy as np
from numpy.typing import NDArray

WEIGHT = 40
PENALTY = -10
SIDE = 7

_ARCH = """
.......
.......
..###..
.#...#.
#.....#
.......
.......
"""


def filter_bank() -> dict[str, NDArray[np.int64]]:
    """Four straight lines and two curves. All have seven weights, so that their maps can be compared."""
    falling = np.eye(SIDE, dtype=np.int64)
    horizontal = np.zeros_like(falling)
    horizontal[SIDE // 2] = 1
    arch = np.array([list(row) for row in _ARCH.split()]) == "#"
    strokes = {
        "rising": np.flipud(falling),
        "falling": falling,
        "horizontal": horizontal,
        "vertical": horizontal.T,
        "arch": arch,
        "bend": np.fliplr(arch.T),
    }
    return {name: WEIGHT * stroke for name, stroke in strokes.items()}


def balanced_diagonal() -> NDArray[np.int64]:
    """The rising line with negative weights on both sides. They add up to 0, so a flat patch gives 0."""
    rows, columns = np.indices((SIDE, SIDE))
    distance = np.abs(rows + columns - (SIDE - 1))
    return np.select([distance == 0, (distance >= 2) & (distance <= 5)], [WEIGHT, PENALTY])
