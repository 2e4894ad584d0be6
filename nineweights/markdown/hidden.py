"""Takes comments and hidden elements out of a chapter's source, before anything else can read them."""

import bisect
import re
from typing import NamedTuple

from markdown_it.common.html_re import open_tag

from nineweights.markdown.raw_html import is_hidden
from nineweights.markdown.syntax import leaf_blocks
from nineweights.markdown.tokens import EMPTY_COMMENT

_MOST_ROUNDS = 20


class _Comment(NamedTuple):
    opening: str
    closing: str
    end_mark: str
    """As a message shows it."""


_COMMENTS = {
    # Word processors turn the hyphens into dashes.
    "html": _Comment(r"<!(?=--)|<! --|<!-?[–—]", r"--!?>|[–—]-?>", "-->"),
    "obsidian": _Comment(r"%%", r"%%", "%%"),
    "jinja": _Comment(r"\{#(?=\s|[^{}\n]*#\})", r"#\}", "#}"),
    "liquid": _Comment(r"\{%-?\s*comment\s*-?%\}", r"\{%-?\s*endcomment\s*-?%\}", "{% endcomment %}"),
    "kramdown": _Comment(r"\{::comment\}", r"\{:/(?:comment)?\}", "{:/comment}"),
    "mdx": _Comment(r"\{/\*", r"\*/\}", "*/}"),
    "critic": _Comment(r"\{>>", r"<<\}", "<<}"),
    "latex": _Comment(r"\\begin\{comment\}", r"\\end\{comment\}", r"\end{comment}"),
    "tex": _Comment(r"\\iffalse\b", r"\\fi\b", r"\fi"),
    "link": _Comment(
        r"\[(?://|(?i:comment))\]: *(?:#|<>)", r"""[)"'][ \t]*(?=\n|\Z)|(?=\n[ \t]*\n)|\Z""", ")"
    ),
}
_MARKS = re.compile(
    "|".join(f"(?P<{name}>{comment.opening})" for name, comment in _COMMENTS.items())
    + rf"|(?P<tag>{open_tag})|(?P<escape>\\.)|(?P<backticks>`+)|(?P<stray_end>-->(?=[ \t]*(?:\n|\Z)))"
)
_CODE = r"(?s:^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?^[ >]*(?P=fence))|(?<!`)(?P<ticks>`+)[^`\n]+(?P=ticks)"
"""Within hidden text, where Markdown's own parser does not look."""
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}

Span = tuple[int, int]


class _Block(NamedTuple):
    start: int
    end: int
    kind: str


class Visible(NamedTuple):
    text: str
    offsets: list[int]
    """Where in the source each of its lines begins."""
    lines: list[int]
    """The same, as line numbers from 1."""
    hidden: str
    problems: list[tuple[int, str]]
    """At lines of the source."""


