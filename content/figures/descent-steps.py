"""One weight steps down its valley, or out of it."""

import numpy as np

from nineweights import Control, Lines, Points, Value, explore
from precompute.learning.descent import descend
from precompute.learning.examples import FOUR_PIXELS

RATES = [0.01, 0.05, 0.1, 0.2, 0.3, 0.35, 0.4, 0.42]
WEIGHTS = np.linspace(-1.5, 7.5, 46)
VALLEY = Lines(
    WEIGHTS,
    [FOUR_PIXELS.loss(np.array([[weight]])) for weight in WEIGHTS],
    style="faint",
    name="valley",
    x_label="weight",
    y_label="loss",
    x_range=(-1.5, 7.5),
    y_range=(-3, 50),
)


@explore(rate=Control(RATES, label="Learning rate"), step=Control(range(9), label="Training step"))
def figure(rate: float = 0.1, step: int = 0) -> list[object]:
    kernels = descend(FOUR_PIXELS, np.array([[1.0]]), rate, step)
    weights, losses = np.ravel(kernels), [FOUR_PIXELS.loss(kernel) for kernel in kernels]
    chart = VALLEY + Lines(weights, losses, style="marked") + Points(weights, losses)
    return [
        chart + Points(weights[-1], losses[-1], style="marked"),
        Value("weight", weights[-1], label="Weight", decimals=2),
        Value("gradient", FOUR_PIXELS.gradient(kernels[-1]), label="Gradient", decimals=2),
        Value("loss", losses[-1], label="Loss", decimals=2),
    ]
