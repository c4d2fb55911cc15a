// Asks the engine about each version of the files: at once for colours, and for the rest when the typing pauses.

/** @import { Engine } from "../engine.js" */
/** @import { Checked, File } from "../protocol.js" */
/** @typedef {{ coloured: (checked: Checked) => void, judged: (checked: Checked) => void, failed: (error: unknown) => void }} Host */
import { Lost } from "../engine.js";

const KEYSTROKE_MILLISECONDS = 20;
const PAUSE_MILLISECONDS = 350;
/** A thorough check cannot be interrupted. After this long, it is quicker to start another worker. */
const SLOW_MILLISECONDS = 300;
/** A runaway program leaves the worker this large for good. */
const BLOATED_BYTES = 256 << 20;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export class Checker {
  #turn = 0;
  /** When the thorough check that is running began. */
  #busySince = Infinity;
  #engine;
  #host;

  /** @param {Engine} engine @param {Host} host */
  constructor(engine, host) {
    this.#engine = engine;
    this.#host = host;
  }

  /** Only the latest call is answered. @type {(files: File[], file: string, isRetry?: boolean) => Promise<void>} */
  async check(files, file, isRetry = false) {
    const turn = ++this.#turn;
    const isLatest = () => turn === this.#turn;
    if (performance.now() - this.#busySince > SLOW_MILLISECONDS) this.#engine.stop();
    try {
      await sleep(KEYSTROKE_MILLISECONDS);
      if (!isLatest()) return;
      const quick = await this.#engine.ask("check", { files, file, thorough: false });
      if (isLatest()) this.#host.coloured(quick);
      await sleep(PAUSE_MILLISECONDS);
      if (!isLatest()) return;
      if (quick.problems.some(({ is_error }) => is_error)) this.#host.judged(quick);
      this.#busySince = performance.now();
      const thorough = await this.#engine
        .ask("check", { files, file, thorough: true })
        .finally(() => (this.#busySince = Infinity));
      if (isLatest()) this.#host.judged(thorough);
      if (isLatest() && this.#engine.bytes > BLOATED_BYTES) this.#engine.stop();
    } catch (error) {
      if (!isLatest()) return;
      if (error instanceof Lost && !isRetry) return this.check(files, file, true);
      this.#host.failed(error);
    }
  }
}
