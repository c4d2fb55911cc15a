// Plays each match in a worker of its own. The viewer shows the last match that was played successfully, and that
// match's worker stays alive to answer the viewer's requests.

/** @import { Feed } from "antsc-viewer/feed" */
/** @import { WorkerCode } from "../engine.js" */
/** @import { MatchRequest, Score } from "../protocol.js" */
/**
 * @typedef {object} ShownMatch
 * @property {Engine} engine
 * @property {MatchRequest} setup
 * @property {number} version The number by which the viewer tells this match from earlier ones.
 * @property {Promise<unknown>} ready Resolves when the engine's current worker has recorded the match.
 */
import { Engine, WorkerLostError } from "../engine.js";

export class MatchRunner {
  /** The match that the viewer shows. @type {ShownMatch | null} */
  #shown = null;
  /** The engine of the match that is being played. @type {Engine | null} */
  #playing = null;
  #lastVersion = 0;
  /**
   * The callbacks of the viewer's `status` calls that wait for a new match.
   * @type {((value?: unknown) => void)[]}
   */
  #statusWaiters = [];
  #workerCode;

  /** @param {WorkerCode} workerCode */
  constructor(workerCode) {
    this.#workerCode = workerCode;
  }

  /**
   * Cancels any match that is being played, plays this one, and shows it in the viewer. Returns false if a later
   * call cancels this match. Throws if the match cannot be played.
   * @param {MatchRequest} setup
   * @param {(score: Score) => void} onScore Called as soon as the score is known, before the viewer is ready.
   */
  async play(setup, onScore) {
    this.cancel();
    const engine = new Engine(this.#workerCode);
    this.#playing = engine;
    const version = ++this.#lastVersion;
    try {
      await engine.request("load", setup);
      onScore(await engine.request("score", null));
      await engine.request("record", version);
    } catch (error) {
      engine.stop();
      if (engine === this.#playing) throw error;
      return false;
    }
    const previous = this.#shown;
    this.#playing = null;
    this.#shown = { engine, setup, version, ready: Promise.resolve() };
    previous?.engine.stop();
    for (const resolve of this.#statusWaiters.splice(0)) resolve();
    return true;
  }

  /** Cancels any match that is being played. */
  cancel() {
    this.#playing?.stop();
    this.#playing = null;
  }

  /** The source from which the viewer gets all its data. @type {Feed} */
  feed = {
    hasSources: true,
    status: async (known) => {
      while (!this.#shown || this.#shown.version === known?.version)
        await new Promise((resolve) => this.#statusWaiters.push(resolve));
      return { version: this.#shown.version, rounds: this.#shown.setup.rounds, playing: null, error: null };
    },
    match: () => this.#forward("match", null),
    frame: (round, ant) => this.#forward("frame", { round, ant }),
    charts: (window) => this.#forward("charts", window),
    heat: (request) => this.#forward("heat", request),
    profile: () => this.#forward("profile", null),
    step: (request) => this.#forward("step", request),
    search: (request) => this.#forward("search", request),
    follow: (edit) => this.#forward("follow", edit),
  };

  /**
   * Sends a request of the viewer to the worker of the shown match. The request is sent once more if that worker
   * crashes or is stopped for a newer match.
   * @param {string} name
   * @param {unknown} details
   */
  async #forward(name, details) {
    const send = async () => {
      const engine = await this.#readyEngine();
      return engine.request("view", { name, details });
    };
    try {
      return await send();
    } catch (error) {
      if (error instanceof WorkerLostError) return send();
      throw error;
    }
  }

  /** Returns the engine of the shown match. If its worker has died, a new worker first plays the match again. */
  async #readyEngine() {
    const shown = this.#shown;
    if (!shown) throw new Error("no match has been played");
    const { engine, setup, version } = shown;
    if (!engine.isRunning)
      shown.ready = Promise.all([engine.request("load", setup), engine.request("record", version)]);
    await shown.ready;
    if (!engine.isRunning) throw new WorkerLostError("The match was replaced.");
    return engine;
  }
}
