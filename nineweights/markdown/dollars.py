"""markdown-it rules for `$…$` and `$$…$$`. The usual plugin pairs prices with formulas and with code."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_TIGHT = r"(?!\s)(?:\\.|[^\\$`])+(?<!\s)"
_DISPLAY = re.compile(r"\$\$((?:\\.|[^\\$]|\$(?!\$))+)\$\$", re.DOTALL)
_INLINE = re.compile(
    r"\$`([^`]+)`\$"
    # No price starts as these do, so they may touch anything: 10$^{-3}$, 3$\times$3.
    rf"|\$(?=[\\^_])({_TIGHT})\$"
    # Not 5$, US$5 or $5-$10.
    rf"|(?<!\d)(?!(?<=[A-Z])\$\d)\$({_TIGHT})\$(?!\d)",
    re.DOTALL,
)


def inline_rule(state: StateInline, silent: bool) -> bool:
    match = _DISPLAY.match(state.src, state.pos, state.posMax)
    kind = "math_display" if match else "math_inline"
    match = match or _INLINE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push(kind, "", 0).content = "".join(match.groups(""))
    state.pos = match.end()
    return True


def block_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own, in which a leading `-` or a lone `=` is not Markdown."""
    position = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("$$", position) or state.is_code_block(start):
        return False
    if silent and state.src[:position].rpartition("\n\n")[2].count("$$") % 2:
        return False  # It ends a formula that began within the paragraph.
    text, line = "", start
    while line < end and not state.isEmpty(line) and text.count("$$") < 2:
        text += state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]] + "\n"
        line += 1
    match = _DISPLAY.fullmatch(text.strip())
    if match and not silent:
        token = state.push("math_block", "", 0)
        token.content, token.map, state.line = match[1], [start, line], line
    return bool(match)
