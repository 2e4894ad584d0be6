"""A lecturer's accent colour, made readable on light and on dark paper."""

import colorsys

_LIGHT_PAPER, _DARK_PAPER = 0.86, 0.022
"""The luminance of the least favourable background in each theme."""
_CONTRAST = 4.6


def _luminance(rgb: tuple[float, ...]) -> float:
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in rgb]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def _readable(colour: str, paper: float, contrast: float) -> str:
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    while True:
        rgb = colorsys.hls_to_rgb(hue, min(1, max(0, lightness)), saturation)
        darker, lighter = sorted([_luminance(rgb), paper])
        if (lighter + 0.05) / (darker + 0.05) >= contrast:
            return "#" + bytes(round(255 * part) for part in rgb).hex()
        lightness += 0.01 if paper < 0.5 else -0.01


def accent_css(colour: str) -> str:
    on_light, on_dark = _readable(colour, _LIGHT_PAPER, _CONTRAST), _readable(colour, _DARK_PAPER, 6)
    return f":root{{--accent-on-light:{on_light};--accent-on-dark:{on_dark}}}"
