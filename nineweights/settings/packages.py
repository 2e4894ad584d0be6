"""The `[packages]` table, which groups chapters into SCORM packages such as weeks."""

from collections.abc import Collection
from typing import NamedTuple

from nineweights.names import slugify
from nineweights.problems import suggest
from nineweights.settings import checks
from nineweights.settings.chapters import chapter_slug
from nineweights.settings.toml_file import TomlFile

_LONGEST_NAME = 60


class Group(NamedTuple):
    title: str
    slugs: list[str]


def _fault(title: str, chapters: Collection[str], earlier: Collection[str]) -> str | None:
    name = slugify(title)
    if not name or not title.isprintable() or len(name) > _LONGEST_NAME:
        return f"a package's name needs from 1 to {_LONGEST_NAME} letters and digits, on one line."
    if name in chapters or name in earlier:
        owner = "a chapter's own package" if name in chapters else "another package"
        return f"`{title}` would become {name}.zip, which is {owner}. Choose another name."
    return None


def read_groups(file: TomlFile, chapters: Collection[str]) -> dict[str, Group]:
    """By the name of the file."""
    groups: dict[str, Group] = {}
    for title in file.table(("packages",)):
        keys = ("packages", title)
        listed = {chapter_slug(name): name for name in file.get(keys, checks.names, list[str]())}
        for slug, name in listed.items():
            if slug not in chapters:
                file.complain(keys, f"`{name}` is not among the course's chapters. {suggest(slug, chapters)}")
        if fault := _fault(title, chapters, groups):
            file.complain(keys, fault)
        else:
            groups[slugify(title)] = Group(title, list(listed))
    return groups
