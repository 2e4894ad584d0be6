"""The `key=value` options of blocks and phrases, read as a figure's state."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from nineweights.chapters.expressions import Computed
from nineweights.errors import UserError
from nineweights.figures.definition import FigureType
from nineweights.figures.fields import State
from nineweights.markdown.holes import MARK
from nineweights.problems import suggest

BLOCK_OPTIONS = ("id", "show", "controls", "hide")

Options = Mapping[str, str | None]
"""As written in a block or link. None stands for a number that has not been computed yet."""


def with_numbers(written: str, numbers: Mapping[int, Computed]) -> str | None:
    """The text with its expressions worked out in full. Nothing if one of them is still unknown."""
    if not MARK.search(written):
        return written
    if any(int(index) not in numbers for index in MARK.findall(written)):
        return None
    return MARK.sub(lambda mark: numbers[int(mark[1])].exact, written)


def options_with_numbers(written: Mapping[str, str], numbers: Mapping[int, Computed]) -> Options:
    return {key: with_numbers(value, numbers) for key, value in written.items()}


def read_state(figure: FigureType, options: Options, others: tuple[str, ...] = ()) -> State:
    """The fields that the options set. Raises UserError, with one line for each fault."""
    state, faults = {}, []
    for key, written in options.items():
        if key not in figure.fields and key not in others:
            advice = suggest(key, [*figure.fields, *others])
            faults.append(f"the figure `{figure.name}` has no option `{key}`. {advice}")
        elif key in figure.fields and written is not None:
            try:
                state[key] = figure.fields[key].read(written)
            except ValueError as error:
                faults.append(f"`{key}` cannot be `{written}`. It must be {error}.")
    if faults:
        raise UserError("\n".join(faults))
    return state


class BlockLayout(NamedTuple):
    opening: State
    panels: list[str]
    hidden: list[str]
    """The controls that it goes without."""


def _listed(options: Options, key: str, known: Collection[str], figure: FigureType, kind: str) -> list[str]:
    """The names in an option such as `show=input,output`."""
    written = options.get(key) or ""
    # A Python figure's value may have a space in its name.
    parts = [part.strip() for part in written.split(",")]
    names = [name for part in parts for name in ([part] if part in known else part.split())]
    for name in names:
        if name not in known:
            raise UserError(f"the figure `{figure.name}` has no {kind} `{name}`. {suggest(name, known)}")
    return names


def read_block(figure: FigureType, options: Options) -> BlockLayout:
    """What a figure block with these options shows. Raises UserError."""
    defaults: State = {name: field.default for name, field in figure.fields.items()}
    opening = defaults | read_state(figure, options, BLOCK_OPTIONS)
    chosen = _listed(options, "show", figure.panels, figure, "panel")
    panels = [name for name in figure.panels if name in chosen] or figure.usual_panels
    if "controls" in options:
        kept = _listed(options, "controls", [*figure.controls, "none"], figure, "control")
    elif chosen:
        kept = [control for name in chosen for control in figure.panels[name].controls]
    else:
        kept = list(figure.controls)
    hidden = _listed(options, "hide", figure.controls, figure, "control")
    return BlockLayout(
        opening, panels, [name for name in figure.controls if name in hidden or name not in kept]
    )
