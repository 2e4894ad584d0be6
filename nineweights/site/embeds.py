"""Each figure as a page of its own, `embed/ID.html`, and the height of the frame that it needs."""

import math
import re
from functools import partial
from typing import NamedTuple

from nineweights.chapters.chapter import DrawnFigure
from nineweights.chapters.routes import Route
from nineweights.recipes import Recipe, Site
from nineweights.site.keys import Keys
from nineweights.site.pages import Pages
from nineweights.site.wrapper import Shell, Wrapper

_SHELL = Shell("#page/embed.js", ("print", "embed"))
_PANEL = re.compile(r'class="holds-([\w -]+)')
_PANEL_HEIGHTS = {"plot": 430, "maps": 300, "numbers one-row": 50}
_USUAL_PANEL_HEIGHT = 260


class Frame(NamedTuple):
    """Heights in pixels, in a phone's column and in a laptop's."""

    narrow: int
    wide: int


_INSTRUMENT, _STEP = Frame(960, 960), Frame(720, 580)


def frame_for(figure: DrawnFigure) -> Frame:
    """An estimate, as the build lays nothing out. Copying the snippet measures it: see `frame-height.js`."""
    block = figure.block
    panels = [_PANEL_HEIGHTS.get(kind, _USUAL_PANEL_HEIGHT) for kind in _PANEL.findall(figure.instrument)]
    if not panels:
        return _STEP if block.placed.is_part and len(block.panels) <= 4 else _INSTRUMENT
    controls, prompts = len(block.type.fields.keys() - block.hidden), len(block.prompts)
    narrow = 210 + sum(panels) + 65 * controls + 80 * prompts
    wide = 210 + sum(sorted(panels, reverse=True)[::2]) + 65 * math.ceil(controls / 2) + 45 * prompts
    return Frame(narrow, wide)


def embed_path(figure: DrawnFigure) -> str:
    return f"embed/{figure.block.placed.id}.html"


def embed_title(figure: DrawnFigure, pages: Pages) -> str:
    placed = figure.block.placed
    label = pages.course.language.text("page", "figure_number", number=placed.number)
    return f"{label}: {pages.entries[placed.slug].title}"


def _embed(figure: DrawnFigure, pages: Pages, wrapper: Wrapper) -> bytes:
    title, caption = embed_title(figure, pages), figure.block.caption.striptags()
    body = pages.render(
        "embed.html",
        figure=figure.html,
        title=title,
        path=embed_path(figure),
        entry=pages.entries[figure.block.placed.slug],
        credits=pages.credits([figure]),
    )
    return wrapper.page(body, Route.EMBED, title, caption, [figure], _SHELL)


def embeds(pages: Pages, wrapper: Wrapper, keys: Keys) -> Site:
    """The first figure of each kind is also embedded under its name."""
    figures = [figure for slug in pages.entries for figure in pages.chapters[slug].figures]
    by_name = {f"embed/{figure.block.placed.name}.html": figure for figure in reversed(figures)}
    by_id = {embed_path(figure): figure for figure in figures}
    return {
        path: Recipe(partial(_embed, figure, pages, wrapper), partial(keys.embed, figure))
        for path, figure in (by_name | by_id).items()
    }
