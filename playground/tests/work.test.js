// The user's work: storage, tabs, links and files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { BROWSER } from "../driver.js";
import { colonyOf, eventually, linkTo, visit } from "./harness.js";

const OWN = "optgroup[label='Your colonies'] option";
const SHORT = { rounds: "2000" };
const MEADOW = "7\n3\n+ . 5 . . . -\n . . . 9 . . .\n+ . . . 3 . -\n";

test("work survives a reload, and a link leaves it alone", async (context) => {
  const tab = await visit(context);
  await tab.prepend("// mine\n");
  await tab.page.select("#opponent", "builtin:idle");
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// mine");
  await tab.shows("#opponent :checked", "idle");

  await tab.follow(colonyOf("// theirs\ndrop", "A trail home"), SHORT);
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// theirs");
  await tab.prepend("// changed ");
  await tab.reload();
  await tab.shows(".cm-line:first-child", "// changed // theirs");
  assert.deepEqual(await tab.texts(`#colony ${OWN}`), ["A trail home", "A trail home (2)"]);
  await tab.choose("delete-colony");
  await tab.page.click("#dialog-agree");
  await tab.shows(".cm-line:first-child", "// mine");
});

test("a link carries every file and the match to another browser, and its names stay text", async (context) => {
  const name = "<img src=x> é";
  const files = [
    { name: "main.ant", text: 'use "lib/<b>.ant";\ngo() // 🐜' },
    { name: "lib/<b>.ant", text: "fun go() { move }" },
  ];
  const tab = await visit(
    context,
    linkTo({ name, files, match: { ...SHORT, world: "generated", number: "7" } }),
  );
  const result = await tab.played();
  await tab.page.click("#share");
  await tab.shows("dialog[open] h2", /link/);
  const link = await tab.page.$eval("input#dialog-field", ({ value }) => value);
  const other = await visit(context, new URL(link).hash);
  assert.equal(await other.played(), result);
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
  await tab.follow(colonyOf("drop"), { ...SHORT, seed: "-1", opponent: "own:nobody", world: "<" });
  await tab.shows("viewer #setting, #name-0, #name-1", "the built-in world · seed 12345 Theirs wanderer");
});

test("two tabs follow each other, and keep both versions if one has missed a change", async (context) => {
  const first = await visit(context, linkTo({ ...colonyOf("drop", "Ours"), match: SHORT }));
  await first.prepend("turn Left; ");
  const second = await first.another("");
  await second.prepend("mark 1; ");
  await eventually(() => first.source(), "mark 1; turn Left; drop");

  // As for a tab that was frozen.
  await first.page.evaluateOnNewDocument(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await first.reload();
  await second.prepend("mark 2; ");
  await eventually(() => first.page.evaluate(() => JSON.stringify(localStorage).includes("mark 2; ")));
  await first.prepend("mark 3; ");
  await first.shows("#toast", /Another tab/);
  await second.shows(`#colony ${OWN}`, "Ours Ours (2)");
  await Promise.all([first.reload(), second.reload()]);
  assert.deepEqual(
    [await first.source(), await second.source()],
    ["mark 3; mark 1; turn Left; drop", "mark 2; mark 1; turn Left; drop"],
  );
});

test("with no room in storage it says so, and goes on working", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT }));
  await tab.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.prepend("move; ");
  await tab.shows("#keeping", /^Not saved/);
  assert.equal(await tab.download("download-source"), "move; drop");
  await tab.page.evaluate(() => localStorage.clear());
  await tab.prepend("move; ");
  await tab.shows("#keeping", "Saved in this browser");
});

test("files open as antsc reads them, however they were saved", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT }));
  /** @param {string} text */
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  await tab.choose("open-files");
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
  await tab.agreesWith("mine.ant", "rival.brain", "--world", "meadow.world", "--rounds", "2000");
  assert.equal(
    await tab.download("download-table"),
    tab.antsc("build", "mine.ant", "--format", "icfp").stdout,
  );

  for (const [name, content, cause] of /** @type {[string, string | Buffer, RegExp][]} */ ([
    ["bad.world", MEADOW.replace("9", "x"), /^bad.world:4:\d+: error/],
    ["photo.ant", Buffer.from([0x89, 0x50, 0, 0, 1]), /not a text file/],
    ["huge.ant", Buffer.alloc(5 << 20, " "), /4 MiB/],
  ])) {
    await tab.choose("open-files");
    await tab.upload({ [name]: content });
    await tab.shows("dialog[open] #dialog-text", cause);
    await tab.page.click("#dialog-close");
  }
});

test(
  "a folder opens as one colony",
  { skip: BROWSER !== "chromium" && "only Chromium can be handed a folder" },
  async (context) => {
    const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT }));
    tab.write({
      "team/main.ant": 'use "lib/nav.ant" as nav;\nloop { nav::go() }',
      "team/lib/nav.ant": 'use "../turns.ant";\nfun go() { move else { about() } }',
      "team/turns.ant": "fun about() { turn Left }",
      "team/notes.txt": "",
    });
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.choose("open-folder")]);
    await chooser.accept([`${tab.folder}/team`]);
    await tab.shows("#colony :checked, #files button", "team main.ant lib/nav.ant turns.ant");
    await tab.shows("#verdict, #size", "No problems 2 of 10,000 states");
    await tab.agreesWith("team/main.ant", "builtin:wanderer", "--rounds", "2000");
  },
);

test("a file that is dropped on the editor opens, and is not pasted", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT }));
  await tab.page.$eval(".cm-content", (editor) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["turn Left"], "dropped.ant"));
    // Firefox empties the one that an event is made with.
    const event = new Event("drop", { bubbles: true, cancelable: true });
    editor.dispatchEvent(Object.assign(event, { dataTransfer }));
  });
  await tab.shows(`#colony ${OWN}, .cm-line`, "dropped.ant turn Left");
});

test("a file is added, found from its user, renamed and deleted", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf('use "steps.ant";\ngo()'), match: SHORT }));
  await tab.shows("#problems", /this colony has no such file/);
  await tab.choose("new-file");
  await tab.page.click("#dialog-agree");
  await tab.shows("#files [aria-current=true]", "steps.ant");
  await tab.retype("fun go() { mark 9 }");
  await tab.page.click("#files button");
  await tab.shows("#problems li > :first-child .place", "steps.ant:1");
  await tab.page.click("#problems .place");
  await tab.shows("#files [aria-current=true]", "steps.ant");
  await tab.page.keyboard.type("5");
  await tab.shows("#verdict", "No problems");
  await tab.choose("rename-file");
  await tab.page.keyboard.type("other.ant\n");
  await tab.shows("#files button", "colony.ant other.ant");
  await tab.shows("#problems", /no such file/);
  await tab.choose("delete-file");
  await tab.page.click("#dialog-agree");
  await tab.shows("#files button", "colony.ant");
});
