/** @import { Cloud, ContrastExports, Numbers } from "./types" */
// Asks Go's package contrast, compiled to WebAssembly, what sets a selection apart. This only moves numbers.
import { PackedNumbers, arrayOf } from "./packed.js";

/** The bytes of a page of WebAssembly's memory. The first is Go's stack. */
const PAGE = 65536;
/** The bytes of Go's contrast.Moments and contrast.Contrast, whose fields each take 8. */
const MOMENTS_SIZE = 24;
const CONTRAST_SIZE = 32;

/** @type {ContrastExports | undefined} Every figure carries the same module, so one instance serves them all. */
let instance;

/** @type {WeakMap<Numbers, Uint8Array>} the moments of each column that has been seen */
const knownMoments = new WeakMap();

/**
 * Returns the module's exports, or undefined if the browser or the page's host forbids WebAssembly.
 * @param {PackedNumbers} code
 */
function instantiate(code) {
  try {
    instance ??= /** @type {ContrastExports} */ (/** @type {unknown} */ (
      new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(code.all()))).exports));
  } catch {
    return undefined;
  }
  return instance;
}

/** The module's memory, laid out for one column at a time. It holds nothing from one use to the next. */
class Workspace {
  /**
   * @param {ContrastExports} go
   * @param {Cloud} cloud
   */
  constructor(go, cloud) {
    this.go = go;
    this.n = cloud.x.length;
    // These are addresses. The widest numbers come first, so that all are aligned.
    this.moments = PAGE;
    this.contrasts = this.moments + MOMENTS_SIZE;
    this.values = this.contrasts + CONTRAST_SIZE * cloud.colourings.length;
    this.rows = this.values + 8 * this.n;
    this.selected = this.rows + 4 * this.n;
    const lacking = this.selected + this.n - go.memory.buffer.byteLength;
    if (lacking > 0) go.memory.grow(Math.ceil(lacking / PAGE));
    this.buffer = go.memory.buffer;
  }

  /**
   * Puts a column and its moments in place.
   * @param {Numbers} list
   */
  load(list) {
    const numbers = Array.isArray(list) ? list.map((number) => number ?? NaN) : arrayOf(list);
    new Float64Array(this.buffer, this.values, this.n).set(numbers);
    const moments = new Uint8Array(this.buffer, this.moments, MOMENTS_SIZE);
    const known = knownMoments.get(list);
    if (known) return moments.set(known);
    this.go.momentsOf(this.moments, this.values, this.n);
    knownMoments.set(list, moments.slice());
  }

  /**
   * Puts a selection in place, and returns its size.
   * @param {Int32Array} rows
   */
  select(rows) {
    const selected = new Uint8Array(this.buffer, this.selected, this.n).fill(0);
    for (let k = 0; k < rows.length; k++) selected[rows[k]] = 1;
    return this.go.split(this.rows, this.selected, this.n);
  }
}

/**
 * Decodes the maps' packed columns and finds their moments, one in each step, ahead of the first selection.
 * @param {Cloud[]} clouds
 */
export function* prepareContrasts(clouds) {
  for (const cloud of clouds) {
    for (const { values } of cloud.colourings) {
      if (!(values instanceof PackedNumbers) || knownMoments.has(values)) continue;
      const go = cloud.contrastModule && instantiate(cloud.contrastModule);
      if (!go) return;
      new Workspace(go, cloud).load(values);
      yield;
    }
  }
}

/**
 * Returns the columns that stand out most in the given rows, or undefined if WebAssembly cannot run.
 * @param {Cloud} cloud
 * @param {Int32Array} rows
 * @param {number} most
 */
export function contrasts(cloud, rows, most) {
  if (!cloud.contrastModule) return [];
  const go = instantiate(cloud.contrastModule);
  if (!go) return undefined;
  const space = new Workspace(go, cloud);
  const address = (/** @type {number} */ k) => space.contrasts + k * CONTRAST_SIZE;
  const count = space.select(rows);
  let found = 0;
  for (const [feature, { values }] of cloud.colourings.entries()) {
    if (!values) continue;
    space.load(values);
    if (go.of(address(found), space.moments, space.values, space.rows, feature, count, space.n)) found++;
  }
  go.sort(space.contrasts, found);
  return Array.from({ length: Math.min(found, most) }, (_, k) => {
    const [feature] = new Int32Array(space.buffer, address(k), 1);
    const [, score, inside, outside] = new Float64Array(space.buffer, address(k), 4);
    return { column: cloud.colourings[feature], score, inside, outside };
  });
}
