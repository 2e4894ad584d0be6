/** A slide is fitted on screen, and so its figure must look the same on paper. */

import { styleRules } from "#slides/style-rules.js";

const IN_PRINT_TOO = new Map([
  ["screen", "all"],
  ["print", "not all"],
]);

/**
 * Turns off what the figures' styles do for a handout, such as showing all tabs at once. Rules that name
 * slides stay as they are.
 */
export function printAsShown() {
  for (const rule of styleRules()) {
    if (rule instanceof CSSMediaRule && !/\.slide|data-slide/.test(rule.cssText))
      rule.media.mediaText = IN_PRINT_TOO.get(rule.media.mediaText) ?? rule.media.mediaText;
  }
}
