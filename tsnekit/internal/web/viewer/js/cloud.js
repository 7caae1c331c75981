/** @import { Cloud, Hit, Stack, Theme } from "./types" */
/** @import { Filter } from "./filter.js" */
/** @import { Camera, Frame } from "./frame.js" */
/** @import { Painter } from "./paint.js" */
import { clamp } from "./dom.js";
import { arrayOf } from "./packed.js";
import { projection } from "./projection.js";
import { describing, entryOf, nameOf, stacksByRow, styleOf, titleOf } from "./rows.js";
import { HOVER_REACH, textSeries } from "./series.js";

/** A search that finds no more rows than this rings and names them, and leaves the others as they are. */
const MOST_RINGS = 30;
const MOST_NAMES = 300;
const MOST_STACKS = 2000;
/** The side, in pixels, of the plot for which a cloud's radius is meant. */
const REFERENCE_SIDE = 450;
const OPACITY = 0.85;

/** The states of a point. */
export const [HIDDEN, DIMMED, BRIGHT] = [0, 1, 2];

/**
 * Returns the rows in an order in which no class covers the others just because its rows come last.
 * @param {number} count
 */
function interleaved(count) {
  const passes = 61;
  const order = new Int32Array(count);
  let next = 0;
  for (let first = 0; first < passes; first++) {
    for (let row = first; row < count; row += passes) order[next++] = row;
  }
  return order;
}

/**
 * Sorts rows by their layer, from 0 to 255, and otherwise keeps their order. It is a counting sort.
 * @param {Int32Array} rows
 * @param {Uint8Array} layers
 */
function sortedByLayer(rows, layers) {
  const starts = new Int32Array(257);
  for (let row = 0; row < layers.length; row++) starts[layers[row] + 1]++;
  for (let layer = 0; layer < 256; layer++) starts[layer + 1] += starts[layer];
  const sorted = new Int32Array(rows.length);
  for (let k = 0; k < rows.length; k++) sorted[starts[layers[rows[k]]]++] = rows[k];
  return sorted;
}

/** The points of a map as they are seen in one drawing: their pixels, their states and their order. */
export class CloudLayer {
  /**
   * @param {Cloud} cloud
   * @param {Frame} frame
   * @param {Camera} camera
   * @param {Filter} [filter] without one, all points are bright
   */
  constructor(cloud, frame, camera, filter) {
    const count = cloud.x.length;
    this.cloud = cloud;
    this.frame = frame;
    this.colouring = filter?.colouringOf(cloud) ?? cloud.colourings[cloud.colourBy];
    this.codes = this.colouring.codes && arrayOf(this.colouring.codes);
    this.project = cloud.box && projection(cloud.box, camera);
    const size = clamp((frame.width + frame.height) / 2 / REFERENCE_SIDE, 0.55, 1.25);
    const fitted = cloud.radius * (cloud.fixedRadius ? 1 : size);
    this.radius = Math.min(fitted * camera.zoom ** 0.45, Math.max(fitted, 4.5));

    this.xs = new Float32Array(count);
    this.ys = new Float32Array(count);
    this.states = new Uint8Array(count).fill(BRIGHT);
    /** @type {number[]} */
    this.ringed = [];
    /** The rows from the first drawn to the last. */
    this.order = interleaved(count);
    this.place();
    if (filter) this.shade(filter);
    this.stacks = this.stacksInSight();
  }

  place() {
    const { xs, ys, project, frame, codes } = this;
    const { x, y, z } = this.cloud;
    const across = (frame.x.end - frame.x.start) / (frame.x.max - frame.x.min);
    const up = (frame.y.end - frame.y.start) / (frame.y.max - frame.y.min);
    const [left, bottom] = [frame.x.start, frame.y.start];
    const [xMin, yMin] = [frame.x.min, frame.y.min];
    if (project && z) {
      const nearness = new Uint8Array(xs.length);
      const layers = 110 / frame.x.option.max;
      for (let row = 0; row < xs.length; row++) {
        const seen = project(x[row], y[row], z[row]);
        xs[row] = left + (seen[0] - xMin) * across;
        ys[row] = bottom + (seen[1] - yMin) * up;
        nearness[row] = 128 + seen[2] * layers;
      }
      this.order = sortedByLayer(this.order, nearness);
      return;
    }
    for (let row = 0; row < xs.length; row++) {
      xs[row] = left + (x[row] - xMin) * across;
      ys[row] = bottom + (y[row] - yMin) * up;
    }
    if (codes && this.colouring.gaps) {
      // The rows without a number go underneath.
      const gap = this.colouring.styles.length - 1;
      this.order = sortedByLayer(this.order, new Uint8Array(xs.length).map((_, row) => Number(codes[row] !== gap)));
    }
  }

