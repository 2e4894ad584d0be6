"""A dense network races a CNN. All the figures are in one file, so that each training runs once."""

import torch

from nineweights import Bars, Control, Lines, Numbers, Picture, Points, Value, explore, setting
from precompute.doodles.generator import LABELS
from precompute.doodles.neighbours import nearest
from precompute.generalisation.networks import MARGIN, RECIPES, count_multiplications, count_weights
from precompute.generalisation.race import MOST, SIZES, Condition, Run, accuracy

CONDITIONS = {str(each): Condition(each) for each in SIZES}
AUGMENTED, SHUFFLED = f"{MOST} augmented", f"{MOST} shuffled"
CONDITIONS |= {AUGMENTED: Condition(augmented=True), SHUFFLED: Condition(shuffled=True)}
RUNS = {
    (network, name): Run(recipe, condition, setting("seed"), setting("effort"))
    for network, recipe in RECIPES.items()
    for name, condition in CONDITIONS.items()
}
FULL = {network: RUNS[network, str(MOST)] for network in RECIPES}
TEST = FULL["CNN"].test
SHIFTS = range(MARGIN + 1)
MISTAKES_SHOWN = 6

EACH = Control([str(each) for each in SIZES], label="Training doodles of each class")


def percentage(name: str, share: float, label: str) -> Value:
    return Value(name, round(100 * share), label=label, unit="%")


def doodle(picture: torch.Tensor) -> Picture:
    return Picture(picture, name="doodle", decimals=1)


def accuracy_lines(
    x: object, shares: dict[str, list[float]], x_label: str, x_log: bool = False, key: bool = False
) -> Lines:
    """`key` is for lines that end too close together to be named in place."""
    percentages = {name: [round(100 * share) for share in line] for name, line in shares.items()}
    return Lines(
        x, percentages, x_label=x_label, x_log=x_log, y_label="accuracy, %", y_range=(0, 105), key=key
    )


def accuracy_bars(shares: dict[str, float]) -> Bars:
    return Bars(
        {name: round(100 * share) for name, share in shares.items()},
        y_label="test accuracy, %",
        y_range=(0, 115),
    )


def matrix(run: Run, shift: int = 0, window: tuple[int, int, int, int] | None = None) -> Numbers:
    return Numbers(
        run.confusions(shift),
        name="matrix",
        title="Label (row) and guess (column)",
        row_names=LABELS,
        column_names=LABELS,
        range=(0, 40),
        window=window,
    )


def neighbour_accuracy(each: int) -> float:
    known = FULL["CNN"].training.first(each)
    return accuracy(known.labels[nearest(TEST.pictures, known.pictures)], TEST.labels)


def belief(network: str, shift: int) -> torch.Tensor:
    """The probability that it gives to each test doodle's label."""
    return FULL[network].test_logits(shift).softmax(1)[torch.arange(len(TEST.labels)), TEST.labels]


def telling_house() -> int:
    """Both networks are sure of it, until it moves."""
    needs = [belief("dense", 0), 1 - belief("dense", MARGIN), *(belief("CNN", shift) for shift in SHIFTS)]
    return int((torch.stack(needs).amin(0) * (TEST.labels == LABELS.index("house"))).argmax())


HOUSE = telling_house()
NEIGHBOUR = {each: neighbour_accuracy(each) for each in SIZES}


@explore(shift=Control(SHIFTS, label="Shift to the right"))
def moved_house(shift: int = MARGIN) -> list[object]:
    guesses = {network: LABELS[run.test_logits(shift)[HOUSE].argmax()] for network, run in FULL.items()}
    return [
        doodle(TEST.shifted(shift).pictures[HOUSE]),
        Value("dense", guesses["dense"], label="Dense network"),
        Value("cnn", guesses["CNN"], label="CNN"),
    ]


doodle_race = [
    accuracy_bars(
        {network: run.test_accuracy() for network, run in FULL.items()} | {"neighbour": NEIGHBOUR[MOST]}
    ),
    *(
        Value(f"{network.lower()}_{name}", count(run.network), label=f"{name.capitalize()}, {network}")
        for name, count in {"weights": count_weights, "multiplications": count_multiplications}.items()
        for network, run in FULL.items()
    ),
    Value("training", len(FULL["CNN"].training.labels)),
    Value("test", len(TEST.labels)),
    Value("steps", FULL["CNN"].checkpoints[-1]),
]


