// The charts over time. Dragging along them seeks, and the wheel zooms.

/** @import { Feed } from "../feed.js" */
/** @import { Charts, Match, Window } from "../wire.js" */
/** @import { Aim } from "./readout.js" */
/**
 * @typedef {object} Host
 * @property {(round: number, jump?: string) => void} seek
 * @property {(round: number, colour: number, role: number) => void} pick
 * @property {(window: Window) => void} settled The rounds in view have stopped changing.
 * @property {(error: unknown) => void} failed
 */
import { clamp, element, grouped, make, TEAMS } from "../dom.js";
import { CHARTS } from "./charts.js";
import { Lane } from "./lane.js";
import { hideReadout, showReadout } from "./readout.js";

const FEWEST_ROUNDS = 20;
const SETTLE_MILLISECONDS = 120;
/** How near, in pixels, the pointer must be to a sample to mean that one. */
const SNAP = 3;
const TICK_PIXELS = 90;

export class Timeline {
  #area = element("lanes");
  #lanes;
  /** @type {Match | null} */
  #match = null;
  /** The rounds in view, unless it is all of them. Fractions are kept, so that small turns of the wheel add up. */
  #zoomed = /** @type {{ start: number, span: number } | null} */ (null);
  /** Finer charts of some rounds. @type {Charts | null} */
  #detail = null;
  #round = 0;
  #timer = 0;
  #feed;
  #host;

  /** @param {Feed} feed @param {Host} host */
  constructor(feed, host) {
    this.#feed = feed;
    this.#host = host;
    this.#lanes = CHARTS.filter(({ ofRoles }) => feed.hasSources || !ofRoles).map((chart) => new Lane(chart));
    this.#area.prepend(...this.#lanes.map((lane) => lane.element));
    for (const { chart, element: figure } of this.#lanes) {
      const choice = make("input", {
        type: "checkbox",
        id: `chart-${chart.id}`,
        checked: chart.shown ?? false,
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
    this.#look(this.#view.start, this.#zoomed?.span ?? Infinity);
  }

  /** @param {number} round */
  show(round) {
    const { from, to } = this.#window;
    const moved = round !== this.#round;
    this.#round = round;
    if (moved && (round < from || round > to))
      this.#look(round - this.#span * (round < from ? 0.9 : 0.1), this.#span);
    this.#place(element("playhead"), round);
  }

  /** Zooms, keeping a round in its place. @param {number} factor @param {number} [round] */
  zoom(factor, round = clamp(this.#round, this.#window.from, this.#window.to)) {
    const { start, span } = this.#view;
    const wanted = Math.max(FEWEST_ROUNDS, span / factor);
    this.#look(round - (wanted * (round - start)) / span, wanted);
  }

  get #rounds() {
    return this.#match?.rounds ?? 0;
  }

  get #view() {
    return this.#zoomed ?? { start: 0, span: this.#rounds };
  }

  /** @returns {Window} */
  get #window() {
    const { start, span } = this.#view;
    return { from: Math.round(start), to: Math.round(start + span) };
  }

  get #span() {
    return Math.max(1, this.#window.to - this.#window.from);
  }

  get #charts() {
    const { from, to } = this.#window;
    const rounds = this.#detail?.rounds ?? [];
    return rounds[0] <= from && rounds[rounds.length - 1] >= to ? this.#detail : this.#match?.charts;
  }

  /** @param {number} start @param {number} span */
  #look(start, span) {
    this.#zoomed = span < this.#rounds ? { start: clamp(start, 0, this.#rounds - span), span } : null;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#settle().catch(this.#host.failed), SETTLE_MILLISECONDS);
  }

  async #settle() {
    const [match, zoomed] = [this.#match, this.#zoomed];
    this.#host.settled(this.#window);
    if (!zoomed) return;
    const detail = await this.#feed.charts(this.#window);
    if (match !== this.#match || zoomed !== this.#zoomed) return;
    this.#detail = detail;
    this.#draw();
  }

  #listen() {
    const area = this.#area;
    /** @type {{ aim: Aim, x: number } | null} */
    let press = null;
    let presses = 0;
    area.onpointerdown = (event) => {
      if (event.button !== 0) return;
      area.setPointerCapture(event.pointerId);
      press = { aim: this.#hover(event), x: event.clientX };
      this.#host.seek(press.aim.round, `timeline ${presses++}`);
    };
    area.onpointermove = (event) => {
      const { round } = this.#hover(event);
      if (press && Math.abs(event.clientX - press.x) > SNAP) press = null;
      if (!press && area.hasPointerCapture(event.pointerId)) this.#host.seek(round);
    };
    area.onpointerup = () => {
      const { round = 0, lane, band = -1 } = press?.aim ?? {};
      const [colour, role] = [lane?.chart.colour, lane?.curves[band]?.role];
      if (colour !== undefined && role !== undefined) this.#host.pick(round, colour, role);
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
        this.#look(this.#view.start + (across / area.clientWidth) * this.#span, this.#view.span);
      } else {
        this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 300)), this.#aim(event).round);
      }
      this.#hover(event);
    };
  }

  /** @type {(event: MouseEvent) => Aim} */
  #aim({ clientX, clientY }) {
    const { left, width } = this.#area.getBoundingClientRect();
    const { from, to } = this.#window;
    const exact = clamp(Math.round(from + ((clientX - left) / width) * this.#span), from, to);
    const rounds = this.#charts?.rounds ?? [];
    const away = rounds.map((round) => (round < from || round > to ? Infinity : Math.abs(round - exact)));
    const nearest = away.indexOf(Math.min(...away));
    const sample = away[nearest] <= (SNAP * this.#span) / width ? nearest : null;
    const shown = this.#lanes.filter(({ element }) => element.offsetHeight > 0);
    const lane =
      shown.find(({ element }) => clientY < element.getBoundingClientRect().bottom) ?? shown.at(-1);
    const band = lane && sample !== null ? lane.bandAt(sample, clientY) : -1;
    return { round: sample === null ? exact : rounds[sample], sample, lane, band };
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const aim = this.#aim(event);
    showReadout(aim, event.clientX);
    this.#place(element("hairline"), aim.round);
    return aim;
  }

  /** @param {HTMLElement} line @param {number} round */
  #place(line, round) {
    const share = (round - this.#window.from) / this.#span;
    line.hidden = share < 0 || share > 1;
    line.style.left = `${100 * share}%`;
  }

  /** Round numbers, far enough apart to be written. */
  #ticks() {
    const least = Math.max(1, (TICK_PIXELS * this.#span) / Math.max(1, this.#area.clientWidth));
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
    const first = Math.ceil(this.#window.from / step);
    return Array.from(
      { length: Math.floor(this.#window.to / step) - first + 1 },
      (_, index) => (first + index) * step,
    );
  }

  #draw() {
    const charts = this.#charts;
    if (!this.#match || !charts) return;
    const ticks = this.#ticks();
    const { charts: whole, deaths } = this.#match;
    for (const lane of this.#lanes) lane.show({ charts, whole, deaths, window: this.#window, ticks });
    const labels = ticks.map((round) => {
      const label = make("span", {}, grouped(round));
      const share = (round - this.#window.from) / this.#span;
      this.#place(label, round);
      label.style.translate = share < 0.03 ? "0" : share > 0.97 ? "-100%" : "-50%";
      return label;
    });
    element("axis").replaceChildren(...labels);
    this.#place(element("playhead"), this.#round);
  }
}
