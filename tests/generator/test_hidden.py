"""What a lecturer hides stays behind, and the same marks in code are shown."""

import html
import re

import pytest

from nineweights.markdown.parser import parse
from tests.support.hiding import WAYS_TO_HIDE


def words(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page)).split()


@pytest.mark.parametrize("way", WAYS_TO_HIDE)
def test_hidden_text_is_neither_shown_nor_read(way):
    secret = (
        "a {{ no.such }} [b](key.pdf)\n\n![](key.png) $\\nosuch$\n\n::: figure nosuch\n:::\n\n```\n## c\n"
    )
    parsed = parse(f"# T\n\nBefore {way.replace('…', secret)} after.\n\n{{{{ 1 }}}}")
    assert parsed["lead"].split() == ["Before", "after."]
    assert [(hole.kind, hole.line) for _, hole in parsed["holes"]] == [("anchor", 0), ("expression", 14)]
    assert not parsed["problems"]


@pytest.mark.parametrize("way", WAYS_TO_HIDE)
@pytest.mark.parametrize("code", ["`…`", "```\n…\n```", "    …", "- a\n\n  ~~~\n  …\n  ~~~"])
def test_marks_in_code_stay_as_written(way, code):
    parsed = parse(f"# T\n\nLead.\n\n{code.replace('…', way)}")
    assert way in html.unescape(parsed["body"])
    assert not parsed["problems"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\n[//]: # (secret (still))\nb\n[comment]: <> (secret\nsecret)", "a b"),
        ("<div hidden>\n<div>secret</div>\n\n`</div>` secret\n</div>\n\na", "a"),
        ('a <img hidden src="secret.png"> b', "a b"),
        ("%% secret\n```python\n%%time\n```\nsecret %% a", "a"),
        ("- a\n\n    <!-- secret\n\n    secret --> b", "a b"),
        ("| a | b |\n|-|-|\n<!-- | secret | secret | -->\n| c %% secret | secret %% | d |", "a b c d"),
        ("a <!-- [^n] -->\n\n[^n]: secret", "a"),
        ("$$\na\n<!-- secret -->\n%% secret\n$$\n\nb\n\n$$\n%% secret\nc\n$$", "a b c"),
        ("<!-- secret --> *a*", "a"),
        ("::: fold a <!-- secret -->\n:::", "a"),
        ("<code>%% a %%</code> \\%% b \\<!-- c", "%% a %% %% b <!-- c"),
    ],
)
def test_places(render, text, shown):
    page = render(text)
    assert "".join(words(page)) == shown.replace(" ", "")
    assert "secret" not in page


def test_the_spaces_around_a_comment_break_no_line(render):
    assert render("a  <!-- b --> \nc") == "<p>a\nc</p>"


def test_a_comment_still_parts_two_lists(render):
    assert render("1. a\n\n<!-- -->\n\n1. b").count("<ol>") == 2


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a <!-- secret", "End it with `-->`"),
        ("a %% secret", "End it with `%%`"),
        ("<p hidden>secret", "End it with `</p>`"),
        ("<!-- a <!-- b --> secret -->", "closes nothing"),
        ("From 5%% to 10%%", "per cent"),
        ("Find the flux. % secret", "comment of LaTeX"),
        ("% secret", "comment of LaTeX"),
        ("<style>.solution { display: none }</style>", "hides nothing"),
        ("<span style=“display: none”>secret</span>", "plain quotes"),
    ],
)
def test_doubtful_marks_are_refused(text, advice):
    [(line, message)] = parse(f"# T\n<!--\n\n-->\n{text}")["problems"]
    assert line == 5
    assert advice in message
