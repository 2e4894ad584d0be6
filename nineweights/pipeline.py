"""The whole build, in order: check, compute, render."""

from collections.abc import Callable

from nineweights.cache import Cache
from nineweights.check import check
from nineweights.compute import compute
from nineweights.problems import Problems
from nineweights.recipes import Site
from nineweights.render import file_names, render
from nineweights.sources import Sources


def make_site(sources: Sources, before_training: Callable[[list[str]], None] = lambda _: None) -> Site:
    """`before_training` is told the files to come, and may refuse them while that is still cheap."""
    cache, problems = Cache(), Problems()
    plan = check(sources, cache, problems)
    before_training(file_names(plan))
    results = compute(plan, sources, cache, problems)
    site = render(plan, results, sources, cache, problems)
    cache.prune()
    return site


def make_files(site: Site) -> dict[str, bytes]:
    return {name: make() for name, make in site.items()}
