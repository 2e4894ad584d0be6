"""Which scripts import which, and the mistakes that show only between them."""

import posixpath
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import TypedDict

from nineweights.problems import suggest

Fault = tuple[int, str]
"""A line, and what is wrong there."""


class Import(TypedDict):
    path: str
    line: int
    names: dict[str, int]
    """Each with its line."""


class Module(TypedDict):
    function: str
    """Takes the function that loads other modules, and returns the exports. Empty if there are faults."""
    imports: list[Import]
    exports: list[str]
    undeclared: dict[str, int]
    """Names that it uses without declaring or importing them, each with its first line."""
    faults: list[Fault]


Modules = dict[str, Module]
"""By the path that imports them, such as "#lib/grid.js"."""

_WINDOW_NAMES = (
    "blur close confirm event find focus frames history length location name open origin parent "
    "performance print prompt screen scroll self status stop top Image Option Range Text"
)
"""What a browser provides under names that a module might export too."""


def reached_from(entries: Iterable[str], modules: Modules) -> list[str]:
    paths = list(dict.fromkeys(entries))
    unseen = modules.keys() - paths
    for path in paths:
        for wanted in modules[path]["imports"]:
            if wanted["path"] in unseen:
                unseen.remove(wanted["path"])
                paths.append(wanted["path"])
    return paths


def _import_faults(path: str, modules: Modules) -> Iterator[Fault]:
    for wanted in modules[path]["imports"]:
        written = wanted["path"]
        if written.startswith("."):
            meant = "#" + posixpath.normpath(posixpath.join(posixpath.dirname(path[1:]), written))
            yield wanted["line"], f"an import's path starts with `#`, for static/. {suggest(meant, modules)}"
        elif not written.startswith(("#", "/")):
            advice = 'Save the script in static/lib/, and import it from "#lib/FILE.js".'
            yield wanted["line"], f"pages load no other files, so `{written}` cannot be imported. {advice}"
        elif written not in modules:
            yield wanted["line"], f"there is no script `{written}`. {suggest(written, modules)}"
        elif not modules[written]["faults"]:
            exports = modules[written]["exports"]
            for name, line in wanted["names"].items():
                if name not in exports:
                    yield line, f"static/{written[1:]} does not export `{name}`. {suggest(name, exports)}"


def _forgotten_imports(path: str, modules: Modules) -> Iterator[Fault]:
    for name, line in modules[path]["undeclared"].items():
        owners = (other for other in modules if name in modules[other]["exports"])
        if name not in _WINDOW_NAMES.split() and (owner := next(owners, None)):
            yield line, f'`{name}` is used but not imported. Add `import {{ {name} }} from "{owner}";`.'


def _cycle(paths: list[str], modules: Modules) -> list[str]:
    """Paths that each import the next, the last being the first again; empty if there are none."""
    imports = {path: [wanted["path"] for wanted in modules[path]["imports"]] for path in paths}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def faults_in(paths: list[str], modules: Modules, own: list[str]) -> Iterator[tuple[str, Fault]]:
    """Of these modules, each with its path. The course's `own` are the ones that no linter has seen."""
    for path in paths:
        faults = [*modules[path]["faults"], *_import_faults(path, modules)]
        if path in own:
            faults += _forgotten_imports(path, modules)
        yield from ((path, fault) for fault in faults)
    if cycle := _cycle(paths, modules):
        start = next((index for index, path in enumerate(cycle) if path in own), 0)
        cycle = [*cycle[start:-1], *cycle[: start + 1]]
        line = next(wanted["line"] for wanted in modules[cycle[0]]["imports"] if wanted["path"] == cycle[1])
        advice = "Move what they share into a script of its own."
        yield cycle[0], (line, f"these scripts import each other: {' → '.join(cycle)}. {advice}")
