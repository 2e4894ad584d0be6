"""The SCORM package in scorm-again, with the rules that it does not enforce checked on every call."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.courses import ROOT, build, lay_out
from tests.support.hosting import host_page, hosted
from tests.support.quiz import CHOICE, LARGE, NUMBER, RIGHT, WRONG, answer, result

LMS = """
function launch(folder, saved) {
  const lms = new Scorm12API({ logLevel: 5, autocommit: false });
  if (saved) lms.loadFromJSON({ suspend_data: saved.suspend_data, core: saved.core });
  window.calls = [];
  window.API = {};
  for (const name of ["LMSInitialize", "LMSFinish", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSGetLastError"]) {
    API[name] = (...given) => {
      const outcome = lms[name](...given);
      calls.push([name, ...given, String(lms.LMSGetLastError())]);
      if (name === "LMSCommit") {
        const { suspend_data, core: { lesson_status, lesson_location, score } } = JSON.parse(JSON.stringify(lms.cmi));
        window.committed = { suspend_data, core: { lesson_status, lesson_location, score } };
      }
      return outcome;
    };
  }
  document.body.innerHTML = `<iframe src="${folder}/index.html" width="1200" height="700"></iframe>`;
}"""


class Lms:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.frame = page.frame_locator("iframe")

    def upload(self, site, name):
        with zipfile.ZipFile(site / "downloads/course-scorm.zip") as package:
            package.extractall(self.folder / name)

    def launch(self, name, saved=None):
        self.page.evaluate("([name, saved]) => launch(name, saved)", [name, saved])
        self.frame.locator(".sheet.open").wait_for()

    def crash(self):
        """What the LMS holds if the frame dies without another word. The frame is then closed and checked."""
        saved = self.page.evaluate("committed")
        self.page.evaluate("document.querySelector('iframe').remove()")
        calls = self.page.evaluate("calls")
        names = [call[0] for call in calls]
        assert (names[0], names[-1]) == ("LMSInitialize", "LMSFinish")
        assert names.count("LMSInitialize") == names.count("LMSFinish") == 1
        assert {call[-1] for call in calls} == {"0"}
        rules = {
            "cmi.core.session_time": r"\d{2,4}:[0-5]\d:[0-5]\d(\.\d\d?)?",
            "cmi.core.exit": "suspend",
            "cmi.suspend_data": r"[ -~]{1,4096}",
            "cmi.core.lesson_location": r".{1,255}",
        }
        written = [call[1:3] for call in calls if call[0] == "LMSSetValue"]
        assert {"cmi.core.session_time", "cmi.core.exit"} <= {name for name, _ in written}
        assert all(re.fullmatch(rules.get(name, ".+"), value) for name, value in written)
        return saved


@pytest.fixture
def lms(visit, tmp_path, quiz_site):
    library = (ROOT / "node_modules/scorm-again/dist/scorm12.min.js").read_text(encoding="utf-8")
    lay_out(
        tmp_path / "lms", {"lms.html": host_page(f"<script>{library}</script><script>{LMS}</script><body>")}
    )
    with hosted(tmp_path / "lms") as origin:
        lms = Lms(visit(f"{origin}/lms.html"), tmp_path / "lms")
        lms.upload(quiz_site, "quiz")
        yield lms


def standing(saved):
    return saved["core"]["lesson_status"], saved["core"]["score"]["raw"]


def test_launch_crash_resume_and_complete(lms):
    lms.launch("quiz")
    assert standing(lms.page.evaluate("committed")) == ("incomplete", "")
    lms.frame.locator(".start").click()
    answer(lms.frame, "half", "0,5")
    answer(lms.frame, "large", "12")
    saved = lms.crash()
    assert standing(saved) == ("incomplete", "25")

    lms.launch("quiz", saved)
    expect(lms.frame.locator("#one")).to_be_visible()
    assert (result(lms.frame, "half"), result(lms.frame, "large")) == ("right", "wrong")
    answer(lms.frame, "half", "7")
    answer(lms.frame, "large", "4800")
    answer(lms.frame, "colour", choose="Red")
    lms.frame.locator("#one [rel=next]").click()
    lms.frame.locator("#figure-convolution[data-ready] [name=kernel]").select_option("sobel_y")
    answer(lms.frame, "edges")
    saved = lms.crash()
    assert standing(saved) == ("completed", "100")

    lms.launch("quiz", saved)
    expect(lms.frame.locator("#two")).to_be_visible()
    assert standing(lms.crash()) == ("completed", "100")


def test_the_next_student_sees_nothing_of_the_last(lms):
    lms.launch("quiz")
    lms.frame.locator(".start").click()
    answer(lms.frame, "half", "0.5")
    lms.crash()
    assert lms.page.evaluate("localStorage.length + sessionStorage.length") == 0
    lms.launch("quiz")
    lms.frame.locator(".start").click()
    expect(lms.frame.locator("#one")).to_be_visible()
    assert result(lms.frame, "half") is None


def test_answers_and_score_outlast_an_edited_course(lms, tmp_path):
    lms.launch("quiz")
    lms.frame.locator(".start").click()
    answer(lms.frame, "half", "0.5")
    answer(lms.frame, "colour", choose="Red")
    saved = lms.crash()
    added = "".join(f"::: exercise new-{count} answer=1\nNew?\n:::\n" for count in range(5))
    reordered = (
        f"# Moved\n\n{added}{CHOICE.format(RIGHT + WRONG)}{LARGE}{NUMBER.replace('A half', 'Reworded')}"
    )
    lms.upload(build(lay_out(tmp_path / "edited", {"content/moved.md": reordered})), "edited")
    lms.launch("edited", saved)
    lms.frame.locator(".start").click()
    expect(lms.frame.get_by_label("Red")).to_be_checked()
    assert [result(lms.frame, name) for name in ("half", "large", "new-0")] == ["right", None, None]
    answer(lms.frame, "new-0", "1")
    assert standing(lms.crash()) == ("incomplete", "50")


def test_the_largest_course_fits_the_suspend_data(lms, tmp_path):
    many = "".join(f"::: exercise e{count} answer=123456789\nWhat?\n:::\n" for count in range(400))
    lms.upload(build(lay_out(tmp_path / "many", {"content/many.md": f"# Many\n\n{many}"})), "many")
    lms.launch("many")
    lms.frame.locator(".start").click()
    expect(lms.frame.locator("#many")).to_be_visible()
    lms.frame.locator(".exercise").evaluate_all(
        "(all) => all.forEach((one) => { one.querySelector('input').value = 123456789; one.querySelector('button').click() })"
    )
    lms.launch("many", lms.crash())
    expect(lms.frame.locator('[data-result="right"]')).to_have_count(400)


def test_with_no_lms_it_is_simply_the_course(lms, visit):
    page = visit(lms.folder / "quiz/index.html")
    page.locator(".start").click()
    answer(page, "half", "0.5")
    page.reload()
    assert result(page, "half") == "right"
