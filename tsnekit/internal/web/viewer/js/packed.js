/** @import { Cloud, Figure, Numbers, Packed, Texts } from "./types" */
// Reads the long lists of a figure, which package web's packer writes. None is decoded before it is used.

/** A list of numbers in base64. */
export class PackedNumbers {
  /**
   * @param {Packed} packed
   * @param {() => string} read
   */
  constructor({ kind, width = 1 }, read) {
    this.kind = kind;
    this.width = width;
    this.read = read;
    /** @type {ArrayLike<number> | undefined} */
    this.decoded = undefined;
  }

  /** Returns all the numbers. */
  all() {
    this.decoded ??= this.decode(atob(this.read()));
    return this.decoded;
  }

  /**
   * Returns some of the numbers, without decoding the rest.
   * @param {number} from
   * @param {number} to
   */
  slice(from, to) {
    // Four characters of base64 hold three bytes.
    const first = from * this.width;
    const end = to * this.width;
    const bytes = atob(this.read().slice(4 * Math.floor(first / 3), 4 * Math.ceil(end / 3)));
    return this.decode(bytes.slice(first % 3, (first % 3) + end - first));
  }

  /** @param {number} index */
  at(index) {
    return this.decoded ? this.decoded[index] : this.slice(index, index + 1)[0];
  }

  /** @param {string} bytes one in each character */
  decode(bytes) {
    const { kind, width } = this;
    const count = bytes.length / width;
    const Whole = width === 1 ? Uint8Array : Uint32Array;
    const numbers = new (kind === "float64" ? Float64Array : kind === "float32" ? Float32Array : Whole)(count);
    const size = numbers.BYTES_PER_ELEMENT;
    const memory = new Uint8Array(numbers.buffer);
    // A narrow whole number lacks its high bytes, and a narrow float its low ones.
    const first = kind === "whole" ? 0 : size - width;
    // The long loop is the inner one, which is quicker.
    for (let k = 0; k < width; k++) {
      for (let i = 0; i < count; i++) memory[i * size + first + k] = bytes.charCodeAt(i * width + k);
    }
    return numbers;
  }
}

/** A list of texts, joined in one string. */
export class PackedTexts {
  /**
   * @param {Packed} packed
   * @param {() => string} read
   * @param {PackedNumbers} lengths
   */
  constructor(packed, read, lengths) {
    this.packed = packed;
    this.read = read;
    this.lengths = lengths;
    /** @type {Uint32Array | undefined} */
    this.found = undefined;
  }

  /** The place of each text in the string, and then the end of the last. */
  get starts() {
    if (!this.found) {
      const lengths = this.lengths.all();
      const starts = new Uint32Array(lengths.length + 1);
      for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
      this.found = starts;
    }
    return this.found;
  }

  get length() {
    return this.starts.length - 1;
  }

  /** @param {number} index */
  at(index) {
    return this.read().slice(this.starts[index], this.starts[index + 1]);
  }

  *[Symbol.iterator]() {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** Tells one list of a figure from another, at no cost. */
  toJSON() {
    return this.packed;
  }
}

/**
 * Returns a list's numbers in an array.
 * @param {Numbers} list
 * @returns {ArrayLike<number>}
 */
export function arrayOf(list) {
  return list instanceof PackedNumbers ? list.all() : list;
}

/**
 * Returns a copy of a figure in which each packed list can be read.
 * @param {Figure} figure
 * @param {(list: number) => string} read returns one of the figure's lists
 * @returns {Figure}
 */
export function unpack(figure, read) {
  /** @type {Map<string, unknown>} the maps of a grid share their lists */
  const opened = new Map();

  /** @param {Packed} packed */
  const openList = (packed) => {
    const text = () => read(packed.list);
    if (packed.kind === "json") return JSON.parse(text());
    if (packed.kind === "text") return new PackedTexts(packed, text, open(packed.lengths));
    return new PackedNumbers(packed, text);
  };

  /** @type {(value: any) => any} */
  const open = (value) => {
    if (value?.list === undefined) return value;
    const key = JSON.stringify(value);
    if (!opened.has(key)) opened.set(key, openList(value));
    return opened.get(key);
  };

  /** @type {(object: any) => any} */
  const openFields = (object) =>
    object && Object.fromEntries(Object.entries(object).map(([name, value]) => [name, open(value)]));

  /** @type {(cloud: Cloud) => Cloud} */
  const openCloud = (cloud) => ({
    ...openFields(cloud),
    x: arrayOf(open(cloud.x)),
    y: arrayOf(open(cloud.y)),
    z: cloud.z && arrayOf(open(cloud.z)),
    colourings: cloud.colourings.map(openFields),
    neighbours: openFields(cloud.neighbours),
    pictures: openFields(cloud.pictures),
    backdrop: cloud.backdrop && openCloud(cloud.backdrop),
  });

  /** @type {(part: Figure) => Figure} */
  const openFigure = (part) => ({
    ...part,
    panel: part.panel?.cloud ? { ...part.panel, cloud: openCloud(part.panel.cloud) } : part.panel,
    grid: part.grid?.map(openFigure),
    frames: part.frames?.map(openFigure),
  });
  return openFigure(figure);
}

/**
 * Returns which texts hold the query, in either case.
 * @param {Texts} texts
 * @param {string} query
 */
export function matching(texts, query) {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  if (Array.isArray(texts)) return Uint8Array.from(texts, (text) => Number(text.search(pattern) >= 0));

  // One scan of the joined string is many times quicker than a search of each text.
  const { starts } = texts;
  const joined = texts.read();
  const matches = new Uint8Array(texts.length);
  let index = 0;
  while (pattern.test(joined)) {
    const start = pattern.lastIndex - query.length;
    while (starts[index + 1] <= start) index++;
    // A match that runs on into the next text does not count.
    matches[index] = Number(pattern.lastIndex <= starts[index + 1]);
    pattern.lastIndex = starts[index + 1];
  }
  return matches;
}
