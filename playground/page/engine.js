// Sends requests to the WebAssembly in a web worker, and replaces the worker if it crashes or hangs.

/** @import * as protocol from "./protocol.js" */
/**
 * The code that every worker runs.
 * @typedef {object} WorkerCode
 * @property {WebAssembly.Module} module
 * @property {string} scriptUrl
 */
/**
 * The type of the response to each request.
 * @typedef {object} Responses
 * @property {protocol.OpenedFile} read
 * @property {protocol.WrittenTable} table
 * @property {protocol.CheckResult} check
 * @property {protocol.Hover | null} hover
 * @property {protocol.Completions | null} complete
 * @property {protocol.Location | null} define
 * @property {protocol.TextEdit[]} format
 * @property {null} load
 * @property {protocol.Score} score
 * @property {null} record
 * @property {any} view
 */

/** A request that takes this long has hung: the compiler's budget and the limit on a match end any job sooner. */
const TIMEOUT_SECONDS = 60;

/** The error of a request whose worker crashed, hung or was stopped. The worker's state is lost with it. */
export class WorkerLostError extends Error {}

/**
 * Downloads the worker's script and the WebAssembly, and compiles the WebAssembly.
 * @param {string} buildQuery The query string that identifies this build in the browser's cache.
 * @returns {Promise<WorkerCode>}
 */
export async function fetchWorkerCode(buildQuery) {
  /** @param {string} file */
  async function fetchBytes(file) {
    const response = await fetch(file + buildQuery);
    if (!response.ok) throw new Error(`${file} is missing (${response.status})`);
    return response.arrayBuffer();
  }
  const [wasm, script] = await Promise.all([fetchBytes("engine.wasm"), fetchBytes("worker.js")]);
  // A worker is bound by the page's content security policy only if its script comes from a blob.
  const blob = new Blob([script], { type: "text/javascript" });
  return { module: await WebAssembly.compile(wasm), scriptUrl: URL.createObjectURL(blob) };
}

/** The compiler and the simulator in one worker. The worker starts at the first request. */
export class Engine {
  /** The size of the worker's WebAssembly memory, which never shrinks. */
  memoryBytes = 0;
  /** @type {Worker | null} */
  #worker = null;
  /**
   * The requests that have no reply yet, oldest first.
   * @type {{ resolve: (reply: string) => void, reject: (error: Error) => void }[]}
   */
  #pending = [];
  #timeout = 0;
  #code;

  /** @param {WorkerCode} code */
  constructor(code) {
    this.#code = code;
  }

  get isRunning() {
    return this.#worker !== null;
  }

  /**
   * Sends a request and returns the response. Throws the worker's error message, or a `WorkerLostError`.
   * @template {keyof Responses} Name
   * @param {Name} name
   * @param {Extract<protocol.Request, Record<Name, unknown>>[Name]} details
   * @returns {Promise<Responses[Name]>}
   */
  async request(name, details) {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(JSON.stringify({ [name]: details }));
    const reply = new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
    if (this.#pending.length === 1) this.#resetTimeout();
    const { ok, error } = JSON.parse(await reply);
    if (error !== undefined) throw new Error(error);
    return ok;
  }

  /** Terminates the worker and rejects its pending requests. The next request starts a new worker. */
  stop(reason = "The job was stopped.") {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = null;
    this.memoryBytes = 0;
    for (const { reject } of this.#pending.splice(0)) reject(new WorkerLostError(reason));
    this.#resetTimeout();
  }

  #startWorker() {
    const worker = new Worker(this.#code.scriptUrl);
    /** @param {string} cause */
    const onCrash = (cause) => this.stop(`The job ran out of memory, or met a fault of ours (${cause}).`);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(event.message);
    };
    worker.onmessage = ({ data: { reply, bytes, crash } }) => {
      if (crash) return onCrash(crash);
      this.memoryBytes = bytes;
      this.#pending.shift()?.resolve(reply);
      this.#resetTimeout();
    };
    worker.postMessage(this.#code.module);
    return worker;
  }

  /** Gives the oldest pending request the full time limit, or cancels the timer if no request is pending. */
  #resetTimeout() {
    clearTimeout(this.#timeout);
    if (this.#pending.length === 0) return;
    const giveUp = () => this.stop(`The job was stopped after ${TIMEOUT_SECONDS} seconds.`);
    this.#timeout = window.setTimeout(giveUp, 1000 * TIMEOUT_SECONDS);
  }
}
