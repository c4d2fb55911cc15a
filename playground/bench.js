// Reports the CPU time of a full match in the playground's worker, as a ratio to the time in the release build of
// antsc. Run it on Linux with `node playground/bench.js`, after building both.

/** @import { Request } from "./page/protocol.js" */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { startViewer } from "antsc-viewer/testing/driver";
import { ANTSC, ROOT, startBrowser, startServer } from "./driver.js";
import { readExamples } from "./examples.js";

const PAIRS = [
  ["champion", "forager"],
  ["forager", "forager"],
];
const ROUNDS = 100_000;
/** The worker and antsc are measured in turns, and the least time of each counts, to filter out other load. */
const SAMPLES = 5;
/** Linux counts the CPU time of a finished process in ticks of this length. */
const TICK_MILLISECONDS = 10;
/** `antsc run` takes only a few ticks, so each of its samples is the mean of this many runs. */
const RUNS_PER_SAMPLE = 6;

/**
 * Returns the CPU time of a thread in nanoseconds, or 0 if it has ended.
 * @param {string} thread Its folder in /proc.
 */
function threadNanoseconds(thread) {
  try {
    return Number(readFileSync(`${thread}/schedstat`, "utf8").split(" ")[0]);
  } catch {
    return 0;
  }
}

/**
 * Returns the folder in /proc of each thread of a process and of its descendants.
 * @param {number | string} pid
 * @returns {string[]}
 */
function threadsOf(pid) {
  try {
    const threads = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
    const children = threads.flatMap(
      (thread) => readFileSync(`${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return [...threads, ...children.flatMap(threadsOf)];
  } catch {
    return [];
  }
}

/** Returns the total CPU time of this process's finished children, in milliseconds. */
function finishedChildrenMilliseconds() {
  // These are the fields after the command's name. The two that are read are `cutime` and `cstime` in proc(5).
  const fields = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /, "")
    .split(" ");
  return TICK_MILLISECONDS * (Number(fields[13]) + Number(fields[14]));
}

/**
 * Returns the mean CPU time of the process that `run` starts.
 * @param {() => unknown} run
 * @param {number} runs
 */
async function nativeMilliseconds(run, runs) {
  const start = finishedChildrenMilliseconds();
  for (let count = 0; count < runs; count++) await run();
  return (finishedChildrenMilliseconds() - start) / runs;
}

const server = await startServer();
const browser = await startBrowser();
const page = await browser.newPage();
// Any file of the site gives the page the right origin. This one starts no script that would disturb the timing.
await page.goto(`${server.url}licences.txt`);
await page.evaluate(`(async () => {
  const worker = new Worker("worker.js");
  worker.postMessage(await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()));
  window.send = (request) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.reply?.startsWith('{"ok"') ? resolve() : reject(new Error(JSON.stringify(data))));
    worker.postMessage(JSON.stringify(request));
  });
})()`);

/**
 * Returns the CPU time that the whole browser uses while the worker handles a request.
 * @param {Request} request
 */
async function workerMilliseconds(request) {
  const threads = threadsOf(browser.process()?.pid ?? 0);
  const before = threads.map(threadNanoseconds);
  await page.evaluate(`send(${JSON.stringify(request)})`);
  const used = threads.map((thread, index) => Math.max(0, threadNanoseconds(thread) - before[index]));
  return used.reduce((sum, nanoseconds) => sum + nanoseconds, 0) / 1e6;
}

/**
 * Measures one job in the worker and in antsc, and prints the ratio.
 * @param {string} title
 * @param {Request} request The job for the worker.
 * @param {(rounds: number) => Promise<number>} measureNative Returns the time of the job in antsc.
 */
async function compare(title, request, measureNative) {
  const firstTime = await workerMilliseconds(request);
  let inWorker = firstTime;
  let nativeTotal = Infinity;
  // The worker has already compiled the colonies, so antsc's time for a match of no rounds is subtracted.
  let nativeStartup = Infinity;
  for (let count = 0; count < SAMPLES; count++) {
    inWorker = Math.min(inWorker, await workerMilliseconds(request));
    nativeTotal = Math.min(nativeTotal, await measureNative(ROUNDS));
    nativeStartup = Math.min(nativeStartup, await measureNative(0));
  }
  const native = nativeTotal - nativeStartup;
  const times = `${inWorker.toFixed(0)} ms against ${native.toFixed(0)} ms; ${firstTime.toFixed(0)} ms the first time`;
  console.log(`${title}: ${(inWorker / native).toFixed(2)} (${times})`);
}

const { opponents } = readExamples(ROOT);
for (const pair of PAIRS) {
  const [red, black] = pair.map((wanted) => opponents.filter(({ name }) => name === wanted)[0]);
  await workerMilliseconds({
    load: { colonies: [red, black], world: "builtin", seed: 12345, rounds: ROUNDS },
  });

  const title = pair.join(" v ");
  /** @param {number} rounds */
  const argumentsFor = (rounds) => [...pair.map((name) => `builtin:${name}`), "--rounds", String(rounds)];
  await compare(`${title}, its result, beside antsc run`, { score: null }, (rounds) =>
    nativeMilliseconds(() => spawnSync(ANTSC, ["run", ...argumentsFor(rounds)]), RUNS_PER_SAMPLE),
  );
  await compare(
    `${title}, with the debugger's checkpoints and charts, beside antsc view`,
    { record: 1 },
    (rounds) => nativeMilliseconds(async () => (await startViewer(argumentsFor(rounds))).stop(), 1),
  );
}
await browser.close();
