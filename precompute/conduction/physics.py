"""Steady conduction on a periodic pixel grid, for numpy arrays and torch tensors alike.

Fields have the shape (..., rows, columns). The temperature is a slope imposed over the whole picture plus
a periodic `correction`. A pair holds values on each pixel's right face (x), then on its lower face (y).
"""

from typing import Any, TypeVar, cast

import numpy as np

# A numpy array or a torch tensor. Naming torch here would make the solver wait for its import.
Field = TypeVar("Field", bound=Any)
Slope = tuple[int, int]

ALONG_X: Slope = (1, 0)
ALONG_Y: Slope = (0, 1)


def face_conductances(conductivity: Field) -> tuple[Field, Field]:
    """Harmonic means: heat crosses half of one pixel, then half of the next."""
    resistance: Any = 1 / conductivity
    roll: Any = np.roll if isinstance(resistance, np.ndarray) else type(resistance).roll
    return 2 / (resistance + roll(resistance, -1, -1)), 2 / (resistance + roll(resistance, -1, -2))


def gradients(correction: Field, slope: Slope = ALONG_X) -> tuple[Field, Field]:
    """The rise in temperature across each face."""
    across, down = _rise(correction, -1), _rise(correction, -2)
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
    net = _rise(across, -1, from_previous=True)
    net += _rise(down, -2, from_previous=True)
    return net


def energy(faces: tuple[Field, Field], correction: Field, slope: Slope = ALONG_X) -> Field:
    """Mean dissipation, shape (...): never below the conductivity along the slope, and equal when solved."""
    across, down = gradients(correction, slope)
    mean: Field = (faces[0] * across**2 + faces[1] * down**2).mean((-2, -1))
    return mean


def wiener_bounds(share: Any, k_dark: float, k_light: float) -> tuple[Any, Any]:
    """The least and greatest conductivity at a share of the light phase: layers across and along the flow."""
    return 1 / (share / k_light + (1 - share) / k_dark), share * k_light + (1 - share) * k_dark


def _rise(field: Field, axis: int, from_previous: bool = False) -> Field:
    """The next pixel along the axis minus this one, or this one minus the previous, wrapping round."""
    if not isinstance(field, np.ndarray):
        return cast(Field, field - field.roll(1, axis) if from_previous else field.roll(-1, axis) - field)
    # One pass over the flattened array, then a mended edge, is much faster than rolling short rows.
    stride = 1 if axis == -1 else field.shape[-1]
    flat, rise = field.ravel(), np.empty(field.size, field.dtype)
    np.subtract(flat[stride:], flat[:-stride], out=rise[stride:] if from_previous else rise[:-stride])
    shaped, lines = rise.reshape(field.shape), field.swapaxes(axis, 0)
    shaped.swapaxes(axis, 0)[0 if from_previous else -1] = lines[0] - lines[-1]
    return cast(Field, shaped)
