"""A snippet from the page for lecturers, pasted into a page that has no script."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.courses import build, lay_out
from tests.support.hosting import host_page, hosted
from tests.support.reader import Figure

TALL = """
import numpy as np
from nineweights import Lines, Picture, Value, explore

@explore(size=range(1, 10), shift=[0, 1])
def figure(size, shift):
    pictures = [Picture(np.eye(12) * size, title=f"Picture {count}") for count in range(3)]
    charts = [Lines(np.arange(9) * size + shift, title=f"Chart {count}") for count in range(3)]
    return [*pictures, *charts, Value("peak", size)]
"""
MOST_BLANK = 200
"""Pixels. Some of it is for a taller tab, or for other fonts."""
FIT = """() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
  const instrument = document.querySelector('.instrument');
  const box = instrument.getBoundingClientRect();
  const isWhole = box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth;
  const scrollsSideways = document.documentElement.scrollWidth > innerWidth;
  const blank = innerHeight - document.body.offsetHeight;
  done({ isWhole: isWhole && !scrollsSideways, scale: box.width / instrument.offsetWidth, blank });
})))"""


def snippets_of(site, origin):
    page = (site / "lecturers.html").read_text(encoding="utf-8")
    found = re.findall(r"<textarea data-snippet[^>]*>(.*?)</textarea>", page, re.DOTALL)
    return [html.unescape(snippet).replace("https://YOUR-SITE", origin) for snippet in found]


def copied_snippets(page, origin, names):
    """As the button leaves them, with their heights measured."""
    page.goto(f"{origin}/lecturers.html")
    # Playwright's own selectors take seconds on so large a page.
    copy = """(name) => {
      const card = document.querySelector(`a[href="embed/${name}.html"]`).closest("li");
      card.querySelector(".snippet button").click();
      return card.querySelector("[data-snippet]").value;
    }"""
    return {name: page.evaluate(copy, name).replace("https://YOUR-SITE", origin) for name in names}


def paste(page, folder, origin, body):
    lay_out(folder, {"host.html": host_page(f'<body style="margin: 0"><main>{body}</main>')})
    page.goto(f"{origin}/host.html?{hash(body)}")
    frame = page.locator("iframe").element_handle().content_frame()
    frame.locator(".instrument").wait_for(state="attached")
    frame.wait_for_load_state()
    return frame


def fit_in_column(page, frame, width):
    page.locator("main").evaluate("(column, width) => column.style.width = `${width}px`", width)
    frame.wait_for_function("(width) => innerWidth === width", arg=width)
    return frame.evaluate(FIT)


def assert_whole_at_full_size(fit):
    assert (fit["isWhole"], fit["scale"]) == (True, pytest.approx(1, 0.01))


@pytest.fixture(scope="module")
def tall_site(tmp_path_factory):
    files = {"content/one.md": "# One\n\n::: figure tall.py\nSix panels.\n:::\n", "content/tall.py": TALL}
    return build(lay_out(tmp_path_factory.mktemp("tall"), files))


def misfits(page, site, folder, names):
    """The copied snippets whose figure is cut off or scaled, or leaves much of the frame blank."""
    with hosted(site) as ours, hosted(folder) as theirs:
        for name, snippet in copied_snippets(page, ours, names).items():
            frame = paste(page, folder, theirs, snippet)
            for width in (360, 500, 784, 1100):
                fit = fit_in_column(page, frame, width)
                # For a scrollbar's width after the layout has changed, the frame keeps the greater height.
                is_loose = fit["blank"] > MOST_BLANK and all(
                    fit_in_column(page, frame, near)["blank"] > MOST_BLANK
                    for near in (width + 20, width - 20)
                )
                if not fit["isWhole"] or fit["scale"] < 0.99 or is_loose:
                    yield name, width, fit


def test_every_instrument_is_whole_at_full_size_in_a_close_frame(site, visit, tmp_path, slug):
    ids = re.findall(r'<figure id="figure-([\w-]+)"', (site / f"{slug}.html").read_text(encoding="utf-8"))
    assert ids
    assert list(misfits(visit("about:blank", height=1000), site, tmp_path, ids)) == []


def test_so_are_a_lecturers_own_figures(crowded_site, visit, tmp_path):
    names = ["pictures", "charts", "lone", "network"]
    assert list(misfits(visit("about:blank"), crowded_site, tmp_path, names)) == []


def test_the_frame_has_room_for_each_tab_and_for_the_notice_without_scripts(crowded_site, browser, tmp_path):
    with hosted(crowded_site) as ours, hosted(tmp_path) as theirs, browser.new_page() as page:
        page.set_viewport_size({"width": 360, "height": 1200})
        snippets = copied_snippets(page, ours, ["network", "lone"])
        frame = paste(page, tmp_path, theirs, snippets["network"])
        for tab in frame.locator(".tabs input").all():
            tab.check()
            assert_whole_at_full_size(frame.evaluate(FIT))
        for snippet in snippets.values():
            frame = paste(page, tmp_path, theirs, snippet.replace("<iframe", '<iframe sandbox=""'))
            expect(frame.locator(".instrument")).to_be_in_viewport(ratio=0.999)


def test_unmeasured_a_tall_python_figure_gets_a_tall_frame_and_fits_a_short_one(tall_site, visit, tmp_path):
    page = visit("about:blank")
    with hosted(tall_site) as ours, hosted(tmp_path) as theirs:
        (snippet,) = snippets_of(tall_site, ours)
        for pasted in (snippet, re.sub(r' style="[^"]*"', "", snippet)):
            frame = paste(page, tmp_path, theirs, pasted)
            for width in (360, 500, 784, 1200):
                assert_whole_at_full_size(fit_in_column(page, frame, width))

        frame = paste(
            page, tmp_path, theirs, f'<iframe src="{ours}/embed/tall.html" width="360" height="600">'
        )
        fit = frame.evaluate(FIT)
        assert fit["isWhole"]
        assert fit["scale"] < 0.9
        figure = Figure(frame, "tall")
        figure.control("size").press("End")
        expect(frame.locator('[data-value="peak"]')).to_have_text("9")
        assert frame.evaluate(FIT)["isWhole"]


@pytest.mark.parametrize("state", ["&second.kernel=blur", "&second.image=pattern", "&second.row=x", ""])
def test_a_state_in_the_address_leaves_the_host_where_it_is(quiz_site, visit, tmp_path, state):
    """On one origin, as in an LMS that hosts the site itself, nothing shields the host."""
    page = visit("about:blank")
    embed = (quiz_site / "embed/second.html").read_bytes()
    with hosted(lay_out(tmp_path, {"second.html": embed})) as origin:
        below = f'<iframe src="second.html#figure-second{state}" style="margin-top: 2000px"></iframe>'
        frame = paste(page, tmp_path, origin, below)
        frame.locator("[data-ready]").wait_for()
        frame.evaluate(FIT)
        assert page.evaluate("scrollY") == 0
        assert (Figure(frame, "second").control("kernel").input_value() == "blur") == ("blur" in state)


@pytest.mark.parametrize("sandbox", ["", "allow-same-origin"])
def test_where_scripts_are_stripped_it_says_so_and_a_link_works(quiz_site, browser, tmp_path, sandbox):
    with hosted(quiz_site) as ours, hosted(tmp_path) as theirs:
        # Not `visit`, since the console reports each blocked script.
        page = browser.new_page(viewport={"width": 360, "height": 1100})
        snippet = snippets_of(quiz_site, ours)[0].replace("<iframe", f'<iframe sandbox="{sandbox}"')
        frame = paste(page, tmp_path, theirs, snippet)
        expect(frame.get_by_text("Scripts are blocked here")).to_be_in_viewport()
        expect(frame.get_by_role("link", name="Open the live figure")).to_be_visible()
        expect(frame.locator(".instrument")).to_be_in_viewport(ratio=0.99)
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open figure 2.1 in a new tab").click()
        expect(opened.value.locator("[data-ready]")).to_be_visible()
        expect(opened.value.get_by_text("Scripts are blocked here")).to_be_hidden()
        page.close()
