"""Finds the numbers that expressions quote, and works the expressions out."""

from collections.abc import Callable, Mapping
from typing import Any

from nineweights.cache import Cache
from nineweights.chapters.calculator import evaluate
from nineweights.chapters.expressions import Computed, Expression, Quote
from nineweights.chapters.options import options_with_numbers, read_block, read_state
from nineweights.chapters.placements import Placement
from nineweights.errors import UserError
from nineweights.figures.definition import FigureType
from nineweights.markdown.holes import MARK
from nineweights.names import identifier
from nineweights.plan import Plan
from nineweights.problems import Problems, suggest
from nineweights.site.views import Views


def quotable_figures(slug: str, plan: Plan) -> dict[str, Placement | str]:
    """By namespace: the block in whose opening state a figure is read, or the name of one that has no block.

    A figure's name means its first block in this chapter, or else the one that has that name in the course.
    """
    return plan.figures_by_namespace | {
        identifier(name): placed for name, placed in plan.figures[slug].items()
    }


def _name_of(figure: Placement | str) -> str:
    return figure if isinstance(figure, str) else figure.name


def check_quote(
    quote: Quote, figures: Mapping[str, Placement | str], plan: Plan, types: Mapping[str, FigureType]
) -> None:
    """Raises UserError. A Python figure passes until it has been run, and so is among the `types`."""
    if quote.namespace == "course":
        figure, known = None, list(plan.course.quotable)
    elif source := figures.get(quote.namespace):
        figure = types.get(_name_of(source))
        if figure is None:
            return
        known = [*figure.facts, *figure.words, *(figure.values if figure.values_at else figure.measures)]
    else:
        raise UserError(f"unknown name `{quote.namespace}`. {suggest(quote.namespace, ['course', *figures])}")
    if quote.name not in known:
        raise UserError(f"`{quote.namespace}` has no number `{quote.name}`. {suggest(quote.name, known)}")
    if quote.options:
        if figure is None or quote.name not in [*figure.values, *figure.measures, *figure.words]:
            raise UserError(
                f"`{quote.namespace}.{quote.name}` is the same in every state. Remove the brackets."
            )
        read_state(figure, quote.options)


class Evaluator:
    def __init__(
        self,
        plan: Plan,
        types: Mapping[str, FigureType],
        facts: Mapping[str, dict[str, Any]],
        views: Views,
        cache: Cache,
        problems: Problems,
    ) -> None:
        """`facts` are the built-in figures', by name."""
        self._plan = plan
        self._types = types
        self._facts = facts
        self._views = views
        self._cache = cache
        self._problems = problems

    def numbers(self) -> dict[str, dict[int, Computed]]:
        """By chapter and hole.

        A figure's values depend on its block's options, which may quote values themselves. So those
        options are worked out first, with every figure in its default state.
        """
        in_options = {
            slug: self._evaluate(slug, self._in_options(slug), lambda _: {}) for slug in self._plan.documents
        }

        def options_of(placed: Placement) -> Mapping[str, str | None]:
            written = self._plan.documents[placed.slug].holes[placed.hole].details["options"]
            return options_with_numbers(written, in_options[placed.slug])

        return {
            slug: self._evaluate(slug, expressions, options_of) | in_options[slug]
            for slug, expressions in self._plan.expressions.items()
        }

    def _in_options(self, slug: str) -> dict[int, Expression]:
        holes = self._plan.documents[slug].holes
        blocks = [holes[placed.hole] for placed in self._plan.placed_in(slug)]
        written = " ".join(value for block in blocks for value in block.details["options"].values())
        return {int(index): self._plan.expressions[slug][int(index)] for index in MARK.findall(written)}

    def _value(
        self,
        quote: Quote,
        figures: Mapping[str, Placement | str],
        options_of: Callable[[Placement], Mapping[str, str | None]],
    ) -> Any:
        if quote.namespace == "course":
            return self._plan.course.quotable[quote.name]
        source = figures[quote.namespace]
        figure = self._types[_name_of(source)]
        asks_for_state = quote.options or quote.namespace != identifier(figure.name)
        if quote.name in figure.facts and not (asks_for_state and quote.name in figure.measures):
            return self._facts[figure.name][quote.name]
        options = {} if isinstance(source, str) else options_of(source)
        state, panels, _ = read_block(figure, {**options, **quote.options})
        values = figure.values_at(state) if figure.values_at else self._views.measures(figure, state, panels)
        if quote.name not in values:
            raise UserError(f"`{quote.namespace}` shows no value `{quote.name}` in this state.")
        return values[quote.name]

    def _evaluate(
        self,
        slug: str,
        expressions: Mapping[int, Expression],
        options_of: Callable[[Placement], Mapping[str, str | None]],
    ) -> dict[int, Computed]:
        if not expressions:
            return {}
        document = self._plan.documents[slug]
        figures = quotable_figures(slug, self._plan)
        tasks = {}
        for index, (source, quotes) in expressions.items():
            with self._problems.at(document.path, document.holes[index].line):
                namespaces: dict[str, dict[str, Any]] = {quote.alias: {} for quote in quotes}
                for quote in quotes:
                    namespaces[quote.alias][quote.name] = self._value(quote, figures, options_of)
                tasks[index] = source, namespaces
        style = self._plan.course.language.number_style(document.language)
        results = self._cache.remember(
            ["evaluate", list(tasks.values()), style],
            lambda: [evaluate(source, namespaces, style) for source, namespaces in tasks.values()],
        )
        computed = {}
        for index, result in zip(tasks, results, strict=True):
            if isinstance(result, str):
                self._problems.add(document.path, document.holes[index].line, result)
            else:
                computed[index] = Computed(*result)
        return computed
