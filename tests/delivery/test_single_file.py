"""Finding one's way in downloads/course.html."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(quiz_site, visit):
    return visit(f"{quiz_site.as_uri()}/downloads/course.html#one", height=400)


def expect_at(page, chapter, top):
    expect(page.locator(f"#{chapter}")).to_be_visible()
    page.wait_for_function("(top) => Math.abs(scrollY - top) <= 1", arg=top)


def test_back_forward_and_reload_return_to_the_same_line(page):
    page.locator("#one [rel=next]").scroll_into_view_if_needed()
    left_at = page.evaluate("scrollY")
    assert left_at > 300
    page.locator("#one [rel=next]").click()
    expect_at(page, "two", 0)
    page.evaluate("scrollTo(0, 1400)")
    page.wait_for_function("history.state?.top === 1400")
    page.go_back()
    expect_at(page, "one", left_at)
    page.go_forward()
    expect_at(page, "two", 1400)
    page.reload()
    expect_at(page, "two", 1400)


def test_a_figure_keeps_its_state_and_the_focus_follows_a_link(page):
    page.locator("#one [rel=next]").click()
    expect(page.locator("#two h1")).to_be_focused()
    kernel = page.locator("#figure-convolution [name=kernel]")
    kernel.select_option("sobel_y")
    page.get_by_role("link", name="Back", exact=True).click()
    expect(page.locator('[id="one:notes"]')).to_be_focused()
    page.locator("#one [rel=next]").click()
    expect(kernel).to_be_visible()
    expect(kernel).to_have_value("sobel_y")


def test_the_menu_closes(page):
    menu = page.locator("#one .menu")
    for dismiss in (
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(5, 300),
        menu.locator("[aria-current]").click,
    ):
        menu.locator("summary").click()
        expect(menu.locator("ol")).to_be_visible()
        dismiss()
        expect(menu.locator("ol")).to_be_hidden()
