"""Zip files whose bytes depend on their content alone.

They are put together here, since `zipfile` cannot take over a member that is already compressed.
"""

import io
import struct
import zipfile
from collections.abc import Mapping
from typing import NamedTuple

from isal import isal_zlib

_LOCAL_HEADER = struct.Struct("<4s5H3L2H")
_DIRECTORY_ENTRY = struct.Struct("<4s6H3L5H2L")
_END = struct.Struct("<4s4H2LH")
_VERSION, _MADE_ON_UNIX, _UTF8_NAMES, _PLAIN_FILE = 20, 3 << 8, 1 << 11, 0o100644 << 16
_MIDNIGHT, _NEW_YEAR_2020 = 0, (2020 - 1980) << 9 | 1 << 5 | 1


class Member(NamedTuple):
    deflated: bytes | memoryview
    crc: int
    size: int


def compress(content: bytes) -> Member:
    # Every edit compresses the whole course twice, and zlib's quickest level takes three times as long.
    # ISA-L's levels 1 and 2 give other bytes for the same input in about one process of a thousand.
    deflated = isal_zlib.compress(content, level=3, wbits=-isal_zlib.MAX_WBITS)
    return Member(deflated, isal_zlib.crc32(content), len(content))


def members_of(packed: bytes) -> dict[str, Member]:
    """Of a zip that `pack` has made."""
    members = {}
    for entry in zipfile.ZipFile(io.BytesIO(packed)).infolist():
        start = entry.header_offset + _LOCAL_HEADER.size + len(entry.filename.encode())
        deflated = memoryview(packed)[start : start + entry.compress_size]
        members[entry.filename] = Member(deflated, entry.CRC, entry.file_size)
    return members


def pack(members: Mapping[str, Member]) -> bytes:
    contents: list[bytes | memoryview] = []
    directory = b""
    offset = 0
    for name, (deflated, crc, size) in members.items():
        path = name.encode()
        form = _VERSION, _UTF8_NAMES, zipfile.ZIP_DEFLATED, _MIDNIGHT, _NEW_YEAR_2020
        facts = *form, crc, len(deflated), size, len(path), 0
        header = _LOCAL_HEADER.pack(b"PK\3\4", *facts) + path
        contents += [header, deflated]
        entry = _DIRECTORY_ENTRY.pack(
            b"PK\1\2", _MADE_ON_UNIX | _VERSION, *facts, 0, 0, 0, _PLAIN_FILE, offset
        )
        directory += entry + path
        offset += len(header) + len(deflated)
    end = _END.pack(b"PK\5\6", 0, 0, len(members), len(members), len(directory), offset, 0)
    return b"".join([*contents, directory, end])


def archive(files: Mapping[str, bytes]) -> bytes:
    return pack({name: compress(content) for name, content in files.items()})
