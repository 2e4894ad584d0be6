import numpy as np
import pytest

from tests.support.convolutions import by_torch, drawn, picture, type_weights
from tests.support.reader import as_number

SOBEL_X = [-1, 0, 1, -2, 0, 2, -1, 0, 1]


@pytest.fixture
def duck(table):
    return drawn(table("kernels")["duck"]) / 9


def weights_of(figure):
    return [figure.control(f"w{index}").input_value() for index in range(9)]


def test_stepping_through_the_worked_example_gives_torchs_sums(open_figure, table):
    figure = open_figure("kernels", "edge-sum")
    for case, rows in table("edge-sum")["cases"].items():
        figure.set(case=case)
        for expected in by_torch(drawn(rows), SOBEL_X).flat:
            products = figure.numbers("window") * figure.numbers("weight")
            assert products.tolist() == figure.numbers("product").tolist()
            assert figure.number("sum") == products.sum() == expected
            assert figure.number("right") - figure.number("left") == expected
            figure.click("next")


def test_the_worked_examples_phrases_show_what_they_quote(open_figure):
    figure = open_figure("kernels", "edge-sum")
    for phrase, left, right, total in [
        ("the first window", [1, 2, 1], [8, 9, 8], 28),
        ("One step along", [4, 5, 4], [8, 9, 8], 16),
        ("flat", [5, 5, 5], [5, 5, 5], 0),
        ("brighter on the right", [1, 2, 1], [8, 9, 8], 28),
        ("brighter on the left", [8, 9, 8], [1, 2, 1], -28),
    ]:
        figure.follow(phrase)
        window = figure.numbers("window").tolist()
        assert (window[::3], window[2::3], figure.number("sum")) == (left, right, total)
    prose = figure.page.inner_text("main")
    for quoted in ["34 − 6 = 28", "only 16", "zero\t0", "positive\t28", "negative\t−28"]:
        assert quoted in prose


def test_the_ducks_phrases_show_what_they_quote(open_figure, duck):
    figure = open_figure("kernels")
    prose = figure.page.inner_text("main")
    for phrase, total, quoted in [
        ("In the sky", 0, "the sum is 0."),
        ("in the flat water", 0, "the sum is 0."),
        ("the head’s left edge", 16 / 9, "(1 − 5/9) × 4 = 1.78"),
        ("the head’s right edge", -16 / 9, "−1.78, drawn blue"),
        ("on its left", -4, "−4 on its left"),
        ("on its right", 4, "4 on its right"),
        ("The top of the head", 0, "yet it gives 0"),
        ("its corners", 12 / 9, "only at its corners"),
        ("Turn the kernel on its side", 16 / 9, "the same place gives 1.78"),
    ]:
        figure.follow(phrase)
        weights = [as_number(weight) for weight in weights_of(figure)]
        place = int(figure.number("row")), int(figure.number("column"))
        assert figure.exact("sum") == pytest.approx(total) == by_torch(duck, weights)[place]
        assert quoted in prose
    assert "5/9 as 0.56. Working with that rounded value would give you 1.76" in prose
    assert "rounded" in figure.root.locator(".sum").inner_text()


def test_edges_are_red_and_blue_and_blur_is_grey(open_figure, duck):
    figure = open_figure("kernels")
    red, _, blue, _ = figure.pixels('[data-panel="output"] .raster').transpose(2, 0, 1)
    edges = by_torch(duck, SOBEL_X)
    assert (red > blue)[edges > 0.3].all()
    assert (red < blue)[edges < -0.3].all()
    figure.set(kernel="blur")
    shown = figure.pixels('[data-panel="output"] .raster')[..., :3]
    assert np.abs(shown - 255 * by_torch(duck, [1 / 9] * 9)[..., None]).max() < 1.1


@pytest.mark.parametrize("name", ["kernels", "kernel-code"])
def test_turning_negating_and_the_sum_of_weights(open_figure, name):
    figure = open_figure("kernels", name)
    figure.click("turn_kernel")
    assert figure.control("kernel").input_value() == "sobel_y"
    for preset, total in {"identity": 1, "blur": 1, "sharpen": 1, "outline": 0, "sobel_x": 0}.items():
        figure.set(kernel=preset)
        assert figure.number("weight-sum") == total
    type_weights(figure, ["1", "2", "3", "−4", "0", "1/9", "0,5", "8", "9"])
    figure.click("turn_kernel")
    figure.click("negate_kernel")
    assert weights_of(figure) == ["−0.5", "4", "−1", "−8", "0", "−2", "−9", "−1/9", "−3"]
    assert figure.exact("weight-sum") == pytest.approx(-19.5 - 1 / 9)


def test_the_best_and_worst_patches_follow_typed_weights(open_figure, table, duck):
    figure = open_figure("kernels", "kernel-code")
    rng = np.random.default_rng(0)
    for name, image in [("pixel-duck", duck), ("steel", picture(table, "steel"))]:
        weights = rng.integers(-9, 10, 9)
        figure.set(image=name)
        type_weights(figure, weights)
        output = by_torch(image, weights).round(9)
        for match, index in [("best", output.argmax()), ("worst", output.argmin())]:
            row, column = np.unravel_index(index, output.shape)
            assert figure.exact(match) == pytest.approx(output[row, column])
            shown = figure.pixels(f".match-cards .match-{match} .raster")[..., 0]
            assert np.abs(shown - 255 * image[row : row + 3, column : column + 3]).max() < 1.1
        greys = figure.pixels(".match-kernel .raster")[..., 0].ravel()
        assert np.abs(greys - 127.5 * (1 + weights / np.abs(weights).max())).max() < 1.1


def test_the_copied_program_reproduces_the_map(open_figure, table, duck):
    figure = open_figure("kernels", "kernel-code", permissions=["clipboard-read"])
    type_weights(figure, ["1/9", "−2", "0,5", "07", "0", "1", "-1/3", "4", "2"])
    for name, image in [("pixel-duck", duck), ("cat", picture(table, "cat"))]:
        figure.set(image=name)
        figure.click("copy_code")
        assert "Copied" in figure.hint
        exec(figure.page.evaluate("navigator.clipboard.readText()"), program := {})
        expected = by_torch(image, [1 / 9, -2, 0.5, 7, 0, 1, -1 / 3, 4, 2])
        assert np.abs(program["feature_map"].numpy() - expected).max() < 1e-4
        assert figure.exact("best") == pytest.approx(expected.max())


def test_the_program_is_shown_where_copying_is_refused(open_figure):
    figure = open_figure("kernels", "kernel-code", before="document.execCommand = () => false")
    figure.click("copy_code")
    assert figure.control("program").is_visible()
    assert figure.control("program").input_value().startswith("import torch")
    figure.page.keyboard.press("Tab")
    assert figure.control("program").is_hidden()


def test_only_a_horizontal_edge_kernel_solves_the_task(open_figure):
    figure = open_figure("kernels", "kernel-code")
    for preset in ["sobel_x", "blur", "outline", "identity"]:
        figure.set(kernel=preset)
        assert not figure.solves("horizontal-edges")
    # It is blind to an edge on its right, but not to a flat patch.
    type_weights(figure, [0, 0, 0, 0, 0, 0, 1, 0, 0])
    assert not figure.solves("horizontal-edges")
    type_weights(figure, [1, 1, 1, 0, 0, 0, -1, -1, -1])
    assert figure.solves("horizontal-edges")
