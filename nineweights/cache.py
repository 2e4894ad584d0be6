"""Results kept by the content that they were made from, in one folder for all of a user's courses."""

import hashlib
import json
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

T = TypeVar("T")


def digest(*parts: Any) -> str:
    """Of JSON values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def to_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


@cache
def library_versions(*packages: str) -> list[str]:
    """Read off the folder names that installers leave, since importing `importlib.metadata` is slow."""
    prefixes = tuple(f"{package}-" for package in packages)
    installed = sorted(name for name in _installed() if name.startswith(prefixes))
    return [*installed, sys.version, sys.platform]


@cache
def _installed() -> set[str]:
    return {path.name.lower() for folder in sys.path for path in Path(folder).glob("*-info")}


@cache
def _generator_digest() -> str:
    libraries = (
        "jinja2",
        "markdown_it_py",
        "mdit_py_plugins",
        "pygments",
        "pillow",
        "mini_racer",
        "fonttools",
    )
    code = [file_digest(path) for path in sorted(Path(__file__).parent.rglob("*.py"))]
    return digest(code, library_versions(*libraries, "ziamath"))


class Cache:
    def __init__(self) -> None:
        self.folder = Path(
            os.environ.get("NINEWEIGHTS_CACHE") or platformdirs.user_cache_dir("nineweights", False)
        )

    def read(self, key: str) -> bytes | None:
        """Nothing if the entry is absent or damaged."""
        try:
            checksum, _, content = (self.folder / key).read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        return content if checksum == self._checksum(key, content) else None

    def write(self, key: str, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{key}.{os.getpid()}-{threading.get_ident()}.partial"
        partial.write_bytes(self._checksum(key, content) + b"\n" + content)
        partial.replace(self.folder / key)

    def remember(self, inputs: Any, compute: Callable[[], T]) -> T:
        """For the generator's own slow parts. `inputs` and the result are JSON; tuples come back as lists."""
        key = digest(_generator_digest(), inputs)
        if (stored := self.read(key)) is None:
            self.write(key, stored := to_json(compute()).encode())
        result: T = json.loads(stored)
        return result

    @staticmethod
    def _checksum(key: str, content: bytes) -> bytes:
        return hashlib.sha256(key.encode() + content).hexdigest().encode()
