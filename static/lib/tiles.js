/** The two-phase tiles of the conductivity chapters: their picker, their bounds, and a network's answer. */

import { greyScale, paint } from "#lib/colour.js";
import { fromDigits, fromGrey, mapGrid, sum } from "#lib/grid.js";
import { html, pixels } from "#lib/markup.js";
import { memo } from "#lib/memo.js";
import { trace } from "#lib/network.js";

/** @import { Layer } from "#lib/network.js" */
/** @import { Content, Grid, Text } from "#lib/types.js" */

/**
 * @typedef {object} Tile
 * @property {string[]} pixels
 * @property {number} share
 * @property {number[]} solver
 * @property {Record<string, number[]>} networks
 * @property {string} [row] A test tile's, like `elongation`.
 * @property {number} [elongation]
 * @property {string} [title] A micrograph's, like `original`.
 * @property {Parameters<typeof fromGrey>[0]} [original]
 *
 * @typedef {{k_dark: number, k_light: number}} Phases
 * @typedef {Phases & {tiles: Tile[], micrographs: Tile[]}} TileTable
 */

export const TILE_ROWS = ["long-x", "round", "long-y"];

/** The test tiles, then the lecturer's. The state field `tile` counts through them from 1. */
export const allTiles = memo((/** @type {TileTable} */ table) => [...table.tiles, ...table.micrographs]);

/** @param {Grid} light */
export const tileRaster = (light) => paint(light, greyScale());

const thumbnails = memo((/** @type {TileTable} */ table) =>
  allTiles(table).map(({ pixels: rows, original }) => [
    original && pixels(paint(fromGrey(original), greyScale())),
    pixels(tileRaster(fromDigits(rows))),
  ]),
);

/**
 * A row's name, or a micrograph's title.
 * @param {Pick<Tile, "row" | "title">} tile
 * @param {Text} text
 */
export function tileKind({ row, title }, text) {
  return row ? text(`tiles_${row.replace("-", "_")}`) : String(title);
}

/**
 * Radio buttons named `tile`, in labelled rows. A micrograph's tiles stand beside their originals.
 * @param {TileTable} table
 * @param {number} chosen
 * @param {Text} text
 * @param {(row: string) => Content} [note] Goes with the name of each row of test tiles.
 */
export function tilePicker(table, chosen, text, note) {
  const entries = allTiles(table).map((tile, index) => ({ tile, number: index + 1, kind: tileKind(tile, text) }));
  const rows = [...new Set(entries.map(({ kind }) => kind))].map((name) => {
    const members = entries.filter(({ kind }) => kind === name);
    const { row } = members[0].tile;
    return html`<p><b>${name}</b> ${row && note?.(row)}</p><div${!row && html` class="pairs"`}>${members.map(
      ({ number }) =>
        html`<label><input type="radio" name="tile" value="${number}" aria-label="${text("tile_number", { number })}, ${name}"${
          number === chosen && html` checked`
        }>${thumbnails(table)[number - 1]}</label>`,
    )}</div>`;
  });
  return html`<div class="tile-picker" role="radiogroup" aria-label="${text("tiles")}">${rows}</div>`;
}

/**
 * The least and the greatest conductivity that a tile's share allows.
 * @param {Grid} light
 * @param {Phases} phases
 */
export function wienerBounds(light, { k_dark: dark, k_light: bright }) {
  const share = sum(light) / light.values.length;
  return [1 / (share / bright + (1 - share) / dark), share * bright + (1 - share) * dark];
}

/**
 * Replays `conductivities` of `precompute/conduction/network.py`.
 * @param {Layer[]} layers
 * @param {Grid} light
 * @param {Phases} phases
 * @returns {{answer: number[], outputs: Grid[][]}} [kxx, kyy], and each layer's output.
 */
export function readConductivity(layers, light, phases) {
  const outputs = trace(layers, [mapGrid(light, (pixel) => 2 * pixel - 1)]);
  const [lower, upper] = wienerBounds(light, phases);
  return { answer: [...outputs[layers.length - 1][0].values].map((place) => lower * (upper / lower) ** place), outputs };
}
