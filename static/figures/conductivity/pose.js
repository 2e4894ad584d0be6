/** How a tile lies: mirrored first, then turned clockwise, then shifted round its edges. */

import { at, makeGrid } from "#lib/grid.js";
import { wrap } from "#lib/tensor.js";

/** @import { Grid } from "#lib/types.js" */

/** @typedef {{mirrored: boolean, turns: number, right: number, down: number}} Pose */

export const SIDE = 32;
/** @type {Pose} */
export const UNMOVED = { mirrored: false, turns: 0, right: 0, down: 0 };

/**
 * @param {Grid} tile
 * @param {Pose} pose
 */
export function posed(tile, { mirrored, turns, right, down }) {
  return makeGrid(SIDE, SIDE, (shownRow, shownColumn) => {
    let [row, column] = [wrap(shownRow - down, SIDE), wrap(shownColumn - right, SIDE)];
    for (let turn = 0; turn < turns; turn++) [row, column] = [SIDE - 1 - column, row];
    return at(tile, row, mirrored ? SIDE - 1 - column : column);
  });
}

/** @type {(pose: Pose, down: number, right: number) => Pose} */
export const shifted = ({ mirrored, turns, down, right }, further, along) => ({
  mirrored,
  turns,
  down: wrap(down + further, SIDE),
  right: wrap(right + along, SIDE),
});

/** @type {(pose: Pose) => Pose} Turns what is shown, with its shift. */
export const turned = ({ mirrored, turns, down, right }) => ({
  mirrored,
  turns: (turns + 1) % 4,
  down: right,
  right: wrap(-down, SIDE),
});

/** @type {(pose: Pose) => Pose} Swaps left and right in what is shown. */
export const flipped = ({ mirrored, turns, down, right }) => ({
  mirrored: !mirrored,
  turns: wrap(-turns, 4),
  down,
  right: wrap(-right, SIDE),
});

/**
 * The kind of move that leads from one pose to another.
 * @param {Pose} before
 * @param {Pose} after
 */
export function moveBetween(before, after) {
  if ((before.turns + after.turns) % 2) return "turned";
  if (before.mirrored !== after.mirrored) return "mirrored";
  if (before.turns !== after.turns) return "half_turned";
  return before.right === after.right && before.down === after.down ? "unmoved" : "shifted";
}
