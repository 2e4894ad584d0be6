"""`[parts]` and `[routes]`: how the chapters are grouped, and shorter ways through them."""

from typing import NamedTuple

from nineweights.problems import suggest
from nineweights.settings import checks
from nineweights.settings.chapters import chapter_slug, known_chapters
from nineweights.settings.toml_file import Keys, TomlFile
from nineweights.sources import Sources


class ReadingRoute(NamedTuple):
    title: str
    about: str
    stops: dict[str, list[str]]
    """The slugs of its chapters in order, each with the terms to look up before it."""


class Outline(NamedTuple):
    """It may name chapters that the course leaves out."""

    part_of: dict[str, str]
    """The title of each chapter's part, by slug."""
    routes: list[ReadingRoute]


def _read_slugs(file: TomlFile, keys: Keys, known: set[str]) -> list[str]:
    slugs: list[str] = []
    nothing: list[str] = []
    for name in file.get(keys, checks.names, nothing):
        slug = chapter_slug(name)
        if slug not in known:
            file.complain(keys, f"there is no chapter `{name}` in content/. {suggest(slug, sorted(known))}")
        elif slug in slugs:
            file.complain(keys, f"the chapter `{name}` is listed twice. Remove one.")
        else:
            slugs.append(slug)
    return slugs


def _titles(file: TomlFile, table: str) -> list[str]:
    titles = []
    for title in file.table((table,)):
        try:
            titles.append(checks.words(title))
        except ValueError as error:
            file.complain((table, title), f"a title under [{table}] must be {error}.")
    return titles


def _read_parts(file: TomlFile, known: set[str]) -> dict[str, str]:
    part_of: dict[str, str] = {}
    for title in _titles(file, "parts"):
        for slug in _read_slugs(file, ("parts", title), known):
            if part_of.setdefault(slug, title) != title:
                message = f"the chapter `{slug}` is already in the part “{part_of[slug]}”. Remove one."
                file.complain(("parts", title), message)
    return part_of


def _read_route(file: TomlFile, title: str, known: set[str]) -> ReadingRoute:
    keys = ("routes", title)
    if "through" not in file.table(keys, ["about", "through", "look_up"]):
        file.complain(keys, f'the route “{title}” needs its chapters, as in through = ["kernels", "heat"].')
    stops: dict[str, list[str]] = {slug: [] for slug in _read_slugs(file, (*keys, "through"), known)}
    for name in file.table((*keys, "look_up")):
        place, slug = (*keys, "look_up", name), chapter_slug(name)
        if slug in stops:
            stops[slug] = file.get(place, checks.names, stops[slug])
        else:
            file.complain(place, f"`{name}` is not on the route “{title}”. {suggest(slug, stops)}")
    return ReadingRoute(title, file.get((*keys, "about"), checks.text, ""), stops)


def read_outline(file: TomlFile, sources: Sources) -> Outline:
    known = known_chapters(sources)
    routes = [_read_route(file, title, known) for title in _titles(file, "routes")]
    return Outline(_read_parts(file, known), routes)
