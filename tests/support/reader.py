"""A figure as a reader meets it, in Chromium."""

from itertools import pairwise

import numpy as np

PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}


def as_number(shown):
    return float(shown.replace("−", "-").replace("%", "").replace(",", "").replace("\u00a0", ""))


def swipe(page, *corners, steps=8):
    """Moves a finger through points of the viewport, in events that the browser may also scroll by."""
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    touch("touchStart", corners[0])
    for start, end in pairwise(corners):
        for point in np.linspace(start, end, steps + 1)[1:]:
            touch("touchMove", point)
    # A finger that rests before it lifts leaves the page at rest too.
    page.wait_for_timeout(100)
    touch("touchEnd")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    screen.detach()


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Figure:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f"#figure-{name}[data-ready]")
        self.root.wait_for()

    def control(self, name):
        return self.root.locator(f'[name="{name}"]')

    def set(self, **values):
        """Uses the real controls."""
        for name, value in values.items():
            control = self.control(name)
            match control.first.evaluate("control => control.type"):
                case "radio":
                    self.root.locator(f'[name="{name}"][value="{value}"]').check()
                case "checkbox":
                    control.set_checked(value)
                case "select-one":
                    control.select_option(str(value))
                case _:
                    control.fill(str(value))

    def click(self, name):
        self.control(name).click()

    def text(self, name):
        return self.root.locator(f'[data-value="{name}"]').text_content()

    def number(self, name):
        """As displayed."""
        return as_number(self.text(name))

    def exact(self, name):
        """Before rounding."""
        return float(self.root.locator(f'[data-value="{name}"]').get_attribute("data-exact"))

    def numbers(self, prefix):
        """A grid of numbers, row by row."""
        return np.array(
            [
                as_number(shown)
                for shown in self.root.locator(f'[data-value^="{prefix}-"]').all_text_contents()
            ]
        )

    def panel(self, name):
        return self.root.locator(f'[data-panel="{name}"]')

    def position(self, name, row, column):
        """The middle of a panel's pixel, in the viewport."""
        panel = self.panel(name)
        panel.scroll_into_view_if_needed()
        box = panel.bounding_box()
        rows, columns = (int(panel.get_attribute(f"data-{side}")) for side in ("rows", "columns"))
        return box["x"] + (column + 0.5) * box["width"] / columns, box["y"] + (row + 0.5) * box[
            "height"
        ] / rows

    def point(self, name, row, column):
        self.page.mouse.move(*self.position(name, row, column))

    def stroke(self, name, *cells):
        """Drags the mouse over a panel, with one event for each (row, column)."""
        self.point(name, *cells[0])
        self.page.mouse.down()
        for cell in cells[1:]:
            self.point(name, *cell)
        self.page.mouse.up()

    def results(self):
        """Every displayed result."""
        return self.root.locator("[data-value]").all_text_contents()

    def pixels(self, selector):
        """What a canvas or image shows, as (row, column, RGBA)."""
        width, data = self.root.locator(selector).evaluate(
            """async (source) => {
              await source.decode?.();
              const [width, height] = ["width", "height"].map((side) => Number(source.getAttribute(side)));
              const pen = new OffscreenCanvas(width, height).getContext("2d");
              pen.drawImage(source, 0, 0);
              return [width, pen.getImageData(0, 0, width, height).data.join()];
            }"""
        )
        return np.array(data.split(","), dtype=int).reshape(-1, width, 4)

    def follow(self, phrase):
        """Clicks the words in the chapter that set this figure."""
        moving = self.page.locator(f'a[data-moves="{self.root.get_attribute("id")}"]')
        moving.get_by_text(phrase, exact=True).first.click()

    def solves(self, exercise):
        """Whether the exercise accepts the figure as it stands."""
        block = self.page.locator(f'[data-exercise="{exercise}"]')
        block.locator('[name="check"]').click()
        return block.get_attribute("data-result") == "right"

    @property
    def hint(self):
        return self.root.locator(".hint").text_content()
