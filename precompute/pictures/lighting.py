"""Evens out lighting without mistaking a large region of one phase for a shadow.

A polynomial surface and the two phases are fitted in turn, so that a sharp step is explained by the
phases, and only the drift within them by the lighting.
"""

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray

from precompute.pictures.histogram import trimmed
from precompute.pictures.raster import Grey

DEGREE, ROUNDS = 4, 6
PAIRS, PAIR_DISTANCE = 4000, 1 / 40  # Of nearby points; as a part of the picture's shorter side.
STEP_OVER_MEDIAN = 3  # A pair that differs by so many times the median lies across a phase boundary.
EXTREMES = (0.5, 99.5)  # Percentiles at which to look for the phases first, since one may be rare.
CONTRAST_LIMITS = (0.45, 2.5)  # How far the light may weaken or strengthen the contrast.

Doubles = NDArray[np.float64]


def even_out(grey: Grey) -> Grey:
    random = np.random.default_rng(0)
    first = random.integers(grey.shape, size=(PAIRS, 2))
    reach = 1 + int(PAIR_DISTANCE * min(grey.shape))
    second = (first + random.integers(-reach, reach + 1, first.shape)).clip(0, np.subtract(grey.shape, 1))
    rows, columns = np.concatenate([first, second]).T
    values = trimmed(grey[rows, columns]).astype(np.float64)
    level, spread = values.mean(), values.std() or 1
    values = (values - level) / spread

    down, across = (legvander(np.linspace(-1, 1, length), DEGREE) for length in grey.shape)
    i, j = np.array([(i, j) for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i) if i + j]).T
    basis = down[rows][:, i] * across[columns][:, j]
    surface, gain = _fit(values, basis, _from_slopes(values, basis))
    shading = (down[:, i] * surface).astype(np.float32) @ across[:, j].T.astype(np.float32)
    evened = (grey - float(level) - float(spread) * shading) / (1 + gain * shading).clip(*CONTRAST_LIMITS)
    return np.asarray(evened + float(level))


def _from_slopes(values: Doubles, basis: Doubles) -> Doubles:
    """A first surface, from the differences within pairs of nearby points."""
    rises, terms = values[:PAIRS] - values[PAIRS:], basis[:PAIRS] - basis[PAIRS:]
    surface = np.zeros(terms.shape[1])
    for _ in range(ROUNDS):
        misfit = np.abs(rises - terms @ surface)
        kept = misfit <= STEP_OVER_MEDIAN * np.median(misfit)
        surface = np.linalg.lstsq(terms[kept], rises[kept])[0]
    return surface


def _fit(values: Doubles, basis: Doubles, surface: Doubles) -> tuple[Doubles, float]:
    """The surface and gain of: value = shading + (its phase's tone) × (1 + gain × shading)."""
    gain = 0.0
    for _ in range(ROUNDS):
        shading = basis @ surface
        evened = (values - shading) / (1 + gain * shading).clip(*CONTRAST_LIMITS)
        light = evened > np.percentile(evened, EXTREMES).mean()
        if light.all() or not light.any():
            break
        light = evened > (evened[light].mean() + evened[~light].mean()) / 2
        tone = np.where(light, evened[light].mean(), evened[~light].mean())
        terms = np.column_stack([basis * (1 + gain * tone)[:, None], light, ~light, tone * shading])
        solution = np.linalg.lstsq(terms, values)[0]
        surface, gain = solution[:-3], gain + float(solution[-1])
    return surface, gain
