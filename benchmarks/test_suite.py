"""How long `make test` takes once everything is installed and the networks are cached."""

from benchmarks.course import built_site, seconds
from nineweights.sources import BUILT_IN


def measure() -> list[tuple[str, str]]:
    with built_site():
        return [("`make test`", f"{seconds('make', '-C', BUILT_IN, 'test'):.0f} s")]
