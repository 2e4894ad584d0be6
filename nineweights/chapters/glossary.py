"""The terms that a chapter defines in its front matter, each with the place where it is taught."""

import re
from typing import NamedTuple

from nineweights.chapters import routes
from nineweights.markdown.document import Document
from nineweights.markdown.holes import MARK
from nineweights.names import slugify

_HEADING_OR_BOLD = re.compile(rf'<h[2-6] id="{MARK.pattern}"|<strong>(.*?)</strong>', re.DOTALL)


class Term(NamedTuple):
    name: str
    meaning: str
    href: str
    language: str


def _sections_of_bold_words(document: Document) -> dict[str, str]:
    """The anchor of the heading above each, where it is first bold."""
    sections: dict[str, str] = {}
    anchor = ""
    for heading, bold in _HEADING_OR_BOLD.findall(document.lead + document.body):
        if heading:
            anchor = document.holes[int(heading)].text
        else:
            sections.setdefault(slugify(bold), anchor)
    return sections


def terms_of(document: Document, language: str) -> list[Term]:
    """A term that is never bold, in the singular or the plural, leads to the top of its chapter."""
    sections = _sections_of_bold_words(document) if document.glossary else {}
    terms = []
    for name, meaning in document.glossary.items():
        forms = [slugify(name) + ending for ending in ("", "s", "es")]
        anchor = next((anchor for bold, anchor in sections.items() if bold in forms), "")
        terms.append(Term(name, meaning, routes.address(document.slug, anchor), language))
    return terms
