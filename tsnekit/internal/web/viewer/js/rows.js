/** @import { Cloud, Colouring, Neighbour, Stack, Style } from "./types" */
// What a map knows of its rows.
import { formatNumber, remembered } from "./dom.js";
import { arrayOf, matching } from "./packed.js";

/**
 * Returns what is the same for maps of the same rows: their number and their ids.
 * @type {(cloud: Cloud) => string}
 */
export const keyOf = remembered((cloud) => JSON.stringify([cloud.x.length, cloud.ids]));

/**
 * @param {Cloud} cloud
 * @param {number} row
 */
export function nameOf(cloud, row) {
  return cloud.ids?.at(row) ?? `row ${row + 1}`;
}

/**
 * Returns a row's name as a heading. Rows count from 1, but a Go program or a slider knows one by its index.
 * @param {Cloud} cloud
 * @param {number} row
 */
export function titleOf(cloud, row) {
  return nameOf(cloud, row) + (cloud.ids ? "" : ` (index ${row})`);
}

/**
 * Returns a row's text in a column, or undefined if the column has numbers only.
 * @param {Colouring} column
 * @param {number} row
 */
export function textOf({ text, classes, codes }, row) {
  return text?.at(row) ?? classes?.at(codes?.at(row) ?? 0);
}

/**
 * Writes a number of a column. Numbers that are large beside their spread differ only in their later digits,
 * so they get more.
 * @param {Colouring} column
 * @param {number} value
 * @param {number} digits
 */
export function formatIn({ sharedDigits = 0 }, value, digits) {
  return formatNumber(value, digits + sharedDigits);
}

/**
 * Returns a row's entry in a column, as a reader sees it.
 * @param {Colouring} column
 * @param {number} row
 */
export function entryOf(column, row) {
  const text = textOf(column, row);
  if (text !== undefined) return text;
  const value = column.values?.at(row) ?? NaN;
  if (Number.isNaN(value)) return "";
  return Number.isSafeInteger(value) ? String(value) : formatIn(column, value, 6);
}

/**
 * @param {Colouring} colouring
 * @param {number} row
 * @returns {Style}
 */
export function styleOf({ styles, codes }, row) {
  return styles[(codes?.at(row) ?? 0) % styles.length];
}

/**
 * Returns the columns that describe a row: all but the features, and the one that colours the map.
 * @param {Cloud} cloud
 * @param {Colouring} shown
 */
export function describing(cloud, shown) {
  return cloud.colourings.filter((column) => column.codes && (!column.feature || column === shown));
}

/**
 * Returns a row's true neighbours, nearest first.
 * @param {Cloud} cloud
 * @param {number} row
 * @returns {Neighbour[]}
 */
export function neighboursOf({ neighbours }, row) {
  if (!neighbours) return [];
  const { perRow, farRank, mostExactRank } = neighbours;
  const lists = [neighbours.rows, neighbours.distances, neighbours.ranks];
  const [rows, distances, ranks] = lists.map((list) => list.slice(row * perRow, (row + 1) * perRow));
  const all = Array.from(ranks, (rank, k) => {
    return { row: rows[k], distance: distances[k], rank, estimated: rank > mostExactRank, far: rank > farRank };
  });
  return all.filter((neighbour) => neighbour.row !== row);
}

/** @type {(cloud: Cloud) => Map<number, Stack>} the stack of each row that shares its place */
export const stacksByRow = remembered((cloud) => {
  const stacks = new Map();
  for (const stack of cloud.stacks ?? []) {
    for (const row of stack.rows) stacks.set(row, stack);
  }
  return stacks;
});

/**
 * Returns the rows below count that pass a test.
 * @param {number} count
 * @param {(row: number) => unknown} passes
 */
export function rowsWhere(count, passes) {
  const rows = new Int32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) {
    if (passes(row)) rows[found++] = row;
  }
  return rows.subarray(0, found);
}

/**
 * Counts the given rows, or all, in each class.
 * @param {Colouring} colouring
 * @param {ArrayLike<number>} [rows]
 */
export function classCounts({ classes = [], codes = [] }, rows) {
  const classOf = arrayOf(codes);
  const counts = new Int32Array(classes.length);
  const length = (rows ?? classOf).length;
  for (let k = 0; k < length; k++) counts[classOf[rows ? rows[k] : k]]++;
  return counts;
}

/**
 * Returns the rows of one class.
 * @param {Colouring} colouring
 * @param {number} code
 */
export function rowsOfClass(colouring, code) {
  const codes = arrayOf(colouring.codes ?? []);
  return rowsWhere(codes.length, (row) => codes[row] === code);
}

/**
 * Returns the rows whose id or any text holds the query, in either case. If an id is exactly the query,
 * its row comes first and longer ids do not count. Rows without ids are found as "row 7", or as "7".
 * @param {Cloud} cloud
 * @param {string} query
 * @returns {Int32Array}
 */
export function search({ x, ids, colourings }, query) {
  const count = x.length;
  const found = new Uint8Array(count);
  for (const { text, classes, codes } of colourings) {
    if (text) {
      const matches = matching(text, query);
      for (let row = 0; row < count; row++) found[row] |= matches[row];
    } else if (classes && codes) {
      const matches = matching(classes, query);
      const classOf = arrayOf(codes);
      for (let row = 0; row < count; row++) found[row] |= matches[classOf[row]];
    }
  }
  if (!ids) {
    const named = Number(/^(?:row )?(\d+)$/i.exec(query)?.[1]) - 1;
    return rowsWhere(count, found.includes(1) ? (row) => found[row] : (row) => row === named);
  }

  const inID = matching(ids, query);
  const exact = rowsWhere(count, (row) => inID[row] && ids.at(row) === query);
  if (exact.length === 0) return rowsWhere(count, (row) => found[row] | inID[row]);
  for (const row of exact) found[row] = 0;
  const others = rowsWhere(count, (row) => found[row]);
  const rows = new Int32Array(exact.length + others.length);
  rows.set(exact);
  rows.set(others, exact.length);
  return rows;
}
