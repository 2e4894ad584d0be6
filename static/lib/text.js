/** Interface text, from the language table that the build put into the page. */

import { html } from "#lib/markup.js";

/** @import { Content, Text } from "#lib/types.js" */

/** @typedef {Record<string, Record<string, string>>} Language Entries by section and key. */

/**
 * @param {Language} language
 * @param {string} section Looked in before `common`.
 * @returns {Text}
 */
export function textOf(language, section) {
  /** @type {(key: string, values: Record<string, Content>) => Content[]} */
  const parts = (key, values) => {
    const entry = language[section]?.[key] ?? language.common[key];
    if (entry === undefined) throw new Error(`The language table has no entry ${section}.${key}`);
    return entry.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
  };
  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  const plain = (key, values = {}) => parts(key, values).join("");
  /** @type {Text["html"]} */
  const marked = (key, values) => html`${parts(key, values)}`;
  return Object.assign(plain, { html: marked });
}
