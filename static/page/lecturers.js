/** Starts the page for lecturers, which puts the site's public address into the snippets and copies them. */

import { all } from "#page/dom.js";
import { frameHeight } from "#page/frame-height.js";
import { dismissMenus } from "#page/menu.js";

/** Also in `nineweights/site/lecturers.py`. */
const PLACEHOLDER = "https://YOUR-SITE/";
const THIS_COMPUTER = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost\.?)$/;

/**
 * @param {string} typed The site's address or that of one of its pages, with or without the scheme.
 * @returns {string | undefined}
 */
function siteAddress(typed) {
  const written = typed.includes("://") ? typed.trim() : `https://${typed.trim()}`;
  if (!/^https?:/i.test(written) || !URL.canParse(written)) return undefined;
  const { origin, pathname } = new URL(written);
  return origin + pathname.replace(/\/([^/]*\.html?)?$/, "") + "/";
}

/**
 * Replaces the build's estimate. Measuring every figure in advance would take many seconds.
 * @param {HTMLTextAreaElement} snippet
 */
function measureFrame(snippet) {
  const card = snippet.closest("li");
  if (!card?.querySelector("template")) return;
  const { tallest, length } = frameHeight(card);
  const measured = ` height="${tallest}" style="border:0;height:${length}"`;
  const [built, shown] = [snippet.defaultValue, snippet.value].map((text) =>
    text.replace(/ height="\d+" style="[^"]*"/, measured),
  );
  Object.assign(snippet, { defaultValue: built, value: shown });
}

/** @param {HTMLTextAreaElement} snippet */
function offerCopying(snippet) {
  snippet.addEventListener("focus", () => measureFrame(snippet), { once: true });
  snippet.addEventListener("focus", () => snippet.select());
  const row = /** @type {HTMLElement} */ (snippet.parentElement);
  const [button, status] = all(row, ":scope > :is(button, .copy-status)");
  if (!status) return;
  button.addEventListener("click", () => {
    snippet.focus();
    // Unlike the clipboard API, this works from disk and in frames.
    const isCopied = document.execCommand("copy");
    if (isCopied) button.focus();
    const outcome = !isCopied ? "select" : snippet.value.includes(PLACEHOLDER) ? "incomplete" : "copied";
    status.textContent = all(document, ".site-address")[0].dataset[outcome] ?? "";
  });
  row.addEventListener("focusout", () => (status.textContent = ""));
}

export function start() {
  const snippets = /** @type {HTMLTextAreaElement[]} */ (all(document, "[data-snippet]"));
  const field = document.querySelector("input[name=site-address]");
  const configured = field?.getAttribute("value");
  const isPublic = location.protocol.startsWith("http") && !THIS_COMPUTER.test(location.hostname);
  const known = configured || (isPublic ? new URL(".", location.href).href : "");

  /** @param {string} typed */
  function complete(typed) {
    const inHtml = (/** @type {string} */ address) => address.replaceAll("&", "&amp;");
    const [built, site] = [configured || PLACEHOLDER, siteAddress(typed) ?? PLACEHOLDER].map(inHtml);
    for (const snippet of snippets) snippet.value = snippet.defaultValue.replaceAll(built, () => site);
  }

  if (field instanceof HTMLInputElement) {
    field.value ||= known;
    field.addEventListener("input", () => complete(field.value));
    // Going back, the browser restores what was typed only after the scripts have run.
    addEventListener("pageshow", () => complete(field.value));
  }
  complete(known);
  snippets.forEach(offerCopying);
  dismissMenus();
}