class _Scanner:
    """Finds what is hidden, given where the source's paragraphs, code blocks and so on are."""

    def __init__(self, source: str, blocks: list[_Block]) -> None:
        self.source, self.blocks = source, blocks
        self.spans: list[Span] = []
        self.problems: list[tuple[int, str]] = []
        self._html_code_end = 0
        position = 0
        while mark := _MARKS.search(source, position):
            position = self._pass(mark)

    def _block_at(self, position: int) -> _Block:
        index = bisect.bisect_right(self.blocks, position, key=lambda block: block.start) - 1
        is_inside = index >= 0 and position < self.blocks[index].end
        return self.blocks[index] if is_inside else _Block(position, position, "")

    def _complain(self, mark: re.Match[str], message: str) -> None:
        self.problems.append((self.source.count("\n", 0, mark.start()) + 1, message))

    def _hide(self, mark: re.Match[str], end: int | None, what: str, end_mark: str) -> int:
        if end is None:
            advice = f"End it with `{end_mark}`, or put it in backticks to show it."
            self._complain(mark, f"this {what} is never closed. {advice}")
            end = len(self.source)
        self.spans.append((mark.start(), end))
        return end

    def _pass(self, mark: re.Match[str]) -> int:
        """Deals with one mark, and returns where to go on."""
        block = self._block_at(mark.start())
        if block.kind in ("fence", "code_block"):
            return block.end
        if mark["backticks"]:
            closing = re.compile(f"(?<!`){mark[0]}(?!`)").search(self.source, mark.end(), block.end)
            return (closing or mark).end()
        if mark["tag"]:
            return self._pass_tag(mark)
        if mark["stray_end"] and self.source.find("<!--", 0, mark.start()) >= 0:
            message = (
                "this `-->` closes nothing: a comment ends at its first `-->`. Remove one, or write `--\\>`."
            )
            self._complain(mark, message)
        kind = next((name for name in _COMMENTS if mark[name]), None)
        if kind is None or (kind != "html" and mark.start() < self._html_code_end):
            return mark.end()
        if kind == "obsidian":
            return self._pass_percent_signs(mark, block)
        closing = re.compile(_COMMENTS[kind].closing).search(self.source, mark.end())
        return self._hide(mark, closing.end() if closing else None, "comment", _COMMENTS[kind].end_mark)

    def _pass_percent_signs(self, mark: re.Match[str], block: _Block) -> int:
        latex_comment = re.compile(r"%*[^%\n]+\n").match(self.source, mark.end())
        if block.kind == "math_block" and latex_comment and latex_comment[0].strip():
            return latex_comment.end()
        candidates = re.compile(f"{_CODE}|%%", re.MULTILINE).finditer(self.source, mark.end())
        end = next((found.end() for found in candidates if found[0] == "%%"), None)
        follows_number = self.source[mark.start() - 1 : mark.start()].isdigit()
        if end and follows_number and self.source[end - 3].isdigit():
            self._complain(
                mark, "`%%` begins a comment. Put a space before it, or write one `%` for per cent."
            )
        return self._hide(mark, end, "`%%` comment", "%%")

    def _pass_tag(self, mark: re.Match[str]) -> int:
        name = re.split(r"[\s/>]", mark[0][1:])[0].lower()
        if is_hidden(mark[0]):
            end = mark.end() if name in _VOID else self._element_end(name, mark.end())
            return self._hide(mark, end, "hidden element", f"</{name}>")
        if name in ("code", "pre") and mark.start() >= self._html_code_end:
            self._html_code_end = self.source.find(f"</{name}>", mark.end())
        return mark.end()

    def _element_end(self, name: str, position: int) -> int | None:
        tag = rf"<(?P<slash>/?)(?i:{name})(?:\s[^<>]*)?>"
        depth = 1
        for found in re.compile(rf"{_CODE}|(?s:<!--.*?-->)|{tag}", re.MULTILINE).finditer(
            self.source, position
        ):
            if found["slash"] is not None:
                depth += -1 if found["slash"] else 1
            if depth == 0:
                return found.end()
        return None


def _without(source: str, spans: list[Span], problems: list[tuple[int, str]]) -> Visible:
    kept: list[str] = []
    offsets = [0]
    position = 0
    line_so_far = ""
    for start, end in [*spans, (len(source), len(source))]:
        piece = source[position:start]
        # Two spaces that were left at the end of a line would break it.
        ends_line = piece.rpartition("\n")[2].strip(" \t>") and source.startswith(("\n", " \n"), end)
        kept.append(piece.rstrip(" ") if ends_line else piece)
        offsets += [position + newline.end() for newline in re.finditer("\n", piece)]
        line_so_far = (line_so_far + piece).rpartition("\n")[2]
        position = end
        if start == end or line_so_far.strip(" \t>"):
            continue
        after = re.compile(r"[ \t]*(?:(?P<table>\n[ \t>]*(?=\|))|(?P<end>(?=\n|\Z)))?").match(source, end)
        assert after
        position = after.end()
        if after["end"] is not None:
            # On lines of its own it parts two lists or paragraphs, as on GitHub; but not a table's rows.
            kept.append(EMPTY_COMMENT)
        else:
            offsets[-1] = position
    newlines = [newline.start() for newline in re.finditer("\n", source)]
    lines = [bisect.bisect_left(newlines, offset) + 1 for offset in offsets]
    return Visible(
        "".join(kept), offsets, lines, "".join(source[start:end] for start, end in spans), problems
    )


def remove_hidden(source: str) -> Visible:
    """Marks in code hide nothing, yet hidden text may hold half a code block. So we look until both agree."""
    spans: list[Span] = []
    visible = _without(source, spans, [])
    if not any(mark["escape"] is mark["backticks"] is None for mark in _MARKS.finditer(source)):
        return visible
    for _ in range(_MOST_ROUNDS):
        offsets = [*visible.offsets, len(source)]
        blocks = [
            _Block(offsets[first], offsets[end], kind) for first, end, kind in leaf_blocks(visible.text)
        ]
        scanner = _Scanner(source, blocks)
        visible = _without(source, scanner.spans, scanner.problems)
        if scanner.spans == spans:
            return visible
        spans = scanner.spans
    return _without(
        source, spans, [(1, "cannot tell comments from code. Close each code block in a comment.")]
    )
