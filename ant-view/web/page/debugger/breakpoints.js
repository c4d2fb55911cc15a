// Keeps the breakpoints, lists them, and moves them with their lines when a source is edited.

/** @import { Feed } from "../feed.js" */
/** @import { Colony, LineBreakpoint, BreakConditions } from "../wire.js" */
/**
 * The breakpoints in one version of one file. A breakpoint whose line is gone is lost. It stays with the last
 * version that had the line, so that undoing the edit restores it.
 * @typedef {{ colour: number, name: string, text: string, lines: number[] }} FileBreakpoints
 */
import { baseName, checkbox, element, make, TEAMS } from "../dom.js";
import { recall, remember } from "../storage.js";
import { nameLine, stopIndex } from "./lines.js";

export class Breakpoints {
  /** @type {LineBreakpoint[]} */
  #lines = [];
  /**
   * The lost breakpoints. Stored breakpoints count as lost until the first match loads.
   * @type {FileBreakpoints[]}
   */
  #lost = recall("breakpoints", []);
  /** @type {Colony[]} */
  #colonies = [];
  #feed;
  #callbacks;

  /**
   * @param {Feed} feed
   * @param {{ changed: () => void, reveal: (colour: number, line: LineBreakpoint) => void }} callbacks
   */
  constructor(feed, callbacks) {
    this.#feed = feed;
    this.#callbacks = callbacks;
  }

  /** @param {LineBreakpoint} line */
  has(line) {
    return this.#lines.some((other) => isSameLine(other, line));
  }

  /** @param {LineBreakpoint} line */
  toggle(line) {
    this.#lines = this.has(line)
      ? this.#lines.filter((other) => !isSameLine(other, line))
      : [...this.#lines, line];
    this.#changed();
  }

  /**
   * Moves each breakpoint to its line in new sources, and returns how many more are lost than before.
   * @type {(colonies: Colony[]) => Promise<number>}
   */
  async load(colonies) {
    const before = this.#lines;
    const followed = await Promise.all(this.#byFile().map((group) => this.#follow(group, colonies)));
    const found = followed.flatMap(({ found }) => found);
    const lostBefore = this.#lost.flatMap(({ lines }) => lines).length;
    // If the user set or removed a breakpoint while the requests were running, the results are outdated.
    if (before !== this.#lines) return this.load(colonies);
    this.#colonies = colonies;
    this.#lines = found.filter(
      (line, index) => found.findIndex((other) => isSameLine(other, line)) === index,
    );
    this.#lost = followed.map(({ lost }) => lost);
    this.#changed();
    return this.#lost.flatMap(({ lines }) => lines).length - lostBefore;
  }

  /**
   * Returns the conditions that pause the match, if any.
   * @param {number | null} selected
   * @returns {BreakConditions | null}
   */
  conditions(selected) {
    const deaths = checkbox("break-deaths").checked;
    const ant = checkbox("break-selected").checked ? selected : null;
    return deaths || this.#lines.length > 0 ? { lines: this.#lines, deaths, ant } : null;
  }

  /** @returns {FileBreakpoints[]} */
  #byFile() {
    const current = this.#colonies.flatMap(({ files }, colour) =>
      files.map(({ name, text }, file) => {
        const own = this.#lines.filter((line) => line.colour === colour && line.file === file);
        return { colour, name, text, lines: own.map(({ line }) => line) };
      }),
    );
    return [...current, ...this.#lost].filter(({ lines }) => lines.length > 0);
  }

  /** @type {(group: FileBreakpoints, colonies: Colony[]) => Promise<{ found: LineBreakpoint[], lost: FileBreakpoints }>} */
  async #follow(group, colonies) {
    const { colour, name, text, lines } = group;
    const { files } = colonies[colour];
    const file = files.findIndex((file) => file.name === name);
    if (file < 0) return { found: [], lost: group };
    const after = files[file].text;
    const moved = after === text ? lines : await this.#feed.follow({ before: text, after, lines });
    const stops = moved.map((line) =>
      line !== null && stopIndex(files[file], line) !== undefined ? line : null,
    );
    return {
      found: stops.flatMap((line) => (line === null ? [] : [{ colour, file, line }])),
      lost: { ...group, lines: lines.filter((_, index) => stops[index] === null) },
    };
  }

  #changed() {
    this.#lost = this.#lost.filter(({ lines }) => lines.length > 0);
    remember("breakpoints", this.#byFile());
    const found = this.#lines.map((line) => {
      const name = nameLine(this.#colonies[line.colour], line);
      const onclick = () => this.#callbacks.reveal(line.colour, line);
      const label = make("button", { title: "Show this line", onclick }, name);
      return chip(TEAMS[line.colour], label, () => this.toggle(line));
    });
    const lost = this.#lost.flatMap((group) => group.lines.map((line) => this.#lostChip(group, line)));
    element("breakpoints").replaceChildren(...found, ...lost);
    this.#callbacks.changed();
  }

  /** @param {FileBreakpoints} group @param {number} line */
  #lostChip(group, line) {
    const title = `This line is gone, or runs nothing now: ${group.text.split("\n")[line - 1].trim()}`;
    const label = make("span", { title }, make("s", {}, `${baseName(group.name)}:${line}`), " lost");
    return chip("lost", label, () => {
      group.lines = group.lines.filter((other) => other !== line);
      this.#changed();
    });
  }
}

/** @type {(kind: string, label: HTMLElement, onclick: () => void) => HTMLElement} */
function chip(kind, label, onclick) {
  const remove = make("button", { className: "remove", title: "Remove", ariaLabel: "Remove", onclick }, "×");
  label.className = "where";
  return make("span", { className: `chip ${kind}` }, label, remove);
}

/** @type {(a: LineBreakpoint, b: LineBreakpoint) => boolean} */
const isSameLine = (a, b) => a.colour === b.colour && a.file === b.file && a.line === b.line;
