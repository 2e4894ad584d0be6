"""Names what was written for another tool, and would otherwise show here as stray marks."""

import re

from nineweights.markdown.holes import Draft

CODE = "\ufffc"
"""Stands for a piece of code in the text that is checked."""
OPAQUE = "\ufffd"
"""Stands for anything else that is not plain text, such as a formula or an escaped mark."""

_FOLD = "Write `::: fold Title`, then its text without an indent, then `:::`."
_NOTE = "Write `> [!NOTE]` on a line of its own, and begin each line of its text with `>`."
NOTE_OR_FOLD = "Write `> [!NOTE]` above a quote for a note, or `::: fold Title` for what is folded away."
_LINK = "Write a link, such as `[text](chapter.md#heading)` or `[](#figure-ID)`."
_FOOTNOTE = "Write a footnote: `[^name]` here, and `[^name]: Its text.` on a line of its own."
TABLE = "Write rows as `| a | b |`, with `|---|---|` under the first, and as many cells in both."
_DOLLARS = "Put a formula between `$` and `$`, with no space inside them and no blank line."

_FOREIGN = [
    (r"^!!! ?[a-zA-Z][\w-]*(?= *$| +\"| inline)", "a MkDocs admonition", _NOTE),
    (r"^\?\?\?\+? ?(?:[a-zA-Z][\w-]*(?= *$| +\"| inline)|\".*\")", "a folded MkDocs admonition", _FOLD),
    (r"^===[+!]? \".*\"", "a MkDocs tab", _FOLD),
    (r"^///+ [a-z]+", "a MkDocs block", NOTE_OR_FOLD),
    (r"^-+8<-+", "a MkDocs snippet", "Paste the file's text in."),
    (r"^\*\[[^][\n]+\]:", "a MkDocs abbreviation", 'Write `<abbr title="…">` where it is used.'),
    (r"^\[\[?_?(?:TOC|toc)_?\]\]?$", "another tool's table of contents", "Remove it, or list links by hand."),
    (r"^\[![\w-]+\][-+]", "a folded Obsidian callout", _FOLD),
    (r"^\[![\w-]+\]", "an Obsidian callout", f"{_NOTE} The others are TIP, IMPORTANT, WARNING and CAUTION."),
    (r"!\[\[[^][\n]+\]\]", "an Obsidian embed", "Write `![description](picture.png)`, or paste the text in."),
    (r"(?<![\w\]])\[\[(?![^][\n]{0,3},|[-\d., ]+\]\])[^][\n]+\]\]", "an Obsidian link", _LINK),
    (r"(?<=\S )\^[a-zA-Z][a-zA-Z0-9-]{3,}$", "an Obsidian block id", 'Write `<a id="name"></a>`.'),
    (
        r"(?<![\w=])==[^\s=](?:[^=\n]*[^\s=])?==(?![\w=])",
        "Obsidian's highlight",
        "Write `<mark>text</mark>`.",
    ),
    (
        r"<[a-z]+ [^<>]*(?:\bhidden\b|display: ?none)[^<>]*>",
        "a tag that cannot be read",
        'Use plain quotes: "…".',
    ),
    (r"%%", "the mark of an Obsidian comment", "Close any backtick before it."),
    (
        r"(?:^%|(?<=[a-z]{4}[.?!] )%|(?<!\S)%(?= ?(?:TODO|FIXME|(?i:solution|answer|lösung):))).{0,30}",
        "a comment of LaTeX or MyST",
        "Write `<!-- a comment -->`, or `\\%` for per cent.",
    ),
    (
        r"\{ ?:? ?#[a-zA-Z][\w:.-]*[^{}\n]*\}",
        "an id of Pandoc or Quarto",
        'Write `<a id="name"></a>`, or `\\label{name}` in a formula.',
    ),
    (
        r"\{ ?:? ?(?:width|height)=[^{}\n]*\}",
        "a picture's size for Pandoc",
        'Write `<img src="…" width="300">`.',
    ),
    (
        r"\{(?::? ?\.[a-zA-Z]|: |::|=[a-z]|lang=)[^{}\n]*\}|(?<= )\{-\}$",
        "an attribute of Pandoc or Jekyll",
        "Remove it. To keep text from students, put it in `<!-- … -->`.",
    ),
    (r"\[-?@[a-zA-Z][^][\n]*\]", "a Pandoc citation", _FOOTNOTE),
    (
        r"(?<!\w)@(?:fig|eq|sec|tbl|thm)[-:][\w-]+",
        "a Quarto cross-reference",
        f"{_LINK} Or `\\eqref{{name}}`.",
    ),
    (r"(?<![\w)])\^\[[^][\n]+\]|\^\[\w{2,} \w[^][\n]*\]", "an inline footnote", _FOOTNOTE),
    (r"(?<=\w)\^[\w−-]+\^(?![\w(])", "a Pandoc superscript", "Write `<sup>2</sup>`."),
    (r"^: +\w.{0,20}", "a Pandoc definition or caption", "Write it as a paragraph or a list."),
    (r"^\+[-=:]{3,}\+", "a Pandoc grid table", TABLE),
    (r"^\|? *:?-{3,}:? *\|[-:| ]*$", "the rule of a table that does not fit its first row", TABLE),
    (rf"\{{[a-z][\w:-]*\}}(?={CODE})", "a MyST role", f"Write `$…$` for a formula. {_LINK}"),
    (r"^\([\w:-]+\)=$", "a MyST target", 'Write `<a id="name"></a>`.'),
    (r"^\.\. [a-z-]+::", "a reStructuredText directive", NOTE_OR_FOLD),
    (r"\{\{[<%][^{}\n]*\}\}", "a shortcode of Quarto or Hugo", "Write out what it stands for."),
    (r"\{%[^{}\n]*%\}", "a tag of Jekyll or Jinja", "Write out what it stands for."),
    (r"\{(?:\+\+|--|~~)[^{}\n]*(?:\+\+|--|~~)\}", "a CriticMarkup change", "Accept or reject it."),
    (r"^(?i:draft: *(?:true|yes))$", "front matter", "Put it between two lines of `---` at the very top."),
    (r"^[-*+]\[[ xX]?\]", "a choice without its space", "Write `- [ ] text`."),
    (
        r"\\begin\{(?:equation|align|gather|multline)\*?\}",
        "a formula that is never closed",
        "End it with its `\\end`, and begin it on a line of its own.",
    ),
    (
        r"\\(?:begin\{\w+\*?\}|(?!end\b)[a-zA-Z]{2,}\*?(?:\[[^][\n]*\])?\{|(?:item|maketitle|newpage|noindent)\b)",
        "LaTeX outside a formula",
        "Write text as Markdown, such as `**bold**`, `## Heading` or `- item`. " + _DOLLARS,
    ),
    (r"\$[^$\n]{0,40}\\[a-zA-Z]{2,}[^$\n]{0,40}\$", "a formula whose dollars do not pair up", _DOLLARS),
]
_PATTERNS = [(re.compile(pattern, re.MULTILINE), what, advice) for pattern, what, advice in _FOREIGN]


