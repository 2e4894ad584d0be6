"""Do the lessons hold at other contrasts and seeds? Builds the course for each: about a minute a case."""

import json
from pathlib import Path

from benchmarks.course import COMMAND, course_copy, seconds

# k_dark, k_light and the seed.
CASES = ((1, 10, 0), (1, 10, 1), (1, 2, 2), (1, 100, 3), (2, 1, 4), (100, 1, 5))


def _summary(data: Path) -> str:
    conductivity, flow, layers = (
        json.loads((data / f"{name}.json").read_bytes()) for name in ("conductivity", "heat-flow", "layers")
    )
    shown = {"all": ("familiar", "unfamiliar"), "horizontal": ("long-x", "long-y"), "rotated": ("long-y",)}
    parts = [
        f"{network} on {tiles} {conductivity['errors'][network][tiles]['mean']:.2%}"
        for network in shown
        for tiles in shown[network]
    ]
    for tiles in ("familiar", "unfamiliar"):
        error = flow["errors"][tiles]
        parts.append(f"physics on {tiles} {error['mean']:.5%} (worst {error['worst']:.4%})")
    parts.append(f"convolutions off {flow['facts']['switched_off_error']:.1%}")
    return "; ".join([*parts, f"doodles {layers['facts']['accuracy']:.1%}"])


def measure() -> list[tuple[str, str]]:
    rows = []
    for dark, light, seed in CASES:
        with course_copy() as course:
            settings = f"conductivity = {{k_dark = {dark}, k_light = {light}}}\ntraining.seed = {seed}\n"
            (course / "content/course.toml").write_text(settings)
            seconds(COMMAND, "build", course)
            rows.append((f"dark {dark}, light {light}, seed {seed}", _summary(course / "site/data")))
    return rows
