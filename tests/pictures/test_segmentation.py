"""Simulated micrographs against the phases they were made from."""

from itertools import product

import numpy as np
import pytest
import tifffile
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image
from scipy import ndimage

from precompute.errors import InputError
from precompute.pictures.segmentation import segment
from tests.pictures.specimens import (
    blobs,
    lamp,
    layers,
    photograph,
    texture,
    through_jpeg,
    with_banner,
    write_on,
)

TRUTH = blobs()
GREY = photograph(TRUTH)
STRUCTURES = {
    "fine": TRUTH,
    "coarse": blobs(0.4, 40),
    "layers": layers(50, 0.4),
    "halves": layers(240),
    "rare": blobs(0.02, 6),
}


def assert_finds(truth, path, wrong=0.02, **settings):
    light = segment(path, **settings).light
    assert light.shape == truth.shape
    assert (light != truth).mean() <= wrong


@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=70)), st.integers(0, 999), st.integers(1, 999)
)
def test_any_two_valued_mask_is_exact(tmp_path_factory, mask, dark, step):
    assume(mask.any() and not mask.all())
    path = tmp_path_factory.mktemp("mask") / "a.tif"
    tifffile.imwrite(path, (dark + step * mask).astype("u2"))
    assert_finds(mask, path, wrong=0)


@pytest.mark.parametrize("structure", STRUCTURES)
def test_even_lighting_is_left_alone(saved, structure):
    found = segment(saved(photograph(STRUCTURES[structure])))
    assert (found.light != STRUCTURES[structure]).mean() < 0.01
    assert not any("lighting" in note or "banner" in note for note in found.notes)


@pytest.mark.parametrize(
    "structure, kind",
    [
        *product(["fine", "layers", "rare"], ["ramp", "vignette", "spot"]),
        *product(["coarse"], ["ramp", "vignette"]),
    ],
)
def test_uneven_lighting(saved, structure, kind):
    assert_finds(
        STRUCTURES[structure], saved(photograph(STRUCTURES[structure], noise=5, lighting=lamp(kind)))
    )


@pytest.mark.parametrize("share, noise, wrong", [(0.3, 40, 0.04), (0.02, 20, 0.004), (0.97, 20, 0.006)])
def test_noise_and_rare_phases(saved, share, noise, wrong):
    truth = blobs(share, 6)
    assert_finds(truth, saved(photograph(truth, noise=noise)), wrong)


def test_a_textured_matrix_is_one_phase(saved):
    truth = blobs(0.08)
    assert_finds(truth, saved(photograph(truth, 80, 210) + 24 * ~truth * texture(2)))


def test_hot_pixels(saved):
    counts = GREY.astype("u2") * 4
    counts[np.random.default_rng(3).random(counts.shape) < 0.003] = 65535
    assert_finds(TRUTH, saved(counts))


def test_lines_one_pixel_wide_survive(saved):
    truth = layers(8, 1 / 8)
    assert_finds(truth, saved(photograph(truth, blur=0, noise=6)), wrong=0)


@pytest.mark.parametrize("shape", [(1, 4000), (3000, 12), (24, 24)])
def test_any_aspect_ratio(saved, shape):
    truth = blobs(shape=shape)
    assert_finds(truth, saved(photograph(truth)))


def test_masks_spoilt_by_saving(saved):
    mask = TRUTH.astype("u1") * 255
    assert_finds(TRUTH, saved(through_jpeg(mask, 50)), wrong=0.001)
    smoothed = np.array(Image.fromarray(mask).reduce(3))
    assert segment(saved(smoothed)).share == pytest.approx(TRUTH.mean(), abs=0.005)


@pytest.mark.parametrize("paper, ink, ruled", [(0, 255, False), (255, 0, True), (70, 255, True)])
@pytest.mark.parametrize("at_top", [False, True])
def test_banners(saved, paper, ink, ruled, at_top):
    assert_finds(TRUTH, saved(with_banner(GREY, paper, ink, at_top=at_top, ruled=ruled)))


def test_a_black_banner_under_a_phase_clipped_to_black(saved):
    assert_finds(TRUTH, saved(with_banner(photograph(TRUTH, dark_tone=-20, light_tone=220))))


def test_a_banner_on_a_mask_asks_for_a_crop(saved):
    path = saved(with_banner(TRUTH.astype("u1") * 255) > 127)
    with pytest.raises(InputError, match=r"writing near the bottom.*`crop`"):
        segment(path)
    assert np.array_equal(segment(path, crop=(0, 0, *TRUTH.shape[::-1])).light, TRUTH)


def test_a_scanned_banner_with_grain_and_shading(saved):
    scan = with_banner(photograph(TRUTH, noise=0), 235, 0) * np.linspace(0.7, 1, 320)
    assert_finds(TRUTH, saved(scan + np.random.default_rng(4).normal(0, 3, scan.shape)))


def test_a_banner_in_a_frame(saved):
    assert_finds(TRUTH, saved(np.pad(with_banner(GREY), 9, constant_values=255)))


def test_a_banner_in_a_jpeg(saved):
    light = segment(saved(through_jpeg(with_banner(GREY[:235], ruled=True)))).light
    assert 227 <= len(light) <= 235
    assert (light != TRUTH[: len(light)]).mean() < 0.02


@pytest.mark.parametrize("dimmed", [1, 0.4])
def test_writing_on_the_specimen(saved, dimmed):
    grey = GREY.copy()
    grey[200:] = grey[200:] * dimmed
    light = segment(saved(write_on(grey, 200, 36, 255))).light
    assert 190 <= len(light) <= 208
    assert (light != TRUTH[: len(light)]).mean() < 0.02


