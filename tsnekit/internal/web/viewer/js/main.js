/** @import { Figure, Live } from "./types" */
import { Custom } from "./custom.js";
import { THEMES, globals, isDark, make, remembered } from "./dom.js";
import EXPLORER_STYLE from "./explorer.css";
import { Explorer } from "./explorer.js";
import { unpack } from "./packed.js";
import STYLE from "./style.css";

/** A figure in the element that it was asked to fill, following the page's theme. */
class Mount {
  /**
   * @param {HTMLElement} element
   * @param {boolean} page
   */
  constructor(element, page) {
    this.element = element;
    /** @type {import("./view.js").Setting} */
    this.setting = { theme: THEMES.light, page };
    this.explorer = new Explorer(this.setting);
    /** @type {Custom | undefined} */
    this.custom = undefined;
    /** @type {Figure | undefined} as it was given */
    this.figure = undefined;
    // No event says that the theme has changed, but this element's inherited colour then makes a transition,
    // or its animation runs again if it was hidden meanwhile, as it is by JupyterLab.
    const probe = make("span", "probe");
    probe.ontransitionend = () => this.followTheme();
    probe.onanimationend = () => this.followTheme();
    // What is scrolled far out of sight may do neither.
    this.sightings = new IntersectionObserver(() => this.followTheme());
    this.sightings.observe(element);
    element.classList.add("tsnekit-figure");
    element.dataset.lmSuppressShortcuts = ""; // keeps JupyterLab's shortcuts off the controls
    // A key that reached the notebook would make it take the focus back, and the control would not move.
    element.onkeydown = (event) => event.stopPropagation();
    element.replaceChildren(make("style", "", STYLE, EXPLORER_STYLE), probe, this.explorer.element);
    this.followTheme();
  }

  followTheme() {
    const theme = isDark(this.element) ? THEMES.dark : THEMES.light;
    for (const [name, colour] of Object.entries(theme)) this.element.style.setProperty(`--tk-${name}`, colour);
    this.element.classList.toggle("tk-dark", theme === THEMES.dark);
    if (theme === this.setting.theme) return;
    this.setting.theme = theme;
    this.explorer.refresh(true);
  }

  /**
   * @param {Figure} figure
   * @param {(list: number) => string} read returns one of its packed lists
   */
  show(figure, read) {
    this.figure = figure;
    this.explorer.element.hidden = Boolean(figure.chart);
    if (this.custom) this.custom.element.hidden = !figure.chart;
    if (!figure.chart) return this.explorer.show(unpack(figure, read));
    if (!this.custom) {
      this.custom = new Custom();
      this.element.append(this.custom.element);
    }
    this.custom.show(figure.chart, figure.description);
  }

  dispose() {
    this.sightings.disconnect();
    this.explorer.dispose();
    this.custom?.dispose();
    this.element.classList.remove("tsnekit-figure");
  }
}

/** @type {WeakMap<HTMLElement, Mount>} */
const mounts = new WeakMap();

globals.tsnekitChart ??= {
  /** @type {(element: HTMLElement, figure: Figure, live?: Live) => void} */
  draw(element, figure, live) {
    const mount = mounts.get(element) ?? new Mount(element, false);
    mounts.set(element, mount);
    mount.setting.live = live;
    mount.show(figure, (list) => figure.lists?.[list] ?? "");
  },

  /** @param {HTMLElement} element */
  plots: (element) => mounts.get(element)?.explorer.view.plots() ?? [],

  /** @param {HTMLElement} element */
  figure: (element) => mounts.get(element)?.figure,

  /** @param {HTMLElement} element */
  dispose(element) {
    mounts.get(element)?.dispose();
    mounts.delete(element);
  },

  /**
   * Draws a figure that has the page to itself, or leaves its still if ECharts did not load.
   * @param {HTMLElement} element
   * @param {HTMLElement} json holds the figure
   * @param {HTMLElement[]} lists hold its packed lists
   */
  explore(element, json, lists) {
    if (!globals.echarts) return;
    const parse = remembered((/** @type {HTMLElement} */ holder) => JSON.parse(holder.textContent ?? ""));
    const mount = new Mount(element, true);
    mounts.set(element, mount);
    mount.show(parse(json), (list) => parse(lists[list]));
    // A card that closes leaves the focus outside the figure.
    addEventListener("keydown", (event) => event.key === "Escape" && mount.explorer.exploration.dismiss());
    addEventListener("resize", () => mount.explorer.refresh(true));
  },
};
