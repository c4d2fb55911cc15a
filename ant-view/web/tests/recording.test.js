// The file of `antsc view --export`, opened from the disk and compared with the engine.

/** @import { TestContext } from "node:test" */
/** @import { Frame } from "../page/wire.js" */
/** @import { View } from "./harness.js" */
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, inTrap, open } from "./harness.js";

const CORPUS = process.env.ANT_CORPUS;
const MAX_BYTES = 2_000_000;

/** Both ends, the end of the first rest, and each side of a checkpoint, out of order. */
const ROUNDS = [
  100_000, 0, 1, 15, 16, 77_777, 1000, 1001, 1002, 333, 5003, 12_345, 12_346, 20_020, 99_999, 31_415, 47_000,
  58_059, 64_001, 88_888,
];

/** A colony that never stands still, and tosses a coin for each turn and each marker. */
const RESTLESS = `loop {
    if flip 2 { if flip 2 { turn Left } else { turn Right } }
    move else { turn Left }
    if flip 2 { mark 0 } else { unmark 0 }
    if flip 2 { pickup } else { drop }
}`;

/**
 * Calls a method of a `Feed` that plays a second copy of the page's recording.
 * @type {(view: View, method: string, ...args: unknown[]) => Promise<any>}
 */
const ask = (view, method, ...args) =>
  view.page.evaluate(`(async () => {
    const { recordingFeed } = await import("recording/feed.js");
    const { readRecording } = await import("recording/recording.js");
    window.feed ??= recordingFeed(await readRecording(document.getElementById("recording").textContent));
    return feed.${method}(...${JSON.stringify(args)});
  })()`);

/** Describes each cell of a frame that is not empty. @param {Frame} frame */
function recorded({ food, ants, markers }) {
  const facts = food.map(([x, y, amount]) => `(${x}, ${y}) has ${amount} food`);
  for (const { id, colour, x, y, carrying, resting } of ants) {
    facts.push(`(${x}, ${y}) has ${["r", "b", "R", "B"][colour + 2 * Number(carrying)]}`);
    facts.push(`(${x}, ${y}) has ant ${id}, which rests ${resting}`);
  }
  markers.forEach((rows, colour) => {
    for (const { x, y, cells } of rows) {
      [...cells].forEach((cell, across) => {
        const bits = [0, 1, 2, 3, 4, 5].filter((bit) => ((cell.charCodeAt(0) - 48) >> bit) & 1).join("");
        if (bits) facts.push(`(${x + across}, ${y}) has markers ${bits} of colour ${colour}`);
      });
    }
  });
  return facts.sort();
}

/** Describes each cell that is not empty in the output of `antsc run --draw`. @param {string} drawing */
function played(drawing) {
  const facts = [];
  for (const [, y, row] of drawing.matchAll(/^ *(\d+) \| +(.*)$/gm)) {
    for (const [x, word] of row.split(/ +/).entries()) {
      const parts =
        /^[#.+-]?(\d*)(?:([rbRB])\d)?(?:\[(\d+)\])?(?:\{(\d+)\})?$/.exec(word) ?? assert.fail(word);
      const [, food, ant, ...markers] = parts;
      if (food) facts.push(`(${x}, ${y}) has ${food} food`);
      if (ant) facts.push(`(${x}, ${y}) has ${ant}`);
      markers.forEach(
        (bits, colour) => bits && facts.push(`(${x}, ${y}) has markers ${bits} of colour ${colour}`),
      );
    }
  }
  for (const [, id, cell, rest] of drawing.matchAll(
    /^ant (\d+): \w+ at (\(.*?\)), state \d+.*?(?:, rests (\d+))?$/gm,
  ))
    facts.push(`${cell} has ant ${id}, which rests ${rest ?? 0}`);
  return facts.sort();
}

/** @param {TestContext} context @param {string} red @param {string} black */
async function holdToTheEngine(context, red, black) {
  const view = await open(context, {
    program: RESTLESS,
    args: [red, black, "--rounds", "100000"],
    recorded: true,
  });
  const { size } = statSync(join(view.folder, "final.html"));
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= MAX_BYTES);
  for (const round of ROUNDS) {
    const drawing = view.run(round, "--draw");
    assert.deepEqual(recorded(await ask(view, "frame", round, null)), played(drawing), `round ${round}`);
    await view.page.evaluate((round) => (location.hash = `round=${round}`), round);
    await view.isAt(round);
    const scores = [...drawing.matchAll(/^(?:Red|Black) .* (\d+) +(\d+) +\d+$/gm)];
    const shown = await view.texts("#alive-0, #food-0, #alive-1, #food-1");
    assert.deepEqual(
      shown,
      scores.flatMap(([, food, alive]) => [`${alive} alive`, food]),
    );
  }
}

