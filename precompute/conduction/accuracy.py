"""How far a network is from the solver, on tiles that it was never trained on."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from precompute.conduction.network import predict
from precompute.conduction.solver import solve
from precompute.conduction.tiles import ROWS, Stream, fresh_tiles
from precompute.conduction.training import SOLVED_TILES
from precompute.conduction.unfamiliar import unfamiliar_tiles
from precompute.layers import Layer, count_weights

Predictor = Callable[[NDArray[np.bool_]], NDArray[np.float64]]


def errors(predictor: Predictor, contrast: float, seed: int, stream: Stream = "fresh") -> dict[str, Any]:
    """Mean and worst relative errors of `predictor`: tiles → [kxx, kyy] at conductivities 1 and `contrast`.

    "long-x" and "long-y" are those of the 1,000 familiar tiles that are stretched at least twofold.
    """

    def relative(light: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.abs(predictor(light) / solve(light, 1, contrast).diagonal - 1)

    tiles = fresh_tiles(seed, stream)
    familiar = relative(tiles.light)
    families = {family: relative(light) for family, light in unfamiliar_tiles(seed, stream).items()}
    return {
        "familiar": _summary(familiar),
        "long-x": _summary(familiar[tiles.stretch >= ROWS["long-x"][0]]),
        "long-y": _summary(familiar[tiles.stretch <= ROWS["long-y"][1]]),
        "unfamiliar": _summary(np.vstack(list(families.values()))),
        "families": {family: _summary(values) for family, values in families.items()},
    }


def network_errors(
    layers: list[Layer], contrast: float, seed: int, stream: Stream = "fresh"
) -> dict[str, Any]:
    """Step: the size of one of the three conductivity networks, the solved tiles it needed, its `errors`."""
    measured = errors(lambda light: predict(layers, light, 1, contrast), contrast, seed, stream)
    return {"weights": count_weights(layers), "labels": SOLVED_TILES, **measured}


def _summary(values: NDArray[np.float64]) -> dict[str, float]:
    return {"mean": round(float(values.mean()), 7), "worst": round(float(values.max()), 7)}
