"""Steady conduction on a periodic pixel grid, for numpy arrays and torch tensors alike.

Fields have the shape (..., rows, columns). The temperature is a slope imposed over the whole picture plus
a periodic `correction`. A pair holds values on each pixel's right face (x), then on its lower face (y).
"""

from typing import Any, TypeVar

import numpy as np

# A numpy array or a torch tensor. Naming torch here would make the solver wait for its import.
Field = TypeVar("Field", bound=Any)
Slope = tuple[int, int]

ALONG_X: Slope = (1, 0)
ALONG_Y: Slope = (0, 1)


def face_conductances(conductivity: Field) -> tuple[Field, Field]:
    """Harmonic means: heat crosses half of one pixel, then half of the next."""
    resistance = 1 / conductivity
    return 2 / (resistance + _roll(resistance, -1, -1)), 2 / (resistance + _roll(resistance, -1, -2))


def gradients(correction: Field, slope: Slope = ALONG_X) -> tuple[Field, Field]:
    """The rise in temperature across each face."""
    across, down = _roll(correction, -1, -1), _roll(correction, -1, -2)
    across -= correction
    down -= correction
    if slope[0]:
        across += slope[0]
    if slope[1]:
        down += slope[1]
    return across, down


def flows(faces: tuple[Field, Field], correction: Field, slope: Slope = ALONG_X) -> tuple[Field, Field]:
    """Conductance × gradient: the heat that enters each pixel through its right and its lower face."""
    across, down = gradients(correction, slope)
    return faces[0] * across, faces[1] * down


def imbalance(faces: tuple[Field, Field], correction: Field, slope: Slope = ALONG_X) -> Field:
    """The net heat entering each pixel. It is zero everywhere at the solution."""
    across, down = flows(faces, correction, slope)
    net: Field = across + down
    net -= _roll(across, 1, -1)
    net -= _roll(down, 1, -2)
    return net


def energy(faces: tuple[Field, Field], correction: Field, slope: Slope = ALONG_X) -> Field:
    """Mean dissipation, shape (...): never below the conductivity along the slope, and equal when solved."""
    across, down = gradients(correction, slope)
    mean: Field = (faces[0] * across**2 + faces[1] * down**2).mean((-2, -1))
    return mean


def wiener_bounds(share: Any, k_dark: float, k_light: float) -> tuple[Any, Any]:
    """The least and greatest conductivity at a share of the light phase: layers across and along the flow."""
    return 1 / (share / k_light + (1 - share) / k_dark), share * k_light + (1 - share) * k_dark


def _roll(field: Field, shift: int, axis: int) -> Field:
    rolled: Field = np.roll(field, shift, axis) if isinstance(field, np.ndarray) else field.roll(shift, axis)
    return rolled
