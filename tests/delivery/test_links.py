"""Figure blocks, phrases and links all set a figure's state."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.reader import Figure


def test_two_of_one_figure_keep_apart(quiz_site, visit):
    page = visit(quiz_site / "two.html")
    first, second = Figure(page, "convolution"), Figure(page, "second")
    assert [second.control(name).input_value() for name in ("w4", "w8", "image")] == [
        "−1/2",
        "0.5",
        "pattern",
    ]
    expect(second.control("play")).to_be_hidden()
    expect(first.control("play")).to_be_visible()
    second.set(padding=2)
    assert (first.text("size-rows"), second.text("size-rows")) == ("94", "10")
    expect(first.control("padding").first).to_be_checked()


def test_a_phrase_sets_its_figure(quiz_site, visit):
    page = visit(quiz_site / "two.html")
    page.get_by_text("Blur it").click()
    second = Figure(page, "second")
    assert (second.control("kernel").input_value(), second.text("row")) == ("blur", "2")


@pytest.mark.parametrize("address", ["two.html", "downloads/course.html#two", "embed/convolution.html"])
def test_a_copied_link_restores_typed_weights_and_reset_forgets_them(quiz_site, visit, address):
    figure = Figure(visit(f"{quiz_site.as_uri()}/{address}"), "convolution")
    opening = figure.text("sum")
    figure.set(w0="−1/9", image="cat", stride=2)
    figure.click("copy-link")
    restored = Figure(visit(figure.control("link").input_value()), "convolution")
    expect(restored.root).to_be_in_viewport()
    assert restored.control("w0").input_value() == "−1/9"
    assert restored.exact("sum") == figure.exact("sum")
    restored.click("reset")
    assert restored.text("sum") == opening
    expect(restored.page).not_to_have_url(re.compile("kernel"))


def test_the_address_follows_the_figure_through_a_reload(quiz_site, visit):
    page = visit(quiz_site / "two.html")
    Figure(page, "convolution").set(stride=2)
    Figure(page, "second").set(padding=1)
    expect(page).to_have_url(re.compile(r"(?=.*convolution\.stride=2)(?=.*second\.padding=1)"))
    page.reload()
    assert (Figure(page, "convolution").text("size-rows"), Figure(page, "second").text("size-rows")) == (
        "47",
        "8",
    )


@pytest.mark.parametrize(
    "damage",
    [
        "convolution.stride=2&convolution.kernel=1+2+3",
        "convolution.stride=0",
        "convolution.row=NaN",
        "convolution.__proto__=x&convolution.constructor=y",
        "%E0%A4%A&=&&.=.",
        "convolution.kernel=" + quote("<img src=x onerror=alert(1)>"),
        quote('"><img src=x>'),
    ],
)
def test_a_damaged_link_opens_the_defaults(quiz_site, visit, damage):
    figure = Figure(visit(f"{quiz_site.as_uri()}/two.html#{damage}"), "convolution")
    assert (figure.control("kernel").input_value(), figure.text("size-rows")) == ("sobel_x", "94")
    expect(figure.page.locator('img[src="x"]')).to_have_count(0)
