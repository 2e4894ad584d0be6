"""HTML in a chapter. Harmless, properly closed tags are kept, as on GitHub; the rest is shown as text."""

import html
import re
from collections.abc import Iterator

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.token import Token

from nineweights.markdown.holes import Draft

_INLINE = (
    "a abbr b cite code del em i ins kbd mark picture q s samp small span strike strong sub sup tt u var"
)
_BLOCK = (
    "blockquote caption center dd details div dl dt li ol p pre summary table tbody td tfoot th thead tr ul"
)
_PAIRED = {*_INLINE.split(), *_BLOCK.split(), "h2", "h3", "h4", "h5", "h6", "figure", "figcaption"}
_SINGLE = {"br", "hr", "img", "p", "source", "wbr"}
_ENDED_BY_PARENT = {"dd", "dt", "li", "tbody", "td", "tfoot", "th", "thead", "tr"}
_KEPT_ATTRIBUTES = ("align", "colspan", "rowspan", "open", "start", "title")

_PIECE = re.compile(rf"(<!--.*?-->|{open_tag}|{close_tag})", re.DOTALL)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")


def _pieces(token: Token, line: int) -> Iterator[tuple[str, int]]:
    for piece in filter(None, _PIECE.split(token.content)):
        yield piece, line
        line += piece.count("\n")


def _tag(piece: str) -> tuple[bool, str]:
    """Whether it closes, and its name; an empty name for text."""
    match = _TAG.match(piece) if _PIECE.fullmatch(piece) else None
    return (bool(match[1]), match[2].lower()) if match else (False, "")


def _attributes(piece: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(piece)}


def _opening(name: str, piece: str, line: int, draft: Draft) -> str:
    given = _attributes(piece)
    if name == "img":
        width = given.get("width", "")
        return draft.hole("picture", line, given.get("src", ""), alt=given.get("alt", ""), width=width)
    kept = {key: html.escape(given[key]) for key in _KEPT_ATTRIBUTES if key in given}
    if anchor := given.get("id") or (name == "a" and given.get("name")):
        kept["id"] = draft.anchor(anchor)
    tag = "".join([name, *(f' {key}="{value}"' for key, value in kept.items())])
    if name == "a" and "href" in given:
        return f"<{tag} {draft.hole('link', line, given['href'])}>"
    return f"<{tag}>"


def tame(tokens: list[tuple[Token, int]], draft: Draft) -> None:
    """Rewrites raw HTML tokens, each given with its line. Tags must pair up within these."""
    pieces = [(token, piece, line) for token, first in tokens for piece, line in _pieces(token, first)]
    unclosed: list[tuple[int, str]] = []
    paired: set[int] = set()
    for index, (_, piece, _) in enumerate(pieces):
        closes, name = _tag(piece)
        if name in _PAIRED and not closes:
            unclosed.append((index, name))
        elif name in (opened for _, opened in unclosed):
            while unclosed[-1][1] != name:
                inner, inner_name = unclosed.pop()
                if inner_name in _ENDED_BY_PARENT:
                    paired.add(inner)
            paired |= {unclosed.pop()[0], index}
    for token, _ in tokens:
        token.content = ""
    for index, (token, piece, line) in enumerate(pieces):
        closes, name = _tag(piece)
        if index in paired or (name in _SINGLE and not closes):
            token.content += f"</{name}>" if closes else _opening(name, piece, line, draft)
        elif piece.startswith("<!--") and not piece.endswith("-->"):
            draft.problems.append((line, "this comment is never closed. End it with `-->`."))
        elif not piece.startswith("<!--"):
            token.content += html.escape(html.unescape(piece), quote=False)
