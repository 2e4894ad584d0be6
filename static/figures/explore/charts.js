/** Lines, points and bars, in the one chart. */

import { gapNote, gapsInWords, unpack } from "#figures/explore/arrays.js";
import { usual, writtenEnds } from "#figures/explore/numbers.js";
import { along } from "#lib/axis.js";
import { chart } from "#lib/chart.js";
import { grouped } from "#lib/format.js";
import { clamp } from "#lib/grid.js";
import { html } from "#lib/markup.js";
import { memo } from "#lib/memo.js";

/** @import { ChartAxis, ChartPanel, Series, Table } from "#figures/explore/table.js" */
/** @import { Axis, Bar, Dot, Tone } from "#lib/chart.js" */
/** @import { Text } from "#lib/types.js" */

/** @typedef {Series & {points: number[][], tone: Tone}} Drawn */

/** @type {Tone[]} */
const TONES = ["first", "second", "third", "fourth", "fifth"];
/** @type {Record<string, Tone>} */
const STYLED_TONES = { dashed: "guide", faint: "faint", marked: "chosen" };
const SHAPES = /** @type {const} */ (["circle", "square", "triangle"]);
const MARGIN = 0.05;
const BAR_FILL = 0.8;
/** @type {Partial<Record<Tone, string>>} The contents page has no style sheet for charts. */
const COVER_COLOURS = { first: "ink", second: "green", third: "violet", fourth: "blue", chosen: "orange" };
const MOST_COVER_POINTS = 200;
/** What fits across a plot on a phone. */
const LETTERS_ACROSS = 32;

/**
 * Once the colours are used up they come round again, with a class that adds dashes or makes them pale.
 * @param {number} index
 */
function plainTone(index) {
  const [tone, round] = [TONES[index % TONES.length], Math.floor(index / TONES.length)];
  return round ? /** @type {Tone} */ (`${tone} round-${round}`) : tone;
}

/**
 * @param {ChartPanel} panel
 * @param {Table} table
 * @returns {Drawn[]}
 */
function drawnSeries({ series }, { arrays }) {
  const plain = series.filter(({ style }) => style === "plain");
  return series.map((one) => {
    const [x, y] = [unpack(arrays[one.x]), unpack(arrays[one.y])];
    const tone = STYLED_TONES[one.style] ?? plainTone(plain.indexOf(one));
    return { ...one, points: Array.from(x, (across, index) => [across, y[index]]), tone };
  });
}

/**
 * @param {ChartAxis} axis
 * @param {(least: number, most: number) => number[]} widen Gives the values room. It works on logarithms too.
 * @returns {Axis}
 */
function axisOf({ label, log, range, extent }, widen) {
  if (range) return { title: label, log, least: range[0], most: range[1] };
  const [low, high] = log ? extent.map((end) => Math.log10(end > 0 ? end : 0.1)) : extent;
  const room = high > low ? 0 : Math.abs(low) / 2 || 1;
  const [least, most] = widen(low - room, high + room).map((end) => (log ? 10 ** end : end));
  return { title: label, log, least, most };
}

/** @type {(least: number, most: number) => number[]} */
const withMargin = (least, most) => [least - MARGIN * (most - least), most + MARGIN * (most - least)];

/**
 * How far apart the nearest two bars are.
 * @param {Drawn[]} bars
 */
function barSpacing(bars) {
  const places = [...new Set(bars.flatMap(({ points }) => points.map(([x]) => x)))].sort((a, b) => a - b);
  const gaps = places.slice(1).map((place, index) => place - places[index]);
  return gaps.length ? Math.min(...gaps.filter(Number.isFinite)) : 1;
}

/**
 * @param {ChartPanel} panel
 * @param {Drawn[]} series
 * @param {number} spacing
 * @returns {Axis}
 */
