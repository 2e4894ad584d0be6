/** Mouse, pen, touch and keys on a named image panel. */

import { inside } from "#lib/grid.js";

/** @import { Cell, Figure } from "#lib/types.js" */

/** @typedef {Cell & {x: number, y: number}} Point A cell, and the unrounded, unclamped position in pixels. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHIFTED_STEP = 5;

/**
 * @param {HTMLElement} panel
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOn(panel, event) {
  const box = panel.getBoundingClientRect();
  const rows = Number(panel.dataset.rows);
  const columns = Number(panel.dataset.columns);
  const x = ((event.clientX - box.left) / box.width) * columns;
  const y = ((event.clientY - box.top) / box.height) * rows;
  return { x, y, ...inside({ rows, columns }, { row: Math.floor(y), column: Math.floor(x) }) };
}

/**
 * @param {Figure} figure
 * @param {string} name
 * @param {object} handlers
 * @param {(point: Point) => void} [handlers.point] Hovering, tapping or dragging: for choosing a pixel.
 * @param {(point: Point) => void} [handlers.press] With `drag` and `release`: for drawing and moving.
 * @param {(point: Point) => void} [handlers.drag]
 * @param {() => void} [handlers.release]
 * @param {(down: number, right: number, event: KeyboardEvent) => void} [handlers.arrow] Five pixels with Shift.
 * @param {() => void} [handlers.enter] Enter or the space bar.
 */
export function onPanel(figure, name, { point, press, drag, release, arrow, enter }) {
  const selector = `[data-panel="${name}"]`;
  /** @type {number | undefined} */
  let held;
  figure.on("pointerdown", selector, (event, panel) => {
    if (event.button !== 0 || !event.isPrimary) return;
    held = event.pointerId;
    panel.setPointerCapture(held);
    press?.(pointOn(panel, event));
    // A finger that comes down may only be starting to scroll; a tap is known when it lifts.
    if (event.pointerType !== "touch") point?.(pointOn(panel, event));
  });
  figure.on("pointermove", selector, (event, panel) => {
    if (event.pointerId === held) drag?.(pointOn(panel, event));
    // Hovering must not take the cursor from a running animation.
    if (event.pointerId === held || !figure.local.playing) point?.(pointOn(panel, event));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    figure.on(type, selector, (event, panel) => {
      if (event.pointerId !== held) return;
      held = undefined;
      if (type === "pointerup") point?.(pointOn(panel, event));
      release?.();
    });
  }
  figure.on("keydown", selector, (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = ARROWS[event.key];
    const step = event.shiftKey ? SHIFTED_STEP : 1;
    if (direction && arrow) arrow(direction[0] * step, direction[1] * step, event);
    else if ((event.key === "Enter" || event.key === " ") && enter) enter();
    else return;
    event.preventDefault();
  });
}
