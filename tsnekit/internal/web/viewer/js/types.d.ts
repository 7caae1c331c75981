// The JSON that chart's Figure.JSON writes, once packed.js has opened its lists.
// Packages scene and web explain each field.

import type { PackedNumbers, PackedTexts } from "./packed.js";

/** A gap is null in an array, and NaN in a packed list. */
export type Numbers = number[] | PackedNumbers;
export type Texts = string[] | PackedTexts;

export interface Packed {
  list: number;
  kind: "whole" | "float32" | "float64" | "text" | "json";
  width?: number;
  lengths?: Packed;
}

export interface Figure {
  title?: string;
  caption?: string;
  description: string;
  panel?: Panel;
  grid?: Figure[];
  columns?: number;
  sharedKey?: boolean;
  frames?: Figure[];
  lists?: string[];
  chart?: CustomChart;
}

/** A go-echarts chart, as package notebook sends it. */
export interface CustomChart {
  option: string;
  theme: string;
  renderer: string;
  width: string;
  height: string;
  script?: string;
  extensions?: { name: string; address: string }[];
}

export interface Panel {
  option: { xAxis: AxisOption; yAxis: AxisOption; series: Series[] };
  aspect: number;
  narrowAspect: number;
  equal?: boolean;
  square?: boolean;
  x: AxisTicks;
  y: AxisTicks;
  cloud?: Cloud;
  heat?: Heat;
}

export interface AxisOption {
  type: "value" | "log";
  name?: string;
  min: number;
  max: number;
  show: boolean;
  inverse: boolean;
}

export interface AxisTicks {
  whole?: boolean;
  names?: string[];
}

export interface Series {
  kind: "line" | "dots" | "barsUp" | "barsAcross";
  name?: string;
  data: [number, number][];
  notes?: string[];
  barWidth?: string;
  itemStyle: { color: string };
  lineStyle?: { type: string };
}

export interface Cloud {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  z?: ArrayLike<number>;
  radius: number;
  fixedRadius?: boolean;
  named?: boolean;
  legend?: "right" | "below" | "none";
  axes?: "full" | "corner" | "none";
  ids?: Texts;
  colourings: Colouring[];
  colourBy: number;
  box?: Box;
  backdrop?: Cloud;
  stacks?: Stack[];
  /** Set if the map is small enough for ECharts to draw. */
  series?: { rows: number[]; symbolSize: number }[];
  neighbours?: Neighbours;
  pictures?: Pictures;
  contrastModule?: PackedNumbers;
}

export interface Neighbours {
  perRow: number;
  rows: PackedNumbers;
  distances: PackedNumbers;
  ranks: PackedNumbers;
  farRank: number;
  mostExactRank: number;
}

export interface Stack {
  rows: number[];
  scale: number;
  label?: string;
}

export interface Pictures {
  bytes: PackedNumbers;
  width?: number;
  height?: number;
  starts?: PackedNumbers;
}

export interface Box {
  centre: number[];
  edges: { from: number[]; to: number[]; label?: string }[];
  yaw: number;
  pitch: number;
}

export interface Heat {
  rows: number;
  cols: number;
  blockRows: number;
  blockCols: number;
  colouring: Colouring & { codes: number[]; values: number[] };
}

export interface Style {
  colour: string;
  shape: "circle" | "triangle" | "rect" | "diamond";
}

export interface Colouring {
  name: string;
  styles: Style[];
  codes?: Numbers;
  classes?: Texts;
  heading?: string;
  anchors?: number[];
  scale?: { at: number; label: string }[];
  values?: Numbers;
  text?: Texts;
  note?: string;
  gaps?: number;
  sharedDigits?: number;
  feature?: boolean;
}

// What follows is the viewer's own.

export type Tool = "move" | "lasso" | "box";

export interface Selection {
  rows: Int32Array;
  /** The rows are those that a search found. */
  searched: boolean;
}

/** A true neighbour of a row, with its distance in the data and its rank on a map. */
export interface Neighbour {
  row: number;
  distance: number;
  rank: number;
  estimated: boolean;
  far: boolean;
}

/** What package contrastwasm's module exports; its folder exports explains each. A pointer is a number. */
export interface ContrastExports {
  memory: WebAssembly.Memory;
  momentsOf(moments: number, values: number, n: number): void;
  split(rows: number, selected: number, n: number): number;
  of(result: number, moments: number, values: number, rows: number, feature: number, count: number, n: number): number;
  sort(contrasts: number, count: number): void;
}

/** What a tooltip says, and the place in the stage at which it points. */
export interface Hit {
  /** Set if it is a point of a map. */
  row?: number;
  x: number;
  y: number;
  title?: string;
  facts: [string, string][];
  /** The number of rows at the place. */
  stacked?: number;
}

/** What a live panel says of the figure that it draws. */
export interface Live {
  /** Changes when the reader changes a setting. */
  revision: number;
  pointer?: {
    /** The point to ring, or -1 for the one that was touched last. */
    row: number;
    drags?: boolean;
    /** Is told of a point that is picked or, with a place in the map's units, dragged. */
    report(action: { row: number; at?: number[]; released?: boolean }): void;
  };
}

export interface Theme {
  ink: string;
  softInk: string;
  frameInk: string;
  gridInk: string;
  /** For points outside the selection. */
  dimInk: string;
  /** For neighbours that a map puts far away, and for errors. */
  alertInk: string;
  paper: string;
}

/** The part of ECharts that the viewer calls. */
export interface ECharts {
  setOption(option: object, notMerge: boolean): void;
  resize(size?: { width: number; height: number }): void;
  getWidth(): number;
  getHeight(): number;
  dispose(): void;
}

/** What the page holds besides the standard globals. */
export interface Globals {
  echarts?: { init(element: HTMLElement, theme: string | null, settings: object): ECharts };
  tsnekitChart?: object;
  tsnekitExtensions?: Set<string>;
}
