"""What the build knows of a figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nineweights.figures.fields import Field, State
from nineweights.settings.pictures import PictureFile
from nineweights.settings.science import Settings
from precompute.step import Step


class StoredTable(NamedTuple):
    key: str
    """Names its content."""
    json: str


Table = Step | dict[str, Any] | StoredTable
"""A JSON object, or the step that computes one."""


class Panel(NamedTuple):
    """A part of a figure that a block can show without the rest."""

    meaning: str
    controls: Sequence[str] = ()
    """Those that it brings with it."""
    only_on_request: bool = False
    """It is made for a step of a chapter, and is no part of the whole instrument."""


@dataclass(frozen=True)
class FigureDefinition:
    """What `built_in/NAME.py` declares, as `FIGURE`. Those modules import neither numpy nor torch."""

    tables: Callable[[Settings], Mapping[str, Table]]
    """By name. Each becomes `data/NAME.json`, and goes once into a page, however many figures share it."""
    state: Callable[[Settings], Mapping[str, Field]]
    """What a figure block can set and a link restores."""
    controls: Sequence[str] = ()
    """What a figure block can hide."""
    panels: Mapping[str, Panel] = field(default_factory=dict)
    """What `show=` can choose. The template and the view both ask `shows(name)`."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Numbers for the prose, with their meanings. The figure's own table holds them under "facts"."""
    measures: Mapping[str, str] = field(default_factory=dict)
    """Numbers that an exercise's goal can test, with their meanings. The figure's view computes them."""
    credited: Callable[[Settings], Sequence[PictureFile]] = lambda _: ()
    """The lecturer's pictures that it shows."""
    data_only: Mapping[str, Table] = field(default_factory=dict)
    """Tables that are published in `data/`, but that its view does not read, and so no page carries."""


@dataclass(frozen=True)
class FigureType:
    """A figure that one course can place: a definition under the course's settings, or a Python file."""

    name: str
    view: str
    """The name of the script, template, styles and interface text that draw it."""
    tables: Mapping[str, Table]
    fields: Mapping[str, Field]
    controls: Sequence[str]
    panels: Mapping[str, Panel]
    measures: Sequence[str]
    facts: Sequence[str] = ()
    credited: Sequence[PictureFile] = ()
    data_only: Mapping[str, Table] = field(default_factory=dict)
    words: Sequence[str] = ()
    """What its view computes for the text to quote, besides the measures."""
    credits: Sequence[str] = ()
    """The lines with which a Python figure credits its pictures."""
    values: Sequence[str] = ()
    """What a Python figure has for the text to quote. `values_at` gives them for a state."""
    values_at: Callable[[State], dict[str, Any]] | None = None

    @property
    def usual_panels(self) -> list[str]:
        """Those of the whole instrument."""
        return [name for name, panel in self.panels.items() if not panel.only_on_request]
