"""Numbers in an exercise: as the lecturer writes them, and as the student types them."""

import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nineweights.chapters.answer_numbers import read_printed
from nineweights.chapters.numbers import NumberStyle
from tests.support.courses import build, lay_out, nineweights
from tests.support.engine import evaluate

ENGLISH, GERMAN = NumberStyle(".", ","), NumberStyle(",", "\u202f")


def marks(typed, **question):
    """True, False or None, for what is no number, by what was typed."""
    expression = "typed.map((one) => markNumber(one, question) ?? null)"
    question = {"tolerance": 0, "unit": ""} | question
    outcomes = evaluate(["#page/marking.js"], expression, typed=list(typed), question=question)
    return dict(zip(typed, outcomes, strict=True))


def course(folder, language, options):
    blocks = "".join(f"::: exercise e{index} {option}\n:::\n" for index, option in enumerate(options))
    figure = "::: figure convolution\n:::\n" if "goal" in blocks else ""
    files = {"content/course.toml": f'language = "{language}"', "content/one.md": f"# T\n{figure}{blocks}"}
    return lay_out(folder, files)


def setups(folder, language, *options):
    page = (build(course(folder, language, options)) / "one.html").read_text(encoding="utf-8")
    found = re.findall(r'data-exercise="\w+" data-setup="([^"]*)"', page)
    return [json.loads(html.unescape(setup)) for setup in found]


@pytest.mark.parametrize(
    ("answer", "unit", "right", "wrong", "no_number"),
    [
        (0.25, "", ["25%", "25,0\u00a0%", "1/4"], ["0.25%", "25"], ["%", "25%%", "0.25 K"]),
        (25, "%", ["25", "25%", "25 %"], ["0.25", "2500%"], []),
        (25, "vol %", ["25%", "25 vol%"], ["2500%"], []),
        (25, "Prozent", ["25%", "25 prozent"], ["2500%"], []),
        (13, "pixels", ["13 pixels", "13Pixel"], ["14 pixels"], ["pixels", "13 cm", "13 s"]),
        (5, "mW", ["5 mW"], [], ["5 MW", "5 W"]),
        (12, "m²", ["12 m²", "12m^2", "12 m2"], ["1 m2"], ["12 m", "12²"]),
        (2.5, "W/(m·K)", ["2,5 W/(m K)", "5/2 W/(m*K)"], [], []),
        (3.2e-5, "K", ["3.2 × 10⁻⁵", "3,2·10⁻⁵ K", "3.2x10^-5", "3.2*10**(−5)"], ["3.2x10^5"], ["3.2 × 10"]),
        (-1000, "", ["−10³", "-1 × 10^3", "−1,000", "–1\u202f000"], ["10^3"], ["-10^"]),
        (1234567.5, "", ["1,234,567.5", "1.234.567,5", "1’234’567.5"], ["1,234,567"], ["12,34,567.5"]),
        (2**31, "", ["2147483648"], ["2147483647", "2147483649"], []),
    ],
)
def test_what_students_type(answer, unit, right, wrong, no_number):
    expected = dict.fromkeys(right, True) | dict.fromkeys(wrong, False) | dict.fromkeys(no_number)
    assert marks(expected, answer=answer, unit=unit) == expected


@given(st.floats(1e-9, 1e12), st.sampled_from([1, -1]), st.sampled_from([ENGLISH, GERMAN]))
def test_whatever_a_course_prints_is_read_alike_by_the_build_and_the_page(size, sign, style):
    value = sign * size
    for printed in (style.number(value), style.scientific(value, 3), style.percent(value / 1000, 12)):
        assert marks([printed], answer=read_printed(printed, style)) == {printed: True}
    assert read_printed(style.number(value), style) == pytest.approx(value, rel=0.0051)


def test_a_computed_answer_accepts_what_it_prints_and_no_wrong_whole_number(tmp_path):
    expected = {
        "answer={{ 2 / 3 }}": {"0.667": True, "0.6667": True, "2/3": True, "0.67": False, "0.666": False},
        "answer={{ 2 / 3 }} tolerance=0.0001": {"0.667": False, "0.6667": True},
        "answer=2/3": {"0.667": False},
        "answer={{ 4801 }}": {"4,801": True, "4800": False},
        "answer={{ 2 ** 31 }}": {"2.15 × 10⁹": True, "2147483650": False, "2147483649": False},
        "answer={{ 1234567.25 }}": {"1.23 × 10⁶": True, "1234567.25": True, "1234566": False},
        "answer={{ 4800 | number }}": {"4800": True, "4.8": False},
        "answer={{ 0.25 | percent }}": {"25.0 %": True, "25": False},
        "answer={{ 0.25 | percent }} unit=%": {"25.0 %": True, "25": True},
        "answer={{ 0.000032 | scientific }}": {"3.2e-5": True},
    }
    for setup, outcomes in zip(setups(tmp_path, "en", *expected), expected.values(), strict=True):
        assert marks(outcomes, **setup) == outcomes


def test_the_answer_is_right_as_its_explanation_prints_it(tmp_path):
    expected = {
        "answer={{ 2 / 3 }} tolerance=0.0001\n> {{ 2 / 3 }}": {"0.667": True, "0.6669": False, "0.67": False},
        "answer=2/3\n> $x = {{ (2 / 3) | number(1) }}$": {"0.7": True, "0.67": True, "0.68": False},
        "answer=33.33 tolerance=0.01 unit=%\n> {{ (1 / 3) | percent(0) }}": {"33 %": True, "33.1": False},
        "answer=1/3\n> {{ (1 / 3) | percent }}": {"33.3 %": True, "33.3": False},
        "answer=4801\n> {{ 4801 | scientific }}, not {{ 4802 }}": {"4.8e3": True, "4802": False},
        # Other numbers do not count, even if the answer rounds to them.
        "answer=2/3\n> {{ 1 }} − {{ 0.3 }} is {{ 0.7 | number(1) }}": {"1": False, "0.7": False},
    }
    for setup, outcomes in zip(setups(tmp_path, "en", *expected), expected.values(), strict=True):
        assert marks(outcomes, **setup) == outcomes


@pytest.mark.parametrize(("language", "number"), [("de", "4.800"), ("de", "4,800"), ("en", "4,800")])
def test_ambiguous_numbers_are_refused(tmp_path, language, number):
    options = [
        f"answer={number}",
        f"answer=-1/{number}",
        f"answer=1 tolerance={number}%",
        f'goal="sum > {{{{ 1 }}}} and sum<{number}"',
    ]
    result = nineweights("build", course(tmp_path, language, options))
    assert result.returncode != 0
    assert result.stderr.count("could be thousands or decimals. Write 4800 or") == len(options)


def test_clear_numbers_are_not_refused(tmp_path):
    german = ["4,8000", "0.125", "1234.567", "{{ 4.812 }}", "{{ 4.8 | number(3) }}", "{{ 4800 | number }}"]
    *numbers, task = setups(
        tmp_path / "de", "de", *(f"answer={one}" for one in german), 'goal="sum > {{ 1.125 }}"'
    )
    assert [setup["answer"] for setup in numbers] == [4.8, 0.125, 1234.567, 4.812, 4.8, 4800]
    assert task["goal"] == [["sum", ">", 1.125]]
    assert setups(tmp_path / "en", "en", "answer=4.800")[0]["answer"] == 4.8
