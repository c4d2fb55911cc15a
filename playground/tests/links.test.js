// Tests of links: what they carry, their settings, and the browser's history.

/** @import { Tab } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { colonyOf, linkTo, MEADOW, OWN_COLONIES, SHORT_MATCH, visit, visitWith } from "./harness.js";

/** Waits for the dialog that shows a link, closes it, and returns the link's fragment and text. @param {Tab} tab */
async function takeLink(tab) {
  await tab.shows("dialog[open] h2", /^(The link is copied|Copy this link)$/);
  const link = await tab.page.$eval("input#dialog-field", ({ value }) => value);
  const [text] = await tab.texts("#dialog-text");
  await tab.page.click("#dialog-close");
  return { fragment: new URL(link).hash, text };
}

/** Returns the JSON in a link, read as the manual describes it. @param {string} fragment */
const contentsOf = (fragment) => inflateSync(Buffer.from(fragment.split(".")[1], "base64url")).toString();

test("a link carries every file and the match to another browser, and its names stay text", async (context) => {
  const name = "<img src=x> é";
  const files = [
    { name: "main.ant", text: 'use "lib/<b>.ant";\ngo() // 🐜' },
    { name: "lib/<b>.ant", text: "fun go() { move }" },
  ];
  const tab = await visit(
    context,
    linkTo({ name, files, match: { ...SHORT_MATCH, world: "generated", number: "7" } }),
  );
  const result = await tab.matchResult();
  await tab.page.click("#share");
  const { fragment } = await takeLink(tab);
  assert.match(fragment, /^#colony=1\.[\w-]+$/);
  assert.deepEqual(JSON.parse(contentsOf(fragment)), {
    name,
    files,
    match: {
      ...SHORT_MATCH,
      colour: "red",
      opponent: "builtin:wanderer",
      world: "generated",
      number: "7",
      seed: "12345",
    },
  });
  const other = await visit(context, fragment);
  assert.equal(await other.matchResult(), result);
  assert.equal(await other.source(), files[0].text);
  await other.shows("#files button", "main.ant lib/<b>.ant");
  await other.shows("viewer #setting, #name-0", `generated:7 · seed 12345 ${name}`);
  assert.deepEqual(await other.texts("img[src=x], #files b"), []);
});

test("each kind of generated world is that of antsc, and travels in a link", async (context) => {
  const files = [{ name: "main.ant", text: "loop { move else { turn Left }; if flip 9 { turn Right } }" }];
  const match = { rounds: "3000", opponent: "builtin:forager", world: "varied", number: "12345000007" };
  const tab = await visit(context, linkTo({ name: "Walker", files, match }));
  tab.write({ "main.ant": files[0].text });
  for (const kind of ["varied", "sussex"]) {
    const world = `${kind}:${match.number}`;
    await tab.page.select("#world", kind);
    await tab.shows("viewer #setting", `${world} · seed 12345`);
    await tab.assertSameAsAntscRun("main.ant", match.opponent, "--world", world, "--rounds", match.rounds);
    assert.ok(await tab.page.$eval("#number", (field) => field.checkVisibility()));
  }
  await tab.page.click("#share");
  assert.equal(JSON.parse(contentsOf((await takeLink(tab)).fragment)).match.world, "sussex");
});

test("a broken link says why, and the visitor's own work opens", async (context) => {
  const good = linkTo(colonyOf("drop"));
  const tab = await visit(context, good.slice(0, -9));
  await tab.shows("#colony :checked", /A trail home/);
  await tab.shows("#dialog-text", /cut short/);
  for (const [fragment, cause] of /** @type {[string, RegExp][]} */ ([
    [`#colony=1.${deflateSync(Buffer.alloc(200 << 20, " ")).toString("base64url")}`, /more than the 4 MiB/],
    ["#colony=1.%%%", /damaged/],
    [good.replace("=1.", "=2."), /another version/],
    [linkTo({ name: "x", files: [{ name: "../a.ant", text: "" }] }), /damaged/],
    [linkTo({ name: "x", files: [{ name: "a.ant", text: 7 }] }), /damaged/],
    [linkTo({ ...colonyOf("drop"), opponent: { name: "x", files: [] } }), /damaged/],
    [linkTo(null), /damaged/],
  ])) {
    await tab.page.click("#dialog-close");
    await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await tab.shows("dialog[open] #dialog-text", cause);
  }
  await tab.page.click("#dialog-close");
  await tab.openLink(colonyOf("drop"), { ...SHORT_MATCH, seed: "-1", opponent: "own:nobody", world: "<" });
  await tab.shows("viewer #setting, #name-0, #name-1", "the built-in world · seed 12345 Theirs wanderer");
  await tab.shows("#link-notice", /lacks the opponent, the world and the seed,/);
});

test("a link carries an opened opponent and world if the sender agrees, and otherwise both pages say so", async (context) => {
  const sender = await visitWith(context, colonyOf("loop { pickup; move else { drop; turn Left } }", "Mine"));
  await sender.page.click("#open-opponent");
  await sender.upload({ "rival.brain": "secret:\n  Turn Left\n  Goto secret\n", "meadow.world": MEADOW });
  const match = "meadow.world · seed 12345 Mine rival.brain";
  await sender.shows("viewer #setting, #name-0, #name-1", match);
  const result = await sender.matchResult();

  await sender.page.click("#share");
  await sender.shows("dialog[open] label", "The opponent, rival.brain The world, meadow.world");
  await sender.page.click("#dialog-confirm");
  const without = await takeLink(sender);
  assert.match(without.text, /leaves out the opponent, rival.brain[^]*leaves out the world, meadow.world/);
  assert.doesNotMatch(contentsOf(without.fragment), /secret|rival|meadow/);

  await sender.page.click("#share");
  for (const id of ["dialog [name=opponent]", "dialog [name=world]", "#dialog-confirm"])
    await sender.page.click(id);
  const whole = await takeLink(sender);
  assert.doesNotMatch(whole.text, /leaves out/);

  const visitor = await visit(context, without.fragment);
  await visitor.shows("#link-notice", /not the sender's match. The link lacks the opponent and the world/);
  await visitor.page.evaluate((fragment) => (location.hash = fragment), whole.fragment);
  await visitor.shows("viewer #setting, #name-0, #name-1", match);
  assert.equal(await visitor.matchResult(), result);
  assert.deepEqual(await visitor.texts(`#link-notice, ${OWN_COLONIES}`), [""]);
  await visitor.prepend("// ");
  await visitor.reload();
  await visitor.shows("viewer #setting, #name-0, #name-1", match);
});

test("a link's settings stay with its colony, and leave the visitor's own alone", async (context) => {
  const tab = await visitWith(context, colonyOf("drop", "Mine"));
  const settings = () => tab.settings("opponent", "seed", "rounds");
  await tab.page.select("#opponent", "builtin:idle");
  await tab.openLink(colonyOf("move"), { opponent: "builtin:homer", seed: "5", rounds: "300" });
  await tab.page.select("#colony", "own:0");
  assert.deepEqual(await settings(), ["builtin:idle", "12345", "2000"]);

  await tab.page.select("#colony", "link");
  await tab.prepend("drop; ");
  await tab.setUnderMore("seed", "6");
  await tab.reload();
  assert.deepEqual(await settings(), ["builtin:homer", "6", "300"]);
  await tab.page.select("#colony", "own:0");
  assert.deepEqual(await settings(), ["builtin:idle", "12345", "2000"]);
});

test("Back and Forward go between links and the visitor's own colony", async (context) => {
  const tab = await visitWith(context, colonyOf("drop", "Mine"));
  /** @param {number} steps @param {string} expected */
  async function go(steps, expected) {
    await tab.page.evaluate((steps) => history.go(steps), steps);
    await tab.shows("#colony :checked, .cm-line", expected);
  }
  await tab.openLink(colonyOf("mark 1", "First"), SHORT_MATCH);
  await tab.openLink(colonyOf("mark 2", "Second"), SHORT_MATCH);
  await tab.prepend("move; ");
  await go(-1, "First mark 1");
  await go(-1, "Mine drop");
  await go(2, "Second move; mark 2");
});
