"""A small course with every kind of exercise, and a student who answers them."""

NUMBER = "::: exercise half answer={{ 1 / 2 }} tolerance=2%\nA half?\n\n> One of two parts.\n:::\n"
LARGE = "::: exercise large answer=4800\n6 × 20 × 40?\n:::\n"
RIGHT, WRONG = "- [x] Red\n", "- [ ] Blue\n  > Blue is below zero.\n"
CHOICE = "::: exercise colour\nAbove zero is:\n{}:::\n"
TASK = """::: figure convolution
:::

::: figure convolution id=second kernel="0 0 0 0 −1/2 0 0 0 0,5" image=pattern hide=stride,play
:::

[Blur it](#figure-second?kernel=blur&row={{ 1 + 1 }})

::: exercise edges goal="horizontal_edge >= 1 and vertical_edge == 0"
Find horizontal edges.
:::
"""

QUIZ = {
    "content/course.toml": 'id = "quiz"\nchapters = ["one", "two"]',
    "content/one.md": f"# First\n\n## Notes\n\n{NUMBER}{LARGE}{CHOICE.format(WRONG + RIGHT)}",
    "content/two.md": f"# Second\n\n## Notes\n\n[Back](one.md#notes)\n\n{TASK}",
}


def exercise(page, name):
    return page.locator(f"#exercise-{name}")


def answer(page, name, typed=None, choose=None):
    """Returns "right", "wrong" or "none"."""
    if typed is not None:
        exercise(page, name).get_by_role("textbox").fill(typed)
    if choose:
        exercise(page, name).get_by_label(choose).check()
    exercise(page, name).locator('[name="check"]').click()
    return result(page, name)


def result(page, name):
    return exercise(page, name).get_attribute("data-result")
