/** The layers from top to bottom, joined as the data flows, with blocks that open. */

import { sameSpot } from "#figures/network/choosing.js";
import { mosaic, mosaicLayout } from "#figures/network/mosaic.js";
import { setting, totalOf } from "#figures/network/readouts.js";
import { everyEntry } from "#figures/network/scene.js";
import { layoutOf, mapsIn } from "#figures/network/stages.js";
import { scaleFor } from "#figures/network/colours.js";
import { grouped } from "#lib/format.js";
import { html, pixels, value } from "#lib/markup.js";
import { heading } from "#lib/panel.js";

/** @import { Entry, Scene, Stage } from "#figures/network/types.js" */
/** @import { Graph, Node } from "#lib/network/types.js" */
/** @import { Content, Figure, Raster, Text } from "#lib/types.js" */

/** @typedef {{entry: Entry, label: string, depth: number, isOpen: boolean, positions: number[]}} Row */

// In the drawing's units, which are pixels at the usual size of type.
const ROW_HEIGHT = 24;
const SPINE = 32;
const LANE_WIDTH = 8;

/** @type {(entry: Entry) => number[]} */
const positionsIn = ({ parts, position }) => parts?.flatMap(positionsIn) ?? [position];

/** @type {(nodes: Node[]) => number} */
export const weightsIn = (nodes) => totalOf(nodes.map(({ parameters }) => parameters));

/** @type {(node: Node) => string} */
export const shapeOf = ({ shape, full_shape: full = shape }) =>
  (full.length > 1 && full[0] === 1 ? full.slice(1) : full).join("×");

/** @type {(node: Node, text: Text) => string} */
export function fieldOf({ field }, text) {
  if (!field) return "–";
  return field === "all" ? text("all") : [...new Set(field.size)].join("×");
}

/** @type {(name: string, graph: Graph) => string | undefined} Its module's class, if it is a module. */
export const classOf = (name, { modules }) =>
  Object.hasOwn(modules, name.split("@")[0]) ? modules[name.split("@")[0]] : undefined;

/**
 * A block is open if the reader has opened it, or else if the chosen layer is inside.
 * @param {Entry[]} entries
 * @param {Scene} scene
 * @returns {Row[]}
 */
function rowsOf(entries, scene, depth = 0, prefix = "") {
  return entries.flatMap((entry) => {
    const { name, parts = [] } = entry;
    const isOpen =
      scene.local.folds?.get(name) ?? everyEntry(parts).some((part) => part.name === scene.state.layer);
    const label = prefix ? name.replace(prefix, "").replace(`…${prefix}`, "…") : name;
    const row = { entry, label, depth, isOpen, positions: positionsIn(entry) };
    if (!isOpen) return [row];
    return [row, ...rowsOf(parts, scene, depth + 1, name.includes("…") ? prefix : `${name.split("@")[0]}.`)];
  });
}

/**
 * A line from each layer to the next, and an arc in a lane of its own for each that is used further on.
 * @param {Row[]} rows
 * @param {Node[]} nodes
 */
function connections(rows, nodes) {
  const closed = rows.flatMap((row, index) => (row.isOpen ? [] : [index]));
  const rowAt = new Map(
    closed.flatMap((index) => rows[index].positions.map((position) => [position, index])),
  );
  const y = (/** @type {number} */ row) => (row + 0.5) * ROW_HEIGHT;
  /** @type {Map<number, Set<number>>} The rows that each row skips to. */
  const skips = new Map();
  const lines = new Set();
  for (const [position, to] of rowAt) {
    for (const from of nodes[position].inputs.map((input) => rowAt.get(input) ?? to)) {
      if (closed[closed.indexOf(to) - 1] === from) lines.add(`M${SPINE} ${y(from)}V${y(to)}`);
      else if (from !== to) skips.set(from, (skips.get(from) ?? new Set()).add(to));
    }
  }
  const arcs = [...skips].map(([from, targets]) => ({ from, targets, end: Math.max(...targets), lane: 0 }));
  arcs.sort((a, b) => a.end - a.from - (b.end - b.from));
  arcs.forEach((arc, index) => {
    const crossed = arcs.slice(0, index).filter(({ from, end }) => from < arc.end && arc.from < end);
    do arc.lane++;
    while (crossed.some(({ lane }) => lane === arc.lane));
  });
  const width = Math.min(LANE_WIDTH, 22 / Math.max(...arcs.map(({ lane }) => lane)));
  const curves = arcs.flatMap(({ from, targets, lane }) => {
    const x = (SPINE - 8 - lane * width).toFixed(1);
    const start = `M${SPINE} ${y(from)}Q${x} ${y(from)} ${x} ${y(from + 0.6)}`;
    return [...targets].map((to) => `${start}V${y(to - 0.6)}Q${x} ${y(to)} ${SPINE} ${y(to)}`);
  });
  const marks = closed.map((index) => {
    const { entry, positions } = rows[index];
    const joins = positions.some(
      (at) => new Set(nodes[at].inputs.filter((input) => rowAt.has(input))).size > 1,
    );
    const look = weightsIn(positions.map((position) => nodes[position])) ? "weighted" : "";
    if (!entry.parts)
      return html`<circle cx="${SPINE}" cy="${y(index)}" r="4" class="${joins ? "join" : look}"/>`;
    if (joins) curves.push(`M${SPINE} ${y(index) - 10}c-17 0-17 20 0 20`);
    return html`<rect x="${SPINE - 5}" y="${y(index) - 6}" width="10" height="12" rx="2" class="${look}"/>`;
  });
  return html`<svg viewBox="0 0 40 ${rows.length * ROW_HEIGHT}" aria-hidden="true"><path d="${[...lines].join("")}"/>
    <path class="skip" d="${curves.join("")}"/>${marks}</svg>`;
}

