"""Do the conductivity chapters' lessons hold at other contrasts and seeds? About a minute a case."""

import time
from typing import Any

import torch

from precompute.conduction import flow_training
from precompute.conduction.accuracy import network_errors
from precompute.conduction.flow_accuracy import flow_errors
from precompute.conduction.flow_network import switched_off
from precompute.conduction.steps import NETWORKS
from precompute.conduction.training import train

# k_light / k_dark, and the seed.
CASES = ((10, 0), (10, 1), (2, 2), (100, 3), (0.5, 4), (0.01, 5))


def measure() -> list[tuple[str, str]]:
    torch.set_num_threads(1)
    return [row for contrast, seed in CASES for row in _case(contrast, seed)]


def _case(contrast: float, seed: int) -> list[tuple[str, str]]:
    results = {name: _conductivity(name, contrast, seed) for name in NETWORKS} | _physics(contrast, seed)
    return [(f"contrast {contrast:g}, seed {seed}, {name}", result) for name, result in results.items()]


def _physics(contrast: float, seed: int) -> dict[str, str]:
    def summary(network: dict[str, Any]) -> str:
        errors = flow_errors(network, contrast, seed)
        return ", ".join(
            f"{tiles} {errors[tiles]['mean']:.5%} (worst {errors[tiles]['worst']:.4%})"
            for tiles in ("familiar", "unfamiliar")
        )

    start = time.process_time()
    network = flow_training.train(max(contrast, 1 / contrast), seed, effort=1)
    seconds = time.process_time() - start
    return {
        "physics": f"{summary(network)}; {seconds:.0f} s",
        "physics, convolutions off": summary(switched_off(network)),
    }


def _conductivity(name: str, contrast: float, seed: int) -> str:
    start = time.process_time()
    layers = train(name, contrast, seed, effort=1)
    seconds = time.process_time() - start
    errors = network_errors(layers, contrast, seed)
    means = (
        f"{tiles} {errors[tiles]['mean']:.2%}" for tiles in ("familiar", "long-x", "long-y", "unfamiliar")
    )
    return f"{', '.join(means)}; {seconds:.0f} s"


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")
