"""What each kind of file is made from. A build leaves a file alone while its key stays the same.

Whatever a built-in template comes to show must be added here; `tests/generator/test_rebuilding.py` compares
rebuilt sites with fresh ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from nineweights.cache import file_digest, text_digest
from nineweights.chapters.chapter import DrawnFigure
from nineweights.chapters.fill import Filler
from nineweights.markdown.holes import LECTURE_KINDS
from nineweights.site.pages import Pages
from nineweights.site.wrapper import Wrapper


def _is_template(name: str) -> bool:
    """The interface text is not: it is part of the course."""
    return name.startswith("templates/") and not name.startswith("templates/text/")


@dataclass(frozen=True)
class Keys:
    pages: Pages
    wrapper: Wrapper
    _contents: dict[str, str] = field(default_factory=dict)
    _figures: dict[str, str] = field(default_factory=dict)

    @cached_property
    def has_own_templates(self) -> bool:
        """They may show what ours do not."""
        return any(map(_is_template, self.wrapper.sources.own_theme_names))

    @cached_property
    def _everywhere(self) -> str:
        sources, chapters = self.wrapper.sources, self.pages.chapters.values()
        names = [name for name in sources.theme_names("") if name.endswith((".html", ".xml", ".js", ".css"))]
        # A course's template may include a file of any kind.
        others = [name for name in sources.own_theme_names if _is_template(name) and name not in names]
        return text_digest(
            self.wrapper.cache.generator_digest,
            self.pages.course,
            [(name, file_digest(sources.theme_path(name))) for name in others],
            any(chapter.attachments for chapter in chapters),
            [vars(entry) for entry in self.pages.entries.values()] if self.has_own_templates else "",
            *(part for name in names for part in (name, sources.theme(name))),
        )

    @cached_property
    def _around(self) -> str:
        """The menu, routes and glossary. An entry's `repr` holds only what a menu shows of it."""
        return text_digest(
            self._everywhere, self.pages.around, [chapter.terms for chapter in self.pages.chapters.values()]
        )

    def _figure(self, figure: DrawnFigure) -> str:
        if (name := figure.block.placed.id) not in self._figures:
            tables = [self.wrapper.tables[table].key for table in figure.block.type.tables]
            self._figures[name] = text_digest(figure.html, tables)
        return self._figures[name]

    def _content(self, slug: str) -> str:
        if slug not in self._contents:
            chapter = self.pages.chapters[slug]
            texts = (
                chapter.title,
                chapter.title_id,
                chapter.lead,
                chapter.body,
                chapter.cover,
                chapter.language,
            )
            self._contents[slug] = text_digest(*texts, chapter.syllabus, *map(self._figure, chapter.figures))
        return self._contents[slug]

    def chapters(self, slugs: Iterable[str]) -> str:
        """For a page or package that holds these."""
        return text_digest(self._around, *map(self._content, slugs))

    def embed(self, figure: DrawnFigure) -> str:
        return text_digest(self._everywhere, self._figure(figure), self.pages.entries[figure.block.placed.slug])

    def deck(self, filler: Filler) -> str:
        document = filler.document
        blocks = [hole.details for kind in LECTURE_KINDS for _, hole in document.holes_of(kind)]
        filled = [filler.fill(text) for block in blocks for text in block.values()]
        return text_digest(self._everywhere, self._content(document.slug), document.body, document.holes, *filled)

    def overview(self, figures: Iterable[DrawnFigure], facts: object) -> str:
        """For a page that shows figures and some facts of all chapters, but not their text."""
        if self.has_own_templates:
            return self.chapters(self.pages.chapters)
        return text_digest(self._around, facts, *map(self._figure, figures))
