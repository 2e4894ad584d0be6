"""Fills a chapter's holes, from the plan and its results."""

import json
import re
from typing import NamedTuple, Protocol
from urllib.parse import urlencode

from markupsafe import Markup, escape

from nineweights.chapters import routes
from nineweights.chapters.attachments import attachment_key, attachment_link
from nineweights.chapters.chapter import Chapter, DrawnFigure, ExerciseBlock, FigureBlock
from nineweights.chapters.exercises import choice_key, exercise_setup
from nineweights.chapters.glossary import terms_of
from nineweights.chapters.links import (
    FigureTarget,
    FileTarget,
    LeftOutTarget,
    PlaceTarget,
    Target,
    WebTarget,
    block_anchors,
)
from nineweights.chapters.options import (
    Options,
    options_with_numbers,
    read_block,
    read_state,
    with_numbers,
)
from nineweights.chapters.placements import Placement
from nineweights.chapters.syllabus import syllabus_of
from nineweights.markdown.document import Document
from nineweights.markdown.holes import MARK, Hole
from nineweights.pictures.embedding import attachment_name, picture_html, thumbnail_html
from nineweights.plan import Plan, Results
from nineweights.problems import Problems


class BlockDrawer(Protocol):
    def figure(self, block: FigureBlock) -> DrawnFigure: ...
    def exercise(self, block: ExerciseBlock) -> Markup: ...


def _href(address: str) -> str:
    return f'href="{escape(address)}"'


