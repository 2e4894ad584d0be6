/** The small parts that several panels write their results with. */

import { fixed, percent, round } from "#lib/format.js";
import { clamp } from "#lib/grid.js";
import { html, value } from "#lib/markup.js";
import { cellStyle } from "#lib/panel.js";

/** @import { Stage } from "#figures/network/types.js" */
/** @import { Content, Text } from "#lib/types.js" */

/** @type {(largest: number) => number} Enough for two significant digits of the largest number. */
export const decimalsFor = (largest) => clamp(1 - Math.floor(Math.log10(largest)), 2, 8);

/** @type {(decimals: number) => (number: number) => string} */
export const withDecimals = (decimals) => (number) => fixed(number, decimals);

/** @type {(numbers: number[]) => number} */
export const totalOf = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(numbers: number[], decimals: number) => number} Their sum, as a reader with a pencil gets it. */
export const totalByHand = (numbers, decimals) => totalOf(numbers.map((number) => round(number, decimals)));

/** @type {(name: string, number: number, decimals?: number) => Content} */
export const operand = (name, number, decimals) =>
  html`<b>${value(name, fixed(number, decimals), number)}</b>`;

/** @type {(name: string, number: number, stage: Stage) => Content} */
export const framedResult = (name, number, { scale, decimals, stored }) =>
  html`<b class="network-pixel"
    style="${cellStyle(scale, number)}">${value(name, fixed(number, Math.max(0, stored?.decimals ?? decimals)), number)}</b>`;

/** @type {(text: Text) => Content} */
export const roundingRemark = (text) => html`<p class="remark">${text("rounded")}</p>`;

/**
 * Softmax never gives exactly 0 or 1, so rounding must not say that it does.
 * @param {number} probability
 */
export function chance(probability) {
  if (probability < 0.0005) return `<\u00a0${percent(0.001)}`;
  return probability < 0.9995 ? percent(probability) : `>\u00a0${percent(0.999)}`;
}

/**
 * The attributes of a button that changes the state.
 * @type {(name: string, key: string | number, changes: object, isPressed?: boolean) => Content}
 */
export const setting = (name, key, changes, isPressed) =>
  html`type="button" name="${name}" value="${key}" data-set="${JSON.stringify(changes)}"
    ${isPressed !== undefined && html`aria-pressed="${String(isPressed)}"`}`;

/**
 * Buttons for the maps before and after the chosen one, which on a phone is smaller than a fingertip.
 * @param {Stage} stage
 * @param {number} channel
 * @param {Text} text
 * @param {number} [step]
 */
export function turnButtons({ count, numberOf }, channel, text, step = 1) {
  const turns = Math.ceil(count / step);
  /** @type {(key: string, arrow: string, onwards: number) => Content} */
  const turn = (key, arrow, onwards) => {
    const name = step > 1 ? `${key}_page` : key;
    const target = numberOf(((Math.floor(channel / step) + onwards) % turns) * step);
    return html`<button ${setting(name, target, { channel: target })} aria-label="${text(name)}">${arrow}</button>`;
  };
  return (
    turns > 1 &&
    html`<span class="network-turns">${turn("previous", "‹", turns - 1)}${turn("next", "›", 1)}</span>`
  );
}
