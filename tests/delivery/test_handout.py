"""The printed handout, as a PDF."""

import ctypes
import math

import pypdfium2
from pypdfium2 import raw

from tests.support.courses import build, lay_out

SMALLEST_LABEL = 6.9
"""Points."""
QUIZ = """# Quiz

::: exercise number answer=4711
How many?

> Because so.
:::

::: exercise choice
Which?

- [ ] This
  > Not this.
- [x] That
:::
"""


def printed(page):
    return pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True, format="A4"))


def type_sizes(sheet):
    """Each visible character with its size in points."""
    text, matrix = sheet.get_textpage(), raw.FS_MATRIX()
    for index in range(text.count_chars()):
        sign = chr(raw.FPDFText_GetUnicode(text, index))
        if not sign.isspace() and not raw.FPDFText_IsGenerated(text, index):
            raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            yield sign, raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b)


def test_figure_labels_are_legible(site, slug, visit):
    page = visit(site / f"{slug}.html")
    page.add_style_tag(content=".prose { visibility: hidden } .instrument { visibility: visible }")
    found = [pair for sheet in printed(page) for pair in type_sizes(sheet)]
    assert len(found) > 100
    assert {(sign, round(size, 1)) for sign, size in found if size < SMALLEST_LABEL} == set()


def test_a_readers_answers_leave_no_trace(tmp_path, visit):
    page = visit(build(lay_out(tmp_path, {"content/quiz.md": QUIZ})) / "downloads/course.html")

    def sheets():
        return [
            (sheet.get_textpage().get_text_range(), sheet.render().to_pil().tobytes())
            for sheet in printed(page)
        ]

    page.locator("a.start").click()
    untouched = sheets()
    page.locator('[name="answer"]').fill("4711")
    page.get_by_label("This").check()
    for button in page.locator('[name="check"]').all():
        button.click()
    assert page.locator("[data-result]").count() == 2
    assert sheets() == untouched


def test_a_wide_table_keeps_its_last_column(tmp_path, visit):
    rows = [[f"Conductivity{n}" for n in range(11)] + ["§"], ["---"] * 12, ["1"] * 12]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    page = visit(build(lay_out(tmp_path, {"content/a.md": f"# Wide\n\n{table}\n"})) / "a.html")
    assert "§" in printed(page)[0].get_textpage().get_text_range()
