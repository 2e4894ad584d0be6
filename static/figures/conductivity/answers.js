/** The network's answers beside the solver's, with what the last move changed. */

import { examine } from "#figures/conductivity/examine.js";
import { moveBetween } from "#figures/conductivity/pose.js";
import { percent, significant } from "#lib/format.js";
import { html, value } from "#lib/markup.js";
import { heading } from "#lib/panel.js";
import { tileOrigin } from "#lib/tile-origin.js";
import { volumeFraction, wienerBounds } from "#lib/tiles.js";

/** @import { DrawPanel } from "#figures/conductivity/examine.js" */
/** @import { Content, Text } from "#lib/types.js" */

/** @typedef {{network: number[], solver: number[]}} Answers Each is [kxx, kyy]. */

const DIGITS = 4;
/** A shift reorders the terms of the mean, which changes nothing but the last binary digits. */
const ROUNDING = 1e-12;

export const AXES = ["xx", "yy"];

/** @param {string} axis */
export const symbol = (axis) => html`<i>k</i><sub>${axis}</sub>`;

/** @param {number} conductivity */
export const shown = (conductivity) => significant(conductivity, DIGITS);

/**
 * From the digits shown, so that it survives a hand check.
 * @param {Answers} answers
 * @param {number} index
 */
function signedError({ network, solver }, index) {
  const error = Number(network[index].toPrecision(DIGITS)) / Number(solver[index].toPrecision(DIGITS)) - 1;
  return `${error >= 0.0005 ? "+" : ""}${percent(error)}`;
}

/**
 * @param {Answers} now
 * @param {Answers | undefined} before Nothing if the tile has not moved.
 * @param {Text} text
 */
function answerTable(now, before, text) {
  /** @type {(source: keyof Answers, index: number) => Content} */
  const cell = (source, index) => {
    const name = `${source}-k${AXES[index]}`;
    const [number, earlier] = [now[source][index], before?.[source][index]];
    const changed = earlier && Math.abs(number / earlier - 1) > ROUNDING;
    const note = earlier && (changed ? text("was", { number: shown(earlier) }) : text("unchanged"));
    const answer = html`<b>${value(name, shown(number), number)}</b>`;
    const change = html`<small>${value(`${name}-change`, note)}</small>`;
    return html`<td${changed && html` class="changed"`}>${answer}${change}</td>`;
  };
  const titles = ["by_network", "by_solver", "error"].map((key) => html`<th scope="col">${text(key)}</th>`);
  const rows = AXES.map((axis, index) => {
    const title = html`<th scope="row">${symbol(axis)} <span aria-hidden="true">${"→↓"[index]}</span></th>`;
    const error = html`<td><b>${value(`error-k${axis}`, signedError(now, index))}</b></td>`;
    return html`<tr>${title}${cell("network", index)}${cell("solver", index)}${error}</tr>`;
  });
  const lengths = [...now.solver, ...now.network].map((k) => shown(k).length);
  const size = `--longest:${Math.max(...lengths)}`;
  return html`<table class="conductivity-answers" style="${size}"><tr><td></td>${titles}</tr>${rows}</table>`;
}

/** @type {DrawPanel} */
export function answersPanel({ state, table, text, now, earlier }) {
  const move = moveBetween(earlier, state);
  const before = move === "unmoved" ? undefined : examine(state, table, earlier);
  const [lower, upper] = wienerBounds(volumeFraction(now.light), table);
  const bounds = text.html("bounds", {
    lower: value("lower", significant(lower), lower),
    upper: [value("upper", significant(upper), upper), ` ${table.unit}`],
  });
  const result = text("summary", {
    kxx: shown(now.network[0]),
    kyy: shown(now.network[1]),
    x_error: signedError(now, 0),
    y_error: signedError(now, 1),
  });
  const origin = tileOrigin(now.tile, text, state.turns % 2 === 1);
  return {
    drawing: [
      heading(text("conductivity"), bounds),
      answerTable(now, before, text),
      origin && html`<p class="remark" data-origin>${origin}</p>`,
      html`<p class="remark" data-move="${move}">${text(move)}</p>`,
    ],
    summary: before ? `${text(move)} ${result}` : result,
  };
}
