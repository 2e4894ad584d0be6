/** The doodle network's first kernels, from noise to detectors. */

import { paintPattern } from "#figures/network/colours.js";
import { rasterise } from "#figures/layers/drawing.js";
import { neighboursPanel } from "#figures/layers-training/neighbours.js";
import { chart } from "#lib/chart.js";
import { legend, signedScale } from "#lib/colour.js";
import { grouped, percent } from "#lib/format.js";
import { makeGrid } from "#lib/grid.js";
import { html, value } from "#lib/markup.js";
import { heading, panel } from "#lib/panel.js";
import { onPlay, playButton } from "#lib/player.js";
import { convolve, pad } from "#lib/tensor.js";

/** @import { Content, Context, Figure, Grid, Text, View } from "#lib/types.js" */

/** @typedef {{checkpoint: number, sample: string}} State */
/** @typedef {{step: number, kernels: number[], accuracy: number}} Checkpoint */

const CHECKPOINTS_A_SECOND = 2;

/**
 * @param {string} name
 * @param {Content} title
 * @param {Grid[]} grids
 * @param {Text} text
 */
function strip(name, title, grids, text) {
  const pictures = grids.map((grid, index) =>
    panel(paintPattern(grid), { label: text(`${name}_label`, { index }) }),
  );
  return html`${heading(title)}<div class="training-strip training-${name}">${pictures}</div>`;
}

/**
 * @param {Checkpoint[]} checkpoints
 * @param {number} chosen
 * @param {{chance: number, neighbour: number}} rivals The accuracies of the simple methods.
 * @param {Text} text
 */
function accuracyChart(checkpoints, chosen, rivals, text) {
  const points = checkpoints.map(({ accuracy }, index) => [index, 100 * accuracy]);
  const most = checkpoints.length - 1;
  const ticks = points.map(([index]) => index).filter((index) => index % 2 === 0);
  const level = (/** @type {number} */ accuracy) => [0, most].map((index) => [index, 100 * accuracy]);
  return chart({
    label: text("chart_label"),
    x: {
      title: text("step_axis"),
      least: 0,
      most,
      ticks,
      format: (index) => String(checkpoints[index].step),
    },
    y: { title: text("accuracy_axis"), least: 0, most: 100 },
    lines: [
      { points: level(rivals.chance), tone: "guide", label: text("chance") },
      {
        points: level(rivals.neighbour),
        tone: "guide",
        label: text("neighbour"),
        labelAt: "start",
      },
      { points },
    ],
    dots: [{ x: chosen, y: points[chosen][1], tone: "chosen" }],
  });
}

/**
 * @param {State} state
 * @param {Context} context
 * @returns {View}
 */
export function view(state, context) {
  const { text, tables, shows } = context;
  const { checkpoints, samples, raster, layers, labels, neighbour } = tables.layers;
  const [, first] = layers.nodes;
  const [count, , side] = first.weights.shape;
  const chosen = Math.min(state.checkpoint, checkpoints.length - 1);
  const { step, accuracy } = checkpoints[chosen];
  const kernelsAt = (/** @type {number} */ index) =>
    Array.from({ length: count }, (_, channel) =>
      makeGrid(side, side, checkpoints[index].kernels.slice(channel * side ** 2, (channel + 1) * side ** 2)),
    );
  const maps = () => {
    const picture = pad(rasterise(samples[state.sample], raster), first.padding[0][0], first.mode);
    return kernelsAt(chosen).map(({ values }) => convolve(picture, values));
  };
  const rivals = { chance: 1 / labels.length, neighbour: neighbour.accuracy };
  return {
    slots: {
      play: playButton(context),
      step: value("step", grouped(step), step),
      start: shows("start") && strip("start", text("start"), kernelsAt(0), text),
      kernels:
        shows("kernels") &&
        strip("kernels", text("kernels", { step: grouped(step) }), kernelsAt(chosen), text),
      maps: shows("maps") && strip("maps", text("maps"), maps(), text),
      legend: legend(signedScale(1), (end) => (end < 0 ? "−" : "")),
      chart: shows("chart") && [
        heading(value("accuracy", percent(accuracy), accuracy), text("accuracy")),
        accuracyChart(checkpoints, chosen, rivals, text),
      ],
      neighbours: shows("neighbours") && neighboursPanel(tables.layers, text),
    },
    summary: text("summary", { step, accuracy: percent(accuracy) }),
    controls: { checkpoint: chosen },
    measures: { step, accuracy },
  };
}

/** @param {Figure<State>} figure */
export function wire(figure) {
  const last = figure.tables.layers.checkpoints.length - 1;
  figure.on("input", '[name="checkpoint"]', () => (figure.local.playing = false));
  onPlay(figure, () => {
    const from = figure.state.checkpoint < last ? figure.state.checkpoint : 0;
    return (seconds) => {
      const checkpoint = Math.min(last, from + Math.floor(seconds * CHECKPOINTS_A_SECOND));
      if (checkpoint !== figure.state.checkpoint) figure.set({ checkpoint });
      return checkpoint < last;
    };
  });
}
