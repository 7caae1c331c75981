/** @import { Cloud, Colouring, Panel, Series } from "./types" */
/** @import { Filter } from "./filter.js" */
import { button, formatCount, make, searchBox, swatch } from "./dom.js";
import { classCounts, rowsOfClass } from "./rows.js";

/** More classes than this get a box to search them, and buttons to show or hide them together. */
const FEW_CLASSES = 20;
const MOST_ENTRIES = 1000;

/** @param {Colouring} colouring */
function colourScale({ name, styles, scale = [], gaps, note }) {
  const colours = styles.map((style) => style.colour);
  const grey = gaps ? colours.pop() : undefined;
  const bar = make("div", "bar");
  bar.style.background = `linear-gradient(to right, ${colours.join()})`;
  for (const { at, label } of scale) {
    const tick = make("span", "tick", label);
    tick.style.left = `${100 * at}%`;
    bar.append(tick);
  }
  const element = make("div", "scale", name, bar);
  if (note) element.append(make("div", "soft", note));
  if (grey) element.append(make("div", "gaps", swatch(grey, "circle"), `no value (${formatCount(gaps ?? 0)})`));
  return element;
}

/** The choice of what colours a map. */
export class ColourChoice {
  /** @param {Filter} filter */
  constructor(filter) {
    this.filter = filter;
    this.names = "";
    this.select = make("select", "choice");
    this.select.onchange = () => {
      filter.colourBy = this.select.selectedIndex;
      filter.changed();
    };
    this.element = make("label", "row tk-colour-by", make("span", "soft", "Colour by"), this.select);
  }

  /** @param {Cloud} [cloud] */
  update(cloud) {
    this.element.hidden = !cloud || cloud.colourings.length < 2;
    if (!cloud) return;
    const names = cloud.colourings.map(({ name, codes }) => (codes ? name : "nothing"));
    if (JSON.stringify(names) !== this.names) {
      this.names = JSON.stringify(names);
      const features = make("optgroup", "");
      features.label = "Features";
      this.select.replaceChildren();
      cloud.colourings.forEach(({ feature }, k) => (feature ? features : this.select).append(new Option(names[k])));
      if (features.children.length) this.select.append(features);
    }
    this.select.selectedIndex = cloud.colourings.indexOf(this.filter.colouringOf(cloud));
  }
}

/**
 * A legend made of the page's own buttons, which wrap, scroll and take the keyboard as
 * ECharts' legend cannot.
 */
export class Legend {
  /**
   * @param {Filter} filter
   * @param {(rows: Int32Array) => void} select
   */
  constructor(filter, select) {
    this.filter = filter;
    this.select = select;
    this.element = make("div", "legend");
    this.list = make("div", "entries");
    this.content = "";
    /** @type {Colouring | undefined} */
    this.colouring = undefined;
    /** @type {Int32Array | undefined} the rows in each class, if they are shown */
    this.counts = undefined;
    /** @type {(() => void)[]} */
    this.refreshers = [];
  }

  /**
   * Rebuilds the legend only if it has changed, so that it can be clicked while a figure plays.
   * @param {Panel | undefined} panel
   * @param {boolean} counting gives each class its number of rows, as a button that selects them
   */
  update(panel, counting) {
    const colouring = panel?.cloud ? this.filter.colouringOf(panel.cloud) : panel?.heat?.colouring;
    if (colouring !== this.colouring) this.counts = counting && colouring?.classes ? classCounts(colouring) : undefined;
    this.colouring = colouring;
    // Series of the same name are one entry.
    const byName = new Map(panel?.option.series.map((series) => [series.name, series]));
    const named = [...byName.values()].filter(({ name }) => name);
    const looks = named.map(({ name, kind, itemStyle, lineStyle }) => [name, kind, itemStyle, lineStyle]);
    const { name, classes, styles, scale, note, gaps } = colouring ?? {};
    const counts = this.counts?.subarray(0, MOST_ENTRIES).join();
    const content = JSON.stringify([name, classes, styles, scale, note, gaps, counts, looks]);
    if (content !== this.content) {
      this.content = content;
      this.filter.focus = undefined;
      this.build(colouring, named);
    }
    this.element.hidden = panel?.cloud?.legend === "none";
    for (const refresh of this.refreshers) refresh();
  }

