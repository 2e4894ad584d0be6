"""Checks the course's own `templates/` and `static/`, whose mistakes would otherwise show only to readers."""

import re
from collections.abc import Iterator

from nineweights.cache import Cache
from nineweights.problems import FileError, Problems, suggest
from nineweights.site.scripts import without_module_syntax
from nineweights.site.templates import Templates
from nineweights.sources import BUILT_IN, Sources

Faults = Iterator[tuple[int, str]]

_REQUEST = re.compile(r"""/\*.*?\*/|(@import|url\((?![\s"']*(?:data:|#|%23)))""", re.DOTALL | re.IGNORECASE)


def _stylesheet_faults(name: str, css: str) -> Faults:
    used = ["custom.css", *(f"style/{path.name}" for path in sorted((BUILT_IN / "static/style").iterdir()))]
    if name not in used and not name.startswith("figures/"):
        yield 0, f"no page uses a style sheet of this name. {suggest(name, used)}"
    for match in _REQUEST.finditer(css):
        if match[1]:
            message = "pages load no other files. Put what is needed here, as a `data:` address."
            yield css.count("\n", 0, match.start()) + 1, message


def _script_faults(script: str) -> Faults:
    from py_mini_racer import JSEvalException, MiniRacer  # Slow to import.

    code = without_module_syntax(script)
    try:
        with MiniRacer() as engine:
            engine.eval(f'"use strict";void function(){{{code}\n}}')
    except JSEvalException as error:
        place, _, reason = str(error).partition("\n")[0].partition(": ")
        line = place.rpartition(":")[2]
        yield min(int(line), code.rstrip().count("\n") + 1) if line.isdecimal() else 0, f"{reason}."


def _faults(name: str, sources: Sources, templates: Templates, cache: Cache) -> Faults:
    if name.startswith("templates/") and name.endswith((".html", ".xml")):
        templates.check(name)
    elif name.endswith(".css"):
        yield from _stylesheet_faults(name.removeprefix("static/"), sources.theme(name) or "")
    elif name.endswith(".js"):
        script = sources.theme(name) or ""
        yield from cache.remember(["script", script], lambda: list(_script_faults(script)))


def check_overrides(sources: Sources, templates: Templates, cache: Cache, problems: Problems) -> None:
    for name in sources.own_theme_names:
        try:
            faults = list(_faults(name, sources, templates, cache))
        except FileError as error:
            faults = [(error.line, error.message)]
        for line, message in faults:
            problems.add(sources.theme_path(name), line, message)
