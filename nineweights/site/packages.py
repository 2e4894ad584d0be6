"""The downloads: the course as one file, as an offline zip, and as SCORM 1.2 packages."""

from functools import cache, partial

from nineweights.archive import archive
from nineweights.cache import digest
from nineweights.course import Course
from nineweights.recipes import Recipe, Site, Zip
from nineweights.site.keys import Keys
from nineweights.site.pages import Pages

NAMES = ("downloads/course.zip", "downloads/course-scorm.zip", "downloads/course.html")
"""Those of the whole course."""
_LONGEST_SCORM_TITLE = 200


def package_path(name: str) -> str:
    """`name` is a chapter's or a group's."""
    return f"downloads/scorm/{name}.zip"


def file_names(course: Course) -> list[str]:
    return [*NAMES, *map(package_path, course.packages)]


def _scorm(pages: Pages, identifier: str, title: str, page: bytes) -> bytes:
    manifest = pages.render("imsmanifest.xml", identifier=identifier[:16], title=title[:_LONGEST_SCORM_TITLE])
    return archive({"imsmanifest.xml": manifest.encode(), "index.html": page})


def _excerpt(pages: Pages, name: str, slugs: list[str]) -> bytes:
    course = pages.course
    title = course.groups[name].title if name in course.groups else pages.entries[name].title
    return _scorm(pages, digest(course.id, name), title, pages.excerpt(title, slugs))


def downloads(pages: Pages, beside: Site, keys: Keys) -> Site:
    course = pages.course
    single_files = cache(partial(pages.single_files, keys.sheet))

    def single_file(scorm: bool = False) -> bytes:
        plain, packaged = single_files()
        return packaged if scorm else plain

    # Its index.html is the whole course, as Windows opens a file in a zip without its neighbours.
    offline = Zip({"index.html": single_file, **beside})

    def scorm() -> bytes:
        return _scorm(pages, digest(course.id), course.title, single_file(scorm=True))

    excerpts: Site = {
        package_path(name): Recipe(partial(_excerpt, pages, name, slugs), partial(keys.chapters, slugs))
        for name, slugs in course.packages.items()
    }
    whole: Site = dict(zip(NAMES, (offline, scorm, single_file), strict=True))
    return whole | excerpts
