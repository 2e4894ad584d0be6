"""The interface text: one table per language, kept as `templates/text/LANGUAGE/SECTION.toml`."""

import re
import tomllib
from collections import ChainMap
from pathlib import PurePosixPath
from typing import NamedTuple

from nineweights.cache import Cache
from nineweights.chapters.numbers import NumberStyle
from nineweights.problems import suggest
from nineweights.settings.checks import text, words
from nineweights.settings.toml_file import Keys, TomlFile
from nineweights.sources import BUILT_IN, Sources, read_text

_FOLDER = "templates/text/"
_PLACEHOLDER = re.compile(r"\{( *\w+ *)\}")

_BUILT_ON = {"layers": "network"}
"""A figure that is made of another's parts has that one's entries too, and may word them differently."""

# A course of format 1 may still give these entries. The outdated ones, where they match, are passed over.
_RENAMED = {
    "conductivity": {"share": "fraction"},
    "heat-flow": {"imbalance_key": "residual_key", "passes": "residual"},
}
_OUTDATED = {
    "conductivity": {"share_detail": ""},
    "heat-flow": {"hot": "", "cold": "", "lower": "", "upper": "", "summary": r"\{(count|ratio)\}"},
    "hot-spot": {"drifts_reason": r"\{lean\}"},
    "receptive-field": {"credit": ""},
}

Sections = dict[str, dict[str, str]]


class Language(NamedTuple):
    tag: str
    sections: Sections

    def find(self, section: str, key: str) -> str | None:
        return self.sections.get(section, {}).get(key, self.sections["common"].get(key))

    def text(self, section: str, key: str, /, **values: object) -> str:
        entry = self.find(section, key)
        if entry is None:
            raise LookupError(f"the language table has no entry {section}.{key}")
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), entry)

    def number_style(self, chapter_tag: str) -> NumberStyle:
        """How a chapter in this language writes numbers. As the course does, if we have no table for it."""
        marks = self.sections["common"]
        if chapter_tag and _base(chapter_tag) != _base(self.tag):
            marks = _shipped(_base(chapter_tag), "common").get("common", marks)
        return NumberStyle(marks["decimal_mark"], marks["group_mark"])

    def excerpt(self, sections: list[str]) -> Sections:
        """What scripts that use these sections need."""
        return {name: self.sections.get(name, {}) for name in ["common", *sections]}


def _base(tag: str) -> str:
    """The language without its region: "de" for "de-CH"."""
    return tag.split("-")[0].lower()


def _shipped(language: str, sections: str = "*") -> Sections:
    paths = sorted((BUILT_IN / _FOLDER / language).glob(f"{sections}.toml"))
    texts = {path.stem: read_text(path) for path in paths}
    return Cache().remember(["text", texts], lambda: {name: tomllib.loads(texts[name]) for name in texts})


def _is_outdated(section: str, key: str, entry: object) -> bool:
    """Whether it was right in format 1, but speaks of something that the figure no longer shows."""
    mark = _OUTDATED.get(section, {}).get(key)
    return mark is not None and re.search(mark, str(entry)) is not None


def _entries(sections: Sections, section: str) -> ChainMap[str, str]:
    return ChainMap(sections[section], sections.get(_BUILT_ON.get(section, ""), {}))


def _replace(
    sections: Sections, section: str, file: TomlFile, keys: Keys, others: dict[Keys, dict[str, str]]
) -> None:
    """Takes the entries of one section from a table of the file."""
    entries = _entries(sections, section)
    given = file.table(keys)
    given_now = {key: entry for key, entry in given.items() if not _is_outdated(section, key, entry)}
    renamed = _RENAMED.get(section, {})
    file.table(keys, [*entries, *renamed, *(given.keys() - given_now.keys())], others)
    for written in given_now:
        if (key := renamed.get(written, written)) not in entries:
            continue
        entry = file.get((*keys, written), text if key == "group_mark" else words, entries[key])
        offered = _PLACEHOLDER.findall(entries[key])
        if unknown := set(_PLACEHOLDER.findall(entry)) - set(offered):
            allowed = ", ".join(f"{{{name}}}" for name in offered) or "none"
            file.complain(
                (*keys, written), f"`{written}` has no placeholder {{{min(unknown)}}}. It offers: {allowed}."
            )
        else:
            entries[key] = entry


def load_language(tag: str, sources: Sources, settings: TomlFile) -> Language:
    """English, under our translation, under the course's own files, under the `[text]` of its settings."""
    language = _base(tag)
    english = _shipped("en")
    translation = english if language == "en" else _shipped(language)
    sections = {name: entries | translation.get(name, {}) for name, entries in english.items()}
    names = sources.theme_names(f"{_FOLDER}{language}/")
    for name in names:
        if (path := sources.theme_path(name)) == BUILT_IN / name or path.suffix != ".toml":
            continue
        if path.stem in sections:
            _replace(sections, path.stem, TomlFile(sources.inside(path), settings.problems), (), {})
        else:
            settings.problems.add(
                path, 0, f"there is no section `{path.stem}`. {suggest(path.stem, sections)}"
            )
    homes: dict[Keys, dict[str, str]] = {("text", name): sections[name] for name in ("page", *sections)}
    replaced = settings.table(("text",), sections, homes)
    for section in replaced:
        _replace(sections, section, settings, ("text", section), homes)
    if not names and not replaced:
        known = sorted({PurePosixPath(name).parent.name for name in sources.theme_names(_FOLDER)})
        settings.complain(
            ("language",),
            f"there is no interface text for `{tag}`. Choose from {', '.join(known)}, or give your own under "
            "[text.common] and its like; entries that you leave out stay English.",
        )
    return Language(tag, {section: dict(_entries(sections, section)) for section in sections})
