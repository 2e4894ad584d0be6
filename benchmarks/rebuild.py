"""After a text edit: `build` beside `mkdocs build`, and `serve` beside `mkdocs serve`, at two sizes."""

import itertools
import json
import re
import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from urllib.error import URLError
from urllib.request import urlopen

import numpy as np
from PIL import Image

from benchmarks.course import COMMAND, SLUGS, course_copy, seconds

ROUNDS, LARGE_ROUNDS = 31, 11
LARGE_CHAPTERS, LARGE_PICTURES = 80, 50
MKDOCS = COMMAND.with_name("mkdocs")


def _edit(course: Path) -> bytes:
    """Adds a sentence to a step, and so to its page, slides and packages. Returns a word of it."""
    path, word = course / "content/convolution.md", secrets.token_hex(4)
    text = path.read_text(encoding="utf-8").replace("\n## Summary", f"\nAn edit, {word}.\n\n## Summary")
    path.write_text(text, encoding="utf-8")
    return word.encode()


def _building(course: Path, rounds: int) -> tuple[float, float]:
    ours, theirs = [], []
    for _ in range(rounds):
        _edit(course)
        ours.append(seconds(COMMAND, "build", course))
        theirs.append(seconds(MKDOCS, "build", "--quiet", "-f", course / "mkdocs.yml"))
    return median(ours), median(theirs)


def _fetch(address: str) -> bytes:
    with urlopen(address) as response:
        return bytes(response.read())


@contextmanager
def _server(command: Callable[[int], list[str | Path]], page: str) -> Iterator[str]:
    """Its address, once it serves the page."""
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    with subprocess.Popen(command(port), stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(URLError):
                    if b"Summary" in _fetch(address + page):
                        break
                time.sleep(0.1)
            yield address
        finally:
            server.terminate()


def _until_shown(course: Path, page: str, wait_for_news: Callable[[bytes], object]) -> float:
    """From the save until an open page has had its server's signal, and has fetched its new self."""
    time.sleep(1)
    shown = _fetch(page)
    started = time.perf_counter()
    word = _edit(course)
    while word not in shown:
        wait_for_news(shown)
        shown = _fetch(page)
    return time.perf_counter() - started


def _our_serving(course: Path, rounds: int) -> float:
    with _server(lambda port: [COMMAND, "serve", course, "--port", str(port)], "convolution.html") as address:

        def wait_for_news(page: bytes) -> object:
            build = re.findall(rb'data-build="(\w+)"', page)[-1].decode()
            return json.loads(_fetch(f"{address}.preview?{build}"))

        return median(
            _until_shown(course, f"{address}convolution.html", wait_for_news) for _ in range(rounds)
        )


def _their_serving(course: Path, rounds: int, *options: str) -> float:
    command: list[str | Path] = [MKDOCS, "serve", "--quiet", "--livereload", "-f", course / "mkdocs.yml"]
    with _server(lambda port: [*command, *options, "-a", f"127.0.0.1:{port}"], "convolution/") as address:

        def wait_for_news(page: bytes) -> object:
            epoch, request = re.findall(rb"livereload\((\d+), (\d+)\)", page)[-1]
            return _fetch(f"{address}livereload/{epoch.decode()}/{request.decode()}")

        return median(_until_shown(course, f"{address}convolution/", wait_for_news) for _ in range(rounds))


def _copy_of(chapter: str, copy: int) -> str:
    """With other names for its figures and exercises, which must be unique in the course."""

    def with_id(block: re.Match[str]) -> str:
        name = re.split(r"[/:]", block[1])[-1].removesuffix(".py").replace("_", "-")
        return block[0] if " id=" in block[0] else f"{block[0]} id={name}"

    named = re.sub(r"^::: figure (\S+).*", with_id, chapter, flags=re.MULTILINE)
    ids = "|".join(re.findall(r"^::: figure .* id=([\w-]+)", named, flags=re.MULTILINE))
    uses = rf"::: exercise [\w-]+|(?: id=| figure=|\(#figure-)(?:{ids})(?![\w-])"
    return re.sub(uses, rf"\g<0>-copy{copy}", named)


def enlarge(course: Path) -> None:
    """With copies of its chapters, and with two-megapixel photographs."""
    content = course / "content"
    (content / "course.toml").write_text("")
    for copy, slug in zip(range(len(SLUGS), LARGE_CHAPTERS), itertools.cycle(SLUGS)):
        text = (content / f"{slug}.md").read_text(encoding="utf-8")
        (content / f"{slug}-{copy}.md").write_text(_copy_of(text, copy), encoding="utf-8")
    (content / "images").mkdir(exist_ok=True)
    for number in range(LARGE_PICTURES):
        blobs = np.random.default_rng(number).integers(0, 256, (24, 32, 3), dtype=np.uint8)
        Image.fromarray(blobs).resize((1600, 1200)).save(content / f"images/photograph {number}.jpg")


def _rows(course: Path, size: str, rounds: int) -> list[tuple[str, str]]:
    ours, theirs = _building(course, rounds)
    serving = _our_serving(course, rounds)
    whole, dirty = _their_serving(course, rounds), _their_serving(course, rounds, "--dirty")
    return [
        (f"{size}: `mkdocs build`", f"{theirs:.2f} s"),
        (f"{size}: `build`", f"{ours:.2f} s, {ours / theirs:.2f} of `mkdocs build`"),
        (f"{size}: `mkdocs serve`", f"{whole:.2f} s, or {dirty:.2f} s with `--dirty`"),
        (f"{size}: `serve`", f"{serving:.2f} s, {serving / whole:.2f} and {serving / dirty:.2f} of those"),
    ]


def measure() -> list[tuple[str, str]]:
    large = f"{LARGE_CHAPTERS} chapters, {LARGE_PICTURES} pictures"
    with course_copy() as course:
        (course / "mkdocs.yml").write_text("site_name: Peer\ndocs_dir: content\nsite_dir: peer\n")
        seconds(COMMAND, "build", course)
        rows = _rows(course, f"{len(SLUGS)} chapters", ROUNDS)
        enlarge(course)
        rows += [(f"{large}: first build, networks cached", f"{seconds(COMMAND, 'build', course):.1f} s")]
        rows += _rows(course, large, LARGE_ROUNDS)
    return [*rows, ("`--help`", f"{1000 * median(seconds(COMMAND, '--help') for _ in range(ROUNDS)):.0f} ms")]
