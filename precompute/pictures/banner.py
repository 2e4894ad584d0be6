"""Finds what is no specimen: banners, frames, scale bars, lettering and empty corners.

Drawing has even tones. So has a clipped phase, and each rule checks that the middle of the picture looks
different. Most look at the first rows, and are given the picture turned for the other sides.
"""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, stats
from skimage import measure

from precompute.pictures.raster import Box, Grey, Mask, sample, whole, within

SMALLEST_PICTURE, SPECK, LETTER_HEIGHT, BAR_LENGTH, EDGE_WIDTH = 48, 8, 5, 24, 2  # Pixels.
BAND_REACH, OVERLAY_REACH, FRAME_REACH, SHADING_REACH = 0.4, 0.25, 0.03, 0.25  # Parts of a side.
EXACT, GRAINY, INK = 0.003, 0.04, 0.4  # Distances from the paper's tone, as parts of the range of greys.
HARDLY_ANY, FEW, RARE, SURPLUS, MUCH, MOSTLY, NEARLY_ALL = 0.002, 0.02, 0.1, 0.2, 0.5, 0.7, 0.98  # Shares.
FEWEST_LETTERS, MOST_LETTERS, LETTER_FILL = 5, 1000, 0.62
BAR_ASPECT, NARROWEST_BAR, WIDEST_BAR = 1.5, 0.04, 0.6  # Over its height; over the picture's width.
CORNER, RIM, CENTRE = 1.08, 0.9, 0.6  # Distances from the middle, in half sides.
FINE_PIECES = 25  # In the centre of a fine structure.


def specimen_box(grey: Grey) -> Box:
    if min(grey.shape) < SMALLEST_PICTURE:
        return whole(grey)
    left, top, (bottom, right) = 0, 0, grey.shape
    right -= _band_depth(grey.T[::-1])
    left += _band_depth(grey[:, :right].T)
    # A banner may lie inside a frame, and a scale bar inside both.
    for depth in (_band_depth, _band_depth, _overlay_depth):
        bottom -= depth(grey[top:bottom, left:right][::-1])
        top += depth(grey[top:bottom, left:right])
    box = np.s_[top:bottom, left:right]
    return within(box, _inside_wedges(grey[box], grey))


def lettered_depth(light: Mask) -> int:
    """How many of the first rows are one phase with writing in the other."""
    ends = [(_paper_end(paper), paper) for paper in (light, ~light)]
    return max((end for end, paper in ends if end and _is_writing(~paper[:end])), default=0)


def has_round_field(light: Mask) -> bool:
    """Whether the specimen stops short of all four corners, as through an eyepiece or in a tomogram."""
    if min(light.shape) < SMALLEST_PICTURE:
        return False
    radius = np.hypot(*np.ix_(*(np.linspace(-1, 1, length, dtype=np.float32) for length in light.shape)))
    corners, centre = radius > CORNER, radius < CENTRE
    inner = light != np.median(light[corners])
    if inner[radius < RIM].mean() > NEARLY_ALL:
        return bool(inner[corners].mean() < RARE)
    is_fine = sum(ndimage.label(centre & phase)[1] for phase in (inner, ~inner)) > FINE_PIECES
    return bool(is_fine and inner[corners].mean() < HARDLY_ANY and inner[centre].mean() > RARE)


