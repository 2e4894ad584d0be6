"""The page for lecturers: what each chapter is for, and its slides, package and figures to take away."""

import re
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from nineweights.chapters.chapter import Chapter, DrawnFigure
from nineweights.chapters.routes import Route
from nineweights.recipes import Recipe
from nineweights.site.embeds import Frame, embed_path, embed_title, frame_for
from nineweights.site.keys import Keys
from nineweights.site.packages import package_path
from nineweights.site.pages import Entry, Pages
from nineweights.site.wrapper import Shell, Wrapper

_SHELL = Shell("#page/lecturers.js", ("print", "embed", "lecturers"), runs_figures=False)
_PLACEHOLDER = "https://YOUR-SITE/"
_HEADING = re.compile(r"<h[23]\b[^>]*>(.*?)</h[23]>", re.DOTALL)
_LINK_OR_ID = re.compile(r'</?a\b[^>]*>| id="[^"]*"(?=[^<>]*>)')
_FOR_USE_ONLY = re.compile(r' (?:aria-label|data-set|title)="[^"]*"(?=[^<>]*>)')
"""Attributes that do nothing in a miniature, which is inert and hidden from screen readers."""


class Embed(NamedTuple):
    figure: DrawnFigure
    path: str
    title: str
    heading: Markup
    """Of the section that it is in, if any."""
    caption: Markup
    prompts: list[Markup]
    credits: list[str]
    frame: Frame
    miniature: Markup


class Listing(NamedTuple):
    chapter: Chapter
    entry: Entry
    steps: list[Markup]
    """The headings of its sections with a figure or, if there are none, of all."""
    builds_on: list[Entry]
    package: str
    embeds: list[Embed]


def _out_of_its_chapter(html: str) -> Markup:
    """Its phrases and footnotes would have nothing to lead to."""
    return Markup(_LINK_OR_ID.sub("", html))


def _headings(chapter: Chapter) -> tuple[list[Markup], dict[str, Markup]]:
    """All of them, and the one above each figure, by its anchor."""
    headings: list[Markup] = []
    above: dict[str, Markup] = {}
    for part in chapter.parts:
        if isinstance(part, str):
            headings += [_out_of_its_chapter(heading) for heading in _HEADING.findall(part) if heading]
        elif headings:
            above[part.block.placed.anchor] = headings[-1]
    return headings, above


def _listing(chapter: Chapter, pages: Pages) -> Listing:
    headings, above = _headings(chapter)
    embeds = [
        Embed(
            figure,
            embed_path(figure),
            embed_title(figure, pages),
            heading=above.get(figure.block.placed.anchor, Markup()),
            caption=_out_of_its_chapter(figure.block.caption),
            prompts=[_out_of_its_chapter(prompt) for prompt in figure.block.prompts],
            credits=pages.credits([figure]),
            frame=frame_for(figure),
            miniature=Markup(_FOR_USE_ONLY.sub("", figure.instrument)),
        )
        for figure in chapter.figures
    ]
    return Listing(
        chapter,
        pages.entries[chapter.slug],
        steps=list(dict.fromkeys(above.values())) or headings,
        builds_on=[pages.entries[slug] for slug in chapter.syllabus.builds_on],
        package=package_path(chapter.slug),
        embeds=embeds,
    )


def _page(pages: Pages, wrapper: Wrapper) -> bytes:
    course = pages.course
    listings = [_listing(pages.chapters[slug], pages) for slug in pages.entries]
    embeds = [embed for listing in listings for embed in listing.embeds]
    figures = [embed.figure for embed in embeds]
    groups = [
        (course.groups[name].title, package_path(name), [pages.entries[slug] for slug in slugs])
        for name, slugs in course.packages.items()
        if name in course.groups
    ]
    body = pages.render(
        "lecturers.html",
        **pages.around,
        listings=listings,
        groups=groups,
        embeds=embeds,
        site=course.url or _PLACEHOLDER,
        credits=pages.credits(figures),
    )
    title, lead = (course.language.text("page", key) for key in ("lecturers", "lecturers_lead"))
    return wrapper.page(body, Route.PAGE, title, lead, figures, _SHELL)


def _key(pages: Pages, keys: Keys) -> str:
    chapters = [pages.chapters[slug] for slug in pages.entries]
    facts = [
        (
            chapter.lead,
            chapter.syllabus,
            _headings(chapter),
            [exercise.name for exercise in chapter.exercises],
        )
        for chapter in chapters
    ]
    return keys.overview([figure for chapter in chapters for figure in chapter.figures], facts)


def lecturers_page(pages: Pages, wrapper: Wrapper, keys: Keys) -> Recipe:
    return Recipe(partial(_page, pages, wrapper), partial(_key, pages, keys))
