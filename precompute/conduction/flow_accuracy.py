"""How far the physics network is from the solver."""

from typing import Any

from precompute.conduction.accuracy import errors
from precompute.conduction.flow_network import predict


def flow_errors(network: dict[str, Any], contrast: float, seed: int) -> dict[str, Any]:
    """Step: `accuracy.errors` for conductivities 1 and `contrast`, which may be below 1."""
    return errors(lambda light: predict(network, light, 1, contrast), contrast, seed)
