/** The whole network at a glance: its input, every layer's maps, and the classes. */

import { classBar } from "#figures/network/classes.js";
import { mosaic, mosaicLayout } from "#figures/network/mosaic.js";
import { mapsIn } from "#figures/network/stages.js";
import { paint } from "#lib/colour.js";
import { grouped } from "#lib/format.js";
import { html, value } from "#lib/markup.js";
import { memo } from "#lib/memo.js";
import { frame, heading, panel } from "#lib/panel.js";

/** @import { Reading, State } from "#figures/layers/reading.js" */
/** @import { Stage } from "#figures/network/types.js" */
/** @import { Context, Text } from "#lib/types.js" */

/**
 * All layers' mosaics are about equally wide, so many maps are drawn at half the size.
 * @param {Stage} stage
 */
export function overviewLayout({ count }) {
  return count > 8 ? mosaicLayout(count, 8, 12) : mosaicLayout(count, 4, 24);
}

const mosaics = memo((/** @type {Stage[]} */ stages) =>
  stages.map((stage) => mosaic(mapsIn(stage), stage.scale, overviewLayout(stage))),
);

/**
 * @param {string} name
 * @param {string} key Under which tests find the shape and the count.
 * @param {Stage} stage
 * @param {Text} text
 */
function layerHeading(name, key, { node: { shape, parameters } }, text) {
  const weights = text.html("weights", { count: value(`weights-${key}`, grouped(parameters)) });
  return heading(name, [
    value(`shape-${key}`, shape.slice(1).join(" × ")),
    parameters > 0 && html` <span class="layers-count">${weights}</span>`,
  ]);
}

/**
 * @param {Stage} picture
 * @param {Text} text
 */
export function picturePanel(picture, text) {
  return [
    layerHeading(picture.name, "input", picture, text),
    panel(paint(picture.map(0), picture.scale), { label: text("picture_label") }),
  ];
}

/**
 * @param {Stage[]} stages
 * @param {State} state
 * @param {Text} text
 */
export function mapMosaics(stages, state, text) {
  return stages.map((stage, index) => {
    const { corner, height } = overviewLayout(stage);
    const picture = panel(mosaics(stages)[index], {
      name: `layer-${index}`,
      label: text("sheet_label", { layer: stage.name }),
      overlay: index === state.layer && frame(corner(state.channel), height),
    });
    return html`<div>${layerHeading(stage.name, String(index), stage, text)}${picture}</div>`;
  });
}

/**
 * @param {Reading} reading
 * @param {State} state
 * @param {Context} context
 */
export function classList({ stages, dense, classes, probabilities, guess }, state, { text, shows }) {
  const rows = classes.map((entry, channel) =>
    classBar({
      ...entry,
      probability: guess === undefined ? undefined : probabilities[channel],
      opens: shows("inspector") && { layer: stages.length, channel },
      isChosen: state.layer === stages.length && state.channel === channel,
    }),
  );
  return [
    shows("maps") && layerHeading(text("dense"), "classes", dense, text),
    html`<div class="network-bars">${rows}</div>`,
  ];
}