@pytest.mark.parametrize("degrees", [-2, 0.4, 1.2])
@pytest.mark.parametrize("paper, ink, fill", [(0, 255, 0), (255, 0, 0), (30, 255, 255), (70, 255, None)])
@pytest.mark.parametrize("threshold", [None, 120])
def test_a_tilted_banner_is_no_specimen(saved, degrees, paper, ink, fill, threshold):
    level = np.pad(with_banner(GREY, paper, ink), 10 * (fill is None), mode="edge")
    tilted = np.array(Image.fromarray(level).rotate(degrees, Image.Resampling.BILINEAR, fillcolor=fill))
    found = segment(saved(tilted[10:-10, 10:-10] if fill is None else tilted), threshold=threshold)
    assert 215 <= len(found.light) <= 241
    assert found.share == pytest.approx(TRUTH.mean(), abs=0.015)
    assert any("Left out a banner" in note for note in found.notes)


@pytest.mark.parametrize("paper, ink", [(20, 235), (235, 20)])
def test_a_tilted_banner_whose_writing_runs_off_the_edge(saved, paper, ink):
    level = Image.fromarray(with_banner(np.tile(GREY, 2), paper, ink, height=30))
    scan = np.array(level.rotate(1, Image.Resampling.BICUBIC))[6:-6, 6:-6] + 3 * texture(0, (258, 628))
    assert 225 <= len(segment(saved(scan), threshold=120).light) <= 236


def test_a_clipped_layer_is_not_a_banner(saved):
    assert_finds(layers(60), saved(photograph(layers(60), dark_tone=-40, light_tone=200)))


def test_a_crop_is_obeyed_with_a_warning(saved):
    found = segment(saved(with_banner(GREY)), crop=(0, 0, 320, 276), threshold=120)
    assert found.light.shape == (276, 320)
    assert any("seems to include a banner" in note for note in found.notes)


def test_a_threshold_is_applied_to_the_stored_values(saved):
    counts = GREY.astype("u2") * 200
    assert_finds(counts > 20_000, saved(counts), wrong=0, threshold=20_000)
    with pytest.raises(InputError, match="`threshold`"):
        segment(saved(counts), threshold=float("nan"))


def test_missing_values(saved):
    values = GREY / 255
    values[::17, ::5] = np.nan
    assert_finds(TRUTH, saved(np.pad(values, 20, constant_values=np.nan)))
    values[60:180, 60:200] = np.nan
    with pytest.raises(InputError, match=r"NaN.*`crop`"):
        segment(saved(values))


def test_a_transparent_margin_is_no_phase(saved):
    assert_finds(TRUTH, saved(np.pad(np.dstack([GREY] * 3 + [GREY | 255]), [(30, 0), (5, 9), (0, 0)])))


def test_a_round_field_needs_a_crop(saved):
    truth = blobs(size=2.5)
    rows, columns = np.indices(truth.shape)
    path = saved(photograph(truth & (np.hypot(rows - 120, columns - 160) < 118)))
    with pytest.raises(InputError, match=r"round field.*`crop`"):
        segment(path)
    with pytest.raises(InputError, match=r"round field.*`crop`"):
        segment(path, threshold=120)
    assert_finds(truth[40:200, 85:235], path, crop=(85, 40, 235, 200))


NOTHING = np.zeros_like(TRUTH)
ONE_PHASE = {
    "even": NOTHING.astype("u1"),
    "noise": photograph(NOTHING),
    "noise under a lamp": photograph(NOTHING, lighting=lamp("vignette")),
    "gradient": photograph(NOTHING, noise=0, lighting=lamp("ramp")),
    "dark frame": through_jpeg(photograph(NOTHING, dark_tone=3)),
    "uniform noise": np.random.default_rng(0).integers(256, size=TRUTH.shape, dtype="u1"),
    "only a banner": with_banner(photograph(NOTHING)),
}


@pytest.mark.parametrize("kind", ONE_PHASE)
def test_one_phase_is_refused_until_a_threshold_decides(saved, kind):
    with pytest.raises(InputError, match=r"(blank|one group).*`threshold`"):
        segment(saved(ONE_PHASE[kind]))
    assert segment(saved(ONE_PHASE[kind]), threshold=255).share == 0


LABELS = np.where(blobs(0.2, 7, seed=5), 1, 2 * TRUTH).astype("u1")
MANY_PHASES = {
    "three labels": LABELS,
    "one label a band": np.where(layers(240, 0.2), 1, 2 * TRUTH).astype("u1"),
    "numbered particles": ndimage.label(TRUTH)[0].astype("u2"),
    "three greys": through_jpeg(LABELS * 90 + photograph(NOTHING, 35)),
    "three colours": np.array([(0, 0, 0), (255, 0, 0), (0, 130, 0)], "u1")[LABELS],
}


@pytest.mark.parametrize("kind", MANY_PHASES)
def test_more_than_two_phases_are_refused(saved, kind):
    with pytest.raises(InputError, match=r"two phases.*`threshold`"):
        segment(saved(MANY_PHASES[kind]))


def test_a_labelled_stack_names_both_settings_at_once(saved):
    path = saved(np.stack([LABELS * 127] * 5))
    with pytest.raises(InputError, match=r"5 pages.*`page`.*3 labels \(0, 127, 254\).*`threshold`"):
        segment(path)
    assert_finds(LABELS == 2, path, wrong=0, page=4, threshold=190.5)
