// Checks the files after each edit. A quick check gives the highlighting almost at once. When the typing pauses, a
// thorough check gives all the problems and the number of states.

/** @import { Engine } from "../engine.js" */
/** @import { CheckResult, TextFile } from "../protocol.js" */
/**
 * @typedef {object} CheckListener
 * @property {(result: CheckResult) => void} onHighlights
 * @property {(result: CheckResult) => void} onProblems
 * @property {(error: unknown) => void} onFailure Called when the check itself fails, for example for lack of memory.
 */
import { WorkerLostError } from "../engine.js";

const QUICK_DELAY_MILLISECONDS = 20;
const THOROUGH_DELAY_MILLISECONDS = 350;
/** A thorough check cannot be interrupted. Once an outdated one has run this long, a new worker is quicker. */
const RESTART_AFTER_MILLISECONDS = 300;
/** A worker's memory never shrinks, so a worker that has grown past this size is replaced. */
const MAX_MEMORY_BYTES = 256 << 20;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Checker {
  #latestCall = 0;
  /** The time at which the running thorough check started, or Infinity if none is running. */
  #thoroughStart = Infinity;
  #engine;
  #listener;

  /** @param {Engine} engine @param {CheckListener} listener */
  constructor(engine, listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /**
   * Checks the files, and reports to the listener unless a later call has been made. If the worker is lost, the
   * check is tried once more.
   * @param {TextFile[]} files
   * @param {string} file The name of the file to highlight.
   * @returns {Promise<void>}
   */
  async check(files, file, isRetry = false) {
    const call = ++this.#latestCall;
    const isLatest = () => call === this.#latestCall;
    if (performance.now() - this.#thoroughStart > RESTART_AFTER_MILLISECONDS) this.#engine.stop();
    try {
      await sleep(QUICK_DELAY_MILLISECONDS);
      if (!isLatest()) return;
      const quick = await this.#engine.request("check", { files, file, thorough: false });
      if (isLatest()) this.#listener.onHighlights(quick);

      await sleep(THOROUGH_DELAY_MILLISECONDS);
      if (!isLatest()) return;
      // Errors can be shown now, but only the thorough check can tell that there are none.
      if (quick.problems.some(({ is_error }) => is_error)) this.#listener.onProblems(quick);
      const thorough = await this.#checkThoroughly(files, file);
      if (!isLatest()) return;
      this.#listener.onProblems(thorough);
      if (this.#engine.memoryBytes > MAX_MEMORY_BYTES) this.#engine.stop();
    } catch (error) {
      if (!isLatest()) return;
      if (error instanceof WorkerLostError && !isRetry) return this.check(files, file, true);
      this.#listener.onFailure(error);
    }
  }

  /** @param {TextFile[]} files @param {string} file */
  async #checkThoroughly(files, file) {
    this.#thoroughStart = performance.now();
    try {
      return await this.#engine.request("check", { files, file, thorough: true });
    } finally {
      this.#thoroughStart = Infinity;
    }
  }
}
