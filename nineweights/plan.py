"""What the stages of a build hand to each other: `check` gives a Plan, and `compute` its Results."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nineweights.chapters.expressions import Computed, Expression
from nineweights.chapters.links import Target
from nineweights.chapters.placements import Origin, Placement, figures_by_chapter
from nineweights.course import Course
from nineweights.figures.catalogue import figure_names
from nineweights.figures.definition import FigureType, StoredTable, Table
from nineweights.markdown.document import Document
from nineweights.names import identifier
from precompute.step import Step


@dataclass(frozen=True)
class Plan:
    """A `dict[str, dict[int, …]]` has something for each hole of one kind, by chapter and hole."""

    course: Course
    documents: dict[str, Document]
    """By slug, in reading order. The contents page's text comes first, if there is any."""
    placements: dict[str, Placement]
    """Every figure block, by id."""
    built_in_types: dict[str, FigureType]
    """The built-in figures that the course shows or quotes."""
    expressions: dict[str, dict[int, Expression]]
    links: dict[str, dict[int, Target]]
    pictures: dict[str, dict[int, Step]]

    @property
    def python_figures(self) -> dict[str, Origin]:
        """By name."""
        return {placed.name: placed.origin for placed in self.placements.values() if placed.origin}

    @cached_property
    def figures(self) -> dict[str, dict[str, Placement]]:
        return figures_by_chapter(self.placements, self.documents)

    def placed_in(self, slug: str) -> list[Placement]:
        """A chapter's figure blocks, in reading order."""
        return [placed for name, placed in self.figures[slug].items() if name == placed.id]

    @cached_property
    def figures_by_namespace(self) -> dict[str, Placement | str]:
        """As any chapter can quote them: a block, or the name of a built-in figure that has none."""
        first = {placed.name: placed for placed in reversed(self.placements.values())}
        figures: dict[str, Placement | str] = {name: name for name in figure_names()}
        return {identifier(name): figure for name, figure in (figures | first | self.placements).items()}

    @cached_property
    def built_in_tables(self) -> dict[str, Table]:
        """Of the figures that are shown, and so published in `data/`."""
        shown = [self.built_in_types[placed.name] for placed in self.placements.values() if not placed.origin]
        return {
            name: table for figure in shown for name, table in {**figure.tables, **figure.data_only}.items()
        }


class Results(NamedTuple):
    types: dict[str, FigureType]
    """Built-in figures and the course's own alike."""
    tables: dict[str, StoredTable]
    numbers: dict[str, dict[int, Computed]]
    """The value of each expression, by chapter and hole."""
    files: dict[Step, dict[str, Any]]
    """The chapters' pictures and linked files, ready to publish."""
