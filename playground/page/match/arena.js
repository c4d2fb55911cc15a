// Plays each match in a worker of its own, and feeds the last one that could be played to the viewer.

/** @import { Feed } from "antsc-viewer/feed" */
/** @import { Parts } from "../engine.js" */
/** @import { Fixture, Score } from "../protocol.js" */
/** @typedef {{ engine: Engine, fixture: Fixture, version: number, ready: Promise<unknown> }} Shown */
import { Engine, Lost } from "../engine.js";

export class Arena {
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Engine | null} */
  #playing = null;
  #versions = 0;
  /** Those that wait for another match. @type {(() => void)[]} */
  #waiting = [];
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * Abandons any match that is being played. It gives false if it is abandoned in turn.
   * @type {(fixture: Fixture, scored: (score: Score) => void) => Promise<boolean>}
   */
  async play(fixture, scored) {
    this.#playing?.stop();
    const engine = (this.#playing = new Engine(this.#parts));
    const version = ++this.#versions;
    try {
      await engine.ask("load", fixture);
      scored(await engine.ask("score", null));
      await engine.ask("record", version);
    } catch (error) {
      engine.stop();
      if (engine === this.#playing) throw error;
      return false;
    }
    const old = this.#shown;
    this.#playing = null;
    this.#shown = { engine, fixture, version, ready: Promise.resolve() };
    old?.engine.stop();
    for (const wake of this.#waiting.splice(0)) wake();
    return true;
  }

  /** @type {Feed} */
  feed = {
    hasSources: true,
    status: async (known) => {
      while (!this.#shown || this.#shown.version === known?.version)
        await new Promise((wake) => this.#waiting.push(() => wake(null)));
      return { version: this.#shown.version, rounds: this.#shown.fixture.rounds, playing: null, error: null };
    },
    match: () => this.#ask("match", null),
    frame: (round, ant) => this.#ask("frame", { round, ant }),
    charts: (window) => this.#ask("charts", window),
    heat: (request) => this.#ask("heat", request),
    step: (request) => this.#ask("step", request),
    search: (request) => this.#ask("search", request),
    follow: (edit) => this.#ask("follow", edit),
  };

  /** A question whose worker is lost, or makes way for a new match, is asked once more. @param {string} name @param {unknown} details */
  #ask(name, details) {
    const ask = async () => (await this.#revived()).ask("view", { name, details });
    return ask().catch((error) => (error instanceof Lost ? ask() : Promise.reject(error)));
  }

  /** The worker of the match on show. One that has died is replaced, and plays it again. */
  async #revived() {
    const shown = this.#shown;
    if (!shown) throw new Error("no match has been played");
    const { engine, fixture, version } = shown;
    if (!engine.isRunning)
      shown.ready = Promise.all([engine.ask("load", fixture), engine.ask("record", version)]);
    await shown.ready;
    if (!engine.isRunning) throw new Lost("The match was replaced.");
    return engine;
  }
}
