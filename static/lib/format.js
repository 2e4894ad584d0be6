/** Numbers as people read and type them. */

let decimalMark = ".";
let groupMark = ",";

/** @param {Record<string, string>} common That section of the course's language table. */
export function setNumberMarks(common) {
  decimalMark = common.decimal_mark;
  groupMark = common.group_mark;
}

/**
 * A count, or a number that is already written, with its thousands marked as in the text.
 * @param {string | number} written
 */
export function grouped(written) {
  return String(written).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, () => groupMark));
}

/**
 * A written number or fraction with a true minus and the language's decimal mark.
 * @param {string | number} written
 */
export function typeset(written) {
  return String(written).replaceAll("-", "−").replaceAll(".", decimalMark);
}

/**
 * Rounds as on paper: halves go away from zero, also where binary fractions fall a hair short.
 * @param {number} number
 * @param {number} decimals
 */
export function round(number, decimals) {
  const scale = 10 ** decimals;
  return (Math.sign(number) * Math.round(Math.abs(number) * scale + 1e-7)) / scale + 0;
}

/**
 * @param {number} number
 * @param {number} [decimals]
 */
export function fixed(number, decimals = 2) {
  return typeset(round(number, decimals).toFixed(decimals));
}

/**
 * As "3.2 × 10⁻⁵".
 * @param {number} number
 * @param {number} [digits] Significant ones.
 */
export function scientific(number, digits = 2) {
  if (number === 0) return "0";
  const [mantissa, exponent] = number.toExponential(digits - 1).split("e");
  return `${typeset(mantissa)} × ${powerOfTen(Number(exponent))}`;
}

/** @param {number} exponent */
export function powerOfTen(exponent) {
  return `10${String(exponent).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻")}`;
}

/**
 * For numbers whose size is not known beforehand, such as conductivities in a lecturer's units.
 * @param {number} number
 * @param {number} [digits]
 */
export function significant(number, digits = 3) {
  if (number === 0) return "0";
  const exponent = Number(number.toExponential(digits - 1).split("e")[1]);
  if (exponent < -3 || exponent > 5) return scientific(number, digits);
  return fixed(number, Math.max(0, digits - 1 - exponent));
}

/**
 * Numbers with as many significant digits as it takes to tell them apart.
 * @param {number[]} numbers
 * @param {number} leastDigits
 */
export function toldApart(numbers, leastDigits) {
  for (let digits = leastDigits; ; digits++) {
    const written = numbers.map((number) => significant(number, digits));
    if (new Set(written).size === new Set(numbers).size || digits >= 15) return written;
  }
}

/**
 * @param {number} fraction
 * @param {number} [decimals]
 */
export function percent(fraction, decimals = 1) {
  return `${fixed(100 * fraction, decimals)}\u00a0%`;
}

/**
 * Undoes `typeset`, and takes the dashes and commas that keyboards and word processors give.
 * @param {string} typed
 */
export function plain(typed) {
  return typed
    .trim()
    .replace(/[−–]/g, "-")
    .replaceAll(",", ".")
    .replace(/\s*\/\s*/, "/")
    .replace(/^\+/, "");
}

/**
 * Reads "1/9", "−1", "0,5" or "2e-3".
 * @param {string} typed
 * @returns {number | undefined} Nothing for what is not a finite number.
 */
export function parseNumber(typed) {
  const parts = plain(typed).split("/");
  if (parts.length > 2 || !parts.every((part) => /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(part)))
    return undefined;
  const number = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isFinite(number) ? number : undefined;
}
