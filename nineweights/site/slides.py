"""Each chapter as a lecture: `slides/SLUG.html`."""

import itertools
import re
from functools import cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

from nineweights.chapters.answer_numbers import read_printed
from nineweights.chapters.chapter import Chapter, DrawnFigure, ExerciseBlock
from nineweights.chapters.fill import Filler
from nineweights.chapters.numbers import MOST_DECIMALS
from nineweights.chapters.routes import Route, address
from nineweights.markdown.holes import MARK
from nineweights.recipes import Recipe, Site
from nineweights.site.keys import Keys
from nineweights.site.pages import Pages
from nineweights.site.wrapper import Shell, Wrapper
from nineweights.slides.outline import outline
from nineweights.slides.steps import Slide

_SHELL = Shell("#slides/main.js", ("slides", "slide-figures", "presenter"), text="slides")


class Deck(NamedTuple):
    filler: Filler
    chapter: Chapter
    pages: Pages
    wrapper: Wrapper

    def page(self) -> bytes:
        course, slug = self.pages.course, self.chapter.slug
        shown: dict[str, DrawnFigure] = {}
        blocks = [figure.block for figure in self.chapter.figures]
        instruments = {block.placed.hole for block in blocks if not block.is_small}
        planned = outline(self.filler.document, self.filler.plan.links[slug], instruments)
        slides = [self._filled(slide, shown) for slide in planned]
        self.filler.problems.report()
        text = partial(course.language.text, "slides")
        figures = list(shown.values())
        body = self.pages.render(
            "slides.html",
            slides=slides,
            chapter=self.chapter,
            number=list(course.chapters).index(slug) + 1,
            href=address(slug),
            credits=self.pages.credits(figures),
            slide_text=text,
            exercise_text=partial(course.language.text, "exercise"),
        )
        title = text("title", title=self.chapter.title.striptags())
        return self.wrapper.page(body, Route.SLIDES, title, self.chapter.lead.striptags(), figures, _SHELL)

    def _filled(self, slide: Slide, shown: dict[str, DrawnFigure]) -> dict[str, Any]:
        """`shown` are the figures of the slides before it. The page copies one that comes again."""
        fill = self.filler.fill
        exercise = None if slide.exercise is None else self._exercise(slide.exercise)
        task_anchor = exercise.setup.get("figure") if exercise else None
        figure = next(
            (
                figure
                for figure in self.chapter.figures
                if figure.block.placed.hole == slide.figure or figure.block.placed.anchor == task_anchor
            ),
            None,
        )
        repeats = figure is not None and figure.block.placed.id in shown
        if figure:
            shown[figure.block.placed.id] = figure
        return {
            "kind": slide.kind,
            "heading": fill(slide.heading),
            "text": fill(slide.text),
            "formulas": fill(slide.formulas),
            "cues": [fill(cue) for cue in slide.cues],
            "notes": fill(re.sub(r' id="NWHOLE\d+X"', "", slide.notes)),
            "figure": figure,
            "repeats": repeats,
            "exercise": exercise,
            "answer": self._answer(slide.exercise, exercise)
            if exercise and slide.exercise is not None
            else "",
        }

    def _exercise(self, hole: int) -> ExerciseBlock:
        name = self.filler.document.holes[hole].text
        return next(exercise for exercise in self.chapter.exercises if exercise.name == name)

    def _answer(self, hole: int, exercise: ExerciseBlock) -> Markup:
        """A number as the author wrote it, or if it is computed, with enough digits to be marked right."""
        document, setup = self.filler.document, exercise.setup
        if setup["kind"] != "number":
            return Markup()
        written = document.holes[hole].details["options"]["answer"]
        style = self.pages.course.language.number_style(document.language)
        if MARK.search(written):
            margin = setup["tolerance"] + 1e-9 * abs(setup["answer"])
            decimals = itertools.chain([None], range(MOST_DECIMALS + 1))
            spellings = (style.number(setup["answer"], count) for count in decimals)
            written = next(
                text
                for text in spellings
                if (shown := read_printed(text, style)) in setup.get("printed", [])
                or abs(shown - setup["answer"]) <= margin
            )
        else:
            written = re.sub(r"[.,]", style.decimal_mark, written.replace("-", "−"))
        return Markup("{}\u00a0{}").format(
            written.removesuffix("%") if "%" in exercise.unit else written, exercise.unit
        )


def decks(fillers: list[Filler], pages: Pages, wrapper: Wrapper, keys: Keys) -> Site:
    found = (Deck(filler, pages.chapters[filler.document.slug], pages, wrapper) for filler in fillers)
    return {
        f"slides/{deck.chapter.slug}.html": Recipe(cache(deck.page), partial(keys.deck, deck.filler))
        for deck in found
    }
