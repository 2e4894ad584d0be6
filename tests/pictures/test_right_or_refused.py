"""Pictures that tempt a threshold into a wrong answer, and the ranges of those that do not."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

from precompute.errors import InputError
from precompute.pictures.raster import to_bytes
from precompute.pictures.segmentation import UnsettledError, segment
from precompute.pictures.steel import steel_micrograph, steel_phases
from tests.pictures.specimens import blobs, exposed, grains, lamellae, lamp, photograph, texture

GRAINS = grains(40)
BOUNDARIES = ndimage.maximum_filter(GRAINS, 3) != ndimage.minimum_filter(GRAINS, 3)
TONES = np.random.default_rng(1).normal(size=400)
RADIUS = np.hypot(*(np.indices(GRAINS.shape) - 99))

ONE_CONSTITUENT = {
    "etched boundaries": (exposed(200 + 4 * TONES[GRAINS] - 170 * BOUNDARIES), "thin lines"),
    "half-etched boundaries": (exposed(200 - 170 * BOUNDARIES * (texture(8) > -0.5)), "thin lines"),
    "wide boundaries": (exposed(200 - 170 * ndimage.maximum_filter(BOUNDARIES, 4)), "thin lines"),
    "a few grains in two tones": (exposed(np.array([80, 92, 135, 150, 165, 140])[grains(6)]), "few|greys"),
    "one speck of dirt": (exposed(np.where(RADIUS < 12, 10, 150)), "few dark parts"),
    "grains of many tones": (exposed(128 + 25 * TONES[grains(400)]), "overlap"),
    "rough surface": (exposed(128 + 30 * texture(3)), "one group"),
}


@pytest.mark.parametrize("kind", ONE_CONSTITUENT)
def test_one_constituent_is_not_two_phases(saved, kind):
    picture, reason = ONE_CONSTITUENT[kind]
    with pytest.raises(UnsettledError, match=rf"({reason}).*`labels`.*red.*light.*blue.*dark") as refusal:
        segment(saved(picture))
    assert "blank" not in str(refusal.value)


def eutectic(period, dirt):
    truth = lamellae(grains(12), period, 0.6)
    return exposed(np.where(dirt > RADIUS, 5, 100 + 70 * truth), noise=10), truth


def pearlite(period):
    ferrite = TONES[GRAINS] > 0
    return exposed(np.where(ferrite, 215, 40 + 170 * lamellae(GRAINS, period, 0.6))), ferrite


def particles(grain_contrast):
    truth = blobs(0.02, 4)
    return exposed(np.where(truth, 230, 100 + grain_contrast * TONES[GRAINS]) * lamp("vignette") / 1.2), truth


def steel(zoom):
    grey = to_bytes(ndimage.zoom(steel_micrograph(0), zoom))
    return grey, ndimage.zoom(steel_phases(0), zoom, order=0)


@pytest.mark.parametrize(
    "make, arguments",
    [
        *((eutectic, (period, dirt)) for period in (3, 4, 6) for dirt in (5, 9, 14)),
        *((pearlite, (period,)) for period in (3, 5, 8, 12)),
        *((particles, (contrast,)) for contrast in (10, 25)),
        *((steel, (zoom,)) for zoom in (1, 3)),
    ],
)
def test_hard_pictures_are_right_or_refused(saved, make, arguments):
    picture, truth = make(*arguments)
    try:
        share = segment(saved(picture)).share
    except UnsettledError as refusal:
        assert all(light.shape == truth.shape for light in refusal.readings.values())
    else:
        assert share == pytest.approx(truth.mean(), abs=min(0.05, truth.mean() / 3))


@pytest.mark.parametrize("turns", range(4))
def test_a_pile_of_clipped_blacks_is_not_the_other_phase(saved, turns):
    truth = blobs(0.17, 6)
    picture = exposed(np.where(truth, 235, 55 + 36 * texture(2)))
    assert segment(saved(np.rot90(picture, turns))).share == pytest.approx(0.17, abs=0.02)


def test_a_bright_speck_does_not_hide_two_faint_phases(saved):
    with pytest.raises(UnsettledError):
        segment(saved(exposed(np.where(RADIUS < 17, 250, 30 + 16 * blobs(0.2, 7)), noise=2)))


def test_many_specks_do_not_hide_a_eutectic(saved):
    tones = np.where(blobs(0.03, 4), 5, 110 + 45 * lamellae(grains(12), 6, 0.6))
    with pytest.raises(UnsettledError):
        segment(saved(exposed(tones)))


def turned(picture, degrees, fill, expand):
    image = Image.fromarray(picture).rotate(degrees, Image.Resampling.BICUBIC, expand, fillcolor=fill)
    return np.array(image)


@pytest.mark.parametrize("degrees, expand", [(1.5, False), (-6, False), (4, True), (-30, True)])
@pytest.mark.parametrize("fill", [0, 255])
def test_the_wedges_of_a_turned_picture_are_no_phase(saved, degrees, fill, expand):
    path = saved(turned(photograph(blobs(0.4, 3)), degrees, fill, expand))
    found = segment(path)
    assert found.share == pytest.approx(0.4, abs=0.03)
    assert 0.1 < found.grey.min() < found.grey.max() < 0.9
    assert segment(path, threshold=120).light.shape == found.light.shape
    with pytest.raises(UnsettledError, match="one group"):
        segment(saved(turned(exposed(128 + 8 * texture(2)), degrees, fill, expand)))


def test_a_drawn_inclusion_keeps_its_matrix(saved):
    disc = np.hypot(*(np.indices((200, 200)) - 99.5)) < 75
    assert segment(saved(photograph(disc, 0, 255, noise=0))).share == pytest.approx(disc.mean(), abs=0.005)


def test_the_range_holds_a_boundary_on_either_side_of_a_soft_edge(saved):
    depth = ndimage.distance_transform_edt(truth := blobs(0.4, 9)) - ndimage.distance_transform_edt(~truth)
    least, most = segment(saved(exposed(60 + 120 * (0.5 + depth / 8).clip(0, 1), noise=2))).extremes
    assert least.mean() < (depth > 1).mean() < (depth >= -1).mean() < most.mean()


def test_one_constituent_in_a_round_field_is_not_two_phases(saved):
    with pytest.raises(InputError, match="round field"):
        segment(saved(photograph(RADIUS[:199, :199] < 97)))


def test_three_noisy_greys_are_named(saved):
    phases = np.where(blobs(0.2, 7, seed=5), 1, 2 * blobs(size=7))
    with pytest.raises(
        UnsettledError, match=r"3 distinct greys \((49|5[01])[.\d]*, 1(19|2[01]), 1(89|9[01])\)"
    ):
        segment(saved(exposed(50 + 70 * phases, noise=30)))


@settings(max_examples=12)
@given(st.floats(0.1, 0.9), st.floats(4, 12), st.integers(2, 25), st.integers(0, 999))
def test_a_clear_picture_is_answered_with_a_range_that_holds_the_truth(
    tmp_path_factory, share, size, noise, seed
):
    truth, path = blobs(share, size, seed=seed), tmp_path_factory.mktemp("clear") / "a.png"
    Image.fromarray(photograph(truth, noise=noise)).save(path)
    least, most = (light.mean() for light in segment(path).extremes)
    assert least <= truth.mean() <= most < least + 0.1
