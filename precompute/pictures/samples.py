"""The built-in pictures, and the table that holds them with the lecturer's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from skimage import color, data

from precompute.pictures.steel import steel_micrograph
from precompute.pictures.thumbnail import LONGER_SIDE, SHORTER_SIDE, encode_grey, shrink

GREY_LEVELS = 50
"""As many as the eye tells apart at this size; fewer levels make lighter pages."""


def _test_pattern() -> NDArray[np.float64]:
    """8 × 8, in numbers that are easy to multiply: a bright block, a grey bar and a single dot."""
    pattern = np.full((8, 8), 0.2)
    pattern[1:5, 1:4] = 1.0
    pattern[:, 6:] = 0.5
    pattern[6, 3] = 0.8
    return pattern


def sample(name: str) -> dict[str, Any]:
    """Step: a built-in picture."""
    match name:
        case "steel":
            grey = steel_micrograph(seed=0, size=LONGER_SIDE)
        case "pattern":
            grey = _test_pattern()
        case "cat":
            grey = color.rgb2gray(data.chelsea())[:, 90:390]
            grey = grey / grey.max()
        case _:
            grey = data.camera()[40:340, 110:410] / 255
    small = shrink(grey.astype(np.float32), LONGER_SIDE)
    return encode_grey(np.round(small * GREY_LEVELS) / GREY_LEVELS)


def table(pictures: list[dict[str, Any]]) -> dict[str, Any]:
    """Step: `data/pictures.json`. Only a lecturer's pictures have a title; the language names ours."""
    return {
        "longest_side": LONGER_SIDE,
        "shortest_side": SHORTER_SIDE,
        "pictures": [picture | picture["grey"] for picture in pictures],
    }
