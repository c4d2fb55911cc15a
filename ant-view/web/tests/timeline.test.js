// The charts and the heat maps, checked against `antsc run`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { COLONIES, eventually, inTrap, open } from "./harness.js";

/** @param {string} text */
const number = (text) => Number(text.replace(/\D/g, ""));

test("the readout has the engine's figures, for the score and the ledger", async (context) => {
  const view = await open(context, {
    args: [`${COLONIES}/champion/main.ant`, `${COLONIES}/forager.ant`, "--rounds", "20000"],
  });
  await view.page.click("label:has(#chart-red-ledger)");
  await view.page.click("label:has(#chart-afield)");
  /** @param {string} lane */
  const read = async (lane) => {
    await view.page.mouse.move(...(await view.point(`#lane-${lane} canvas`, 0.7)));
    const figures = (await view.texts("#readout div > :last-child")).map(number);
    return { round: number(await view.text("#readout b")), figures };
  };
  const { round, figures } = await read("food");
  assert.ok(Math.abs(round - 14_000) < 50, String(round));
  const { red, black, ledger } = JSON.parse(view.run(round, "--ledger", "--json"));
  assert.deepEqual(figures, [red.food, black.food]);
  assert.deepEqual((await read("alive")).figures, [red.alive, black.alive]);
  const entries = ["brought", "from_deaths", "left_by_foes", "taken_back", "stolen"];
  assert.deepEqual(
    (await read("red-ledger")).figures,
    entries.map((entry) => red.ledger[entry]),
  );
  assert.deepEqual((await read("afield")).figures, [red.ledger.carried, black.ledger.carried, ledger.loose]);
  assert.ok(red.ledger.brought > 0 && red.ledger.taken_back > 0);
  assert.equal(await view.round(), 0);
  await view.page.mouse.down();
  await view.page.mouse.up();
  await view.isAt(round);
});

test("each chart has a title and a frame of its own", async (context) => {
  const view = await open(context, { size: [900, 600] });
  await view.shows(".lane:not(.off) figcaption b", "Food on the hills Living ants");
  const [food, title, alive] = await Promise.all(
    ["food .plot", "alive b", "alive .plot"].map((part) => view.box(`#lane-${part}`)),
  );
  assert.ok(food.bottom <= title.top && title.bottom <= alive.top + 1 && alive.height >= 24);
  for (const choice of await view.page.$$("#chart-choice label:not(:has(:checked))")) await choice.click();
  assert.equal((await view.texts(".lane:not(.off)")).length, 7);
  assert.ok((await view.box("#axis")).bottom <= 600 && (await view.box("#board")).shown);
});

test("the timeline zooms down to single rounds, and follows the playhead", async (context) => {
  const view = await open(context, { args: inTrap("colony.ant", 100_000) });
  const ticks = async () => (await view.texts("#axis span")).map(number);
  await view.page.mouse.move(...(await view.point("#lane-food canvas", 0.25)));
  const aimed = number(await view.text("#readout b"));
  await view.page.mouse.wheel({ deltaY: -600 });
  await eventually(async () => (await ticks()).every((round) => Math.abs(round - aimed) < 20_000));
  await view.page.click("#lane-food");
  await view.press("z", "z", "z", "z", "z", "z", "z");
  const close = await ticks();
  assert.ok(close[1] - close[0] <= 2 && Math.abs(close[0] - (await view.round())) <= 20, String(close));
  let across = 0.3;
  await eventually(async () => {
    await view.page.mouse.move(...(await view.point("#lane-alive canvas", (across = 1 - across))));
    return view.texts("#readout div > :last-child");
  }, ["3", "5"]);

  await view.press("Home");
  await eventually(async () => (await ticks())[0], 0);
  await view.page.click("#time-all");
  assert.equal((await ticks()).at(-1), 100_000);
});

/**
 * Waits, and then fetches some food from the next cell.
 * @param {number} rounds
 * @param {number} pieces
 */
const fetcher = (rounds, pieces) =>
  `fun about() { repeat 3 { turn Left } } wait ${rounds}; repeat ${pieces} { move; pickup; about(); move; drop; about() }; loop { turn Left }`;

/** A match in which red scores first, and black takes the lead in round 173. @param {number} rounds */
const overtaken = (rounds) => ({
  program: fetcher(1, 1),
  files: { "still.ant": fetcher(100, 2), "trap.world": "5\n1\n+ 5 # - 5" },
  args: inTrap("colony.ant", rounds),
});

test("changes of lead are marked", async (context) => {
  const view = await open(context, overtaken(400));
  const marks = await view.page.$$eval("i.lead", (marks) =>
    marks.map((mark) => [mark.className, mark.dataset.round]),
  );
  assert.deepEqual(marks, [["lead black", "173"]]);
  const winners = [172, 173].map((round) => JSON.parse(view.run(round, "--json")).winner);
  assert.deepEqual(winners, [null, "black"]);
  const [mark, lane] = [await view.point(".lead"), await view.point("#lane-food canvas", 173 / 400)];
  assert.ok(Math.abs(mark[0] - lane[0]) <= 1);
});

