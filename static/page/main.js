/** Starts a page: a chapter, an embedded figure, or the whole course with one chapter open at a time. */

import { setNumberMarks } from "#lib/format.js";
import { textOf } from "#lib/text.js";
import { browserStore } from "#page/browser-store.js";
import { isKeeper, keepForChapter } from "#page/disk-sharing.js";
import { all, storedJson } from "#page/dom.js";
import { mountExercise } from "#page/exercises.js";
import { pageFigures } from "#page/figures.js";
import { paintFirstScreenFirst } from "#page/first-screen.js";
import { dismissMenus } from "#page/menu.js";
import { followAddress } from "#page/navigation.js";
import { followPhrases } from "#page/phrases.js";
import { keepPlace } from "#page/place.js";
import { offerClearing, showNotice, showTallies } from "#page/standing.js";

/** @import { Language } from "#lib/text.js" */

/** @typedef {{course: string, language: Language}} Page */

/**
 * @param {(path: string) => any} load Runs a linked module, the first time that it is asked for.
 * @param {boolean} inScormPackage
 */
export function start(load, inScormPackage) {
  /** @type {Page} */
  const page = storedJson("page");
  setNumberMarks(page.language.common);
  const name = `nineweights:${page.course}`;
  if (isKeeper()) return keepForChapter(name);
  /** @type {import("#page/progress.js").Store} */
  const store = inScormPackage ? load("#page/scorm.js").lmsStore(name) : browserStore(name);
  const text = textOf(page.language, "exercise");
  const figures = pageFigures(load, page.language);
  /** @type {Set<HTMLElement>} */
  const started = new Set();

  paintFirstScreenFirst();
  showNotice(store, text);
  const notePlace = keepPlace(store);
  followAddress(figures, (sheet) => {
    notePlace(sheet);
    if (started.has(sheet)) return;
    started.add(sheet);
    for (const root of all(sheet, "[data-exercise]"))
      mountExercise(root, store, (id) => figures.withId(id).measures(), text);
  });
  dismissMenus();
  showTallies(store, text);
  offerClearing(store, text);
  followPhrases(figures.withId);
}
