// The timeline, which holds the charts. Dragging along them seeks, and the wheel zooms.

/** @import { Feed } from "../feed.js" */
/** @import { Charts, Match, RoundRange } from "../wire.js" */
/** @import { PointerTarget } from "./readout.js" */
/**
 * @typedef {object} Callbacks
 * @property {(round: number, jump?: string) => void} seek
 * @property {(round: number, colour: number, role: number) => void} pick Called when the user clicks a role's band.
 * @property {(window: RoundRange) => void} settled Called when the range in view has stopped changing.
 * @property {(error: unknown) => void} failed
 */
import { clamp, element, grouped, make, TEAMS } from "../dom.js";
import { CHARTS } from "./charts.js";
import { Lane } from "./lane.js";
import { hideReadout, showReadout } from "./readout.js";

const MIN_VISIBLE_ROUNDS = 20;
const SETTLE_MILLISECONDS = 120;
/** The pointer snaps to a sample that is within this many pixels. */
const SNAP_PIXELS = 3;
/** The least distance between two labels of the axis. */
const TICK_PIXELS = 90;

export class Timeline {
  #area = element("lanes");
  #lanes;
  /** @type {Match | null} */
  #match = null;
  /** The range in view, or null for the whole match. Fractions are kept, so that small turns of the wheel add up. */
  #zoomed = /** @type {{ start: number, span: number } | null} */ (null);
  /** More detailed charts, fetched for the zoomed range. @type {Charts | null} */
  #detail = null;
  #round = 0;
  /** The last round whose figures may be shown. */
  #lastRevealed = Infinity;
  #timer = 0;
  #feed;
  #callbacks;

  /** @param {Feed} feed @param {Callbacks} callbacks */
  constructor(feed, callbacks) {
    this.#feed = feed;
    this.#callbacks = callbacks;
    this.#lanes = CHARTS.filter(({ needsSources }) => feed.hasSources || !needsSources).map(
      (chart) => new Lane(chart),
    );
    this.#area.prepend(...this.#lanes.map((lane) => lane.element));
    for (const { chart, element: figure } of this.#lanes) {
      const choice = make("input", {
        type: "checkbox",
        id: `chart-${chart.id}`,
        checked: chart.shownByDefault ?? false,
      });
      choice.dataset.kept = "";
      const className = chart.colour === undefined ? "" : TEAMS[chart.colour];
      element("chart-choice").append(make("label", { className }, choice, chart.name));
      choice.addEventListener("change", () => figure.classList.toggle("off", !choice.checked));
    }
    element("time-all").onclick = () => this.zoom(0);
    this.#listen();
    new ResizeObserver(() => this.#draw()).observe(this.#area);
  }

  /** @param {Match} match */
  load(match) {
    this.#match = match;
    this.#detail = null;
    for (const choice of element("chart-choice").querySelectorAll("input"))
      choice.dispatchEvent(new Event("change"));
    this.#setView(this.#view.start, this.#zoomed?.span ?? Infinity);
  }

  /**
   * @param {number} round
   * @param {boolean} hidesFuture Whether the charts end at `round`, so that they do not give the result away.
   */
  show(round, hidesFuture) {
    this.#lastRevealed = hidesFuture ? round : Infinity;
    for (const lane of this.#lanes) lane.revealUpTo(this.#lastRevealed);
    const { from, to } = this.#range;
    const moved = round !== this.#round;
    this.#round = round;
    if (moved && (round < from || round > to))
      this.#setView(round - this.#span * (round < from ? 0.9 : 0.1), this.#span);
    this.#positionAtRound(element("playhead"), round);
  }

  /**
   * Zooms, keeping a round in its place.
   * @param {number} factor
   * @param {number} [round]
   */
  zoom(factor, round = clamp(this.#round, this.#range.from, this.#range.to)) {
    const { start, span } = this.#view;
    const wanted = Math.max(MIN_VISIBLE_ROUNDS, span / factor);
    this.#setView(round - (wanted * (round - start)) / span, wanted);
  }

  get #rounds() {
    return this.#match?.rounds ?? 0;
  }

  get #view() {
    return this.#zoomed ?? { start: 0, span: this.#rounds };
  }

