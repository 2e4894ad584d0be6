"""A build makes only what has changed, and the site is still the one that a first build would give."""

import io
import shutil
import zipfile
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nineweights import rebuilding, recipes
from nineweights.archive import archive, members_of, pack
from nineweights.cache import Cache
from nineweights.commands import build
from nineweights.pipeline import make_files, make_site
from nineweights.site.templates import Templates
from nineweights.sources import Sources
from tests.support.courses import ROOT, lay_out

A = """---
glossary:
  pixel: a square.
---

# First

A lead.

## A step

Some prose, and [](b.md).

::: figure convolution id=one show=effect kernel=blur
A caption.
:::

::: notes
A note on [](b.md#below).
:::

::: exercise sum answer=0.5
How much?
:::
"""
FILES = {
    "content/a.md": A,
    "content/b.md": "# Second\n\nIts lead.\n\n## Below\n\n::: figure convolution id=two show=borders\n:::\n",
    "content/index.md": "# Course\n\nWelcome.\n\nRead on.",
    "content/course.toml": 'author = "Someone"',
    "content/table.csv": "1,2",
    "static/custom.css": "a { color: red }",
}
EDITS = [
    ("content/a.md", "Some prose", "Other prose"),
    ("content/a.md", "A lead", "Another lead"),
    ("content/a.md", "A step", "A stride"),
    ("content/a.md", "A caption", "A legend"),
    ("content/a.md", "A note", "A remark"),
    ("content/a.md", "::: notes", "::: slide"),
    ("content/a.md", "kernel=blur", "kernel=sharpen"),
    ("content/a.md", "answer=0.5", "answer=1/2"),
    ("content/a.md", "exercise sum", "exercise total"),
    ("content/a.md", "a square", "a dot"),
    ("content/a.md", "glossary:", "minutes: 95\nglossary:"),
    ("content/a.md", "glossary:", "language: de\nglossary:"),
    ("content/a.md", "Other prose", "[A table](table.csv)"),
    ("content/table.csv", "1,2", "3,4"),
    ("content/index.md", "Welcome", "Hello"),
    ("content/index.md", "Read on", "Begin"),
    ("content/a.md", "A legend.", "A legend.\n\n1. A prompt."),
    ("content/a.md", "## A stride", "::: figure convolution id=first show=effect\n:::\n\n## A stride"),
    ("content/a.md", "id=one", "id=other hide=kernel"),
    ("content/b.md", "# Second", "# Zweites"),
    ("content/course.toml", "Someone", "Nobody"),
    ("content/course.toml", "author", 'text.page.reset = "Again"\nauthor'),
    ("content/course.toml", "author", "kernels.ones = [[1, 1, 1], [1, 1, 1], [1, 1, 1]]\nauthor"),
    ("content/course.toml", "author", 'chapters = ["b", "a"]\nauthor'),
    ("static/custom.css", "red", "blue"),
]


@pytest.fixture
def course(tmp_path):
    build.run(folder := lay_out(tmp_path / "course", FILES), None)
    return folder


def edit(course, name, old, new):
    text = (course / name).read_text(encoding="utf-8")
    assert old in text
    (course / name).write_text(text.replace(old, new), encoding="utf-8")
    build.run(course, None)


def stale_files(course):
    """Beside a build that takes no figure and no sheet from the cache."""
    remember = Cache.remember

    def forgetful(cache, inputs, compute):
        return compute() if inputs[0] in ("figure", "sheet") else remember(cache, inputs, compute)

    with mock.patch.object(Cache, "remember", forgetful):
        fresh = make_files(make_site(Sources(course)))
    return [name for name in fresh if (course / "site" / name).read_bytes() != fresh[name]]


def test_no_edit_leaves_a_stale_file(course):
    for change in EDITS:
        edit(course, *change)
        assert stale_files(course) == [], change


def test_a_courses_own_templates_may_show_more_than_ours(course):
    embed = (ROOT / "templates/embed.html").read_text(encoding="utf-8")
    figure = (ROOT / "templates/partials/figure.html").read_text(encoding="utf-8")
    own = {
        "templates/embed.html": embed + "{{ entry.blurb }}",
        "templates/partials/figure.html": figure + '{% include "x.md" %}',
        "templates/x.md": "One",
    }
    build.run(lay_out(course, own), None)
    for change in [("content/a.md", "A lead", "Another lead"), ("templates/x.md", "One", "Two")]:
        edit(course, *change)
        assert stale_files(course) == [], change


def test_a_text_edit_makes_only_what_holds_that_text(course, monkeypatch):
    made, compressed, compress = [], [], recipes.compress
    monkeypatch.setattr(rebuilding, "make_files", lambda site: made.extend(site) or make_files(site))
    monkeypatch.setattr(recipes, "compress", lambda content: compressed.append(content) or compress(content))
    edit(course, "content/a.md", "Some prose", "Other prose")
    whole_course = {"downloads/course.html", "downloads/course.zip", "downloads/course-scorm.zip"}
    assert set(made) == {"a.html", "slides/a.html", "downloads/scorm/a.zip", ".nojekyll"} | whole_course
    assert [b"Other prose" in content for content in compressed] == [True] * 3


def test_a_text_edit_draws_no_other_chapter_again(course, monkeypatch):
    sheets, pieces = [], Templates.pieces

    def noting(templates, name, /, **values):
        assert name != "partials/figure.html"
        if name == "chapter.html":
            sheets.append(values["chapter"].slug)
        return pieces(templates, name, **values)

    monkeypatch.setattr(Templates, "pieces", noting)
    edit(course, "content/a.md", "Some prose", "Other prose")
    assert set(sheets) == {"a"}


def test_a_figure_that_leaves_the_cache_under_an_open_preview_is_drawn_again(course, monkeypatch):
    site = make_site(Sources(course))
    monkeypatch.setattr(Cache, "read", lambda *_: None)
    assert site["embed/two.html"]() == (course / "site/embed/two.html").read_bytes()


def test_files_that_were_touched_or_built_elsewhere_are_made_again(course, tmp_path):
    site = course / "site"
    (site / "embed/one.html").unlink()
    (site / "b.html").write_bytes((site / "b.html").read_bytes().replace(b"Its lead", b"Its LEAD"))
    (site / "downloads/course.zip").write_bytes(b"broken")
    build.run(course, None)
    assert stale_files(course) == []

    other = shutil.copytree(course / "content", tmp_path / "other/content").parent
    build.run(lay_out(other, {"content/b.md": "# Another\n\n## Below"}), site)
    build.run(course, None)
    assert stale_files(course) == []


@given(st.dictionaries(st.text("aü/字", min_size=1).filter(lambda name: name[-1] != "/"), st.binary()))
def test_pythons_zipfile_reads_our_zips(files):
    packed = archive(files)
    with zipfile.ZipFile(io.BytesIO(packed)) as opened:
        assert {name: opened.read(name) for name in opened.namelist()} == files
    assert pack(members_of(packed)) == packed