def _inside_wedges(grey: Grey, uncut: Grey) -> Box:
    """Clear of the black or white that a program leaves in all four corners when it turns a picture."""
    corners, border = uncut[[0, 0, -1, -1], [0, -1, 0, -1]], np.append(uncut[[0, -1]], uncut[:, [0, -1]])
    fill = min(uncut.min(), uncut.max(), key=lambda tone: abs(tone - corners[0]))
    is_fill, in_corners, on_border = (
        np.abs(part - fill) <= GRAINY * np.ptp(uncut) for part in (grey, corners, border)
    )
    # The specimen is convex, so a box whose corners are clear is clear all over.
    rows, columns = (np.linspace(0, side // 2, max(grey.shape)).astype(int) for side in grey.shape)
    depth = max(is_fill[y, x].argmin() for y, x in product((rows, ~rows), (columns, ~columns)))
    top, left = (int(line[depth]) + EDGE_WIDTH for line in (rows, columns))
    box = np.s_[top : len(grey) - top, left : grey.shape[1] - left]
    # Even in the centre, it would be a drawn inclusion.
    centre = _middle(_middle(grey).T)
    is_specimen = grey[box].size > SMALLEST_PICTURE**2 and np.ptp(centre) > 0
    is_turned = depth and in_corners.all() and on_border.mean() > RARE + SURPLUS
    return box if is_specimen and is_turned and is_fill[box].mean() < RARE else whole(grey)


def _middle(rows: NDArray[Any]) -> NDArray[Any]:
    reach = int(BAND_REACH * len(rows))
    return rows[reach : len(rows) - reach]


def _paper_end(paper: Mask) -> int:
    """Where rows stop having clearly more paper than the specimen has."""
    reach, usual = int(BAND_REACH * len(paper)), _middle(paper).mean()
    surplus = paper[:reach].mean(axis=1) - usual - SURPLUS * (1 - usual)
    end = int(np.cumsum([0, *surplus]).argmax())
    return end if 0 < end < reach and paper[:end].mean() > MUCH else 0


def _band_depth(grey: Grey) -> int:
    """How many of the first rows are a band of paper: drawn in one tone, or scanned with writing on it."""
    outer, span = grey[: 1 + int(FRAME_REACH * len(grey))], np.ptp(sample(grey))
    drawn = stats.mode(outer, axis=None).mode
    scanned = ndimage.median_filter(np.median(outer, axis=0), 1 + int(SHADING_REACH * grey.shape[1]))
    depth = 0
    for tone, tolerance in ((drawn, EXACT), (scanned, GRAINY)):
        distance = np.abs(grey - tone)
        paper = distance <= tolerance * span
        end, usual = _paper_end(paper), _middle(paper).mean()
        is_frame = end and tolerance == EXACT and usual < RARE and paper[:end].mean() > MOSTLY
        if is_frame or (end and _is_writing(distance[:end] > INK * span, may_be_cut=usual < SURPLUS)):
            # A tilted band tapers off, and a ruled line may follow.
            is_tapering = (paper.mean(axis=1) > usual + FEW) & (paper[end - 1].mean() < NEARLY_ALL)
            spread = grey.std(axis=1)
            is_ruled = spread < MUCH * np.median(spread)
            depth = max(depth, end + int((is_tapering | is_ruled)[end : len(grey) // 2].argmin()))
    return depth


def _overlay_depth(grey: Grey) -> int:
    """How many of the first rows carry a scale bar, its box or lettering in pure white or black."""
    reach = int(OVERLAY_REACH * len(grey))
    strip, specimen, depth = grey[:reach], sample(grey[reach : len(grey) - reach]), 0
    for tone, tolerance in product((strip.min(), strip.max()), (0, GRAINY * np.ptp(strip))):
        usual, ink = (np.abs(specimen - tone) <= tolerance).mean(), np.abs(strip - tone) <= tolerance
        marks = [box for box in _marks(ink) if box[0].stop < reach] if usual < RARE else []
        drawn = [box for box in marks if _is_bar(ink[box], grey.shape[1])]
        if usual < HARDLY_ANY and (drawn or _is_writing(ink)):
            drawn += [box for box in marks if len(ink[box]) > LETTER_HEIGHT]
        depth = max([depth, *(rows.stop + 1 for rows, _ in drawn)])
    # Writing may sit on a see-through band, whose edge steps the same way in nearly every column.
    steps = np.sign(strip - np.roll(strip, EDGE_WIDTH, axis=0)).mean(axis=1)
    return int(np.flatnonzero(np.abs(steps) > MOSTLY).max(initial=depth)) if depth else 0


def _marks(ink: Mask) -> list[Box]:
    marks = measure.label(ink)
    sizes = np.bincount(marks.ravel())[1:]
    return [box for box, size in zip(ndimage.find_objects(marks), sizes, strict=True) if size >= SPECK]


def _is_writing(ink: Mask, may_be_cut: bool = False) -> bool:
    """Unlike particles, letters differ, are made of thin strokes, and stand level with a close neighbour."""
    boxes = [(y, x) for y, x in _marks(ink) if y.start + LETTER_HEIGHT <= y.stop < len(ink)]
    boxes = [(y, x) for y, x in boxes if y.start > 0 or may_be_cut]
    if not FEWEST_LETTERS <= len(boxes) <= MOST_LETTERS:
        return False
    top, bottom, left, right = np.array([(y.start, y.stop, x.start, x.stop) for y, x in boxes]).T[..., None]
    is_level = (np.abs(top - top.T) <= 1) | (np.abs(bottom - bottom.T) <= 1)
    gap = np.maximum(left - right.T, left.T - right)
    is_letter = (is_level & (gap >= 0) & (gap < bottom - top)).any(axis=1)
    letters = [ink[box] for box, keep in zip(boxes, is_letter, strict=True) if keep]
    are_varied = is_letter.mean() > MOSTLY and len({letter.sum() for letter in letters}) >= FEWEST_LETTERS
    return bool(are_varied and np.median([letter.mean() for letter in letters]) < LETTER_FILL)


def _is_bar(mark: Mask, picture_width: int) -> bool:
    """A wide, level rectangle, possibly with writing inside."""
    height, width = mark.shape
    narrowest = max(BAR_LENGTH, NARROWEST_BAR * picture_width, BAR_ASPECT * height)
    is_boxed = all(side.mean() > MOSTLY for side in (mark[0], mark[-1], mark[:, 0], mark[:, -1]))
    return is_boxed and height > 1 and narrowest <= width <= WIDEST_BAR * picture_width
