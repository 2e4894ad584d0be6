/**
 * Every rule of the page's styles, with those nested in others.
 * @param {Iterable<CSSRule>} [rules]
 * @returns {Generator<CSSRule>}
 */
export function* styleRules(rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
  for (const rule of rules) {
    yield rule;
    if ("cssRules" in rule) yield* styleRules(/** @type {CSSGroupingRule} */ (rule).cssRules);
  }
}
