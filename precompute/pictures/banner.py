"""Finds what an instrument drew on a micrograph: banners, frames, scale bars and lettering.

Drawing has exactly even tones and dead straight edges. A specimen can have either, where a phase is
clipped or layered, so each rule also checks that the middle of the picture looks different.
"""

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


def _band_depth(grey: Grey) -> int:
    """How many of the first rows are a band of one even tone, the paper, with or without writing."""
    rows = np.ascontiguousarray(grey[:, :: max(1, grey.shape[1] // 512) | 1])
    reach = int(BANNER_REACH * len(rows))
    middle = np.s_[reach : len(rows) - reach]
    low, centre, high = np.percentile(sample(rows[middle]), [0.5, 50, 99.5])
    papers = {_commonest(rows[:depth]) for depth in (1, max(4, len(rows) // 30))}
    return max(
        _depth_of_paper(rows, paper, max(high - low, abs(paper - centre)), reach, middle) for paper in papers
    )


def _commonest(values: Grey) -> float:
    tones, counts = np.unique(values, return_counts=True)
    return float(tones[counts.argmax()])


def _depth_of_paper(rows: Grey, paper: float, contrast: float, reach: int, middle: slice) -> int:
    distance = np.abs(rows - paper)
    exact = (distance <= 0.003 * contrast).mean(axis=1)
    near = (distance <= 0.08 * contrast).mean(axis=1)
    usual = exact[middle].mean()
    # The band ends where rows stop having clearly more paper than the specimen has.
    surplus = np.cumsum(exact[:reach] - (usual + 0.2 * (1 - usual)))
    depth = int(surplus.argmax()) + 1
    if surplus.max() <= 0 or depth == reach or exact[:depth].mean() < 0.4:
        return 0
    if (exact[reach:-reach] > 0.98).mean() > 0.02:
        return 0
    end = depth + _ruled_rows(rows[depth : depth + 4 * JPEG_BLOCK])
    last = np.s_[max(0, depth - 2) : end]
    written_rows = (distance[: last.start] > 0.4 * contrast).any(axis=1).sum()
    has_writing = written_rows > max(4, 0.15 * depth)
    if not has_writing and depth > 0.03 * len(rows) and not _varies_along_rows(rows[middle], contrast):
        return 0
    if usual < 0.1:
        is_cut_straight = near[last].max() > 0.85 and exact[end : end + 2].mean() < usual + 0.1
        return end if is_cut_straight else 0
    # The paper's tone is also a phase's, so only writing and particles cut in two can tell them apart.
    blank = np.flatnonzero(near[last] > 0.97) + last.start
    if not has_writing or blank.size == 0:
        return 0
    covered = 1 - near[blank[-1] + 1 : blank[-1] + 3].min()
    return end if covered > max(0.05, 0.3 * (1 - near[middle].mean())) else 0


def _varies_along_rows(rows: Grey, contrast: float) -> bool:
    """False for layers parallel to the band, of which the band may be one."""
    coarse = ndimage.uniform_filter(rows, 5)
    return bool(np.diff(coarse[:, ::8]).std() > max(0.5 * (rows - coarse).std(), 0.02 * contrast))


def _ruled_rows(rows: Grey) -> int:
    """How many of the first rows are ruled lines, or paper that compression has disturbed."""
    doubtful, specimen = np.array_split(rows, 2)
    low, high = np.percentile(specimen, [1, 99])
    tone = np.median(doubtful, axis=1)
    is_even = doubtful.std(axis=1) < 0.4 * specimen.std(axis=1).min()
    return int(np.cumprod(is_even | (tone < low) | (tone > high)).sum())


def _overlay_depth(grey: Grey) -> int:
    """How many of the first rows carry a scale bar, its box or lettering in pure white or black."""
    reach = int(OVERLAY_REACH * len(grey))
    strip, specimen = grey[:reach], sample(grey[reach:-reach])
    tolerance = 0.04 * float(np.ptp(strip))
    depth = 0
    for tone in (strip.min(), strip.max()):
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
    marks, _ = ndimage.label(ink)
    sizes = np.bincount(marks.ravel())[1:]
    boxes = [box for box, size in zip(ndimage.find_objects(marks), sizes, strict=True) if size >= 8]
    boxes = [(rows, columns) for rows, columns in boxes if rows.stop < reach]
    depth = max((box[0].stop for box in boxes if _is_bar(ink[box], width)), default=0)
    if not ink_is_rare:
        return depth
    letters = np.array([(rows.start, rows.stop) for rows, _ in boxes if rows.stop - rows.start >= 6])
    if letters.size == 0:
        return depth
    lines, counts = np.unique(letters, axis=0, return_counts=True)
    if depth or counts.max() >= max(5, 0.15 * len(letters)):
        depth = max(depth, int(lines[:, 1].max()))
    return depth


def _is_bar(mark: Mask, picture_width: int) -> bool:
    """A wide, level rectangle, possibly with writing inside."""
    height, width = mark.shape
    if height < 2 or not max(24, 0.04 * picture_width, 1.5 * height) <= width <= 0.6 * picture_width:
        return False
    return bool(
        min(mark[0].mean(), mark[-1].mean()) > 0.8 and min(mark[:, 0].mean(), mark[:, -1].mean()) > 0.6
    )
