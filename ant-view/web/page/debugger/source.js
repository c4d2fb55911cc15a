// The source pane. Only the lines in view are in the document, since a table can have thousands.

/** @import { Colony, Frame, Language, SelectedAnt, LineSpan } from "../wire.js" */
/** @import { Breakpoints } from "./breakpoints.js" */
/** @import { FileLine } from "./lines.js" */
/** @import { LineShares } from "./profile.js" */
/** @import { FileChoice } from "./tabs.js" */
import { element, make, setText } from "../dom.js";
import { highlight } from "./highlight.js";
import { isTable, stopIndex } from "./lines.js";
import { scrollSidewaysTo, showTabs } from "./tabs.js";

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
  /**
   * The row of each visible line. Rows are reused, so that playback does not interrupt a click on one.
   * @type {Map<number, HTMLElement>}
   */
  #rows = new Map();
  /**
   * The scroll position of each file, by colour and id.
   * @type {Map<string, { left: number, top: number }>}
   */
  #scrolls = new Map();
  /** @type {SelectedAnt | null} */
  #mind = null;
  /** Identifies the ant and the round that are shown. */
  #moment = "";
  /** The index in the ant's stack of the call whose instruction is marked. */
  #depth = 0;
  /** Whether the user has scrolled or clicked away from the marked instruction. */
  #browsing = false;
  #playing = false;
  /** The line that the keyboard's cursor is on. */
  #cursor = 0;
  /** Whether the user has chosen to follow a table's own lines, and not the source lines that it names. */
  #followsTable = false;
  #breakpoints;
  #shares;

  /** @param {Breakpoints} breakpoints @param {LineShares} shares */
  constructor(breakpoints, shares) {
    this.#breakpoints = breakpoints;
    this.#shares = shares;
    const pane = this.#pane;
    pane.onscroll = () => this.draw();
    pane.onkeydown = (event) => this.#onKey(event);
    for (const type of ["wheel", "pointerdown", "keydown"])
      element("code").addEventListener(type, () => (this.#browsing = true), { passive: true });
    new ResizeObserver(() => (this.#browsing ? this.draw() : this.#revealCurrent())).observe(pane);
  }

  /** @param {Colony[]} colonies */
  load(colonies) {
    const { colour } = this.#open;
    const id = this.#file?.id;
    this.#saveScroll();
    this.#colonies = colonies;
    this.#mind = null;
    const sameFile = colonies[colour].files.findIndex((file) => file.id === id);
    this.#openFile({ colour, file: Math.max(0, sameFile) });
  }

  /**
   * Marks the selected ant's instruction.
   * @param {Frame} frame
   * @param {boolean} playing
   */
  show({ version, score, mind }, playing) {
    const moment = `${version} ${score.round} ${mind?.id}`;
    if (moment === this.#moment && playing === this.#playing) return;
    // During playback the pane does not scroll while the user is browsing it, or has the pointer over it.
    const samePlayback = playing && this.#playing && mind?.id === this.#mind?.id;
    this.#browsing &&= samePlayback;
    this.#playing = playing;
    this.#moment = moment;
    this.#mind = mind;
    this.#depth = this.#depthToFollow();
    if (this.#browsing || (samePlayback && element("code").matches(":hover"))) this.draw();
    else this.#revealCurrent();
  }

  /** Marks the code that one of the ant's calls is running. @param {number} depth */
  chooseCall(depth) {
    this.#depth = depth;
    if (this.#isInTable) this.#followsTable = depth > 0;
    this.#revealCurrent();
    this.#browsing = this.#playing;
  }

  /** @param {number} colour @param {FileLine} place */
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

  /** Whether the selected ant runs a table. Its stack is then the source line, if any, and the line of the table. */
  get #isInTable() {
    // A recording loads no colonies into this pane.
    const colony = this.#mind && this.#colonies.at(this.#mind.colour);
    return colony ? isTable(colony) : false;
  }

  #depthToFollow() {
    return this.#isInTable && this.#followsTable ? (this.#mind?.stack.length ?? 1) - 1 : 0;
  }

  /** Opens the file of a tab. Between a table and its source, it goes to the same instruction. @param {FileChoice} choice */
  #chooseTab(choice) {
    this.#switchTo(choice);
    const colony = this.#colonies[choice.colour];
    if (!isTable(colony) || colony.files.length === 1) return;
    this.#followsTable = choice.file === 0;
    this.#depth = this.#depthToFollow();
    const place = this.#mind?.stack[this.#depth]?.place;
    if (this.#mind?.colour === choice.colour && place?.file === choice.file) this.#revealCurrent();
  }

  get #scrollKey() {
    return `${this.#open.colour} ${this.#file?.id}`;
  }

  #revealCurrent() {
    const place = this.#mind?.stack[this.#depth]?.place;
    if (!this.#mind || !place) return this.draw();
    this.#scrollTo(this.#mind.colour, place);
    const mark = this.#pane.querySelector("mark");
    this.#pane.scrollLeft = 0;
    if (mark) scrollSidewaysTo(this.#pane, mark, GUTTER);
  }

  /** @param {number} colour @param {FileLine} place */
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
    this.#saveScroll();
    this.#openFile(choice);
  }

  #saveScroll() {
    this.#scrolls.set(this.#scrollKey, { left: this.#pane.scrollLeft, top: this.#pane.scrollTop });
  }

  /** @param {FileChoice} choice */
  #openFile(choice) {
    this.#open = choice;
    this.#lines = this.#file?.text.split("\n") ?? [];
    this.#rows.clear();
    const lines = element("lines");
    const longest = this.#lines.reduce((most, text) => Math.max(most, text.length), 0);
    lines.replaceChildren();
    Object.assign(lines.style, { height: `${this.#lines.length * LINE_HEIGHT}px`, paddingTop: 0 });
    lines.style.setProperty("--longest", `${longest}ch`);
    this.#pane.scrollTo(this.#scrolls.get(this.#scrollKey) ?? { left: 0, top: 0 });
    showTabs(this.#colonies, choice, (next) => this.#chooseTab(next));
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

  /** Adds a line's row above the next line's, so `draw` must go from the bottom up. @param {number} line */
  #addRow(line) {
    const { warnings, files } = this.#colonies[this.#open.colour];
    const table = files[this.#open.file].language === "table";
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
    const row = make(
      "div",
      { className: "line" },
      number,
      make("span", { className: "share" }),
      make("span", { className: "text" }),
    );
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
    const current = this.#isInTable ? places.find(Boolean) : places[this.#depth];
    row.classList.toggle("current", Boolean(current));
    row.classList.toggle("caller", !current && places.some(Boolean));
    row.classList.toggle("cursor", line === this.#cursor);
    const [number, share, text] = row.children;
    number.ariaPressed = String(this.#breakpoints.has({ colour, file, line }));
    const described = this.#shares.describe({ colour, file, line });
    setText(share, described.text);
    share.setAttribute("title", described.title);
    const marked = current ? `${current.start} ${current.end}` : "";
    if (row.dataset.marked === marked) return;
    row.dataset.marked = marked;
    const { language } = this.#colonies[colour].files[file];
    text.replaceChildren(...renderLine(this.#lines[line - 1], language, current));
  }
}

/**
 * Highlights a line, and wraps its running instruction in a `mark` element.
 * @type {(text: string, language: Language, place?: LineSpan | null) => (Node | string)[]}
 */
function renderLine(text, language, place) {
  if (!place) return highlight(text, language);
  /** @type {(start: number, end?: number) => (Node | string)[]} */
  const part = (start, end) => highlight([...text].slice(start, end).join(""), language);
  return [...part(0, place.start), make("mark", {}, ...part(place.start, place.end)), ...part(place.end)];
}
