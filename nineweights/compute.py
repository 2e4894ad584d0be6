"""The second stage of a build: whatever is slow, from the cache where it can be."""

import json
from typing import Any

from nineweights.cache import Cache
from nineweights.chapters.links import FileTarget
from nineweights.chapters.quotes import Evaluator
from nineweights.chapters.uses import check_uses
from nineweights.figures.definition import StoredTable
from nineweights.plan import Plan, Results
from nineweights.problems import Problems
from nineweights.python_figures.results import run_figure_files
from nineweights.schedule import Schedule
from nineweights.site.views import Views
from nineweights.sources import Sources
from nineweights.steps import Steps


def _facts(table: StoredTable, cache: Cache) -> dict[str, Any]:
    return cache.remember(["facts", table.key], lambda: dict(json.loads(table.json)["facts"]))


def compute(plan: Plan, sources: Sources, cache: Cache, problems: Problems) -> Results:
    """The lecturer's files come first, so that the report of their mistakes never waits for a training."""
    steps = Steps(cache)
    targets = [target for chapter in plan.links.values() for target in chapter.values()]
    files = [step for chapter in plan.pictures.values() for step in chapter.values()]
    files += [target.step for target in targets if isinstance(target, FileTarget)]
    tables = {name: table for figure in plan.built_in_types.values() for name, table in figure.tables.items()}
    tables |= plan.built_in_tables
    wanted = [*tables.values(), *files]
    with Schedule() as schedule:
        schedule.run(steps.file_jobs(wanted, problems))
        problems.report()

        schedule.add(steps.jobs(wanted))
        own_types = run_figure_files(
            plan.python_figures, plan.course, sources, cache, steps.code, schedule, problems
        )
        if own_types:
            check_uses(plan, own_types, problems)
        problems.report()
        schedule.finish()

    types = plan.built_in_types | own_types
    tables |= {name: figure.tables[name] for name, figure in own_types.items()}
    stored = {name: steps.stored(table) for name, table in tables.items()}
    facts = {name: _facts(stored[name], cache) for name, figure in types.items() if figure.facts}
    with Views(stored, plan.course.language, sources, cache) as views:
        numbers = Evaluator(plan, types, facts, views, cache, problems).numbers()
    problems.report()
    published = {name: stored[name] for name in [*plan.built_in_tables, *own_types]}
    return Results(types, published, numbers, {step: steps.parsed(step) for step in files})