test(
  "the champion against the contest's winner is small, and agrees with the engine",
  { skip: !CORPUS && "for want of ANT_CORPUS" },
  (context) => holdToTheEngine(context, "builtin:champion", `${CORPUS}/ladder/001-dunkosmiloolump-1.ant`),
);

test("so is a match between colonies that never stand still", (context) =>
  holdToTheEngine(context, "colony.ant", "colony.ant"));

test("its charts, heat maps and paths are the server's", async (context) => {
  const setup = { program: RESTLESS, args: inTrap("colony.ant", 3000) };
  const [view, live] = [await open(context, { ...setup, recorded: true }), await open(context, setup)];
  /** @type {(path: string, body?: unknown) => Promise<any>} */
  const served = async (path, body) => {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${live.url}api/${path}`, body ? request : {})).json();
  };
  await view.page.bringToFront();
  const [own, { charts, deaths }] = [await ask(view, "match"), await served("match")];
  delete charts.leads;
  assert.deepEqual([own.charts, own.deaths], [{ ...charts, roles: [[], []] }, deaths]);
  assert.ok(deaths.length > 0);
  for (const layer of ["walks", "deaths"]) {
    for (const window of [
      { from: 0, to: 3000 },
      { from: deaths[0].round, to: 2222 },
    ]) {
      const request = { colour: 0, layer, window };
      assert.deepEqual(await ask(view, "heat", request), await served("heat", request));
    }
  }
  for (const ant of [0, 1, deaths[0].ant]) {
    const { mind } = await served(`frame?round=2500&ant=${ant}`);
    assert.deepEqual((await ask(view, "frame", 2500, ant)).mind.path, mind.path);
  }
});

test("it plays, presents and follows an ant, and offers nothing that needs a source", async (context) => {
  const view = await open(context, { program: "loop { move }", recorded: true });
  assert.deepEqual(await view.texts("#chart-choice label"), [
    "Food",
    "Ants",
    "Red ledger",
    "Black ledger",
    "Afield",
  ]);
  assert.doesNotMatch(await view.text("#key-list, #heat"), /breakpoint|instruction|debugger|blocked/);
  assert.equal((await view.box("#debugger")).shown, false);
  await view.page.mouse.click(...(await view.cell(0, 3)));
  await view.shows("#ant-facts", "(0, 3) · facing east");
  await view.press("b", "n", ".", " ");
  await eventually(async () => /^Died in round \d+ at \(2, 3\)$/.test(await view.text("#ant-facts")));
  assert.equal((await view.box("#debugger")).shown, true);
  await view.press("v", "End");
  await view.shows("#verdict", "A draw, 0 to 0");
  assert.equal((await view.box("#debugger")).shown, false);
});

test("names stay text, and nothing can be fetched", async (context) => {
  const names = ["</script><img src=x onerror=\"document.title='run'\">", "<!-- <script> Zoé \u2028 & %22"];
  const view = await open(context, {
    args: [...inTrap("colony.ant", 10), "--names", ...names],
    recorded: true,
  });
  assert.deepEqual(await view.texts("#name-0, #name-1"), names);
  assert.equal((await view.page.$$("img")).length, 1);
  view.expectedErrors = /Content-Security-Policy.*data:,/;
  const fetched = await view.page.evaluate(() =>
    fetch("data:,").then(
      () => "fetched",
      () => "refused",
    ),
  );
  assert.equal(fetched, "refused");
});

test("a file that was cut short says so", async (context) => {
  const view = await open(context, { recorded: true });
  view.edit("final.html", (text) => text.slice(0, -200));
  await view.page.reload();
  await view.shows("#error-title", "This recording is damaged, or was cut short. Get the file again.");
});
