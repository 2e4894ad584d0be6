"""What a parsed chapter leaves open, because it depends on the rest of the course or on computed numbers."""

import re
from typing import Any, NamedTuple

MARK = re.compile(r"NWHOLE(\d+)X")
"""Stands for a hole. It is plain letters, so that it passes through Markdown untouched."""

_EXPRESSION = re.compile(r"(?<!\\)\{\{([^`${}\n]+)\}\}")


class Hole(NamedTuple):
    kind: str
    """expression, maths, link, picture, anchor, text, figure or exercise."""
    line: int
    text: str
    """The expression, formula, address, or name."""
    details: dict[str, Any]


class Draft:
    """Gathers what is found while one chapter is parsed."""

    def __init__(self) -> None:
        self.holes: list[Hole] = []
        self.anchors: list[str] = []
        self.problems: list[tuple[int, str]] = []

    def hole(self, kind: str, line: int, text: str, /, **details: Any) -> str:
        self.holes.append(Hole(kind, line, text, details))
        return f"NWHOLE{len(self.holes) - 1}X"

    def anchor(self, name: str) -> str:
        """The value for an id attribute. A repeated name is numbered, as on GitHub."""
        unique, count = name, 0
        while unique in self.anchors:
            count += 1
            unique = f"{name}-{count}"
        self.anchors.append(unique)
        return self.hole("anchor", 0, unique)

    def hide_expressions(self, source: str) -> str:
        """Takes each {{ … }} out of Markdown's sight: its `|` and `*` are not tables or emphasis."""

        def hide(match: re.Match[str]) -> str:
            return self.hole("expression", source.count("\n", 0, match.start()) + 1, match[1])

        return _EXPRESSION.sub(hide, MARK.sub(lambda match: f"NW\u2060{match[0][2:]}", source))

    def restore(self, text: str, keep: str = "(?!)") -> str:
        """Puts expressions back as they were written, for code; all but those that match `keep`."""

        def put_back(match: re.Match[str]) -> str:
            written = self.holes[int(match[1])].text
            return match[0] if re.search(keep, written) else "{{" + written + "}}"

        return MARK.sub(put_back, text)
