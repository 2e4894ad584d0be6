"""Reads and works out one `{{ … }}`, knowing nothing of chapters or figures."""

import itertools
import math
import operator
import re
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, filters, nodes
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from nineweights.chapters.numbers import NumberStyle, check_decimals
from nineweights.problems import suggest

Namespaces = dict[str, dict[str, Any]]

MOST_CHARACTERS = 1000
MOST_NESTED_BRACKETS = 20
_TOO_LONG = (
    f"this expression is too long. It may have {MOST_CHARACTERS:,} characters, "
    f"with brackets {MOST_NESTED_BRACKETS} deep."
)
_ANY_STYLE = NumberStyle(".", ",")


class _Formatted(str):
    """A number that a filter has turned into text."""

    number: float


class _Parser(Parser):
    """Powers bind as in mathematics. Jinja's own parser reads -2**2 as 4, and 2**3**2 as 64."""

    def parse_unary(self, with_filter: bool = True) -> nodes.Expr:
        base = super().parse_unary(with_filter)
        if self.stream.skip_if("pow"):
            return nodes.Pow(base, self.parse_unary(), lineno=base.lineno)
        return base

    def parse_concat(self) -> nodes.Expr:
        """Each part goes through `string`, which refuses a missing value."""
        parts = [self.parse_math2()]
        while self.stream.skip_if("tilde"):
            parts.append(self.parse_math2())
        if len(parts) == 1:
            return parts[0]
        return nodes.Concat([nodes.Filter(part, "string", [], [], None, None) for part in parts])


def _number(value: Any) -> Any:
    if isinstance(value, _Formatted):
        raise ValueError(
            "a filter has made text of a number. Use brackets, and put it last: (a * b) | number"
        )
    if isinstance(value, str):
        raise ValueError(f'"{value}" is text, not a number. To join texts, use ~')
    if not isinstance(value, int | float):
        raise ValueError("it needs a single number here")
    if not math.isfinite(value):
        raise OverflowError
    return value


def _text(value: Any) -> str:
    # Undefined is what an `if` without an `else` gives. A strict one, for an unknown name, raises here.
    if not isinstance(value, str | int | float | Undefined):
        raise ValueError("it needs a single number or text here")
    return str(value)


def _power(base: float, exponent: float) -> Any:
    # In floating point a silly power overflows at once, instead of filling the memory.
    if isinstance(float(base) ** exponent, complex):
        raise ValueError("a negative number to a fractional power is not a real number")
    return base**exponent


def _calculate(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Only on numbers: Python would repeat a text for `*`, and format it for `%`."""
    if operation is operator.add and type(left) is type(right) is str:
        return left + right
    return _number(operation(_number(left), _number(right)))


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
}


def _round(value: Any, precision: int = 0, method: Any = "common") -> float:
    return filters.do_round(_number(value), check_decimals(precision), method)


def _formatting(write: Callable[..., str]) -> Callable[..., str]:
    def formatted(value: Any, *arguments: Any, **named: Any) -> str:
        text = _Formatted(write(_number(value), *arguments, **named))
        text.number = value
        return text

    return formatted


def _environment(style: NumberStyle) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    environment.globals.clear()
    environment.filters = {
        "abs": lambda value: abs(_number(value)),
        "round": _round,
        "int": lambda value: int(_number(value)),
        "min": lambda values: min(map(_number, values)),
        "max": lambda values: max(map(_number, values)),
        "lower": lambda value: _text(value).lower(),
        "upper": lambda value: _text(value).upper(),
        "string": _text,
        "number": _formatting(style.number),
        "percent": _formatting(style.percent),
        "scientific": _formatting(style.scientific),
    }
    environment.intercepted_binops = frozenset(_OPERATIONS)
    environment.binop_table = {sign: partial(_calculate, action) for sign, action in _OPERATIONS.items()}
    return environment


def _read(source: str, environment: ImmutableSandboxedEnvironment) -> nodes.Template | str:
    """A template that sets `result`, or what is wrong with the expression's form."""
    depths = itertools.accumulate(1 if bracket in "([" else -1 for bracket in re.findall(r"[][()]", source))
    if len(source) > MOST_CHARACTERS or max(depths, default=0) > MOST_NESTED_BRACKETS:
        return _TOO_LONG
    try:
        parser = _Parser(environment, source, state="variable")
        tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), parser.parse_expression())])
        if not parser.stream.eos:
            parser.fail(f"unexpected '{parser.stream.current.value}'")
        tree.set_lineno(1)
        used_filters = [node.name for node in tree.find_all(nodes.Filter)]
    except TemplateSyntaxError as error:
        advice = "Write a power as 2**3." if "^" in source else "To show it as text, put it in backticks."
        return f"cannot read the expression ({error.message}). {advice}"
    except RecursionError:
        return _TOO_LONG
    for name in used_filters:
        if name not in environment.filters:
            return f"unknown filter `{name}`. {suggest(name, environment.filters)}"
    is_chained = any(not isinstance(node.node, nodes.Name) for node in tree.find_all(nodes.Getattr))
    if is_chained or any(tree.find_all((nodes.Call, nodes.Getitem))):
        return "an expression can only calculate with names such as `course.k_dark`, and use filters."
    return tree


def _names(tree: nodes.Template) -> list[tuple[str, str]]:
    attributes = {id(node.node): node.attr for node in tree.find_all(nodes.Getattr)}
    read = (node for node in tree.find_all(nodes.Name) if node.ctx == "load")
    return [(node.name, attributes.get(id(node), "")) for node in read]


def inspect(source: str, known: Namespaces) -> tuple[str, list[tuple[str, str]]]:
    """What is wrong with its form, if anything, and the `namespace.name` pairs that it reads."""
    tree = _read(source, _environment(_ANY_STYLE))
    if isinstance(tree, str):
        return tree, []
    names = _names(tree)
    needs_training = any(namespace not in known for namespace, _ in names)
    trial = None if needs_training else evaluate(source, known, _ANY_STYLE)
    return trial if isinstance(trial, str) else "", names


def _reason(error: Exception) -> str:
    match error:
        case OverflowError():
            return "the number is too large"
        case ZeroDivisionError():
            return "it divides by zero"
        case RecursionError() | SyntaxError():  # Python's own limits on nesting.
            return "it has too many steps"
    return str(error)


def evaluate(source: str, namespaces: Namespaces, style: NumberStyle) -> tuple[str, str, float | None] | str:
    """A `Computed`, or what went wrong."""
    environment = _environment(style)
    tree = _read(source, environment)
    if isinstance(tree, str):
        return tree
    missing = [
        f"{space}.{name}" for space, name in _names(tree) if namespaces.get(space, {}).get(name, 0) is None
    ]
    variables = {namespace: SimpleNamespace(**values) for namespace, values in namespaces.items()}
    try:
        value = vars(environment.from_string(tree).make_module(variables))["result"]
        if isinstance(value, int | float) and not isinstance(value, bool):
            exact = str(value) if isinstance(value, int) else f"{value:.15g}"
            return style.number(_number(value)), exact, value
        return _text(value), _text(value), value.number if isinstance(value, _Formatted) else None
    except Exception as error:  # Whatever a lecturer's expression raises is a mistake in it.
        reason = f"`{missing[0]}` has no value: it is missing, or not a number" if missing else _reason(error)
        return f"cannot compute `{source.strip()}`: {reason}."
