"""The slides of one section: each figure with its formula, prompt and phrases, and what else it shows."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from nineweights.chapters.links import FigureTarget, Target
from nineweights.markdown.document import Document
from nineweights.markdown.holes import MARK
from nineweights.slides.fragments import first_sentences, is_question, plain, sentences
from nineweights.slides.paging import LINES, lines, pages
from nineweights.slides.sections import Part, Section, parts_of

_PROMPT_LENGTH, _SHORT_SENTENCE, _SHORT_QUESTION = 200, 35, 50
_FORMULA_LINES = 5
"""More than this would take the room of the figure."""
_PROSE = ("paragraph", "formula", "exhibit")


@dataclass
class Slide:
    """Its texts are HTML with holes."""

    kind: str
    """title, divider, figure, text or exercise."""
    heading: str
    text: str = ""
    figure: int | None = None
    """The hole of the figure that it shows."""
    formulas: str = ""
    cues: list[str] = field(default_factory=list)
    """Shown in turn under the figure, as the `data-beat` elements in them are played."""
    exercise: int | None = None
    notes: str = ""


def _prompt(parts: list[Part]) -> list[str]:
    """The last question for the reader and what follows it, or else the sentences that define a term."""
    paragraphs = [sentences(part.html) for part in parts if part.kind == "paragraph"]
    for paragraph in reversed(paragraphs):
        if asked := [index for index, sentence in enumerate(paragraph) if is_question(sentence)]:
            start = asked[-1]
            while start - 1 in asked:
                start -= 1
            asking = first_sentences(paragraph[start:], _PROMPT_LENGTH)
            # One as short as "Is the material?" leans on the sentence before it.
            with_lead = paragraph[max(start - 1, 0) : start] + asking
            is_short = len(plain(asking[0])) < _SHORT_QUESTION
            return with_lead if is_short and len(plain(" ".join(with_lead))) <= _PROMPT_LENGTH else asking
    defining = [text for paragraph in paragraphs for text in _defining(paragraph)]
    return first_sentences(list(dict.fromkeys(defining)), _PROMPT_LENGTH)


def _defining(paragraph: list[str]) -> Iterator[str]:
    """A sentence as short as "This is **padding**." needs the one before it."""
    for before, sentence in itertools.pairwise(["", *paragraph]):
        if "<strong>" in sentence:
            length = len(plain(sentence))
            if before and length < _SHORT_SENTENCE and length + len(plain(before)) <= _PROMPT_LENGTH:
                yield before
            yield sentence


def _key_sentences(paragraph: Part) -> Part:
    """What a slide keeps of a paragraph, whose whole text is in the notes."""
    found = sentences(paragraph.html)
    telling = [text for text in found if "<strong>" in text or is_question(text) or plain(text).endswith(":")]
    chosen = first_sentences(telling or found, _PROMPT_LENGTH * (2 if telling else 1))
    return Part("paragraph", f"<p>{' '.join(chosen)}</p>")


@dataclass(frozen=True)
class StepSlides:
    document: Document
    links: Mapping[int, Target]
    instruments: Collection[int]
    """The holes of the figures that are shown whole."""

    def of(self, section: Section) -> list[Slide]:
        own = [index for index, part in enumerate(section.parts) if part.kind == "figure"]
        slides: list[Slide] = []
        for parts in self._around_each(section.parts, own):
            slides += self._slides(section, parts)
        return slides

    def notes(self, parts: list[Part]) -> str:
        """The author's own, and then the prose."""
        own = "".join(self._details(part)["html"] for part in parts if part.kind == "notes")
        prose = "".join(part.html for part in parts if part.kind in _PROSE)
        return (f'<div class="own-notes">{own}</div>' if own else "") + prose

    def _details(self, part: Part) -> dict[str, str]:
        return self.document.holes[part.hole].details

    @staticmethod
    def _around_each(parts: list[Part], figures: list[int]) -> list[list[Part]]:
        """Text goes with the figure below it, but a block for the lecture with the one just above it."""
        ends = []
        for end in figures[:-1]:
            end += 1
            while parts[end].kind in ("slide", "notes"):
                end += 1
            ends.append(end)
        return [parts[start:end] for start, end in zip([0, *ends], [*ends, len(parts)], strict=True)]

    def _moved_by(self, html: str) -> list[int]:
        """The holes of this chapter's figures that the phrases in a text set."""
        return [
            figure for index in MARK.findall(html) if (figure := self._phrase_figure(int(index))) is not None
        ]

    def _phrase_figure(self, index: int) -> int | None:
        target = self.links.get(index)
        if isinstance(target, FigureTarget) and target.options and target.placed.slug == self.document.slug:
            return target.placed.hole
        return None

    def _slides(self, section: Section, parts: list[Part]) -> list[Slide]:
        """For a stretch of a section with at most one figure of its own."""
        blocks = [self._details(part) for part in parts if part.kind == "slide"]
        written = [
            part for block in blocks if not block["title"] for part in parts_of(block["html"], self.document)
        ]
        own = [part.hole for part in parts if part.kind == "figure"]
        # A phrase brings its figure along, unless that has a slide in this section anyway.
        nearby = [part.hole for part in section.parts if part.kind == "figure"]
        moved = [hole for part in parts + written for hole in self._moved_by(part.html) if hole not in nearby]
        figures = list(dict.fromkeys(own + moved))
        if figures:
            slides = self._with_figures(section, parts, written, figures)
        else:
            slides = [Slide("text", section.heading, text) for text in pages(self._gist(parts, written))]
        for slide in slides:
            slide.notes = self.notes(parts) + slide.notes
        for block in blocks:
            if block["title"]:
                texts = pages(list(parts_of(block["html"], self.document)))
                slides += [Slide("text", block["title"], text, notes=self.notes(parts)) for text in texts]
                slides += [] if texts else [Slide("divider", block["title"])]
        return slides

    @staticmethod
    def _gist(parts: list[Part], written: list[Part]) -> list[Part]:
        """What stands for a section without a figure. The author's words replace our choice of sentences."""
        shown = [part for part in parts if part.kind in (*_PROSE, "picture")]
        if written:
            return written + [part for part in shown if part.kind != "paragraph"]
        return [_key_sentences(part) if part.kind == "paragraph" else part for part in shown]

    def _with_figures(
        self, section: Section, parts: list[Part], written: list[Part], figures: list[int]
    ) -> list[Slide]:
        slides = [self._figure_slide(section, parts, hole) for hole in figures]
        first, is_own = slides[0], any(part.kind == "figure" for part in parts)
        is_instrument = first.figure in self.instruments
        formulas = [part for part in parts if part.kind == "formula"]
        while lines("".join(part.html for part in formulas)) > _FORMULA_LINES - 3 * is_instrument:
            formulas.pop()
        written_pages = pages(written)
        if is_own or not is_instrument:
            first.formulas = "".join(part.html for part in formulas)
            if written_pages and lines(written_pages[0]) <= (2 if is_instrument else LINES / 2 + 1):
                first.text = written_pages.pop(0)
            elif not (is_own and self.document.holes[figures[0]].details["prompts"]):
                first.text = f"<p>{' '.join(chosen)}</p>" if (chosen := _prompt(parts)) else ""
        for slide in slides:
            self._add_cues(slide, section, parts + written)
        if is_instrument and not is_own:
            # It has been seen before, and leaves no room for what this section has to say.
            return [
                Slide("text", section.heading, text) for text in pages(self._gist(parts, written))
            ] + slides

        place = next((index for index, part in enumerate(parts) if part.kind == "figure"), len(parts))
        before, after = (pages(self._exhibits(half, formulas)) for half in (parts[:place], parts[place:]))
        return [
            *(Slide("text", section.heading, text) for text in before),
            *slides,
            *(Slide("text", section.heading, text) for text in written_pages + after),
        ]

    @staticmethod
    def _exhibits(parts: list[Part], shown: list[Part]) -> list[Part]:
        """Tables, pictures, lists, code and further formulas, each after a sentence that leads to it."""
        found = []
        for previous, part in zip([None, *parts], parts, strict=False):
            if part.kind in ("exhibit", "picture", "formula") and part not in shown:
                last = sentences(previous.html)[-1] if previous and previous.kind == "paragraph" else ""
                if last and not plain(last).endswith((".", "?", "!")):
                    found.append(Part("paragraph", f"<p>{last}</p>"))
                found.append(part)
        return found

    def _figure_slide(self, section: Section, parts: list[Part], hole: int) -> Slide:
        details = self.document.holes[hole].details
        prompts = "".join(f"<li>{prompt}</li>" for prompt in details["prompts"])
        is_own = any(part.hole == hole for part in parts)
        notes = f'<div class="caption-notes">{details["caption"]}<ol>{prompts}</ol></div>' if is_own else ""
        return Slide("figure", section.heading, figure=hole, notes=notes)

    def _add_cues(self, slide: Slide, section: Section, parts: list[Part]) -> None:
        """Numbers the phrases that set its figure in reading order, and shows each in its sentence."""
        assert slide.figure is not None
        details = self.document.holes[slide.figure].details
        is_own = any(part.hole == slide.figure for part in parts)
        prompts = [" ".join(sentences(prompt)) for prompt in details["prompts"]] if is_own else []
        caption = sentences(details["caption"])
        texts: list[str] = []
        # With several figures in a section, a phrase may stand nearer to another one.
        for part in section.parts + parts if is_own else parts:
            texts += caption + prompts if part.hole == slide.figure else sentences(part.html)
        texts = [text for text in texts if text in prompts or slide.figure in self._moved_by(text)]

        if prompts or (not is_own and not slide.text):
            slide.cues = (prompts or texts)[:1]
        else:
            slide.cues = [" ".join(first_sentences(caption, _PROMPT_LENGTH))]
        beat = 0
        for text in dict.fromkeys(texts):
            phrases = [mark[0] for mark in MARK.finditer(text) if self._moved_by(mark[0]) == [slide.figure]]
            if text not in slide.text and text not in slide.cues[0]:
                slide.cues.append(text)
                if not phrases:
                    beat += 1
                    slide.cues[-1] = f'<span data-beat="{beat}">{text}</span>'
            for phrase in phrases:
                beat += 1
                marked = f'<span data-beat="{beat}">{phrase}</span>'
                if phrase in slide.text:
                    slide.text = slide.text.replace(phrase, marked)
                else:
                    slide.cues = [cue.replace(phrase, marked) for cue in slide.cues]
