"""The solver against scipy's sparse LU and TauFactor, and on large pictures."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from taufactor import MultiPhaseSolver

from benchmarks.direct import TUNED, direct_solve
from precompute.conduction.solver import solve
from precompute.conduction.tiles import fresh_tiles

Pictures = NDArray[np.bool_]

ACCURACY = 1e-5
SIDES = (512, 1600, 2048, 4096)


def measure() -> list[tuple[str, str]]:
    peers = {"splu": _against_splu, "TauFactor": _against_taufactor}
    rows = [
        (f"{name}, against {peer}", peers[peer](light)) for peer in peers for name, light in _cases().items()
    ]
    return rows + [(f"{side:,}² pixels", _cost(_picture(side))) for side in SIDES]


def _cases() -> dict[str, Pictures]:
    return {"256 tiles": fresh_tiles(0).light[:256], "512² picture": _picture(512)}


def _picture(side: int) -> Pictures:
    """A batch of one picture, with equal shares: the hardest to solve."""
    noise = np.random.default_rng(0).standard_normal((side, side), np.float32)
    return np.asarray(ndimage.gaussian_filter(noise, 4, mode="wrap")[None] > 0)


def _fastest(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The least time over the repeats, and the result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def _against_splu(light: Pictures) -> str:
    def direct(**options: Any) -> NDArray[np.float64]:
        return np.array([direct_solve(picture, **options)[0].diagonal() for picture in light])

    ours, solution = _fastest(partial(solve, light, tolerance=ACCURACY), 5)
    plain, exact = _fastest(direct, 2)
    tuned, _ = _fastest(partial(direct, **TUNED), 2)
    return (
        f"{1000 * ours / len(light):.3g} ms each: {plain / ours:.0f}× splu, {tuned / ours:.0f}× tuned splu; "
        f"largest difference {np.abs(solution.diagonal / exact - 1).max():.0e}"
    )


def _against_taufactor(light: Pictures) -> str:
    """TauFactor is not periodic, so both get mirrored pictures. It keeps its own, looser, stopping rule."""

    def theirs(picture: Pictures) -> float:
        solver = MultiPhaseSolver(picture + 1, cond={1: 1, 2: 10}, device="cpu")
        solver.solve(verbose=False)
        return float(solver.D_eff[0])

    half = light.shape[-1] // 2
    mirrored = np.pad(light[:, :half, :half], ((0, 0), (0, half), (0, half)), "symmetric")
    ours, solution = _fastest(partial(solve, mirrored, tolerance=ACCURACY), 5)
    seconds, answers = _fastest(lambda: [[theirs(picture.T), theirs(picture)] for picture in mirrored], 1)
    difference = np.abs(answers / solution.diagonal - 1).mean()
    return f"{seconds / ours:.0f}× TauFactor; mean difference {difference:.1%}"


def _cost(light: Pictures) -> str:
    tracemalloc.start()
    seconds, _ = _fastest(partial(solve, light), 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:,.0f} MB of arrays"
