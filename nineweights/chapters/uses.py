"""Checks what chapters ask of their figures: in blocks, phrases, expressions and exercises."""

from collections.abc import Mapping

from nineweights.chapters.exercises import exercise_setup
from nineweights.chapters.links import FigureTarget
from nineweights.chapters.options import options_with_numbers, read_block, read_state
from nineweights.chapters.quotes import check_quote, quotable_figures
from nineweights.errors import UserError
from nineweights.figures.definition import FigureType
from nineweights.markdown.document import Document
from nineweights.plan import Plan
from nineweights.problems import Problems


def _check_chapter(
    document: Document, plan: Plan, types: Mapping[str, FigureType], problems: Problems
) -> None:
    nearby = plan.figures[document.slug]
    placed_at = {placed.hole: placed for placed in nearby.values()}
    quotable = quotable_figures(document.slug, plan)
    style = plan.course.language.number_style(document.language)
    built_in_tables = {
        name for figure in plan.built_in_types.values() for name in (*figure.tables, *figure.data_only)
    }
    for index, hole in document.holes.items():
        target = plan.links[document.slug].get(index)
        with problems.at(document.path, hole.line):
            if placed := placed_at.get(index):
                if placed.origin and placed.name in built_in_tables:
                    raise UserError(
                        f"data/{placed.name}.json is a built-in figure's. Rename {placed.origin}."
                    )
                if placed.name in types:
                    read_block(types[placed.name], options_with_numbers(hole.details["options"], {}))
            elif isinstance(target, FigureTarget) and target.placed.name in types:
                read_state(types[target.placed.name], options_with_numbers(target.options, {}))
            elif expression := plan.expressions[document.slug].get(index):
                for quote in expression.quotes:
                    check_quote(quote, quotable, plan, types)
            elif hole.kind == "exercise":
                exercise_setup(hole, options_with_numbers(hole.details["options"], {}), nearby, style, types)


def check_uses(plan: Plan, types: Mapping[str, FigureType], problems: Problems) -> None:
    """Passes over computed numbers, and over figures that are not among the `types`."""
    for document in plan.documents.values():
        _check_chapter(document, plan, types, problems)