  /**
   * @param {Colouring | undefined} colouring
   * @param {Series[]} named
   */
  build(colouring, named) {
    const classes = [...(colouring?.classes ?? [])];
    let listed = [...classes.keys()];
    const list = () => {
      this.refreshers = [];
      const first = listed.slice(0, MOST_ENTRIES);
      const entries = colouring ? first.map((code) => this.classEntry(colouring, code)) : [];
      const left = listed.length - first.length;
      const more = left ? [make("span", "soft", `and ${formatCount(left)} more`)] : [];
      const heading = colouring?.heading ? [make("span", "soft tk-legend-heading", colouring.heading)] : [];
      this.list.replaceChildren(...heading, ...entries, ...more, ...named.map((series) => this.seriesEntry(series)));
    };
    list();
    this.element.replaceChildren(...(colouring?.scale ? [colourScale(colouring)] : []), this.list);
    if (!colouring || classes.length <= FEW_CLASSES) return;

    const search = searchBox(`Filter ${classes.length} classes`, (text) => {
      listed = [...classes.keys()].filter((code) => classes[code].toLowerCase().includes(text.toLowerCase()));
      list();
    });
    const show = button("Show", "Show just the listed classes", () => this.showOnly(colouring, listed));
    const none = button("None", "Hide every class", () => this.showOnly(colouring, []));
    this.element.prepend(make("div", "row", search, show, none));
  }

  /**
   * @param {Colouring} colouring
   * @param {number[]} codes
   */
  showOnly({ name, classes = [] }, codes) {
    const hidden = this.filter.exploration.hiddenIn(name);
    for (const one of classes) hidden.add(one);
    for (const code of codes) hidden.delete(classes.at(code) ?? "");
    this.filter.changed();
  }

  /**
   * @param {Colouring} colouring
   * @param {number} code
   */
  classEntry(colouring, code) {
    const { filter } = this;
    const { classes = [], styles } = colouring;
    const name = classes.at(code) ?? "";
    const hidden = filter.exploration.hiddenIn(colouring.name);
    const { colour, shape } = styles[code % styles.length];
    // The legend outlives an update that keeps its classes, so the rows are those of the newest colouring.
    const select = () => this.select(rowsOfClass(this.colouring ?? colouring, code));
    const entry = this.entry(name, colour, shape, hidden, select);
    entry.title += "\nClick to hide or show; double-click to show alone; Shift-click to select";
    entry.ondblclick = () => {
      const wasAlone = [...classes].every((other) => other === name || hidden.has(other));
      this.showOnly(colouring, wasAlone ? [...Array(classes.length).keys()] : [code]);
    };
    const line = make("div", "class", entry);
    line.onpointerenter = line.onpointerleave = (event) => {
      filter.focus = event.type === "pointerenter" && event.pointerType === "mouse" ? code : undefined;
      filter.changed();
    };
    if (this.counts) line.append(button(formatCount(this.counts[code]), `Select the rows of ${name}`, select, "count"));
    return line;
  }

  /** @param {Series} series */
  seriesEntry({ name = "", kind, itemStyle, lineStyle }) {
    const shape = kind === "line" && lineStyle ? lineStyle.type : "circle";
    return this.entry(name, itemStyle.color, shape, this.filter.hiddenSeries);
  }

  /**
   * @param {string} name
   * @param {string} colour
   * @param {string} shape
   * @param {Set<string | undefined>} hidden
   * @param {() => void} [shiftClicked]
   */
  entry(name, colour, shape, hidden, shiftClicked) {
    const entry = make("button", "entry", swatch(colour, shape), make("span", "name", name || "(empty)"));
    entry.type = "button";
    entry.title = name;
    entry.onclick = (event) => {
      if (event.shiftKey && shiftClicked) return shiftClicked();
      if (hidden.has(name)) hidden.delete(name);
      else hidden.add(name);
      this.filter.changed();
    };
    const refresh = () => {
      entry.ariaPressed = String(!hidden.has(name));
    };
    this.refreshers.push(refresh);
    refresh();
    return entry;
  }
}
