"""Where a course places its figures, and under which ids and numbers."""

import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from nineweights.chapters.files import find_file
from nineweights.errors import UserError
from nineweights.figures.catalogue import figure_names
from nineweights.markdown.document import Document
from nineweights.names import identifier, slugify
from nineweights.problems import Problems, suggest
from nineweights.settings.chapters import CONTENTS
from nineweights.sources import Sources


class Origin(NamedTuple):
    """Where a Python figure is defined."""

    file: Path
    variable: str = "figure"

    def __str__(self) -> str:
        suffix = "" if self.variable == "figure" else f":{self.variable}"
        return f"{self.file.parent.name}/{self.file.name}{suffix}"


class Placement(NamedTuple):
    name: str
    id: str
    """Unique in the course: the name, unless the block gives another or the figure has been used before."""
    slug: str
    number: str
    hole: int
    origin: Origin | None
    """Nothing if it is built in."""
    is_part: bool
    """Whether the block shows only some of the figure's panels."""

    @property
    def anchor(self) -> str:
        return f"figure-{self.id}"


def _identify(written: str, document: Document, sources: Sources) -> tuple[str, Origin | None]:
    """The name and the origin of the figure that a block asks for."""
    if written in figure_names():
        return written, None
    parts = re.fullmatch(r"(?P<file>.*\.py)(:(?P<variable>[\w-]+))?", written, re.IGNORECASE)
    if not parts:
        stem, colon, variable = written.partition(":")
        has_file = sources.find(f"{stem}.py", document.path.parent)
        advice = (
            f"Did you mean `{stem}.py{colon}{variable}`?" if has_file else suggest(written, figure_names())
        )
        raise UserError(f"unknown figure `{written}`. {advice}")
    path = find_file(parts["file"], document, sources)
    origin = Origin(path.parent.resolve() / path.name, (parts["variable"] or "figure").replace("-", "_"))
    called = path.stem if origin.variable == "figure" else origin.variable.replace("_", "-")
    if slugify(called) in ("", "course"):
        raise UserError(f"a figure cannot be called `{called}`. Rename {written}.")
    return slugify(called), origin


def _check_name(name: str, origin: Origin | None, origins: dict[str, Origin | None]) -> None:
    """`origins` are those met so far, by identifier."""
    if (other := origins.setdefault(identifier(name), origin)) != origin:
        both = " and ".join(str(each or "a built-in one") for each in (other, origin))
        raise UserError(f"two figures are called `{name}`: {both}. Rename one.")


def _check_id(given: str, name: str, earlier: Mapping[str, Placement]) -> None:
    is_taken = given in earlier or (given in figure_names() and given != name)
    if is_taken or not re.fullmatch(r"[a-z][a-z0-9-]*", given):
        raise UserError(f"the id `{given}` must be unique, of lower-case letters, digits and hyphens.")


def place_figures(documents: list[Document], sources: Sources, problems: Problems) -> dict[str, Placement]:
    """By id, in reading order."""
    placements: dict[str, Placement] = {}
    origins: dict[str, Origin | None] = {}
    slugs = [document.slug for document in documents if document.slug != CONTENTS]
    chapters = {slug: number for number, slug in enumerate(slugs, 1)}
    blocks = [hole for document in documents for _, hole in document.holes_of("figure")]
    shown_whole = {hole.text for hole in blocks if "show" not in hole.details["options"]}
    given_ids = {hole.details["options"].get("id") for hole in blocks}

    def free_id(name: str) -> str:
        candidates = (f"{name}-{repeat}" if repeat > 1 else name for repeat in itertools.count(1))
        return next(free for free in candidates if free not in placements and free not in given_ids)

    # The contents page comes last, so that a figure there never takes a chapter's plain id.
    for document in sorted(documents, key=lambda document: document.slug == CONTENTS):
        for count, (index, hole) in enumerate(document.holes_of("figure"), 1):
            with problems.at(document.path, hole.line):
                name, origin = _identify(hole.text, document, sources)
                _check_name(name, origin, origins)
                is_part = "show" in hole.details["options"]
                # The plain name is the whole instrument's, even if steps come before it.
                unique = free_id(f"{name}-part" if is_part and hole.text in shown_whole else name)
                if (given := hole.details["options"].get("id")) is not None:
                    with problems.at(document.path, hole.line):
                        _check_id(given, name, placements)
                        unique = given
                number = f"{chapters[document.slug]}.{count}" if document.slug in chapters else ""
                placements[unique] = Placement(name, unique, document.slug, number, index, origin, is_part)
                if f"figure-{unique}" in chapters:
                    raise UserError(
                        f"the chapter `figure-{unique}` has this figure's name. Add id=ANOTHER-NAME."
                    )
    return placements


def figures_by_chapter(
    placements: Mapping[str, Placement], slugs: Iterable[str]
) -> dict[str, dict[str, Placement]]:
    """Each chapter's by id. The first whole one of each kind, or else the first, also goes by name."""
    figures: dict[str, dict[str, Placement]] = {slug: {} for slug in slugs}
    for placed in placements.values():
        figures[placed.slug][placed.id] = placed
    for placed in sorted(placements.values(), key=lambda placed: placed.is_part):
        figures[placed.slug].setdefault(placed.name, placed)
    return figures
