"""Within a paragraph: turns links, pictures and formulas into holes, and leaves code as it was written."""

import html
import re
from collections.abc import Callable

from markdown_it.token import Token

from nineweights.markdown.holes import Draft
from nineweights.markdown.raw_html import tame

Render = Callable[[list[Token]], str]

_COMPUTED = r"^ [^\\]* $|\b[a-z_]{2,}\.[a-z_]"
"""In a formula, double braces are LaTeX's unless they are spaced or hold a name such as `heat.r`."""


def raw(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)


def formula(source: str, line: int, draft: Draft, display: bool) -> str:
    return draft.hole("maths", line, draft.restore(source.strip().strip("`"), _COMPUTED), display=display)


def _check_text(text: str, source: str, line: int, draft: Draft) -> None:
    if "{{" in text and re.search(r"(?<!\\)\{\{", source):
        draft.problems.append(
            (line, "`{{` has no `}}` on its line. Close it, or put it in backticks to show it.")
        )
    if spaced := re.search(r"\[[^\]]*\]\(([^)]* [^)]*\.[a-zA-Z]\w{1,4})\)", text):
        draft.problems.append((line, f"a file name with spaces goes in angle brackets: (<{spaced[1]}>)."))
    if re.match("#+\u00a0", text):
        draft.problems.append((line, "the space after `#` is a non-breaking one. Type it again."))
    if text.startswith("$$") and source.startswith("$$"):
        draft.problems.append(
            (line, "this `$$` is never closed. End the formula with `$$`, before any blank line.")
        )


def _replacement(token: Token, line: int, draft: Draft) -> Token:
    match token.type:
        case "code_inline":
            token.content = draft.restore(token.content)
        case "math_inline" | "math_display":
            return raw(formula(token.content, line, draft, display=token.type != "math_inline"))
        case "image":
            alt = "".join(child.content for child in token.children or [])
            return raw(draft.hole("picture", line, str(token.attrs["src"]), alt=alt, width=""))
        case "footnote_ref":
            number = token.meta["id"] + 1
            link = draft.hole("link", line, f"#fn-{number}", html=str(number))
            return raw(f'<sup class="note" id="{draft.anchor(f"fnref-{number}")}">{link}</sup>')
    return token


def prepare_inline(parent: Token, line: int, draft: Draft, render: Render) -> None:
    lines = []
    for token in parent.children or []:
        lines.append((token, line))
        line += token.type in ("softbreak", "hardbreak")
    tame([entry for entry in lines if entry[0].type == "html_inline"], draft)
    done: list[Token] = []
    opened: list[tuple[int, Token, int]] = []
    for token, line in lines:
        if token.type == "text":
            _check_text(token.content, parent.content, line, draft)
        if token.type == "link_open":
            opened.append((len(done), token, line))
        elif token.type == "link_close":
            start, link, line = opened.pop()
            inner = render(done[start:])
            title = html.escape(str(link.attrs.get("title", "")))
            done[start:] = [raw(draft.hole("link", line, str(link.attrs["href"]), html=inner, title=title))]
        else:
            done.append(_replacement(token, line, draft))
    parent.children = done
