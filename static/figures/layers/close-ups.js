/** One stage of the network at a time, for the steps of a chapter. */

import { BLOCK_LENGTH, keyOf } from "#figures/layers/reading.js";
import { paintPattern } from "#figures/network/colours.js";
import { convolutionFormula, drawnParts } from "#figures/network/convolution.js";
import { chosenMap, equation } from "#figures/network/inspector.js";
import { mosaic, mosaicLayout } from "#figures/network/mosaic.js";
import { roundingRemark, withDecimals } from "#figures/network/readouts.js";
import { mapsIn } from "#figures/network/stages.js";
import { legend, paint } from "#lib/colour.js";
import { grouped } from "#lib/format.js";
import { inside, patch } from "#lib/grid.js";
import { html, pixels, value } from "#lib/markup.js";
import { kernelOf } from "#lib/network/weights.js";
import { frame, heading, numberGrid, panel } from "#lib/panel.js";
import { pad } from "#lib/tensor.js";

/** @import { Reading, State } from "#figures/layers/reading.js" */
/** @import { Sums } from "#figures/network/convolution.js" */
/** @import { Stage } from "#figures/network/types.js" */
/** @import { Cell, Text } from "#lib/types.js" */

/** How many pixels to each side of the cursor are written out. */
const REACH = 2;

const hundredths = withDecimals(2);

/**
 * @param {Stage} input
 * @param {Cell} cursor
 * @param {Text} text
 */
export function numbersPanel(input, cursor, text) {
  const [map, scale] = [input.map(0), input.scale];
  const { row, column } = inside(map, cursor);
  const side = 2 * REACH + 1;
  const window = patch(pad(map, REACH, "zeros"), { row, column }, side);
  const picture = panel(paint(map, scale), {
    name: "numbers",
    label: text("input_label"),
    overlay: frame({ row: row - REACH, column: column - REACH }, side),
  });
  return html`<div>${heading(text("picture"), `${map.rows} × ${map.columns}`)}${picture}</div>
    <div>${heading(text("window"))}${numberGrid("ink", window, scale, hundredths)}</div>`;
}

/**
 * @param {Stage} stage A convolution.
 * @param {number} source The input channel whose kernels are shown.
 * @param {Text} text
 */
export function filtersPanel(stage, source, text) {
  const pairs = mapsIn(stage).map((map, channel) => {
    const pictures = [
      panel(paintPattern(kernelOf(stage.node, channel, source)), {
        label: text("kernel_label", { channel }),
      }),
      panel(paint(map, stage.scale), { label: text("map", { channel }) }),
    ];
    return html`<div><small>${channel}</small>${pictures}</div>`;
  });
  return html`${heading(text("filters"))}<div class="layers-filters">${pairs}</div>${legend(stage.scale)}`;
}

/**
 * The layers of the block that begins with a convolution.
 * @param {Stage[]} stages
 * @param {number} first
 */
export const blockFrom = (stages, first) => stages.slice(first, first + BLOCK_LENGTH);

/**
 * One channel in each layer of a block, with the numbers that end up in one pixel of the last.
 * @param {Stage[]} block
 * @param {State} state Its cursor is in the block's last layer.
 * @param {Text} text
 */
export function blockPanel(block, state, text) {
  const last = block[block.length - 1];
  const { row, column } = inside(last, state);
  return block.map(({ map: mapAt, count, scale, node, name }, index) => {
    const map = mapAt(Math.min(state.channel, count - 1));
    const zoom = map.rows / last.rows;
    const corner = { row: zoom * row, column: zoom * column };
    const picture = panel(paint(map, scale), {
      name: `block-${index}`,
      label: text("output_label"),
      overlay: frame(corner, zoom),
    });
    const numbers = numberGrid(keyOf(node), patch(map, corner, zoom), scale, hundredths);
    return html`<div style="--side:${zoom}">${heading(name, `${map.rows} × ${map.columns}`)}${picture}${numbers}</div>`;
  });
}

/**
 * A column for each input channel. Where one is picked for its arithmetic, only the maps are drawn.
 * @param {Sums} sums
 * @param {boolean} isPicker
 * @param {Text} text
 */
export function channelsPanel(sums, isPicker, text) {
  const columns = drawnParts(sums, text).map(({ choosing, map, kernel, total }, source) => {
    const number = html`<small>${source}</small>`;
    if (isPicker) return html`<button ${choosing}>${number}${map}</button>`;
    const window = pixels(paint(sums.parts[source].window, sums.input.scale));
    const product = html`<span class="layers-window">${window}</span><i>×</i>${kernel}<i>↓</i>`;
    return html`<div>${number}${map}${product}<b>${total}</b></div>`;
  });
  const title = heading(text("channels"), text(isPicker ? "sources_detail" : "channels_detail"));
  return html`${title}<div class="layers-channels">${columns}</div>`;
}

/**
 * A convolution's pixel, beside the map that it goes into.
 * @param {Sums} sums
 * @param {State} state
 * @param {Text} text
 */
export function totalPanel(sums, state, text) {
  const sum = equation(convolutionFormula(sums, text), sums.stage, state, text);
  return html`<div><p>${sum}</p>${roundingRemark(text)}</div>${chosenMap(sums.stage, state, "total", text)}`;
}

/**
 * The input and each block's result, with pixels of one size, so that area shows the amount of numbers.
 * @param {Reading} reading
 * @param {Text} text
 */
export function shapesPanel({ picture, stages }, text) {
  const results = [picture, ...stages].filter(({ position }) => position % BLOCK_LENGTH === 0);
  return results.map((stage, index) => {
    const { name, count, rows, columns } = stage;
    let across = Math.ceil(Math.sqrt(count));
    while (count % across) across++;
    const layout = mosaicLayout(count, across, rows);
    const title = heading(name, [
      value(`volume-${index}`, `${count} × ${rows} × ${columns}`),
      html` <span>${text("numbers", { count: grouped(count * rows * columns) })}</span>`,
    ]);
    const maps = panel(mosaic(mapsIn(stage), stage.scale, layout), { label: name });
    return html`<div style="--columns:${layout.columns}">${title}${maps}</div>`;
  });
}
