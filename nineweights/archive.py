"""Zip files whose bytes depend on their content alone."""

import io
import zipfile

_UNIX, _PLAIN_FILE = 3, 0o100644 << 16


def archive(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            # Stronger levels save little, and would take longer than all the rest of a rebuild.
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()
