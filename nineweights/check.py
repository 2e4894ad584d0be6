"""The first stage of a build: reads a course, finds its mistakes, and plans what must be computed."""

from dataclasses import replace

from nineweights.cache import Cache
from nineweights.chapters.exercises import check_names
from nineweights.chapters.expressions import read_expressions
from nineweights.chapters.files import find_pictures
from nineweights.chapters.links import resolve_links
from nineweights.chapters.placements import place_figures
from nineweights.chapters.syllabus import check_builds_on
from nineweights.chapters.uses import check_uses
from nineweights.course import Course, load_course
from nineweights.figures.catalogue import built_in_type, figure_names
from nineweights.markdown.document import Document, load_document
from nineweights.overrides import check_overrides
from nineweights.plan import Plan
from nineweights.problems import Problems
from nineweights.settings.chapters import CONTENTS
from nineweights.site.templates import Templates
from nineweights.sources import Sources


def _published_documents(course: Course, cache: Cache, problems: Problems) -> dict[str, Document]:
    """A draft is left out, and so are its mistakes."""
    paths = ({CONTENTS: course.introduction} if course.introduction else {}) | course.chapters
    documents = {}
    for slug, path in paths.items():
        found = Problems()
        document = load_document(slug, path, cache, found)
        if not document.draft:
            documents[slug] = document
            problems.extend(found)
    if course.chapters and not documents.keys() - {CONTENTS}:
        first = next(iter(course.chapters.values()))
        problems.add(first, 0, "every chapter is a draft. Remove `draft: true` from at least one.")
    return documents


def check(sources: Sources, cache: Cache, problems: Problems) -> Plan:
    """It runs nothing slow, and none of the lecturer's code."""
    course = load_course(sources, problems)
    documents = _published_documents(course, cache, problems)
    course = replace(
        course,
        chapters={slug: path for slug, path in course.chapters.items() if slug in documents},
        introduction=course.introduction if CONTENTS in documents else None,
    )
    check_names(list(documents.values()), problems)
    check_builds_on(documents.values(), sources, problems)
    check_overrides(sources, Templates(sources, cache, course), cache, problems)
    placements = place_figures(list(documents.values()), sources, problems)
    expressions = {slug: read_expressions(text, course, cache, problems) for slug, text in documents.items()}
    quoted = {
        quote.namespace.replace("_", "-")
        for chapter in expressions.values()
        for expression in chapter.values()
        for quote in expression.quotes
    }
    shown = {placed.name for placed in placements.values() if placed.origin is None}
    own = {placed.name for placed in placements.values() if placed.origin is not None}
    plan = Plan(
        course,
        documents,
        placements,
        built_in_types={
            name: built_in_type(name, course.settings)
            for name in figure_names()
            if name in shown or name in quoted - own
        },
        expressions=expressions,
        links=resolve_links(documents, placements, sources, problems),
        pictures=find_pictures(documents, sources, problems),
    )
    check_uses(plan, plan.built_in_types, problems)
    return plan
