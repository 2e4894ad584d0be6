"""A course's parts and reading routes, cut down to the chapters that a page can link to."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from typing import Generic, NamedTuple, TypeVar

from nineweights.chapters.glossary import Term
from nineweights.names import slugify
from nineweights.settings.outline import Outline

Entry = TypeVar("Entry")


class Part(NamedTuple, Generic[Entry]):
    title: str
    """Empty for chapters that are in no part."""
    entries: list[Entry]


class Stop(NamedTuple, Generic[Entry]):
    entry: Entry
    look_up: dict[str, Term | None]
    """Each term as the route writes it, and as the glossary has it, if it does."""


class OfferedRoute(NamedTuple, Generic[Entry]):
    title: str
    about: str
    stops: list[Stop[Entry]]

    def stop_at(self, entry: Entry) -> Stop[Entry] | None:
        return next((stop for stop in self.stops if stop.entry is entry), None)

    def stop_after(self, entry: Entry) -> Stop[Entry] | None:
        return next((after for stop, after in pairwise(self.stops) if stop.entry is entry), None)


def parts(outline: Outline, entries: Mapping[str, Entry]) -> list[Part[Entry]]:
    """In reading order. A chapter that no part names joins the one that lies on both sides of it."""
    titles = {slug: outline.part_of.get(slug, "") for slug in entries}
    slugs = list(entries)
    named = [at for at, slug in enumerate(slugs) if titles[slug]]
    for before, after in pairwise(named):
        if titles[slugs[before]] == titles[slugs[after]]:
            titles |= dict.fromkeys(slugs[before:after], titles[slugs[before]])
    return [Part(title, [entries[slug] for slug in run]) for title, run in groupby(slugs, titles.__getitem__)]


def offered_routes(
    outline: Outline, entries: Mapping[str, Entry], glossary: Iterable[Term]
) -> list[OfferedRoute[Entry]]:
    """A route is of no use without the chapter that it leads to, or if it is just the whole course."""
    terms = {slugify(term.name): term for term in glossary}
    offered = []
    for route in outline.routes:
        kept = [slug for slug in route.stops if slug in entries]
        if len(kept) > 1 and kept[-1] == list(route.stops)[-1] and kept != list(entries):
            stops = [
                Stop(entries[slug], {name: terms.get(slugify(name)) for name in route.stops[slug]})
                for slug in kept
            ]
            offered.append(OfferedRoute(route.title, route.about, stops))
    return offered
