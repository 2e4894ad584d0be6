"""Results kept by the content that they were made from, in one folder for all of a user's courses."""

import hashlib
import json
import marshal
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

T = TypeVar("T")

KEPT_DAYS = 120
"""An entry that no build has used for this long is removed."""
_DAY = 24 * 60 * 60
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(\..*\.partial)?")
_LAST_PRUNED = "last-pruned"


def digest(*parts: Any) -> str:
    """A name for some content. The parts are anything that JSON can hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def text_digest(*parts: object) -> str:
    """For texts, and values whose `repr` tells all. JSON would be slow for megabytes of HTML or scripts."""
    hashed = hashlib.sha256()
    for part in parts:
        encoded = (part if isinstance(part, str) else repr(part)).encode(errors="surrogatepass")
        hashed.update(b"%d:" % len(encoded))
        hashed.update(encoded)
    return hashed.hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def to_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def installed_libraries() -> list[str]:
    """Read off the folder names that installers leave, since importing `importlib.metadata` is slow."""
    names: set[str] = set()
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            names |= {entry.name.lower() for entry in entries if entry.name.endswith("-info")}
    # Our own code counts by its content, however it was installed.
    others = sorted(name for name in names if not name.startswith("nineweights"))
    return [*others, sys.version, sys.platform]


@cache
def library_versions(*packages: str) -> list[str]:
    """The versions of some libraries, and of Python, as this process runs them."""
    prefixes = tuple(f"{package}-" for package in packages)
    return [*(name for name in installed_libraries() if name.startswith(prefixes)), sys.version, sys.platform]


class _RunningGenerator:
    """The generator's code and libraries, as they were when this process began."""

    def __init__(self) -> None:
        self._files = sorted(Path(__file__).parent.rglob("*.py"))
        self._saved_at = self._times()
        self.digest = digest([file_digest(path) for path in self._files], installed_libraries())

    def _times(self) -> list[int]:
        try:
            return [path.stat().st_mtime_ns for path in self._files]
        except OSError:
            return []

    def was_edited(self) -> bool:
        """If so, this process may be running a mixture of old modules and new ones."""
        return self._times() != self._saved_at


_running_generator = cache(_RunningGenerator)


@cache
def _warn_once(folder: Path, reason: str | None) -> None:
    print(
        f"The cache in {folder} cannot be written ({reason}), so the next build will repeat this work. "
        "Make room there, or set NINEWEIGHTS_CACHE to another folder.",
        file=sys.stderr,
    )


class Cache:
    """It only saves time, so a build goes on without it when it cannot be read or written."""

    def __init__(self) -> None:
        self.folder = Path(
            os.environ.get("NINEWEIGHTS_CACHE") or platformdirs.user_cache_dir("nineweights", False)
        ).absolute()
        self._generator = _running_generator()

    @property
    def generator_digest(self) -> str:
        return self._generator.digest

    def read(self, key: str) -> bytes | None:
        """Nothing if the entry is absent or damaged."""
        try:
            checksum, _, content = (self.folder / key).read_bytes().partition(b"\n")
        except OSError:
            return None
        self.keep(key)
        return content if checksum == self._checksum(key, content) else None

    def keep(self, key: str) -> bool:
        """Counts an entry as used today. False if there is none, or it cannot be marked."""
        with suppress(OSError):
            os.utime(self.folder / key)
            return True
        return False

    def write(self, key: str, content: bytes) -> None:
        partial = self.folder / f"{key}.{os.getpid()}-{threading.get_ident()}.partial"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(self._checksum(key, content) + b"\n" + content)
            partial.replace(self.folder / key)
        except OSError as error:
            with suppress(OSError):
                partial.unlink()
            # Windows refuses to replace an entry that another build has just written and is reading.
            if self.read(key) != content:
                _warn_once(self.folder, error.strerror)

    def _key_of(self, inputs: Any) -> str:
        return digest(self._generator.digest, inputs)

    def remembers(self, inputs: Any) -> bool:
        """Whether `remember` has an entry. It is not read, and so may yet prove damaged."""
        return self.keep(self._key_of(inputs))

    def remember(self, inputs: Any, compute: Callable[[], T]) -> T:
        """For the generator's own slow parts. `inputs` and the result are JSON; tuples come back as lists."""
        key = self._key_of(inputs)
        if (stored := self.read(key)) is None:
            # Marshal reads HTML several times as fast as JSON does, and the key holds Python's version.
            stored = marshal.dumps(json.loads(to_json(compute())))
            if not self._generator.was_edited():
                self.write(key, stored)
        result: T = marshal.loads(stored)
        return result

    def prune(self) -> None:
        """Removes entries that have gone unused, at most once a day. Other files in the folder stay."""
        marker = self.folder / _LAST_PRUNED
        with suppress(OSError):
            if marker.exists() and time.time() - marker.stat().st_mtime < _DAY:
                return
            marker.touch()
            oldest = time.time() - KEPT_DAYS * _DAY
            for path in self.folder.iterdir():
                if _ENTRY_NAME.fullmatch(path.name) and path.stat().st_mtime < oldest:
                    path.unlink()

    @staticmethod
    def _checksum(key: str, content: bytes) -> bytes:
        hashed = hashlib.sha256(key.encode())
        hashed.update(content)
        return hashed.hexdigest().encode()
