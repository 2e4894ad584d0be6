/** Replays any Python figure: its controls choose one of the stored states, and this draws that state. */

import { GAP_VALUES, gapSign } from "#figures/explore/arrays.js";
import { chartCover, chartPanel } from "#figures/explore/charts.js";
import { sliderParts, wireSliders } from "#figures/explore/controls.js";
import { numbersPanel, pictureCover, picturePanel } from "#figures/explore/grids.js";
import { usual } from "#figures/explore/numbers.js";
import { pointOn } from "#lib/drags.js";
import { fixed, grouped } from "#lib/format.js";
import { inside } from "#lib/grid.js";
import { html, value } from "#lib/markup.js";
import { memo } from "#lib/memo.js";
import { heading } from "#lib/panel.js";
import { onPanel } from "#lib/pointer.js";

/** @import { Panel, PlotPanel, Table, ValuePanel } from "#figures/explore/table.js" */
/** @import { Cell, Content, Context, Figure, State, Text, View } from "#lib/types.js" */

/** @typedef {{drawing: Content, summary: string, shape?: {rows: number, columns: number}}} DrawnPanel */

/** @type {(context: Context) => Table} A Python figure has one table, under its own name. */
const tableOf = ({ tables }) => Object.values(tables)[0];

/**
 * @param {State} state
 * @param {Table} table
 */
function panelsAt(state, { controls, states, panels }) {
  let number = 0;
  for (const { name, options } of controls) number = number * options.length + options.indexOf(state[name]);
  return states[number].map((index) => panels[index]);
}

/**
 * @param {ValuePanel} panel
 * @param {Text} text
 * @returns {DrawnPanel}
 */
function valuePanel({ name, title, value: content, gap, unit, decimals }, text) {
  let shown = String(content);
  if (gap)
    shown = gap === "nan" ? text("not_a_number") : `${gapSign(GAP_VALUES[gap], text)} (${text("infinite")})`;
  else if (typeof content === "boolean") shown = text(content ? "yes" : "no");
  else if (typeof content === "number")
    shown = grouped(decimals === null ? usual(content) : fixed(content, decimals));
  const after = unit && !gap ? `\u00a0${unit}` : "";
  const result = value(name, shown, typeof content === "number" ? content : undefined);
  return {
    drawing: html`<p><span>${title}</span> <b>${result}${after}</b></p>`,
    summary: `${title}: ${shown}${after}.`,
  };
}

/**
 * @param {PlotPanel} panel
 * @param {Table} table
 * @param {Text} text
 * @returns {DrawnPanel}
 */
function plotPanel({ image, words }, { arrays }, text) {
  const { webp, width, height } = arrays[image];
  const summary = `${[text("plot"), ...words].join(", ")}.`;
  const size = html`width="${width}" height="${height}" decoding="sync"`;
  return {
    drawing: html`<img class="plot" src="data:image/webp;base64,${webp}" ${size} alt="${summary}">`,
    summary,
  };
}

const rememberedChart = memo(chartPanel);

/**
 * @param {Panel} panel
 * @param {Context} context
 * @returns {DrawnPanel}
 */
function drawPanel(panel, context) {
  const { text, local } = context;
  const table = tableOf(context);
  switch (panel.kind) {
    case "value":
      return valuePanel(panel, text);
    case "chart":
      return rememberedChart(panel, table, text);
    case "plot":
      return plotPanel(panel, table, text);
    case "numbers":
      return numbersPanel(panel, table, text);
    default: {
      // Pictures of one size are read at the same pixel.
      const pointed = local.hovered ?? local.chosen;
      const isAlike = pointed?.size === String(table.arrays[panel.grids[0]].shape);
      return picturePanel(panel, table, text, isAlike ? pointed : undefined);
    }
  }
}

/**
 * @param {State} state
 * @param {Table} table
 * @param {Panel[]} panels
 */
