"""Draws figure and exercise blocks."""

import json
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from nineweights.cache import Cache, digest
from nineweights.chapters.chapter import Drawing, DrawnFigure, ExerciseBlock, FigureBlock
from nineweights.course import Course
from nineweights.figures.definition import FigureType, StoredTable
from nineweights.site.templates import Templates
from nineweights.site.views import Views
from nineweights.sources import Sources

_INSTRUMENT_GOES_HERE = "\0instrument\0"
"""So that the cache holds it once."""


def _fields(figure: FigureType) -> dict[str, Any]:
    return {name: field._asdict() for name, field in figure.fields.items()}


def _fields_for_scripts(figure: FigureType) -> dict[str, Any]:
    """Just what each field can take, as in `Field` of static/lib/types.d.ts."""
    return {
        name: {key: value for key, value in field.items() if key not in ("default", "meaning")}
        for name, field in _fields(figure).items()
    }


class Blocks:
    def __init__(
        self,
        course: Course,
        tables: Mapping[str, StoredTable],
        sources: Sources,
        store: Cache,
        templates: Templates,
        views: Views,
    ) -> None:
        self._course = course
        self._tables = tables
        self._sources = sources
        self._cache = store
        self._templates = templates
        self._views = views
        self._type_keys: dict[str, str] = {}

    def exercise(self, block: ExerciseBlock) -> Markup:
        text = partial(self._course.language.text, "exercise")
        return self._templates.render("partials/exercise.html", exercise=block, text=text)

    def figure(self, block: FigureBlock) -> DrawnFigure:
        placed, figure = block.placed, block.type
        if figure.name not in self._type_keys:
            self._type_keys[figure.name] = digest(
                self._views.key(figure), _fields(figure), list(figure.panels), self._templates.key
            )
        layout = block.opening, block.panels, block.hidden, block.is_small
        texts = block.caption, block.prompts, block.language
        names = placed.name, placed.id, placed.slug, placed.number, placed.is_part
        key = digest(self._type_keys[figure.name], layout, texts, names)
        if self._cache.remembers(["figure", key]):
            return DrawnFigure(block, key, cache(partial(self._read_later, block, key)))
        drawing = self._drawing(block, key, self._views)
        return DrawnFigure(block, key, lambda: drawing)

    def _read_later(self, block: FigureBlock, key: str) -> Drawing:
        """By then the build's own engine has stopped, and an entry that is damaged must be drawn again."""
        with Views(self._tables, self._course.language, self._sources, self._cache) as views:
            return self._drawing(block, key, views)

    def _drawing(self, block: FigureBlock, key: str, views: Views) -> Drawing:
        frame, instrument, cover = self._cache.remember(["figure", key], lambda: self._draw(block, views))
        html = frame.replace(_INSTRUMENT_GOES_HERE, instrument)
        return Drawing(Markup(html), Markup(instrument), Markup(cover))

    def _draw(self, block: FigureBlock, views: Views) -> tuple[str, str, str]:
        """Its frame, its instrument and its cover."""
        instrument, cover = self._instrument(block, views)
        setup = {
            "id": block.placed.id,
            "view": block.type.view,
            "panels": block.panels,
            "opening": block.opening,
            "fields": _fields_for_scripts(block.type),
        }
        html = self._templates.render(
            "partials/figure.html",
            figure=block,
            instrument=instrument,
            tables=list(block.type.tables),
            setup=setup,
        )
        return str(html).replace(instrument, _INSTRUMENT_GOES_HERE), instrument, cover

    def _instrument(self, block: FigureBlock, views: Views) -> tuple[Markup, str]:
        """Its controls and panels in their opening state, and its cover."""
        figure, language = block.type, self._course.language
        tables = {name: json.loads(self._tables[name].json) for name in figure.tables}

        view = views.drawing(figure, block.opening, block.panels)
        html = self._templates.render(
            f"figures/{figure.view}.html",
            view=view | {"slots": {name: Markup(slot) for name, slot in view["slots"].items()}},
            tables=tables,
            fields=_fields(figure),
            hidden=block.hidden,
            shows=lambda name: name in block.panels or name not in figure.panels,
            is_whole=block.panels == figure.usual_panels,
            text=partial(language.text, figure.view),
            find_text=partial(language.find, figure.view),
        )
        return html, view["cover"]
