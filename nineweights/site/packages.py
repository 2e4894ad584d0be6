"""The downloads: the course as one file, as an offline zip, and as a SCORM 1.2 package."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

from nineweights.cache import digest
from nineweights.site.pages import Pages

NAMES = ("downloads/course.html", "downloads/course.zip", "downloads/course-scorm.zip")
_LONGEST_SCORM_TITLE = 200


def _archive(files: dict[str, bytes]) -> bytes:
    """The same bytes on every run and system."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            # Stronger levels save a tenth of the size, and would take longer than all the rest of a rebuild.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def downloads(pages: Pages, beside: dict[str, bytes]) -> dict[str, bytes]:
    """The zip's `index.html` is the whole course, because Windows opens a file in a zip without its neighbours."""
    book = pages.book(scorm=False)
    with ThreadPoolExecutor(1) as thread:
        offline = thread.submit(_archive, {"index.html": book, **beside})
        title = pages.course.title[:_LONGEST_SCORM_TITLE]
        manifest = pages.templates.render(
            "imsmanifest.xml", identifier=digest(pages.course.id)[:16], title=title
        )
        scorm = _archive({"imsmanifest.xml": manifest.encode(), "index.html": pages.book(scorm=True)})
        return dict(zip(NAMES, (book, offline.result(), scorm), strict=True))