def _complain(written: str, what: str, advice: str, line: int, draft: Draft) -> None:
    shown = re.sub(f"[{CODE}{OPAQUE}]+", "…", draft.restore(written))
    draft.complain(line, f"`{shown}` is {what}, which does not work here. {advice}")


def check_text(text: str, line: int, draft: Draft) -> None:
    """`text` begins at `line`."""
    for number, words in enumerate(text.split("\n"), line):
        for pattern, what, advice in _PATTERNS:
            if found := pattern.search(words.strip()):
                _complain(found[0], what, advice, number, draft)
                words = words.replace(found[0], OPAQUE)


def check_fence(info: str, line: int, draft: Draft) -> None:
    """`info` is what follows the opening backticks."""
    if re.match(r"\{math\}", info):
        what, advice = "a MyST formula", "Write it between two lines of `$$`."
    elif re.match(r"\{(\.|=|code|(python|r|julia|bash|ojs)\b)", info):
        what, advice = (
            "a code cell of Quarto, Pandoc or MyST",
            "Name just the language; code is shown, not run.",
        )
    elif re.match(r"\{(figure|image)\}", info):
        what, advice = "a MyST picture", "Write `![description](picture.png)`."
    elif re.match(r"\{[a-zA-Z]|ad-", info):
        what, advice = "a directive of MyST or Obsidian", NOTE_OR_FOLD
    elif re.search(r"\b(title|caption|filename)=", info):
        what, advice = "a code block with a title", "Write the title as a line above the block."
    else:
        return
    _complain(info, what, advice, line, draft)
