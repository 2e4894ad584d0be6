"""Every slide, at every press of the clicker: nothing overflows or collides, and no text is too small."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.courses import ROOT, build

FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
PLAY_THROUGH = f"""async () => {{
  const faults = new Set();
  const place = () => JSON.stringify([location.hash.split("&")[0], history.state.played]);
  await document.fonts.ready;
  for (let before; before !== place(); ) {{
    ({FAULTS.rstrip().removesuffix(";")})().forEach((fault) => faults.add(fault));
    before = place();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "PageDown", bubbles: true }}));
  }}
  const isLast = document.querySelector("[data-slide]:last-child").checkVisibility();
  return {{ faults: [...faults], isLast }};
}}"""
SIZES = [(1920, 1080), (1280, 720), (1024, 768)]


def assert_fits(page):
    assert page.evaluate(PLAY_THROUGH) == {"faults": [], "isLast": True}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_built_in_chapters(site, slug, size, visit):
    assert_fits(visit(site / f"slides/{slug}.html", *size))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_lecturers_long_tables_lists_code_and_formulas(own_site, size, visit):
    assert_fits(visit(own_site / "slides/woche-1-faltung.html", *size))


@pytest.mark.parametrize("size", SIZES[::2], ids=str)
def test_many_panels_a_whole_network_and_a_long_exercise(crowded_site, size, visit):
    assert_fits(visit(crowded_site / "slides/crowded.html", *size))


def slide_of(crowded_site, visit, number):
    return visit(f"{crowded_site.as_uri()}/slides/crowded.html#{number}", 1920, 1080)


def test_a_lone_picture_takes_the_height_from_its_controls(crowded_site, visit):
    shown = slide_of(crowded_site, visit, 4).locator("[data-slide]:visible")
    picture, slider = (shown.locator(part).bounding_box() for part in (".panel", '[type="range"]'))
    assert picture["height"] > 600
    assert slider["x"] + slider["width"] < picture["x"]
    expect(shown.locator(".slide-prompt")).to_have_text("It is a diagonal. Is it?")


def test_a_whole_network_shows_all_its_panels_across_the_screen(crowded_site, visit):
    page = slide_of(crowded_site, visit, 5)
    for _ in range(3):
        assert page.locator(".instrument:visible").bounding_box()["width"] > 0.85 * 1920
        expect(page.locator(".network-products")).to_be_visible()
        expect(page.locator(".tabs")).to_be_hidden()
        page.keyboard.press("PageDown")


def test_on_paper_a_network_is_laid_out_as_on_screen(crowded_site, visit):
    page = slide_of(crowded_site, visit, 5)
    layout = """(parts) => parts.map((part) => [part.offsetLeft, part.offsetTop, part.offsetHeight])"""
    on_screen = page.locator(".network-stage [data-slot]").evaluate_all(layout)
    page.emulate_media(media="print")
    assert page.locator(".network-stage [data-slot]").evaluate_all(layout) == on_screen


def test_a_long_question_makes_way_for_its_answer(crowded_site, visit):
    page = slide_of(crowded_site, visit, 6)

    def seen():
        words = page.locator(".slide-text:visible").inner_text()
        return [word for word in ("Question", "Wrong", "Right", "Explanation") if word in words]

    for expected in (["Question", "Wrong", "Right"], ["Right", "Explanation"]) * 2:
        assert seen() == expected
        page.keyboard.press("a")


@pytest.fixture(scope="session")
def released_site(tmp_path_factory):
    return build(shutil.copytree(ROOT / "tests/formats/course-1", tmp_path_factory.mktemp("old") / "course"))


@pytest.mark.parametrize("chapter", ["convolution", "detectors", "heat", "layers", "heat-flow"])
def test_a_released_course_with_whole_instruments(released_site, chapter, visit):
    assert_fits(visit(released_site / f"slides/{chapter}.html", 1920, 1080))
