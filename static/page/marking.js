/** Whether an answer is right. `nineweights/chapters/exercises.py` writes the settings. */

import { parseNumber } from "#lib/format.js";

/** @typedef {{answer: number, tolerance: number, unit: string, printed?: number[]}} NumberQuestion */

/** @typedef {[measure: string, comparison: string, bound: number][]} Goal */

const SLACK = 1e-9;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
const PER_CENT_UNIT = /%|^(per ?cent|prozent)/i;
/** As in 1,234,567.8 or 1 234,5: the whole part, its separator, and the rest. */
const GROUPED = /^([-+−–]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?$/;
/** As in 3.2 × 10^-5 or 10^(3): the factor, and the exponent. */
const POWER_OF_TEN = /^(?:(.+?)\s*[×x*·⋅]\s*|([-−–])?)10\s*(?:\^|\*\*)\s*[({]?([-+−–]?\d+)[)}]?$/i;

/** @type {Record<string, (difference: number) => boolean>} */
const COMPARISONS = {
  "<": (difference) => difference < -SLACK,
  "<=": (difference) => difference <= SLACK,
  "==": (difference) => Math.abs(difference) <= SLACK,
  "!=": (difference) => Math.abs(difference) > SLACK,
  ">=": (difference) => difference >= -SLACK,
  ">": (difference) => difference > SLACK,
};

/**
 * Spells 3.2 × 10⁻⁵ as 3.2e-5.
 * @param {string} written
 */
function withExponent(written) {
  const lowered = written.replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+$/, (raised) => {
    const signs = [...raised].map((sign) => "0123456789+-"[SUPERSCRIPTS.indexOf(sign)]);
    return `^${signs.join("")}`;
  });
  const [, factor, sign = "", exponent] = POWER_OF_TEN.exec(lowered) ?? [];
  return exponent ? `${factor ?? `${sign}1`}e${exponent}` : written;
}

/**
 * "4,800" may be 4.8 or 4800, depending on where the student went to school, so both are tried.
 * @param {string} written
 * @returns {number[]}
 */
function numbersIn(written) {
  const [, whole, , decimals = ""] = GROUPED.exec(written) ?? [];
  const spellings = [withExponent(written)];
  if (whole) spellings.push(whole.replace(/[,.'’\s]/g, "") + decimals);
  return spellings.flatMap((spelling) => parseNumber(spelling) ?? []);
}

/**
 * One spelling for m², m^2 and m2, and for Pixel and pixels. Case counts in symbols, where mW is not MW.
 * @param {string} unit
 */
function plainUnit(unit) {
  const plain = unit
    .normalize("NFKC")
    .replace(/[\s^*·⋅]/g, "")
    .replaceAll("−", "-");
  return /^\p{L}{4,}$/u.test(plain) ? plain.toLowerCase().replace(/s$/, "") : plain;
}

/**
 * What a student may have meant. Nothing if it is not a number, or is in another unit.
 * @param {string} typed
 * @param {string} unit The exercise's.
 * @returns {number[]}
 */
export function readings(typed, unit) {
  const written = typed.trim();
  if (/[%％]$/.test(written) && !unit.includes("%")) {
    const divisor = PER_CENT_UNIT.test(unit) ? 1 : 100;
    return numbersIn(written.slice(0, -1).trim()).map((number) => number / divisor);
  }
  const endings = unit ? [plainUnit(unit), ...(unit.includes("%") ? ["%"] : [])] : [];
  // A unit may hold digits and signs, so it is looked for at every position.
  const withoutUnit = Array.from({ length: written.length }, (_, cut) => cut)
    .filter((cut) => endings.includes(plainUnit(written.slice(cut))))
    .map((cut) => written.slice(0, cut).trim());
  return [written, ...withoutUnit].flatMap(numbersIn);
}

/**
 * @param {number} number
 * @param {NumberQuestion} question
 */
function isAccepted(number, { answer, tolerance, printed = [] }) {
  // The slack forgives binary fractions, and stays far too small to let a neighbouring whole number in.
  const slack = Math.min(SLACK * Math.abs(answer), 1e-3);
  const isNear = (/** @type {number} */ target, margin = 0) => Math.abs(number - target) <= margin + slack;
  if (isNear(answer, tolerance) || printed.some((one) => isNear(one))) return true;
  // If 0.333 is right, so is 0.3333. A whole number is either exact or as printed.
  const roundings = Array.from({ length: 15 }, (_, index) => Number(answer.toPrecision(index + 1)));
  const isFiner = printed.some((one) => isNear(answer, Math.abs(one - answer)));
  return !Number.isInteger(answer) && isFiner && roundings.some((one) => isNear(one));
}

/**
 * @param {string} typed
 * @param {NumberQuestion} question
 * @returns {boolean | undefined} Nothing if this is no number at all.
 */
export function markNumber(typed, question) {
  const numbers = readings(typed, question.unit);
  return numbers.length ? numbers.some((number) => isAccepted(number, question)) : undefined;
}

/**
 * @param {Record<string, number>} measures
 * @param {Goal} goal
 */
export function meetsGoal(measures, goal) {
  return goal.every(([measure, comparison, bound]) => COMPARISONS[comparison](measures[measure] - bound));
}
