"""The whole build, in order: read, check, compute, fill, assemble."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import escape

from nineweights.cache import Cache
from nineweights.chapters.exercises import check_names
from nineweights.chapters.expressions import check_expressions, course_values, evaluate_expressions
from nineweights.chapters.figures import place_figures
from nineweights.chapters.files import Files
from nineweights.chapters.fill import Chapter, Filler
from nineweights.chapters.links import Links
from nineweights.chapters.numbers import NumberStyle
from nineweights.course import CONTENTS, load_course
from nineweights.markdown.document import load_document
from nineweights.overrides import check_overrides
from nineweights.problems import Problems
from nineweights.site import packages
from nineweights.site.blocks import Blocks
from nineweights.site.pages import Pages
from nineweights.site.templates import Templates
from nineweights.sources import Sources
from nineweights.steps import Steps


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]
    downloads: Callable[[], dict[str, bytes]]
    """Made on demand, since a preview seldom needs them."""


def make_site(sources: Sources, before_training: Callable[[list[str]], None] = lambda _: None) -> Site:
    """`before_training` is told the files to come, and may refuse them while that is still cheap."""
    cache, problems = Cache(), Problems()
    steps = Steps(cache)
    course = load_course(sources, problems)
    templates = Templates(sources, cache, course=course, text=partial(course.language.text, "page"))
    blocks = Blocks(course, sources, cache, steps, templates)
    paths = ({CONTENTS: course.introduction} if course.introduction else {}) | course.chapters
    documents = {slug: load_document(slug, path, cache, problems) for slug, path in paths.items()}
    placements = place_figures(list(documents.values()), problems)

    def fill(files: Files, filler: Callable[[Links, Files], Filler]) -> dict[str, Chapter]:
        ready = filler(Links(course, sources, documents, placements, files.attachment), files)
        return {slug: ready.chapter(document) for slug, document in documents.items()}

    check_names(list(documents.values()), problems)
    check_overrides(sources, templates, cache, problems)
    quoted = {
        name
        for document in documents.values()
        for name in check_expressions(document, course, cache, problems)
    }
    needed = Files(sources, result_of=None)
    fill(needed, partial(Filler, problems=problems, computed={}, draw=lambda _: ""))
    tables = {
        name: table for placed in placements.values() for name, table in blocks.tables(placed.name).items()
    }
    facts = {name: blocks.tables(name)[name] for name in sorted(quoted)}
    embeds = [f"embed/{placed.id}.html" for placed in placements.values()]
    pages_to_come = [f"{slug}.html" for slug in (CONTENTS, "lecturers", *course.chapters)]
    before_training([*pages_to_come, *embeds, *(f"data/{name}.json" for name in tables), *packages.NAMES])

    steps.compute([*needed.steps, *tables.values(), *facts.values()], problems)

    namespaces = {name.replace("-", "_"): steps.result(table)["facts"] for name, table in facts.items()}
    namespaces["course"] = course_values(course)
    style = NumberStyle(*(course.language.text("common", key) for key in ("decimal_mark", "group_mark")))
    computed = {
        slug: evaluate_expressions(document, namespaces, style, cache, problems)
        for slug, document in documents.items()
    }
    chapters = fill(
        Files(sources, steps.result), partial(Filler, problems=problems, computed=computed, draw=blocks.draw)
    )
    problems.report()

    introduction = chapters.pop(CONTENTS, Chapter(CONTENTS, title=escape(course.title)))
    pages = Pages(course, sources, cache, steps, templates, blocks, introduction, list(chapters.values()))
    portable = pages.chapter_pages() | {
        f"data/{name}.json": steps.json(table).encode() for name, table in tables.items()
    }
    return Site(
        portable | pages.hosted_pages() | {".nojekyll": b""}, partial(packages.downloads, pages, portable)
    )
