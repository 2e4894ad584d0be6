"""Labels every pixel from a few painted ones: a bank of filters, and a network with one hidden layer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, optimize, special
from threadpoolctl import threadpool_limits

from precompute.errors import InputError
from precompute.pictures.features import FilterBank
from precompute.pictures.raster import Grey, Mask

TILE, KEPT_TILES = 512, 4
"""Tiles bound the memory. Those filtered last for learning are labelled first, without filtering again."""
PIXELS_PER_PHASE = 1500
HIDDEN, WEIGHT_DECAY, ITERATIONS, FIRST_WEIGHTS = 32, 3e-3, 60, 0.1
FOLDS = 4
STROKE_GAP = 2
"""Dabs no further apart than twice so many pixels are one stroke."""

Numbers = NDArray[np.int_]
Network = Callable[[Grey], Mask]


@dataclass(frozen=True)
class Classified:
    light: Mask
    strokes: tuple[int, int]
    """How many there are on the light phase, and on the dark."""
    held_out: tuple[float | None, float | None]
    """For each, the share of its pixels labelled rightly without their own stroke; None for a lone stroke."""


def classify(grey: Grey, colours: NDArray[Any], light: Mask, dark: Mask) -> Classified:
    """`colours` is [row, column, channel] as stored. `light` and `dark` are the painted pixels."""
    if min(grey.shape) < 2:
        raise InputError("The picture is too narrow to learn from strokes. Use `threshold`, or a mask.")
    # numpy and scipy each bring a pool of threads, and on small products the two only wait for each other.
    with threadpool_limits(1):
        return _classify(grey, colours, light, dark)


def _classify(grey: Grey, colours: NDArray[Any], light: Mask, dark: Mask) -> Classified:
    random = np.random.default_rng(0)
    (lights, light_strokes), (darks, dark_strokes) = (_examples(paint, random) for paint in (light, dark))
    is_light = np.arange(len(lights) + len(darks)) < len(lights)
    rows, columns = np.unravel_index(np.concatenate([lights, darks]), grey.shape)
    bank = FilterBank(grey, colours)

    @lru_cache(KEPT_TILES)
    def filtered(top: int, left: int) -> Grey:
        return bank.apply(top, left, top + TILE, left + TILE)

    examples, others = np.empty((len(rows), len(bank.weights)), np.float32), []
    corners = list(product(*(range(0, side, TILE) for side in grey.shape)))
    for top, left in corners:
        if (here := (rows // TILE * TILE == top) & (columns // TILE * TILE == left)).any():
            features = filtered(top, left)
            examples[here] = features[:, rows[here] - top, columns[here] - left].T
            others.append(random.choice(features.reshape(len(features), -1), here.sum(), axis=1).T)
    # Scaled by pixels from all around the strokes, which themselves avoid the boundaries.
    mean, spread = np.concatenate(others).mean(axis=0), np.concatenate(others).std(axis=0)
    scale = (bank.weights / np.where(spread > 0, spread, np.inf)).astype(np.float32)
    examples = (examples - mean) * scale

    network, labelled = _train(examples, is_light), np.empty(grey.shape, bool)
    for top, left in reversed(corners):
        for row, features in enumerate(filtered(top, left).transpose(1, 2, 0), top):
            labelled[row, left : left + TILE] = network((features - mean) * scale)
    counts = int(light_strokes.max()) + 1, int(dark_strokes.max()) + 1
    return Classified(labelled, counts, _held_out(examples, is_light, light_strokes, dark_strokes))


def _examples(paint: Mask, random: np.random.Generator) -> tuple[Numbers, Numbers]:
    """Some painted pixels, as flat indices, and their strokes, numbered from the largest."""
    strokes, _ = ndimage.label(ndimage.maximum_filter(paint, 2 * STROKE_GAP + 1))
    pixels = np.flatnonzero(paint)
    pixels = random.choice(pixels, min(len(pixels), PIXELS_PER_PHASE), replace=False)
    _, stroke, sizes = np.unique(strokes.flat[pixels], return_inverse=True, return_counts=True)
    return pixels, np.argsort(np.argsort(-sizes, kind="stable"))[stroke]


def _train(examples: Grey, is_light: Mask) -> Network:
    """Minimises the cross-entropy, with both phases weighing the same however much of each was painted."""
    inputs = np.column_stack([examples, np.ones(len(examples), np.float32)])
    shares = np.where(is_light, 0.5 / is_light.sum(), 0.5 / (~is_light).sum()).astype(np.float32)

    def layers(weights: NDArray[np.float64]) -> tuple[Grey, Grey]:
        first, second = np.split(weights.astype(np.float32), [-HIDDEN])
        return first.reshape(-1, HIDDEN), second

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        first, second = layers(weights)
        hidden = np.maximum(inputs @ first, 0)
        logit = hidden @ second
        loss = shares @ (np.logaddexp(0, logit) - is_light * logit) + WEIGHT_DECAY / 2 * weights @ weights
        error = shares * (special.expit(logit) - is_light)
        gradients = inputs.T @ (np.outer(error, second) * (hidden > 0)), error @ hidden
        return float(loss), np.concatenate(gradients, axis=None) + WEIGHT_DECAY * weights

    start = np.random.default_rng(0).normal(0, FIRST_WEIGHTS, (inputs.shape[1] + 1) * HIDDEN)
    fit = optimize.minimize(
        loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    first, second = layers(fit.x)
    return lambda features: np.maximum(features @ first[:-1] + first[-1], 0) @ second > 0


def _held_out(examples: Grey, is_light: Mask, *strokes: Numbers) -> tuple[float | None, float | None]:
    """Holds out whole strokes in turn, since the pixels of one stroke give each other away."""
    never = -1
    fold = np.concatenate([stroke % FOLDS if stroke.any() else stroke + never for stroke in strokes])
    is_right = np.zeros_like(is_light)
    for held in (fold == number for number in range(fold.max() + 1)):
        is_right[held] = _train(examples[~held], is_light[~held])(examples[held]) == is_light[held]
    light, dark = (
        None if (fold[phase] == never).all() else float(is_right[phase].mean())
        for phase in (is_light, ~is_light)
    )
    return light, dark
