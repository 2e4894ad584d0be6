from itertools import product

import numpy as np
import pytest
import torch
from torch.nn import functional

from tests.support.engine import evaluate

SIDE = 40
STACKS = list(product([1, 2, 3, 4], [False, True], [1, 2, 3, "doubling"]))


def maps_of(layers, pooling, dilation, side=SIDE):
    """A stack in which every connection has weight one, so that its gradient counts paths."""
    maps = [torch.ones(1, 1, side, side, requires_grad=True)]
    for index in range(layers):
        if pooling and index:
            maps.append(functional.avg_pool2d(maps[-1], 2, divisor_override=1))
        gap = 2**index if dilation == "doubling" else dilation
        maps.append(functional.conv2d(maps[-1], torch.ones(1, 1, 3, 3), padding=gap, dilation=gap))
    return maps


def gradients(maps, row, column):
    return [
        part[0, 0].numpy()
        for part in torch.autograd.grad(maps[-1][0, 0, row, column], maps, retain_graph=True)
    ]


def unclipped_widths(*stack):
    maps = maps_of(*stack, side=192)
    middle = maps[-1].shape[-1] // 2
    return [int(np.ptp(np.nonzero(gradient)[0])) + 1 for gradient in gradients(maps, middle, middle)]


def highlighted(figure, selector):
    """Orange where the maps are grey."""
    colours = figure.pixels(selector)
    return colours[..., 0] != colours[..., 2]


def test_paths_are_torchs_gradient_for_every_stack_and_position():
    traced = evaluate(
        ["#figures/receptive-field/stack.js"],
        """stacks.map((choices) => {
          const stack = stackOf(...choices);
          const sides = sidesOf(stack, side);
          return Array.from({ length: sides.at(-1) }, (_, position) => pathsOf(stack, sides, position));
        })""",
        stacks=STACKS,
        side=SIDE,
    )
    for stack, positions in zip(STACKS, traced, strict=True):
        maps = maps_of(*stack)
        assert len(positions) == maps[-1].shape[-1]
        for position, paths in enumerate(positions):
            for counts, gradient in zip(paths, gradients(maps, position, position), strict=True):
                assert np.array_equal(np.outer(counts, counts), gradient), (stack, position)


@pytest.mark.parametrize("layers", [1, 2, 3, 4])
def test_every_stack_shows_the_support_of_the_gradient(open_figure, layers):
    figure = open_figure("receptive-field")
    figure.set(layers=layers)
    for _, pooling, dilation in (stack for stack in STACKS if stack[0] == layers):
        figure.set(pooling=pooling, dilation=dilation)
        widths = unclipped_widths(layers, pooling, dilation)
        assert figure.numbers("width").tolist() == widths
        assert figure.number("field") == widths[0]
        maps = maps_of(layers, pooling, dilation)
        row, column = 0, maps[-1].shape[-1] // 2
        figure.point("output", row, column)
        support = gradients(maps, row, column)[0] != 0
        assert np.array_equal(highlighted(figure, '[data-panel="input"] .raster'), support)
        assert figure.number("seen") == support.sum()


def test_each_layer_is_shaded_by_its_paths(open_figure):
    figure = open_figure("receptive-field")
    figure.point("input", 38, 9)
    assert (figure.number("row"), figure.number("column")) == (9, 2)
    for index, gradient in enumerate(gradients(maps_of(3, True, 1), 9, 2)):
        selector = f'[data-slot="strip"] li:nth-child({index + 1}) .raster'
        assert np.array_equal(highlighted(figure, selector), gradient != 0)
        green = figure.pixels(selector)[..., 1]
        shades = [np.unique(green[gradient == count]).item() for count in np.unique(gradient[gradient > 0])]
        assert shades == sorted(shades)
        assert len(shades) == 1 or shades[0] < shades[-1]


def test_without_shading_the_field_is_bright_and_the_rest_dim(open_figure):
    figure = open_figure("receptive-field")
    figure.set(paths=False)
    grey = figure.pixels('[data-panel="input"] .raster')[..., 0]
    support = gradients(maps_of(3, True, 1), 4, 4)[0] != 0
    assert not highlighted(figure, '[data-panel="input"] .raster').any()
    assert grey[~support].max() < 100 < grey[support].mean()


def test_the_numbers_in_the_prose(open_figure):
    assert [unclipped_widths(layers, False, 1)[0] for layers in (1, 2, 3)] == [3, 5, 7]
    assert unclipped_widths(3, True, 1) == [18, 16, 8, 6, 3, 1]
    assert [unclipped_widths(3, False, dilation)[0] for dilation in ("doubling", 3)] == [15, 19]
    figure = open_figure("receptive-field")
    figure.page.get_by_role("link", name="Double the dilation").click()
    figure.root.locator('[data-value="field"]:text-is("31")').wait_for()
    assert figure.number("seen") == 31 * 31
    figure.set(layers=2, dilation=1)
    counts = figure.root.locator(".receptive-side text:not(.caption)").all_text_contents()
    assert counts[:5] == ["1", "2", "3", "2", "1"]


def test_keys_move_one_output_pixel_and_stop_at_the_border(open_figure):
    figure = open_figure("receptive-field")
    figure.panel("input").press("ArrowRight")
    figure.panel("output").press("ArrowUp")
    assert (figure.number("row"), figure.number("column")) == (3, 5)
    figure.panel("output").press("Shift+ArrowUp")
    assert figure.number("row") == 0


def test_only_dilation_solves_the_task(open_figure):
    figure = open_figure("receptive-field")
    assert not figure.solves("field-of-fourteen")
    figure.set(pooling=False)
    assert not figure.solves("field-of-fourteen")
    figure.set(dilation="doubling")
    assert figure.solves("field-of-fourteen")


@pytest.mark.parametrize(("width", "lines"), [(1366, 1), (768, 1), (320, 2)])
def test_the_layers_names_take_two_lines_only_where_they_must(open_figure, width, lines):
    figure = open_figure("receptive-field", width=width)
    figure.set(layers=4)
    boxes = [name.bounding_box() for name in figure.root.locator(".receptive-side .caption").all()]
    assert len({round(box["y"]) for box in boxes}) == lines
    assert all(
        left["x"] + left["width"] < right["x"] for left, right in zip(boxes, boxes[lines:], strict=False)
    )
