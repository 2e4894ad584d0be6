"""Reads two phases from a picture's greys, and says whether the greys alone settle them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from scipy import ndimage, stats
from skimage import filters, measure

from precompute.pictures.histogram import MIDDLE, OUTLIERS, Groups, find_groups, slopes, trimmed
from precompute.pictures.lighting import EXTREMES, even_out
from precompute.pictures.masks import many_phases
from precompute.pictures.raster import Grey, Mask, number, patches, sample

PLAUSIBLE = (0.3, 0.7)  # Thresholds, as parts of the way from the dark tone to the light.
NOISE_FILTER = np.outer([1, -2, 1], [1, -2, 1]).ravel() / 6
PLAIN_NOISE, PROCESSED_NOISE = 1 / 8, 1 / 14  # What each reading leaves, as a part of the contrast.
BLURS = (0.6, 2.0)  # The least and the greatest σ.
HOT = 1.5  # A hot pixel's distance from the middle of the greys, over their range.
LIGHTING_GAIN = 0.75  # Under uneven light, evening out leaves less than this of the scatter.
EVEN_SCATTER, CLEAR_SCATTER = 0.02, 0.09  # Limits of `Groups.scatter`.
CLEAR_OVERLAP, SOME_OVERLAP, MOST_OVERLAP = 0.002, 0.01, 0.055  # Limits of `Groups.overlap`.
MOST_DISAGREEMENT, MOST_BETWEEN, MOST_SHIFT = 0.07, 0.08, 0.01  # Shares of the picture.
TRACE, RARE, LARGE, BALANCED = 0.01, 0.05, 0.1, 0.4  # Likewise.
MOST_CRISP_LINES, MOST_LINES = 0.25, 0.33  # Lines that cover more are a phase.
MOST_MIXED, MOST_HOLES = 0.2, 0.05  # Shares of a phase.
LINE_LENGTH = 13  # In widths.
LAYERED = 0.1  # Lines are layers if the picture varies so much less along them than across.
FEW_REGIONS = 6  # Of both phases together.
SMALLEST_VIEW, CORE_DEPTH, SPECK, SPECK_HALO = 24, 2, 8, 9  # Pixels.


@dataclass(frozen=True)
class Estimate:
    readings: dict[str, Mask]
    """The processed one is the answer, unless there is a doubt."""
    extremes: tuple[Mask, Mask]
    notes: tuple[str, ...]
    doubt: str | None


def estimate_phases(stored: Grey) -> Estimate:
    grey, notes = _without_hot_pixels(stored)
    span = np.ptp(np.percentile(sample(ndimage.gaussian_filter(grey, 1)), EXTREMES))
    smooth = _denoised(grey, PROCESSED_NOISE * span)
    if smooth is not grey:
        notes.append("Smoothed noise.")
    as_lit = groups = find_groups(smooth)
    evened, readings = even_out(smooth), {}
    if (evenly_lit := find_groups(evened)).scatter < LIGHTING_GAIN * groups.scatter:
        if evenly_lit.overlap < CLEAR_OVERLAP and evenly_lit.scatter < CLEAR_SCATTER:
            notes.append("Evened out the lighting.")
            smooth, groups, grey = evened, evenly_lit, grey + (evened - smooth)
        else:
            readings["evened"] = evened > _threshold(evened, evenly_lit)
    threshold, contrast = _threshold(smooth, groups), np.ptp(groups.tones)
    light = smooth > threshold
    plain = _denoised(grey, PLAIN_NOISE * contrast)
    readings = {"plain": plain > _otsu(plain), "processed": light, **readings}

    views = [groups, *map(find_groups, islice(_from_afar(grey), 2))]
    if tones := next((view.tones for view in (as_lit, *views) if len(view.tones) > 2), None):
        tones = [float(f"{tone:.3g}") for tone in tones]
        cuts = [sum(pair) / 2 for pair in pairwise(tones)]
        doubt: str | None = many_phases("distinct greys", tones)
        readings = {"processed": smooth > cuts[-1]}
    else:
        cuts = [_otsu(stored)]
        doubt = _doubt_of_greys(smooth, groups, readings) or _doubt_of_shapes(smooth, light, as_lit, views)
    if doubt:
        doubt += f". If brightness alone is to decide, set `threshold` (try {' or '.join(map(number, cuts))})"
        readings["plain"] = stored > float(number(cuts[0]))
    low, high = (float(groups.tones[0] + part * contrast) for part in PLAUSIBLE)
    notes.append(
        f"Values above {number(threshold)} are light; the ranges are for thresholds of {number(low)} to "
        f"{number(high)}. This is an estimate: look at the segmentation."
    )
    return Estimate(readings, (smooth > high, smooth > low), tuple(notes), doubt)


def _without_hot_pixels(grey: Grey) -> tuple[Grey, list[str]]:
    """They lie far outside the greys that three neighbours share, as along a thin line."""
    low, high = np.percentile(np.sort(patches(grey))[:, [2, -3]], OUTLIERS)
    is_hot = np.abs(grey - float(low + high) / 2) > HOT * (high - low)
    if low == high or not is_hot.any():
        return grey, []
    cleaned = np.where(is_hot, ndimage.median_filter(grey, 3), grey)
    return cleaned, [f"Replaced {is_hot.sum():,} hot or dead pixels."]


def _denoised(grey: Grey, tolerated: float) -> Grey:
    """A Gaussian averages 4πσ² pixels."""
    noise = stats.median_abs_deviation(patches(grey) @ NOISE_FILTER, scale="normal")
    if not noise > tolerated > 0:
        return grey
    return np.asarray(ndimage.gaussian_filter(grey, np.clip(noise / tolerated / np.sqrt(4 * np.pi), *BLURS)))


def _otsu(grey: Grey) -> float:
    return float(filters.threshold_otsu(trimmed(sample(grey)).astype(np.float64)))


def _threshold(grey: Grey, groups: Groups) -> float:
    """Halfway between two tones; or Otsu's, where that is near and no larger phase biases it."""
    otsu, halfway, reach = _otsu(grey), float(np.mean(groups.tones)), MIDDLE * np.ptp(groups.tones)
    is_fair = abs(otsu - halfway) < reach and _rarer(grey > otsu).mean() > BALANCED
    return otsu if is_fair or len(groups.tones) != 2 else halfway


