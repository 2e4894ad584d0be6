"""Settings, languages and overrides."""

import io
import os
import re
import tomllib
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nineweights.chapters.numbers import NumberStyle
from nineweights.site.accent import accent_css
from tests.support.courses import ROOT, lay_out, nineweights
from tests.support.engine import evaluate

FIGURE = {"content/one.md": "# T\n\n{{ 1234.5 | number(1) }}\n\n::: figure convolution\n:::"}


@pytest.mark.parametrize(
    "section", sorted((ROOT / "templates/text/en").iterdir()), ids=lambda path: path.stem
)
def test_german_has_every_entry_with_the_same_placeholders(section):
    def placeholders(path):
        entries = tomllib.loads(path.read_text(encoding="utf-8"))
        return {key: set(re.findall(r"\{\w+\}", entry)) for key, entry in entries.items()}

    assert placeholders(ROOT / "templates/text/de" / section.name) == placeholders(section)


def test_german_with_one_entry_replaced(make):
    settings = 'language = "de-CH"\n[text.common]\nplay = "Los <b>"'
    page = make(FIGURE | {"content/course.toml": settings})["one.html"].decode()
    for expected in ('lang="de-CH"', "Abbildung 1.1", "Los &#60;b&#62;</button>", "1\u202f234,5", ">0,00<"):
        assert expected in page


def test_own_templates_and_static_files_come_first(make):
    own = {"templates/embed.html": "<p>Mine: {{ title }}</p>", "static/custom.css": "h1 { color: teal }"}
    files = make(FIGURE | own)
    assert b"<p>Mine: Figure 1.1: T</p>" in files["embed/convolution.html"]
    assert b"h1{color:teal}" in files["one.html"]


def test_copies_of_our_own_files_pass_as_overrides(make):
    paths = [path for folder in ("static", "templates") for path in (ROOT / folder).rglob("*.*")]
    copies = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    ours, theirs = make(FIGURE), make(FIGURE | copies)
    assert ours.keys() == theirs.keys()
    # A course's own scripts keep their names, and its templates their indentation.
    script = re.compile(rb'<script type="module".*?</script>', re.DOTALL)
    for name in ("one.html", "index.html", "lecturers.html"):
        assert script.sub(b"", ours[name]).split() == script.sub(b"", theirs[name]).split()


def test_unlisted_chapters_are_in_the_order_of_their_numbers(make):
    files = make({f"content/{number}-part.md": "# T" for number in (1, 10, 2)})
    assert [name for name in files if "part" in name and "/" not in name] == [
        "1-part.html",
        "2-part.html",
        "10-part.html",
    ]


def test_a_build_started_among_the_chapters_builds_their_course_on_any_console(tmp_path):
    course = lay_out(tmp_path / "钢 course", {"content/one.md": "# T"})
    result = nineweights("build", cwd=course / "content", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0, result.stderr
    assert (course / "site/one.html").is_file()


def test_the_scorm_manifest_is_sound_and_keeps_the_title_as_text(make):
    title = 'Heat & <flow> "1" ]]>'
    site = make({"content/one.md": "# T", "content/course.toml": f"title = '{title}'"})
    package = zipfile.ZipFile(io.BytesIO(site["downloads/course-scorm.zip"]))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    organization, item, resource = (
        manifest.find(f".//{{*}}{tag}") for tag in ("organization", "item", "resource")
    )
    assert [element.text for element in manifest.iterfind(".//{*}title")] == [title, title]
    assert manifest.find("{*}organizations").get("default") == organization.get("identifier")
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert set(package.namelist()) == {"imsmanifest.xml", resource.get("href")}


@given(st.binary(min_size=3, max_size=3))
def test_any_accent_is_readable_on_both_papers(colour):
    def luminance(written):
        parts = [part / 255 for part in bytes.fromhex(written)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    on_light, on_dark = re.findall(r"#(\w{6})", accent_css(f"#{colour.hex()}"))
    assert luminance("f3efe5") / luminance(on_light) >= 4.5
    assert luminance(on_dark) / luminance("171b24") >= 4.5


@given(st.lists(st.integers(-999_999, 999_999), min_size=20, max_size=20), st.integers(0, 3))
def test_prose_and_figures_round_alike(thousandths, decimals):
    numbers = [count / 1000 for count in thousandths] + [0.125, -0.005, 1.005, -0.0004, 1539, -1234567.125]
    written = "numbers.map((n) => grouped(fixed(n, decimals)))"
    in_figures = evaluate(["#lib/format.js"], written, numbers=numbers, decimals=decimals)
    assert [NumberStyle(".", ",").number(number, decimals) for number in numbers] == in_figures


def test_the_figures_command_tells_what_a_block_can_use():
    assert "convolution" in nineweights("figures").stdout
    told = nineweights("figures", "convolution").stdout
    assert re.search(r"stride +one of 1, 2, 3 \(default: 1\)", told)
    assert "weight_sum" in told
    assert "Did you mean `convolution`?" in nineweights("figures", "convolutions").stderr
