/** All the test tiles at once: the scatter plot, each row's mean error, and the table. */

import { AXES, shown, symbol } from "#figures/conductivity/answers.js";
import { tileKind } from "#figures/conductivity/picker.js";
import { chart } from "#lib/chart.js";
import { csvLink } from "#lib/csv.js";
import { fixed, percent } from "#lib/format.js";
import { html, value } from "#lib/markup.js";
import { memo } from "#lib/memo.js";
import { allTiles } from "#lib/tiles.js";

/** @import { Answers } from "#figures/conductivity/answers.js" */
/** @import { Dot } from "#lib/chart.js" */
/** @import { TileTable } from "#lib/tiles.js" */
/** @import { Text } from "#lib/types.js" */

const NETWORKS = ["all", "horizontal", "rotated"];
const MARGIN = 1.08;

/** @type {Record<string, Pick<Dot, "tone" | "shape">>} */
const MARKS = {
  "long-x": { tone: "second", shape: "square" },
  round: { tone: "first", shape: "circle" },
  "long-y": { tone: "third", shape: "triangle" },
};

/**
 * A row's mark in the plot, and the network's mean error on it.
 * @param {TileTable} table
 * @param {string} network
 * @param {string} row
 */
export function rowNote({ tiles }, network, row) {
  const errors = tiles
    .filter((tile) => tile.row === row)
    .flatMap(({ solver, networks }) => solver.map((truth, index) => Math.abs(networks[network][index] / truth - 1)));
  const mean = errors.reduce((total, error) => total + error) / errors.length;
  return html`<span class="conductivity-key" data-shape="${MARKS[row].shape}">${value(`mean-${row}`, percent(mean), mean)}</span>`;
}

/**
 * @param {TileTable} table
 * @param {string} network
 * @param {Answers} chosen
 * @param {Text} text
 */
export function scatter(table, network, chosen, text) {
  const range = allTiles(table).flatMap(({ solver, networks }) => [solver, ...Object.values(networks)].flat());
  const axis = { least: Math.min(...range) / MARGIN, most: Math.max(...range) * MARGIN, log: true };
  /** @type {Dot[]} */
  const dots = [
    ...table.tiles.flatMap(({ row, solver, networks }) =>
      solver.map((x, index) => ({ x, y: networks[network][index], ...MARKS[String(row)] })),
    ),
    ...chosen.solver.map((x, index) => /** @type {Dot} */ ({ x, y: chosen.network[index], tone: "chosen" })),
  ];
  return chart({
    label: text("scatter_label"),
    x: { title: text("by_solver"), ...axis },
    y: { title: text("by_network"), ...axis },
    lines: [{ points: [axis.least, axis.most].map((end) => [end, end]), tone: "guide" }],
    dots,
  });
}

export const resultTable = memo((/** @type {TileTable} */ table, /** @type {Text} */ text) => {
  const rows = allTiles(table).map((tile, index) => ({
    ...tile,
    number: index + 1,
    answers: [tile.solver, ...NETWORKS.map((name) => tile.networks[name])].flat(),
  }));
  const download = csvLink("conductivity.csv", text("download"), [
    ["tile", "kind", "share", "elongation", ...["solver", ...NETWORKS].flatMap((by) => AXES.map((axis) => `${by}_k${axis}`))],
    ...rows.map((tile) => [tile.number, tile.row ?? tile.title, tile.share, tile.elongation, ...tile.answers]),
  ]);
  const sources = ["by_solver", ...NETWORKS.map((name) => `network_${name}`)];
  const head = html`<tr>${["tile", "kind", "share", "elongation"].map(
    (key) => html`<th scope="col" rowspan="2">${text(key)}</th>`,
  )}${sources.map((key) => html`<th scope="colgroup" colspan="2">${text(key)}</th>`)}</tr><tr>${sources.map(() =>
    AXES.map((axis) => html`<th scope="col">${symbol(axis)}</th>`),
  )}</tr>`;
  const body = rows.map(
    (tile) =>
      html`<tr><th scope="row">${tile.number}</th>${[
        tileKind(tile, text),
        percent(tile.share),
        tile.elongation ? fixed(tile.elongation) : "–",
        ...tile.answers.map(shown),
      ].map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<p>${download}</p><div role="region" tabindex="0" aria-label="${text("table")}"><table><thead>${head}</thead><tbody>${body}</tbody></table></div>`;
});
