"""What a sample of brightnesses says about the phases."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal, special

Values = NDArray[np.floating[Any]]

BINS = 128
TWO_GROUPS = 0.02
"""Evidence above which the greys clearly hold two populations."""
NO_GROUPS = -0.01
"""Evidence below which every cut describes the greys worse than none."""
LEAST_PHASE = 0.03
"""A peak with less of the picture than this is taken for dirt or inclusions when there are two others."""


def trimmed(values: Values) -> NDArray[np.float64]:
    low, high = np.percentile(values, [0.05, 99.95])
    return values.astype(np.float64).clip(low, high)


def entropy(share: Any) -> Any:
    return special.entr(share) + special.entr(1 - share)


@dataclass(frozen=True)
class Cuts:
    balanced: float
    """Otsu's threshold. It favours equal shares, and so cuts into a matrix that has few particles."""
    likely: float
    """The nearest to Otsu's of the thresholds that best fit two normal populations of any shares."""
    evidence: float
    """Their gain in log-likelihood a pixel over one population; about zero for noise."""
    slack: float
    """A difference in evidence too small to matter; less for a rare phase, which has less to give."""
    best: float
    """The likely threshold, unless that merely cuts a tail off one population."""


def cuts(values: Values, low: float = -np.inf, high: float = np.inf) -> Cuts:
    """Thresholds for `values`, sought between `low` and `high`."""
    ordered = np.sort(trimmed(values))
    ends = np.flatnonzero((np.diff(ordered) > 0) & (ordered[1:] > low) & (ordered[:-1] < high))
    if ends.size == 0:
        only = float(ordered[0])
        return Cuts(only, only, 0, 0, only)
    centred = ordered - ordered.mean()
    dark = (ends + 1) / len(ordered)
    explained = (centred.cumsum()[ends] / len(ordered)) ** 2 / (dark * (1 - dark)) / centred.var()
    evidence = -0.5 * np.log(np.maximum(1 - explained, 1e-9)) - entropy(dark)
    thresholds = (ordered[ends] + ordered[ends + 1]) / 2
    balanced = float(thresholds[explained.argmax()])
    most, share = float(evidence.max()), float(dark[evidence.argmax()])
    slack = 0.04 * float(entropy(share))
    plausible = thresholds[evidence >= most - min(slack, abs(most) / 3)]
    likely = float(plausible[np.abs(plausible - balanced).argmin()])
    is_tail = most < TWO_GROUPS and min(share, 1 - share) < LEAST_PHASE
    return Cuts(balanced, likely, most, slack, balanced if is_tail else likely)


def peaks(values: Values, depth: float) -> list[float]:
    """The tones of the large populations between which the histogram drops by `depth` of a peak or more."""
    values = trimmed(values) if values.size else values
    tones = np.unique(values)
    if len(tones) < 3:
        return [float(tone) for tone in tones]
    counts, edges = np.histogram(values, BINS)
    # Wide enough to close the gaps between whole numbers.
    blur = max(2, 0.7 * min(np.median(np.diff(tones)) / (edges[1] - edges[0]), 10))
    density = np.pad(ndimage.gaussian_filter1d(counts / len(values), blur, mode="constant"), 1)
    tops, shape = signal.find_peaks(density, prominence=0)
    tops = tops[shape["prominences"] > depth * density[tops]]
    valleys = [top + density[top:following].argmin() for top, following in pairwise(tops)]
    masses = np.add.reduceat(np.pad(counts / len(values), 1), [0, *valleys])
    return [float(edges[top - 1 : top + 1].mean()) for top in tops[masses >= LEAST_PHASE]]


def is_unclipped(stored: Values) -> NDArray[np.bool_]:
    """False for the extremes, where shadows and glare pile up into peaks that are no phases."""
    return np.asarray((stored > stored.min()) & (stored < stored.max()))


def clear_midpoint(values: Values, threshold: float) -> float | None:
    """Halfway between the two phases' tones, where a blurred boundary lies; None if the phases overlap."""
    dark, light = values[values <= threshold], values[values > threshold]
    if dark.size == 0 or light.size == 0:
        return None
    # The outer flanks are free of the in-between greys of boundaries.
    darks, lights = np.percentile(dark, [16, 30, 50]), np.percentile(light, [84, 70, 50])
    scatter = np.average([np.ptp(darks) ** 2, np.ptp(lights) ** 2], weights=[dark.size, light.size]) ** 0.5
    return float(darks[1] + lights[1]) / 2 if lights[2] - darks[2] > 7 * scatter else None


def is_bell(values: Values, independent: float) -> bool:
    """Whether the histogram is noise's one even hump, given so many independent values."""
    scores = trimmed(values) - values.mean()
    scores /= scores.std()
    chance = 2 * np.sqrt(6 / independent)
    return bool(abs((scores**3).mean()) < 0.25 + chance and (scores**4).mean() > 2.6 - chance)