test("clicking a band of roles selects such an ant", async (context) => {
  const program =
    "fun guard() { loop { turn Left } }\nfun idle() { loop { drop } }\nif sense Ahead Rock { guard() } else { idle() }";
  const view = await open(context, { program });
  // The larger role, with two of the three ants, is at the bottom.
  for (const [down, role, ant] of /** @type {const} */ ([
    [0.15, "guard", 0],
    [0.7, "idle", 1],
    [0.7, "idle", 4],
  ])) {
    await view.page.mouse.click(...(await view.point("#lane-red-roles canvas", 0.5, down)));
    await view.shows("#ant-name", `Red ant ${ant}`);
    await view.shows(".call:first-child .what", role);
    await view.shows("#readout .aimed > *", `${role} ${role === "idle" ? 2 : 1}`);
  }
  assert.ok(Math.abs((await view.round()) - 1000) < 10);
});

test("heat maps count walks, blocked moves and deaths, in the rounds on the timeline", async (context) => {
  const view = await open(context, { program: "loop { move }" });
  const pictures = new Set([await view.picture()]);
  for (const [map, x, y, text] of /** @type {const} */ ([
    ["0 walks", 1, 3, "(1, 3) · 1 food · 1 visit"],
    ["0 deaths", 2, 3, "(2, 3) · 1 death"],
    ["0 blocked", 0, 0, "(0, 0) · red hill · red ant 0 · 2,000 blocked moves"],
  ])) {
    await view.page.select("#heat", map);
    await view.page.mouse.move(...(await view.cell(x, y)));
    await view.shows("#cell", text);
    pictures.add(await view.picture());
  }
  assert.equal(pictures.size, 4);
  await view.shows("#heat-title, #heat-rounds, #heat-most", "Where red is blocked rounds 0 to 2,000 2,000");
  await view.press("z");
  await view.shows("#heat-rounds, #heat-most", "rounds 0 to 667 667");
  await view.page.select("#heat", "1 walks");
  await view.shows("#heat-most", "nowhere");
});

test("a change of lead stays marked when the timeline zooms in on it", async (context) => {
  const view = await open(context, { ...overtaken(50_000), address: "#round=173" });
  await view.press("z", "z", "z", "z", "z", "z", "z", "z", "z");
  let across = 0.4;
  // Only the detailed charts have figures for every round.
  await eventually(async () => {
    await view.page.mouse.move(...(await view.point("#lane-food canvas", (across = 1 - across))));
    return view.texts("#readout div > :last-child");
  }, ["1", "2"]);
  assert.deepEqual(await view.page.$$eval("i.lead", (marks) => marks.map((mark) => mark.dataset.round)), [
    "173",
  ]);
});

for (const recorded of [false, true]) {
  test(`the presenter's mode does not give away the result${recorded ? " of a recording" : ""}`, async (context) => {
    const view = await open(context, { ...overtaken(400), address: "#round=100", recorded });
    const scaleAndMarks = async () => [
      await view.text("#lane-food .scale"),
      (await view.texts("i.lead")).length,
    ];
    /** Whether the last quarter of the chart has any of red's curve. */
    const showsTheEnd = () =>
      view.page.$eval("#lane-food canvas", (canvas) => {
        const { width, height } = canvas;
        const pixels = canvas.getContext("2d")?.getImageData(0.75 * width, 0, width / 4, height).data ?? [];
        return [...pixels].some(
          (red, at) => at % 4 === 0 && pixels[at + 3] > 200 && red - pixels[at + 2] > 80,
        );
      });
    assert.deepEqual([await scaleAndMarks(), await showsTheEnd()], [["0 to 2", 1], true]);
    await view.press("v");
    await eventually(scaleAndMarks, ["0 to 1", 0]);
    assert.equal(await showsTheEnd(), false);
    await view.page.mouse.move(...(await view.point("#lane-food canvas", 0.9)));
    assert.deepEqual(await view.texts("#readout div"), []);
    await view.press("End");
    await view.shows("#verdict", `${recorded ? "still" : "still.ant"} wins, 2 to 1`);
    await eventually(scaleAndMarks, ["0 to 2", 1]);
  });
}

test("the first and the last pixel of a chart are its first and last round", async (context) => {
  const view = await open(context, { args: inTrap("colony.ant", 100_000) });
  const { left, right, top } = await view.box("#lane-food canvas");
  await view.page.mouse.click(Math.ceil(right) - 1, top + 10);
  await view.isAt(100_000);
  await view.page.mouse.click(Math.ceil(left), top + 10);
  await view.isAt(0);
});

test("the readout of many roles accounts for every ant", async (context) => {
  const names = Array.from({ length: 32 }, (_, index) => `job${index}`);
  const jobs = names.map((name) => `fun ${name}() { loop { turn Left } }`);
  const choices = names.map((name, index) => `if flip ${names.length - index} { ${name}() };`);
  const program = [...jobs, ...choices].join("\n");
  const view = await open(context, { program, args: ["colony.ant", "still.ant", "--rounds", "200"] });
  await view.page.mouse.move(...(await view.point("#lane-red-roles canvas", 0.9)));
  const counts = (await view.texts("#readout div > :last-child")).map(number);
  assert.deepEqual([counts.length, counts.reduce((sum, count) => sum + count)], [14, 91]);
  assert.match((await view.texts("#readout .key"))[0], /^\d+ other roles$/);
});
