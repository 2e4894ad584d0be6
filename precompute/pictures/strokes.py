"""Reads a labels file: red and blue strokes on a copy of the picture, or a finished mask."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from precompute.errors import InputError
from precompute.pictures.brightness import brightness
from precompute.pictures.masks import is_two_valued, softened_mask
from precompute.pictures.raster import Box, Grey, Mask, Raster, black_and_white, luma, sample, to_bytes, whole
from precompute.pictures.reading import StackError, read_picture

HUES = {"red": (0, 28), "blue": (225, 42)}
"""The middle and half the width of each, in degrees. Paint's blues are at 198° and 236°."""
PHASES = {"red": "light", "blue": "dark"}
LEAST_TINT, LEAST_PAINT = 0.035, 0.14
"""In chroma, from 0 to 1. JPEG and colour profiles change a picture by less than paint does."""
BLEED = 5
"""JPEG spreads a picture's own colours over a square of so many pixels a side."""
FULL_PAINT, FAINTEST, FAINTEST_ON_COLOUR = 90, 0.25, 0.5
"""The percentile of a colour's strength that counts as full, and the part of that which a stroke needs."""
BRUSH = 41
"""A stroke ends where it has half the greatest strength in a square of so many pixels a side."""
FEWEST_PIXELS = 12
STROKES_COVER, FULL_COVER = 0.1, 0.85
"""One colour over more of a plain ground is a finished mask, and so are both over nearly all."""
LEAST_LIKENESS, BETTER_LIKENESS = 0.4, 0.2
"""Correlations: of a copy with its original, and by how much a turned one must beat it as it is."""
COMPARED, ROWS_AT_ONCE = 10_000, 256


@dataclass(frozen=True)
class Labels:
    light: Mask
    dark: Mask | None
    """None for a finished mask, where all else is dark."""
    notes: tuple[str, ...]


def read_labels(path: Path, page: int | None, original: Raster, boxes: list[Box]) -> Labels:
    """For the last of `boxes`. The file may show any of them, each of which holds the next."""
    try:
        try:
            copy = read_picture(path)
        except StackError:
            if page is None:
                raise InputError("The file has several pages or layers. Save it as one, in a PNG.") from None
            copy = read_picture(path, page)
        copy, box, likeness, notes = _aligned(copy, original, boxes)
        rows, columns = (
            slice(inner.start - outer.start, inner.stop - outer.start)
            for outer, inner in zip(box, boxes[-1], strict=True)
        )
        red, blue = _strokes(copy, original.part(box))
        if (light := _finished_mask(copy, red, blue)) is not None:
            return Labels(light[rows, columns], None, notes)
        if likeness is not None and likeness < LEAST_LIKENESS:
            raise InputError("It shows another picture. Paint on a copy of this one.")
        for colour, painted in (("red", red), ("blue", blue)):
            if not painted[rows, columns].any():
                raise InputError(
                    f"There are no {colour} strokes{' on the part that is used' if painted.any() else ''}. "
                    f"Paint a few on the {PHASES[colour]} phase, in a strong {colour}. If the file is a "
                    "finished mask, save it in black and white."
                )
    except InputError as error:
        raise InputError(f"`labels` ({path.name}): {error}") from None
    return Labels(red[rows, columns], blue[rows, columns], notes)


def _finished_mask(copy: Raster, red: Mask, blue: Mask) -> Mask | None:
    """None if the paint is in strokes."""
    cover = (red | blue).mean()
    if red.any() and blue.any():
        return copy.values[..., 0] > copy.values[..., 2] if cover > FULL_COVER else None
    if cover > 0:
        is_mask = cover > STROKES_COVER and is_two_valued(copy.values)
        return (red if red.any() else ~blue) if is_mask else None
    mask = brightness(copy, use_hue=True).values
    if mask.shape == copy.values.shape[:2] and np.ptp(mask) > 0:
        light = mask > mask.min() if is_two_valued(mask) else softened_mask(mask)
        if light is not None:
            return light
    raise InputError(
        "There are no red or blue strokes, and it is not a mask of two values. Paint in red on the light "
        "phase and in blue on the dark. If the paint comes out grey, first change the copy to RGB colour."
    )


