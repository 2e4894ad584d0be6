"""Labelled doodles, as many as are wanted."""

from random import Random

import numpy as np
import torch
from torch import Tensor

from precompute.doodles.animals import cat, fish
from precompute.doodles.pen import Pen
from precompute.doodles.raster import Trace, rasterise
from precompute.doodles.shapes import circle, square, star, triangle, zigzag
from precompute.doodles.things import envelope, house

_RECIPES = {
    recipe.__name__: recipe for recipe in (circle, square, triangle, star, zigzag, house, fish, envelope, cat)
}
LABELS = tuple(_RECIPES)


def doodle(label: str, random: Random, haste: float) -> Trace:
    pen = Pen(random, haste)
    _RECIPES[label](pen)
    return pen.finish()


def doodle_set(stream: str, each: int) -> tuple[Tensor, Tensor]:
    """Pictures (doodle, 1, row, column) and their classes. Differently named streams are independent."""
    random = Random(stream)
    pictures = [rasterise(doodle(label, random, random.uniform(0.3, 1.3))) for label in LABELS * each]
    return torch.from_numpy(np.array(pictures, np.float32))[:, None], torch.arange(len(LABELS)).repeat(each)
