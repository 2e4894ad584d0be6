"""What a figure's own view makes of a state, at build time: its drawing, and its measures."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from nineweights.cache import Cache, digest
from nineweights.errors import UserError
from nineweights.figures.definition import FigureType, StoredTable
from nineweights.figures.fields import State
from nineweights.language import Language
from nineweights.site.scripts import code_digest, link
from nineweights.sources import Sources

if TYPE_CHECKING:
    from nineweights.site.engine import Engine


def _modules(view: str) -> tuple[str, str]:
    return "#page/prerender.js", f"#figures/{view}.js"


class Views:
    """The JavaScript engine starts only when the cache lacks something, and stops with the `with` block."""

    def __init__(
        self, tables: Mapping[str, StoredTable], language: Language, sources: Sources, store: Cache
    ) -> None:
        self._tables = tables
        self._language = language
        self._sources = sources
        self._cache = store
        self._script = cache(self._link)
        self._script_key = cache(self._find_script_key)
        self._engine: Engine | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._engine:
            self._engine.close()

    def key(self, figure: FigureType) -> list[Any]:
        """Everything that its drawings depend on, besides a state and panels."""
        return [self._script_key(figure.view), {name: self._tables[name].key for name in figure.tables}]

    def drawing(self, figure: FigureType, state: State, panels: Sequence[str]) -> dict[str, Any]:
        """Its `slots` and `cover` as HTML, its `summary`, and what its controls have `shown`."""
        return self._cache.remember(
            ["drawing", self.key(figure), state, panels], lambda: self._run(figure, state, panels, True)
        )

    def measures(self, figure: FigureType, state: State, panels: Sequence[str]) -> dict[str, Any]:
        """With its words. None stands for a measure that is not finite."""

        def compute() -> dict[str, Any]:
            view = self._run(figure, state, panels, False)
            return {**view["measures"], **view["words"]}

        return self._cache.remember(["measures", self.key(figure), state, panels], compute)

    def _link(self, view: str) -> str:
        runner, module = _modules(view)
        return link(self._sources, [runner, module], f'load("{runner}").prerenderer(load("{module}"))')

    def _find_script_key(self, view: str) -> str:
        return digest(view, code_digest(self._sources, _modules(view)), self._language.excerpt([view]))

    def _run(self, figure: FigureType, state: State, panels: Sequence[str], draws: bool) -> dict[str, Any]:
        from nineweights.site.engine import Engine  # Slow to import.

        self._engine = self._engine or Engine()
        language = self._language.excerpt([figure.view])
        request = {
            "name": figure.view,
            "state": state,
            "panels": panels,
            "language": language,
            "draws": draws,
        }
        tables = {name: self._tables[name] for name in figure.tables}
        view = self._engine.run(self._script(figure.view), tables, request)
        # An exercise on a measure that the view lacks could never be solved.
        if differing := sorted(set(figure.measures) ^ set(view["measures"])):
            raise UserError(
                f"static/figures/{figure.view}.js must return just the measures that the figure declares. "
                f"These differ: {', '.join(differing)}."
            )
        return view
