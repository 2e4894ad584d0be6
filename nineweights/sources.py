"""Where a course's files are. Whatever is read from a course is found through here, and stays inside it."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from nineweights.errors import UserError
from nineweights.problems import FileError
from nineweights.watch import Watch

_PACKAGE = Path(__file__).resolve().parent
BUILT_IN = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
"""Holds `content/`, `templates/` and `static/`: inside the installed package, or beside it in a checkout."""

FOLDERS = ("content", "templates", "static")
_CLUTTER = re.compile(
    r"__pycache__|__macosx|\..*|~\$.*|.*~|#.*#|.*Zone\.Identifier|thumbs\.db|desktop\.ini|icon\r",
    re.IGNORECASE,
)


def folded(name: str) -> str:
    """File names match whatever their case, and however the system composes accents."""
    return unicodedata.normalize("NFC", name).casefold()


def read_text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise FileError(path, line, "this is not UTF-8 text. Save the file again as UTF-8.") from None
    return unicodedata.normalize("NFC", text)


def course_here() -> Path | None:
    """The course whose folder, or one of whose source folders, is the current one."""
    here = Path.cwd()
    around = (folder.parent for folder in (here, *here.parents) if folder.name in FOLDERS)
    if (here / "content").is_dir():
        return here
    return next((root for root in around if (root / "content/course.toml").is_file()), None)


class Sources:
    def __init__(self, folder: Path | None, watch: Watch | None = None) -> None:
        """With no folder: the built-in course. The `watch` is told of every file that is looked for."""
        self.watch = watch or Watch()
        self.root = (folder or BUILT_IN).resolve()
        self._inside: set[Path] = set()
        self.content = self.root / "content"
        self.settings = self.content / "course.toml"
        if not self.inside(self.settings).is_file():
            raise UserError(
                f"There is no course at {self.settings}. Name the folder that holds content/, "
                "or start a course with `nineweights new DIR`."
            )
        self._theme = {
            path.relative_to(layer).as_posix(): path
            for layer in dict.fromkeys([BUILT_IN, self.root])
            for kind in ("templates", "static")
            for path in self.walk(layer / kind)
            if path.suffix
        }
        self.own_theme_names = (
            []
            if self.root == BUILT_IN
            else [name for name, path in self._theme.items() if path != BUILT_IN / name]
        )
        self._texts: dict[str, str] = {}

    def inside(self, path: Path) -> Path:
        """Call it before reading a file of the course."""
        if path not in self._inside:
            self.watch.add(path)
            if not path.resolve().is_relative_to(self.root):
                raise FileError(
                    path, 0, "leads outside the course folder. Copy the file into the course instead."
                )
            self._inside.add(path)
        return path

    def walk(self, folder: Path) -> list[Path]:
        """A folder's files and then its subfolders', without what systems and editors leave there."""
        self.watch.add(folder)
        if not folder.is_dir():
            return []
        entries = sorted(os.scandir(folder), key=lambda entry: folded(entry.name))
        entries = [entry for entry in entries if not _CLUTTER.fullmatch(entry.name)]
        files = [folder / entry.name for entry in entries if entry.is_file()]
        for subfolder in (folder / entry.name for entry in entries if entry.is_dir()):
            if not subfolder.is_symlink() or self._is_worth_following(subfolder):
                files += self.walk(subfolder)
        return files

    def _is_worth_following(self, link: Path) -> bool:
        """Not out of the course, and not in a circle."""
        target = link.resolve()
        above = [folder.resolve() for folder in link.parents]
        return target.is_relative_to(self.root) and target not in above

    def find(self, written: str, beside: Path) -> Path | None:
        """The file that a chapter in the folder `beside` means by a path, or else the one in content/.

        A leading slash is the course folder, as on GitHub.
        """
        if written.startswith("/"):
            return self._find_from(self.root, written)
        return self._find_from(beside, written) or self._find_from(self.content, written)

    def _find_from(self, path: Path, written: str) -> Path | None:
        with suppress(OSError, ValueError):  # No such folder, or a name that no file can have.
            for part in filter(None, written.replace("\\", "/").split("/")):
                folder, path = self.inside(path), path / part
                if not path.exists():
                    alike = (
                        entry for entry in sorted(folder.iterdir()) if folded(entry.name) == folded(part)
                    )
                    path = next(alike, path)
            return path if self.inside(path).is_file() else None
        return None

    def theme_names(self, prefix: str) -> list[str]:
        """Names such as "static/lib/grid.js", ours and the course's together."""
        return sorted(name for name in self._theme if name.startswith(prefix))

    def theme_path(self, name: str) -> Path:
        return self._theme[name]

    def theme(self, name: str) -> str | None:
        """A template's or static file's text: the course's own if it has one."""
        if name in self._theme and name not in self._texts:
            path = self._theme[name]
            is_the_courses = self.root == BUILT_IN or path != BUILT_IN / name
            self._texts[name] = read_text(self.inside(path) if is_the_courses else path)
        return self._texts.get(name)
