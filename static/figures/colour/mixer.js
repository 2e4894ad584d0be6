/** A picture pixel by pixel: its three channels, and 1 × 1 filters that mix them. */

import { CHANNELS, featureMap } from "#figures/colour/channels.js";
import { workedOut } from "#figures/colour/sums.js";
import { greyScale, paint, paintColours, signedScale } from "#lib/colour.js";
import { fixed, typeset } from "#lib/format.js";
import { at, makeGrid } from "#lib/grid.js";
import { html, value } from "#lib/markup.js";
import { memo } from "#lib/memo.js";
import { frame, heading, numberGrid, panel } from "#lib/panel.js";

/** @import { Cell, Grid, Text } from "#lib/types.js" */

/** @type {(channels: Grid[], weights: number[]) => Grid} */
export const mixed = (channels, weights) =>
  featureMap(
    channels,
    weights.map((weight) => [weight]),
  );

/** @param {string} written */
const bracketed = (written) => (written.startsWith("−") ? `(${written})` : written);

const inGrey = memo((/** @type {Grid} */ channel) => paint(channel, greyScale()));

/**
 * @param {Grid[]} channels
 * @param {Cell} cell
 * @param {Text} text
 */
export function channelsPanel(channels, cell, text) {
  return CHANNELS.map((name, index) => {
    const pixel = at(channels[index], cell.row, cell.column);
    const label = `${text(name)}. ${text("output_label")}`;
    const map = panel(inGrey(channels[index]), { name: "channel", label, overlay: frame(cell) });
    return html`<div>${heading(text(name), value(name, fixed(pixel), pixel))}${map}</div>`;
  });
}

/**
 * @param {number[]} pixel Its red, green and blue.
 * @param {number[]} weights
 * @param {Text} text
 */
export function mixSum(pixel, weights, text) {
  const total = pixel.reduce((sum, part, index) => sum + part * weights[index], 0);
  const products = pixel.map((part, index) => `${fixed(part)}×${bracketed(fixed(weights[index], 1))}`);
  const working = html`${products.join(" + ")} =\u00a0${value("mix", fixed(total, 3), total)}`;
  return { markup: workedOut(text("mix_sum"), working), total };
}

const recolour = memo((/** @type {Grid[]} */ channels, /** @type {number[][]} */ mixer) => {
  const maps = mixer.map((weights) => mixed(channels, weights));
  return paintColours(maps, 0, 1);
});

/**
 * @param {Grid[]} channels
 * @param {number[][]} mixer
 * @param {Text} text
 */
export function recolouredPanel(channels, mixer, text) {
  const weights = numberGrid("mixer", makeGrid(3, 3, mixer.flat()), signedScale(2), (each) => typeset(each));
  const result = panel(recolour(channels, mixer), { label: text("recoloured") });
  return html`<div>${heading(text("mixer_weights"))}${weights}</div>
    <div>${heading(text("recoloured"))}${result}</div>`;
}
