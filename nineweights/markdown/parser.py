"""GitHub's Markdown, with our blocks and expressions."""

import unicodedata
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.gfm import gfm_plugin

from nineweights.cache import Cache
from nineweights.markdown import dollars
from nineweights.markdown.blocks import gather_blocks, html_rule, line_of, marker_rule
from nineweights.markdown.holes import MARK, Draft
from nineweights.markdown.inline import formula, prepare_inline, raw


def _highlight(code: str, language: str, _attributes: str) -> str:
    def highlight() -> str:
        # Starting a lexer takes longer than parsing a whole chapter.
        from pygments import format, formatters, lexers, util

        try:
            tokens = lexers.get_lexer_by_name(language).get_tokens(code)
        except util.ClassNotFound:
            return ""
        return format(tokens, formatters.HtmlFormatter(nowrap=True))

    return Cache().remember(["highlight", code, language], highlight)


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"highlight": _highlight, "xhtmlOut": False})
    # Addresses are checked later, where a bad one gets a message instead of silently staying text.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    markdown.use(gfm_plugin, front_matter=True)
    markdown.inline.ruler.before("escape", "maths", dollars.inline_rule)
    interrupted = ["paragraph", "reference", "blockquote"]
    markdown.block.ruler.at("html_block", html_rule, {"alt": interrupted})
    markdown.block.ruler.before("table", "maths", dollars.block_rule, {"alt": interrupted})
    markdown.block.ruler.before("table", "marker", marker_rule, {"alt": [*interrupted, "list"]})
    return markdown


def _render(tokens: list[Token]) -> str:
    markdown = _markdown()
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    # Whatever can scroll sideways must be reachable by keyboard.
    return html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')


def _heading_name(inline: Token) -> str:
    """As GitHub makes it, so that links written there keep working."""
    words = "".join(child.content for child in inline.children or [] if child.type != "html_inline")
    signs = MARK.sub("", words).lower().replace(" ", "-")
    return (
        "".join(sign for sign in signs if sign in "-_" or unicodedata.category(sign)[0] in "LMN") or "section"
    )


def _prepare(token: Token, following: Token, line: int, draft: Draft) -> None:
    """Changes a block token in place; one that we render ourselves becomes finished HTML."""
    finished = None
    match token.type:
        case "heading_open":
            token.attrSet("id", draft.anchor(_heading_name(following)))
        case "alert_title_open":
            following.children = [raw(draft.hole("text", line, f"alert_{following.content.lower()}"))]
        case "inline":
            prepare_inline(token, line, draft, _render)
        case "math_block":
            finished = formula(token.content, line, draft, display=True)
        case "fence" if token.info.strip() == "math":
            finished = formula(token.content, line, draft, display=True)
        case "fence" | "code_block":
            token.content = draft.restore(token.content)
            if token.markup and token.map and token.content.count("\n") == token.map[1] - token.map[0] - 1:
                draft.problems.append((line, f"this code block is never closed. End it with {token.markup}."))
        case "footnote_open":
            finished = f'<li id="{draft.anchor("fn-" + str(token.meta["id"] + 1))}">'
        case "footnote_anchor":
            label = draft.hole("text", line, "footnote_back")
            link = draft.hole("link", line, f"#fnref-{token.meta['id'] + 1}")
            finished = "" if token.meta["subId"] else f' <a {link} aria-label="{label}">↩\ufe0e</a>'
    if finished is not None:
        token.type, token.content = "html_inline", finished


def parse(source: str) -> dict[str, Any]:
    """The fields of a `Document`, as JSON."""
    draft = Draft()
    tokens = _markdown().parse(draft.hide_expressions(source))
    line = 0
    for token, following in zip(tokens, [*tokens[1:], raw("")], strict=False):
        line = line_of(token) or line
        _prepare(token, following, line, draft)
    # What a comment leaves behind must not come between the title and the lead.
    tokens = [
        token
        for token in gather_blocks(tokens, draft, _render)
        if token.type != "html_block" or token.content.strip()
    ]
    start = next((index for index, token in enumerate(tokens) if token.tag == "h1" and not token.level), None)
    if start is None or not tokens[start + 1].content:
        draft.problems.append(
            (1, "there is no title. Begin with a line such as `# One sentence that says it`.")
        )
        start, tokens = 0, [raw("")] * 3 + tokens
    heading, after = tokens[start : start + 3], tokens[start + 3 :]
    has_lead = bool(after) and after[0].type == "paragraph_open"
    return {
        "title": _render(heading[1:2]),
        "title_anchor": heading[0].attrs.get("id", ""),
        "lead": _render(after[1:2]) if has_lead else "",
        "body": _render(tokens[:start] + after[3 * has_lead :]),
        "holes": draft.holes,
        "anchors": draft.anchors,
        "problems": draft.problems,
    }
