// The lines and events that stop the match.

/** @import { Feed } from "../feed.js" */
/** @import { Colony, Line, Stops } from "../wire.js" */
/**
 * The breakpoints that were set in one text of one file. Those whose lines are gone stay with the last text
 * that had them, so that undoing the edit finds them again.
 * @typedef {{ colour: number, name: string, text: string, lines: number[] }} Group
 */
import { baseName, checkbox, element, make, TEAMS } from "../dom.js";
import { recall, remember } from "../storage.js";
import { nameLine, stopIndex } from "./places.js";

export class Breakpoints {
  /** @type {Line[]} */
  #lines = [];
  /** Until the first match is here, none has a line. @type {Group[]} */
  #lost = recall("breakpoints", []);
  /** @type {Colony[]} */
  #colonies = [];
  #feed;
  #host;

  /** @param {Feed} feed @param {{ changed: () => void, reveal: (colour: number, line: Line) => void }} host */
  constructor(feed, host) {
    this.#feed = feed;
    this.#host = host;
  }

  /** @param {Line} line */
  has(line) {
    return this.#lines.some((other) => same(other, line));
  }

  /** @param {Line} line */
  toggle(line) {
    this.#lines = this.has(line) ? this.#lines.filter((other) => !same(other, line)) : [...this.#lines, line];
    this.#changed();
  }

  /**
   * Follows each breakpoint into new sources, and returns how many more are lost.
   * @type {(colonies: Colony[]) => Promise<number>}
   */
  async load(colonies) {
    const before = this.#lines;
    const followed = await Promise.all(this.#groups().map((group) => this.#follow(group, colonies)));
    const found = followed.flatMap(({ found }) => found);
    const lostBefore = this.#lost.flatMap(({ lines }) => lines).length;
    // One was set or removed meanwhile.
    if (before !== this.#lines) return this.load(colonies);
    this.#colonies = colonies;
    this.#lines = found.filter((line, index) => found.findIndex((other) => same(other, line)) === index);
    this.#lost = followed.map(({ lost }) => lost);
    this.#changed();
    return this.#lost.flatMap(({ lines }) => lines).length - lostBefore;
  }

  /** What to search for, if anything. @param {number | null} selected @returns {Stops | null} */
  stops(selected) {
    const deaths = checkbox("break-deaths").checked;
    const ant = checkbox("break-selected").checked ? selected : null;
    return deaths || this.#lines.length > 0 ? { lines: this.#lines, deaths, ant } : null;
  }

  /** @returns {Group[]} */
  #groups() {
    const current = this.#colonies.flatMap(({ files }, colour) =>
      files.map(({ name, text }, file) => {
        const own = this.#lines.filter((line) => line.colour === colour && line.file === file);
        return { colour, name, text, lines: own.map(({ line }) => line) };
      }),
    );
    return [...current, ...this.#lost].filter(({ lines }) => lines.length > 0);
  }

  /** @type {(group: Group, colonies: Colony[]) => Promise<{ found: Line[], lost: Group }>} */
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
    remember("breakpoints", this.#groups());
    const found = this.#lines.map((line) => {
      const name = nameLine(this.#colonies[line.colour], line);
      const onclick = () => this.#host.reveal(line.colour, line);
      const label = make("button", { title: "Show this line", onclick }, name);
      return chip(TEAMS[line.colour], label, () => this.toggle(line));
    });
    const lost = this.#lost.flatMap((group) => group.lines.map((line) => this.#lostChip(group, line)));
    element("breakpoints").replaceChildren(...found, ...lost);
    this.#host.changed();
  }

  /** @param {Group} group @param {number} line */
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

/** @type {(a: Line, b: Line) => boolean} */
const same = (a, b) => a.colour === b.colour && a.file === b.file && a.line === b.line;
