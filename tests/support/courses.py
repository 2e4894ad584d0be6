"""Course folders, and the command that builds them."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def lay_out(folder, files):
    """Writes {relative name: text or bytes}, with a course.toml if there is none."""
    for name, content in ({"content/course.toml": ""} | files).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def copy_built_in(folder, chapters=None, **settings):
    """The built-in course with only some chapters, and with other values for settings that it lists."""
    shutil.copytree(ROOT / "content", folder / "content", dirs_exist_ok=True)
    path = folder / "content/course.toml"
    text = path.read_text(encoding="utf-8")
    if chapters:
        text = re.sub(r"chapters = \[.*?\]", f"chapters = {list(chapters)}", text, flags=re.DOTALL)
    for key, value in settings.items():
        text, count = re.subn(rf"^{key} = .*", f"{key} = {value!r}", text, flags=re.MULTILINE)
        assert count == 1
    path.write_text(text, encoding="utf-8")
    return folder


def nineweights(*arguments, **options):
    command = [sys.executable, "-m", "nineweights", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def build(folder):
    result = nineweights("build", folder)
    assert result.returncode == 0, result.stderr
    return folder / "site"


def built_in_chapters(config):
    """Those under test: all, unless --chapters names some."""
    chosen = config.getoption("chapters")
    settings = tomllib.loads((ROOT / "content/course.toml").read_text(encoding="utf-8"))
    return chosen.split(",") if chosen else settings["chapters"]
