"""Where each link in a chapter leads: to the web, a chapter, a heading, a figure or a file."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from nineweights.chapters.files import find_file
from nineweights.chapters.placements import Placement, figures_by_chapter
from nineweights.errors import UserError
from nineweights.markdown.document import Document
from nineweights.pictures.embedding import attachment_step
from nineweights.problems import Problems, suggest
from nineweights.settings.chapters import CONTENTS, MARKDOWN_SUFFIXES, chapter_slug, known_chapters
from nineweights.sources import Sources
from precompute.step import Step

_WEB = re.compile(r"(https?:)?//|mailto:|tel:", re.IGNORECASE)


class WebTarget(NamedTuple):
    address: str


class FileTarget(NamedTuple):
    written: str
    path: Path
    step: Step


class PlaceTarget(NamedTuple):
    """A chapter, or a heading or an exercise in one."""

    slug: str
    anchor: str = ""
    is_block: bool = False


class FigureTarget(NamedTuple):
    placed: Placement
    options: dict[str, str]
    """With any, the link is a phrase: it sets the figure."""


class LeftOutTarget(NamedTuple):
    """A chapter that the course does not publish. The link becomes plain text."""

    slug: str


Target = WebTarget | FileTarget | PlaceTarget | FigureTarget | LeftOutTarget


def block_anchors(document: Document, figures: Mapping[str, Placement]) -> list[str]:
    """The ids of a chapter's figures and exercises."""
    anchors = [placed.anchor for placed in figures.values()]
    return anchors + [f"exercise-{hole.text}" for _, hole in document.holes_of("exercise")]


@dataclass(frozen=True)
class _Resolver:
    documents: Mapping[str, Document]
    placements: Mapping[str, Placement]
    sources: Sources

    @cached_property
    def _left_out(self) -> set[str]:
        return known_chapters(self.sources) - set(self.documents)

    @cached_property
    def _figures(self) -> dict[str, dict[str, Placement]]:
        return figures_by_chapter(self.placements, self.documents)

    def resolve(self, written: str, origin: Document) -> Target:
        """Raises UserError."""
        if _WEB.match(written):
            return WebTarget(f"https:{written}" if written.startswith("//") else written)
        if re.match(r"[a-zA-Z][\w+.-]*:", written):
            raise UserError(f"cannot link to `{written}`. Use an https: address, or a file in content/.")
        path, _, fragment = written.partition("#")
        path = unquote(path.removesuffix("?raw=true"))
        anchor, _, query = fragment.partition("?")
        if path and self._is_attachment(path, origin):
            file = find_file(path, origin, self.sources)
            return FileTarget(path, file, attachment_step(file))
        slug = self._chapter_at(path, origin) if path else origin.slug
        if slug in self._left_out:
            return LeftOutTarget(slug)
        if slug not in self.documents and (slug != CONTENTS or anchor):
            names = [
                text.path.relative_to(self.sources.content).as_posix() for text in self.documents.values()
            ]
            raise UserError(f"the link `{path}` leads to no chapter. {suggest(slug + '.md', names)}")
        return self._within(slug, unquote(anchor), dict(parse_qsl(query, keep_blank_values=True)))

    def _is_attachment(self, path: str, origin: Document) -> bool:
        """Never Markdown, whose comments and hidden solutions would go to the students with it."""
        suffix = posixpath.splitext(path)[1].lower()
        if suffix in ("", ".html"):
            return self.sources.find(path, origin.path.parent) is not None
        return suffix not in MARKDOWN_SUFFIXES

    def _chapter_at(self, path: str, origin: Document) -> str:
        """A path counts from the chapter's own folder or, if nothing is there, from content/."""
        folder = origin.path.parent.relative_to(self.sources.root).as_posix()
        paths = [posixpath.join("/", start, path.replace("\\", "/")) for start in (folder, "content")]
        inside = [full for full in map(posixpath.normpath, paths) if f"{full}/".startswith("/content/")]
        if not inside:
            raise UserError(
                f"the link `{path}` leads out of content/, and Markdown is never published as a download. "
                "Move the file into content/, or link to a PDF of it."
            )
        slugs = [chapter_slug(full.removeprefix("/content").lstrip("/") or CONTENTS) for full in inside]
        return next((slug for slug in slugs if slug in self.documents or slug in self._left_out), slugs[-1])

    def _within(self, slug: str, anchor: str, options: dict[str, str]) -> Target:
        document = self.documents.get(slug)
        if not anchor or not document or (anchor == "top" and anchor not in document.anchors):
            return PlaceTarget(slug)
        figures = {f"figure-{name}": placed for name, placed in self._figures[slug].items()}
        if anchor in figures:
            return FigureTarget(figures[anchor], options)
        blocks = block_anchors(document, figures)
        known = [*document.anchors, *blocks]
        found = next((name for name in (anchor, anchor.lower()) if name in known), None)
        if found is not None and not options:
            return PlaceTarget(slug, found, is_block=found in blocks)
        advice = suggest(anchor, dict.fromkeys([*figures, *known]))
        if not options and not anchor.startswith("figure-"):
            raise UserError(f"{document.path.name} has no heading `#{anchor}`. {advice}")
        if elsewhere := self.placements.get(anchor.removeprefix("figure-")):
            advice = f"Did you mean `{elsewhere.slug}.md#{anchor}`?"
        raise UserError(f"{document.path.name} has no figure `#{anchor}`. {advice}")


def resolve_links(
    documents: Mapping[str, Document],
    placements: Mapping[str, Placement],
    sources: Sources,
    problems: Problems,
) -> dict[str, dict[int, Target]]:
    """By chapter and hole."""
    resolver = _Resolver(documents, placements, sources)
    targets: dict[str, dict[int, Target]] = {slug: {} for slug in documents}
    for slug, document in documents.items():
        for index, hole in document.holes_of("link"):
            with problems.at(document.path, hole.line):
                targets[slug][index] = resolver.resolve(hole.text, document)
    return targets
