"""What each kind of file is made from. A build leaves a file alone while its key stays the same.

Whatever a built-in template comes to show must be added here; `tests/generator/test_rebuilding.py` compares
rebuilt sites with fresh ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from nineweights.cache import text_digest
from nineweights.chapters.chapter import DrawnFigure
from nineweights.chapters.fill import Filler
from nineweights.markdown.holes import LECTURE_KINDS
from nineweights.settings.chapters import CONTENTS
from nineweights.site.pages import Pages
from nineweights.site.templates import is_template
from nineweights.site.wrapper import Wrapper


def _keys_of(figures: Iterable[DrawnFigure]) -> list[str]:
    return [figure.key for figure in figures]


@dataclass(frozen=True)
class Keys:
    pages: Pages
    wrapper: Wrapper
    _contents: dict[str, str] = field(default_factory=dict)

    @cached_property
    def has_own_templates(self) -> bool:
        """They may show what ours do not."""
        return any(map(is_template, self.wrapper.sources.own_theme_names))

    @cached_property
    def _everywhere(self) -> str:
        sources, chapters = self.wrapper.sources, self.pages.chapters.values()
        names = [name for name in sources.theme_names("static/") if name.endswith((".js", ".css"))]
        return text_digest(
            self.wrapper.cache.generator_digest,
            self.wrapper.templates.key,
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

    def _content(self, slug: str) -> str:
        if slug not in self._contents:
            chapter = self.pages.chapters[slug]
            head = chapter.title, chapter.title_id, chapter.lead, chapter.cover, chapter.language
            body = (part if isinstance(part, str) else part.key for part in chapter.parts)
            self._contents[slug] = text_digest(*head, chapter.syllabus, *body, *_keys_of(chapter.figures))
        return self._contents[slug]

    def chapters(self, slugs: Iterable[str]) -> str:
        """For a page or package that holds these."""
        return text_digest(self._around, *map(self._content, slugs))

    def sheet(self, slug: str) -> str:
        """For a chapter's sheet or page. The contents also show every chapter's card and credits."""
        if slug != CONTENTS:
            return self.chapters([slug])
        cards = [part for entry in self.pages.entries.values() for part in vars(entry).values()]
        figures = [figure for chapter in self.pages.chapters.values() for figure in chapter.figures]
        return self.overview(figures, text_digest(self._content(CONTENTS), *cards))

    def embed(self, figure: DrawnFigure) -> str:
        return text_digest(self._everywhere, figure.key, self.pages.entries[figure.block.placed.slug])

    def deck(self, filler: Filler) -> str:
        document = filler.document
        blocks = [hole.details for kind in LECTURE_KINDS for _, hole in document.holes_of(kind)]
        filled = [filler.fill(text) for block in blocks for text in block.values()]
        return text_digest(
            self._everywhere, self._content(document.slug), document.body, document.holes, *filled
        )

    def overview(self, figures: Iterable[DrawnFigure], facts: object) -> str:
        """For a page that shows figures and some facts of all chapters, but not their text."""
        if self.has_own_templates:
            return self.chapters(self.pages.chapters)
        return text_digest(self._around, facts, *_keys_of(figures))
