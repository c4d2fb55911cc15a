// The lines and events that stop the match.

/** @import { Colony, Line, Stops } from "./api.js" */
import { baseName, element, find, make, TEAMS } from "./dom.js";

export class Breakpoints {
  /** @type {Line[]} */
  #lines = [];
  /** @type {Colony[]} */
  #colonies = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Line} line */
  has(line) {
    return this.#lines.some((it) => same(it, line));
  }

  /** @param {Line} line */
  toggle(line) {
    this.#set(this.has(line) ? this.#lines.filter((it) => !same(it, line)) : [...this.#lines, line]);
  }

  /** Keeps each breakpoint on its text when an edit has moved that. @param {Colony[]} colonies */
  load(colonies) {
    const moved = this.#lines.flatMap(({ colour, file, line }) => {
      const old = this.#colonies[colour].files[file];
      const index = colonies[colour].files.findIndex(({ name }) => name === old.name);
      if (index < 0) return [];
      const { text, stops } = colonies[colour].files[index];
      const lines = text.split("\n");
      const wanted = old.text.split("\n")[line - 1].trim();
      const alike = stops.filter((stop) => lines[stop - 1].trim() === wanted);
      const nearest = alike.sort((a, b) => Math.abs(a - line) - Math.abs(b - line)).at(0) ?? line;
      return stops.includes(nearest) ? [{ colour, file: index, line: nearest }] : [];
    });
    this.#colonies = colonies;
    this.#set(moved);
  }

  /** What to search for, if anything. @param {number | null} selected @returns {Stops | null} */
  stops(selected) {
    const deaths = find("break-deaths", HTMLInputElement).checked;
    const ant = find("break-selected", HTMLInputElement).checked ? selected : null;
    return deaths || this.#lines.length > 0 ? { lines: this.#lines, deaths, ant } : null;
  }

  /** @param {Line[]} lines */
  #set(lines) {
    this.#lines = lines;
    const chips = lines.map((it) => {
      const name = baseName(this.#colonies[it.colour].files[it.file].name);
      const onclick = () => this.toggle(it);
      return make("button", { className: TEAMS[it.colour], title: "Remove", onclick }, `${name}:${it.line}`);
    });
    element("breakpoints").replaceChildren(...chips);
    this.#onChange();
  }
}

/** @type {(a: Line, b: Line) => boolean} */
const same = (a, b) => a.colour === b.colour && a.file === b.file && a.line === b.line;