function measuresOf(state, { measures }, panels) {
  const values = new Map(panels.flatMap((panel) => (panel.kind === "value" ? [[panel.name, panel]] : [])));
  const measure = (/** @type {Table["measures"][string]} */ { control, value: name = "" }) => {
    if (control) return Number(state[control]);
    const panel = values.get(name);
    return panel?.gap ? GAP_VALUES[panel.gap] : Number(panel?.value);
  };
  return Object.fromEntries(Object.entries(measures).map(([name, source]) => [name, measure(source)]));
}

/**
 * @param {State} state
 * @param {Context} context
 * @returns {View}
 */
export function view(state, context) {
  const table = tableOf(context);
  const panels = panelsAt(state, table);
  const drawn = panels
    .filter(({ name }) => context.shows(name))
    .map((panel) => ({ ...panel, ...drawPanel(panel, context) }));
  const values = drawn.filter(({ kind }) => kind === "value");
  const others = drawn.filter(({ kind }) => kind !== "value");
  const hasTitles = others.some(({ title }) => title);
  const framed = others.map(({ kind, title, shape, drawing }) => {
    const top = hasTitles && heading(title, shape && `${shape.rows} × ${shape.columns}`);
    const isRow = kind === "numbers" && shape?.rows === 1;
    return html`<div class="holds-${kind}${isRow && " one-row"}">${top}${drawing}</div>`;
  });
  const sliders = sliderParts(table.controls, state, context);
  const said = others.map(({ title, summary }) => (title ? `${title}: ${summary}` : summary).trim());
  return {
    slots: { ...sliders.slots, panels: framed, values: values.map(({ drawing }) => drawing) },
    summary: [...values.map(({ summary }) => summary), ...said].join(" "),
    controls: sliders.stops,
    measures: measuresOf(state, table, panels),
  };
}

/**
 * The first chart or picture that the block shows, without words.
 * @param {State} state
 * @param {Context} context
 */
export function cover(state, context) {
  const table = tableOf(context);
  for (const panel of panelsAt(state, table).filter(({ name }) => context.shows(name))) {
    if (panel.kind === "chart") return chartCover(panel, table);
    if (panel.kind === "picture") return pictureCover(panel, table);
  }
  return html``;
}

/** @param {Figure<State>} figure */
function wirePointing(figure) {
  const table = tableOf(figure);
  const pointable = table.panels.filter(({ kind }) => kind === "picture" || kind === "maps");
  for (const name of new Set(pointable.map((panel) => panel.name))) {
    const selector = `[data-panel="${CSS.escape(name)}"]`;
    const size = () => {
      const { rows, columns } = /** @type {HTMLElement} */ (figure.root.querySelector(selector)).dataset;
      return { rows: Number(rows), columns: Number(columns) };
    };
    /** @type {(how: "chosen" | "hovered", cell: Cell) => void} */
    const read = (how, cell) => {
      const { rows, columns } = size();
      figure.local.hovered = undefined;
      figure.local[how] = { ...inside({ rows, columns }, cell), size: String([rows, columns]) };
      figure.set();
    };
    onPanel(figure, CSS.escape(name), {
      grip: "window",
      press: (cell) => read("chosen", cell),
      drag: (cell) => read("chosen", cell),
      arrow(down, right) {
        const { rows, columns } = size();
        const { row, column } = figure.local.chosen ?? {
          row: (rows >> 1) - down,
          column: (columns >> 1) - right,
        };
        read("chosen", { row: row + down, column: column + right });
      },
    });
    figure.on("pointermove", selector, (event, panel) => {
      if (event.pointerType === "mouse" && !event.buttons) read("hovered", pointOn(panel, event));
    });
    figure.on("pointerout", selector, () => {
      if (!figure.local.hovered) return;
      figure.local.hovered = undefined;
      figure.set();
    });
  }
}

/** @param {Figure<State>} figure */
export function wire(figure) {
  wireSliders(figure, tableOf(figure).controls);
  wirePointing(figure);
}
