"""The kinds of value that a figure's state holds. `static/page/fields.js` reads the same kinds from links."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

FieldValue = str | int | float | bool

STROKES = "(?:[0-9a-f]{4}|-){0,3000}"
"""A drawing: four hexadecimal digits a point, and a dash before each stroke."""
_LISTED_AT_MOST = 60


def plain(written: str) -> str:
    """A number as people type it, with the minus and decimal point that programs read."""
    return written.strip().replace("−", "-").replace("–", "-").replace(",", ".")


@cache
def parse_number(written: str) -> float:
    """Reads "1/9", "−1" or "0,5"; raises ValueError for anything else."""
    try:
        above, slash, below = plain(written).partition("/")
        return float(Fraction(above) / Fraction(below if slash else 1))
    except ArithmeticError as error:
        raise ValueError(written) from error


class Choice(NamedTuple):
    default: str | int | float
    options: Sequence[str | int | float]
    kind: str = "choice"

    @property
    def meaning(self) -> str:
        words = list(map(str, self.options))
        return "one of " + ", ".join(
            words if len(words) <= _LISTED_AT_MOST else [*words[:12], "…", words[-1]]
        )

    def read(self, written: str) -> FieldValue:
        if written in self.options:
            return written
        numbers = [option for option in self.options if not isinstance(option, str)]
        with suppress(ValueError):
            number = parse_number(written)
            nearest = min(numbers, key=lambda option: abs(option - number))
            # A slider's stops are spelt with six digits.
            if nearest == number or (
                isinstance(nearest, float) and math.isclose(nearest, number, rel_tol=1e-5)
            ):
                return nearest
        raise ValueError(self.meaning)


class Number(NamedTuple):
    default: float
    least: float
    most: float
    whole: bool = True
    kind: str = "number"

    @property
    def meaning(self) -> str:
        return f"a {'whole number' if self.whole else 'number'} from {self.least:g} to {self.most:g}"

    def read(self, written: str) -> FieldValue:
        try:
            number = parse_number(written)
        except ValueError:
            raise ValueError(self.meaning) from None
        if not self.least <= number <= self.most or (self.whole and not number.is_integer()):
            raise ValueError(self.meaning)
        return int(number) if self.whole else number


class Flag(NamedTuple):
    default: bool
    kind: str = "flag"

    @property
    def meaning(self) -> str:
        return "true or false"

    def read(self, written: str) -> FieldValue:
        if written.lower() not in ("true", "false"):
            raise ValueError(self.meaning)
        return written.lower() == "true"


class Pattern(NamedTuple):
    """Text that a regular expression, valid in both Python and JavaScript, matches whole."""

    default: str
    pattern: str
    meaning: str
    """Completes "must be …"."""
    kind: str = "pattern"

    def read(self, written: str) -> FieldValue:
        for spelling in (written, " ".join(plain(written.replace(", ", " ")).split())):
            if re.fullmatch(self.pattern, spelling):
                return spelling
        raise ValueError(self.meaning)


Field = Choice | Number | Flag | Pattern
"""`read` takes a value as written in a chapter, and raises ValueError with what it should have been."""

State = dict[str, FieldValue]
"""A value for each of a figure's fields."""
