/** A slide is fitted on screen, and so its figure must look the same on paper. */

const IN_PRINT_TOO = new Map([
  ["screen", "all"],
  ["print", "not all"],
]);

/**
 * Turns off what the figures' styles do for a handout, such as showing all tabs at once. Rules that name
 * slides stay as they are.
 * @param {Iterable<CSSRule>} [rules]
 */
export function printAsShown(rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
  for (const rule of rules) {
    if (rule instanceof CSSMediaRule && !/\.slide|data-slide/.test(rule.cssText))
      rule.media.mediaText = IN_PRINT_TOO.get(rule.media.mediaText) ?? rule.media.mediaText;
    if ("cssRules" in rule) printAsShown(/** @type {CSSGroupingRule} */ (rule).cssRules);
  }
}
