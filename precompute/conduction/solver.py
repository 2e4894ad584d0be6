"""The effective conductivity of periodic two-phase pictures, by finite volumes and conjugate gradients."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import fft

from precompute.conduction.physics import (
    ALONG_X,
    ALONG_Y,
    Slope,
    energy,
    face_conductances,
    flows,
    imbalance,
    wiener_bounds,
)
from precompute.errors import UserError

__all__ = ["MAX_CONTRAST", "NotConvergedError", "Solution", "solve", "wiener_bounds"]

Floats = NDArray[np.floating[Any]]

MAX_CONTRAST = 1e6
_PIXELS_AT_ONCE = 2**16  # Keeps a batch's working arrays in the processor's cache.


class NotConvergedError(UserError):
    """The solver ran out of iterations."""


@dataclass(frozen=True)
class Solution:
    """`kxx`, `kyy` and `kxy` have the batch's shape, so they are floats for one picture."""

    light: NDArray[np.bool_]
    k_dark: float
    k_light: float
    kxx: Any
    kyy: Any
    kxy: Any
    correction_x: Floats
    """For flow in x, the temperature is column + correction_x."""
    correction_y: Floats
    """For flow in y, the temperature is row + correction_y."""

    @property
    def diagonal(self) -> NDArray[np.float64]:
        """[kxx, kyy], shape (..., 2)."""
        return np.stack([self.kxx, self.kyy], axis=-1)

    def flux(self, direction: Literal["x", "y"] = "x") -> tuple[Floats, Floats]:
        """Heat flux −k∇T through each pixel's right and lower face, as T rises by 1 a pixel in `direction`."""
        correction, slope = {"x": (self.correction_x, ALONG_X), "y": (self.correction_y, ALONG_Y)}[direction]
        faces = face_conductances(np.where(self.light, self.k_light, self.k_dark))
        across, down = flows(faces, correction, slope)
        return -across, -down


def solve(
    light: ArrayLike,
    k_dark: float = 1.0,
    k_light: float = 10.0,
    *,
    tolerance: float = 1e-6,
    max_iterations: int = 50_000,
) -> Solution:
    """Solves pictures of shape (..., rows, columns), true in the light phase, to a relative `tolerance`."""
    phases = np.asarray(light).astype(bool)
    unit = min(k_dark, k_light)
    pictures = phases.reshape(-1, *phases.shape[-2:])
    tensors = np.empty((3, len(pictures)))
    corrections = np.empty((2, *pictures.shape))
    rows, columns = phases.shape[-2:]
    eig = 4 * np.sin(np.pi * fft.fftfreq(rows))[:, None] ** 2 + 4 * np.sin(np.pi * fft.rfftfreq(columns)) ** 2
    eig[0, 0] = np.inf
    at_once = math.ceil(_PIXELS_AT_ONCE / (rows * columns))
    for start in range(0, len(pictures), at_once):
        part = slice(start, start + at_once)
        faces = face_conductances(np.where(pictures[part], k_light / unit, k_dark / unit))
        for axis, slope in enumerate((ALONG_X, ALONG_Y)):
            corrections[axis, part] = _balance(faces, slope, 1 / eig, tolerance, max_iterations)
            tensors[axis, part] = energy(faces, corrections[axis, part], slope)
        tensors[2, part] = (energy(faces, corrections[:, part].sum(0), (1, 1)) - tensors[:2, part].sum(0)) / 2
    kxx, kyy, kxy = unit * tensors.reshape(3, *phases.shape[:-2])
    return Solution(phases, k_dark, k_light, kxx, kyy, kxy, *corrections.reshape(2, *phases.shape))


def _balance(
    faces: tuple[Floats, Floats], slope: Slope, inverse: Floats, tolerance: float, max_iterations: int
) -> Floats:
    def dot(a: Floats, b: Floats) -> Floats:
        return (a * b).sum((1, 2), keepdims=True)

    correction = np.zeros_like(faces[0])
    residual = imbalance(faces, correction, slope)
    direction, previous = correction.copy(), np.ones((len(correction), 1, 1))
    for _ in range(max_iterations):
        guess = fft.irfft2(fft.rfft2(residual) * inverse, residual.shape[1:])
        excess = dot(residual, guess)
        active = excess > tolerance * residual[0].size
        if not active.any():
            return correction
        direction = guess + excess / previous * direction
        response = imbalance(faces, direction, (0, 0))
        step = active * excess / np.where(active, -dot(direction, response), 1)
        correction += step * direction
        residual += step * response
        previous = np.where(active, excess, np.inf)
    raise NotConvergedError(f"The solver did not converge in {max_iterations} iterations.")
