/** @import { Cloud, Colouring } from "./types" */
/** @import { Plot } from "./plot.js" */
// What is this island?
import { card, rowList, section } from "./cards.js";
import { contrasts } from "./contrasts.js";
import { download } from "./csv.js";
import { button, clamp, counted, formatCount, formatNumber, make } from "./dom.js";
import { arrayOf } from "./packed.js";
import { classCounts, formatIn } from "./rows.js";

const CONTRASTS = "What sets it apart";
const MOST_CLASSES = 5;
const MOST_CONTRASTS = 8;
/** A column with more classes than this, and than half the rows, is free text and has no make-up. */
const FEW_CLASSES = 20;

/** @param {number} share */
function percent(share) {
  return `${formatNumber(100 * share, share < 0.1 ? 2 : 3)}%`;
}

/**
 * Returns the size and make-up of a selection, and what sets it apart.
 * @param {Plot} plot
 * @param {Cloud} cloud
 * @param {Int32Array} rows
 */
export function selectionCard(plot, cloud, rows) {
  const { exploration } = plot.filter;
  const element = card("selection", `${counted(rows.length, "row")} selected`, () => exploration.search(""));
  const hiddenRows = exploration.hiddenRows(cloud);
  const hidden = hiddenRows ? rows.reduce((sum, row) => sum + hiddenRows[row], 0) : 0;
  const share = `${percent(rows.length / cloud.x.length)} of ${formatCount(cloud.x.length)}`;
  const save = button("Download CSV", "Save these rows as selection.csv", () => download(plot.panel, rows));
  const size = make("span", "soft", hidden ? `${share}, ${formatCount(hidden)} hidden` : share);
  element.append(make("div", "row", size, save));

  const most = Math.max(FEW_CLASSES, cloud.x.length / 2);
  const classed = cloud.colourings.filter(({ classes }) => classes && classes.length <= most);
  const makeUps = classed.map((column) => makeUp(plot, column, rows));
  const listed = section("rows", "Rows", rowList(plot, cloud, rows));
  const measures = [...makeUps.slice(0, 1), ...contrastSection(plot, cloud, rows), ...makeUps.slice(1)];
  // Whoever searches wants to read the matches first.
  element.append(...(exploration.query ? [listed, ...measures] : [...measures, listed]));
  return element;
}

/**
 * Returns a bar that runs between two shares of its track.
 * @param {number} from
 * @param {number} to
 * @param {string} colour
 */
function meter(from, to, colour) {
  const bar = make("span", "");
  bar.style.marginLeft = `${100 * Math.min(from, to)}%`;
  bar.style.width = `${100 * Math.abs(to - from)}%`;
  bar.style.background = colour;
  return make("span", "meter", bar);
}

/**
 * Returns the codes with the greatest counts, the greatest first.
 * @param {Int32Array} counts
 */
function commonest(counts) {
  /** @type {number[]} */
  let codes = [];
  counts.forEach((count, code) => {
    if (count <= (counts[codes[MOST_CLASSES - 1]] ?? 0)) return;
    codes = [...codes, code].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_CLASSES);
  });
  return codes;
}

/**
 * @param {Plot} plot
 * @param {Colouring} column
 * @param {Int32Array} rows
 */
function makeUp(plot, column, rows) {
  const counts = classCounts(column, rows);
  const classOf = arrayOf(column.codes ?? []);
  const shown = column === (plot.panel.cloud && plot.filter.colouringOf(plot.panel.cloud));
  const lines = commonest(counts).map((code) => {
    const name = column.classes?.at(code) || "(empty)";
    const share = counts[code] / rows.length;
    const narrow = () => plot.filter.exploration.select(plot, rows.filter((row) => classOf[row] === code));
    const line = button("", `Keep only ${name} in the selection`, narrow, "line");
    line.append(
      make("span", "name", name),
      meter(0, share, shown ? column.styles[code % column.styles.length].colour : "var(--tk-softInk)"),
      make("span", "number", formatCount(counts[code])),
      make("span", "number tk-soft", percent(share)),
    );
    return line;
  });
  const others = counts.reduce((sum, count) => sum + Math.sign(count), 0) - lines.length;
  const more = others ? [make("div", "soft", `and ${counted(others, "other class", "other classes")}`)] : [];
  return section("make-up", column.name, ...lines, ...more);
}

/**
 * Returns an element that shows a mean to three digits, and holds it in full.
 * @param {string} name its class
 * @param {Colouring} column
 * @param {number} value
 */
function mean(name, column, value) {
  const element = make("data", name, formatIn(column, value, 3));
  element.value = String(value);
  return element;
}

/**
 * @param {Plot} plot
 * @param {Cloud} cloud
 * @param {Int32Array} rows
 */
function contrastSection(plot, cloud, rows) {
  const strongest = contrasts(cloud, rows, MOST_CONTRASTS);
  if (!strongest) return [section("contrasts", CONTRASTS, "This needs WebAssembly, which is turned off here.")];
  if (strongest.length === 0) return [];
  // A slight difference gets a short bar, even if it is the greatest.
  const longest = Math.max(2, Math.abs(strongest[0].score));
  const lines = strongest.map(({ column, inside, outside, score }) => {
    const colourBy = () => {
      plot.filter.colourBy = cloud.colourings.indexOf(column);
      plot.filter.changed();
    };
    const size = `${Math.abs(score).toFixed(2)} standard deviations ${score < 0 ? "below" : "above"} the mean`;
    const line = button("", `${column.name}: ${size} of all rows. Click to colour by it`, colourBy, "line");
    line.append(
      make("span", "name", column.name),
      meter(0.5, clamp(0.5 + score / longest / 2, 0, 1), score > 0 ? "#d9822b" : "#2f9e9e"),
      mean("number", column, inside),
      mean("number tk-soft", column, outside),
    );
    line.value = String(score);
    return line;
  });
  const header = make("div", "columns", make("span", "number", "mean"), make("span", "number", "others"));
  return [section("contrasts", CONTRASTS, header, ...lines)];
}
