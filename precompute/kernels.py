"""The named 3 × 3 kernels. Weights stay as written, so that 1/9 is shown as 1/9."""

import re

from precompute.fields import Pattern
from precompute.settings import Settings

PRESETS = {
    "identity": "0 0 0 0 1 0 0 0 0",
    "blur": " ".join(["1/9"] * 9),
    "sharpen": "0 -1 0 -1 5 -1 0 -1 0",
    "outline": "-1 -1 -1 -1 8 -1 -1 -1 -1",
    "sobel_x": "-1 0 1 -2 0 2 -1 0 1",
    "sobel_y": "-1 -2 -1 0 0 0 1 2 1",
    "emboss": "-2 -1 0 -1 1 1 0 1 2",
}

WEIGHT = r"-?[0-9]{1,3}(?:\.[0-9]{1,6})?(?:/[1-9][0-9]{0,3})?"
WEIGHT_MEANING = "below 1000 in size, with at most six decimals, or a fraction such as 1/9"

KERNEL_MEASURES = {
    "weight_sum": "the sum of the nine weights",
    "horizontal_edge": "the strongest answer to a horizontal edge from 0 to 1, without its sign",
    "vertical_edge": "the same for a vertical edge",
}


def named_kernels(settings: Settings) -> dict[str, str]:
    return PRESETS | settings.kernels


def kernel_field(settings: Settings, default: str) -> Pattern:
    names = named_kernels(settings)
    # Not re.escape, which also escapes signs that JavaScript reads differently.
    choices = [re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", name) for name in names]
    pattern = "|".join([*choices, f"(?:{WEIGHT} ){{8}}{WEIGHT}"])
    return Pattern(default, pattern, f"one of {', '.join(names)}, or nine weights")
