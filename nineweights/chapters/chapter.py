"""A finished chapter and its blocks, as the templates see them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from nineweights.chapters.glossary import Term
from nineweights.chapters.placements import Placement
from nineweights.chapters.syllabus import Syllabus
from nineweights.figures.definition import FigureType
from nineweights.figures.fields import State


class FigureBlock(NamedTuple):
    placed: Placement
    type: FigureType
    opening: State
    panels: list[str]
    hidden: list[str]
    caption: Markup
    prompts: list[Markup]
    language: str
    """Of its caption and prompts."""

    @property
    def is_small(self) -> bool:
        """A step's figure, which sits in the text column and keeps its toolbar out of the way."""
        return self.type.view == "explore" or self.placed.is_part


class Drawing(NamedTuple):
    html: Markup
    instrument: Markup
    """The part of it that holds the controls and panels."""
    cover: Markup
    """A picture for the chapter's card, if the figure has one."""


class DrawnFigure(NamedTuple):
    block: FigureBlock
    key: str
    """Names all that it is drawn from, its tables too."""
    drawing: Callable[[], Drawing]
    """Read only when a page needs it: after a text edit, few do."""

    @property
    def html(self) -> Markup:
        return self.drawing().html

    @property
    def instrument(self) -> Markup:
        return self.drawing().instrument


class ExerciseBlock(NamedTuple):
    name: str
    number: int
    setup: dict[str, Any]
    question: Markup
    unit: str
    choices: list[dict[str, Any]]
    afterword: Markup
    """The part of the question that follows its choices."""
    explanation: Markup


@dataclass(frozen=True)
class Chapter:
    """Its HTML still has the forks of `routes`."""

    slug: str
    language: str
    title: Markup = field(default_factory=Markup)
    title_id: Markup = field(default_factory=Markup)
    lead: Markup = field(default_factory=Markup)
    parts: list[str | DrawnFigure] = field(default_factory=list)
    """Its body: figures, and the HTML between them."""
    figures: list[DrawnFigure] = field(default_factory=list)
    exercises: list[ExerciseBlock] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    cover: Markup = field(default_factory=Markup)
    syllabus: Syllabus = field(default_factory=Syllabus)
    attachments: dict[str, str] = field(default_factory=dict)
    """The files that it links to, in base64, by the key that stands in those links."""

    @property
    def body(self) -> Markup:
        return Markup("".join(part if isinstance(part, str) else part.html for part in self.parts))
