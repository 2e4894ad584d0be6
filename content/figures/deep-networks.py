"""The way on from a small CNN: famous designs, what lets them be deep, and how they are reused."""

import numpy as np

from nineweights import Control, Lines, Numbers, Points, Value, explore, setting
from precompute.deep_networks import DESIGNS, gradient_sizes, resnet_34

YEARS = {"LeNet-5": 1998, "AlexNet": 2012, "VGG-16": 2014, "ResNet-34": 2015}
DEPTH, WIDTH = 30, 64


def layer_chart(counts: list[int], split: int, first: str, second: str) -> Points:
    """The layers before `split` are of the first kind."""
    places = np.arange(1, len(counts) + 1)
    return Points(
        places[:split],
        counts[:split],
        label=first,
        x_label="layer",
        y_label="weights",
        y_log=True,
        x_range=(0, 35),
        y_range=(50, 3e8),
        key=True,
    ) + Points(places[split:], counts[split:], label=second, style="marked")


@explore(network=Control(list(DESIGNS), label="Network"))
def famous_networks(network: str = "LeNet-5") -> list[object]:
    design = DESIGNS[network]
    return [
        layer_chart(design.layers, len(design.convolutions), "convolution", "fully connected"),
        Value("year", str(YEARS[network]), label="Year"),
        Value("layers", len(design.layers), label="Layers"),
        Value("weights", sum(design.layers) / 1e6, label="Million weights"),
    ]


@explore(factor=Control([1, 2, 10], label="Weights grow by a factor of"))
def batch_normalisation(factor: int = 1) -> list[object]:
    values = factor * np.array([1, 7, 4, 3, 5])
    centred = values - values.mean()
    return [
        Numbers(values, title="Values", range=(-70, 70)),
        Numbers(centred, title="Minus mean", range=(-70, 70)),
        Numbers(centred / values.std(), title="÷ deviation", range=(-70, 70), decimals=1),
        Value("mean", values.mean(), label="Mean"),
        Value("deviation", values.std(), label="Standard deviation"),
    ]


@explore(residual=Control([False, True], label="Residual connections"))
def residual_gradients(residual: bool = False) -> list[object]:
    generator = np.random.default_rng(setting("seed"))
    # As PyTorch starts a layer.
    weights = generator.uniform(-1, 1, (DEPTH, WIDTH, WIDTH)) / np.sqrt(WIDTH)
    inputs, at_output = generator.normal(size=(2, WIDTH))
    sizes = gradient_sizes(weights, inputs, at_output / np.linalg.norm(at_output), residual)
    return [
        Lines(sizes, x_label="layer", y_label="size of the gradient", y_log=True),
        Value("first", sizes[0], label="Gradient at the input"),
    ]


@explore(retrained=Control([1, 7, 33], label="Layers to train"))
def transfer_learning(retrained: int = 1) -> list[object]:
    counts = resnet_34(classes=3).layers
    kept = len(counts) - retrained
    return [
        layer_chart(counts, kept, "frozen", "trained"),
        Value("trained", sum(counts[kept:]), label="Weights to train"),
        Value("share", 100 * sum(counts[kept:]) / sum(counts), label="Of all", unit="%"),
    ]
