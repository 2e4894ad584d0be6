/** One column of every map, from the side, with a line wherever one pixel reads another. */

import { sourcesOf } from "#figures/receptive-field/stack.js";
import { shade } from "#lib/colour.js";
import { clamp } from "#lib/grid.js";
import { html } from "#lib/markup.js";

/** @import { Layer } from "#figures/receptive-field/stack.js" */
/** @import { Scale } from "#lib/colour.js" */

const FEWEST_ROWS = 9;
/** Beyond this many rows of the image, a count no longer fits into its pixel. */
const MOST_LABELLED_ROWS = 20;
/** In percent of the width. */
const MAP_WIDTH = 7;

/**
 * The rows of the image to show: those that matter, and one more on each side.
 * @param {number[]} paths
 */
function rowsInView(paths) {
  const reached = paths.flatMap((count, row) => (count ? [row] : []));
  const [first, last] = [reached[0], reached[reached.length - 1]];
  const rows = clamp(last - first + 3, FEWEST_ROWS, paths.length);
  return { top: clamp(Math.round((first + last + 1 - rows) / 2), 0, paths.length - rows), rows };
}

/**
 * @param {Layer[]} stack
 * @param {number[][]} paths For every map, the image's first.
 * @param {string[]} names
 * @param {(most: number) => Scale} scaleUpTo
 * @param {string} label
 */
export function sideView(stack, paths, names, scaleUpTo, label) {
  const { top, rows } = rowsInView(paths[0]);
  const left = (/** @type {number} */ map) => Math.round((map * (100 - MAP_WIDTH) * 10) / stack.length) / 10;
  const height = (/** @type {number} */ map) => paths[0].length / paths[map].length;
  const middle = (/** @type {number} */ map, /** @type {number} */ row) => (row + 0.5) * height(map) - top;
  const outline = (/** @type {number} */ map, /** @type {number} */ row) =>
    `M${left(map)} ${row * height(map) - top}h${MAP_WIDTH}v${height(map)}h-${MAP_WIDTH}z`;

  const pixels = paths.flatMap((counts, map) => {
    const scale = scaleUpTo(Math.max(...counts));
    return counts
      .map((count, row) => ({ map, row, count, ...shade(scale, count) }))
      .filter(({ row }) => Math.abs(middle(map, row) - rows / 2) < (rows + height(map)) / 2);
  });
  const reached = pixels.filter(({ count }) => count);
  const links = reached.flatMap(({ map, row }) =>
    (map ? sourcesOf(stack[map - 1], row, paths[map - 1].length) : []).map(
      (source) => `M${left(map)} ${middle(map, row)}L${left(map - 1) + MAP_WIDTH} ${middle(map - 1, source)}`,
    ),
  );
  const counts = reached.map(
    ({ map, row, count, ink }) =>
      html`<text x="${left(map) + MAP_WIDTH / 2}%" y="${((100 * middle(map, row)) / rows).toFixed(1)}%" dy=".35em" fill="${ink}">${count}</text>`,
  );
  const captions = names.map((name, map) => {
    const share = map / stack.length;
    const anchor = share === 0 ? "start" : share === 1 ? "end" : "middle";
    const x = anchor === "middle" ? left(map) + MAP_WIDTH / 2 : 100 * share;
    return html`<text class="caption${names.length > 5 && map % 2 === 1 && " crowded"}" x="${x}%" y="100%" dy="1.4em" text-anchor="${anchor}">${name}</text>`;
  });
  return html`<svg class="receptive-side" role="img" aria-label="${label}"><svg viewBox="0 0 100 ${rows}" preserveAspectRatio="none"><path class="links" d="${links}"/><path class="idle" d="${pixels.map(
    ({ map, row }) => outline(map, row),
  )}"/>${reached.map(({ map, row, fill }) => html`<path d="${outline(map, row)}" fill="${fill}"/>`)}</svg>${
    rows <= MOST_LABELLED_ROWS && counts
  }${captions}</svg>`;
}
