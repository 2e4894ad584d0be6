"""Finds what an instrument drew on a micrograph: banners, frames, scale bars and lettering.

Drawing has exactly even tones and dead straight edges. A specimen can have either, where a phase is
clipped or layered, so each rule also checks that the middle of the picture looks different.
"""

from itertools import product

import numpy as np
from scipy import ndimage

from precompute.pictures.raster import Grey, Mask, sample

SMALLEST_PICTURE = 48
BANNER_REACH = 0.4
OVERLAY_REACH = 0.25
JPEG_BLOCK = 8


def specimen_box(grey: Grey) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the part that shows only the specimen."""
    height, width = grey.shape
    left, top, right, bottom = 0, 0, width, height
    if min(height, width) < SMALLEST_PICTURE:
        return left, top, right, bottom
    # A second round finds a banner inside a frame.
    for _ in range(2):
        bottom -= _band_depth(grey[top:bottom, left:right][::-1])
        top += _band_depth(grey[top:bottom, left:right])
        right -= _band_depth(grey[top:bottom, left:right].T[::-1])
        left += _band_depth(grey[top:bottom, left:right].T)
    bottom -= _overlay_depth(grey[top:bottom, left:right][::-1])
    top += _overlay_depth(grey[top:bottom, left:right])
    return left, top, right, bottom


def has_round_field(light: Mask) -> bool:
    """Whether a fine structure stops short of all four corners, as through an eyepiece or in a tomogram."""
    light = light[:: max(1, light.shape[0] // 512), :: max(1, light.shape[1] // 512)]
    down, across = (np.linspace(-1, 1, length) for length in light.shape)
    radius = np.hypot(down[:, None], across)
    corners = light[radius > 1.08]
    if 0.005 < corners.mean() < 0.995:
        return False
    other = light != (corners.mean() > 0.5)
    centre = radius < 0.6
    _, pieces = ndimage.label(centre & other)
    _, gaps = ndimage.label(centre & ~other)
    return bool(pieces + gaps > 25 and other[centre].mean() > 0.1)


def lettered_rows(light: Mask) -> slice | None:
    """A line of writing on empty rows near the top or bottom.

    It betrays a banner whose paper has a phase's own tone, and whose edge therefore cannot be found.
    """
    reach = OVERLAY_REACH * len(light)
    for ink in (light, ~light):
        for (rows,) in ndimage.find_objects(ndimage.label(ink.any(axis=1))[0]):
            is_outer = (rows.start > 0 and rows.stop < reach) or len(
                light
            ) - reach < rows.start < rows.stop < len(light)
            if is_outer and _is_writing(ink[rows]):
                return slice(rows.start, rows.stop)
    return None


def _is_writing(line: Mask) -> bool:
    """Unlike a row of particles, letters differ, are made of thin strokes and stand on one line."""
    boxes = _marks(line)
    if len(boxes) < 6 or len(line) < 7:
        return False
    feet = np.array([rows.stop for rows, _ in boxes])
    return bool(
        (np.abs(feet - np.median(feet)) <= 1).mean() > 0.7
        and len({line[box].sum() for box in boxes}) >= 5
        and np.median([line[box].mean() for box in boxes]) < 0.6
    )


def _band_depth(grey: Grey) -> int:
    """How many of the first rows are a band of one even tone, the paper, with or without writing."""
    rows = np.ascontiguousarray(grey[:, :: max(1, grey.shape[1] // 512) | 1])
    reach = int(BANNER_REACH * len(rows))
    low, centre, high = np.percentile(sample(rows[reach:-reach]), [0.5, 50, 99.5])

    def depth_of(paper: float | Grey, is_print: bool) -> int:
        contrast = max(high - low, abs(np.median(paper) - centre))
        return _depth_of_paper(rows, np.abs(rows - paper), contrast, reach, is_print)

    outer = rows[: max(4, len(rows) // 30)]
    drawn = max(depth_of(tone, is_print=False) for tone in {_commonest(rows[0]), _commonest(outer)})
    # A scanned print's banner has grain and shading of its own.
    shaded = ndimage.median_filter(np.median(outer, axis=0), rows.shape[1] // 4 + 1, mode="nearest")
    return drawn or depth_of(shaded, is_print=True)


def _commonest(values: Grey) -> float:
    tones, counts = np.unique(values, return_counts=True)
    return float(tones[counts.argmax()])


def _depth_of_paper(rows: Grey, distance: Grey, contrast: float, reach: int, is_print: bool) -> int:
    """`distance` is each pixel's from the paper's tone."""
    middle = np.s_[reach:-reach]
    exact = (distance <= (0.04 if is_print else 0.003) * contrast).mean(axis=1)
    near = (distance <= 0.08 * contrast).mean(axis=1)
    usual = exact[middle].mean()
    # The band ends where rows stop having clearly more paper than the specimen has.
    surplus = np.cumsum(exact[:reach] - (usual + 0.2 * (1 - usual)))
    depth = int(surplus.argmax()) + 1
    if surplus.max() <= 0 or depth == reach or exact[:depth].mean() < 0.4:
        return 0
    if (exact[middle] > 0.98).mean() > 0.02:
        return 0
    end = depth + _ruled_rows(rows[depth : depth + 4 * JPEG_BLOCK], rows[middle])
    last = np.s_[max(0, depth - 2) : end]
    has_writing = len(_marks(distance[: max(1, last.start)] > 0.4 * contrast)) >= 3
    if is_print and not (has_writing and exact[:depth].mean() > 0.7):
        return 0
    could_be_layer = depth > (OVERLAY_REACH if has_writing else 0.03) * len(rows)
    if could_be_layer and not _varies_along_rows(rows[middle]):
        return 0
    if usual < 0.1:
        is_cut_straight = near[last].max() > 0.85 and exact[end : end + 2].mean() < usual + 0.1
        return end if is_cut_straight else 0
    # The paper's tone is also a phase's, so only writing and particles cut in two can tell them apart.
    blank = np.flatnonzero(near[last] > 0.97) + last.start
    if not has_writing or blank.size == 0:
        return 0
    covered = 1 - near[blank[-1] + 1]
    return end if covered > max(0.05, 0.3 * (1 - near[middle].mean())) else 0


def _varies_along_rows(rows: Grey) -> bool:
    """False for layers parallel to the band, of which the band may be one."""
    coarse = ndimage.uniform_filter(rows, 5)
    return bool(np.diff(coarse[:, ::8]).std() > max(0.5 * (rows - coarse).std(), 0.02 * np.ptp(coarse)))


def _ruled_rows(rows: Grey, middle: Grey) -> int:
    """How many of the first rows are ruled lines, or paper that compression has disturbed."""
    doubtful, specimen = np.array_split(rows, 2)
    ranges = np.percentile(specimen, [1, 99]), np.percentile(sample(middle), [1, 99])
    low, high = np.min(ranges), np.max(ranges)
    tone = np.median(doubtful, axis=1)
    is_even = doubtful.std(axis=1) < 0.4 * specimen.std(axis=1).min()
    return int(np.cumprod(is_even | (tone < low) | (tone > high)).sum())


def _overlay_depth(grey: Grey) -> int:
    """How many of the first rows carry a scale bar, its box or lettering in pure white or black."""
    reach = int(OVERLAY_REACH * len(grey))
    strip, specimen = grey[:reach], sample(grey[reach:-reach])
    depth = 0
    for tone, tolerance in product((strip.min(), strip.max()), (0, 0.04 * np.ptp(strip))):
        usual = (np.abs(specimen - tone) <= tolerance).mean()
        if usual < 0.1:
            depth = max(depth, _ink_depth(np.abs(strip - tone) <= tolerance, ink_is_rare=usual < 0.002))
    if depth == 0:
        return 0
    # Writing may sit on a see-through band, whose edge steps the same way in nearly every column.
    steps = np.abs(np.sign(strip[depth:] - strip[depth - 2 : -2]).mean(axis=1))
    return depth + 1 + (int(steps.argmax()) if (steps > 0.8).any() else 0)


def _ink_depth(ink: Mask, ink_is_rare: bool) -> int:
    reach, width = ink.shape
    boxes = [(rows, columns) for rows, columns in _marks(ink) if rows.stop < reach]
    depth = max((box[0].stop for box in boxes if _is_bar(ink[box], width)), default=0)
    if not ink_is_rare:
        return depth
    letters = np.array([(rows.start, rows.stop) for rows, _ in boxes if rows.stop - rows.start >= 7])
    if letters.size == 0:
        return depth
    lines, counts = np.unique(letters, axis=0, return_counts=True)
    if depth or counts.max() >= max(6, 0.2 * len(letters)):
        depth = max(depth, int(lines[:, 1].max()))
    return depth


def _marks(ink: Mask) -> list[tuple[slice, slice]]:
    """The boxes around connected ink that is more than a speck."""
    marks, _ = ndimage.label(ink, np.ones((3, 3)))
    sizes = np.bincount(marks.ravel())[1:]
    return [box for box, size in zip(ndimage.find_objects(marks), sizes, strict=True) if size >= 8]


def _is_bar(mark: Mask, picture_width: int) -> bool:
    """A wide, level rectangle, possibly with writing inside."""
    height, width = mark.shape
    if height < 2 or not max(24, 0.04 * picture_width, 1.5 * height) <= width <= 0.6 * picture_width:
        return False
    return bool(
        min(mark[0].mean(), mark[-1].mean()) > 0.8 and min(mark[:, 0].mean(), mark[:, -1].mean()) > 0.6
    )
