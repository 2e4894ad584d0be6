"""What stands between two lines of `---` at the top of a chapter."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from nineweights.cache import Cache

_BLOCK = re.compile(
    r"\s*^(?P<fence>---|\+\+\+)[^\S\n]*\n(?P<yaml>.*?)(?P<end>^(?:(?P=fence)|\.\.\.)[^\S\n]*$|\Z)",
    re.DOTALL | re.MULTILINE,
)
OPENING_KEYS = ("subtitle", "description", "abstract")


@dataclass
class FrontMatter:
    line_count: int = 0
    """Of the file's first lines, which it takes up."""
    draft: bool = False
    language: str = ""
    texts: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The line and the Markdown of each key that is shown."""
    glossary: dict[str, str] = field(default_factory=dict)
    """What each term means, in plain text."""
    teaching: dict[str, Any] = field(default_factory=dict)
    """Any of `minutes`, and of `aims` and `builds_on` as lists of a line and a plain text."""
    problems: list[tuple[int, str]] = field(default_factory=list)

    @property
    def opening(self) -> list[tuple[int, str]]:
        """The paragraphs that go right under the title."""
        return [self.texts[key] for key in OPENING_KEYS if key in self.texts]


def read_front_matter(source: str) -> FrontMatter:
    block = _BLOCK.match(source)
    if not block:
        return FrontMatter()

    def read() -> dict[str, Any]:
        from nineweights.markdown.front_matter_yaml import read_block  # Slow to import.

        return asdict(read_block(block))

    return FrontMatter(**Cache().remember(["front matter", block[0]], read))
