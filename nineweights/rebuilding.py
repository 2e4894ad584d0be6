"""Brings a built site up to date, making only the files and zip members whose keys have changed.

What the last build made from which key is noted in the cache, so that the site itself depends on the course
alone. A note counts only while the file's size, times and inode show that nobody has touched it since.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nineweights.archive import members_of
from nineweights.cache import Cache, digest, to_json
from nineweights.output import exclusively, replace_site
from nineweights.pipeline import make_files
from nineweights.recipes import Site, Zip, key_of
from nineweights.sources import Sources


class _Note(NamedTuple):
    stamp: list[int] | None
    digest: str
    key: str | None
    member_keys: dict[str, str | None]


def _stamp(out: Path, name: str) -> list[int] | None:
    with suppress(OSError):
        status = (out / name).stat()
        return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    return None


def _member_keys(file: Callable[[], bytes]) -> dict[str, str | None]:
    return {name: key_of(member) for name, member in file.members.items()} if isinstance(file, Zip) else {}


def _repack(file: Zip, path: Path, note: _Note) -> bytes:
    try:
        with path.open("rb") as opened:
            # Another build may have replaced it in the meantime.
            is_ours = note.stamp and os.fstat(opened.fileno()).st_mtime_ns == note.stamp[1]
            members = members_of(opened.read()) if is_ours else {}
    except OSError:
        return file()
    same = [name for name, key in _member_keys(file).items() if key and key == note.member_keys.get(name)]
    return file({name: members[name] for name in same if name in members})


def update_site(out: Path, sources: Sources, site: Site) -> None:
    cache = Cache()
    entry = digest("built site", cache.generator_digest, str(out))
    noted = {name: _Note(*note) for name, note in json.loads(cache.read(entry) or "{}").items()}
    intact = {name: note for name, note in noted.items() if name in site and note.stamp == _stamp(out, name)}
    kept = {name: note for name, note in intact.items() if note.key and note.key == key_of(site[name])}
    wanted = {name: file for name, file in site.items() if name not in kept}
    for name, file in wanted.items():
        if isinstance(file, Zip) and name in intact:
            wanted[name] = partial(_repack, file, out / name, intact[name])
    files = make_files(wanted)

    with exclusively(out, sources):
        # Only now can no other build replace them.
        files |= make_files({name: site[name] for name in kept if kept[name].stamp != _stamp(out, name)})
        digests = replace_site(out, sources, files, {name: note.digest for name, note in kept.items()})
        made = {
            name: _Note(_stamp(out, name), digests[name], key_of(site[name]), _member_keys(site[name]))
            for name in files
        }
        cache.write(entry, to_json(kept | made).encode())
