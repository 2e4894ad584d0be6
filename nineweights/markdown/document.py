"""A parsed chapter. Parsing is cached, so an edit costs only the chapter that changed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from nineweights.cache import Cache
from nineweights.markdown.front_matter import read_front_matter
from nineweights.markdown.holes import Hole
from nineweights.problems import FileError, Problems
from nineweights.sources import read_text


class Document(NamedTuple):
    slug: str
    path: Path
    title: str
    title_anchor: str
    lead: str
    """The first paragraph, which also describes the chapter on the contents page."""
    body: str
    holes: dict[int, Hole]
    """Those that the text really uses, in reading order."""
    anchors: list[str]
    glossary: dict[str, str]
    teaching: dict[str, Any]
    """What its front matter tells lecturers. See `FrontMatter`."""
    word_count: int
    """Of its running text, without folds and formulas."""
    language: str = ""
    """The tag from its front matter. Empty for a chapter in the course's language."""
    draft: bool = False

    def holes_of(self, kind: str) -> Iterator[tuple[int, Hole]]:
        return ((index, hole) for index, hole in self.holes.items() if hole.kind == kind)


def _parse(source: str) -> dict[str, Any]:
    from nineweights.markdown.parser import parse  # Slow to import.

    return parse(source)


def _stand_in(path: Path) -> str:
    """For a file that is not UTF-8. If it is a draft, that must still be known."""
    front_matter = read_front_matter(path.read_text(encoding="utf-8-sig", errors="replace"))
    return f"---\ntitle: Unreadable\ndraft: {front_matter.draft}\n---"


def load_document(slug: str, path: Path, cache: Cache, problems: Problems) -> Document:
    try:
        source = read_text(path)
    except FileError as error:
        problems.add(path, error.line, error.message)
        source = _stand_in(path)
    parsed = cache.remember(["document", source], lambda: _parse(source))
    for line, message in parsed.pop("problems"):
        problems.add(path, line, message)
    holes = {index: Hole(*hole) for index, hole in parsed.pop("holes")}
    return Document(slug, path, holes=holes, **parsed)
