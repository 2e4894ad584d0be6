"""Writes the site into a folder that may also hold other people's files."""

import hashlib
import json
import posixpath
import shutil
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from nineweights.cache import file_digest
from nineweights.errors import UserError
from nineweights.folder_lock import locked
from nineweights.sources import BUILT_IN, FOLDERS, Sources

MANIFEST = ".nineweights.json"
"""The files that the build wrote, with their digests."""
_STAGING = ".nineweights-staging"
_NO_JEKYLL = ".nojekyll"
"""Only its presence counts, so anyone's will do."""
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2.0)
"""Seconds between attempts on a file that is in use."""

T = TypeVar("T")


def check_output(out: Path, sources: Sources, names: list[str]) -> None:
    """Refuses a folder in which writing `names` would harm the sources, or a file that is not ours."""
    for root in (sources.root, BUILT_IN):
        if root.is_relative_to(out) or any(out.is_relative_to(root / folder) for folder in FOLDERS):
            raise UserError(
                f"The site cannot go into {out}, among the course's sources. Choose another --out."
            )
    # In this order, since another build may be at work: it lists a file before it writes it.
    present = {name: path for name in names if (path := out / name).exists()}
    ours = {*_read_manifest(out), _NO_JEKYLL}
    for folder in [out / folder for folder in {"", *map(posixpath.dirname, names)}]:
        if (folder.exists() and not folder.is_dir()) or not folder.resolve().is_relative_to(out):
            raise UserError(f"{folder} is in the way of the site. Move it, or choose another --out.")
    for name, path in present.items():
        if (name not in ours and path.exists()) or path.is_dir():
            raise UserError(
                f"{path} was not written by this build and would be lost. Move it, or choose another --out."
            )


def _patiently(action: Callable[..., T], *arguments: object) -> T:
    """On Windows, a virus scanner or OneDrive holds a new file for a moment, and access to it is denied."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action(*arguments)
        time.sleep(pause)
    return action(*arguments)


def _read(path: Path) -> bytes | None:
    try:
        return _patiently(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and _read(path) == content


def _read_manifest(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads(_read(out / MANIFEST) or b"")["files"])
    except (ValueError, KeyError, TypeError):
        return {}


def _manifest(digests: dict[str, str]) -> bytes:
    return json.dumps({"version": 1, "files": digests}, indent=1).encode()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    # Only the main thread is ever interrupted, and only it may set handlers.
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def exclusively(out: Path, sources: Sources) -> Iterator[None]:
    """Builds into one folder take turns."""
    check_output(out, sources, [])
    out.mkdir(parents=True, exist_ok=True)
    with locked(out):
        yield


def replace_site(
    out: Path, sources: Sources, files: dict[str, bytes], kept: dict[str, str]
) -> dict[str, str]:
    """Leaves either the new site or the last one, whole, and returns the digests. Call it `exclusively`.

    `kept` are the digests of the files that are there already and stay as they are.
    """
    check_output(out, sources, list(files))
    before = _read_manifest(out)
    digests = kept | {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    after = dict(sorted(digests.items()))
    if (out / _NO_JEKYLL).exists():
        files = {name: content for name, content in files.items() if name != _NO_JEKYLL}
    # The first manifest lists old and new files alike, so that even a power cut leaves none disowned.
    smallest_first = dict(sorted(files.items(), key=lambda file: len(file[1])))
    _replace_all(out, {MANIFEST: _manifest(before | after)} | smallest_first)
    if stale := before.keys() - after.keys():
        # The new site is whole by now. What cannot be removed stays listed, for the next build.
        with suppress(PermissionError, UserError):
            for name in stale:
                _patiently(_remove_if_untouched, out, name, before[name])
            _replace_all(out, {MANIFEST: _manifest(after)})
    return after


def _replace_all(out: Path, files: dict[str, bytes]) -> None:
    """Writes all aside and then renames them. If one cannot be renamed, those before it are put back."""
    changed = [name for name in files if not _holds(out / name, files[name])]
    # The last is never put back, and it is the largest.
    old = {name: _read(out / name) for name in changed[:-1]}
    staging = out / _STAGING
    staged = {name: staging / str(index) for index, name in enumerate(changed)}
    replaced: dict[str, bytes | None] = {}
    staging.mkdir(exist_ok=True)
    try:
        for name, path in staged.items():
            _patiently(path.write_bytes, files[name])
        with _uninterrupted():
            try:
                for name, path in staged.items():
                    (out / name).parent.mkdir(parents=True, exist_ok=True)
                    _patiently(path.replace, out / name)
                    replaced[name] = old.get(name)
            except OSError as error:
                _remove_empty_folders(out, name)
                raise _put_back(out, replaced, out / name, error) from error
    finally:
        with suppress(OSError):
            _patiently(shutil.rmtree, staging)


def _put_back(out: Path, old: dict[str, bytes | None], culprit: Path, error: OSError) -> UserError:
    """Writes in place, since it is renaming that has just failed. Returns what to tell the user."""
    lost: list[str] = []
    for name, content in reversed(old.items()):
        if name == MANIFEST and lost:
            break  # It must go on listing the new files that remain.
        try:
            if content is None:
                _patiently(_remove, out, name)
            else:
                _patiently((out / name).write_bytes, content)
        except OSError:
            lost.append(name)
    state = f"Do not publish {out}: it mixes two builds." if lost else "The last site is as it was."
    return UserError(
        f"{culprit} cannot be replaced: {error.strerror or error}. {state} Close any program that has the "
        "file open, or pause OneDrive, and build again."
    )


def _remove(out: Path, name: str) -> None:
    (out / name).unlink()
    _remove_empty_folders(out, name)


def _remove_empty_folders(out: Path, name: str) -> None:
    with suppress(OSError):
        for folder in (out / name).resolve().relative_to(out).parents[:-1]:
            (out / folder).rmdir()


def _remove_if_untouched(out: Path, name: str, written: str) -> None:
    path = out / name
    if path.resolve().is_relative_to(out) and path.is_file() and file_digest(path) == written:
        _remove(out, name)
