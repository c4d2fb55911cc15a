// What the page shows of a match, checked against the trace of `antsc run --dump`.

/** @import { View } from "./harness.js" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { get } from "node:http";
import { test } from "node:test";
import { eventually, inTrap, open } from "./harness.js";

const NAME = "<script>document.title='run'<script><img src=x>.ant";
const COMMENT = "<script>document.title='run'</script><img src=x>";

// The two calls of `spin` merge into the same states, so only a debugger that keeps them apart can tell
// that the ant with rock ahead is on line 9 and the other on line 11.
const PROGRAM = `# "${COMMENT}" #
fun spin(first) {
    let facing = first;
    loop {
        turn Right;
        facing = (facing + 1) mod 6; mark facing
    }
}
if sense Ahead Rock { spin(0) }
else if sense Ahead Food { loop { move } }
else { spin(0) }
`;

const DIRECTIONS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];

/** @param {TestContext} context */
const openSpinners = (context, address = "") =>
  open(context, {
    files: { [NAME]: PROGRAM, "still.ant": `Drop 0 ; ${COMMENT}` },
    args: inTrap(NAME, 2000),
    address,
  });

/**
 * One ant in the engine's trace.
 * @param {View} view
 * @param {number} round
 * @param {number} id
 */
function traced(view, round, id) {
  const trace = view.run(round, "--dump");
  const pattern = new RegExp(`cell (\\(\\d+, \\d+\\)).* ant of id ${id}, dir (\\d), food 0, state (\\d+)`);
  const [, cell, direction, state] = pattern.exec(trace.slice(trace.lastIndexOf("After round"))) ?? [];
  return { cell, direction, state };
}

test("seeking and stepping back show the line and variables that the engine has", async (context) => {
  const view = await openSpinners(context, "#round=1235");
  await view.page.mouse.click(...(await view.cell(0, 0)));
  await view.shows("#ant-name", "Red ant 0");
  for (const round of [1235, 1234, 1233, 1232]) {
    const { cell, direction, state } = traced(view, round, 0);
    const turning = round % 2 === 1;
    const instruction = turning ? "turn Right" : `mark ${direction}`;
    await view.isAt(round);
    await view.shows(
      "#ant-facts",
      `${cell} · facing ${DIRECTIONS[Number(direction)]} · state ${state}: ${instruction}`,
    );
    await view.shows(".line.current .number", turning ? "5" : "6");
    await view.shows(".line.current mark", turning ? "turn Right" : "mark facing");
    await view.shows(".call:first-child .variables :is(dt, dd)", `facing ${direction}`);
    await view.shows("#history button:first-child .what", turning ? `mark ${direction}` : "turn Right");
    await view.press("ArrowLeft");
  }
  await eventually(() => view.hash(), "#round=1231&ant=0");
});

test("ants in one merged state show their own places", async (context) => {
  const view = await openSpinners(context, "#round=101&ant=0");
  assert.equal(traced(view, 101, 0).state, traced(view, 102, 1).state);
  await view.shows(".line.caller .number", "9");
  await view.page.evaluate(() => (location.hash = "#round=102&ant=1"));
  await view.shows("#ant-name", "Red ant 1");
  await view.shows(".line.caller .number", "11");
});

test("saving reloads at the same round, and an error keeps the last good brain", async (context) => {
  const view = await openSpinners(context, "#round=501&ant=0");
  view.edit(NAME, () => `\n${PROGRAM.replace("turn Right", "turn Left")}`);
  await view.shows(".line.current mark", "turn Left");
  await view.shows(".line.current .number", "6");
  await view.isAt(501);

  view.edit(NAME, () => PROGRAM.replace("turn Right", `turn Up /* ${COMMENT} */`));
  await eventually(async () => (await view.box("#error")).shown);
  const error = await view.text("#error-text");
  assert.ok(error.includes(`${NAME}:5:14`) && error.includes(COMMENT), error);
  await view.press("ArrowRight");
  await view.shows("#history button:first-child .what", "turn Left");

  view.edit(NAME, () => PROGRAM);
  await view.shows("#history button:first-child .what", "turn Right");
  await eventually(async () => (await view.box("#error")).shown, false);
});

