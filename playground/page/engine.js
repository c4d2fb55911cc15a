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
 * @property {protocol.OpenedFile} read Decodes a file that the user has opened.
 * @property {protocol.WrittenTable} table Compiles a colony to a table of states, for download.
 * @property {protocol.TestResults} test Runs all of a colony's tests.
 * @property {string} equiv Decides whether two colonies behave alike.
 * @property {protocol.CheckResult} check Highlights one file, and finds the problems of all files.
 * @property {protocol.Hover | null} hover Describes the code at the cursor.
 * @property {protocol.Completions | null} complete Lists the completions at the cursor.
 * @property {protocol.Location | null} define Finds the declaration of the name at the cursor.
 * @property {protocol.TextEdit[]} format Formats one file.
 * @property {null} load Compiles both colonies of a match.
 * @property {protocol.Score} score Plays the loaded match for its score only.
 * @property {null} record Plays the loaded match, and keeps it for the viewer.
 * @property {any} view Answers a request of the viewer about the recorded match.
 */

/**
 * A request that takes this long has hung. The limit on the compiler's work and the limit on the size of a match
 * end any job sooner.
 */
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
    if (!response.ok) throw new Error(`${file} cannot be downloaded (status ${response.status})`);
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
    const onCrash = (cause) => this.stop(`The job ran out of memory, or hit an internal error (${cause}).`);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(event.message);
    };
    worker.onmessage = ({ data: { reply, memoryBytes, crash } }) => {
      if (crash) return onCrash(crash);
      this.memoryBytes = memoryBytes;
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
