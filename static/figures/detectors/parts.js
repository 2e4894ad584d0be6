/** What the figures on the cat share: the drawing, the filters and their maps. */

import { greyScale, paint, signedScale } from "#lib/colour.js";
import { fromDigits, makeGrid, sum } from "#lib/grid.js";
import { memo } from "#lib/memo.js";
import { convolve } from "#lib/tensor.js";

/** @typedef {{cat: string[], ink: number, bank: string[], filters: Record<string, number[]>, paints: number[]}} Table */

export const SIDE = 7;

export const drawing = memo((/** @type {Table} */ table) => fromDigits(table.cat, table.ink));

/** All maps share one scale, whose end is a filter matched in full, so that they can be compared. */
export const bankOf = memo((/** @type {Table} */ table) => {
  const image = drawing(table);
  const filters = table.bank.map((name) => makeGrid(SIDE, SIDE, table.filters[name]));
  const scale = signedScale(table.ink * Math.max(...filters.map(sum)));
  const channels = filters.map((filter, index) => {
    const map = convolve(image, filter.values);
    return { name: table.bank[index], map, raster: paint(map, scale), icon: paint(filter, greyScale(table.paints[1])) };
  });
  return { image, raster: paint(image, greyScale(table.ink)), scale, channels };
});
