"""What was written for another tool is named, with what to write instead."""

import pytest

from nineweights.markdown.parser import parse


@pytest.mark.parametrize(
    ("text", "name", "instead"),
    [
        ('!!! note "Remember"\n    Text.', "MkDocs", "> [!NOTE]"),
        ("???+ solution\n\n    It is 42.", "MkDocs", "::: fold"),
        ('=== "Python"', "MkDocs", "::: fold"),
        ("/// details | Solution", "MkDocs", "::: fold"),
        ('```python title="a.py"\n```', "title", "line above"),
        ("![[plot.png|300]]", "Obsidian", "![description]"),
        ("See [[Heat#Flux|the flux]].", "Obsidian", "[text](chapter.md"),
        ("> [!example]- Solution\n> 42", "Obsidian", "::: fold"),
        ("> [!info] Title\n> Text", "Obsidian", "> [!NOTE]"),
        ("It is ==vital==.", "Obsidian", "<mark>"),
        ("```{math}\nx\n```", "MyST", "$$"),
        ("```{solution} one\n42\n```", "MyST", "::: fold"),
        (":::{note}\nText\n:::", "MyST", "> [!NOTE]"),
        ("See {eq}`flux`.", "MyST", "$…$"),
        ("(flux)=", "MyST", "<a id="),
        ("```{python}\n#| echo: false\n```", "Quarto", "just the language"),
        ('::: {.callout-tip collapse="true"}\n42\n:::', "Quarto", "::: fold"),
        ("See @fig-flux.", "Quarto", "#figure-ID"),
        ("{{< include a.qmd >}}", "Quarto", "Write out"),
        ("$$x$$ {#eq-x}", "Quarto", r"\label"),
        ("## Heading {#my-id}", "Pandoc", "<a id="),
        ("[42]{.solution}", "Pandoc", "<!--"),
        ("As shown [@smith, p. 3].", "Pandoc", "footnote"),
        ("A claim.^[Its reason.]", "inline footnote", "[^name]"),
        ("10^3^ steps", "Pandoc", "<sup>"),
        ("-----  -----", "Pandoc table", "| a | b |"),
        ("See Fig.~(a) and Fig.~(b).", "strikes", "\\~"),
        ("Both ``hot'' and ``cold''.", "LaTeX", "“these”"),
        ("H~2~O", "strikes", "<sub>"),
        ("{% include note.html %}", "Jekyll", "Write out"),
        (r"\section{Heat}", "LaTeX", "## Heading"),
        (r"\begin{itemize}", "LaTeX", "- item"),
        (r"So \\(x\\) holds", "no formula", "one backslash"),
    ],
)
def test_is_named(text, name, instead):
    [(line, message)] = parse(f"# T\n\n{text}")["problems"]
    assert line == 3
    assert name in message
    assert instead in message


@pytest.mark.parametrize(
    "text",
    [
        "`!!! note`, `[[a]]` and `\\section{a}`\n\n```\n??? solution\n![[a]]\n```",
        r"\[[a]], \!!! note, \\section{a}, C:\Users\me\notes",
        "The kernel [[1, 2], [3, 4]], x[[1]], a == b == c, 2^3^4, 2^[n + 1], {1, 2} and {.5}.",
        "At 5 wt. % of carbon, the error in % is a % b.",
        "??? What now, and why?",
        "Mail a@fig-tree.org, or see https://example.org/@fig-one/[[a]]. From ~5 to ~10.",
        "| % error | : a |\n|-|-|\n\n- % of pixels\n\n## % light",
        "<div><b>Note</b>: 5<b>0</b>% of $x$: all</div>",
        "```mermaid\nA --> B\n```\n\nCold -->\nwarm",
    ],
)
def test_ordinary_text_is_not(text):
    assert not parse(f"# T\n\n{text}")["problems"]