@explore(
    augmented=Control([False, True], label="Train on shifted doodles"),
    shift=Control(SHIFTS, label="Shift of the test doodles"),
)
def shift_race(augmented: bool = False, shift: int = 1) -> list[object]:
    runs = {network: RUNS[network, AUGMENTED] for network in RECIPES} if augmented else FULL
    shares = {
        network: [run.test_accuracy(each) for each in SHIFTS[: shift + 1]] for network, run in runs.items()
    }
    chart = accuracy_lines(SHIFTS[: shift + 1], shares, "shift, pixels")
    return [
        chart
        + Points(
            [shift, shift],
            [round(100 * line[-1]) for line in shares.values()],
            style="marked",
            x_range=(-0.2, MARGIN + 0.2),
        ),
        *(percentage(network.lower(), line[-1], network) for network, line in shares.items()),
    ]


@explore(shuffled=Control([False, True], label="Shuffle the pixels, and train again"))
def shuffle_race(shuffled: bool = False) -> list[object]:
    runs = {network: RUNS[network, SHUFFLED] for network in RECIPES} if shuffled else FULL
    return [
        doodle(runs["CNN"].as_seen(TEST).pictures[HOUSE]),
        *(
            percentage(network.lower(), run.test_accuracy(), f"Test accuracy, {network}")
            for network, run in runs.items()
        ),
    ]


@explore(each=EACH)
def loss_curves(each: str = "10") -> list[object]:
    run = RUNS["dense", each]
    losses = {name: [round(score.loss, 2) for score in curve] for name, curve in run.curves.items()}
    least = min(losses["validation"])
    return [
        Lines(run.checkpoints, losses, x_label="training step", y_label="cross-entropy")
        + Points(run.checkpoints[losses["validation"].index(least)], least, style="marked"),
        Value("least", least, label="Validation loss, least", decimals=2),
        Value("last", losses["validation"][-1], label="At the end", decimals=2),
    ]


@explore(each=EACH)
def more_doodles(each: str = str(MOST)) -> list[object]:
    shares = {network: [RUNS[network, str(size)].test_accuracy() for size in SIZES] for network in RECIPES}
    shares["neighbour"] = [NEIGHBOUR[size] for size in SIZES]
    chosen = SIZES.index(int(each))
    return [
        accuracy_lines(SIZES, shares, "training doodles of each class", x_log=True, key=True)
        + Lines([SIZES[chosen]] * 2, [0, 100], style="dashed", x_range=(1.8, 1.1 * MOST)),
        *(percentage(name.lower(), line[chosen], name) for name, line in shares.items()),
    ]


@explore(label=Control(LABELS, label="Label"))
def confusion_rows(label: str = "cat") -> list[object]:
    row, counts = LABELS.index(label), FULL["CNN"].confusions()
    return [
        matrix(FULL["CNN"], window=(row, 0, 1, len(LABELS))),
        Value("right", counts[row, row], label="Named correctly"),
        Value("wrong", counts[row].sum() - counts[row, row], label="Named wrongly"),
    ]


@explore(mistake=Control(range(1, MISTAKES_SHOWN + 1), label="Mistake number"))
def doodle_mistakes(mistake: int = 1) -> list[object]:
    sureness, guesses = FULL["CNN"].test_logits().softmax(1).max(1)
    chosen = int((sureness * (guesses != TEST.labels)).argsort(descending=True, stable=True)[mistake - 1])
    return [
        doodle(TEST.pictures[chosen]),
        Value("label", LABELS[TEST.labels[chosen]], label="Label"),
        Value("guess", LABELS[guesses[chosen]], label="Guess"),
        percentage("probability", float(sureness[chosen]), "Probability"),
    ]


@explore(
    network=Control(list(RECIPES), label="Network"),
    each=Control(list(CONDITIONS), label="Doodles of each class"),
    shifted=Control([False, True], label=f"Shift the test doodles by {MARGIN}"),
)
def figure(network: str = "CNN", each: str = str(MOST), shifted: bool = False) -> list[object]:
    run, shift = RUNS[network, each], MARGIN * shifted
    shares = {name: [score.accuracy for score in curve] for name, curve in run.curves.items()}
    return [
        accuracy_lines(run.checkpoints, shares, "training step", key=True),
        matrix(run, shift),
        *(percentage(name, line[-1], name.capitalize()) for name, line in shares.items()),
        percentage("test", run.test_accuracy(shift), "Test"),
    ]
