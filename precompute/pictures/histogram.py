"""Finds the groups into which a picture's greys fall."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import ndimage, signal

from precompute.pictures.raster import Grey, patches, sample

BINS, BIN_BLUR, MOST_BIN_BLUR = 128, 2.5, 10
OUTLIERS = (0.05, 99.95)  # Percentiles beyond which pixels do not stretch the histogram.
SOBEL = np.outer([1, 4, 6, 4, 1], [-1, -2, 0, 2, 1]).astype(np.float32) / 128
LEVEL, GENTLE = 0.003, 0.03  # Slopes, in ranges of grey a pixel: as good as none; less than a boundary's.
FLATTEST, SLOPE_PENALTY = 35, 4  # Pixels count in full up to this percentile, then less by this power.
LEAST_GAP = BINS // 8  # Closer peaks are shades of one phase.
LEAST_DIP, DEEP_DIP = 0.2, 0.85  # A peak's prominence over its height.
LEAST_SHARE, LEAST_THIRD_SHARE = 0.002, 0.03
MIDDLE = 0.1  # Greys this near halfway between two tones, as a part of their distance, belong to neither.


@dataclass(frozen=True)
class Groups:
    tones: list[float]
    is_deep: bool = False
    """Whether the valley between two groups is nearly empty."""
    overlap: float = 1
    """The share of greys, away from boundaries, that lie in the middle between the groups."""
    scatter: float = 1
    """The mean distance of the greys from the nearer tone, over the distance between the tones."""


def trimmed(values: Grey) -> Grey:
    return values.clip(*np.percentile(values, OUTLIERS).astype(values.dtype))


def slopes(grey: Grey) -> Grey:
    """[direction, pixel], at the pixels that `sample` takes."""
    kernels: Grey = np.stack([SOBEL.ravel(), SOBEL.T.ravel()])
    return kernels @ patches(grey - grey.flat[0], len(SOBEL)).T


def find_groups(grey: Grey) -> Groups:
    """Pixels on slopes count less, since every boundary has in-between greys."""
    values = trimmed(sample(grey))
    low, span = float(values.min()), float(np.ptp(values))
    if span == 0:
        return Groups([low])
    slope = np.hypot(*slopes(grey)) / span
    weight = 1 / (1 + (slope / max(np.percentile(slope, FLATTEST), LEVEL)) ** SLOPE_PENALTY)
    bins = 1 + ((values - low) / span * BINS).round().astype(int)
    # Wide enough to close the gaps between whole numbers.
    blur = np.clip(np.median(np.diff(np.unique(values))) / span * BINS, BIN_BLUR, MOST_BIN_BLUR)
    density = np.pad(ndimage.gaussian_filter1d(np.bincount(bins, weight)[1:], blur, mode="constant"), 1)
    tops, peaks = signal.find_peaks(density, distance=LEAST_GAP, prominence=LEAST_DIP * density)
    valleys = [top + density[top:following].argmin() for top, following in pairwise(tops)]
    nearest = np.searchsorted(valleys, bins, side="right")
    shares, flat_shares = (np.bincount(nearest, some) / len(bins) for some in (None, slope < GENTLE))
    tones, dips = low + (tops - 1) / BINS * span, peaks["prominences"] / density[tops]

    is_distinct = (dips > DEEP_DIP) & (np.minimum(shares, 2 * flat_shares) > LEAST_THIRD_SHARE)
    if is_distinct.sum() > 2:
        return Groups(tones[is_distinct].tolist())
    # The other phase is the peak that adds most to the spread about the largest.
    largest = tones[shares.argmax()]
    merit = (shares > LEAST_SHARE) * np.sqrt(shares) * np.abs(tones - largest)
    if not merit.any():
        return Groups([largest])
    main = [shares.argmax(), merit.argmax()]
    is_light = values > tones[main].mean()
    dark, light = float(np.median(values[~is_light])), float(np.median(values[is_light]))
    off_middle = np.abs((values - dark) / (light - dark) - 1 / 2)
    overlap = np.average(off_middle < MIDDLE, weights=weight)
    scatter = np.average(np.abs(off_middle - 1 / 2), weights=weight)
    return Groups([dark, light], bool(dips[main].min() > DEEP_DIP), float(overlap), float(scatter))
