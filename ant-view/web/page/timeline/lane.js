// Draws one lane of the timeline, which is one chart with its caption.

/** @import { Context } from "../canvas.js" */
/** @import { Charts, Death, RoundRange } from "../wire.js" */
/** @import { Chart, Curve } from "./charts.js" */
/** @typedef {{ charts: Charts, whole: Charts, deaths: Death[], window: RoundRange, ticks: number[] }} View */
import { fill, freshContext, SMALLEST_TEXT, stroke, theme } from "../canvas.js";
import { grouped, make, TEAMS } from "../dom.js";
import { total, changesOfLead } from "./charts.js";

/** The padding, in pixels, that keeps the whole width of a line inside the chart. */
const INSET = 3;

/**
 * Creates a legend entry: a coloured square and its text.
 * @type {(ink: string, text: string) => HTMLElement}
 */
export function swatch(ink, text) {
  const key = make("span", { className: "key" }, text);
  key.style.setProperty("--ink-of-key", `var(--${ink})`);
  return key;
}

export class Lane {
  #canvas = make("canvas", { role: "img" });
  #keys = make("span", { className: "keys" });
  #scale = make("span", { className: "scale" });
  #marks = make("div", { className: "marks" });
  /** @type {View | null} */
  #view = null;
  /** @type {Curve[]} */
  curves = [];
  /** The value at the top of the chart. */
  #maxValue = 1;
  /** The last round that the chart may show. */
  #lastRevealed = Infinity;

  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
    this.#canvas.ariaLabel = chart.title;
    const caption = make("figcaption", {}, make("b", {}, chart.title), this.#keys, this.#scale);
    const plot = make("div", { className: "plot" }, this.#canvas, this.#marks);
    this.element = make("figure", { className: "lane", id: `lane-${chart.id}` }, caption, plot);
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.curves = this.chart.curves(view.charts, view.whole);
    this.#draw();
  }

  /** Hides what happens after a round, and scales the chart without it. @param {number} round */
  revealUpTo(round) {
    if (round === this.#lastRevealed) return;
    this.#lastRevealed = round;
    this.#draw();
  }

  /**
   * Returns the index of the band of a stacked chart that is under the pointer, or -1.
   * @param {number} sample
   * @param {number} clientY
   */
  bandAt(sample, clientY) {
    if (!this.chart.stacked) return -1;
    const { bottom, height } = this.#canvas.getBoundingClientRect();
    let remaining = ((bottom - clientY) / height) * this.#maxValue;
    if (remaining < 0) return -1;
    for (const [index, { values }] of this.curves.entries()) {
      remaining -= values[sample];
      if (remaining < 0) return index;
    }
    return -1;
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!this.#view || width === 0) return;
    const { charts, deaths, window, ticks } = this.#view;
    /** @param {number} round */
    const xOf = (round) => ((round - window.from) / Math.max(1, window.to - window.from)) * width;
    // One sample beyond each end of the range is included, so that the curves reach the edges.
    const before = charts.rounds.findLastIndex((round) => round <= window.from);
    const first = Math.max(0, before);
    const last = charts.rounds.findIndex((round) => round >= window.to);
    const revealed = charts.rounds.findLastIndex((round) => round <= this.#lastRevealed) + 1;
    const end = Math.min(last < 0 ? Infinity : last + 1, revealed);
    const xs = charts.rounds.slice(first, end).map(xOf);
    const curves = this.curves.map((curve) => ({ ...curve, values: curve.values.slice(first, end) }));

    const context = freshContext(this.#canvas);
    for (const round of ticks)
      stroke(context, new Path2D(`M${Math.round(xOf(round)) + 0.5} 0V${height}`), "rule", 1);
    const paint = this.chart.stacked ? paintBands : paintLines;
    this.#maxValue = paint(context, curves, xs, height);
    if (this.chart.id === "alive") {
      for (const { round, colour } of deaths) {
        context.fillStyle = theme(TEAMS[colour]);
        context.fillRect(xOf(round) - 0.75, height - 8 + 4 * colour, 1.5, 4);
      }
    }
    this.#scale.textContent = curves.length > 0 ? `0 to ${grouped(this.#maxValue)}` : "";
    this.#keys.replaceChildren(...this.#legend(curves));
    if (this.chart.id === "food") this.#markLeads(charts, xOf, width);
  }

  /** @param {Curve[]} curves */
  #legend(curves) {
    if (curves.length === 0) return ["This table has no labels that name roles."];
    const used = curves.filter((curve) => this.chart.colour === undefined || total(curve) > 0);
    if (this.chart.stacked) used.sort((a, b) => total(b) - total(a));
    const note = { food: "◆ the lead changes", alive: "| a death" }[this.chart.id];
    return [...used.map(({ ink, name }) => swatch(ink, name)), ...(note ? [make("span", {}, note)] : [])];
  }

  /** @type {(charts: Charts, xOf: (round: number) => number, width: number) => void} */
  #markLeads(charts, xOf, width) {
    const marks = changesOfLead(charts).flatMap(({ round, leader }) => {
      const x = xOf(round);
      if (x < 0 || x > width || round > this.#lastRevealed) return [];
      const mark = make("i", { className: `lead ${TEAMS[leader]}` });
      mark.style.left = `${x}px`;
      mark.dataset.round = String(round);
      return [mark];
    });
    this.#marks.replaceChildren(...marks);
  }
}

/**
 * Draws curves, and returns the value at the top of the chart.
 * @typedef {(context: Context, curves: Curve[], xs: number[], height: number) => number} Painter
 */

/** @type {Painter} */
function paintLines(context, curves, xs, height) {
  const maxValue = Math.max(1, ...curves.map(({ values }) => Math.max(...values)));
  const width = height > 70 ? 2.5 : 1.5;
  for (const { values, ink } of curves) {
    // Red is lifted by its width, so that both teams still show where they are level.
    const base = height - INSET + (ink === "red" ? -width : width) / 2;
    const line = new Path2D();
    xs.forEach((x, sample) => line.lineTo(x, base - (values[sample] / maxValue) * (height - 2 * INSET)));
    stroke(context, line, ink, width);
  }
  return maxValue;
}

/** @type {Painter} */
function paintBands(context, curves, xs, height) {
  const levels = [xs.map(() => 0)];
  for (const { values } of curves)
    levels.push(levels[levels.length - 1].map((level, sample) => level + values[sample]));
  const maxValue = Math.max(1, ...levels[curves.length]);
  const ys = levels.map((level) => level.map((value) => height - (value / maxValue) * height));
  for (const [index, { ink }] of curves.entries()) {
    const band = new Path2D();
    xs.forEach((x, sample) => band.lineTo(x, ys[index + 1][sample]));
    for (let sample = xs.length - 1; sample >= 0; sample--) band.lineTo(xs[sample], ys[index][sample]);
    fill(context, band, ink);
  }
  Object.assign(context, {
    font: `${SMALLEST_TEXT}px ${theme("sans")}`,
    textBaseline: "middle",
    fillStyle: theme("ink"),
  });
  curves.forEach(({ name }, index) => labelBand(context, name, xs, ys[index + 1], ys[index]));
  return maxValue;
}

/**
 * Writes a band's name where the band is thickest, if it fits anywhere.
 * @type {(context: Context, name: string, xs: number[], tops: number[], bottoms: number[]) => void}
 */
function labelBand(context, name, xs, tops, bottoms) {
  const width = context.measureText(name).width + 12;
  let best = { x: NaN, y: 0, thickness: SMALLEST_TEXT };
  for (let x = 0; x + width < context.canvas.clientWidth; x += 20) {
    const first = xs.findLastIndex((at) => at <= x);
    const last = xs.findIndex((at) => at >= x + width);
    if (first < 0 || last < 0) continue;
    const top = Math.max(...tops.slice(first, last + 1));
    const thickness = Math.min(...bottoms.slice(first, last + 1)) - top;
    if (thickness >= best.thickness) best = { x, y: top + thickness / 2, thickness };
  }
  if (best.x >= 0) context.fillText(name, best.x + 6, best.y + 0.5);
}
