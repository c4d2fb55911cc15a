// Fetches each line's share of its colony's rounds, while the user wants to see them.

/** @import { Feed } from "../feed.js" */
/** @import { LineBreakpoint } from "../wire.js" */
import { checkbox, grouped } from "../dom.js";

export class LineShares {
  #choice = checkbox("show-profile");
  /** The version of the match that is shown. */
  #version = 0;
  /** The share of each line that ran, by colour, file and line, once it is known. @type {Map<string, number> | null} */
  #shares = null;
  #rounds = 0;
  #feed;
  #callbacks;

  /** @param {Feed} feed @param {{ changed: () => void, failed: (error: unknown) => void }} callbacks */
  constructor(feed, callbacks) {
    this.#feed = feed;
    this.#callbacks = callbacks;
    this.#choice.addEventListener("change", () => this.#fetch().catch(callbacks.failed));
  }

  /** @param {number} version */
  load(version) {
    this.#version = version;
    this.#shares = null;
    this.#fetch().catch(this.#callbacks.failed);
  }

  /** Returns the text for a line's margin and its explanation. Both are empty if nothing ran. @param {LineBreakpoint} line */
  describe({ colour, file, line }) {
    const share = this.#shares?.get(`${colour} ${file} ${line}`);
    if (share === undefined) return { text: "", title: "" };
    const text = share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
    return { text, title: `${text} of the ants' time in rounds 1 to ${grouped(this.#rounds)}` };
  }

  async #fetch() {
    if (!this.#choice.checked || this.#shares) return;
    const { version, rounds, shares } = await this.#feed.profile();
    if (version !== this.#version) return;
    this.#rounds = rounds;
    this.#shares = new Map(
      shares.flatMap((lines, colour) =>
        lines.map(([file, line, share]) => [`${colour} ${file} ${line}`, share]),
      ),
    );
    this.#callbacks.changed();
  }
}
