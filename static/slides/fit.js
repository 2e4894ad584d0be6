/** Makes a slide's words and its figure as large as they can be without overflowing. */

import { all } from "#page/dom.js";
import { illegibility, LEAST_TEXT } from "#slides/legibility.js";

/** Beyond this, a figure's labels would be as large as the heading. */
const LARGEST_SCALE = 2.8;
const SMALLEST_SCALE = 0.5;
/** Below this, pictures grow too small to be worth a tidier label, and only a figure that must goes on. */
const SMALL_SCALE = 0.9;
const STEP = 0.965;
/** Shares of the room's width. A figure whose pictures grow with its width may fit only when narrower. */
const WIDTHS = [1, 0.9, 0.8];
/** A formula that is too wide even in type of this size is broken into lines. */
const BREAKING_SIZE = 29;
/** The least type in which a question and its answer share a slide. */
const SHARING_SIZE = 32;
/** Words that need more than this share of a slide's height go beside the figure. */
const MOST_BELOW = 0.27;
/** A figure that is smaller than this tries its words beside it, and keeps them there for such a gain. */
const [AMPLE_SCALE, WORTH_MOVING] = [2.1, 1.12];
/** Of the slide's area, which such a figure must still cover. */
const LEAST_SHARE = 0.47;
/** A step that is smaller than this tries its controls beside its pictures, for such a gain in their area. */
const [ROOMY_SCALE, WORTH_A_COLUMN] = [2.4, 1.15];
/** Values go into that column too. A longer one, such as a sum that is written out, needs a line. */
const LETTERS_BESIDE = 14;

/** @typedef {Layout & {faults: number}} Fit */

/** @typedef {{scale: number, width: number}} Layout The width is the figure's own, before it is scaled. */

/** @type {WeakMap<HTMLElement, number>} The faults that no layout of a figure could avoid. */
const accepted = new WeakMap();

/** @type {(element: Element) => number} */
const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

/** @type {(element: HTMLElement) => boolean} */
const overflows = (element) =>
  element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;

/**
 * Indices, code and tables are set smaller than the text around them, but not below the limit.
 * @param {HTMLElement} element
 */
function raiseSmallPrint(element) {
  const parts = all(element, "*");
  for (const part of parts) part.style.removeProperty("font-size");
  const least = Math.min(LEAST_TEXT + 0.1, sizeOf(element));
  for (const part of parts.filter((part) => sizeOf(part) < least)) part.style.fontSize = `${least}px`;
}

/**
 * @param {HTMLElement} element Its style sheet multiplies its font size by `--shrink`.
 * @param {() => boolean} isTooLarge
 */
function shrinkWhile(element, isTooLarge) {
  element.classList.remove("breaks-formulas");
  for (let shrink = 1; shrink > 0.1; shrink *= 0.94) {
    element.style.setProperty("--shrink", String(shrink));
    raiseSmallPrint(element);
    if (sizeOf(element) < BREAKING_SIZE && element.scrollWidth > element.clientWidth + 1)
      element.classList.add("breaks-formulas");
    if (!isTooLarge()) return;
  }
}

/**
 * @param {HTMLElement} figure
 * @param {Layout} layout
 */
function lay(figure, { scale, width }) {
  figure.style.width = `${width}px`;
  figure.style.scale = String(scale);
  figure.style.setProperty("--least-text", `${(LEAST_TEXT + 0.1) / scale}px`);
}

/**
 * A figure lays itself out by its own width, so each scale is tried, from the largest down.
 * @param {HTMLElement} figure
 * @param {HTMLElement} room
 * @param {number} largest
 * @returns {Fit} The first that fits and reads well, or else the one that reads best.
 */
function bestLayout(figure, room, largest) {
  const [instrument] = all(figure, ".instrument");
  const [roomWidth, roomHeight] = [room.clientWidth, room.clientHeight];
  let best = { scale: SMALLEST_SCALE, width: roomWidth / SMALLEST_SCALE, faults: Infinity };
  for (let scale = largest; scale > SMALLEST_SCALE; scale *= STEP) {
    if (scale < SMALL_SCALE && best.faults < 1) break;
    for (const share of WIDTHS) {
      const layout = { scale, width: Math.floor((share * roomWidth) / scale) };
      lay(figure, layout);
      const excess = (scale * figure.offsetHeight) / roomHeight;
      if (excess > 1.25) break;
      if (excess > 1) continue;
      const faults = illegibility(instrument, scale);
      if (faults < best.faults) best = { ...layout, faults };
      if (!faults) return best;
      break;
    }
  }
  return best;
}

/**
 * Scales a figure down as it is. Unlike a new layout, this leaves a dragged control under the pointer.
 * @param {HTMLElement} figure
 */
export function keepInside(figure) {
  const room = /** @type {HTMLElement} */ (figure.parentElement);
  const most = room.clientHeight / figure.offsetHeight;
  if (most < Number(figure.style.scale)) figure.style.scale = String(most);
}

/** @type {(figure: HTMLElement) => number} */
const faultsOf = (figure) => illegibility(all(figure, ".instrument")[0], Number(figure.style.scale));

