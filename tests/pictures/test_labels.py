"""Strokes as paint programs save them, and what the classifier makes of them."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from precompute.errors import InputError
from precompute.pictures import classifier
from precompute.pictures.features import SCALES, FilterBank
from precompute.pictures.raster import whole
from precompute.pictures.reading import read_picture
from precompute.pictures.segmentation import UnsettledError, segment
from precompute.pictures.strokes import read_labels
from tests.pictures.specimens import blobs, exposed, painted_on, strokes, texture, with_banner

SHAPE = (160, 200)
TRUTH = blobs(0.45, 12, SHAPE)
# The phases differ in texture, and hardly in brightness.
GREY = exposed(120 + 8 * TRUTH + 30 * ~TRUTH * texture(1, SHAPE))
RED, BLUE, NONE = strokes(TRUTH), strokes(~TRUTH), np.zeros(SHAPE, bool)
COPY = painted_on(GREY, RED, BLUE)
STAINED = np.dstack([exposed(np.where(TRUTH, *tones)) for tones in [(190, 60), (80, 90), (90, 180)]])


@pytest.fixture
def picture(tmp_path):
    def save(pixels, name="labels.png", **options):
        Image.fromarray(pixels).save(tmp_path / name, **options)
        return tmp_path / name

    return save


def assert_reads_strokes(labels, original, red=RED, blue=BLUE):
    raster = read_picture(original)
    found = read_labels(labels, None, raster, [whole(raster.values)])
    for read, painted in ((found.light, red), (found.dark, blue)):
        assert read[painted].mean() > 0.6
        assert not read[~ndimage.maximum_filter(painted, 5)].any()


def test_strokes_settle_what_the_greys_do_not(saved, picture):
    with pytest.raises(UnsettledError):
        segment(saved(GREY))
    found = segment(saved(GREY), labels=picture(COPY))
    assert (found.light == TRUTH).mean() > 0.9
    assert found.share == pytest.approx(TRUTH.mean(), abs=0.05)
    assert found.accuracy > 0.9
    assert np.array_equal(segment(saved(GREY), labels=picture(COPY)).light, found.light)


PAINTS = {
    "Paint": {},
    "Paint's turquoise and dark red": {"red": (136, 0, 21), "blue": (0, 162, 232)},
    "macOS": {"red": (255, 38, 0), "blue": (4, 51, 255)},
    "iOS": {"red": (255, 59, 48), "blue": (0, 122, 255)},
    "a soft brush": {"red": (255, 0, 0), "blue": (0, 0, 255), "softness": 2},
    "a marker": {"red": (255, 0, 0), "blue": (0, 0, 255), "opacity": 0.4},
}


@pytest.mark.parametrize("paint", PAINTS)
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.gif"])
def test_any_red_and_blue(saved, picture, paint, name):
    assert_reads_strokes(picture(painted_on(GREY, RED, BLUE, **PAINTS[paint]), name), saved(GREY))


def test_a_weaker_paint_counts_beside_a_strong_one(saved, picture):
    is_first = ndimage.label(BLUE)[0] <= 3
    copy = painted_on(GREY, RED, BLUE & is_first, blue=(0, 0, 255))
    assert_reads_strokes(picture(painted_on(copy, RED, BLUE & ~is_first, blue=(0, 32, 96))), saved(GREY))


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.parametrize("original", [STAINED, STAINED.astype("u2") * 16], ids=["8-bit", "12-bit"])
def test_a_pictures_own_reds_and_blues_are_no_strokes(saved, picture, name, original):
    copy = painted_on(STAINED, BLUE, RED, softness=0.7)
    assert_reads_strokes(picture(copy, name), saved(original), red=BLUE, blue=RED)
    copy = painted_on(STAINED, RED, BLUE, red=(255, 0, 0), blue=(0, 0, 255))
    assert_reads_strokes(picture(copy, name), saved(original))
    with pytest.raises(InputError, match="no red or blue strokes"):
        segment(saved(original), labels=picture(STAINED, name))


@pytest.mark.parametrize("original", [GREY, STAINED], ids=["grey", "colour"])
@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (255, 0, 0, 0), (255, 255, 255, 255), (0, 0, 0, 255)])
def test_strokes_on_a_layer_of_their_own(saved, picture, original, ground):
    layer = np.array([ground, (237, 28, 36, 255), (63, 72, 204, 255)], "u1")[RED + 2 * BLUE]
    assert_reads_strokes(picture(layer), saved(original))


def test_an_eight_bit_copy_of_a_deep_picture(saved, picture):
    stretched = np.rint(255 * (GREY / GREY.max()) ** 0.6)
    assert_reads_strokes(picture(painted_on(stretched, RED, BLUE)), saved(GREY.astype("u2") * 9 + 30_000))


@pytest.mark.parametrize("side", [160, 200])
@pytest.mark.parametrize("program", ["obeys the tag", "keeps the tag", "drops the tag", "turns and keeps it"])
def test_a_turned_photograph(picture, side, program):
    exif = Image.Exif()
    exif[274] = 6
    original, copy = picture(np.rot90(GREY[:, :side]), "a.png", exif=exif), COPY[:, :side]
    pixels = np.rot90(copy) if program in ("keeps the tag", "drops the tag") else copy
    labels = picture(pixels, exif=exif if "keeps" in program else Image.Exif())
    assert_reads_strokes(labels, original, RED[:, :side], BLUE[:, :side])


@pytest.mark.parametrize("shows", ["the whole picture", "the crop"])
def test_a_crop(saved, picture, shows):
    box = np.s_[10:150, 20:190]
    labels = picture(COPY[box] if shows == "the crop" else COPY)
    assert (segment(saved(GREY), crop=(20, 10, 190, 150), labels=labels).light == TRUTH[box]).mean() > 0.88


@pytest.mark.parametrize(
    "kind",
    [
        "1-bit",
        "zero and one",
        "JPEG",
        "red and blue",
        "red on black",
        "blue on white",
        "transparent",
        "with banner",
    ],
)
def test_a_finished_mask_is_taken_as_it_is(saved, picture, kind):
    pixels = {
        "1-bit": TRUTH,
        "zero and one": TRUTH.astype("u1"),
        "JPEG": 255 * TRUTH.astype("u1"),
        "red and blue": painted_on(GREY, TRUTH, ~TRUTH, blue=(0, 162, 232)),
        "red on black": painted_on(0 * GREY, TRUTH, NONE),
        "blue on white": painted_on(GREY | 255, NONE, ~TRUTH),
        "transparent": np.array([(255, 0), (255, 255)], "u1")[TRUTH.astype(int)],
        "with banner": np.pad(TRUTH, [(0, 36), (0, 0)]),
    }[kind]
    found = segment(saved(with_banner(GREY)), labels=picture(pixels, "a.jpg" if kind == "JPEG" else "a.png"))
    assert np.array_equal(found.light, TRUTH)
    assert np.allclose(found.grey, GREY / 255)
    assert not found.is_learnt


def test_a_red_and_blue_mask_survives_jpeg(saved, picture):
    found = segment(saved(GREY), labels=picture(painted_on(GREY, TRUTH, ~TRUTH), "a.jpg"))
    assert (found.light == TRUTH).mean() > 0.98
    assert not found.is_learnt


MISTAKES = {
    "100 × 80 pixels, and the picture has 200 × 160": COPY[::2, ::2],
    "no blue strokes.*dark phase": painted_on(GREY, RED, BLUE, blue=(34, 177, 76)),
    "no red strokes.*light phase": painted_on(0 * GREY + 255, NONE, BLUE),
    "no red or blue strokes": np.array(Image.fromarray(COPY).convert("L")),
    "another picture": painted_on(exposed(120 + 30 * texture(2, SHAPE, seed=9)), RED, BLUE),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes_are_named(saved, picture, message):
    with pytest.raises(InputError, match=rf"`labels` \(labels.png\).*{message}"):
        segment(saved(GREY), labels=picture(MISTAKES[message]))


def test_labels_and_a_threshold_exclude_each_other(saved, picture):
    with pytest.raises(InputError, match="`threshold` and `labels`"):
        segment(saved(GREY), threshold=100, labels=picture(COPY))


def test_a_lone_stroke_claims_no_accuracy(saved, picture):
    found = segment(saved(GREY), labels=picture(painted_on(GREY, strokes(TRUTH, 1), BLUE)))
    assert found.accuracy is None
    assert any("lone red stroke" in note for note in found.notes)
    assert any("blue strokes held out" in note for note in found.notes)


def test_strokes_that_can_only_be_learnt_by_heart_score_as_chance():
    everywhere, noise = strokes(~NONE, 24), exposed(120 + 30 * texture(2, SHAPE))
    is_red = ndimage.label(everywhere)[0] % 2 == 1
    learnt = classifier.classify(noise.astype("f4"), noise[..., None], is_red, everywhere & ~is_red)
    assert (learnt.light == is_red)[everywhere].mean() > 0.8
    assert np.mean(learnt.held_out) < 0.65


def test_tiles_leave_no_seams():
    bank = FilterBank(GREY.astype("f4"), STAINED)
    assert np.allclose(bank.apply(80, 90, 110, 120), bank.apply(0, 0, *SHAPE)[:, 80:110, 90:120], atol=1e-5)


def test_the_smoothed_greys_are_gaussian_blurs():
    layers = FilterBank(GREY.astype("f4"), GREY[..., None]).apply(0, 0, *SHAPE)
    standard = (GREY - GREY.mean()) / GREY.std()
    for layer, scale in zip(layers[::4], SCALES, strict=False):
        assert np.allclose(layer, ndimage.gaussian_filter(standard, scale, mode="nearest"), atol=1e-4)


def test_a_picture_of_many_tiles(saved, picture, monkeypatch):
    monkeypatch.setattr(classifier, "TILE", 70)
    assert (segment(saved(GREY), labels=picture(COPY)).light == TRUTH).mean() > 0.9
