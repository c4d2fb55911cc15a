// Keeps the breakpoints, lists them, and moves them with their lines when a source is edited.

/** @import { Feed } from "../feed.js" */
/** @import { Colony, LineBreakpoint, BreakConditions, SourceFile } from "../wire.js" */
/**
 * The breakpoints in one version of one file. A breakpoint whose line is gone is lost. It stays with the last
 * version that had the line, so that undoing the edit restores it.
 * @typedef {{ colour: number, before: SourceFile, lines: number[] }} FileBreakpoints
 */
import { checkbox, element, make, TEAMS } from "../dom.js";
import { recall, remember } from "../storage.js";
import { nameLine, nameLineIn } from "./lines.js";

const STORAGE_KEY = "breakpoints by file";

export class Breakpoints {
  /** @type {LineBreakpoint[]} */
  #lines = [];
  /**
   * The lost breakpoints. Stored breakpoints count as lost until the first match loads.
   * @type {FileBreakpoints[]}
   */
  #lost = recall(STORAGE_KEY, []);
  /** @type {LineBreakpoint[]} */
  #linesHit = [];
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
   * @type {(version: number, colonies: Colony[]) => Promise<number>}
   */
  async load(version, colonies) {
    const before = this.#lines;
    const followed = await Promise.all(this.#byFile().map((group) => this.#follow(group, version)));
    const found = followed.flatMap(({ found }) => found);
    const lostBefore = this.#lost.flatMap(({ lines }) => lines).length;
    // If the user set or removed a breakpoint while the requests were running, the results are outdated.
    if (before !== this.#lines) return this.load(version, colonies);
    this.#colonies = colonies;
    this.#lines = found.filter(
      (line, index) => found.findIndex((other) => isSameLine(other, line)) === index,
    );
    this.#lost = followed.map(({ lost }) => lost);
    this.#changed();
    return this.#lost.flatMap(({ lines }) => lines).length - lostBefore;
  }

  /** Marks the chips of the breakpoints that the match is paused at. @param {LineBreakpoint[]} linesHit */
  markHit(linesHit) {
    this.#linesHit = linesHit;
    for (const [index, line] of this.#lines.entries())
      element("breakpoints").children[index].ariaCurrent = String(
        linesHit.some((hit) => isSameLine(hit, line)),
      );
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
      files.map((before, file) => {
        const own = this.#lines.filter((line) => line.colour === colour && line.file === file);
        return { colour, before, lines: own.map(({ line }) => line) };
      }),
    );
    return [...current, ...this.#lost].filter(({ lines }) => lines.length > 0);
  }

  /** @type {(group: FileBreakpoints, version: number) => Promise<{ found: LineBreakpoint[], lost: FileBreakpoints }>} */
  async #follow(group, version) {
    const followed = await this.#feed.follow(group);
    // After yet another save, the answer is about other sources. Those will be loaded next.
    if (followed.version !== version) return { found: [], lost: group };
    return {
      found: followed.lines.filter((line) => line !== null),
      lost: { ...group, lines: group.lines.filter((_, index) => followed.lines[index] === null) },
    };
  }

  #changed() {
    this.#lost = this.#lost.filter(({ lines }) => lines.length > 0);
    remember(STORAGE_KEY, this.#byFile());
    const found = this.#lines.map((line) => {
      const name = nameLine(this.#colonies[line.colour], line);
      const onclick = () => this.#callbacks.reveal(line.colour, line);
      const label = make("button", { title: "Show this line", onclick }, name);
      return chip(TEAMS[line.colour], label, () => this.toggle(line));
    });
    const lost = this.#lost.flatMap((group) => group.lines.map((line) => this.#lostChip(group, line)));
    element("breakpoints").replaceChildren(...found, ...lost);
    this.markHit(this.#linesHit);
    this.#callbacks.changed();
  }

  /** @param {FileBreakpoints} group @param {number} line */
  #lostChip(group, line) {
    const title = `This line is gone, or runs nothing now: ${group.before.text.split("\n")[line - 1].trim()}`;
    const label = make("span", { title }, make("s", {}, nameLineIn(group.before, line)), " lost");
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
