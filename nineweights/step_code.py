"""The code that a step would run if it started now: its module, and all of ours that this imports."""

import ast
import hashlib
from importlib.util import resolve_name
from pathlib import Path

from nineweights.cache import Cache, digest, installed_libraries

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("nineweights", "precompute")
_LIBRARIES = (
    "torch-",
    "numpy-",
    "scipy-",
    "scikit_image-",
    "pillow-",
    "tifffile-",
    "imagecodecs-",
    "tinycss2-",
    "cssselect2-",
)


def _module_name(path: Path) -> str:
    return ".".join(path.parts[len(ROOT.parts) :]).removesuffix(".py").removesuffix(".__init__")


def _imports(path: Path, source: bytes) -> list[str]:
    """Every name that may be a module which this one loads, its own package among them."""
    package = _module_name(path.with_name("__init__.py"))
    names = [_module_name(path).rpartition(".")[0]]
    try:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), package)
                names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
    except (SyntaxError, ImportError):
        pass  # A step that imports this module fails, and so stores nothing.
    return names


class StepCode:
    """A snapshot. Workers import their code afresh, so every build takes a new one."""

    def __init__(self, cache: Cache) -> None:
        paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("[a-z_]*.py"))
        sources = {path: path.read_bytes() for path in paths}
        self._digests = {_module_name(path): hashlib.sha256(sources[path]).hexdigest() for path in paths}
        self._imports: dict[str, list[str]] = cache.remember(
            ["imports", self._digests],
            lambda: {
                _module_name(path): [name for name in _imports(path, source) if name in self._digests]
                for path, source in sources.items()
            },
        )
        *libraries, python, platform = installed_libraries()
        self._versions = [*(name for name in libraries if name.startswith(_LIBRARIES)), python, platform]

    def digest(self, module: str) -> str:
        reached = {module}
        unvisited = [module]
        while unvisited:
            new = set(self._imports[unvisited.pop()]) - reached
            reached |= new
            unvisited += new
        return digest({name: self._digests[name] for name in sorted(reached)}, self._versions)
