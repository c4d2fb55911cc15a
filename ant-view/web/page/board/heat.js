// The heat map: fetching the chosen one for the rounds on the timeline, its key, and its paint.

/** @import { Context } from "../canvas.js" */
/** @import { Feed } from "../feed.js" */
/** @import { Heat, HeatLayer as Layer, Window } from "../wire.js" */
import { fill } from "../canvas.js";
import { element, find, grouped, setText } from "../dom.js";
import { addHexagon, centre } from "./hex.js";

/** The style sheet has a colour for each. */
const SHADES = 7;

export class HeatLayer {
  #choice = find("heat", HTMLSelectElement);
  #window = { from: 0, to: 0 };
  #requests = 0;
  #feed;
  #host;

  /** @param {Feed} feed @param {{ show: (heat: Heat | null) => void, failed: (error: unknown) => void }} host */
  constructor(feed, host) {
    this.#feed = feed;
    this.#host = host;
    this.#choice.addEventListener("change", () => this.cover(this.#window));
  }

  /** @param {Window} window */
  async cover(window) {
    this.#window = window;
    const request = ++this.#requests;
    const [colour, layer] = /** @type {[string, Layer?]} */ (this.#choice.value.split(" "));
    const heat =
      layer && (await this.#feed.heat({ colour: Number(colour), layer, window }).catch(this.#host.failed));
    if (request !== this.#requests) return;
    this.#host.show(heat ?? null);
    element("heat-key").hidden = !heat;
    if (!heat) return;
    setText(element("heat-title"), `Where ${this.#choice.selectedOptions[0].text}`);
    setText(element("heat-rounds"), `rounds ${grouped(heat.window.from)} to ${grouped(heat.window.to)}`);
    setText(element("heat-most"), heat.most > 0 ? grouped(heat.most) : "nowhere");
    element("heat-key").classList.toggle("empty", heat.most === 0);
  }
}

/**
 * The scale is logarithmic, or a few crowded cells would leave the rest blank.
 * @type {(context: Context, heat: Heat, seen: (x: number, y: number) => boolean) => void}
 */
export function paintHeat(context, { cells, most }, seen) {
  const shades = Array.from({ length: SHADES }, () => new Path2D());
  for (const [x, y, count] of cells) {
    const shade = Math.ceil((SHADES * Math.log1p(count)) / Math.log1p(most));
    if (seen(x, y)) addHexagon(shades[Math.min(shade, SHADES) - 1], centre({ x, y }), 1.02);
  }
  shades.forEach((path, shade) => fill(context, path, `heat-${shade}`));
}
