"""The `{{ … }}` in a chapter, and what each of them quotes."""

import re
from typing import NamedTuple

from nineweights.cache import Cache
from nineweights.chapters.calculator import inspect
from nineweights.course import Course
from nineweights.markdown.document import Document
from nineweights.problems import Problems

_AT_STATE = re.compile(r"\b([^\W\d]\w*)\(([^()=]*=[^()]*)\)(?=\.[^\W\d])")
"""As in `smoothing(width=21).peak`."""
_SETTING = re.compile(r"""\s*(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,]*?))\s*(?:,|$)""")


class Quote(NamedTuple):
    """One `namespace.name` that an expression reads."""

    namespace: str
    """`course`, or a figure."""
    name: str
    options: dict[str, str]
    """How the figure is to be set for it."""
    alias: str
    """What stands for the namespace and its options in `Expression.source`."""


class Expression(NamedTuple):
    source: str
    quotes: list[Quote]


class Computed(NamedTuple):
    shown: str
    exact: str
    """For block options and links, where a number must not be rounded."""
    number: float | None
    """The one that `shown` stands for, before any filter wrote it. Nothing for a text."""


def _with_aliases(written: str) -> tuple[str, dict[str, tuple[str, dict[str, str]]]]:
    """The calculator knows no calls, so a figure at another state gets a plain name of its own."""
    aliases = {}

    def replace(call: re.Match[str]) -> str:
        alias = f"{call[1]}_at_{call.start()}"
        aliases[alias] = call[1], {key: "".join(value) for key, *value in _SETTING.findall(call[2])}
        return call[0] if _SETTING.sub("", call[2]).strip() else alias

    return _AT_STATE.sub(replace, written), aliases


def read_expressions(
    document: Document, course: Course, cache: Cache, problems: Problems
) -> dict[int, Expression]:
    """By hole. Those that quote no figure are tried out at once."""
    holes = dict(document.holes_of("expression"))
    rewritten = [_with_aliases(hole.text) for hole in holes.values()]
    sources, known = [source for source, _ in rewritten], {"course": course.quotable}
    inspected = cache.remember(
        ["inspect", sources, known], lambda: [inspect(source, known) for source in sources]
    )
    expressions = {}
    for index, (source, aliases), (fault, names) in zip(holes, rewritten, inspected, strict=True):
        # For a misspelt name, `check_quote` has better advice.
        is_misspelt = any(alias == "course" and name not in course.quotable for alias, name in names)
        if fault and not is_misspelt:
            problems.add(document.path, holes[index].line, fault)
            continue
        quotes = []
        for alias, name in names:
            namespace, options = aliases.get(alias, (alias, {}))
            quotes.append(Quote(namespace, name, options, alias))
        expressions[index] = Expression(source, quotes)
    return expressions