  /**
   * Dims the points outside the selection, or outside the class that the reader points at, and puts them underneath.
   * @param {Filter} filter
   */
  shade({ exploration, focus }) {
    const { states, codes, cloud, colouring } = this;
    const selection = exploration.selectionOf(cloud);
    if (selection?.searched && selection.rows.length <= MOST_RINGS) this.ringed = [...selection.rows];
    const focusName = focus === undefined ? undefined : colouring.classes?.at(focus);
    if (codes && focusName !== undefined && !exploration.hiddenIn(colouring.name).has(focusName)) {
      for (let row = 0; row < states.length; row++) states[row] = codes[row] === focus ? BRIGHT : DIMMED;
    } else if (selection && this.ringed.length === 0) {
      states.fill(DIMMED);
      for (let k = 0; k < selection.rows.length; k++) states[selection.rows[k]] = BRIGHT;
    }
    const hidden = exploration.hiddenRows(cloud) ?? [];
    for (let row = 0; row < hidden.length; row++) {
      if (hidden[row]) states[row] = HIDDEN;
    }
    for (const row of this.ringed) states[row] = BRIGHT;
    if (states.includes(DIMMED)) this.order = sortedByLayer(this.order, states);
  }

  /**
   * Returns the largest stacks in the frame, each with its rows that are not hidden and the radius of its dot.
   * @returns {(Stack & {radius: number})[]}
   */
  stacksInSight() {
    const stacks = [];
    for (const stack of this.cloud.stacks ?? []) {
      if (stacks.length === MOST_STACKS) break;
      const rows = this.inFrame(stack.rows[0]) ? stack.rows.filter((row) => this.states[row] !== HIDDEN) : [];
      if (rows.length < 2) continue;
      const radius = this.radius * Math.min(stack.scale, Math.sqrt(rows.length));
      stacks.push({ ...stack, rows, radius, label: stack.label && `×${rows.length}` });
    }
    return stacks;
  }

  /** @param {number} row */
  inFrame(row) {
    return this.frame.holds(this.xs[row], this.ys[row]);
  }

  /**
   * @param {number} row
   * @param {Theme} theme
   */
  colourOf(row, theme) {
    return this.states[row] === DIMMED ? theme.dimInk : styleOf(this.colouring, row).colour;
  }

  /**
   * @param {Painter} painter
   * @param {Theme} theme
   */
  paint(painter, theme) {
    const { xs, ys, states, order, codes } = this;
    const { styles } = this.colouring;
    const { left, top } = this.frame;
    const pixelRatio = painter.cover(this.frame, order.length);
    const dimmed = styles.length;
    painter.begin([...styles, { colour: theme.dimInk, shape: "circle" }], this.radius * pixelRatio);
    for (let k = 0; k < order.length; k++) {
      const row = order[k];
      if (states[row] === HIDDEN) continue;
      const style = states[row] === DIMMED ? dimmed : codes ? codes[row] % styles.length : 0;
      painter.stamp((xs[row] - left) * pixelRatio, (ys[row] - top) * pixelRatio, style, OPACITY);
    }
    painter.finish();
  }

  /**
   * Returns where a row is, in the units of the axes.
   * @param {number} row
   */
  seen(row) {
    const { x, y, z } = this.cloud;
    return this.project && z ? [...this.project(x[row], y[row], z[row]).subarray(0, 2)] : [x[row], y[row]];
  }

