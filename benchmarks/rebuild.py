"""After a text edit: `build` and `serve` beside MkDocs on the same Markdown, at two sizes of course."""

import json
import re
import secrets
import subprocess
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import numpy as np
from PIL import Image

from benchmarks.course import COMMAND, SLUGS, course_copy, seconds

ROUNDS = 11


def _edit(course: Path) -> None:
    with (course / "content/convolution.md").open("a", encoding="utf-8") as chapter:
        chapter.write(f"\nAn edit, {secrets.token_hex(4)}.\n")


def _side_by_side(course: Path, rounds: int) -> tuple[float, float]:
    (course / "mkdocs.yml").write_text("site_name: Peer\ndocs_dir: content\nsite_dir: peer\n")
    ours, theirs = [], []
    for _ in range(rounds):
        _edit(course)
        ours.append(seconds(COMMAND, "build", course))
        theirs.append(seconds(COMMAND.with_name("mkdocs"), "build", "--quiet", "-f", course / "mkdocs.yml"))
    return median(ours), median(theirs)


def _serving(course: Path, rounds: int) -> float:
    """From the save until a waiting page has been told, and has fetched its new self."""
    command: list[str | Path] = [COMMAND, "serve", course, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            news = json.load(urlopen(f"{address}.preview?"))
            times = []
            for _ in range(rounds):
                time.sleep(0.3)
                started = time.perf_counter()
                _edit(course)
                news = json.load(urlopen(f"{address}.preview?{news['id']}"))
                urlopen(f"{address}convolution.html").read()
                times.append(time.perf_counter() - started)
            return median(times)
        finally:
            server.terminate()


def _enlarge(course: Path) -> None:
    """To 80 chapters and 50 two-megapixel photographs."""
    content = course / "content"
    (content / "course.toml").write_text("")
    for slug in SLUGS:
        text = (content / f"{slug}.md").read_text(encoding="utf-8")
        for copy in range(2, 11):
            renamed = re.sub(
                r"::: exercise [\w-]+|(?<=\(#)figure-[\w-]+|(?<= figure=)[\w-]+", rf"\g<0>-{copy}", text
            )
            named = re.sub(r"::: figure ([\w-]+)", rf"\g<0> id=\1-{copy}", renamed)
            (content / f"{slug}-{copy}.md").write_text(named, encoding="utf-8")
    (content / "images").mkdir(exist_ok=True)
    for number in range(50):
        blobs = np.random.default_rng(number).integers(0, 256, (24, 32, 3), dtype=np.uint8)
        Image.fromarray(blobs).resize((1600, 1200)).save(content / f"images/photograph {number}.jpg")


def _rows(course: Path, size: str, rounds: int) -> list[tuple[str, str]]:
    ours, theirs = _side_by_side(course, rounds)
    serving = _serving(course, rounds)
    return [
        (f"{size}: MkDocs `build`", f"{theirs:.2f} s"),
        (f"{size}: `build`", f"{ours:.2f} s, {ours / theirs:.2f} of MkDocs"),
        (f"{size}: `serve`", f"{serving:.2f} s, {serving / theirs:.2f} of MkDocs"),
    ]


def measure() -> list[tuple[str, str]]:
    with course_copy() as course:
        seconds(COMMAND, "build", course)
        rows = _rows(course, "8 chapters", ROUNDS)
        _enlarge(course)
        first = seconds(COMMAND, "build", course)
        rows += [("80 chapters, 50 pictures: first build, networks cached", f"{first:.1f} s")]
        rows += _rows(course, "80 chapters, 50 pictures", 3)
    return [*rows, ("`--help`", f"{1000 * median(seconds(COMMAND, '--help') for _ in range(ROUNDS)):.0f} ms")]
