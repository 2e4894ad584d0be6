"""The Jinja environment. A course can replace any template, so all of them run in the sandbox."""

import traceback
from functools import cached_property, partial
from pathlib import PurePath
from typing import Any, ClassVar

from jinja2 import BytecodeCache, FunctionLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from nineweights.cache import Cache, digest, file_digest, library_versions, text_digest, to_json
from nineweights.course import Course
from nineweights.problems import FileError
from nineweights.site.indentation import without_indentation
from nineweights.sources import Sources


class _CompiledTemplates(BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def _key(self, bucket: Bucket) -> str:
        return digest(bucket.key, bucket.checksum, library_versions("jinja2"))

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self._cache.read(self._key(bucket)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.write(self._key(bucket), bucket.bytecode_to_string())


class _Sandbox(ImmutableSandboxedEnvironment):
    _verdicts: ClassVar[dict[tuple[type, str], bool]] = {}
    """Each depends on the object's type alone, and a menu asks for thousands."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """A course holds paths, whose methods would read and write any file."""
        if (case := (type(obj), attr)) not in self._verdicts:
            self._verdicts[case] = not isinstance(obj, PurePath) and super().is_safe_attribute(
                obj, attr, value
            )
        return self._verdicts[case]


def is_template(name: str) -> bool:
    """The interface text is not: it is part of the course."""
    return name.startswith("templates/") and not name.startswith("templates/text/")


def script_json(json: str) -> Markup:
    """JSON that cannot end the script element that holds it."""
    return Markup(json.replace("<", "\\u003c"))


class Templates:
    def __init__(self, sources: Sources, cache: Cache, course: Course) -> None:
        self._sources = sources
        self._course = course
        self._environment = _Sandbox(
            loader=FunctionLoader(self._load),
            bytecode_cache=_CompiledTemplates(cache),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters["json"] = to_json
        self._environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
        self._environment.globals.update(course=course, text=partial(course.language.text, "page"))

    @cached_property
    def key(self) -> str:
        """Any template may include another, or a file of any kind, and all can read the course."""
        sources = self._sources
        names = [name for name in sources.theme_names("templates/") if is_template(name)]
        contents = [
            sources.theme(name) if name.endswith((".html", ".xml")) else file_digest(sources.theme_path(name))
            for name in names
        ]
        return text_digest(self._course, names, *contents)

    def _load(self, name: str) -> tuple[str, str, None] | None:
        path = f"templates/{name}"
        source = self._sources.theme(path)
        if source is None:
            return None
        # A course's own CSS may make the spaces in its own templates count.
        return source if path in self._sources.own_theme_names else without_indentation(source), path, None

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup("".join(self.pieces(template, **values)))

    def pieces(self, template: str, /, **values: Any) -> list[str]:
        """What it renders, not yet joined. Each value that it prints is one piece."""
        try:
            return list(self._environment.get_template(template).generate(values))
        except (TemplateError, LookupError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            places = [
                (frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)
            ]
            if isinstance(error, TemplateSyntaxError):
                places.append((error.filename or "", error.lineno))
            ours = [place for place in places if place[0] in self._sources.theme_names("templates/")]
            if not ours:
                raise
            reason = error.message if isinstance(error, TemplateError) else error
            raise FileError(
                self._sources.theme_path(ours[-1][0]), ours[-1][1], f"{type(error).__name__}: {reason}"
            ) from None

    def check(self, name: str) -> None:
        """Raises FileError for a template that cannot be read."""
        try:
            self._environment.get_template(name.removeprefix("templates/"))
        except TemplateSyntaxError as error:
            raise FileError(self._sources.theme_path(name), error.lineno, str(error.message)) from None