  /** @param {Theme} theme */
  echartsSeries(theme) {
    const { cloud, frame, ringed } = this;
    // Numbers have no names, so a map that they colour is named by its first colouring.
    const { anchors = [], classes = [] } = this.colouring.classes ? this.colouring : cloud.colourings[0];
    const inSight = (/** @type {number} */ row) => this.states[row] !== HIDDEN && this.inFrame(row);
    const named = cloud.named ? [...anchors.keys()].filter((code) => inSight(anchors[code])).slice(0, MOST_NAMES) : [];
    const halo = { color: theme.ink, textBorderColor: theme.paper, textBorderWidth: 3, fontWeight: "bold" };
    /** @type {(rows: number[], texts: string[], look: object) => object} */
    const written = (rows, texts, look) =>
      textSeries(rows.map((row) => this.seen(row)), texts, { ...halo, ...look }, frame);
    return [
      ...this.symbols(theme),
      written(named.map((code) => anchors[code]), named.map((code) => classes.at(code) ?? ""), { fontSize: 13 }),
      {
        ...written(ringed, ringed.map((row) => nameOf(cloud, row)), { position: "top" }),
        symbolSize: 2 * this.radius + 10,
        itemStyle: { color: "transparent", borderColor: theme.ink, borderWidth: 2, opacity: 1 },
      },
    ];
  }

  /**
   * Returns the go-echarts series of a small map, with each point as the reader has chosen to see it.
   * @param {Theme} theme
   */
  symbols(theme) {
    const { cloud, colouring } = this;
    const recoloured = colouring !== cloud.colourings[cloud.colourBy];
    return (cloud.series ?? []).map(({ rows, ...series }) => ({
      ...series,
      z: 3,
      symbolSize: (series.symbolSize * this.radius) / cloud.radius,
      data: rows.filter((row) => this.states[row] !== HIDDEN).map((row) => ({
        value: this.seen(row),
        itemStyle: { color: this.colourOf(row, theme) },
        ...(recoloured && { symbol: styleOf(colouring, row).shape }),
      })),
    }));
  }

  /**
   * Returns what is known of the point at a place in the stage, or of the nearest within reach.
   * @param {number} x
   * @param {number} y
   */
  hit(x, y) {
    const { xs, ys } = this;
    const stack = this.stacks.findLast(({ rows, radius }) => Math.hypot(xs[rows[0]] - x, ys[rows[0]] - y) <= radius);
    const row = stack?.rows[0] ?? (this.project && this.foremost(x, y)) ?? this.nearest(x, y);
    return row === undefined ? undefined : this.about(row);
  }

  /**
   * Returns the last drawn of the points that cover a place. In 3-D, the nearest may be far behind it.
   * @param {number} x
   * @param {number} y
   */
  foremost(x, y) {
    const { xs, ys, states } = this;
    // The painter centres a point on the pixel in which it lies.
    const apart = (/** @type {number} */ a, /** @type {number} */ b) => Math.floor(a) - Math.floor(b);
    const covers = (/** @type {number} */ row) => apart(xs[row], x) ** 2 + apart(ys[row], y) ** 2 <= this.radius ** 2;
    return this.order.findLast((row) => covers(row) && states[row] !== HIDDEN);
  }

  /**
   * Returns the nearest point within reach. A dimmed one counts as a little further off than it is.
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    const { xs, ys, states } = this;
    const handicap = (this.radius + 2) ** 2;
    let nearest;
    let least = HOVER_REACH ** 2;
    for (let row = 0; row < xs.length; row++) {
      const squared = (xs[row] - x) ** 2 + (ys[row] - y) ** 2 + (states[row] === DIMMED ? handicap : 0);
      if (squared < least && states[row] !== HIDDEN) {
        nearest = row;
        least = squared;
      }
    }
    return nearest;
  }

  /**
   * Returns the rows at a row's place that are not hidden.
   * @param {number} row
   */
  rowsAt(row) {
    return stacksByRow(this.cloud).get(row)?.rows.filter((other) => this.states[other] !== HIDDEN) ?? [row];
  }

  /**
   * @param {number} row
   * @returns {Hit}
   */
  about(row) {
    /** @type {Hit["facts"]} */
    const facts = describing(this.cloud, this.colouring).map((column) => [column.name, entryOf(column, row)]);
    const title = titleOf(this.cloud, row);
    return { row, x: this.xs[row], y: this.ys[row], title, facts, stacked: this.rowsAt(row).length };
  }
}
