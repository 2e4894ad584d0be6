/** Phrases in the text that set a figure, and the way back to where the reader was. */

/** @import { MountedFigure } from "#page/figure.js" */

/** @param {(id: string) => MountedFigure} figureWithId */
export function followPhrases(figureWithId) {
  const back = /** @type {HTMLElement} */ (document.querySelector('[name="back-to-text"]'));
  /** @type {HTMLElement | undefined} */
  let origin;
  const originWatcher = new IntersectionObserver((entries) => (back.hidden = entries[entries.length - 1].isIntersecting));

  document.addEventListener("click", (event) => {
    const phrase = /** @type {Element} */ (event.target).closest("a[data-moves]");
    if (!(phrase instanceof HTMLElement)) return;
    const id = phrase.dataset.moves ?? "";
    // An embedded figure's prompts may speak of its neighbours, which are a page away.
    if (!document.getElementById(id)) return;
    event.preventDefault();
    if (phrase.dataset.set) figureWithId(id).open(JSON.parse(phrase.dataset.set));
    const instrument = /** @type {HTMLElement} */ (document.querySelector(`#${CSS.escape(id)} .instrument`));
    instrument.scrollIntoView({ block: "nearest" });
    instrument.focus({ preventScroll: true });
    origin = phrase;
    originWatcher.disconnect();
    originWatcher.observe(phrase);
  });
  back.addEventListener("click", () => {
    origin?.scrollIntoView({ block: "center" });
    origin?.focus({ preventScroll: true });
    dismiss();
  });

  function dismiss() {
    originWatcher.disconnect();
    back.hidden = true;
  }
  addEventListener("hashchange", dismiss);
}
