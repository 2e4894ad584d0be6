/** Starts a figure in someone else's page, whose frame may be of any size. */

import { all } from "#page/dom.js";
import { start as startPage } from "#page/main.js";

const STEP = 0.96;
/** Below this nothing could be read, and scrolling serves better. */
const SMALLEST_SCALE = 0.4;

/**
 * A smaller figure is laid out wider, and so may also put its panels side by side.
 * @param {HTMLElement} form
 * @param {number} scale
 */
function setScale(form, scale) {
  form.removeAttribute("style");
  if (scale === 1) return;
  Object.assign(form.style, { scale: String(scale), width: `${100 / scale}%` });
  form.style.marginBottom = `${(scale - 1) * form.offsetHeight}px`;
}

/**
 * @param {HTMLElement} form
 * @param {number} largest
 * @returns {number} The scale at which the instrument is whole, with the tag on its lower edge.
 */
function fit(form, largest) {
  const room = innerHeight - 16;
  for (let scale = largest; scale >= SMALLEST_SCALE; scale *= STEP) {
    setScale(form, scale);
    if (form.getBoundingClientRect().bottom + scrollY <= room) return scale;
  }
  setScale(form, 1);
  return 1;
}

/** @param {HTMLElement} form */
function keepInFrame(form) {
  let scale = 1;
  let requested = 0;

  /** @param {number} largest */
  function refit(largest) {
    setScale(form, 1);
    // Canvas resizes any frame that asks, and the figure then needs no scaling.
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== requested) parent.postMessage({ subject: "lti.frameResize", height }, "*");
    requested = height;
    scale = fit(form, largest);
  }

  // A scrollbar that came and went would change the layout, and so the height that called for it.
  document.documentElement.style.scrollbarGutter = "stable";
  refit(1);
  addEventListener("resize", () => refit(1));
  form.addEventListener("toggle", () => refit(1), true);
  all(form, '[name="reset"]')[0]?.addEventListener("click", () => requestAnimationFrame(() => refit(1)));
  // No other change enlarges the figure, so that controls do not jump back and forth.
  new ResizeObserver(() => requestAnimationFrame(() => refit(scale))).observe(document.body);
}

/** @param {(path: string) => any} load */
export function start(load) {
  startPage(load, false);
  const [form] = all(document, "[data-figure] > form");
  if (form && parent !== window) keepInFrame(form);
}
