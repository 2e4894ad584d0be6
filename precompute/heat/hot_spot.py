"""Runs a kernel forward on a hot spot, and names what becomes of the heat."""

import numpy as np
from scipy.ndimage import correlate

from precompute.heat.fields import FIELD_SIZE, Array
from precompute.heat.plan import TIME_STEPS

SPOT_RADIUS = 3.7
BLOW_UP_LEVEL = 2
"""Diffusion never leaves the range 0…1 that the spot starts in, so this is well beyond it."""


def hot_spot() -> Array:
    """A disc at temperature one, on a plate at zero."""
    rows, columns = np.indices((FIELD_SIZE, FIELD_SIZE)) - FIELD_SIZE // 2
    return np.where(np.hypot(rows, columns) < SPOT_RADIUS, 1.0, 0.0)


def run_forward(kernel: Array) -> Array:
    """(time, row, column), from the hot spot itself to the last time step."""
    plates = [hot_spot()]
    for _ in range(TIME_STEPS):
        plates.append(correlate(plates[-1], kernel, mode="wrap"))
    return np.stack(plates)


def fate(kernel: Array, true_plate: Array) -> str:
    """The most glaring thing that the kernel does, against the stencil's plate at the last time step."""
    plates = run_forward(kernel)
    if np.abs(plates).max() > BLOW_UP_LEVEL:
        return "blows-up"
    heat = plates[-1].sum() / plates[0].sum()
    if heat < 0.5:
        return "fades"
    if heat > 2:
        return "heats-up"
    lean = np.hypot(kernel.sum(axis=0) @ [-1, 0, 1], kernel.sum(axis=1) @ [-1, 0, 1])
    if TIME_STEPS * lean / abs(kernel.sum()) >= 1:
        return "drifts"
    shape_error = np.abs(plates[-1] / heat - true_plate).max() / true_plate.max()
    return "diffuses" if shape_error < 0.1 else "distorts"
