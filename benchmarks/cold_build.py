"""A build with an empty cache: its time, and the peak memory of all its processes together."""

import os
import subprocess
import time
from contextlib import suppress

import psutil

from benchmarks.course import COMMAND, SLUGS, course_copy

FIRST_FOUR = ["convolution", "heat", "receptive-field", "conductivity"]


def _cold(chapters: list[str]) -> str:
    with course_copy() as course:
        (course / "content/course.toml").write_text(f"chapters = {chapters}")
        environment = os.environ | {"NINEWEIGHTS_CACHE": str(course / "cache")}
        started, peak = time.perf_counter(), 0
        build = psutil.Popen([COMMAND, "build", course], env=environment, stdout=subprocess.DEVNULL)
        while build.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [build, *build.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.25)
        if build.returncode:
            raise subprocess.CalledProcessError(build.returncode, build.args)
        return f"{time.perf_counter() - started:.0f} s, {peak / 1e9:.2f} GB"


def measure() -> list[tuple[str, str]]:
    return [
        ("all chapters", _cold(SLUGS)),
        ("without heat-flow", _cold([slug for slug in SLUGS if slug != "heat-flow"])),
        (", ".join(FIRST_FOUR), _cold(FIRST_FOUR)),
    ]
