"""The conduction problem solved by sparse LU. It shares no code with the solver that it checks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import splu

TUNED = {"permc_spec": "MMD_AT_PLUS_A", "diag_pivot_thresh": 0, "options": {"SymmetricMode": True}}


def direct_solve(
    light: NDArray[np.bool_], k_dark: float = 1, k_light: float = 10, **options: Any
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The 2 × 2 conductivity tensor of one picture, and the corrections for flow in x and in y."""
    count = light.size
    index = np.arange(count).reshape(light.shape)
    here = np.tile(index.ravel(), 2)
    there = np.concatenate([np.roll(index, -1, 1).ravel(), np.roll(index, -1, 0).ravel()])
    k = np.where(light, k_light, k_dark).ravel()
    faces = 2 * k[here] * k[there] / (k[here] + k[there])
    slopes = np.repeat(np.eye(2), count, axis=0)

    entries = np.concatenate([faces, faces, -faces, -faces, k[:1]])  # The last one pins pixel 0 at zero.
    rows, columns = (
        np.concatenate([here, there, here, there, [0]]),
        np.concatenate([here, there, there, here, [0]]),
    )
    sources = [np.bincount(here, faces * slope) - np.bincount(there, faces * slope) for slope in slopes.T]
    corrections = splu(sparse.csc_array((entries, (rows, columns))), **options).solve(np.transpose(sources))

    flows = faces[:, None] * (corrections[there] - corrections[here] + slopes)
    return slopes.T @ flows / count, corrections.T.reshape(2, *light.shape)
