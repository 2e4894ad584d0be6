"""Numbers in prose. They round and read as `static/lib/format.js` shows them in figures."""

import math
from decimal import Decimal
from typing import NamedTuple

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")

MOST_DECIMALS = 20


def check_decimals(decimals: int, least: int = -MOST_DECIMALS) -> int:
    """A negative count rounds to tens, hundreds and so on. Raises ValueError."""
    if not isinstance(decimals, int) or not least <= decimals <= MOST_DECIMALS:
        raise ValueError(f"the count of digits must be a whole number from {least} to {MOST_DECIMALS}")
    return decimals


class NumberStyle(NamedTuple):
    decimal_mark: str
    group_mark: str

    def number(self, value: float, decimals: int | None = None) -> str:
        """Without `decimals`: whole numbers in full, and others to three significant digits."""
        if decimals is None:
            if float(value).is_integer() and abs(value) < 1e9:
                return self.number(value, 0)
            exponent = int(f"{value:.2e}".split("e")[1])
            if not -3 <= exponent <= 5:
                return self.scientific(value, 3)
            decimals = max(0, 2 - exponent)
            while decimals and math.isclose(round(value, decimals - 1), value, rel_tol=1e-12):
                decimals -= 1
        check_decimals(decimals)
        if isinstance(value, int) and decimals >= 0:
            rounded: Decimal | float = Decimal(
                abs(value)
            )  # A float would change a long number's last digits.
        else:
            rounded = math.floor(abs(value) * 10**decimals + 0.5 + 1e-7) / 10**decimals
        marks = {ord(","): self.group_mark, ord("."): self.decimal_mark}
        sign = "−" if value < 0 < rounded else ""
        return sign + f"{rounded:,.{max(0, decimals)}f}".translate(marks)

    def percent(self, fraction: float, decimals: int = 1) -> str:
        return f"{self.number(100 * fraction, decimals)}\u00a0%"

    def scientific(self, value: float, digits: int = 2) -> str:
        check_decimals(digits, least=1)
        if value == 0:
            return "0"
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        power = str(int(exponent)).translate(_SUPERSCRIPTS)
        return f"{self.number(float(mantissa), digits - 1)}\u00a0×\u00a010{power}"
