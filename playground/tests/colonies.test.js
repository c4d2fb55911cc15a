// Tests of the user's colonies: storage, several tabs, links and opened files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { BROWSER } from "../driver.js";
import { colonyOf, eventually, linkTo, visit } from "./harness.js";

const OWN_COLONIES = "optgroup[label='Your colonies'] option";
const SHORT_MATCH = { rounds: "2000" };
const MEADOW = "7\n3\n+ . 5 . . . -\n . . . 9 . . .\n+ . . . 3 . -\n";

test("work survives a reload, and a link leaves it alone", async (context) => {
  const tab = await visit(context);
  await tab.prepend("// mine\n");
  await tab.page.select("#opponent", "builtin:idle");
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// mine");
  await tab.shows("#opponent :checked", "idle");

  await tab.openLink(colonyOf("// theirs\ndrop", "A trail home"), SHORT_MATCH);
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// theirs");
  await tab.prepend("// changed ");
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// changed // theirs");
  assert.deepEqual(await tab.texts(`#colony ${OWN_COLONIES}`), ["A trail home", "A trail home (2)"]);
  await tab.clickMenuItem("delete-colony");
  await tab.page.click("#dialog-confirm");
  await tab.shows(".cm-line:first-child", "// mine");
});

test("storage in format 1 opens, and an edit keeps its keys and its format", async (context) => {
  const colony = { format: 1, revision: "r1", ...colonyOf("drop", "Stored") };
  const world = {
    format: 1,
    revision: "r2",
    name: "meadow.world",
    files: [{ name: "meadow.world", text: MEADOW }],
  };
  const items = {
    "ant-playground/colony/c1": colony,
    "ant-playground/world/w1": world,
    "ant-playground/open": "own:c1",
    "ant-playground/match": {
      ...SHORT_MATCH,
      colour: "black",
      opponent: "builtin:idle",
      world: "own:w1",
      number: "1",
      seed: "9",
    },
  };
  const tab = await visit(context);
  await tab.page.evaluate((items) => {
    sessionStorage.clear();
    for (const [key, value] of Object.entries(items)) localStorage.setItem(key, JSON.stringify(value));
  }, items);
  await tab.reload();
  await tab.shows("viewer #setting, #name-0, #name-1", "meadow.world · seed 9 idle Stored");

  await tab.prepend("move; ");
  const stored = await tab.page.evaluate(() =>
    Object.fromEntries(Object.entries(localStorage).map(([key, json]) => [key, JSON.parse(json)])),
  );
  const { revision } = stored["ant-playground/colony/c1"];
  assert.notEqual(revision, colony.revision);
  const edited = { format: 1, revision, ...colonyOf("move; drop", "Stored") };
  assert.deepEqual(stored, { ...items, "ant-playground/colony/c1": edited });
});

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
  await tab.shows("dialog[open] h2", /link/);
  const link = await tab.page.$eval("input#dialog-field", ({ value }) => value);
  const fragment = new URL(link).hash;
  assert.match(fragment, /^#colony=1\.[\w-]+$/);
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(fragment.split(".")[1], "base64url")).toString()), {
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
  assert.equal((await other.texts("img, b")).length, 2);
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
    [linkTo(null), /damaged/],
  ])) {
    await tab.page.click("#dialog-close");
    await tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await tab.shows("dialog[open] #dialog-text", cause);
  }
  await tab.page.click("#dialog-close");
  await tab.openLink(colonyOf("drop"), { ...SHORT_MATCH, seed: "-1", opponent: "own:nobody", world: "<" });
  await tab.shows("viewer #setting, #name-0, #name-1", "the built-in world · seed 12345 Theirs wanderer");
});

