// The WebAssembly in a worker, which is replaced if it dies or hangs.

/** @import * as protocol from "./protocol.js" */
/** @typedef {{ module: WebAssembly.Module, script: string }} Parts What every worker is made of. */
/**
 * @typedef {object} Answers
 * @property {protocol.Opened} read
 * @property {protocol.Table} table
 * @property {protocol.Checked} check
 * @property {protocol.Hover | null} hover
 * @property {protocol.Completions | null} complete
 * @property {protocol.Location | null} define
 * @property {protocol.Change[]} format
 * @property {null} load
 * @property {protocol.Score} score
 * @property {null} record
 * @property {any} view
 */

/** The compiler's budget and the limit on a match end any job long before this. */
const PATIENCE_SECONDS = 60;

/** The worker is gone, with all that it kept. */
export class Lost extends Error {}

/** The stamp is that of the build. @type {(stamp: string) => Promise<Parts>} */
export async function fetchParts(stamp) {
  /** @param {string} file */
  async function bytesOf(file) {
    const response = await fetch(file + stamp);
    if (!response.ok) throw new Error(`${file} is missing (${response.status})`);
    return response.arrayBuffer();
  }
  const [engine, script] = await Promise.all([bytesOf("engine.wasm"), bytesOf("worker.js")]);
  // A worker is bound by the page's content security policy only if it comes from a blob.
  const blob = new Blob([script], { type: "text/javascript" });
  return { module: await WebAssembly.compile(engine), script: URL.createObjectURL(blob) };
}

export class Engine {
  /** The size of the worker's memory, which never shrinks. */
  bytes = 0;
  /** @type {Worker | null} */
  #worker = null;
  /** Oldest first. @type {{ resolve: (reply: string) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  #watchdog = 0;
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  get isRunning() {
    return this.#worker !== null;
  }

  /**
   * @template {keyof Answers} Name
   * @param {Name} name
   * @param {Extract<protocol.Request, Record<Name, unknown>>[Name]} details
   * @returns {Promise<Answers[Name]>}
   */
  async ask(name, details) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(JSON.stringify({ [name]: details }));
    const reply = new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    if (this.#waiting.length === 1) this.#watch();
    const { ok, error } = JSON.parse(await reply);
    if (error !== undefined) throw new Error(error);
    return ok;
  }

  /** Ends the worker, and fails what waits for it. The next request starts another. */
  stop(cause = "The job was stopped.") {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = null;
    this.bytes = 0;
    for (const { reject } of this.#waiting.splice(0)) reject(new Lost(cause));
    this.#watch();
  }

  #start() {
    const worker = new Worker(this.#parts.script);
    /** @param {string} cause */
    const crashed = (cause) => this.stop(`The job ran out of memory, or met a fault of ours (${cause}).`);
    worker.onerror = (event) => {
      event.preventDefault();
      crashed(event.message);
    };
    worker.onmessage = ({ data: { reply, bytes, crash } }) => {
      if (crash) return crashed(crash);
      this.bytes = bytes;
      this.#waiting.shift()?.resolve(reply);
      this.#watch();
    };
    worker.postMessage(this.#parts.module);
    return worker;
  }

  #watch() {
    clearTimeout(this.#watchdog);
    if (this.#waiting.length === 0) return;
    const giveUp = () => this.stop(`The job was stopped after ${PATIENCE_SECONDS} seconds.`);
    this.#watchdog = window.setTimeout(giveUp, 1000 * PATIENCE_SECONDS);
  }
}
