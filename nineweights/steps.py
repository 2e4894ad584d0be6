"""Knows precompute steps by their content, and runs those that the cache lacks."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from nineweights.cache import Cache, digest, file_digest, to_json
from nineweights.errors import UserError
from nineweights.figures.definition import StoredTable, Table
from nineweights.problems import Problems
from nineweights.schedule import Job
from nineweights.step_code import StepCode
from precompute.step import Step


def _replace(value: Any, leaf: Callable[[Step | Path], Any]) -> Any:
    """A copy of a step's arguments with the steps and paths in it replaced."""
    if isinstance(value, dict):
        return {key: _replace(part, leaf) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_replace(part, leaf) for part in value]
    return leaf(value) if isinstance(value, Step | Path) else value


def _inputs(step: Step) -> list[Step | Path]:
    found: list[Step | Path] = []
    _replace(step.arguments, found.append)
    return found


def _files(step: Step) -> list[Path]:
    return [source for source in _inputs(step) if isinstance(source, Path)]


class Steps:
    """Lasts for one build."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self.code = StepCode(cache)
        self._keys: dict[Step | Path, str] = {}
        self._results: dict[str, str] = {}
        self._parsed: dict[str, Any] = {}

    def key(self, source: Step | Path) -> str:
        if source not in self._keys:
            if isinstance(source, Path):
                self._keys[source] = file_digest(source)
            else:
                code = self.code.digest(source.function.partition(":")[0])
                self._keys[source] = digest(source.function, code, _replace(source.arguments, self.key))
                # A network is still in use while the table that was made from it is.
                self._cache.keep(self._keys[source])
        return self._keys[source]

    def file_jobs(self, wanted: Iterable[Table], problems: Problems) -> list[Job]:
        """For the missing steps that read a lecturer's files. They are quick, and may find mistakes."""

        def take(step: Step, outcome: str | UserError) -> None:
            if isinstance(outcome, UserError):
                problems.add(_files(step)[0], 0, str(outcome))
            else:
                self._store(step, outcome)

        return [self._job(step, take) for step in self._missing(wanted) if _files(step)]

    def jobs(self, wanted: Iterable[Table]) -> list[Job]:
        """For all the missing steps. One that fails ends the build."""
        return [self._job(step, self._store) for step in self._missing(wanted)]

    def stored(self, table: Table) -> StoredTable:
        """A step must have been computed."""
        if isinstance(table, Step):
            return StoredTable(self.key(table), self._results[self.key(table)])
        return StoredTable(digest(table), to_json(table)) if isinstance(table, dict) else table

    def parsed(self, table: Table) -> Any:
        """Shared by all who ask, so that a large file that many chapters link to is held once."""
        key, text = self.stored(table)
        if key not in self._parsed:
            self._parsed[key] = json.loads(text)
        return self._parsed[key]

    def _is_done(self, step: Step) -> bool:
        key = self.key(step)
        if key not in self._results and (stored := self._cache.read(key)) is not None:
            self._results[key] = stored.decode()
        return key in self._results

    def _missing(self, wanted: Iterable[Table]) -> list[Step]:
        """Each once, beginning with the one from whose start the longest chain of work follows."""

        def chains(steps: Iterable[Table | Path], waiting: float) -> Iterator[tuple[Step, float]]:
            for step in steps:
                if isinstance(step, Step) and not self._is_done(step):
                    yield step, waiting + step.cost
                    yield from chains(_inputs(step), waiting + step.cost)

        urgent_first = sorted(chains(wanted, 0), key=lambda chain: -chain[1])
        return list({self.key(step): step for step, _ in urgent_first}.values())

    def _job(self, step: Step, take: Callable[[Step, str | UserError], None]) -> Job:
        return Job(step, partial(take, step), partial(self._arguments, step))

    def _store(self, step: Step, outcome: str | UserError) -> None:
        if isinstance(outcome, UserError):
            raise outcome
        self._results[self.key(step)] = outcome
        # If its code or a file was saved again meanwhile, the key may not be this result's.
        if Steps(self._cache).key(step) == self.key(step):
            self._cache.write(self.key(step), outcome.encode())

    def _arguments(self, step: Step) -> dict[str, Any] | None:
        """Nothing while it still waits for another step."""
        earlier = [source for source in _inputs(step) if isinstance(source, Step)]
        if any(self.key(source) not in self._results for source in earlier):
            return None
        arguments: dict[str, Any] = _replace(
            step.arguments,
            lambda source: source if isinstance(source, Path) else self.parsed(source),
        )
        return arguments
