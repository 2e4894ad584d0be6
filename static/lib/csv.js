/** A table as a file for a spreadsheet. */

import { html } from "#lib/markup.js";

/**
 * A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
 * @param {string | number | undefined} content
 */
function field(content) {
  if (typeof content !== "string") return content;
  return `"${content.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/**
 * The byte order mark tells Excel that the file is UTF-8.
 * @param {string} name
 * @param {string} label
 * @param {(string | number | undefined)[][]} rows
 */
export function csvLink(name, label, rows) {
  const file = rows.map((row) => `${row.map(field).join()}\r\n`).join("");
  return html`<a download="${name}" href="data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${file}`)}">${label}</a>`;
}
