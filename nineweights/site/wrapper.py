"""Makes a body into a self-contained page, with the styles, scripts, tables and font that it uses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from markupsafe import Markup

from nineweights.cache import Cache, to_json
from nineweights.chapters.attachments import with_attachments
from nineweights.chapters.chapter import Chapter, DrawnFigure
from nineweights.chapters.routes import Route, follow
from nineweights.course import Course
from nineweights.figures.definition import FigureType, StoredTable
from nineweights.site.accent import accent_css
from nineweights.site.maths_font import font_face, formulas_in
from nineweights.site.scripts import link, parts_used
from nineweights.site.styles import stylesheet
from nineweights.site.templates import Templates, script_json
from nineweights.sources import Sources

_STYLES = (
    "page",
    "prose",
    "contents",
    "figure",
    "steps",
    "parts",
    "convolution-view",
    "training-runs",
    "chart",
    "bar-list",
    "exercise",
)
_BODY_GOES_HERE = "\0body\0"


class Shell(NamedTuple):
    """What a kind of page has besides its figures' own scripts and styles."""

    script: str = "#page/main.js"
    styles: tuple[str, ...] = ("print",)
    text: str = "exercise"
    """The section of the interface text that its script needs."""
    has_contents: bool = False
    scorm: bool = False
    runs_figures: bool = True


@dataclass(frozen=True)
class Wrapper:
    course: Course
    tables: Mapping[str, StoredTable]
    chapters: list[Chapter]
    """All of them, the introduction first."""
    sources: Sources
    cache: Cache
    templates: Templates
    _code_by_views: dict[tuple[object, ...], dict[str, Markup]] = field(default_factory=dict)

    @cached_property
    def _attachments(self) -> dict[str, str]:
        return {key: data for chapter in self.chapters for key, data in chapter.attachments.items()}

    def _code(self, views: tuple[str, ...], shell: Shell) -> dict[str, Markup]:
        """The styles and the script of every page whose figures have these views."""
        if (kind := (views, shell)) not in self._code_by_views:
            drawers = [f"#figures/{view}.js" for view in views]
            modules = [shell.script, *(drawers if shell.runs_figures else [])]
            calls = [f'load("{shell.script}").start(load, {to_json(shell.scorm)})']
            if shell.scorm:
                modules.append("#page/scorm.js")
            if self._attachments:
                modules.append("#page/attachments.js")
                calls.append('load("#page/attachments.js").shareAttachments()')
            shared = [name for name in _STYLES if name != "contents" or shell.has_contents]
            styles = [f"style/{name}" for name in shared]
            styles += [*parts_used(self.sources, drawers), *(f"figures/{view}" for view in views)]
            styles += [f"style/{name}" for name in shell.styles]
            css = stylesheet(self.sources, [f"{style}.css" for style in (*styles, "custom")])
            self._code_by_views[kind] = {
                "css": Markup(accent_css(self.course.accent) + css),
                "script": Markup(link(self.sources, modules, ", ".join(calls))),
            }
        return self._code_by_views[kind]

    def page(
        self,
        body: str,
        route: Route,
        title: str,
        description: str,
        figures: Sequence[DrawnFigure],
        shell: Shell,
    ) -> bytes:
        return self.pages([follow(body, route)], route, title, description, figures, [shell])[0]

    def pages(
        self,
        sheets: Iterable[str],
        route: Route,
        title: str,
        description: str,
        figures: Sequence[DrawnFigure],
        shells: Sequence[Shell],
    ) -> list[bytes]:
        """The same body in each of these shells. It comes as sheets that already `follow` the route."""
        body: list[bytes] = []
        formulas: list[str] = []
        for sheet in sheets:
            body.append(sheet.encode())
            formulas += formulas_in(sheet)
        font = Markup(font_face("".join(formulas), self.cache))
        # Jinja would copy the body several times. But a course's own template may filter it.
        has_own_base = "templates/base.html" in self.sources.own_theme_names
        given_body = b"".join(body).decode() if has_own_base else _BODY_GOES_HERE
        types = [figure.block.type for figure in figures]
        views = tuple(dict.fromkeys(figure.view for figure in types))

        def in_shell(shell: Shell) -> bytes:
            pieces = self.templates.pieces(
                "base.html",
                **self._code(views, shell),
                data=self._data(types if shell.runs_figures else [], shell),
                title=title,
                description=description or title,
                kind=route.name.lower().replace("_", "-"),
                body=Markup(given_body),
                font=font,
            )
            parts = (body if piece == _BODY_GOES_HERE else [piece.encode()] for piece in pieces)
            return with_attachments(b"".join(chain.from_iterable(parts)), self._attachments)

        return [in_shell(shell) for shell in shells]

    def _data(self, running: Sequence[FigureType], shell: Shell) -> dict[str, Markup]:
        language = self.course.language.excerpt([shell.text, *(figure.view for figure in running)])
        data = {"page": to_json({"course": self.course.id, "language": language})}
        tables = {f"table-{name}": self.tables[name].json for figure in running for name in figure.tables}
        # Tables of one kind begin alike, and gzip finds their likeness only if they are neighbours.
        data |= sorted(tables.items(), key=lambda table: table[1][:12])
        return {name: script_json(json) for name, json in data.items()}
