"""A chapter is filled once and then put into three kinds of page, in which its ids and links differ."""

import re
from collections.abc import Collection
from enum import IntEnum
from itertools import chain
from urllib.parse import quote, unquote

_FORK = re.compile("\0([^\0\n]*)\0([^\0\n]*)\0([^\0\n]*)\0")
_LINK = re.compile(r' href="\x00[^\x00]*\x00[^\x00]*\x00\.\./([^\x00#]*)\.html(#?)[^\x00]*\x00"')


class Route(IntEnum):
    PAGE = 1
    SINGLE_FILE = 2
    """The whole course in one file."""
    EMBED = 3
    SLIDES = 4
    """Like an embed, they lie in a folder beside the chapters, and link in the same way."""


def _fork(page: str, single_file: str, embed: str) -> str:
    """Neither Markdown nor the settings can hold a NUL, so no text is mistaken for this."""
    return f"\0{page}\0{single_file}\0{embed}\0"


def follow(html: str, route: Route) -> str:
    # Shared text and a fork's three branches take turns.
    pieces = _FORK.split(html)
    shared, branches = pieces[::4], pieces[min(route, Route.EMBED) :: 4]
    return "".join(chain.from_iterable(zip(shared, [*branches, ""], strict=True)))


def without_links_beyond(html: str, slugs: Collection[str], home: str) -> str:
    """Leaves the words of each link that leads neither into these chapters nor to the top of `home`."""

    def kept(link: re.Match[str]) -> str:
        slug, has_anchor = unquote(link[1]), link[2]
        return link[0] if slug in slugs or (slug == home and not has_anchor) else ""

    return _LINK.sub(kept, html)


def _in_single_file(slug: str, anchor: str) -> str:
    return f"{slug}:{anchor}" if anchor else slug


def sheet_id(slug: str) -> str:
    """A chapter's own element. On its own page, a heading may have the same name."""
    return _fork(f"{slug}:", slug, f"{slug}:")


def identifier(slug: str, anchor: str) -> str:
    """For a heading or footnote, whose name another chapter may use too."""
    return _fork(anchor, _in_single_file(slug, anchor), anchor)


def address(
    slug: str, anchor: str = "", *, origin: str = "", unique: bool = False, settings: str = ""
) -> str:
    """From the page `origin`. A `unique` anchor, a figure's or an exercise's, is the same in every route."""
    fragment = f"#{quote(anchor)}{settings}" if anchor else ""
    page = f"{quote(slug)}.html{fragment}"
    single_file = fragment if unique else "#" + quote(_in_single_file(slug, anchor), safe=":")
    return _fork(fragment if anchor and slug == origin else page, single_file, f"../{page}")
