"""Evens out lighting without mistaking a large region of one phase for a shadow.

The two phases lie half a contrast below and above a polynomial surface, and the contrast may grow with
the surface's height. Phases and surface are fitted in turn, so a sharp step is explained by the phases,
and only the drift within them by the lighting.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray

from precompute.pictures.histogram import TWO_GROUPS, Values, cuts, entropy, is_unclipped, peaks, trimmed
from precompute.pictures.raster import Grey, Mask

DEGREES = (2, 4, 6)
PAIRS = 4000
RIM = 3
ROUNDS = 12
WORTHWHILE = 0.03
"""The gain in log-likelihood a pixel that a higher degree must bring."""
NEGLIGIBLE, STRONG = 0.04, 0.15
"""Standard deviations of the shading, as parts of the contrast."""
SMALLEST_PICTURE = 32

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class Fit:
    cost: float
    """Negative log-likelihood a point."""
    light: Mask
    coefficients: Doubles
    gain: float
    """The relative growth of the contrast with the shading."""
    strength: float
    """The shading's standard deviation over the contrast."""
    evened: Values


def even_out(grey: Grey, denoised: Grey) -> Grey | None:
    """`grey` without the shading found in `denoised`, or None if it is evenly lit."""
    if min(grey.shape) < SMALLEST_PICTURE:
        return None
    rows, columns = _pairs_of_points(grey.shape)
    values = trimmed(denoised[rows, columns])
    if np.ptp(values) == 0:
        return None
    down, across = (legvander(np.linspace(-1, 1, length), max(DEGREES)) for length in grey.shape)
    best = min((_fit(values, np.ones((len(values), 1)), start) for start in _splits(values)), key=_cost)
    powers = None
    for degree in DEGREES:
        i, j = np.nonzero(np.add.outer(np.arange(degree + 1), np.arange(degree + 1)) <= degree)
        basis = down[rows][:, i] * across[columns][:, j]
        # A plain fit finds the shading of a fine structure, and the slopes that of a coarse one.
        guesses = (basis @ _least_squares(basis, values), _shading_from_slopes(values, basis))
        starts = [best.light, *(split for shading in guesses for split in _splits(values - shading))]
        fit = min((_fit(values, basis, start) for start in starts), key=_cost)
        if (
            fit.cost < best.cost - WORTHWHILE
            and fit.strength > NEGLIGIBLE
            and _is_lighting(fit, values, degree)
        ):
            best, powers = fit, (i[1:], j[1:])
    if powers is None:
        return None
    shading = (down[:, powers[0]] * best.coefficients[1:]).astype("f4") @ across[:, powers[1]].T.astype("f4")
    return _evened(grey, shading, float(best.coefficients[0]), best.gain).astype(np.float32, copy=False)


def _evened(values: Values, shading: Values, level: float, gain: float) -> Values:
    return level + (values - level - shading) / _contrast(shading, gain)


def _is_lighting(fit: Fit, values: Doubles, degree: int) -> bool:
    """A supple surface can also follow clusters of particles, so it has more to prove."""
    if fit.evened.std() < 0.85 * values.std():
        return True
    before, after = cuts(values), cuts(fit.evened)
    if after.evidence < TWO_GROUPS and len(peaks(fit.evened[is_unclipped(values)], depth=0.4)) < 2:
        return False
    return (
        degree == min(DEGREES) and fit.strength > STRONG
    ) or after.evidence > before.evidence + before.slack


def _cost(fit: Fit) -> float:
    return fit.cost


def _least_squares(terms: Doubles, values: Doubles) -> Doubles:
    """By the normal equations, which for so many points and so few terms is much the quickest way."""
    return np.asarray(np.linalg.lstsq(terms.T @ terms, terms.T @ values)[0], dtype=np.float64)


def _pairs_of_points(shape: tuple[int, ...]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Rows and columns of random points; each in the second half lies near its partner in the first."""
    random = np.random.default_rng(0)
    apart = max(4, min(shape) // 40)
    # Denoising leaves the outermost pixels biased.
    inner = np.subtract(shape, RIM)
    first = random.integers(RIM, inner, size=(PAIRS, 2))
    second = (first + apart * random.choice([[0, 1], [1, 0], [0, -1], [-1, 0]], PAIRS)).clip(RIM, inner - 1)
    rows, columns = np.concatenate([first, second]).T
    return rows, columns


def _shading_from_slopes(values: Doubles, basis: Doubles) -> Doubles:
    """Fits the differences within pairs, disregarding the large ones that cross a phase boundary."""
    rises, terms = values[:PAIRS] - values[PAIRS:], basis[:PAIRS, 1:] - basis[PAIRS:, 1:]
    coefficients = np.zeros(terms.shape[1])
    for _ in range(5):
        misfit = np.abs(rises - terms @ coefficients)
        kept = misfit <= 3 * np.median(misfit) + 0.01 * np.ptp(values)
        coefficients = _least_squares(terms[kept], rises[kept])
    return basis[:, 1:] @ coefficients


def _disorder(light: Mask) -> float:
    """The entropy of a point's phase given its partner's: high if noise was split, low for real regions."""
    first, second = light[:PAIRS], light[PAIRS:]
    return float(sum(entropy(second[like].mean()) * like.mean() for like in (first, ~first) if like.any()))


def _splits(values: Doubles) -> list[Mask]:
    found = cuts(values)
    return [values > found.balanced, values > found.likely]


def _contrast(shading: Values, gain: float) -> Values:
    return (1 + gain * shading).clip(0.2, 5)


def _fit(values: Doubles, basis: Doubles, light: Mask) -> Fit:
    """Gauss-Newton steps on value = level + shading ± (step + 2 × tilt × shading) / 2.

    `basis` is [point, term] with the constant first. At a tilt of 1 the dark phase is black under any lamp.
    """
    span = float(np.ptp(values))
    shading, tilt = np.zeros_like(values), 0.0
    for round_ in range(ROUNDS):
        sign = np.where(light, 1.0, -1.0)
        terms = np.column_stack(
            [basis[:, 0], basis[:, 1:] * (1 + tilt * sign)[:, None], sign / 2, sign * shading / span]
        )
        solution = _least_squares(terms, values)
        coefficients, step = solution[:-2], max(float(solution[-2]), 1e-6 * span)
        tilt = float(np.clip(tilt + solution[-1] / span, -1, 1))
        shading = basis[:, 1:] @ coefficients[1:]
        above_middle = values - coefficients[0] - shading
        before, light = light, above_middle > 0
        if round_ >= 3 and (light != before).mean() < 0.001:
            break
    gain = 2 * tilt / step
    evened = _evened(values, shading, coefficients[0], gain)
    error = np.abs(np.abs(above_middle) - step * _contrast(shading, gain) / 2).mean()
    return Fit(
        np.log(error + 0.005 * span) + _disorder(light),
        light,
        coefficients,
        gain,
        shading.std() / step,
        evened,
    )
