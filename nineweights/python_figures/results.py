"""A course's Python figures, from the cache or by running their files. Imports no numpy."""

import json
import sys
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from nineweights.cache import Cache, digest, installed_libraries, to_json
from nineweights.chapters.placements import Origin
from nineweights.course import Course
from nineweights.figures.definition import FigureType, Panel, StoredTable
from nineweights.figures.fields import Choice, Field, Flag, State
from nineweights.networks.figure_type import network_type
from nineweights.problems import Problems
from nineweights.python_figures.inputs import SETTING, fingerprint, input_name, input_path
from nineweights.python_figures.limits import MOST_BYTES, TOO_MUCH_DATA
from nineweights.python_figures.table import make_table, outline
from nineweights.schedule import Schedule
from nineweights.sources import Sources
from nineweights.step_code import StepCode

VIEW = "explore"
_RUNNER = "nineweights.python_figures.runner"


def _field(control: dict[str, Any]) -> Field:
    is_flag = control["kind"] == "checkbox"
    return Flag(control["default"]) if is_flag else Choice(control["default"], control["options"])


def _values_at(outlined: dict[str, Any], state: State) -> dict[str, Any]:
    """The controls' settings can be quoted like values."""
    number = 0
    for control in outlined["controls"]:
        number = number * len(control["options"]) + control["options"].index(state[control["name"]])
    return {**state, **outlined["values"][number]}


def _figure_type(name: str, stored: bytes) -> FigureType:
    """`stored` has a line for the table's digest, one for its outline, and one for the table."""
    key, outline_json, table_json = stored.decode().split("\n")
    outlined = json.loads(outline_json)
    if "report" in outlined:
        print(f"The network `{name}` {outlined['report']}", file=sys.stderr)
        return network_type(name, StoredTable(key, table_json), outlined)
    fields = {control["name"]: _field(control) for control in outlined["controls"]}
    values = dict.fromkeys(value for state in outlined["values"] for value in state)
    controls = [*fields, "play"]
    return FigureType(
        name,
        view=VIEW,
        tables={name: StoredTable(key, table_json)},
        fields=fields,
        controls=controls,
        panels={panel: Panel("", controls) for panel in outlined["panels"]},
        values=[*values, *fields],
        measures=outlined["measures"],
        credits=outlined["credits"],
        values_at=partial(_values_at, outlined),
    )


class _FigureCache:
    """Which files a figure reads is only known once it has run.

    So its *recipe* (the file itself, our code, the libraries and the seed) leads to the names of the inputs
    that it read last time, and the recipe with the present content of those inputs leads to the result.
    """

    def __init__(self, sources: Sources, cache: Cache, code: StepCode, course: Course) -> None:
        self._settings = course.quotable
        self._sources = sources
        self._cache = cache
        self._shared = digest(
            code.digest(__name__), code.digest(_RUNNER), installed_libraries(), course.settings.seed
        )
        self._fingerprints: dict[str, str | None] = {}

    def recipe(self, origin: Origin) -> str:
        name = str(input_name(origin.file, self._sources.root))
        return digest(self._shared, self.present([name]), origin.variable)

    def present(self, names: list[str], afresh: bool = False) -> dict[str, str | None]:
        """Figures often share a large data file, which is then read once."""
        for name in names:
            if name.startswith(SETTING):
                self._fingerprints[name] = repr(self._settings.get(name.removeprefix(SETTING)))
            elif afresh or name not in self._fingerprints:
                path = input_path(name, self._sources.root)
                self._sources.watch.add(path)
                self._fingerprints[name] = fingerprint(path)
        return {name: self._fingerprints[name] for name in sorted(names)}

    def read(self, origin: Origin) -> bytes | None:
        recipe = self.recipe(origin)
        names = self._cache.read(recipe)
        return names and self._cache.read(digest(recipe, self.present(json.loads(names))))

    def write(self, recipe: str, inputs: dict[str, str | None], stored: bytes) -> None:
        self._cache.write(digest(recipe, dict(sorted(inputs.items()))), stored)
        self._cache.write(recipe, to_json(sorted(inputs)).encode())


def _run(
    origins: list[Origin],
    course: Course,
    sources: Sources,
    cache: _FigureCache,
    schedule: Schedule,
    problems: Problems,
) -> dict[Origin, bytes]:
    from nineweights.python_figures.scheduling import run_files  # Slow to import.

    recipes = {origin: cache.recipe(origin) for origin in origins}
    variables = defaultdict(list)
    for file, variable in origins:
        variables[file].append(variable)
    results = {}
    for run in run_files(variables, sources.root, course.quotable, schedule):
        is_current = run.is_consistent and cache.present(list(run.inputs), afresh=True) == run.inputs
        if not is_current:
            sources.watch.outdate()
        if run.mistake:
            problems.add(Path(run.mistake["path"]), run.mistake["line"], run.mistake["message"])
            continue
        made = {
            variable: (to_json(each["table"]), each["outline"]) for variable, each in run.networks.items()
        }
        for variable, figure in run.figures.items():
            states = [keys for _, keys in sorted(figure.states.items())]
            table = make_table(figure.controls, states, figure.parts)
            text = to_json(table)
            if len(text) > MOST_BYTES:
                message = TOO_MUCH_DATA.format(
                    count=len(states), total=len(states), megabytes=len(text) / 1e6
                )
                problems.add(run.file, 0, message)
            else:
                made[variable] = text, outline(table)
        for variable, (text, outlined) in made.items():
            origin = Origin(run.file, variable)
            results[origin] = "\n".join([digest(text), to_json(outlined), text]).encode()
            if is_current:
                cache.write(recipes[origin], run.inputs, results[origin])
    return results


def run_figure_files(
    origins: Mapping[str, Origin],
    course: Course,
    sources: Sources,
    cache: Cache,
    code: StepCode,
    schedule: Schedule,
    problems: Problems,
) -> dict[str, FigureType]:
    """By name. A file with a mistake is left out."""
    if not origins:
        return {}
    figure_cache = _FigureCache(sources, cache, code, course)
    stored = {origin: found for origin in origins.values() if (found := figure_cache.read(origin))}
    if missing := [origin for origin in origins.values() if origin not in stored]:
        stored |= _run(missing, course, sources, figure_cache, schedule, problems)
    return {name: _figure_type(name, stored[origin]) for name, origin in origins.items() if origin in stored}
