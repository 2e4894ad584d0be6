"""The last stage of a build: chapters, pages and packages, from the plan and its results."""

import functools
from functools import partial

from markupsafe import escape

from nineweights.cache import Cache
from nineweights.chapters.chapter import Chapter
from nineweights.chapters.fill import Filler
from nineweights.plan import Plan, Results
from nineweights.problems import Problems
from nineweights.recipes import Recipe, Site
from nineweights.settings.chapters import CONTENTS
from nineweights.site import packages, slides
from nineweights.site.blocks import Blocks
from nineweights.site.embeds import embeds
from nineweights.site.keys import Keys
from nineweights.site.lecturers import lecturers_page
from nineweights.site.pages import Pages
from nineweights.site.templates import Templates
from nineweights.site.views import Views
from nineweights.site.wrapper import Wrapper
from nineweights.sources import Sources

_NO_JEKYLL = ".nojekyll"
"""This empty file tells GitHub Pages to publish the site as it is."""


def file_names(plan: Plan) -> list[str]:
    """What `render` will make, known before anything is computed."""
    pages = [*plan.course.chapters, CONTENTS, "lecturers", *(f"embed/{name}" for name in plan.placements)]
    pages += [f"slides/{slug}" for slug in plan.course.chapters]
    tables = [*plan.built_in_tables, *plan.python_figures]
    return [
        *(f"{page}.html" for page in pages),
        *(f"data/{name}.json" for name in tables),
        *packages.file_names(plan.course),
    ]


def render(plan: Plan, results: Results, sources: Sources, cache: Cache, problems: Problems) -> Site:
    course = plan.course
    templates = Templates(sources, cache, course)
    chapters = {CONTENTS: Chapter(CONTENTS, course.language.tag, title=escape(course.title))}
    with Views(results.tables, course.language, sources, cache) as views:
        blocks = Blocks(course, results.tables, sources, cache, templates, views)
        for slug, document in plan.documents.items():
            chapters[slug] = Filler(document, plan, results, problems).chapter(blocks)
    # A computed number may not suit the option that it went into.
    problems.report()

    wrapper = Wrapper(course, results.tables, list(chapters.values()), sources, cache, templates)
    pages = Pages(course, chapters, templates, wrapper)
    keys, chapter_page = Keys(pages, wrapper), functools.cache(pages.chapter)
    fillers = [Filler(plan.documents[slug], plan, results, problems) for slug in course.chapters]
    also_in_zip: Site = {
        f"{slug}.html": Recipe(partial(chapter_page, slug), partial(keys.sheet, slug))
        for slug in course.chapters
    }
    also_in_zip |= slides.decks(fillers, pages, wrapper, keys)
    for name, table in results.tables.items():
        also_in_zip[f"data/{name}.json"] = Recipe(table.json.encode, partial(str, table.key))
    downloads = packages.downloads(pages, also_in_zip, keys)
    hosted: Site = {
        "index.html": Recipe(pages.contents, partial(keys.sheet, CONTENTS)),
        "lecturers.html": lecturers_page(pages, wrapper, keys),
    }
    return downloads | embeds(pages, wrapper, keys) | hosted | also_in_zip | {_NO_JEKYLL: lambda: b""}