  /** @returns {RoundRange} */
  get #range() {
    const { start, span } = this.#view;
    return { from: Math.round(start), to: Math.round(start + span) };
  }

  get #span() {
    return Math.max(1, this.#range.to - this.#range.from);
  }

  get #charts() {
    const { from, to } = this.#range;
    const rounds = this.#detail?.rounds ?? [];
    return rounds[0] <= from && rounds[rounds.length - 1] >= to ? this.#detail : this.#match?.charts;
  }

  /** @param {number} start @param {number} span */
  #setView(start, span) {
    this.#zoomed = span < this.#rounds ? { start: clamp(start, 0, this.#rounds - span), span } : null;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#settle().catch(this.#callbacks.failed), SETTLE_MILLISECONDS);
  }

  /** Fetches detailed charts once zooming and panning have paused. */
  async #settle() {
    const match = this.#match;
    const zoomed = this.#zoomed;
    this.#callbacks.settled(this.#range);
    if (!zoomed) return;
    const detail = await this.#feed.charts(this.#range);
    if (match !== this.#match || zoomed !== this.#zoomed) return;
    this.#detail = detail;
    this.#draw();
  }

  #listen() {
    const area = this.#area;
    /** @type {{ target: PointerTarget, x: number } | null} */
    let press = null;
    let presses = 0;
    area.onpointerdown = (event) => {
      if (event.button !== 0) return;
      area.setPointerCapture(event.pointerId);
      press = { target: this.#hover(event), x: event.clientX };
      this.#callbacks.seek(press.target.round, `timeline ${presses++}`);
    };
    area.onpointermove = (event) => {
      const { round } = this.#hover(event);
      if (press && Math.abs(event.clientX - press.x) > SNAP_PIXELS) press = null;
      if (!press && area.hasPointerCapture(event.pointerId)) this.#callbacks.seek(round);
    };
    area.onpointerup = () => {
      const { round = 0, lane, band = -1 } = press?.target ?? {};
      const colour = lane?.chart.colour;
      const role = lane?.curves[band]?.role;
      if (colour !== undefined && role !== undefined) this.#callbacks.pick(round, colour, role);
      press = null;
    };
    area.onpointerleave = () => {
      hideReadout();
      element("hairline").hidden = true;
    };
    area.onwheel = (event) => {
      event.preventDefault();
      const across = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
      if (event.shiftKey || Math.abs(across) > Math.abs(event.deltaY)) {
        this.#setView(this.#view.start + (across / area.clientWidth) * this.#span, this.#view.span);
      } else {
        this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 300)), this.#targetAt(event).round);
      }
      this.#hover(event);
    };
  }

  /** @type {(event: MouseEvent) => PointerTarget} */
  #targetAt({ clientX, clientY }) {
    const { left, width } = this.#area.getBoundingClientRect();
    const { from, to } = this.#range;
    // The first and the last pixel stand for the ends of the range, and snap to no other round.
    const share = clamp((clientX - left - 1) / (width - 2), 0, 1);
    const exact = Math.min(Math.round(from + share * this.#span), to);
    const reach = share > 0 && share < 1 ? (SNAP_PIXELS * this.#span) / width : 0;
    const rounds = this.#charts?.rounds ?? [];
    const distances = rounds.map((round) =>
      round < from || round > Math.min(to, this.#lastRevealed) ? Infinity : Math.abs(round - exact),
    );
    const nearest = distances.indexOf(Math.min(...distances));
    const sample = distances[nearest] <= reach ? nearest : null;
    const shown = this.#lanes.filter(({ element }) => element.offsetHeight > 0);
    const lane =
      shown.find(({ element }) => clientY < element.getBoundingClientRect().bottom) ?? shown.at(-1);
    const band = lane && sample !== null ? lane.bandAt(sample, clientY) : -1;
    return { round: sample === null ? exact : rounds[sample], sample, lane, band };
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const target = this.#targetAt(event);
    showReadout(target, event.clientX);
    this.#positionAtRound(element("hairline"), target.round);
    return target;
  }

  /** @param {HTMLElement} line @param {number} round */
  #positionAtRound(line, round) {
    const share = (round - this.#range.from) / this.#span;
    line.hidden = share < 0 || share > 1;
    line.style.left = `${100 * share}%`;
  }

  /** Returns the rounds to label: multiples of 1, 2 or 5 times a power of ten, far enough apart to be read. */
  #ticks() {
    const least = Math.max(1, (TICK_PIXELS * this.#span) / Math.max(1, this.#area.clientWidth));
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
    const first = Math.ceil(this.#range.from / step);
    return Array.from(
      { length: Math.floor(this.#range.to / step) - first + 1 },
      (_, index) => (first + index) * step,
    );
  }

  #draw() {
    const charts = this.#charts;
    if (!this.#match || !charts) return;
    const ticks = this.#ticks();
    const { charts: whole, deaths } = this.#match;
    for (const lane of this.#lanes) lane.show({ charts, whole, deaths, window: this.#range, ticks });
    const labels = ticks.map((round) => {
      const label = make("span", {}, grouped(round));
      const share = (round - this.#range.from) / this.#span;
      this.#positionAtRound(label, round);
      label.style.translate = share < 0.03 ? "0" : share > 0.97 ? "-100%" : "-50%";
      return label;
    });
    element("axis").replaceChildren(...labels);
    this.#positionAtRound(element("playhead"), this.#round);
  }
}
