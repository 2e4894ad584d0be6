"""The part of a maths font that the course needs."""

import base64
import html
import importlib.util
import io
import re
import string
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from nineweights.cache import Cache

if TYPE_CHECKING:
    from fontTools.ttLib import TTFont

_COMMON = string.digits + "()+−=,."
"""Always in the font, so that most edits find it in the cache."""
_BRACKETS = "()[]{}|"


def _italic(letter: str) -> str:
    """The character that browsers draw for a one-letter identifier."""
    name = re.sub(r"^(LATIN|GREEK) (LUNATE )?| LETTER", "", unicodedata.name(letter, ""))
    try:
        return (
            "ℎ"
            if letter == "h"
            else unicodedata.lookup(f"MATHEMATICAL ITALIC {name.replace('LAMBDA', 'LAMDA')}")
        )
    except KeyError:
        return letter


def _forget_larger_sizes(font: "TTFont", characters: str) -> None:
    """A bracket comes in a dozen sizes, which the subset would all keep."""
    variants = font["MATH"].table.MathVariants
    unwanted = {font.getBestCmap()[ord(character)] for character in characters}
    pairs = zip(variants.VertGlyphCoverage.glyphs, variants.VertGlyphConstruction, strict=True)
    kept = {glyph: sizes for glyph, sizes in pairs if glyph not in unwanted}
    variants.VertGlyphCoverage.glyphs, variants.VertGlyphConstruction = list(kept), list(kept.values())


def _subset(characters: str, never_stretched: str) -> str:
    from fontTools import subset  # Slow to import.
    from fontTools.ttLib import TTFont

    package = importlib.util.find_spec("ziamath")
    assert package and package.origin
    path = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    # The names kept are the copyright and the licence.
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 14]))
    subsetter.populate(text=characters)
    with TTFont(path, recalcTimestamp=False, lazy=True) as font:
        _forget_larger_sizes(font, never_stretched)
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(packed := io.BytesIO())
    return base64.b64encode(packed.getvalue()).decode()


def formulas_in(page: str) -> list[str]:
    return re.findall(r"<math.*?</math>", page, re.DOTALL)


def font_face(formulas: str, store: Cache) -> str:
    """CSS for a page with this MathML; none if it has none."""
    if not formulas:
        return ""
    letters = re.findall(r"<mi[^>]*>(.)</mi>", formulas)
    # A letter that stands alone is drawn only in italics.
    written = html.unescape(re.sub(r"<mi>[a-zA-Z]</mi>|<[^>]*>", "", formulas))
    # A root sign is drawn without being in the text.
    root = "√" if re.search("<msqrt|<mroot|<menclose", formulas) else ""
    used = {*root, *written, *_COMMON, *map(_italic, letters)}
    stretchy = html.unescape(re.sub(r'<mo stretchy="false">.</mo>|<[^>]*>', "", formulas))
    never_stretched = "".join(bracket for bracket in _BRACKETS if bracket not in stretchy)
    characters = "".join(sorted(used))
    font = store.remember(["font", characters, never_stretched], lambda: _subset(characters, never_stretched))
    return f'@font-face{{font-family:"Course Math";src:url(data:font/woff2;base64,{font})}}'
