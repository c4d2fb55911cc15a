// The source pane. Only the lines in view are in the document, since a table can have thousands.

/** @import { Colony, Mind, Place } from "./api.js" */
/** @import { Breakpoints } from "./breakpoints.js" */
import { baseName, element, make, TEAMS } from "./dom.js";
import { highlight } from "./highlight.js";

/** The height of `.line` in the style sheet. */
const LINE_HEIGHT = 19;

export class SourcePane {
  #pane = element("source");
  /** @type {Colony[]} */
  #colonies = [];
  #colour = 0;
  #file = 0;
  /** @type {string[]} */
  #lines = [];
  /** @type {Set<number>} */
  #stops = new Set();
  /** @type {Mind | null} */
  #mind = null;
  #breakpoints;

  /** @param {Breakpoints} breakpoints */
  constructor(breakpoints) {
    this.#breakpoints = breakpoints;
    this.#pane.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.#pane);
  }

  /** @param {Colony[]} colonies */
  load(colonies) {
    this.#colonies = colonies;
    this.#mind = null;
    this.#open(this.#colour, this.#file < colonies[this.#colour].files.length ? this.#file : 0);
  }

  /** Lights the selected ant's place, and scrolls to it if it has changed. @param {Mind | null} mind */
  show(mind) {
    /** @param {Mind | null} it */
    const key = (it) => JSON.stringify([it?.id, it?.place, it?.calls]);
    if (key(mind) === key(this.#mind)) return;
    this.#mind = mind;
    if (mind?.place) this.reveal(mind.colour, mind.place);
    else this.draw();
  }

  /** @param {number} colour @param {Place} place */
  reveal(colour, { file, line }) {
    if (colour !== this.#colour || file !== this.#file) this.#open(colour, file);
    const pane = this.#pane;
    const top = (line - 1) * LINE_HEIGHT - pane.scrollTop;
    if (top < LINE_HEIGHT || top > pane.clientHeight - 3 * LINE_HEIGHT)
      pane.scrollTop += top - pane.clientHeight / 2;
    this.draw();
  }

  draw() {
    const first = Math.min(Math.floor(this.#pane.scrollTop / LINE_HEIGHT), this.#lines.length);
    const shown = this.#lines.slice(first, first + Math.ceil(this.#pane.clientHeight / LINE_HEIGHT) + 1);
    const lines = element("lines");
    lines.style.height = `${this.#lines.length * LINE_HEIGHT}px`;
    lines.style.paddingTop = `${first * LINE_HEIGHT}px`;
    lines.replaceChildren(...shown.map((text, index) => this.#row(first + index + 1, text)));
  }

  /** @param {number} colour @param {number} file */
  #open(colour, file) {
    const { name, text, library, stops } = this.#colonies[colour].files[file];
    this.#colour = colour;
    this.#file = file;
    this.#lines = text.split("\n");
    this.#stops = new Set(stops);
    const tabs = this.#colonies.flatMap(({ files }, team) =>
      files.flatMap(({ name, library }, index) => (library ? [] : [this.#tab(team, index, name)])),
    );
    // A file of the standard library has a tab only while it is on show.
    if (library) tabs.push(this.#tab(colour, file, name));
    element("files").replaceChildren(...tabs);
    tabs.find((tab) => tab.ariaCurrent === "true")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.draw();
  }

  /** @param {number} colour @param {number} file @param {string} name */
  #tab(colour, file, name) {
    const ariaCurrent = String(colour === this.#colour && file === this.#file);
    const onclick = () => this.#open(colour, file);
    return make("button", { className: TEAMS[colour], title: name, ariaCurrent, onclick }, baseName(name));
  }

  /** @param {number} line @param {string} text */
  #row(line, text) {
    const mind = this.#mind?.colour === this.#colour ? this.#mind : null;
    /** @param {Place | null | undefined} place */
    const here = (place) => place?.file === this.#file && place.line === line;
    const current = here(mind?.place) ? mind?.place : null;
    const at = { colour: this.#colour, file: this.#file, line };
    const number = make("button", { className: "number", disabled: !this.#stops.has(line) }, String(line));
    number.ariaPressed = String(this.#breakpoints.has(at));
    number.onclick = () => this.#breakpoints.toggle(at);
    const row = make(
      "div",
      { className: "line" },
      number,
      make("span", {}, ...lit(text, this.#colonies[this.#colour].table, current)),
    );
    row.classList.toggle("current", Boolean(current));
    row.classList.toggle("caller", mind?.calls.some(({ site }) => here(site)) ?? false);
    return row;
  }
}

/**
 * A line with its running instruction marked.
 * @type {(text: string, table: boolean, place?: Place | null) => (Node | string)[]}
 */
function lit(text, table, place) {
  if (!place) return highlight(text, table);
  /** @type {(start: number, end?: number) => (Node | string)[]} */
  const part = (start, end) => highlight([...text].slice(start, end).join(""), table);
  return [...part(0, place.start), make("mark", {}, ...part(place.start, place.end)), ...part(place.end)];
}