/**
 * @param {HTMLElement} figure
 * @param {Layout} layout
 */
function settleOn(figure, layout) {
  lay(figure, layout);
  keepInside(figure);
  accepted.set(figure, faultsOf(figure));
}

/**
 * @param {HTMLElement} figure
 * @param {number} largest
 * @returns {Fit}
 */
function fitFigure(figure, largest) {
  const fit = bestLayout(figure, /** @type {HTMLElement} */ (figure.parentElement), largest);
  settleOn(figure, fit);
  return fit;
}

/**
 * After a change of state. A figure that reads as well as before stays as it is, so that nothing jumps.
 * @param {HTMLElement} figure
 */
export function refitFigure(figure) {
  keepInside(figure);
  if (faultsOf(figure) <= (accepted.get(figure) ?? 0)) return;
  const { faults } = fitFigure(figure, Number(figure.style.scale) / STEP);
  if (faults >= 1) fitSlide(/** @type {HTMLElement} */ (figure.closest("[data-slide]")));
}

/**
 * The words go below the figure, unless they are many or the figure gains much from the height.
 * @param {HTMLElement} slide
 * @param {HTMLElement} words
 * @param {HTMLElement} figure
 */
function arrange(slide, words, figure) {
  /** @param {boolean} beside */
  function place(beside) {
    slide.classList.toggle("beside", beside);
    shrinkWhile(words, () => overflows(words));
  }

  figure.classList.remove("controls-beside");
  place(false);
  const [sizeBelow, heightBelow] = [sizeOf(words), words.offsetHeight];
  place(true);
  // A long formula cannot be set in a narrow column.
  const fitsBeside = sizeOf(words) >= Math.min(sizeBelow, BREAKING_SIZE);
  if (fitsBeside && heightBelow > MOST_BELOW * slide.offsetHeight)
    return void fitFigure(figure, LARGEST_SCALE);
  place(false);
  const below = fitFigure(figure, LARGEST_SCALE);
  if (!fitsBeside || (!below.faults && (below.scale > AMPLE_SCALE || slide.matches(".with-instrument"))))
    return;
  place(true);
  const beside = fitFigure(figure, LARGEST_SCALE);
  const share =
    (beside.scale ** 2 * beside.width * figure.offsetHeight) / slide.offsetWidth / slide.offsetHeight;
  const gains =
    beside.faults === below.faults && beside.scale > WORTH_MOVING * below.scale && share > LEAST_SHARE;
  if (gains || beside.faults < below.faults) return;
  place(false);
  settleOn(figure, below);
}

/** @param {HTMLElement} figure */
function areaOfPictures(figure) {
  const boxes = all(figure, ".panel, .cells, .plot").map((picture) => picture.getBoundingClientRect());
  return boxes.reduce((area, { width, height }) => area + width * height, 0);
}

/**
 * A slide is wider than a page's column, so a figure of one or two pictures is short of height, not width.
 * @param {HTMLElement} figure
 */
function tryControlsBeside(figure) {
  const before = { scale: Number(figure.style.scale), width: figure.offsetWidth };
  const hasControls = figure.querySelector(".instrument > .controls *, .explore-values *");
  const hasSum = all(figure, ".explore-values b").some(({ innerText }) => innerText.length > LETTERS_BESIDE);
  if (before.scale > ROOMY_SCALE || !hasControls || hasSum) return;
  const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (figure.parentElement);
  const faults = faultsOf(figure);
  let best = { layout: before, area: WORTH_A_COLUMN * areaOfPictures(figure) };
  figure.classList.add("controls-beside");
  for (let scale = before.scale / STEP; scale <= LARGEST_SCALE; scale /= STEP) {
    const layout = { scale, width: Math.floor(clientWidth / scale) };
    lay(figure, layout);
    if (scale * figure.offsetHeight > clientHeight) break;
    const area = areaOfPictures(figure);
    if (area > best.area && faultsOf(figure) <= faults) best = { layout, area };
  }
  figure.classList.toggle("controls-beside", best.layout !== before);
  settleOn(figure, best.layout);
}

/**
 * A question leaves room for its answer, unless both would then be small. They then take turns.
 * @param {HTMLElement} slide
 * @param {HTMLElement} words
 */
function fitWords(slide, words) {
  slide.classList.remove("takes-turns");
  shrinkWhile(words, () => overflows(words));
  if (!slide.matches(".slide-of-exercise") || sizeOf(words) >= SHARING_SIZE) return;
  slide.classList.add("takes-turns");
  shrinkWhile(words, () => overflows(words));
}

/** @param {HTMLElement} slide It must be displayed. */
export function fitSlide(slide) {
  const [[heading], [words], [figure]] = [":scope > h2", ".slide-text", "[data-figure]"].map((selector) =>
    all(slide, selector),
  );
  // An instrument needs all the height that it can get.
  const tallest = slide.matches(".with-instrument") ? 70 : 140;
  if (heading) shrinkWhile(heading, () => heading.offsetHeight > tallest);
  if (!figure) return fitWords(slide, words);
  arrange(slide, words, figure);
  if (slide.matches(".with-step")) tryControlsBeside(figure);
}
