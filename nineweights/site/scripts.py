"""Joins ES modules into one inline script, so that a page makes no request.

A module's body runs when it is first asked for.
"""

import json
from collections.abc import Iterable
from functools import lru_cache

from nineweights.cache import Cache, library_versions, text_digest
from nineweights.errors import UserError
from nineweights.problems import Problems, suggest
from nineweights.site.module_graph import Modules, faults_in, reached_from
from nineweights.sources import Sources

_LOADER = "const loaded={},load=(path)=>loaded[path]??=modules[path](load);"


def _by_import_path(names: Iterable[str]) -> dict[str, str]:
    """The scripts among these files: "static/lib/grid.js" is imported as "#lib/grid.js"."""
    scripts = [name for name in names if name.startswith("static/") and name.endswith(".js")]
    return {f"#{name.removeprefix('static/')}": name for name in scripts}


@lru_cache(maxsize=2)
def _compiled(sources: Sources) -> Modules:
    """All in one cache entry, so that a rebuild after a text edit reads one file."""
    names = _by_import_path(sources.theme_names("static/"))
    scripts = {path: sources.theme(name) or "" for path, name in names.items()}
    own = list(_by_import_path(sources.own_theme_names))

    def compile_all() -> Modules:
        from nineweights.site.javascript.modules import compile_modules  # Slow to import.

        return compile_modules(scripts, own)

    libraries = library_versions("tree_sitter", "tree_sitter_javascript", "mini_racer")
    inputs = ["scripts", list(scripts), text_digest(*scripts.values()), own, libraries]
    return Cache().remember(inputs, compile_all)


def _check(sources: Sources, entries: Iterable[str], problems: Problems) -> Modules:
    """The entries and all that they import."""
    modules, own = _compiled(sources), list(_by_import_path(sources.own_theme_names))
    entries = list(entries)
    for path in entries:
        if path not in modules:
            raise UserError(f"There is no script `{path}`. {suggest(path, modules)}")
    paths = reached_from(entries, modules)
    for path, (line, message) in faults_in(paths, modules, own):
        problems.add(sources.theme_path(f"static/{path[1:]}"), line, message)
    return {path: modules[path] for path in sorted(paths)}


def check_own_scripts(sources: Sources, problems: Problems) -> None:
    """Finds early what `link` would refuse in the course's own scripts, and in those that every page runs."""
    if own := _by_import_path(sources.own_theme_names):
        _check(sources, [*own, "#page/main.js"], problems)


def parts_used(sources: Sources, entries: Iterable[str]) -> list[str]:
    """The modules in figures' own folders that these import, as in "figures/network/votes"."""
    paths = sorted(reached_from(entries, _compiled(sources)))
    return [
        path[1:].removesuffix(".js") for path in paths if path.startswith("#figures/") and path.count("/") > 1
    ]


def code_digest(sources: Sources, entries: Iterable[str]) -> str:
    """Changes with any script that `link` would join, and is quicker to find."""
    modules = _compiled(sources)
    return text_digest(*(modules[path]["function"] for path in reached_from(entries, modules)))


def link(sources: Sources, entries: Iterable[str], call: str) -> str:
    """An expression that evaluates `call`, in which `load("#lib/grid.js")` gives a module's exports."""
    problems = Problems()
    modules = _check(sources, entries, problems)
    problems.report()
    table = ",\n".join(f"{json.dumps(path)}:{module['function']}" for path, module in modules.items())
    # The table is an argument, so that no module sees the loader's variables.
    return f'(()=>{{"use strict";return((modules)=>{{{_LOADER}return {call}}})({{{table}}})}})()'
