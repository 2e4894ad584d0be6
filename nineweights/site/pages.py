"""The pages of a course: chapters, contents, the single file, and excerpts of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from nineweights.chapters.chapter import Chapter, DrawnFigure
from nineweights.chapters.routes import Route, address, follow, sheet_id, without_links_beyond
from nineweights.course import Course
from nineweights.names import slugify
from nineweights.settings.chapters import CONTENTS
from nineweights.site.outline import offered_routes, parts
from nineweights.site.templates import Templates
from nineweights.site.wrapper import Shell, Wrapper

_GLOSSARY = "glossary:"
"""Its id in every kind of page. No heading's anchor and no slug ends in a colon."""
_ROUTES = "routes:"
_WITH_CONTENTS, _SCORM = Shell(has_contents=True), Shell(has_contents=True, scorm=True)


@dataclass(frozen=True)
class Entry:
    """A chapter, as menus and the contents page show it. Its `repr` is what a menu shows."""

    number: int
    title: str
    blurb: str = field(repr=False)
    href: str
    cover: Markup = field(repr=False)
    exercises: str = field(repr=False)
    language: str


def _entry(number: int, chapter: Chapter) -> Entry:
    return Entry(
        number,
        title=chapter.title.striptags(),
        blurb=chapter.lead.striptags(),
        href=address(chapter.slug),
        cover=chapter.cover,
        exercises=" ".join(exercise.setup["key"] for exercise in chapter.exercises),
        language=chapter.language,
    )


class Pages:
    def __init__(
        self, course: Course, chapters: dict[str, Chapter], templates: Templates, wrapper: Wrapper
    ) -> None:
        """`chapters` are by slug, the contents page first."""
        self.course = course
        self.render = templates.render
        self._wrapper = wrapper
        self.chapters = chapters
        self._figures = [figure for chapter in chapters.values() for figure in chapter.figures]
        self.entries = {
            slug: _entry(number, chapters[slug]) for number, slug in enumerate(course.chapters, 1)
        }
        terms = [term for chapter in chapters.values() for term in chapter.terms]
        self._glossary = sorted(terms, key=lambda term: slugify(term.name))
        self.around = {
            "entries": list(self.entries.values()),
            "included": list(self.entries.values()),
            "home": address(CONTENTS),
            "glossary_href": address(CONTENTS, _GLOSSARY, unique=True) if terms else "",
            "parts": parts(course.outline, self.entries),
            "routes": offered_routes(course.outline, self.entries, terms),
            "routes_id": _ROUTES,
            "routes_href": address(CONTENTS, _ROUTES, unique=True),
            "outline_language": chapters[CONTENTS].language,
        }

    def credits(self, figures: list[DrawnFigure]) -> list[str]:
        types = [figure.block.type for figure in figures]
        # Our own pictures are credited in the interface text, under the figure's name or its table's.
        built_in = [figure.block.type for figure in figures if not figure.block.placed.origin]
        sections = [*(kind.name for kind in built_in), *(table for kind in built_in for table in kind.tables)]
        ours = [self.course.language.sections.get(section, {}).get("credit", "") for section in sections]
        pictures = [picture for kind in types for picture in kind.credited]
        theirs = [f"{picture.title}: {picture.credit}" for picture in pictures if picture.credit]
        theirs += [line for kind in types for line in kind.credits]
        # Line by line, so that a picture that two figures share is credited once.
        return list(dict.fromkeys([*(line for credit in ours for line in credit.splitlines()), *theirs]))

    def _sheet(self, slug: str, downloads: bool = False, **around: object) -> Markup:
        """A chapter or the contents, between its header and its credits."""
        chapter = self.chapters[slug]
        render = partial(self.render, **self.around | around, chapter=chapter, sheet_id=sheet_id(slug))
        if slug == CONTENTS:
            return render(
                "contents.html",
                credits=self.credits(self._figures),
                downloads=downloads,
                glossary=self._glossary,
                glossary_id=_GLOSSARY,
            )
        return render("chapter.html", credits=self.credits(chapter.figures), entry=self.entries[slug])

    def chapter(self, slug: str) -> bytes:
        entry = self.entries[slug]
        title = f"{entry.title} · {self.course.title}"
        return self._wrapper.page(
            self._sheet(slug), Route.PAGE, title, entry.blurb, self.chapters[slug].figures, Shell()
        )

    def contents(self) -> bytes:
        introduction, body = self.chapters[CONTENTS], self._sheet(CONTENTS, downloads=True)
        return self._wrapper.page(
            body,
            Route.PAGE,
            self.course.title,
            introduction.lead.striptags(),
            introduction.figures,
            _WITH_CONTENTS,
        )

    def single_files(self, key_of: Callable[[str], str]) -> list[bytes]:
        """The plain one, and the SCORM package's. `key_of` names all that a sheet is made from."""

        def sheet(slug: str) -> str:
            return follow(self._sheet(slug), Route.SINGLE_FILE)

        remember = self._wrapper.cache.remember
        return self._wrapper.pages(
            (remember(["sheet", slug, key_of(slug)], partial(sheet, slug)) for slug in self.chapters),
            Route.SINGLE_FILE,
            self.course.title,
            self.chapters[CONTENTS].lead.striptags(),
            self._figures,
            [_WITH_CONTENTS, _SCORM],
        )

    def excerpt(self, title: str, slugs: list[str]) -> bytes:
        """Some chapters as a SCORM package's page. They keep their numbers, and the whole glossary."""
        included = [self.entries[slug] for slug in slugs]
        figures = [figure for slug in slugs for figure in self.chapters[slug].figures]
        glossary_href = f"#{_GLOSSARY}" if self._glossary else ""
        own_parts = parts(self.course.outline, dict(zip(slugs, included, strict=True)))
        sheets = [
            self._sheet(slug, included=included, glossary_href=glossary_href, parts=own_parts, routes=[])
            for slug in slugs
        ]
        contents = self.render(
            "package.html",
            title=title,
            included=included,
            sheet_id=sheet_id(CONTENTS),
            credits=self.credits(figures),
            glossary=self._glossary,
            glossary_id=_GLOSSARY,
        )
        # The first sheet is the one that opens, and a single chapter needs no page before it.
        sheets = [*sheets, contents] if len(slugs) == 1 else [contents, *sheets]
        body = without_links_beyond("".join(sheets), slugs, CONTENTS)
        return self._wrapper.page(body, Route.SINGLE_FILE, title, included[0].blurb, figures, _SCORM)
