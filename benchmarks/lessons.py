"""Do the conductivity chapters' lessons hold at other contrasts and seeds? About a minute a case."""

import time

import torch

from precompute.conduction.accuracy import network_errors
from precompute.conduction.steps import NETWORKS
from precompute.conduction.training import train

# k_light / k_dark, and the seed.
CASES = ((10, 0), (10, 1), (2, 2), (100, 3), (0.5, 4), (0.01, 5))


def measure() -> list[tuple[str, str]]:
    torch.set_num_threads(1)
    return [row for contrast, seed in CASES for row in _case(contrast, seed)]


def _case(contrast: float, seed: int) -> list[tuple[str, str]]:
    return [
        (f"contrast {contrast:g}, seed {seed}, {name}", _conductivity(name, contrast, seed))
        for name in NETWORKS
    ]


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
