// The source pane. Only the lines in view are in the document, since a table can have thousands.

/** @import { Colony, Frame, Mind, Place } from "../wire.js" */
/** @import { Breakpoints } from "./breakpoints.js" */
/** @import { Line } from "./places.js" */
/** @import { FileChoice } from "./tabs.js" */
import { element, make } from "../dom.js";
import { highlight } from "./highlight.js";
import { stopIndex } from "./places.js";
import { scrollAcrossTo, showTabs } from "./tabs.js";

/** The height of `.line` and the width of `.number` in the style sheet. */
const LINE_HEIGHT = 19;
const GUTTER = 62;

export class SourcePane {
  #pane = element("source");
  /** @type {Colony[]} */
  #colonies = [];
  /** @type {FileChoice} */
  #open = { colour: 0, file: 0 };
  /** @type {string[]} */
  #lines = [];
  /** The lines in the document. They are kept while in view, so that a click on one survives play. @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** Where each file was left, by colour and name. @type {Map<string, { left: number, top: number }>} */
  #scrolls = new Map();
  /** @type {Mind | null} */
  #mind = null;
  #moment = "";
  /** Which of the ant's calls is lit. */
  #depth = 0;
  /** Whether the reader has gone elsewhere than the lit instruction. */
  #browsing = false;
  #playing = false;
  /** The line that the keys are on. */
  #cursor = 0;
  #breakpoints;