class Filler(NamedTuple):
    """Fills one document."""

    document: Document
    plan: Plan
    results: Results
    problems: Problems

    def chapter(self, drawer: BlockDrawer) -> Chapter:
        document = self.document
        figures: dict[int, DrawnFigure] = {}
        for placed in self.plan.placed_in(document.slug):
            with self.problems.at(document.path, document.holes[placed.hole].line):
                figures[placed.hole] = drawer.figure(self._figure(placed))
        exercises: dict[int, ExerciseBlock] = {}
        for number, (index, hole) in enumerate(document.holes_of("exercise"), 1):
            with self.problems.at(document.path, hole.line):
                exercises[index] = self._exercise(hole, number)
        drawn_exercises = {index: drawer.exercise(exercise) for index, exercise in exercises.items()}
        linked = [to for to in self.plan.links[document.slug].values() if isinstance(to, FileTarget)]
        attachments = [self.results.files[target.step] for target in linked]
        return Chapter(
            document.slug,
            self._language,
            title=self.fill(document.title),
            title_id=self.fill(document.title_anchor),
            lead=self.fill(document.lead),
            parts=self._parts(figures, drawn_exercises),
            figures=list(figures.values()),
            exercises=list(exercises.values()),
            terms=terms_of(document, self._language),
            cover=self._cover(list(figures.values())),
            syllabus=syllabus_of(document, self.plan),
            attachments={attachment_key(file["data"]): file["data"] for file in attachments},
        )

    def _parts(
        self, figures: dict[int, DrawnFigure], exercises: dict[int, Markup]
    ) -> list[str | DrawnFigure]:
        def filled(html: str) -> str:
            return MARK.sub(lambda mark: exercises.get(int(mark[1])) or self._content(mark), html)

        body, start = self.document.body, 0
        parts: list[str | DrawnFigure] = []
        for mark in MARK.finditer(body):
            if figure := figures.get(int(mark[1])):
                parts += [filled(body[start : mark.start()]), figure]
                start = mark.end()
        return [*parts, filled(body[start:])]

    @property
    def _language(self) -> str:
        return self.document.language or self.plan.course.language.tag

    def _cover(self, figures: list[DrawnFigure]) -> Markup:
        whole_first = sorted(figures, key=lambda figure: figure.block.is_small)
        for figure in whole_first:
            if cover := figure.drawing().cover:
                return cover
        steps = self.plan.pictures[self.document.slug]
        pictures = (self.results.files[steps[index]] for index in steps if not self._is_for_lecture(index))
        return next(filter(None, map(thumbnail_html, pictures)), Markup())

    def _is_for_lecture(self, index: int) -> bool:
        blocks = (hole for kind in ("slide", "notes") for _, hole in self.document.holes_of(kind))
        return any(f"NWHOLE{index}X" in block.details["html"] for block in blocks)

    def _options(self, written: dict[str, str]) -> Options:
        return options_with_numbers(written, self.results.numbers[self.document.slug])

    def _figure(self, placed: Placement) -> FigureBlock:
        details, figure = self.document.holes[placed.hole].details, self.results.types[placed.name]
        return FigureBlock(
            placed,
            figure,
            *read_block(figure, self._options(details["options"])),
            caption=self.fill(details["caption"]),
            prompts=[self.fill(prompt) for prompt in details["prompts"]],
            language=self._language,
        )

    def _exercise(self, hole: Hole, number: int) -> ExerciseBlock:
        options = self._options(hole.details["options"])
        nearby, numbers = self.plan.figures[self.document.slug], self.results.numbers[self.document.slug]
        style = self.plan.course.language.number_style(self.document.language)
        choices = [
            {
                "key": choice_key(choice),
                "label": self.fill(choice["label"]),
                "feedback": self.fill(choice["feedback"]),
            }
            for choice in hole.details["choices"]
        ]
        return ExerciseBlock(
            hole.text,
            number,
            setup=exercise_setup(hole, options, nearby, style, self.results.types, numbers),
            question=self.fill(hole.details["question"]),
            unit=options.get("unit") or "",
            choices=choices,
            afterword=self.fill(hole.details["afterword"]),
            explanation=self.fill(hole.details["explanation"]),
        )

    def fill(self, html: str) -> Markup:
        return Markup(MARK.sub(self._content, html))

    def _content(self, mark: re.Match[str]) -> str:
        """What stands in a hole within the text."""
        index, slug = int(mark[1]), self.document.slug
        hole = self.document.holes[index]
        match hole.kind:
            case "expression":
                return escape(self.results.numbers[slug][index].shown)
            case "anchor":
                return escape(routes.identifier(slug, self._free_anchor(hole.text)))
            case "text":
                return escape(self.plan.course.language.text("page", hole.text))
            case "picture":
                picture = self.results.files[self.plan.pictures[slug][index]]
                return picture_html(picture, self.fill(escape(hole.details["alt"])), hole.details["width"])
            case "link":
                with self.problems.at(self.document.path, hole.line):
                    return self._link(hole, self.plan.links[slug][index])
        return ""

    def _free_anchor(self, anchor: str) -> str:
        """A heading such as "Exercise 1" must not take a block's id."""
        could_be_block = anchor.startswith(("figure-", "exercise-"))
        figures = self.plan.figures[self.document.slug]
        is_taken = could_be_block and anchor in block_anchors(self.document, figures)
        return f"{anchor}:" if is_taken else anchor

    def _link(self, hole: Hole, target: Target) -> str:
        """A whole element, or only its attributes where the chapter has written the element as HTML."""
        attributes = self._attributes(target)
        if "html" not in hole.details:
            return attributes
        inner = self.fill(hole.details["html"]) or escape(self._label(target))
        if not attributes:
            return inner
        title = f' title="{self.fill(hole.details["title"])}"' if hole.details.get("title") else ""
        return f"<a {attributes}{title}>{inner}</a>"

    def _attributes(self, target: Target) -> str:
        match target:
            case WebTarget():
                return _href(self._label(target)) + ' target="_blank" rel="noreferrer"'
            case FileTarget(_, path, step):
                file = self.results.files[step]
                return attachment_link(file["data"], attachment_name(path, file))
            case PlaceTarget(slug, anchor, is_block):
                return _href(routes.address(slug, anchor, origin=self.document.slug, unique=is_block))
            case FigureTarget():
                return self._to_figure(target)
        return ""

    def _to_figure(self, target: FigureTarget) -> str:
        placed = target.placed
        state = read_state(self.results.types[placed.name], self._options(target.options))
        if placed.slug == self.document.slug:
            href = _href(routes.address(placed.slug, placed.anchor, origin=placed.slug, unique=True))
            setting = f' data-set="{escape(json.dumps(state))}"' if state else ""
            return f'{href} data-moves="{escape(placed.anchor)}"{setting}'
        written = {
            f"{placed.id}.{key}": value if isinstance(value, str) else json.dumps(value)
            for key, value in state.items()
        }
        settings = f"&{urlencode(written)}" if written else ""
        return _href(routes.address(placed.slug, placed.anchor, unique=True, settings=settings))

    def _label(self, target: Target) -> str:
        """The plain text of a link that is written without any."""
        match target:
            case WebTarget(address):
                return with_numbers(address, self.results.numbers[self.document.slug]) or ""
            case FileTarget(written) | LeftOutTarget(written):
                return written
            case FigureTarget(placed):
                return self.plan.course.language.text("page", "figure_number", number=placed.number)
        if target.slug not in self.plan.documents:
            return self.plan.course.title
        return Filler(self.plan.documents[target.slug], self.plan, self.results, self.problems)._plain_title()

    def _plain_title(self) -> str:
        """Without any link in it, which could lead back to the chapter that asks."""

        def unlink(mark: re.Match[str]) -> str:
            hole = self.document.holes[int(mark[1])]
            return str(hole.details.get("html", "")) if hole.kind == "link" else mark[0]

        return self.fill(MARK.sub(unlink, self.document.title)).striptags()
