"""Joins CSS files into one inline style sheet."""

from collections.abc import Iterable
from functools import lru_cache

from nineweights.cache import Cache, library_versions, text_digest
from nineweights.sources import Sources


@lru_cache(maxsize=2)
def _squeezed(sources: Sources) -> dict[str, str]:
    """All in one cache entry, so that a rebuild after a text edit reads one file."""
    names = [name for name in sources.theme_names("static/") if name.endswith(".css")]
    sheets = {name: sources.theme(name) or "" for name in names}

    def squeeze_all() -> dict[str, str]:
        from nineweights.css import squeeze  # Slow to import.

        return {name: squeeze(css) for name, css in sheets.items()}

    inputs = ["styles", names, text_digest(*sheets.values()), library_versions("tinycss2")]
    return Cache().remember(inputs, squeeze_all)


def stylesheet(sources: Sources, names: Iterable[str]) -> str:
    """Joins the files of these names under `static/`, passing over any that do not exist."""
    sheets = _squeezed(sources)
    return "".join(sheets.get(f"static/{name}", "") for name in dict.fromkeys(names))