def _aligned(
    copy: Raster, original: Raster, boxes: list[Box]
) -> tuple[Raster, Box, float | None, tuple[str, ...]]:
    """The copy, the box that it shows, their likeness and notes.

    Turns the copy to match: a paint program may obey, drop or keep an orientation tag.
    """
    matches = []
    for box in boxes:
        grey = luma(sample(original.values[box], COMPARED)[None])[0]
        for turns, is_mirrored in np.ndindex(4, 2):
            values, alpha = (_turned(plane, turns, is_mirrored) for plane in (copy.values, copy.alpha))
            if values.shape[:2] == original.values[box].shape[:2]:
                turned, is_as_saved = Raster(values, alpha), not (turns or is_mirrored)
                likeness = _likeness(_sampled(turned), grey)
                if is_as_saved or (likeness or 0) > LEAST_LIKENESS:
                    rank = (likeness or 0) + BETTER_LIKENESS * is_as_saved
                    matches.append((rank, likeness, turned, box, is_as_saved))
    if not matches:
        (height, width), (rows, columns) = copy.values.shape[:2], whole(original.values)
        raise InputError(
            f"It has {width} × {height} pixels, and the picture has {columns.stop} × {rows.stop}. "
            "Paint on a copy of the whole picture, and save that without resizing it. If it shows a part, "
            "set `crop` to that part."
        )
    _, likeness, turned, box, is_as_saved = max(matches, key=lambda match: match[0])
    return turned, box, likeness, () if is_as_saved else ("Turned the labels to match the picture.",)


def _turned(plane: Any, turns: int, is_mirrored: int) -> Any:
    return None if plane is None else np.rot90(plane[:, ::-1] if is_mirrored else plane, turns)


def _likeness(colours: Grey, grey: Grey) -> float | None:
    """How well the unpainted pixels correlate with the original. None for strokes on an empty ground."""
    is_bare = np.isfinite(grey) & (np.ptp(colours, axis=1) <= np.median(np.ptp(colours, axis=1)))
    copied, grey = luma(colours[None])[0][is_bare], grey[is_bare]
    if copied.size == 0 or np.ptp(grey) == 0 or np.ptp(np.percentile(copied, [5, 95])) == 0:
        return None
    return abs(float(np.corrcoef(copied, grey)[0, 1]))


def _colours(raster: Raster, scale: tuple[float, float]) -> Grey:
    """RGB in 0…1, on white."""
    black, white = scale
    colours = np.nan_to_num((raster.values.astype(np.float32) - black) / (white - black)).clip(0, 1)
    if raster.alpha is not None:
        colours = 1 - raster.alpha[..., None] * (1 - colours)
    return np.broadcast_to(colours, (*colours.shape[:-1], 3))


def _sampled(raster: Raster) -> Grey:
    alpha = None if raster.alpha is None else sample(raster.alpha, COMPARED)
    return _colours(Raster(sample(raster.values, COMPARED), alpha), black_and_white(raster.values))


def _chroma(colours: Grey) -> NDArray[np.complex64]:
    """A point on the colour wheel: its angle is the hue, and grey is zero."""
    return np.asarray(colours @ np.exp(2j * np.pi / 3 * np.arange(3)).astype(np.complex64))


def _strokes(copy: Raster, original: Raster) -> tuple[Mask, Mask]:
    """Where the copy is red or blue, and nearer to that colour than the picture itself is."""
    strengths, tint = np.zeros((len(HUES), *copy.values.shape[:2]), np.uint8), 0.0
    if copy.values.shape[2] == 3:
        tint = _tint(_chroma(_sampled(original)), _chroma(_sampled(copy)))
        copy_scale, original_scale = black_and_white(copy.values), black_and_white(original.values)
        for top in range(0, len(copy.values), ROWS_AT_ONCE):
            rows = slice(top, top + ROWS_AT_ONCE), slice(None)
            now = _chroma(_colours(copy.part(rows), copy_scale))
            before = _chroma(_colours(original.part(rows), original_scale))
            for strength, (hue, width) in zip(strengths, HUES.values(), strict=True):
                pure = np.complex64(np.exp(1j * np.radians(hue)))
                has_hue = (now / pure).real > np.cos(np.radians(width)) * np.abs(now)
                distance_before = ndimage.minimum_filter(np.abs(tint * before - pure), BLEED if tint else 1)
                strength[rows] = to_bytes(has_hue * (distance_before - np.abs(now - pure)))
    red, blue = (_painted(strength, FAINTEST_ON_COLOUR if tint else FAINTEST) for strength in strengths)
    return red, blue


def _tint(before: NDArray[np.complex64], now: NDArray[np.complex64]) -> float:
    """How much of the picture's own colour the copy has: none on an empty layer, more if it was stretched."""
    is_coloured = np.abs(before) > LEAST_TINT
    return float(np.median((now[is_coloured] / before[is_coloured]).real)) if is_coloured.any() else 0


def _painted(strength: NDArray[np.uint8], faintest: float) -> Mask:
    is_paint = strength > to_bytes(np.array(LEAST_PAINT))
    if is_paint.sum() < FEWEST_PIXELS:
        return np.zeros_like(is_paint)
    is_paint &= strength > faintest * np.percentile(strength[is_paint], FULL_PAINT)
    return np.asarray(is_paint & (strength > ndimage.maximum_filter(strength, BRUSH) // 2))
