"""Splits a micrograph into a dark and a light phase."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from skimage.filters import threshold_otsu

from precompute.pictures.raster import Grey, Mask, luma, shown_grey
from precompute.pictures.reading import read_picture


@dataclass(frozen=True)
class Segmentation:
    light: Mask
    grey: Grey
    """The same pixels as they look, in 0…1."""
    notes: tuple[str, ...]

    @property
    def share(self) -> float:
        return float(self.light.mean())


def segment(
    path: Path, page: int | None = None, crop: Sequence[int] | None = None, threshold: float | None = None
) -> Segmentation:
    raster = read_picture(path, page, crop)
    grey = luma(raster.values)
    light = grey > (threshold_otsu(grey) if threshold is None else threshold)
    return Segmentation(light, shown_grey(raster), raster.notes)
