"""The SCORM package in scorm-again, with the rules that it does not enforce checked on every call."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.courses import ROOT, build, lay_out
from tests.support.hosting import host_page, hosted
from tests.support.quiz import CHOICE, LARGE, NUMBER, RIGHT, WRONG, answer, result

NOT_RECORDED = "has not recorded this answer"
LMS = """
function launch(folder, saved) {
  const lms = new Scorm12API({ logLevel: 5, autocommit: false });
  if (saved) lms.loadFromJSON({ suspend_data: saved.suspend_data, core: saved.core });
  window.calls = [];
  window.API = {};
  for (const verb of ["Initialize", "Finish", "GetValue", "SetValue", "Commit", "GetLastError"]) {
    const name = `LMS${verb}`;
    API[name] = (...given) => {
      const outcome = lms[name](...given);
      calls.push([name, ...given, String(lms.LMSGetLastError())]);
      if (name === "LMSCommit") {
        const { suspend_data, core } = JSON.parse(JSON.stringify(lms.cmi));
        const { lesson_status, lesson_location, score } = core;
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
        """(all) => all.forEach((one) => {
          one.querySelector('input').value = 123456789;
          one.querySelector('button').click();
        })"""
    )
    lms.launch("many", lms.crash())
    expect(lms.frame.locator('[data-result="right"]')).to_have_count(400)


def at_first_chapter(**core):
    return {"suspend_data": "1", "core": {"lesson_location": "one", **core}}


def written(lms):
    return [call[1] for call in lms.page.evaluate("calls") if call[0] == "LMSSetValue"]


def test_removing_the_last_open_exercise_completes_the_course(lms, tmp_path):
    lms.launch("quiz", at_first_chapter())
    answer(lms.frame, "half", "0.5")
    saved = lms.crash()
    lms.upload(build(lay_out(tmp_path / "cut", {"content/one.md": f"# Cut\n\n{NUMBER}"})), "cut")
    lms.launch("cut", saved)
    assert standing(lms.crash()) == ("completed", "100")


@pytest.mark.parametrize(("status", "after"), [("passed",) * 2, ("failed",) * 2, ("browsed", "incomplete")])
def test_a_status_that_the_lms_has_set(lms, status, after):
    lms.launch("quiz", at_first_chapter(lesson_status=status, score={"raw": "80"}))
    answer(lms.frame, "half", "0.5")
    expect(lms.frame.get_by_text(NOT_RECORDED)).to_have_count(0)
    assert standing(lms.crash()) == (after, "80")


@pytest.mark.parametrize("mode", ["review", "browse"])
def test_only_looking_changes_no_record(lms, mode):
    lms.launch("quiz", at_first_chapter(lesson_mode=mode))
    assert answer(lms.frame, "half", "0.5") == "right"
    expect(lms.frame.get_by_text(NOT_RECORDED)).to_be_visible()
    assert written(lms) == []


@pytest.mark.parametrize(
    "fault", ["LMSInitialize = () => 'false'", "LMSCommit = () => 'false'", "LMSCommit = () => { throw 1 }"]
)
def test_the_student_is_told_when_the_lms_fails(lms, fault):
    lms.page.evaluate(f"launch('quiz'); void (API.{fault})")
    lms.frame.locator(".start").click()
    assert answer(lms.frame, "half", "0.5") == "right"
    expect(lms.frame.get_by_text(NOT_RECORDED)).to_be_visible()
    assert lms.page.evaluate("localStorage.length") == 0


def test_the_session_outlasts_the_back_forward_cache(lms):
    lms.launch("quiz", at_first_chapter())
    for event in ("pagehide", "pageshow"):
        lms.page.frames[1].evaluate(f"dispatchEvent(new PageTransitionEvent('{event}', {{persisted: true}}))")
    answer(lms.frame, "half", "0.5")
    assert standing(lms.crash()) == ("incomplete", "25")


@pytest.mark.parametrize(("same_origin", "score"), [(True, "25"), (False, None)])
def test_in_a_window_that_the_lms_opened(lms, same_origin, score):
    with hosted(lms.folder) as elsewhere, lms.page.expect_popup() as opened:
        address = "quiz/index.html#one" if same_origin else f"{elsewhere}/quiz/index.html#one"
        lms.page.evaluate("(to) => { launch('quiz'); document.body.innerHTML = ''; open(to) }", address)
        assert answer(opened.value, "half", "0.5") == "right"
    assert lms.page.evaluate("window.committed?.core.score.raw") == score
    assert opened.value.evaluate("localStorage.length") == 0


def test_the_lms_is_found_above_a_frame_of_another_origin(lms):
    with hosted(lms.folder) as elsewhere:
        package = lms.page.url.replace("lms.html", "quiz/index.html#one")
        lay_out(lms.folder, {"between/index.html": host_page(f'<iframe src="{package}"></iframe>')})
        lms.page.evaluate("(folder) => launch(folder)", f"{elsewhere}/between")
        lms.frame.frame_locator("iframe").locator(".sheet.open").wait_for()
    assert lms.page.evaluate("committed.core.lesson_location") == "one"


def test_with_no_lms_it_is_simply_the_course(lms, visit):
    page = visit(lms.folder / "quiz/index.html")
    page.locator(".start").click()
    answer(page, "half", "0.5")
    page.reload()
    assert result(page, "half") == "right"
