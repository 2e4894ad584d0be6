import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from precompute.pictures.steel import steel_micrograph, steel_phases


@pytest.fixture(scope="module")
def steel():
    return steel_micrograph(0), steel_phases(0)


@settings(max_examples=8)
@given(seed=st.integers(0, 2**32), size=st.integers(32, 48))
def test_any_seed_gives_light_ferrite_and_dark_pearlite_where_the_phases_say(seed, size):
    grey, ferrite = steel_micrograph(seed, size), steel_phases(seed, size)
    assert grey.shape == ferrite.shape == (size, size)
    assert 0 <= grey.min() < grey.max() <= 1
    assert 0.2 < ferrite.mean() < 0.8
    assert grey[ferrite].mean() > 0.7
    assert grey[~ferrite].mean() < 0.45


def test_the_seed_alone_decides_the_picture():
    assert np.array_equal(steel_micrograph(3, 32), steel_micrograph(3, 32))
    assert not np.array_equal(steel_micrograph(3, 32), steel_micrograph(4, 32))


def test_ferrite_is_many_flat_grains_parted_by_thin_boundaries(steel):
    grey, ferrite = steel
    assert ndimage.label(grey > 0.8)[1] > 30
    inside = ndimage.binary_erosion(ferrite, iterations=2)
    assert 0.03 < (grey[inside] < 0.75).mean() < 0.25
    assert np.median(ndimage.morphological_gradient(grey, (1, 2))[inside]) < 0.01


def test_lamellae_run_in_every_direction(steel):
    grey, ferrite = steel
    inside = ndimage.binary_erosion(~ferrite, iterations=2)
    down, right = ndimage.sobel(grey, 0)[inside], ndimage.sobel(grey, 1)[inside]
    counts, _ = np.histogram(np.arctan2(down, right) % np.pi, 4, (0, np.pi))
    assert counts.min() > 0.1 * counts.sum()
    assert grey[inside].std() > 0.08
