"""Estimates the two phases of a grey picture."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from precompute.pictures.histogram import (
    NO_GROUPS,
    TWO_GROUPS,
    clear_midpoint,
    cuts,
    is_bell,
    is_unclipped,
    peaks,
    trimmed,
)
from precompute.pictures.labels import PhaseCountError, has_few_values, many_phases, number
from precompute.pictures.lighting import even_out
from precompute.pictures.raster import Grey, Mask, patches, sample

BLURS = (0.6, 0.9, 1.3, 2.0, 3.0)
"""Gaussian σ in pixels, tried in turn."""
ONE_PHASE = (
    "The picture's greys do not fall into two groups: it looks blank, or like one phase with noise or "
    "texture. Choose another part with `crop`, or set `threshold`, above which values count as light."
)


def estimate_phases(stored: Grey) -> tuple[Mask, list[str]]:
    """The light phase, and notes on how it was found."""
    notes = []
    grey, specks = _without_specks(stored)
    if specks:
        notes.append(f"Replaced {specks:,} hot or dead pixels.")
    span = float(np.ptp(trimmed(sample(grey))))
    if span == 0:
        raise PhaseCountError(ONE_PHASE)
    _refuse_three_greys(grey)  # Before a fit for two phases explains the third as shading.
    noise = _noise(grey)
    even = even_out(grey, ndimage.gaussian_filter(grey, 1.3) if noise > 0.04 * span else grey)
    if even is not None:
        grey = even
        notes.append("Evened out the lighting.")
    grey, blur = _smoothed(grey, noise)
    if blur:
        notes.append(f"Smoothed noise and texture (Gaussian, σ = {blur:g} pixels).")
    if sample(grey).std() < 0.02 * span:
        raise PhaseCountError(ONE_PHASE)
    _refuse_three_greys(grey)
    threshold = _threshold(grey, stored, blur)
    notes.append(
        f"Values above {number(threshold)} are light. This is an estimate: look at the segmentation."
    )
    light = grey > threshold
    if has_few_values(grey):
        # Halving a mask leaves many pixels exactly half covered; their neighbours decide for them.
        is_tie = np.abs(grey - threshold) < 0.01 * span
        light[is_tie] = ndimage.gaussian_filter(grey, 1)[is_tie] > threshold
    return light, notes


def _without_specks(grey: Grey) -> tuple[Grey, int]:
    """Replaces lone pixels outside the picture's range. A thin line's pixels have two like neighbours."""
    low, high = np.percentile(np.median(patches(grey), axis=1), [0.1, 99.9])
    margin = 0.1 * (high - low)
    rows, columns = np.nonzero((grey < low - margin) | (grey > high + margin))
    around = sliding_window_view(np.pad(grey, 1, mode="symmetric"), (3, 3))[rows, columns]
    ranked, value = np.sort(around.reshape(-1, 9)), grey[rows, columns]
    jump = max(3 * margin, 5 * _noise(grey))
    jumps = np.maximum(jump, np.abs(value - ranked[:, 4]) / 2)
    lone = (value > ranked[:, -3] + jumps) | (value < ranked[:, 2] - jumps)
    cleaned = grey.copy()
    cleaned[rows[lone], columns[lone]] = ranked[lone, 4]
    return cleaned, int(lone.sum())


def _noise(grey: Grey) -> float:
    """The standard deviation of pixel noise, from a second difference that level edges do not excite."""
    response = patches(grey) @ np.outer([1, -2, 1], [1, -2, 1]).ravel() / 6
    return 1.4826 * float(np.median(np.abs(response)))


def _smoothed(grey: Grey, noise: float) -> tuple[Grey, float]:
    """Blurs while the phases overlap, for as long as pixel noise is the cause or blurring parts them."""
    smooth, blur, found = grey, 0.0, cuts(sample(grey))
    for wider in BLURS:
        values = sample(smooth)
        if clear_midpoint(values, found.best) is not None:
            break
        smoother = ndimage.gaussian_filter(grey, wider)
        then = cuts(sample(smoother))
        is_noisy = (
            noise / np.sqrt(_pixels_averaged(blur)) > 0.3 * values.std() and found.evidence < TWO_GROUPS
        )
        if not is_noisy and (found.evidence < NO_GROUPS or then.evidence < found.evidence + found.slack):
            break
        smooth, blur, found = smoother, wider, then
    return smooth, blur


def _pixels_averaged(blur: float) -> float:
    return max(1, 4 * np.pi * blur**2)


def _is_away_from_boundaries(grey: Grey) -> Mask:
    """For each pixel of `sample(grey)`."""
    relief = np.ptp(patches(grey), axis=1)
    return np.asarray(relief <= np.percentile(relief, 70))


def _refuse_three_greys(grey: Grey) -> None:
    # Shadows clipped to black make a peak too, but with a shallower valley beside it.
    tones = peaks(sample(grey)[_is_away_from_boundaries(grey)], depth=0.85)
    if len(tones) > 2:
        raise many_phases("distinct greys", [float(f"{tone:.3g}") for tone in tones])


def _threshold(grey: Grey, stored: Grey, blur: float) -> float:
    values, unclipped = sample(grey), is_unclipped(sample(stored))
    tones = (
        peaks(values[unclipped & _is_away_from_boundaries(grey)], depth=0.6) if unclipped.mean() > 0.6 else []
    )
    if len(tones) == 2:
        # Otherwise a few brilliant inclusions could pass for the light phase.
        quarter = (tones[1] - tones[0]) / 4
        threshold = cuts(values, tones[0] + quarter, tones[1] - quarter).best
    else:
        found = cuts(values)
        if found.evidence < NO_GROUPS or is_bell(values, grey.size / _pixels_averaged(blur)):
            raise PhaseCountError(ONE_PHASE)
        threshold = found.best
    midpoint = clear_midpoint(values, threshold)
    if midpoint is not None:
        return midpoint
    # Lopsided noise, as in a dark frame, is no bell, but unlike a structure it blurs away.
    if sample(ndimage.gaussian_filter(grey, 2 + 2 * blur)).var() < 0.13 * values.var():
        raise PhaseCountError(ONE_PHASE)
    return threshold
