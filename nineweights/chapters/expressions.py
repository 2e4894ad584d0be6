"""The `{{ … }}` in chapters: checked before any training, and evaluated in Jinja's sandbox after it."""

from dataclasses import asdict
from types import SimpleNamespace
from typing import Any, NamedTuple

from jinja2 import StrictUndefined, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from nineweights.cache import Cache
from nineweights.chapters.figures import definition, figure_names
from nineweights.chapters.numbers import NumberStyle
from nineweights.course import Course
from nineweights.markdown.document import Document
from nineweights.problems import Problems, suggest

Namespaces = dict[str, dict[str, Any]]


class Computed(NamedTuple):
    shown: str
    exact: str
    """For block options and links, where a number must not be rounded."""


def course_values(course: Course) -> dict[str, Any]:
    """What `course.…` offers."""
    settings = course.settings
    shared = ("seed", "effort", "heat_step", "k_dark", "k_light", "unit")
    own = {"title": course.title, "author": course.author, "chapters": len(course.chapters)}
    return own | {name: getattr(settings, name) for name in shared}


def _environment(style: NumberStyle) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    environment.globals.clear()
    kept = {
        name: environment.filters[name] for name in ("abs", "round", "int", "min", "max", "lower", "upper")
    }
    environment.filters = kept | {
        "number": style.number,
        "percent": style.percent,
        "scientific": style.scientific,
    }
    # In floating point a silly power overflows at once, instead of filling the memory.
    environment.intercepted_binops = frozenset(["**"])
    environment.binop_table["**"] = lambda base, exponent: float(base) ** exponent
    return environment


def _inspect(source: str, known: Namespaces) -> tuple[str, list[tuple[str, str]]]:
    """What is wrong with its form, if anything, and the `namespace.name` pairs that it reads."""
    environment = _environment(NumberStyle(".", ","))
    try:
        tree = environment.parse("{{" + source + "}}")
    except TemplateSyntaxError as error:
        return f"cannot read the expression ({error.message}). To show it as text, put it in backticks.", []
    for node in tree.find_all(nodes.Filter):
        if node.name not in environment.filters:
            return f"unknown filter `{node.name}`. {suggest(node.name, environment.filters)}", []
    attributes = list(tree.find_all(nodes.Getattr))
    named = {id(node.node): node.attr for node in attributes if isinstance(node.node, nodes.Name)}
    if len(named) < len(attributes) or any(tree.find_all((nodes.Call, nodes.Getitem))):
        return "an expression can only calculate with names such as `course.k_dark`, and use filters.", []
    names = [(node.name, named.get(id(node), "")) for node in tree.find_all(nodes.Name)]
    needs_training = any(namespace not in known for namespace, _ in names)
    trial = None if needs_training else _evaluate(source, known, NumberStyle(".", ","))
    return trial if isinstance(trial, str) else "", names


def _sources(document: Document) -> list[str]:
    return [hole.text for _, hole in document.holes_of("expression")]


def check_expressions(document: Document, course: Course, cache: Cache, problems: Problems) -> set[str]:
    """Returns the figures whose facts the chapter quotes."""
    sources, values = _sources(document), course_values(course)
    inspected = cache.remember(
        ["inspect", sources, values], lambda: [_inspect(source, {"course": values}) for source in sources]
    )
    figures = {name.replace("-", "_"): name for name in figure_names()}
    quoted = set()
    for (_, hole), (fault, names) in zip(document.holes_of("expression"), inspected, strict=True):
        for namespace, name in names:
            if namespace != "course" and namespace not in figures:
                fault = f"unknown name `{namespace}`. {suggest(namespace, ['course', *figures])}"
                continue
            known = values if namespace == "course" else definition(figures[namespace]).facts
            if name not in known:
                fault = f"`{namespace}` has no number `{name}`. {suggest(name, known)}"
            elif namespace != "course":
                quoted.add(figures[namespace])
        if fault:
            problems.add(document.path, hole.line, fault)
    return quoted


def _evaluate(source: str, namespaces: Namespaces, style: NumberStyle) -> tuple[str, str] | str:
    """A `Computed`, or what went wrong."""
    names = {namespace: SimpleNamespace(**values) for namespace, values in namespaces.items()}
    try:
        value = _environment(style).compile_expression(source, undefined_to_none=False)(**names)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return style.number(value), f"{value:.15g}"
        return str(value), str(value)
    except Exception as error:  # Whatever a lecturer's expression raises is a mistake in it.
        return f"cannot compute `{source.strip()}`: {error}."


def evaluate_expressions(
    document: Document, course: Course, facts: Namespaces, cache: Cache, problems: Problems
) -> dict[int, Computed]:
    """`facts` are by figure."""
    namespaces = {name.replace("-", "_"): values for name, values in facts.items()}
    namespaces["course"] = course_values(course)
    style = NumberStyle(*(course.language.text("common", key) for key in ("decimal_mark", "group_mark")))
    sources = _sources(document)
    results = cache.remember(
        ["evaluate", sources, namespaces, asdict(style)],
        lambda: [_evaluate(source, namespaces, style) for source in sources],
    )
    computed = {}
    for (index, hole), result in zip(document.holes_of("expression"), results, strict=True):
        if isinstance(result, str):
            problems.add(document.path, hole.line, result)
        else:
            computed[index] = Computed(*result)
    return computed
