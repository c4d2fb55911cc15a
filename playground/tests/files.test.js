// Tests of opened and dropped files, folders and zip archives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { BROWSER } from "../driver.js";
import { colonyOf, MEADOW, OWN_COLONIES, visitWith } from "./harness.js";

const NEEDS_CHROMIUM = { skip: BROWSER !== "chromium" && "only Chromium can be handed a folder" };
const TEAM = {
  "team/main.ant": 'use "lib/nav.ant" as nav;\nloop { nav::go() }',
  "team/lib/nav.ant": 'use "../turns.txt";\nfun go() { move else { about() } }',
  "team/turns.txt": "fun about() { turn Left }",
  "team/notes.txt": "",
  "team/.git/old.ant": "drop",
};
const TEAM_AS_OPENED = "team main.ant lib/nav.ant turns.txt";

/**
 * Returns a zip archive.
 * @param {Record<string, string | Buffer>} files
 * @param {import("@zip.js/zip.js").ZipWriterConstructorOptions} [options]
 */
async function zipOf(files, options) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await writer.close());
}

test("files open as antsc reads them, however they were saved", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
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

test("a file that is dropped on the editor opens, and is not pasted", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  await tab.page.$eval(".cm-content", (editor) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["turn Left"], "dropped.ant"));
    // Firefox empties a DataTransfer that is passed to an event's constructor, so it is attached afterwards.
    const event = new Event("drop", { bubbles: true, cancelable: true });
    editor.dispatchEvent(Object.assign(event, { dataTransfer }));
  });
  await tab.shows(`${OWN_COLONIES}, .cm-line`, "dropped.ant Theirs turn Left");
});

test("a chosen folder opens as one colony", NEEDS_CHROMIUM, async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  tab.write(TEAM);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.clickMenuItem("open-folder")]);
  await chooser.accept([`${tab.folder}/team`]);
  await tab.shows("#colony :checked, #files button", TEAM_AS_OPENED);
  await tab.shows("#size", "2 of 10,000 states");
  await tab.assertSameAsAntscRun("team/main.ant", "builtin:wanderer", "--rounds", "2000");
});

test("a dropped folder opens as one colony", NEEDS_CHROMIUM, async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  // Chromium lists a folder in batches of 100 entries.
  const others = Array.from({ length: 250 }, (_, index) => [`team/${index}.log`, ""]);
  tab.write({ ...Object.fromEntries(others), ...TEAM });
  const session = await tab.page.createCDPSession();
  const data = { items: [], files: [`${tab.folder}/team`], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data });
  await tab.shows("#colony :checked, #files button", TEAM_AS_OPENED);
});

test("a colony's zip compiles with antsc, and opens again whole", async (context) => {
  const files = [
    { name: "start.ant", text: 'use "lib/étapes.ant";\nloop { step() } // 🐜' },
    { name: "lib/étapes.ant", text: "fun step() { move else { turn Left } }" },
  ];
  const tab = await visitWith(context, { name: "Team 7", files });
  const zip = await tab.downloadBytes("download-zip");
  tab.write({ "saved.zip": zip });
  execFileSync("python3", ["-m", "zipfile", "--extract", "saved.zip", "."], { cwd: tab.folder });
  for (const { name, text } of files)
    assert.equal(readFileSync(join(tab.folder, "Team-7", name), "utf8"), text);
  await tab.assertSameAsAntscRun("Team-7/start.ant", "builtin:wanderer", "--rounds", "2000");

  await tab.clickMenuItem("delete-colony");
  await tab.page.click("#dialog-confirm");
  await tab.shows(OWN_COLONIES, "");
  await tab.clickMenuItem("open-files");
  await tab.upload({ "again.zip": zip });
  await tab.shows("#colony :checked, #files button", "Team-7 start.ant lib/étapes.ant");
  assert.equal(await tab.source(), files[0].text);
  await tab.shows("#not-downloaded:not([hidden])", "");
});

test("a zip opens however it was made, and a bad zip says why it does not", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  /** @param {Buffer} zip */
  async function open(zip) {
    await tab.clickMenuItem("open-files");
    await tab.upload({ "work.zip": zip });
  }
  await open(
    await zipOf({ ...TEAM, "__MACOSX/team/._main.ant": "\0", "team/photo.png": Buffer.alloc(5 << 20) }),
  );
  await tab.shows("#colony :checked, #files button", TEAM_AS_OPENED);
  await open(await zipOf({ "main.ant": 'use "lib/go.ant"; go()', "lib\\go.ant": "fun go() { drop }" }));
  await tab.shows("#colony :checked, #files button", "work main.ant lib/go.ant");

  const stored = await zipOf({ "main.ant": "mark 1" }, { level: 0 });
  const changed = Buffer.from(stored.toString("latin1").replace("mark 1", "mark 2"), "latin1");
  const huge = await zipOf(
    { "main.ant": Buffer.alloc(20 << 20, " ") },
    { dataDescriptor: false, zip64: false },
  );
  // This archive says that its file has 10 bytes, in the file's header and in the central directory.
  const understated = Buffer.from(huge);
  understated.writeUInt32LE(10, 22);
  understated.writeUInt32LE(10, understated.lastIndexOf("PK\x01\x02") + 24);
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`${index}.ant`, ""]));
  for (const [zip, cause] of /** @type {[Buffer, RegExp][]} */ ([
    [stored.subarray(0, -30), /^work.zip cannot be read/],
    [changed, /^work.zip cannot be read: .*CRC/],
    [huge, /up to 200 files and 4 MiB/],
    [understated, /^work.zip cannot be read: .*size/],
    [await zipOf(many, { level: 0 }), /up to 200 files/],
    [await zipOf({ "../main.ant": "drop" }), /^work.zip cannot be read: Unsafe/],
    [await zipOf({ "main.ant": "drop" }, { password: "x" }), /encrypted/],
    [await zipOf({ "notes.txt": "" }), /no .ant, .brain or .world file/],
  ])) {
    await open(zip);
    await tab.shows("dialog[open] #dialog-text", cause);
    await tab.page.click("#dialog-close");
  }
  await tab.shows(OWN_COLONIES, "team Theirs work");
});

test("a file that only overrides a program's functions opens as a colony of its own", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  await tab.clickMenuItem("open-files");
  await tab.upload({
    "main.ant": "fun go() { move }\ngo()",
    "shy.ant": 'use "main.ant";\noverride fun go() { drop }',
  });
  await tab.shows(OWN_COLONIES, "main.ant shy.ant Theirs");
});
