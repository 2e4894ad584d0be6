"""Assembles pages, each with the styles, scripts, tables and font that it uses, and no others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from nineweights.cache import Cache, to_json
from nineweights.chapters.figures import definition
from nineweights.chapters.fill import Chapter, FigureBlock
from nineweights.chapters.maths import font_face
from nineweights.chapters.routes import Route, address, follow, sheet_id
from nineweights.course import CONTENTS, Course
from nineweights.site.accent import accent_css
from nineweights.site.blocks import Blocks
from nineweights.site.scripts import link, stylesheet
from nineweights.site.templates import Templates, script_json
from nineweights.sources import Sources
from nineweights.steps import Steps

_STYLES = [
    f"style/{name}.css" for name in ("page", "prose", "contents", "figure", "parts", "chart", "exercise")
]


@dataclass(frozen=True)
class Entry:
    """A chapter, as menus and the contents page show it."""

    slug: str
    number: int
    title: str
    blurb: str
    href: str
    cover: Markup
    exercises: str


@dataclass(frozen=True)
class Pages:
    course: Course
    sources: Sources
    cache: Cache
    steps: Steps
    templates: Templates
    blocks: Blocks
    introduction: Chapter
    chapters: list[Chapter]

    @cached_property
    def _entries(self) -> list[Entry]:
        entries = []
        for number, chapter in enumerate(self.chapters, 1):
            covers = [
                *(self.blocks.covers[figure.placed.id] for figure in chapter.figures),
                *chapter.pictures,
            ]
            entries.append(
                Entry(
                    chapter.slug,
                    number,
                    chapter.title.striptags(),
                    chapter.lead.striptags(),
                    address(chapter.slug),
                    next(filter(None, covers), Markup()),
                    " ".join(exercise.setup["key"] for exercise in chapter.exercises),
                )
            )
        return entries

    @cached_property
    def _all(self) -> list[Chapter]:
        return [self.introduction, *self.chapters]

    @cached_property
    def _font(self) -> str:
        return font_face(
            [part for chapter in self._all for part in (chapter.title, chapter.lead, chapter.body)],
            self.cache,
        )

    def _credits(self, figures: list[FigureBlock]) -> list[str]:
        names = dict.fromkeys(figure.placed.name for figure in figures)
        sections = [*names, *(table for name in names for table in self.blocks.tables(name))]
        ours = [self.course.language.sections.get(section, {}).get("credit", "") for section in sections]
        pictures = [picture for name in names for picture in definition(name).credited(self.course.settings)]
        theirs = [f"{picture.title}: {picture.credit}" for picture in pictures if picture.credit]
        # Line by line, so that a picture that two figures share is credited once.
        return list(dict.fromkeys([*(line for credit in ours for line in credit.splitlines()), *theirs]))

    def _sheet(self, chapter: Chapter, downloads: bool) -> Markup:
        """A chapter or the contents, between its header and its credits."""
        shared = {
            "chapter": chapter,
            "entries": self._entries,
            "home": address(CONTENTS),
            "sheet_id": sheet_id(chapter.slug),
        }
        if chapter is self.introduction:
            credits = self._credits([figure for other in self._all for figure in other.figures])
            return self.templates.render("contents.html", **shared, credits=credits, downloads=downloads)
        entry = next(entry for entry in self._entries if entry.slug == chapter.slug)
        return self.templates.render(
            "chapter.html", **shared, entry=entry, credits=self._credits(chapter.figures)
        )

    @cached_property
    def _sheets(self) -> dict[str, Markup]:
        return {chapter.slug: self._sheet(chapter, downloads=False) for chapter in self._all}

    def _document(
        self, body: str, figures: list[FigureBlock], route: Route, scorm: bool = False, **head: Any
    ) -> bytes:
        names = list(dict.fromkeys(figure.placed.name for figure in figures))
        tables = {name: table for figure in names for name, table in self.blocks.tables(figure).items()}
        page = {
            "course": self.course.id,
            "language": self.course.language.excerpt(["exercise", *names]),
            "exercises": [
                exercise.setup["key"] for chapter in self._all if scorm for exercise in chapter.exercises
            ],
            "chapters": [chapter.slug for chapter in self.chapters if scorm],
        }
        data = {"page": to_json(page)} | {
            f"table-{name}": self.steps.json(table) for name, table in tables.items()
        }
        modules = ["#page/main.js", *["#page/scorm.js"] * scorm, *(f"#figures/{name}.js" for name in names)]
        styles = [*_STYLES, *(f"figures/{name}.css" for name in names), "style/print.css", "custom.css"]
        css = (
            accent_css(self.course.accent) + stylesheet(self.sources, styles) + self._font * ("<math" in body)
        )
        html = self.templates.render(
            "base.html",
            **head,
            kind=route.name.lower(),
            body=Markup(follow(body, route)),
            css=Markup(css),
            data={name: script_json(json) for name, json in data.items()},
            script=Markup(
                link(self.sources, modules, f'load("#page/main.js").start(load, {to_json(scorm)})')
            ),
        )
        return html.encode()

    def _front(self) -> dict[str, Any]:
        return {
            "title": self.course.title,
            "description": self.introduction.lead.striptags() or self.course.title,
        }

    def book(self, scorm: bool) -> bytes:
        figures = [figure for chapter in self._all for figure in chapter.figures]
        return self._document("".join(self._sheets.values()), figures, Route.BOOK, scorm, **self._front())

    def chapter_pages(self) -> dict[str, bytes]:
        return {
            f"{chapter.slug}.html": self._document(
                self._sheets[chapter.slug],
                chapter.figures,
                Route.PAGE,
                title=f"{entry.title} · {self.course.title}",
                description=entry.blurb or entry.title,
            )
            for chapter, entry in zip(self.chapters, self._entries, strict=True)
        }

    def hosted_pages(self) -> dict[str, bytes]:
        """The contents with its downloads, the page for lecturers, and each figure alone."""
        contents = self._sheet(self.introduction, downloads=True)
        pages = {
            "index.html": self._document(contents, self.introduction.figures, Route.PAGE, **self._front())
        }
        embeds = []
        for chapter, entry in zip(self.chapters, self._entries, strict=True):
            for figure in chapter.figures:
                placed = figure.placed
                label = self.course.language.text("page", "figure_number", number=placed.number)
                title = f"{label}: {entry.title}"
                body = self.templates.render(
                    "embed.html",
                    figure=self.blocks.figures[placed.id],
                    title=title,
                    entry=entry,
                    credits=self._credits([figure]),
                )
                description = figure.caption.striptags() or title
                pages[f"embed/{placed.id}.html"] = self._document(
                    body, [figure], Route.EMBED, title=title, description=description
                )
                pages.setdefault(f"embed/{placed.name}.html", pages[f"embed/{placed.id}.html"])
                embeds.append({"path": f"embed/{placed.id}.html", "title": title})
        body = self.templates.render(
            "lecturers.html", embeds=embeds, entries=self._entries, home=address(CONTENTS)
        )
        title, description = (
            self.course.language.text("page", key) for key in ("lecturers", "lecturers_lead")
        )
        return pages | {
            "lecturers.html": self._document(body, [], Route.PAGE, title=title, description=description)
        }
