/** Charts of what the build has measured: a checkerboard on finer grids, and the two solvers' errors. */

import { chart } from "#lib/chart.js";
import { fixed, significant } from "#lib/format.js";
import { html, value } from "#lib/markup.js";
import { heading } from "#lib/panel.js";

/** @import { DrawPanel, Scene } from "#figures/heat-flow/scene.js" */
/** @import { Dot, Line, Tone } from "#lib/chart.js" */

/** @typedef {{side: number, solver: number}} Checkerboard */

/** The ordinary solver is followed for this many passes after it has caught up. */
const PASSES_BEYOND = 2;
/** @type {Record<string, Tone>} */
const TONES = { physics: "chosen", solver: "first" };

/** @param {Scene} scene */
export const checkerboardOf = ({ table, state }) =>
  table.checkerboards.find((/** @type {Checkerboard} */ { side }) => side === state.square).solver;

/**
 * @param {number} side A square's, in pixels.
 * @param {string} label
 */
function fourSquares(side, label) {
  const size = 2 * side;
  const grid = Array.from({ length: size + 1 }, (_, line) => `M${line} 0v${size}M0 ${line}h${size}`);
  // Finer lines on a finer grid, which would otherwise turn both phases grey.
  const thickness = Math.min(1, 12 / side);
  return html`<svg viewBox="0 0 ${size} ${size}" role="img" aria-label="${label}">${[
    html`<rect width="${size}" height="${size}"/>`,
    html`<path fill="#fff" d="M0 0h${side}v${size}h${side}v-${side}H0z"/>`,
    html`<path stroke="#888a" stroke-width="${thickness}" vector-effect="non-scaling-stroke" d="${grid}"/>`,
  ]}</svg>`;
}

/** @type {DrawPanel} */
export function refinementPanel(scene) {
  const { state, table, text } = scene;
  /** @type {Checkerboard[]} */
  const boards = table.checkerboards;
  const sides = boards.map(({ side }) => side);
  const [least, most] = [sides[0] / 1.2, sides[sides.length - 1] * 1.2];
  const limit = table.facts.checkerboard_continuous;
  const gap = limit - boards[0].solver;
  const k = checkerboardOf(scene);
  const limitLabel = text("continuous", { k: significant(limit) });
  const plot = chart({
    label: text("refinement_label"),
    x: { title: text("square"), least, most, log: true, ticks: sides },
    y: { title: text("conductivity"), least: limit - 1.1 * gap, most: limit + 0.2 * gap },
    lines: [
      { points: [least, most].map((end) => [end, limit]), tone: "guide", label: limitLabel },
      { points: boards.map(({ side, solver }) => [side, solver]) },
    ],
    dots: [{ x: state.square, y: k, tone: "chosen" }],
  });
  const title = heading(text.html("on_grid", { k: value("checkerboard", significant(k), k) }));
  const squares = fourSquares(state.square, text("square_label"));
  return {
    drawing: html`<div class="flow-beside">${squares}<div>${title}${plot}</div></div>`,
    summary: `${text("on_grid", { k: significant(k) })}, ${limitLabel}.`,
  };
}

/** @type {DrawPanel} */
export function racePanel({ state: { cost }, table: { convergence, facts }, text }) {
  /** @type {(solver: string, pass: number) => number} */
  const costOf = (solver, pass) => (cost === "passes" ? pass : convergence[solver].multiply_adds[pass] / 1e6);
  const lastPass = Math.max(facts.passes, facts.equal_error_steps + PASSES_BEYOND);
  /** @type {Line[]} */
  const lines = Object.entries(TONES).map(([solver, tone]) => {
    /** @type {number[]} */
    const errors = convergence[solver].familiar.slice(0, lastPass + 1);
    const points = errors.map((error, pass) => [costOf(solver, pass), 100 * error]);
    return { points, tone, label: text(`race_${solver}`), labelBelow: true };
  });
  /** @type {Dot[]} */
  const dots = lines.flatMap(({ points, tone }) => points.map(([x, y]) => ({ x, y, tone })));
  const [costs, errors] = [dots.map(({ x }) => x), dots.map(({ y }) => y)];
  const title = text(`${cost}_axis`);
  const drawing = chart({
    label: text("race_label"),
    x: { title, least: 0, most: 1.03 * Math.max(...costs) },
    y: {
      title: text("error_axis"),
      least: Math.min(...errors) / 20,
      most: 2 * Math.max(...errors),
      log: true,
    },
    lines,
    dots,
  });
  const decimals = cost === "passes" ? 0 : 1;
  const summary = text("race_summary", {
    physics: fixed(costOf("physics", facts.passes), decimals),
    solver: fixed(costOf("solver", facts.equal_error_steps), decimals),
    cost: title,
  });
  return { drawing, summary };
}
