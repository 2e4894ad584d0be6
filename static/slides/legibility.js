/** Keeps a figure's text large enough for the back of the room. Sizes are in pixels of a slide 1080 high. */

import { all } from "#page/dom.js";
import { styleRules } from "#slides/style-rules.js";

export const LEAST_TEXT = 22;
const WITHOUT_LABELS = "without-pixel-labels";
/** Hiding them, or most of a name, is better than any text that cannot be read. */
const HIDING_FAULT = 0.01;

/**
 * Puts a lower limit on a declared length. Keywords and bare factors are left alone.
 * @param {CSSStyleDeclaration} style
 * @param {string} property
 * @param {string} least
 */
function limit(style, property, least) {
  const length = style.getPropertyValue(property);
  if (/\d[a-z%]/.test(length))
    style.setProperty(property, `max(${length}, ${least})`, style.getPropertyPriority(property));
}

/**
 * Gives every font size in the figures' styles the lower limit `--least-text`. Labels then grow by
 * themselves where the whole figure cannot, in a course's own figures too.
 */
export function letTextGrow() {
  for (const rule of styleRules()) {
    if (rule instanceof CSSStyleRule) {
      limit(rule.style, "font-size", "var(--least-text, 0px)");
      limit(rule.style, "line-height", "1.15 * var(--least-text, 0px)");
    }
  }
}

/**
 * The boxes outside which an element is not drawn, such as a list that scrolls.
 * @param {Element} element
 * @param {Element} instrument
 * @param {Map<Element, DOMRect[]>} known
 * @returns {DOMRect[]}
 */
function clipsOf(element, instrument, known) {
  if (element === instrument) return [];
  let clips = known.get(element);
  if (!clips) {
    clips = clipsOf(/** @type {Element} */ (element.parentElement), instrument, known);
    if (getComputedStyle(element).overflow !== "visible") clips = [...clips, element.getBoundingClientRect()];
    known.set(element, clips);
  }
  return clips;
}

/**
 * Each line of text that can be seen, with its size in the instrument's own pixels.
 * @param {HTMLElement} instrument
 * @param {number} magnification On screen, of those pixels.
 */
function* linesIn(instrument, magnification) {
  const walker = document.createTreeWalker(instrument, NodeFilter.SHOW_TEXT);
  const [range, known] = [document.createRange(), new Map()];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = /** @type {Element} */ (node.parentElement);
    if (!node.nodeValue?.trim() || parent.closest(".unseen, .toolbar, option, textarea")) continue;
    const style = getComputedStyle(parent);
    if (style.visibility !== "visible") continue;
    const matrix = parent instanceof SVGGraphicsElement ? parent.getScreenCTM() : null;
    const size = parseFloat(style.fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) / magnification : 1);
    range.selectNodeContents(node);
    const clips = clipsOf(parent, instrument, known);
    for (const box of range.getClientRects()) {
      const middle = box.top + box.height / 2;
      if (!box.width || clips.some(({ top, bottom }) => middle < top || middle > bottom)) continue;
      const right = Math.min(box.right, ...clips.map((clip) => clip.right));
      const isCut = right < box.x + box.width / 2;
      yield { parent, box: new DOMRect(box.x, box.y, Math.max(0, right - box.x), box.height), size, isCut };
    }
  }
}

/**
 * How badly a figure reads at a scale: 0 if no text is too small, lies on other text or leaves its place.
 * Numbers written on a picture's pixels cannot grow, so those that are too small are hidden, as on a phone.
 * @param {HTMLElement} instrument
 * @param {number} scale
 */
export function illegibility(instrument, scale) {
  for (const slot of all(instrument, `.${WITHOUT_LABELS}`)) slot.classList.remove(WITHOUT_LABELS);
  const frame = instrument.getBoundingClientRect();
  const magnification = frame.width / instrument.offsetWidth;
  const found = [...linesIn(instrument, magnification)].sort((one, other) => one.box.top - other.box.top);
  const crowded = new Set(
    found
      .filter(({ parent, size }) => size * scale < LEAST_TEXT && parent.closest(".pixel-labels"))
      .map(({ parent }) => parent.closest("[data-slot]")),
  );
  for (const slot of crowded) slot?.classList.add(WITHOUT_LABELS);
  const lines = found.filter(({ parent }) => !parent.closest(`.${WITHOUT_LABELS} .pixel-labels`));
  let faults = (crowded.size + Number(lines.some(({ isCut }) => isCut))) * HIDING_FAULT;
  lines.forEach(({ parent, box, size }, index) => {
    const cell = parent.closest(".cells > *")?.getBoundingClientRect();
    if (box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom) faults++;
    if (cell && box.width > cell.width + magnification / 2) faults++;
    if (parent.closest(".slanted")) return;
    for (const other of lines.slice(index + 1)) {
      // A line's box is taller than its letters.
      if (box.bottom - other.box.top < 0.4 * size * magnification) break;
      // A name that ends in an ellipsis has two boxes.
      if (other.parent === parent) continue;
      if (Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) > magnification) faults++;
    }
  });
  const shortfall = Math.max(0, ...lines.map(({ size }) => LEAST_TEXT - size * scale));
  return faults + Math.ceil(shortfall);
}
