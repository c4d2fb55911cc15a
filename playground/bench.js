// The CPU time of a full match in the playground's worker, as a ratio to that of the release build of antsc:
// `node playground/bench.js`, on Linux. It fails if a ratio is over 2.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { startViewer } from "antsc-viewer/testing/driver";
import { ANTSC, ROOT, startBrowser, startHost } from "./driver.js";
import { readExamples } from "./examples.js";

const MAX_RATIO = 2;
const PAIRS = [
  ["champion", "forager"],
  ["forager", "forager"],
];
/** The two sides take turns, and each counts its least time, so that other work on the machine drops out. */
const TRIES = 5;
/** Of the clock by which a process that has ended is charged. */
const TICK_MILLISECONDS = 10;
const RUNS = 6;

/** The nanoseconds that a thread has run, or 0 once it has ended. @param {string} task */
function threadTime(task) {
  try {
    return Number(readFileSync(`${task}/schedstat`, "utf8").split(" ")[0]);
  } catch {
    return 0;
  }
}

/** The threads of a process and of all that it has started. @type {(pid: number | string) => string[]} */
function threads(pid) {
  try {
    const own = readdirSync(`/proc/${pid}/task`).map((task) => `/proc/${pid}/task/${task}`);
    const children = own.flatMap((task) => readFileSync(`${task}/children`, "utf8").match(/\d+/g) ?? []);
    return [...own, ...children.flatMap(threads)];
  } catch {
    return [];
  }
}

/** The CPU time of this process's children that have ended, in milliseconds. */
function endedTime() {
  const fields = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /, "")
    .split(" ");
  return TICK_MILLISECONDS * (Number(fields[13]) + Number(fields[14]));
}

/** What the rounds add to the time of a command. @param {(rounds: string) => Promise<unknown>} run */
async function nativeTime(run, runs = 1) {
  const times = [];
  for (const rounds of ["100000", "0"]) {
    const start = endedTime();
    for (let count = 0; count < runs; count++) await run(rounds);
    times.push((endedTime() - start) / runs);
  }
  return times;
}

const [host, browser] = [await startHost(), await startBrowser()];
const page = await browser.newPage();
await page.goto(`${host.url}licences.txt`);
await page.evaluate(`(async () => {
  const worker = new Worker("worker.js");
  worker.postMessage(await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()));
  window.ask = (request) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.reply?.startsWith('{"ok"') ? resolve() : reject(new Error(JSON.stringify(data))));
    worker.postMessage(JSON.stringify(request));
  });
})()`);

/** The whole browser's, in milliseconds. @param {import("./page/protocol.js").Request} request */
async function workerTime(request) {
  const all = threads(browser.process()?.pid ?? 0);
  const before = all.map(threadTime);
  await page.evaluate(`ask(${JSON.stringify(request)})`);
  return all.reduce((sum, task, index) => sum + Math.max(0, threadTime(task) - before[index]), 0) / 1e6;
}

const { opponents } = readExamples(ROOT);
for (const pair of PAIRS) {
  const [red, black] = pair.map((wanted) => opponents.filter(({ name }) => name === wanted)[0]);
  const names = pair.map((name) => `builtin:${name}`);
  await workerTime({ load: { colonies: [red, black], world: "builtin", seed: 12345, rounds: 100_000 } });
  const jobs = [
    {
      what: "its result, beside antsc run",
      inWorker: () => workerTime({ score: null }),
      native: () =>
        nativeTime(async (rounds) => spawnSync(ANTSC, ["run", ...names, "--rounds", rounds]), RUNS),
    },
    {
      what: "with the debugger's checkpoints and charts, beside antsc view",
      inWorker: () => workerTime({ record: 1 }),
      native: () => nativeTime(async (rounds) => (await startViewer([...names, "--rounds", rounds])).stop()),
    },
  ];
  for (const { what, inWorker, native } of jobs) {
    let least = [await inWorker(), Infinity, Infinity];
    const [first] = least;
    for (let count = 0; count < TRIES; count++) {
      const times = [await inWorker(), ...(await native())];
      least = least.map((time, index) => Math.min(time, times[index]));
    }
    const [own, theirs] = [least[0], least[1] - least[2]];
    const figures = `${own.toFixed(0)} ms against ${theirs.toFixed(0)} ms; ${first.toFixed(0)} ms the first time`;
    console.log(`${pair.join(" v ")}, ${what}: ${(own / theirs).toFixed(2)} (${figures})`);
    if (!(own <= MAX_RATIO * theirs)) process.exitCode = 1;
  }
}
await browser.close();
