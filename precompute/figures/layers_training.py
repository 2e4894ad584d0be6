"""The doodle network's first kernels, from noise to detectors."""

from precompute.fields import Choice, Number
from precompute.figure import Figure
from precompute.figures.layers import SAMPLES, doodle_tables

FIGURE = Figure(
    tables=doodle_tables,
    state=lambda _: {"checkpoint": Number(10, 0, 10), "sample": Choice("house", SAMPLES)},
    controls=("play", "checkpoint", "sample"),
    measures={"step": "the training step shown", "accuracy": "the share of held-out doodles read correctly"},
)
