// Fetches the chosen heat map for the rounds that the timeline shows, and draws it and its legend.

/** @import { Context } from "../canvas.js" */
/** @import { Feed } from "../feed.js" */
/** @import { Heat, HeatLayer as Layer, RoundRange } from "../wire.js" */
import { fill } from "../canvas.js";
import { element, find, grouped, setText } from "../dom.js";
import { addHexagon, centre } from "./hex.js";

/** The number of shades. The style sheet has a colour for each. */
const SHADES = 7;

export class HeatLayer {
  #choice = find("heat", HTMLSelectElement);
  #range = { from: 0, to: 0 };
  /** Counts the requests, so that the answer to an outdated one is ignored. */
  #requests = 0;
  #feed;
  #callbacks;

  /**
   * @param {Feed} feed
   * @param {{ show: (heat: Heat | null) => void, failed: (error: unknown) => void }} callbacks
   */
  constructor(feed, callbacks) {
    this.#feed = feed;
    this.#callbacks = callbacks;
    this.#choice.addEventListener("change", () => this.showRange(this.#range));
  }

  /** @param {RoundRange} window */
  async showRange(window) {
    this.#range = window;
    const request = ++this.#requests;
    const [colour, layer] = /** @type {[string, Layer?]} */ (this.#choice.value.split(" "));
    const heat =
      layer &&
      (await this.#feed.heat({ colour: Number(colour), layer, window }).catch(this.#callbacks.failed));
    if (request !== this.#requests) return;
    this.#callbacks.show(heat ?? null);
    element("heat-key").hidden = !heat;
    if (!heat) return;
    setText(element("heat-title"), `Where ${this.#choice.selectedOptions[0].text}`);
    setText(element("heat-rounds"), `rounds ${grouped(heat.window.from)} to ${grouped(heat.window.to)}`);
    setText(element("heat-most"), heat.most > 0 ? grouped(heat.most) : "nowhere");
    element("heat-key").classList.toggle("empty", heat.most === 0);
  }
}

/**
 * Shades the cells by their counts. The scale is logarithmic, or a few crowded cells would leave the rest blank.
 * @type {(context: Context, heat: Heat, isVisible: (x: number, y: number) => boolean) => void}
 */
export function paintHeat(context, { cells, most }, isVisible) {
  const shades = Array.from({ length: SHADES }, () => new Path2D());
  for (const [x, y, count] of cells) {
    const shade = Math.ceil((SHADES * Math.log1p(count)) / Math.log1p(most));
    if (isVisible(x, y)) addHexagon(shades[Math.min(shade, SHADES) - 1], centre({ x, y }), 1.02);
  }
  shades.forEach((path, shade) => fill(context, path, `heat-${shade}`));
}