def _rarer(light: Mask) -> Mask:
    return light if light.mean() < 1 / 2 else ~light


def _from_afar(field: Grey | Mask) -> Iterator[Grey]:
    """Halved again and again."""
    while min(field.shape) >= 2 * SMALLEST_VIEW:
        field = ndimage.uniform_filter(field, 2, np.float32)[1::2, 1::2]
        yield ndimage.gaussian_filter(field, 1)


def _doubt_of_greys(grey: Grey, groups: Groups, readings: dict[str, Mask]) -> str | None:
    if len(groups.tones) != 2:
        return "The greys form one group: either there is one phase, or the phases' greys overlap"
    light, greys, rarer = readings["processed"], sample(grey), _rarer(readings["processed"])
    between = (np.abs(greys - np.mean(groups.tones)) < MIDDLE * np.ptp(groups.tones)).mean()
    if groups.overlap > min(SOME_OVERLAP if between > MOST_BETWEEN else MOST_OVERLAP, rarer.mean() / 2):
        return f"The greys overlap: {between:.1%} of the picture lies between its two groups"
    for name, other in readings.items():
        if (differing := (light != other).mean()) > min(MOST_DISAGREEMENT, rarer.mean() / 2):
            return f"The greys' processed and {name} readings disagree on {differing:.1%} of the picture"
    if rarer.mean() < RARE:
        rest = np.where(ndimage.maximum_filter(rarer, SPECK_HALO), np.median(greys), grey)
        if find_groups(rest).overlap < MOST_OVERLAP:
            return "A few specks stand out, and the greys of the rest form two groups of their own"
    return None


def _doubt_of_shapes(grey: Grey, light: Mask, as_lit: Groups, views: list[Groups]) -> str | None:
    """`views` are the picture's groups, seen from further and further away."""
    rarer, name = _rarer(light), "light" if light.mean() < 1 / 2 else "dark"
    if _has_colonies(grey, light, views[0]):
        return "Some regions are a fine mixture of light and dark, which may count as one phase or as two"
    if not views[0].is_deep and ndimage.binary_fill_holes(rarer).sum() > (1 + MOST_HOLES) * rarer.sum():
        return f"The greys overlap, and leave the {name} parts full of holes"
    most_lines = MOST_CRISP_LINES if all(view.is_deep for view in views[:2]) else MOST_LINES
    if rarer.mean() < most_lines and _are_lines(rarer):
        return f"The {name} parts are thin lines, which may be a phase, or only grain boundaries and edges"
    regions = (np.bincount(measure.label(1 + light).ravel()) > SPECK).sum()
    has_shades = as_lit.scatter > CLEAR_SCATTER and views[-1].scatter > EVEN_SCATTER
    if regions <= FEW_REGIONS and (has_shades or rarer.mean() < TRACE):
        return f"The few {name} parts may be a phase, or only dirt or grains of another shade"
    return None


def _has_colonies(grey: Grey, light: Mask, groups: Groups) -> bool:
    """From afar, colonies such as pearlite's are a phase of their own."""
    for view, cover in zip(_from_afar(grey), _from_afar(light), strict=True):
        afar = find_groups(view)
        region = view > np.mean(afar.tones)
        if not afar.is_deep or _rarer(region).mean() < LARGE:
            continue
        is_clearer = groups.overlap > max(SOME_OVERLAP, 2 * afar.overlap)
        if is_clearer and abs(region.mean() - (grey > np.mean(groups.tones)).mean()) > MOST_SHIFT:
            return True
        cores = [ndimage.binary_erosion(part, iterations=CORE_DEPTH) for part in (~region, region)]
        shares = [cover[core].mean() for core in cores if core.mean() > RARE]
        if any(MOST_MIXED < share < 1 - MOST_MIXED for share in shares) and np.ptp(shares) > MOST_MIXED:
            return True
    return False


def _are_lines(phase: Mask) -> bool:
    """Whether most of it is long and thin, and runs in several directions."""
    pieces, rim = measure.label(phase), phase & ~ndimage.binary_erosion(phase, border_value=1)
    area, outline = (np.bincount(pieces[part], minlength=pieces.max() + 1) for part in (phase, rim))
    along, across = np.linalg.eigvalsh(np.cov(slopes(phase.astype(np.float32))))
    is_long = (outline / 2) ** 2 > LINE_LENGTH * area
    return bool(area[is_long].sum() > area.sum() / 2 and along > LAYERED * across)
