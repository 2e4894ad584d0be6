from playwright.sync_api import expect

from tests.support.courses import build, lay_out
from tests.support.quiz import QUIZ, answer, exercise, result
from tests.support.reader import Figure


def test_numbers_as_students_type_them(quiz_site, visit):
    page = visit(quiz_site / "one.html")
    expect(page.get_by_text("One of two parts.")).to_be_hidden()
    outcomes = {
        "": "none",
        "half": "none",
        "0.52": "wrong",
        "−0.5": "wrong",
        "0,5": "right",
        " 1/2 ": "right",
        ".51": "right",
    }
    assert {typed: answer(page, "half", typed) for typed in outcomes} == outcomes
    expect(page.get_by_text("One of two parts.")).to_be_visible()
    outcomes = {
        "4800": "right",
        "4,800": "right",
        "4.800": "right",
        "4 800": "right",
        "4.8e3": "right",
        "4,8": "wrong",
    }
    assert {typed: answer(page, "large", typed) for typed in outcomes} == outcomes


def test_a_choice_explains_itself(quiz_site, visit):
    page = visit(quiz_site / "one.html")
    assert answer(page, "colour") == "none"
    assert answer(page, "colour", choose="Blue") == "wrong"
    expect(page.get_by_text("Blue is below zero.")).to_be_visible()
    assert answer(page, "colour", choose="Red") == "right"
    expect(page.get_by_text("Blue is below zero.")).to_be_hidden()


def test_a_task_is_judged_by_its_own_figure(quiz_site, visit):
    page = visit(quiz_site / "two.html")
    Figure(page, "second").set(kernel="sobel_y")
    assert answer(page, "edges") == "wrong"
    Figure(page, "convolution").set(kernel="sobel_y")
    assert answer(page, "edges") == "right"


def test_progress_is_kept_for_this_course_alone(quiz_site, visit, tmp_path):
    page = visit(quiz_site / "one.html")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    answer(page, "half", "0,5")
    answer(page, "half", "9")
    answer(other_tab, "large", "4800")
    page.goto((quiz_site / "index.html").as_uri())
    expect(page.locator("[data-tally]").first).to_have_text("2 of 3 solved")
    page.goto((quiz_site / "downloads/course.html").as_uri() + "#one")
    assert result(page, "half") == "right"
    expect(exercise(page, "half").get_by_role("textbox")).to_have_value("0,5")
    page.goto(
        (build(lay_out(tmp_path, QUIZ | {"content/course.toml": 'id = "other"'})) / "one.html").as_uri()
    )
    assert result(page, "half") is None


def test_progress_in_format_1_opens(quiz_site, visit):
    stored = "1|78cd033d+0%2C5|42abfb95-e305|damaged%"
    before = f"if (location.protocol === 'file:') localStorage.setItem('nineweights:quiz', '{stored}')"
    page = visit(quiz_site / "one.html", before=before)
    assert (result(page, "half"), result(page, "colour"), result(page, "large")) == ("right", "wrong", None)
    expect(page.get_by_label("Blue")).to_be_checked()


def test_everything_works_where_storage_throws(quiz_site, visit):
    denied = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })"
    page = visit((quiz_site / "downloads/course.html").as_uri() + "#one", before=denied)
    assert answer(page, "half", "0.5") == "right"
    page.locator("#one .home").click()
    expect(page.locator("[data-tally]").first).to_have_text("1 of 3 solved")