test("names and comments stay text, and nothing comes from elsewhere", async (context) => {
  const view = await openSpinners(context, "#round=9&ant=0");
  await view.shows("#name-0", NAME);
  await view.shows("#files button.red", NAME);
  await view.shows(".line .comment", `# "${COMMENT}" #`);
  await view.page.click("#files button.black");
  await view.shows(".line .comment", `; ${COMMENT}`);
  assert.deepEqual(await view.texts("body script, img[src=x]"), []);
  assert.equal(await view.page.title(), `${NAME} v still.ant · antsc`);
  const fetched = await view.page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.deepEqual(
    fetched.filter((url) => !url.startsWith(view.url)),
    [],
  );
});

test("without its secret the address shows nothing, and LOCALHOST will do for the host", async (context) => {
  const view = await open(context);
  await view.page.goto(new URL("/api/match", view.url).href);
  assert.match(await view.text("body"), /^Open the whole address/);
  // A browser puts a host in lower case, so this one request is made by hand.
  const status = await new Promise((resolve) =>
    get(view.url, { headers: { Host: "LOCALHOST" } }, (response) => resolve(response.resume().statusCode)),
  );
  assert.equal(status, 200);
});

test("play survives a restart of the server", async (context) => {
  const view = await open(context, { args: inTrap("colony.ant", 50_000) });
  await view.press(" ");
  await eventually(async () => (await view.round()) > 0);
  await view.stop();
  await eventually(() => view.isPlaying(), false);
  await view.shows("#error-title", "antsc view does not answer. Is it still running?");
  const stalled = await view.round();
  await view.start();
  await eventually(async () => (await view.round()) > stalled + 50);
  assert.deepEqual([await view.isPlaying(), (await view.box("#error")).shown], [true, false]);
});

test("a huge match is shown while it is played", async (context) => {
  const view = await open(context, { args: inTrap("colony.ant", 4_000_000_000), address: "#round=300000" });
  await eventually(async () =>
    /^[\d,]+ of 4,000,000,000 rounds, and playing on: \d+%$/.test(await view.text("#progress")),
  );
  await view.isAt(300_000);
  await view.press("ArrowLeft");
  await view.isAt(299_999);
  assert.equal(await view.text("#verdict, #notice"), " ");
});

test("the end of the match is announced", async (context) => {
  const program = "move; pickup; repeat 3 { turn Left }; move; drop";
  const view = await open(context, { program, args: inTrap("colony.ant", 60) });
  assert.equal(await view.text("#verdict"), "");
  await view.press(" ");
  await view.shows("#verdict", "colony.ant wins, 1 to 0");
  await eventually(() => view.isPlaying(), false);
  await view.press("ArrowLeft");
  await view.shows("#verdict", "");
  view.edit("colony.ant", () => "loop { turn Left }");
  await view.press("End");
  await view.shows("#verdict", "A draw, 0 to 0");
});

test("cells have the food and markers that the engine has", async (context) => {
  const program = "mark 2; mark 3; mark 5; move; pickup; move; drop; mark 0; loop { turn Left }";
  const files = { "trap.world": "7\n2\n. + 3 . . # .\n . . + . . . ." };
  const view = await open(context, { program, files, address: "#round=100" });
  const trace = view.run(100, "--dump").split("After round 100...")[1];
  assert.equal(trace.match(/red marks/g)?.length, 4);
  for (const [, x, y, facts] of trace.matchAll(/cell \((\d), (\d)\): (.*)/g)) {
    await view.page.mouse.move(...(await view.cell(Number(x), Number(y), [7, 2])));
    await eventually(async () => (await view.text("#cell")).startsWith(`(${x}, ${y})`));
    const shown = await view.text("#cell");
    assert.equal(/(\d+) food/.exec(shown)?.[1], /(\d+) food;/.exec(facts)?.[1], facts);
    assert.equal(
      /red markers ([\d ]+)/.exec(shown)?.[1].replaceAll(" ", ""),
      /red marks: (\d+)/.exec(facts)?.[1],
      facts,
    );
  }
});
