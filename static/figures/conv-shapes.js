/** A convolution layer's shapes, weights and work, as PyTorch has them. */

import { grouped } from "#lib/format.js";
import { html, value } from "#lib/markup.js";
import { frame } from "#lib/panel.js";
import { outputSize } from "#lib/tensor.js";

/** @import { Content, Context, Text, View } from "#lib/types.js" */

/** @typedef {Record<string, number>} State */

/** Pictures are drawn to one scale up to this side, and shrunk to fit beyond it. */
const FULL_SIDE = 64;

/**
 * A column of kernels for each filter. Each row of weights is one dashed line, which stays light at any size.
 * @param {State} state
 * @param {Text} text
 */
function weightDots({ in_channels: channels, out_channels: filters, kernel_size: size }, text) {
  const pitch = size + 1;
  const [width, height] = [filters * pitch, channels * pitch];
  const rows = Array.from({ length: height }, (_, row) => (row % pitch ? `M.6 ${row}H${width}` : ""));
  const dashes = `${".8 .2 ".repeat(size - 1)}.8 1.2`;
  return html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${text("dots")}">
    <path d="${rows.join("")}" stroke-dasharray="${dashes}"/>${frame({ row: 0, column: 0 }, height, pitch)}</svg>`;
}

/**
 * A tensor as a pile of square maps, around a point of the drawing.
 * @param {number} middle
 * @param {number} channels
 * @param {number} side
 */
function pile(middle, channels, side) {
  const shift = Math.min(3, 24 / channels);
  return Array.from({ length: channels }, (_, channel) => {
    const away = shift * ((channels - 1) / 2 - channel);
    const corner = html`x="${middle - side / 2 + away}" y="${-side / 2 - away}"`;
    return html`<rect class="map" ${corner} width="${side}" height="${side}"/>`;
  });
}

/** @param {Record<string, Content>} results By label. */
const listed = (results) =>
  html`<dl>${Object.entries(results).map(([label, result]) => html`<dt>${label}</dt><dd>${result}</dd>`)}</dl>`;

/**
 * @param {State} state
 * @param {Context} context
 * @returns {View}
 */
export function view(state, { text, shows }) {
  const { in_channels: channels, out_channels: filters, kernel_size: size, side, stride, padding } = state;
  const outputSide = outputSize(side + 2 * padding, size, stride);
  const weights = filters * channels * size * size;
  const [parameters, multiplications] = [weights + filters, weights * outputSide ** 2];

  /** @type {(name: string, number: number) => Content} */
  const counted = (name, number) => value(name, grouped(number), number);
  /** @type {(name: string, ...sizes: number[]) => Content} */
  const shape = (name, ...sizes) => value(name, `[${sizes.join(", ")}]`);

  const total = html`${grouped(weights)} + ${filters} = ${counted("parameters", parameters)}`;
  const ofWeights = {
    [text("weight")]: shape("weight", filters, channels, size, size),
    [text("bias")]: shape("bias", filters),
    [text("parameters")]: total,
  };
  const ofTensors = {
    [text("input")]: shape("input", 1, channels, side, side),
    [text("output")]: shape("output", 1, filters, outputSide, outputSide),
    ...(!shows("weights") && { [text("parameters")]: total }),
    [text("multiplications")]: counted("multiplications", multiplications),
  };
  const scale = Math.min(1, FULL_SIDE / side);
  const piles = html`<svg viewBox="-110 -50 220 100" role="img" aria-label="${text("piles")}">
    ${pile(-60, channels, scale * side)}<path d="M-8 0H8m-4-4 4 4-4 4"/>
    ${pile(60, filters, scale * outputSide)}</svg>`;
  const options = shows("tensors") ? `, stride=${stride}, padding=${padding}` : "";
  return {
    slots: {
      call: value("call", `nn.Conv2d(${channels}, ${filters}, ${size}${options})`),
      weights: [weightDots(state, text), listed(ofWeights)],
      tensors: [piles, listed(ofTensors)],
    },
    summary: text("summary", { parameters, filters, side: outputSide }),
    measures: { parameters, output_side: outputSide, multiplications },
  };
}