  /** @param {Breakpoints} breakpoints */
  constructor(breakpoints) {
    this.#breakpoints = breakpoints;
    const pane = this.#pane;
    pane.onscroll = () => this.draw();
    pane.onkeydown = (event) => this.#onKey(event);
    for (const type of ["wheel", "pointerdown", "keydown"])
      element("code").addEventListener(type, () => (this.#browsing = true), { passive: true });
    new ResizeObserver(() => (this.#browsing ? this.draw() : this.#revealLit())).observe(pane);
  }

  /** @param {Colony[]} colonies */
  load(colonies) {
    const { colour } = this.#open;
    const name = this.#file?.name;
    this.#leave();
    this.#colonies = colonies;
    this.#mind = null;
    this.#enter({
      colour,
      file: Math.max(
        0,
        colonies[colour].files.findIndex((file) => file.name === name),
      ),
    });
  }

  /** Lights the selected ant's instruction. @param {Frame} frame @param {boolean} playing */
  show({ version, score, mind }, playing) {
    const moment = `${version} ${score.round} ${mind?.id}`;
    if (moment === this.#moment && playing === this.#playing) return;
    // In play the pane holds still for a reader who has turned to it, or is about to.
    const stays = playing && this.#playing && mind?.id === this.#mind?.id;
    this.#browsing &&= stays;
    this.#playing = playing;
    this.#moment = moment;
    this.#mind = mind;
    this.#depth = 0;
    if (this.#browsing || (stays && element("code").matches(":hover"))) this.draw();
    else this.#revealLit();
  }

  /** Lights the place that one of the ant's calls is at. @param {number} depth */
  chooseCall(depth) {
    this.#depth = depth;
    this.#revealLit();
    this.#browsing = this.#playing;
  }

  /** @param {number} colour @param {Line} place */
  reveal(colour, place) {
    this.#browsing = true;
    this.#cursor = place.line;
    this.#scrollTo(colour, place);
    this.#pane.scrollLeft = 0;
    this.#rows.get(place.line)?.animate({ background: ["var(--lit)", "transparent"] }, 900);
  }

  draw() {
    const first = Math.min(Math.floor(this.#pane.scrollTop / LINE_HEIGHT), this.#lines.length) + 1;
    const last = Math.min(first + Math.ceil(this.#pane.clientHeight / LINE_HEIGHT), this.#lines.length);
    for (const [line, row] of this.#rows) {
      if (line >= first && line <= last) continue;
      row.remove();
      this.#rows.delete(line);
    }
    for (let line = last; line >= first; line--)
      this.#update(this.#rows.get(line) ?? this.#addRow(line), line);
    element("lines").style.paddingTop = `${(first - 1) * LINE_HEIGHT}px`;
  }

  get #file() {
    return this.#colonies.at(this.#open.colour)?.files[this.#open.file];
  }

  get #scrollKey() {
    return `${this.#open.colour} ${this.#file?.name}`;
  }

  #revealLit() {
    const place = this.#mind?.stack[this.#depth]?.place;
    if (!this.#mind || !place) return this.draw();
    this.#scrollTo(this.#mind.colour, place);
    const mark = this.#pane.querySelector("mark");
    this.#pane.scrollLeft = 0;
    if (mark) scrollAcrossTo(this.#pane, mark, GUTTER);
  }

  /** @param {number} colour @param {Line} place */
  #scrollTo(colour, { file, line }) {
    this.#switchTo({ colour, file });
    const pane = this.#pane;
    const top = (line - 1) * LINE_HEIGHT - pane.scrollTop;
    if (top < LINE_HEIGHT || top > pane.clientHeight - 3 * LINE_HEIGHT)
      pane.scrollTop += top - (pane.clientHeight - LINE_HEIGHT) / 2;
    this.draw();
  }

  /** @param {FileChoice} choice */
  #switchTo(choice) {
    if (choice.colour === this.#open.colour && choice.file === this.#open.file) return;
    this.#leave();
    this.#enter(choice);
  }

  #leave() {
    this.#scrolls.set(this.#scrollKey, { left: this.#pane.scrollLeft, top: this.#pane.scrollTop });
  }

  /** @param {FileChoice} choice */
  #enter(choice) {
    this.#open = choice;
    this.#lines = this.#file?.text.split("\n") ?? [];
    this.#rows.clear();
    const lines = element("lines");
    const longest = this.#lines.reduce((most, text) => Math.max(most, text.length), 0);
    lines.replaceChildren();
    Object.assign(lines.style, { height: `${this.#lines.length * LINE_HEIGHT}px`, paddingTop: 0 });
    lines.style.setProperty("--longest", `${longest}ch`);
    this.#pane.scrollTo(this.#scrolls.get(this.#scrollKey) ?? { left: 0, top: 0 });
    showTabs(this.#colonies, choice, (next) => this.#switchTo(next));
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const stops = this.#file?.stops ?? [];
    if (event.key === "Enter" && stops.includes(this.#cursor)) {
      this.#breakpoints.toggle({ ...this.#open, line: this.#cursor });
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const from = this.#rows.has(this.#cursor) ? this.#cursor : this.#pane.scrollTop / LINE_HEIGHT;
      const next =
        event.key === "ArrowUp" ? stops.findLast((line) => line < from) : stops.find((line) => line > from);
      this.#cursor = next ?? this.#cursor;
      if (next) this.#scrollTo(this.#open.colour, { file: this.#open.file, line: next });
    } else return;
    event.preventDefault();
  }

  /** Rows are added from the bottom up. @param {number} line */
  #addRow(line) {
    const { table, warnings, files } = this.#colonies[this.#open.colour];
    const stop = stopIndex(files[this.#open.file], line);
    const onclick = () => this.#breakpoints.toggle({ ...this.#open, line });
    const number = make("button", {
      className: "number",
      disabled: stop === undefined,
      tabIndex: -1,
      onclick,
    });
    number.append(String(table ? (stop ?? "") : line));
    if (table) number.title = `Line ${line}`;
    const row = make("div", { className: "line" }, number, make("span", { className: "text" }));
    row.title = warnings
      .filter(({ place }) => place.file === this.#open.file && place.line === line)
      .map(({ message }) => message)
      .join("\n");
    row.classList.toggle("warned", row.title !== "");
    element("lines").insertBefore(row, this.#rows.get(line + 1) ?? null);
    this.#rows.set(line, row);
    return row;
  }

  /** @param {HTMLElement} row @param {number} line */
  #update(row, line) {
    const { colour, file } = this.#open;
    const stack = this.#mind?.colour === colour ? this.#mind.stack : [];
    const places = stack.map(({ place }) => (place?.file === file && place.line === line ? place : null));
    const lit = places[this.#depth];
    row.classList.toggle("current", Boolean(lit));
    row.classList.toggle("caller", !lit && places.some(Boolean));
    row.classList.toggle("cursor", line === this.#cursor);
    row.children[0].ariaPressed = String(this.#breakpoints.has({ colour, file, line }));
    const marked = lit ? `${lit.start} ${lit.end}` : "";
    if (row.dataset.marked === marked) return;
    row.dataset.marked = marked;
    row.children[1].replaceChildren(...light(this.#lines[line - 1], this.#colonies[colour].table, lit));
  }
}

/**
 * A line with its running instruction marked.
 * @type {(text: string, table: boolean, place?: Place | null) => (Node | string)[]}
 */
function light(text, table, place) {
  if (!place) return highlight(text, table);
  /** @type {(start: number, end?: number) => (Node | string)[]} */
  const part = (start, end) => highlight([...text].slice(start, end).join(""), table);
  return [...part(0, place.start), make("mark", {}, ...part(place.start, place.end)), ...part(place.end)];
}
