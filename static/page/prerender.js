/** Run by the build, never in a page: draws a figure's opening state with the figure's own view. */

import { setNumberMarks } from "#lib/format.js";
import { html } from "#lib/markup.js";
import { textOf } from "#lib/text.js";

/** @import { Language } from "#lib/text.js" */
/** @import { Content, FigureModule, State } from "#lib/types.js" */

/** @param {Content} content */
function serialise(content) {
  const { source, rasters } = html`${content}`;
  return { source, rasters: rasters.map((raster) => ({ ...raster, rgba: [...raster.rgba] })) };
}

/**
 * @typedef {object} Request
 * @property {string} name The view's.
 * @property {State} state
 * @property {string[]} panels Those that the block shows.
 * @property {Language} language
 * @property {boolean} draws Whether more than the measures is wanted.
 */

/**
 * @param {FigureModule} module
 * @returns {(request: Request, tables: Record<string, any>) => string} Gives JSON.
 */
export function prerenderer(module) {
  return ({ name, state, panels, language, draws }, tables) => {
    setNumberMarks(language.common);
    const shows = (/** @type {string} */ panel) => panels.includes(panel);
    const context = { tables, text: textOf(language, name), local: {}, shows };
    const { slots, summary, controls, measures = {}, words = {} } = module.view(state, context);
    const drawn = Object.entries(draws ? slots : {}).map(([slot, content]) => [slot, serialise(content)]);
    return JSON.stringify({
      slots: Object.fromEntries(drawn),
      cover: serialise(draws && module.cover?.(state, context)),
      summary,
      measures,
      words,
      shown: { ...state, ...controls },
    });
  };
}
