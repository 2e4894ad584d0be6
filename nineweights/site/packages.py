"""The downloads: the course as one file, as an offline zip, and as a SCORM 1.2 package."""

from concurrent.futures import ThreadPoolExecutor

from nineweights.archive import archive
from nineweights.cache import digest
from nineweights.site.pages import Pages

NAMES = ("downloads/course.html", "downloads/course.zip", "downloads/course-scorm.zip")
_LONGEST_SCORM_TITLE = 200


def downloads(pages: Pages, beside: dict[str, bytes]) -> dict[str, bytes]:
    """The zip's `index.html` is the whole course, as Windows opens a file in a zip without its neighbours."""
    book = pages.book(scorm=False)
    with ThreadPoolExecutor(1) as thread:
        offline = thread.submit(archive, {"index.html": book, **beside})
        title = pages.course.title[:_LONGEST_SCORM_TITLE]
        manifest = pages.templates.render(
            "imsmanifest.xml", identifier=digest(pages.course.id)[:16], title=title
        )
        scorm = archive({"imsmanifest.xml": manifest.encode(), "index.html": pages.book(scorm=True)})
        return dict(zip(NAMES, (book, offline.result(), scorm), strict=True))
