"""What a student downloads: each page is one file, here gzipped at the usual level 6."""

import gzip
from statistics import median

from benchmarks.course import SLUGS, built_site


def measure() -> list[tuple[str, str]]:
    with built_site() as site:
        pages = [f"{slug}.html" for slug in SLUGS]
        sizes = {
            name: len(gzip.compress((site / name).read_bytes(), 6)) / 1000
            for name in [*pages, "index.html", "downloads/course.html"]
        }
    sizes["median chapter"] = median(sizes[name] for name in pages)
    return [(name, f"{size:.0f} kB") for name, size in sizes.items()]