/** A layer's first maps, or the first numbers of a vector as stripes. */
const glimpse = (/** @type {Stage} */ stage) => {
  const isVector = stage.rows * stage.columns === 1;
  const maps = mapsIn(stage, 0, isVector ? 21 : 3);
  const width = isVector ? Math.floor(63 / maps.length) - 1 : 20;
  return mosaic(maps, scaleFor(maps), mosaicLayout(maps.length, Math.floor(63 / (width + 1)), 20, width));
};

/** @type {WeakMap<Stage, Raster>} */
const glimpses = new WeakMap();

/**
 * The chosen pixel goes along to a layer with the same channels.
 * @param {Entry} entry
 * @param {Scene} scene
 */
export function movedTo({ name, position }, { table, stage, choice }) {
  const node = table.graph.nodes[position];
  const [count, rows, columns] = layoutOf(node).shape;
  const follows = count === stage.count && String(node.channels) === String(stage.node.channels);
  const pixel = follows
    ? { channel: stage.numberOf(choice.channel), ...sameSpot(choice, stage, { rows, columns }) }
    : { channel: -1, row: -1, column: -1 };
  return { layer: name, ...pixel, source: -1 };
}

/**
 * A long first word, as in `features.denseblock1`, is the first to be cut short. A run says it only once.
 * @param {string} label
 */
function labelParts(label) {
  const [start = ""] = /^[a-z_]{6,}\./i.exec(label) ?? [];
  const rest = label.slice(start.length).replace(`…${start}`, "…");
  return html`${start && html`<span class="network-start">${start}</span>`}<span>${rest}</span>`;
}

/**
 * @param {Row} row
 * @param {Scene} scene
 * @returns {Content}
 */
function rowButton({ entry, label, depth, isOpen, positions }, scene) {
  const { table, stage, reading, text } = scene;
  const { name, position, parts } = entry;
  const { nodes } = table.graph;
  const weights = weightsIn(positions.map((at) => nodes[at]));
  const kind = classOf(name, table.graph) ?? (parts && text("layer_count", { count: positions.length }));
  const own = reading.stageAt(position);
  const picture = glimpses.get(own) ?? glimpse(own);
  glimpses.set(own, picture);
  const cells = [
    html`<span title="${name}" style="--depth:${depth}"><b>${labelParts(label)}</b> <span>${kind}</span></span>`,
    html`<span class="network-glimpse">${!isOpen && pixels(picture)}</span>`,
    value(`shape-${name}`, shapeOf(nodes[position])),
    value(`weights-${name}`, weights ? grouped(weights) : ""),
    value(`field-${name}`, fieldOf(nodes[position], text)),
  ];
  const isChosen = !isOpen && positions.includes(stage.position);
  return html`<button ${setting("node", name, movedTo(entry, scene), isChosen)}
    ${parts && html`aria-expanded="${String(isOpen)}"`}>${cells}</button>`;
}

/** @param {Scene} scene */
export function architecturePanel(scene) {
  const { table, text } = scene;
  const { nodes } = table.graph;
  const rows = rowsOf(table.outline, scene);
  const count = grouped(weightsIn(nodes));
  const titles = ["layer", "", "shape", "class_weights", "field"].map(
    (key) => html`<span>${key && text(key)}</span>`,
  );
  const drawing = html`${heading(text("tab_layers"), text.html("weights", { count: value("weights", count) }))}
    <div class="network-rows"><p title="${text("field_meaning")}">${titles}</p>
    ${connections(rows, nodes)}${rows.map((row) => rowButton(row, scene))}</div>`;
  return { drawing };
}

/** @param {Figure} figure */
export function onFolding(figure) {
  // On the way down, before the click changes the state. Every other block then stays as it is.
  const noteFolds = (/** @type {Event} */ { target }) => {
    const pressed = /** @type {Element} */ (target).closest('[name="node"]');
    if (!pressed) return;
    figure.local.folds = new Map(
      [...figure.root.querySelectorAll("[aria-expanded]")].map((block) => [
        block.getAttribute("value"),
        (block.ariaExpanded === "true") !== (block === pressed),
      ]),
    );
  };
  figure.root.addEventListener("click", noteFolds, true);

  let shown = "";
  const scrollToChosen = () => {
    const { layer } = figure.state;
    const row = figure.root.querySelector(`[name="node"][value="${CSS.escape(layer)}"]`);
    if (layer === shown || !(row instanceof HTMLElement) || !row.parentElement) return;
    shown = layer;
    const list = row.parentElement;
    const last = row.ariaExpanded === "true" ? row.offsetTop + 8 * row.offsetHeight : row.offsetTop;
    const least = last + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), row.offsetTop - row.offsetHeight);
  };
  figure.root.addEventListener("figurechange", scrollToChosen);
  scrollToChosen();
}