function xAxis({ x }, series, spacing) {
  const { categories } = x;
  if (categories) {
    const ticks = [...categories.keys()];
    const format = (/** @type {number} */ tick) => categories[tick];
    return { title: x.label, least: -0.5, most: categories.length - 0.5, ticks, format, words: true };
  }
  if (series.some(({ mark }) => mark === "bars") && !x.log) {
    return axisOf(x, (least, most) => [least - 0.6 * spacing, most + 0.6 * spacing]);
  }
  return axisOf(x, series.some(({ mark }) => mark === "line") ? (...ends) => ends : withMargin);
}

/**
 * @param {ChartPanel} panel
 * @param {Drawn[]} bars
 */
function yAxis({ y }, bars) {
  if (!bars.length) return axisOf(y, withMargin);
  if (y.log) return axisOf(y, (least, most) => [Math.ceil(least) - 1, most + 0.15 * (most - least)]);
  // Bars stand on zero, with room for their numbers.
  const [least, most] = [Math.min(0, y.extent[0]), Math.max(0, y.extent[1])];
  const room = 0.13 * (most - least);
  return axisOf({ ...y, extent: [least, most || Number(!least)] }, (low, high) => [
    low && low - room,
    high && high + room,
  ]);
}

const writtenHeight = (/** @type {number} */ height) => grouped(usual(height));

/**
 * Several series stand side by side.
 * @param {Drawn[]} series
 * @param {number} spacing
 * @param {boolean} labelled
 * @returns {Bar[]}
 */
function barsOf(series, spacing, labelled) {
  const width = (BAR_FILL * spacing) / series.length;
  return series.flatMap(({ points, tone, heights }, place) =>
    points.map(([x, y], index) => {
      const height = heights?.[index];
      const label = labelled && typeof height === "number" ? writtenHeight(height) : undefined;
      return { x: x + (place - (series.length - 1) / 2) * width, y, width, tone, label };
    }),
  );
}

/** The charts whose bars are too narrow for their heights. Any state counts, so that the layout holds still. */
const crowdedCharts = memo((/** @type {Table} */ { panels }) => {
  const crowded = panels.filter((panel) => {
    const heights = panel.kind === "chart" ? panel.series.flatMap((one) => one.heights ?? []) : [];
    return heights.some((height) => writtenHeight(height ?? 0).length * heights.length > LETTERS_ACROSS);
  });
  return new Set(crowded.map(({ name }) => name));
});

/**
 * Whether these lines can be named at their ends.
 * @param {Drawn[]} lines
 */
function namesFit(lines) {
  const names = lines.map(({ label }) => label).filter(Boolean);
  return names.length <= TONES.length && names.every((name) => name.length <= LETTERS_ACROSS);
}

/**
 * @param {Drawn[]} series
 * @param {(series: Drawn) => Dot["shape"]} shapeOf
 */
function keyOf(series, shapeOf) {
  return series.map((one) => {
    const { label, tone, mark } = one;
    if (mark !== "line") return { label, tone, shape: mark === "bars" ? SHAPES[1] : shapeOf(one) };
    const stroke = html`<path class="line ${tone}" d="M0 6h28"/>`;
    return { label, sign: html`<svg class="stroke" viewBox="0 0 28 12">${stroke}</svg>` };
  });
}

/**
 * @param {ChartPanel} panel
 * @param {Drawn} series
 * @param {Text} text
 */
function seriesInWords(panel, { label, ends, heights, points }, text) {
  const name = label || panel.y.label || text("values");
  if (heights) {
    const bars = points.flatMap(([x], index) => {
      const [place, height] = [panel.x.categories?.[x] ?? usual(x), heights[index]];
      return height === null ? [] : `${place}:` + ` ${writtenHeight(height)}`.replaceAll(" ", "\u00a0");
    });
    return `${name} – ${bars.join("; ")}.`;
  }
  const [least, most] = ends.length ? writtenEnds(ends) : [];
  return least ? text("from_to", { name, least, most }) : "";
}

