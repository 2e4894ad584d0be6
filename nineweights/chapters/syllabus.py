"""What a lecturer needs to plan with a chapter. What its front matter omits is read off its text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nineweights.chapters.links import FigureTarget, PlaceTarget, Target
from nineweights.markdown.document import Document
from nineweights.plan import Plan
from nineweights.problems import Problems, suggest
from nineweights.settings.chapters import chapter_slug, known_chapters
from nineweights.sources import Sources

_WORDS_A_MINUTE, _MINUTES_A_FIGURE, _MINUTES_AN_EXERCISE = 150, 1.5, 3


class Syllabus(NamedTuple):
    aims: Sequence[str] = ()
    builds_on: Sequence[str] = ()
    """Slugs of published chapters, in reading order."""
    minutes: int = 0


def check_builds_on(documents: Iterable[Document], sources: Sources, problems: Problems) -> None:
    named = [(text, line, name) for text in documents for line, name in text.teaching.get("builds_on", [])]
    known = known_chapters(sources) if named else set()
    for document, line, name in named:
        if (slug := chapter_slug(name)) not in known:
            advice = suggest(slug, sorted(known))
            problems.add(document.path, line, f"there is no chapter `{name}` in content/. {advice}")


def _minutes(document: Document) -> int:
    figures, exercises = (len(list(document.holes_of(kind))) for kind in ("figure", "exercise"))
    reading = document.word_count / _WORDS_A_MINUTE
    return 5 * max(1, round((reading + _MINUTES_A_FIGURE * figures + _MINUTES_AN_EXERCISE * exercises) / 5))


def _builds_on(document: Document, links: Mapping[int, Target], slugs: list[str]) -> list[str]:
    if "builds_on" in document.teaching:
        named = {chapter_slug(name) for _, name in document.teaching["builds_on"]}
        return [slug for slug in slugs if slug in named - {document.slug}]
    linked = {target.slug for target in links.values() if isinstance(target, PlaceTarget)}
    linked |= {target.placed.slug for target in links.values() if isinstance(target, FigureTarget)}
    return [slug for slug in slugs[: slugs.index(document.slug)] if slug in linked]


def syllabus_of(document: Document, plan: Plan) -> Syllabus:
    if document.slug not in plan.course.chapters:
        return Syllabus()
    return Syllabus(
        aims=[aim for _, aim in document.teaching.get("aims", [])],
        builds_on=_builds_on(document, plan.links[document.slug], list(plan.course.chapters)),
        minutes=document.teaching.get("minutes") or _minutes(document),
    )
