"""Several filters on one drawing, and the volume that their maps make."""

from precompute.fields import Choice
from precompute.figure import Figure
from precompute.figures.detectors import BANK, ON_THE_BACK, TABLE

FIGURE = Figure(
    tables=lambda _: {"detectors": TABLE},
    state=lambda _: {"count": Choice(len(BANK), list(range(1, len(BANK) + 1))), **ON_THE_BACK},
    controls=("count",),
    measures={"channels": "the volume's depth", "strongest": "the highest sum under the cursor"},
)
