/** Which slide is shown, how far it has been played, and how it meets the screen. */

import { addressWith, readHash } from "#page/address.js";
import { all } from "#page/dom.js";
import { writeBeforeLeaving } from "#page/figure-memory.js";
import { recall, remember } from "#page/history-entry.js";
import { clamp } from "#lib/grid.js";
import { beatsOf, driveFigure, showBeat } from "#slides/beats.js";
import { fitSlide, keepInside, refitFigure } from "#slides/fit.js";

/** @import { Beat } from "#slides/beats.js" */
/** @import { Figures } from "#page/figures.js" */

/** @typedef {ReturnType<typeof makeDeck>} Deck */

/** A slide has 1080 lines, and any shape from 4:3 to 16:9. It is then scaled to the window. */
const HEIGHT = 1080;
const [NARROWEST, WIDEST] = [1440, 1920];
/** Milliseconds without a change, after which a figure's layout is checked. */
const SETTLING = 150;

/** @param {Figures} figures */
export function makeDeck(figures) {
  const slides = all(document, "[data-slide]");
  /** @type {Beat[][]} Known once a slide's figure has started. */
  const beats = [];
  /** @type {number[]} */
  const played = slides.map((_, index) => recall("played")?.[index] ?? 0);
  /** @type {Set<HTMLElement>} */
  const fitted = new Set();
  let current = 0;
  let width = 0;
  let isDragging = false;
  let settleTimer = 0;

  /** @type {(index: number) => HTMLElement | undefined} */
  const figureOn = (index) => all(slides[index], "[data-figure]")[0];

  /** @param {number} index */
  function prepare(index) {
    const [slide, figure] = [slides[index], figureOn(index)];
    if (!beats[index]) {
      // Its built pictures have the chapter's colours.
      if (figure) figures.withId(figure.id).followEdit({});
      beats[index] = beatsOf(slide);
      played[index] = Math.min(played[index], beats[index].length - 1);
      showBeat(slide, beats[index][played[index]]);
    }
    if (fitted.has(slide)) return;
    slide.classList.add("measured");
    fitSlide(slide);
    slide.classList.remove("measured");
    fitted.add(slide);
  }

  function announce() {
    remember("played", played);
    try {
      history.replaceState(history.state, "", addressWith(new Map(), String(current + 1)));
    } catch {
      // Safari throws when the history changes too often, as it does under a key that is held down.
    }
    dispatchEvent(new Event("slidechange"));
  }

  /** @param {number} index */
  function show(index) {
    current = clamp(index, 0, slides.length - 1);
    prepare(current);
    slides.forEach((slide, other) => slide.classList.toggle("shown", other === current));
    slides[current].focus({ preventScroll: true });
    announce();
  }

  /** @param {number} beat */
  function play(beat) {
    const [slide, figure] = [slides[current], figureOn(current)];
    const backwards = beat < played[current];
    played[current] = beat;
    showBeat(slide, beats[current][beat]);
    if (figure) {
      driveFigure(slide, figures.withId(figure.id), beats[current], beat, backwards);
      refitFigure(figure);
    } else fitSlide(slide);
    announce();
  }

  /** @param {number} [wanted] The slides' width, where it is not the window's. */
  function resize(wanted = clamp(Math.round((HEIGHT * innerWidth) / innerHeight), NARROWEST, WIDEST)) {
    const { style } = document.documentElement;
    if (wanted !== width) fitted.clear();
    width = wanted;
    style.setProperty("--slide-width", `${width}px`);
    style.setProperty("--slide-scale", String(Math.min(innerWidth / width, innerHeight / HEIGHT)));
  }

  function settle() {
    const figure = figureOn(current);
    clearTimeout(settleTimer);
    if (figure && !isDragging) settleTimer = setTimeout(refitFigure, SETTLING, figure);
  }

  /** @param {HTMLElement} link One that sets a figure. It acts here if that figure is on this slide. */
  function followPhrase(link) {
    const beat = beats[current].findIndex(({ place, settings }) => settings && place?.contains(link));
    const figure = figureOn(current);
    if (beat >= 0) play(beat);
    else if (figure && link.dataset.set)
      figures.withId(figure.id).followPhrase(JSON.parse(link.dataset.set), true);
  }

  const prepareAll = () => slides.forEach((_, index) => prepare(index));
  const addressed = () => (parseInt(readHash(location.hash).place) || 1) - 1;

  addEventListener("resize", () => {
    if (matchMedia("print").matches) return;
    resize();
    if (document.body.classList.contains("overview")) prepareAll();
    else prepare(current);
  });
  addEventListener("beforeprint", () => (resize(WIDEST), prepareAll()));
  addEventListener("afterprint", () => (resize(), prepare(current)));
  addEventListener("hashchange", () => {
    const index = clamp(addressed(), 0, slides.length - 1);
    const figure = figureOn(index);
    if (figure) figures.withId(figure.id).followAddress(false);
    show(index);
  });
  addEventListener("pointerdown", () => (isDragging = true), true);
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => ((isDragging = false), settle()), true);
  addEventListener("figurechange", settle);
  const growth = new ResizeObserver(() => {
    const figure = figureOn(current);
    if (figure) keepInside(figure);
    settle();
  });
  for (const figure of all(document, "[data-figure]")) growth.observe(figure);
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[data-moves]");
    const room = all(slides[current], ".slide-figure")[0];
    if (!(link instanceof HTMLElement) || link.dataset.moves !== room?.dataset.shows) return;
    event.preventDefault();
    followPhrase(link);
  });
  // Sent by preview.js.
  addEventListener("optionsedited", (event) => {
    const { id, options } = /** @type {CustomEvent} */ (event).detail;
    figures.withId(id).followEdit(options);
  });
  writeBeforeLeaving();
  resize();
  show(addressed());
  // Formulas change their size when their font arrives.
  if (document.fonts.status === "loading")
    document.fonts.ready.then(() => (fitted.clear(), prepare(current)));

  return {
    slides,
    show,
    prepareAll,
    where: () => ({ slide: current, beat: played[current], beats: beats[current] }),
    next() {
      if (played[current] < beats[current].length - 1) play(played[current] + 1);
      else show(current + 1);
    },
    previous() {
      if (played[current] > 0) play(played[current] - 1);
      else show(current - 1);
    },
    toggleAnswer() {
      if (beats[current].some((beat) => beat.reveals)) play(1 - played[current]);
    },
    reset() {
      all(slides[current], '[name="reset"]')[0]?.click();
      play(0);
      fitSlide(slides[current]);
    },
    /** Draws again every figure that has started. */
    redraw() {
      for (const { id } of all(document, "[data-figure][data-ready]")) figures.withId(id).followEdit({});
    },
  };
}
