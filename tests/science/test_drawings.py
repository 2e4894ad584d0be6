"""What the chapters say about the duck, the cat and the filters, checked with torch."""

import numpy as np
import torch

from precompute.pictures import cat, duck
from precompute.pictures.filters import balanced_diagonal, filter_bank

SOBEL_X = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])


def response(image, kernel):
    """Indexed by the window's centre in the image, and 0 where the window does not fit."""
    x, w = (torch.tensor(np.array(array, float))[None, None] for array in (image, kernel))
    return np.pad(torch.conv2d(x, w)[0, 0].numpy(), len(kernel) // 2)


def places(mask):
    return {tuple(place) for place in np.argwhere(mask).tolist()}


def test_the_duck_uses_ten_levels_with_grey_sky_white_head_black_eye_and_flat_water():
    levels, at = duck.duck(), duck.LANDMARKS
    assert set(levels.flat) == set(range(10))
    assert (levels[at["sky"]], levels[at["eye_left"]]) == (5, 9)
    assert places(levels == 0) == {(row, column) for row in (5, 6, 7) for column in (17, 18)}
    assert (levels[-4:] == levels[at["water"]]).all()


def test_sobel_x_finds_the_sides_of_the_head():
    edges, at = response(duck.duck() / 9, SOBEL_X), duck.LANDMARKS
    assert np.isclose(edges[at["head_left"]], (1 - 5 / 9) * 4)
    assert np.isclose(edges[at["head_right"]], -(1 - 5 / 9) * 4)
    assert np.allclose([edges[at["sky"]], edges[at["water"]], edges[at["waterline"]]], 0)


def test_the_strongest_outputs_flank_the_eye():
    edges = response(duck.duck(), SOBEL_X)
    assert places(edges == edges.min()) == {duck.LANDMARKS["eye_left"], (6, 17)}
    assert places(edges == edges.max()) == {duck.LANDMARKS["eye_right"], (6, 18)}
    assert edges.max() == -edges.min() == 4 * 9


def test_the_top_of_the_head_shows_only_at_its_corners_until_the_kernel_is_turned():
    across, down = response(duck.duck(), SOBEL_X), response(duck.duck(), SOBEL_X.T)
    assert not across[1:3, 15:19].any()
    assert across[duck.LANDMARKS["head_corner"]] > 0 > across[2, 20]
    assert (down[1:3, 15:19] == 4 * (9 - 5)).all()
    assert down[duck.LANDMARKS["head_top"]] > 0 > down[duck.LANDMARKS["waterline"]]


def test_six_pixels_coincide_on_the_cats_back_and_nowhere_else():
    assert set(cat.cat().flat) == {0, 20}
    activation = response(cat.cat(), filter_bank()["rising"])
    assert activation.max() == 6 * 20 * 40
    assert places(activation == 4800) == {cat.LANDMARKS["back"], (23, 13)}


def test_ink_without_the_diagonal_gives_little_or_nothing():
    activation = response(cat.cat(), filter_bank()["rising"])
    assert response(cat.cat(), np.ones((7, 7)))[cat.LANDMARKS["ear"]] > 6 * 20
    assert activation[cat.LANDMARKS["ear"]] == 0
    assert activation[cat.LANDMARKS["chest"]] == 20 * 40


def test_each_curve_matches_one_part_of_the_cat_in_full():
    for name, part in [("arch", "tail"), ("bend", "knee")]:
        assert places(response(cat.cat(), filter_bank()[name]) == 7 * 20 * 40) == {cat.LANDMARKS[part]}


def test_the_filters_differ_but_weigh_the_same():
    bank = filter_bank()
    assert bank["rising"][6, 0] == bank["rising"][0, 6] == 40
    assert len({weights.tobytes() for weights in bank.values()}) == len(bank)
    assert all(sorted(weights.flat) == [0] * 42 + [40] * 7 for weights in bank.values())


def test_the_balanced_diagonal_ignores_flat_brightness_and_still_finds_the_back():
    assert not response(np.full((9, 9), 13), balanced_diagonal()).any()
    activation = response(cat.cat(), balanced_diagonal())
    assert activation[cat.LANDMARKS["back"]] == activation.max()
