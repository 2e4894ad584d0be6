/** Starts a chapter's slides, or the speaker's window that belongs to them. */

import { setNumberMarks } from "#lib/format.js";
import { textOf } from "#lib/text.js";
import { all, storedJson } from "#page/dom.js";
import { pageFigures } from "#page/figures.js";
import { toggleContrast } from "#slides/contrast.js";
import { makeDeck } from "#slides/deck.js";
import { onCommand } from "#slides/keys.js";
import { letTextGrow } from "#slides/legibility.js";
import { printAsShown } from "#slides/paper.js";
import { present } from "#slides/presenter.js";
import { isSpeakerWindow, showSpeakerNotes } from "#slides/speaker.js";

/** A figure that is on several slides is in the page once. Each copy gets an id, and so a state, of its own. */
function copyRepeatedFigures() {
  for (const place of all(document, ".slide-figure:empty")) {
    const original = /** @type {HTMLElement} */ (document.getElementById(place.dataset.shows ?? ""));
    const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
    const setup = JSON.parse(copy.dataset.setup ?? "");
    setup.id += `_${place.parentElement?.dataset.slide}`;
    copy.id = `figure-${setup.id}`;
    copy.dataset.setup = JSON.stringify(setup);
    place.append(copy);
  }
}

/** @param {(path: string) => any} load Runs a linked module, the first time that it is asked for. */
export function start(load) {
  const { language } = storedJson("page");
  setNumberMarks(language.common);
  if (isSpeakerWindow()) return showSpeakerNotes(textOf(language, "slides"));
  copyRepeatedFigures();
  letTextGrow();
  printAsShown();
  toggleContrast();
  const figures = pageFigures(load, language);
  onCommand(present(makeDeck(figures)));
}
