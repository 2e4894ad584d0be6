/** Finds how high a figure's frame must be at every width, and says so in CSS that needs no script. */

import { all } from "#page/dom.js";

/** From a phone to where an embed stops growing. */
const [NARROWEST, WIDEST] = [360, 1160];
const SCROLLBAR = 12;
/** Widths are tried in strides, and where the height jumps, in ever shorter ones down to a step. */
const [STRIDE, STEP] = [32, 4];
/** For a student's other fonts, and the notice that takes the caption's place where scripts are blocked. */
const [SPARE, NOTICE] = [36, 110];
/** A change of height that saves less blank room than this is not worth a longer snippet. */
const MOST_BLANK = 70;

/** @typedef {{from: number, least: number, most: number}} Band The heights needed from this width on. */

/**
 * A copy of the figure's own page, laid out unseen.
 * @param {HTMLElement} card The figure's item on the page for lecturers.
 */
function probeOf(card) {
  const [template] = /** @type {HTMLTemplateElement[]} */ (all(card, "template"));
  const probe = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  const parts = [...all(card, ".miniature .instrument")[0].childNodes];
  all(probe, ".instrument")[0].prepend(...parts.map((part) => part.cloneNode(true)));
  return probe;
}

/**
 * @param {HTMLElement} probe
 * @param {number} width
 * @returns {number} Enough for the page as it opens, and for the instrument under each of its tabs.
 */
function heightAt(probe, width) {
  probe.style.width = `${width}px`;
  const [instrument] = all(probe, ".instrument");
  let height = Math.max(probe.offsetHeight + SPARE, instrument.offsetHeight + NOTICE);
  const tabs = /** @type {HTMLInputElement[]} */ (all(probe, ".tabs input"));
  // Backwards, which leaves the first one chosen.
  for (const tab of tabs.filter((tab) => tab.offsetParent).reverse()) {
    tab.checked = true;
    height = Math.max(height, instrument.offsetHeight + SPARE);
  }
  return height;
}

/**
 * @param {HTMLElement} probe
 * @returns {Map<number, number>} The height needed in the step from each width on.
 */
function heightsOf(probe) {
  const [measured, heights] = [new Map(), new Map()];
  const at = (/** @type {number} */ width) =>
    measured.get(width) ?? measured.set(width, heightAt(probe, width)).get(width);

  /** @type {(from: number, span: number) => void} */
  function cover(from, span) {
    const ends = [at(from), at(from + span)];
    if (span > STEP && Math.abs(ends[0] - ends[1]) > MOST_BLANK / 2)
      for (const start of [from, from + span / 2]) cover(start, span / 2);
    else for (let width = from; width < from + span; width += STEP) heights.set(width, Math.max(...ends));
  }

  for (let width = NARROWEST - SCROLLBAR; width < WIDEST; width += STRIDE) cover(width, STRIDE);
  return heights;
}

/**
 * @param {Map<number, number>} heights
 * @returns {Band[]}
 */
function bandsOf(heights) {
  /** @type {Band[]} */
  const bands = [];
  for (let from = NARROWEST; from < WIDEST; from += STEP) {
    // Some browsers take a scrollbar from the frame's width.
    const height = Math.max(...[from - SCROLLBAR, from].map((width) => heights.get(width) ?? 0));
    const band = bands.at(-1);
    const [least, most] = [Math.min(height, band?.least ?? 0), Math.max(height, band?.most ?? 0)];
    if (band && most - least <= MOST_BLANK) Object.assign(band, { least, most });
    else bands.push({ from, least: height, most: height });
  }
  return bands;
}

/**
 * An inline style can hold no query, so each change of height is a ramp that is too steep to see.
 * @param {Band[]} bands
 */
function asLength(bands) {
  const changes = bands.slice(1).map(({ from, most }, index) => {
    const change = most - bands[index].most;
    return ` ${change < 0 ? "-" : "+"} clamp(0px,999*(100cqi - ${from}px),${Math.abs(change)}px)`;
  });
  return `calc(${bands[0].most}px${changes.join("")})`;
}

/**
 * @param {HTMLElement} card
 * @returns {{tallest: number, length: string}} The length depends on the width of the frame's container.
 */
export function frameHeight(card) {
  const probe = document.body.appendChild(probeOf(card));
  const bands = bandsOf(heightsOf(probe));
  probe.remove();
  return { tallest: Math.max(...bands.map(({ most }) => most)), length: asLength(bands) };
}