test("two tabs follow each other, and keep both versions if one has missed a change", async (context) => {
  const first = await visit(context, linkTo({ ...colonyOf("drop", "Ours"), match: SHORT_MATCH }));
  await first.prepend("turn Left; ");
  const second = await first.openAnother("");
  await second.prepend("mark 1; ");
  await eventually(() => first.source(), "mark 1; turn Left; drop");

  // The first tab now misses storage events, as a tab does while the browser has frozen it.
  await first.page.evaluateOnNewDocument(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await first.reload();
  await second.prepend("mark 2; ");
  await eventually(() => first.page.evaluate(() => JSON.stringify(localStorage).includes("mark 2; ")));
  await first.prepend("mark 3; ");
  await first.shows("#toast", /Another tab/);
  await second.shows(`#colony ${OWN_COLONIES}`, "Ours Ours (2)");
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual(
    [await first.source(), await second.source()],
    ["mark 3; mark 1; turn Left; drop", "mark 2; mark 1; turn Left; drop"],
  );
});

test("with no room in storage it says so, and goes on working", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
  await tab.page.evaluate(() => {
    // Fills the storage with ever smaller items, until not even one character fits.
    let size = 1 << 22;
    for (let key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.prepend("move; ");
  await tab.shows("#save-status", /^Not saved/);
  assert.equal(await tab.download("download-source"), "move; drop");
  await tab.page.evaluate(() => localStorage.clear());
  await tab.prepend("move; ");
  await tab.shows("#save-status", "Saved in this browser");
});

test("files open as antsc reads them, however they were saved", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
  /** @param {string} text */
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  await tab.clickMenuItem("open-files");
  await tab.upload({
    "steps.ant": Buffer.from("// caf\xe9\rfun step() { if flip 3 { turn Left }; move }\r", "latin1"),
    "mine.ant": utf16(
      'use "steps.ant";\nloop { while not pickup { step() }; while not sense Here Home { step() }; drop }\n',
    ),
    "meadow.world": `\ufeff${MEADOW.replaceAll("\n", "\r\n")}`,
  });
  await tab.shows("#files button", "mine.ant steps.ant");
  await tab.page.click("#open-opponent");
  await tab.upload({ "rival.brain": utf16("go:\n  Move turn\n  Goto go\nturn:\n  Turn Left\n  Goto go\n") });
  await tab.shows("viewer #name-1", "rival.brain");
  await tab.assertSameAsAntscRun("mine.ant", "rival.brain", "--world", "meadow.world", "--rounds", "2000");
  assert.equal(
    await tab.download("download-table"),
    tab.antsc("build", "mine.ant", "--format", "icfp").stdout,
  );

  for (const [name, content, cause] of /** @type {[string, string | Buffer, RegExp][]} */ ([
    ["bad.world", MEADOW.replace("9", "x"), /^bad.world:4:\d+: error/],
    ["photo.ant", Buffer.from([0x89, 0x50, 0, 0, 1]), /not a text file/],
    ["huge.ant", Buffer.alloc(5 << 20, " "), /4 MiB/],
  ])) {
    await tab.clickMenuItem("open-files");
    await tab.upload({ [name]: content });
    await tab.shows("dialog[open] #dialog-text", cause);
    await tab.page.click("#dialog-close");
  }
});

test(
  "a folder opens as one colony",
  { skip: BROWSER !== "chromium" && "only Chromium can be handed a folder" },
  async (context) => {
    const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
    tab.write({
      "team/main.ant": 'use "lib/nav.ant" as nav;\nloop { nav::go() }',
      "team/lib/nav.ant": 'use "../turns.ant";\nfun go() { move else { about() } }',
      "team/turns.ant": "fun about() { turn Left }",
      "team/notes.txt": "",
    });
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.clickMenuItem("open-folder")]);
    await chooser.accept([`${tab.folder}/team`]);
    await tab.shows("#colony :checked, #files button", "team main.ant lib/nav.ant turns.ant");
    await tab.shows("#check-status, #size", "No problems 2 of 10,000 states");
    await tab.assertSameAsAntscRun("team/main.ant", "builtin:wanderer", "--rounds", "2000");
  },
);

test("a file that is dropped on the editor opens, and is not pasted", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
  await tab.page.$eval(".cm-content", (editor) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["turn Left"], "dropped.ant"));
    // Firefox empties a DataTransfer that is passed to an event's constructor, so it is attached afterwards.
    const event = new Event("drop", { bubbles: true, cancelable: true });
    editor.dispatchEvent(Object.assign(event, { dataTransfer }));
  });
  await tab.shows(`#colony ${OWN_COLONIES}, .cm-line`, "dropped.ant turn Left");
});

test("a file is added, found by the file that uses it, renamed and deleted", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf('use "steps.ant";\ngo()'), match: SHORT_MATCH }));
  await tab.shows("#problems", /this colony has no such file/);
  await tab.clickMenuItem("new-file");
  await tab.page.click("#dialog-confirm");
  await tab.shows("#files [aria-current=true]", "steps.ant");
  await tab.retype("fun go() { mark 9 }");
  await tab.page.click("#files button");
  await tab.shows("#problems li > :first-child .location", "steps.ant:1");
  await tab.page.click("#problems .location");
  await tab.shows("#files [aria-current=true]", "steps.ant");
  await tab.page.keyboard.type("5");
  await tab.shows("#check-status", "No problems");
  await tab.clickMenuItem("rename-file");
  await tab.page.keyboard.type("other.ant\n");
  await tab.shows("#files button", "colony.ant other.ant");
  await tab.shows("#problems", /no such file/);
  await tab.clickMenuItem("delete-file");
  await tab.page.click("#dialog-confirm");
  await tab.shows("#files button", "colony.ant");
});