/**
 * @param {ChartPanel} panel
 * @param {Table} table
 * @param {Text} text
 */
export function chartPanel(panel, table, text) {
  const series = drawnSeries(panel, table);
  const marked = (/** @type {Series["mark"]} */ kind) => series.filter(({ mark }) => mark === kind);
  const [lines, bars, scatters] = [marked("line"), marked("bars"), marked("points")];
  const shapeOf = (/** @type {Drawn} */ one) => SHAPES[scatters.indexOf(one) % SHAPES.length];
  const spacing = barSpacing(bars);
  const arrays = panel.series.flatMap(({ x, y }) => [table.arrays[x], table.arrays[y]]);
  const gaps = gapsInWords(arrays, text);
  const inWords = (/** @type {Drawn} */ one) => seriesInWords(panel, one, text);
  const summary = [...series.map(inWords), gaps].join(" ").trim();
  const areLinesNamed = !panel.key && namesFit(lines);
  /** @param {Drawn} one Clouds of points and bars always need the key. */
  const isNamedInPlace = ({ mark, points }) =>
    mark === "line" ? areLinesNamed : mark === "points" && points.length === 1 && !panel.key;
  const keyed = series.filter((one) => one.label && !isNamedInPlace(one));
  const isCrowded = crowdedCharts(table).has(panel.name);
  const listed = isCrowded ? bars.filter(({ heights }) => heights) : [];
  const heights = listed.map((one) => html`<p class="remark bar-heights">${inWords(one)}</p>`);
  const drawing = chart({
    label: summary,
    x: xAxis(panel, series, spacing),
    y: yAxis(panel, bars),
    cut: true,
    lines: areLinesNamed ? lines : lines.map((line) => ({ ...line, label: "" })),
    bars: barsOf(bars, spacing, !isCrowded),
    dots: scatters.flatMap((one) => {
      const [shape, label] = [shapeOf(one), isNamedInPlace(one) ? one.label : undefined];
      return one.points.map(([x, y]) => ({ x, y, tone: one.tone, shape, label }));
    }),
    key: keyOf(keyed, shapeOf),
  });
  return { drawing: html`${drawing}${heights}${gapNote(gaps)}`, summary };
}

/**
 * A chart's marks alone, in bold strokes on a square.
 * @param {ChartPanel} panel
 * @param {Table} table
 */
export function chartCover(panel, table) {
  const series = drawnSeries(panel, table);
  const bars = series.filter(({ mark }) => mark === "bars");
  const spacing = barSpacing(bars);
  const [xScale, yScale] = [xAxis(panel, series, spacing), yAxis(panel, bars)];
  const place = (/** @type {number[]} */ [x, y]) =>
    [along(xScale, x), 100 - along(yScale, y)].map((share) => clamp(share, -50, 150).toFixed(1)).join(" ");
  const foot = clamp(100 - along(yScale, 0), 0, 100).toFixed(1);

  const paths = series.map(({ mark, points, tone }) => {
    const every = Math.ceil(points.length / MOST_COVER_POINTS);
    const kept = points.filter((point, index) => index % every === 0 && point.every(Number.isFinite));
    const places = kept.map(place);
    const { outline, width, cap } = {
      line: { outline: `M${places.join("L")}`, width: 2.5, cap: "round" },
      points: { outline: `M${places.join("h0M")}h0`, width: places.length > 1 ? 3 : 9, cap: "round" },
      bars: { outline: `M${places.join(`V${foot}M`)}V${foot}`, width: 70 / points.length, cap: "butt" },
    }[mark];
    const colour = `var(--${COVER_COLOURS[tone] ?? "edge"})`;
    const pen = html`stroke="${colour}" stroke-width="${width}" stroke-linecap="${cap}"`;
    return places.length > 0 && html`<path d="${outline}" ${pen}/>`;
  });
  return html`<svg viewBox="-14 -14 128 128" fill="none" stroke-linejoin="round">${paths}</svg>`;
}
