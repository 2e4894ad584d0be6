"""What an exercise block asks, as the settings that `static/page/marking.js` marks by."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from nineweights.cache import digest
from nineweights.chapters.answer_numbers import ambiguous_number, read_computed, read_printed
from nineweights.chapters.expressions import Computed
from nineweights.chapters.numbers import NumberStyle
from nineweights.chapters.options import Options
from nineweights.chapters.placements import Placement
from nineweights.errors import UserError
from nineweights.figures.definition import FigureType
from nineweights.figures.fields import parse_number
from nineweights.markdown.document import Document
from nineweights.markdown.holes import MARK, Hole
from nineweights.problems import Problems, suggest

MOST_EXERCISES = 400
"""With this many solved, their keys still fit into the 4,096 characters that SCORM 1.2 keeps."""

_MOST_POINTS = 100
"""An LMS may refuse a greater weighting."""

_OPTIONS = {"number": ("answer", "tolerance", "unit"), "task": ("goal", "figure"), "choice": ()}


def exercise_key(name: str) -> str:
    """Progress is stored under this, so it depends on nothing that editing or reordering changes."""
    return digest(name)[:8]


def choice_key(choice: dict[str, Any]) -> str:
    return digest(choice["written"])[:4]


def check_names(documents: list[Document], problems: Problems) -> None:
    seen: dict[str, str] = {}
    slugs = {document.slug for document in documents}
    for document in documents:
        for _, hole in document.holes_of("exercise"):
            fault = ""
            if not re.fullmatch(r"[\w-]+", hole.text):
                fault = f"the name `{hole.text}` may hold only letters, digits and hyphens."
            elif hole.text in seen:
                fault = f"the name `{hole.text}` is taken, at {seen[hole.text]}. Choose another."
            elif f"exercise-{hole.text}" in slugs:
                fault = (
                    f"the name `{hole.text}` is taken by the chapter `exercise-{hole.text}`. Choose another."
                )
            elif len(seen) == MOST_EXERCISES:
                fault = f"a course can have at most {MOST_EXERCISES} exercises. Split it in two."
            if fault:
                problems.add(document.path, hole.line, fault)
            seen.setdefault(hole.text, f"{document.path.name}:{hole.line}")


def _refuse_ambiguous(key: str, source: str, style: NumberStyle) -> None:
    """`source` still has marks in place of its expressions, whose results are never ambiguous."""
    if ambiguous := ambiguous_number(source, style):
        whole, rest = re.split(r"[.,]", ambiguous)
        as_decimal = f"{whole}.{rest}" if style.decimal_mark == "." else f"{whole},{rest}0"
        raise UserError(
            f"`{ambiguous}` in `{key}=` could be thousands or decimals. Write {whole}{rest} or {as_decimal}."
        )


def _number(key: str, written: str | None, is_computed: bool, style: NumberStyle) -> float:
    """`written` is None until its expressions have been computed."""
    if written is None:
        return 1
    try:
        return read_computed(written, style) if is_computed else parse_number(written)
    except ValueError:
        raise UserError(f"`{key}` must be a number, not `{written}`.") from None


def _tolerance(options: Options, answer: float, computed: set[str], style: NumberStyle) -> float:
    if "tolerance" not in options:
        return 0
    written = options["tolerance"]
    is_relative = written is not None and written.endswith("%")
    tolerance = _number("tolerance", written and written.removesuffix("%"), "tolerance" in computed, style)
    return abs(tolerance * answer / 100 if is_relative else tolerance)


def _printed_answers(
    quoted: Sequence[Computed], answer: float, tolerance: float, unit: str, style: NumberStyle
) -> set[float]:
    """What a reader sees of each quoted number that was right before it was rounded."""
    printed = set()
    for shown, _, number in quoted:
        scale = 100 if "%" in unit and shown.endswith("%") else 1
        if number is not None and math.isclose(scale * number, answer, rel_tol=1e-12, abs_tol=tolerance):
            printed.add(scale * read_printed(shown, style))
    return printed


def _numeric(
    options: Options, computed: set[str], style: NumberStyle, quoted: Sequence[Computed]
) -> dict[str, Any]:
    unit, written = options.get("unit") or "", options["answer"]
    if written and "%" in unit:
        written = written.removesuffix("%")
    answer = _number("answer", written, "answer" in computed, style)
    tolerance = _tolerance(options, answer, computed, style)
    printed = _printed_answers(quoted, answer, tolerance, unit, style)
    # With no tolerance to say how exact an answer must be, the digits that the text would print are enough.
    if "answer" in computed and "tolerance" not in options:
        printed.add(read_printed(style.number(answer), style))
    beyond = sorted(number for number in printed if abs(number - answer) > tolerance)
    return {"answer": answer, "tolerance": tolerance, "unit": unit} | ({"printed": beyond} if beyond else {})


def _points(options: Options, computed: set[str], style: NumberStyle) -> dict[str, float]:
    if "points" not in options:
        return {}
    points = _number("points", options["points"], "points" in computed, style)
    if not 0 <= points <= _MOST_POINTS or abs(points - round(points, 2)) > 1e-9:
        raise UserError(f"`points` must be from 0 to {_MOST_POINTS}, with at most two decimals.")
    return {"points": round(points, 2)}


def _choice(choices: list[dict[str, Any]]) -> dict[str, Any]:
    right = sorted(choice_key(choice) for choice in choices if choice["right"])
    if not right or len(choices) < 2:
        raise UserError("give at least two choices, and mark the right one with `- [x]`.")
    if len({choice_key(choice) for choice in choices}) < len(choices):
        raise UserError("two choices are too alike to be told apart. Reword one.")
    return {"right": right}


def _task(
    options: Options,
    computed: set[str],
    nearby: dict[str, Placement],
    style: NumberStyle,
    types: Mapping[str, FigureType],
) -> dict[str, Any]:
    name = options.get("figure", next(iter(nearby), "")) or ""
    if name not in nearby:
        raise UserError(
            f"a task needs a figure of this chapter, and `{name}` is not one. {suggest(name, nearby)}"
        )
    if nearby[name].name not in types:
        return {}  # A Python figure's measures are known once it has run.
    measures = types[nearby[name].name].measures
    goal = []
    for condition in re.split(r"\s+and\s+", options["goal"]) if options["goal"] is not None else []:
        match = re.fullmatch(r"\s*(\w+)\s*(<=|>=|==|!=|<|>|=)\s*(\S+)\s*", condition)
        if not match:
            raise UserError(
                f'cannot read the goal `{condition}`. Write it like goal="size >= 14 and layers < 4".'
            )
        if match[1] not in measures:
            raise UserError(
                f"the figure `{name}` does not measure `{match[1]}`. {suggest(match[1], measures)}"
            )
        bound = _number(match[1], match[3], "goal" in computed, style)
        goal.append([match[1], "==" if match[2] == "=" else match[2], bound])
    return {"figure": nearby[name].anchor, "goal": goal}


def exercise_setup(
    hole: Hole,
    options: Options,
    nearby: dict[str, Placement],
    style: NumberStyle,
    types: Mapping[str, FigureType],
    numbers: Mapping[int, Computed] | None = None,
) -> dict[str, Any]:
    """`nearby` are the chapter's figures, by id, and `style` is how it writes numbers. Raises UserError.

    `numbers` are its expressions' results by hole, once they are known.
    """
    choices = hole.details["choices"]
    given = {"number": "answer" in options, "task": "goal" in options, "choice": bool(choices)}
    kinds = [kind for kind in given if given[kind]]
    known = (*(_OPTIONS[kinds[0]] if len(kinds) == 1 else sum(_OPTIONS.values(), ())), "points")
    for key in options:
        if key not in known:
            raise UserError(f"this exercise has no option `{key}`. {suggest(key, known)}")
    if len(kinds) != 1:
        raise UserError(
            'an exercise needs exactly one of answer=NUMBER, goal="…" or a list of `- [ ]` choices.'
        )
    sources = hole.details["options"]
    for key in ("answer", "tolerance", "goal", "points"):
        _refuse_ambiguous(key, sources.get(key, ""), style)
    computed = {key for key, source in sources.items() if MARK.search(source)}
    if choices:
        setup = _choice(choices)
    elif given["number"]:
        explained = map(int, MARK.findall(hole.details["explanation"]))
        quoted = [numbers[index] for index in explained if numbers and index in numbers]
        setup = _numeric(options, computed, style, quoted)
    else:
        setup = _task(options, computed, nearby, style, types)
    return {"key": exercise_key(hole.text), "kind": kinds[0], **setup, **_points(options, computed, style)}
