/** @import { Cloud, Figure } from "./types" */
/** @import { Setting } from "./view.js" */
import { prepareContrasts } from "./contrasts.js";
import { make, setText } from "./dom.js";
import { Exploration } from "./exploration.js";
import { Finder } from "./finder.js";
import { rowCard } from "./row-card.js";
import { selectionCard } from "./selection-card.js";
import { View } from "./view.js";

/** The milliseconds for which a figure must stay before its columns are read. An animation's frames do not. */
const PREPARING_DELAY = 50;
/** The milliseconds for which they are read at a time. */
const PREPARING_SPELL = 8;

/**
 * Reports whether a map says more of its rows than its colours do, which makes a search worth its room.
 * @param {Cloud} cloud
 */
function isDetailed({ ids, neighbours, colourings }) {
  return Boolean(ids || neighbours || colourings.slice(1).some(({ classes, feature }) => classes || feature));
}

/** A place for a card. It keeps a card that still says the same, so that its lists and its scrolling stay. */
class Slot {
  element = make("div", "slot");
  /** @type {unknown[]} */
  subject = [];
  /** @type {unknown[]} */
  sources = [];
  markup = "";

  /**
   * @param {unknown[]} subject what the card is about
   * @param {unknown[]} sources what else it is made from
   * @param {() => HTMLElement | undefined} build
   */
  update(subject, sources, build) {
    const sameSubject = subject.every((part, k) => part === this.subject[k]);
    if (sameSubject && sources.every((part, k) => part === this.sources[k])) return;
    this.subject = subject;
    this.sources = sources;
    const card = build();
    // Each frame of an animation is a new source, but a card that keeps being replaced cannot be clicked.
    const markup = card?.innerHTML ?? "";
    if (sameSubject && markup === this.markup) return;
    this.markup = markup;
    this.element.replaceChildren(...(card ? [card] : []));
  }
}

/** A whole figure: its view, a search of its maps, and a side panel for the picked row and the selection. */
export class Explorer {
  /** @param {Setting} setting */
  constructor(setting) {
    this.setting = setting;
    /** @type {Exploration} */
    this.exploration = new Exploration(() => this.view.plots(), (pointsChanged) => this.refresh(pointsChanged));
    /** @type {View} */
    this.view = new View(setting, this.exploration, () => this.redraw(false));
    this.finder = new Finder(this.exploration);
    this.view.heading.append(this.finder.element);
    this.key = make("section", "card tk-key");
    this.point = new Slot();
    this.selection = new Slot();
    this.help = make("div", "help");
    this.side = make("aside", "side", this.key, this.point.element, this.selection.element, this.help);
    this.element = make("div", "layout", this.view.element, this.side);
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.exploration.dismiss();
    };
    /** @type {Figure | undefined} */
    this.figure = undefined;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.preparing = undefined;
  }

  /** @param {Figure} figure */
  show(figure) {
    this.figure = figure;
    this.redraw(true);
    clearTimeout(this.preparing);
    const clouds = this.exploration.maps().flatMap(({ panel }) => panel.cloud ?? []);
    this.prepare(prepareContrasts(clouds), PREPARING_DELAY);
  }

  /**
   * Does some work in short spells, between which the page answers the reader.
   * @param {Iterator<void>} steps
   * @param {number} delay
   */
  prepare(steps, delay) {
    this.preparing = setTimeout(() => {
      const end = performance.now() + PREPARING_SPELL;
      while (performance.now() < end) {
        if (steps.next().done) return;
      }
      this.prepare(steps, 0);
    }, delay);
  }

  dispose() {
    clearTimeout(this.preparing);
    this.view.dispose();
  }

  /** @param {boolean} replaced the figure is a new one, whose rows may have other text */
  redraw(replaced) {
    if (!this.figure) return;
    this.view.update(this.figure, this.setting.page);
    if (replaced && this.exploration.query) this.exploration.findMatches();
    this.updateControls();
    for (const plot of this.view.plots()) plot.draw();
  }

  /**
   * Follows something that the reader has done, or a change of theme or size.
   * @param {boolean} pointsChanged
   */
  refresh(pointsChanged) {
    this.updateControls();
    for (const plot of this.view.plots()) {
      if (pointsChanged) plot.drawSoon();
      else plot.drawMarks();
    }
  }

  updateControls() {
    const { view, setting, exploration } = this;
    const clouds = exploration.maps().flatMap(({ panel }) => panel.cloud ?? []);
    const wholePage = setting.page && clouds.length > 0;
    const detailed = wholePage || clouds.some(isDetailed);
    view.updateControls(detailed);
    this.finder.update(detailed);
    this.element.classList.toggle("tk-explorer", wholePage);
    this.element.classList.toggle("tk-detailed", detailed);

    const keyed = view.keyed?.cloud;
    const aside = keyed?.legend ? keyed.legend === "right" : wholePage && Boolean(keyed);
    view.placeKey(aside ? this.key : undefined);
    this.key.hidden = !aside || (view.choice.element.hidden && !view.legend.element.textContent);
    const described = this.updateCards();
    this.side.hidden = !wholePage && !described && !aside;
    this.side.classList.toggle("tk-describing", described);
    this.help.hidden = !wholePage || described;
    const neighbours = clouds.some((cloud) => cloud.neighbours) ? " and its true neighbours" : "";
    setText(this.help, `Click a point to see it${neighbours}. To learn what an island is, lasso it.`);
  }

  /** Brings the cards up to date, and returns whether there is any. */
  updateCards() {
    const { exploration } = this;
    const { plot } = exploration;
    const cloud = plot?.panel.cloud;
    const colouring = cloud && plot.filter.colouringOf(cloud);
    const row = cloud && exploration.pickedOf(cloud);
    const rows = cloud && exploration.selectionOf(cloud)?.rows;
    const hidden = [...exploration.hiddenClasses.values()].map((classes) => [...classes]).join();
    const describeRow = () => (cloud && row !== undefined ? rowCard(plot, cloud, row) : undefined);
    this.point.update([row, plot], [colouring], describeRow);
    this.selection.update([rows, plot], [colouring, hidden], () => rows && selectionCard(plot, cloud, rows));
    return row !== undefined || rows !== undefined;
  }
}
