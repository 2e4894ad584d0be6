/** The network's answers beside the solver's, with what the last move changed. */

import { percent, significant } from "#lib/format.js";
import { html, value } from "#lib/markup.js";

/** @import { Text } from "#lib/types.js" */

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
export function signedError({ network, solver }, index) {
  const error = Number(network[index].toPrecision(DIGITS)) / Number(solver[index].toPrecision(DIGITS)) - 1;
  return `${error >= 0.0005 ? "+" : ""}${percent(error)}`;
}

/**
 * @param {Answers} now
 * @param {Answers | undefined} before Nothing if the tile has not moved.
 * @param {Text} text
 */
export function answerTable(now, before, text) {
  /** @type {(source: keyof Answers, index: number) => import("#lib/markup.js").Markup} */
  const cell = (source, index) => {
    const name = `${source}-k${AXES[index]}`;
    const [number, earlier] = [now[source][index], before?.[source][index]];
    const changed = earlier && Math.abs(number / earlier - 1) > ROUNDING;
    const note = earlier && (changed ? text("was", { number: shown(earlier) }) : text("unchanged"));
    return html`<td${changed && html` class="changed"`}><b>${value(name, shown(number), number)}</b><small>${value(`${name}-change`, note)}</small></td>`;
  };
  return html`<table class="conductivity-answers" style="--longest:${shown(now.solver[0]).length}"><tr><td></td>${[
    "by_network",
    "by_solver",
    "error",
  ].map((key) => html`<th scope="col">${text(key)}</th>`)}</tr>${AXES.map(
    (axis, index) =>
      html`<tr><th scope="row">${symbol(axis)} <span aria-hidden="true">${"→↓"[index]}</span></th>${cell("network", index)}${cell("solver", index)}<td><b>${value(
        `error-k${axis}`,
        signedError(now, index),
      )}</b></td></tr>`,
  )}</table>`;
}
