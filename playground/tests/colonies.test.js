// Tests of the user's colonies: storage, several tabs, names and undo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colonyOf, eventually, linkTo, OWN_COLONIES, SHORT_MATCH, visit, visitWith } from "./harness.js";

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
  assert.deepEqual(await tab.texts(OWN_COLONIES), ["A trail home", "A trail home (2)"]);
  await tab.clickMenuItem("delete-colony");
  await tab.page.click("#dialog-confirm");
  await tab.shows(".cm-line:first-child", "// mine");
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
  await second.shows(OWN_COLONIES, "Ours Ours (2)");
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

test("of two tabs, one says when the other has deleted its colony, and can save it again", async (context) => {
  const first = await visitWith(context, colonyOf("drop", "Ours"));
  const second = await first.openAnother("");
  await second.clickMenuItem("delete-colony");
  await second.page.click("#dialog-confirm");
  await first.shows("#save-status", "Not saved: another tab has deleted this colony");

  await second.clickMenuItem("new-colony");
  await second.page.keyboard.type("Ours\n");
  await second.shows("#colony :checked", "Ours");
  await first.shows(OWN_COLONIES, "Ours Ours (2)");
  await first.page.bringToFront();
  await first.page.click("#restore-colony");
  await first.shows("#save-status", "Saved in this browser");
  await first.reload();
  await first.shows("viewer #name-0", "Ours (2)");
  assert.equal(await first.source(), "drop");
});

test("no two colonies get one name", async (context) => {
  const tab = await visitWith(context, colonyOf("drop", "One"), colonyOf("move", "My colony"));
  const problem = () => tab.page.$eval("input#dialog-field", (field) => field.validationMessage);
  for (const id of ["rename-colony", "new-colony"]) {
    await tab.clickMenuItem(id);
    assert.equal(await problem(), "");
    await tab.page.keyboard.type("My  colony");
    assert.equal(await problem(), "You have a colony of that name.");
    await tab.page.click("#dialog-close");
  }
  await tab.clickMenuItem("copy-colony");
  await tab.shows(OWN_COLONIES, "My colony One One (2)");
});

test("it asks for persistent storage, and shows changes that were never downloaded", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  /** @param {boolean} expected */
  const warns = (expected) => tab.shows("#not-downloaded:not([hidden])", expected ? /not downloaded/ : "");
  await warns(true);
  await tab.download("download-source");
  await warns(false);
  await tab.reload();
  await warns(false);
  assert.equal(await tab.page.evaluate("seen.persistCalls"), 0);

  await tab.prepend("move; ");
  assert.equal(await tab.page.evaluate("seen.persistCalls"), 1);
  await tab.clickMenuItem("new-file");
  await tab.page.click("#dialog-confirm");
  await tab.shows("#files [aria-current=true]", "steps.ant");
  // Neither a table nor one file of two is a copy of the colony.
  await tab.download("download-brain");
  await tab.download("download-source");
  await warns(true);
  await tab.page.click("#not-downloaded");
  await warns(false);
});

test("each file keeps its undo history through other colonies, a new name and a replacement", async (context) => {
  const files = [
    { name: "main.ant", text: "drop" },
    { name: "steps.ant", text: "fun old() {}" },
  ];
  const tab = await visitWith(context, { name: "Mine", files });
  /** @param {string} expected */
  async function undoTo(expected) {
    await tab.page.focus(".cm-content");
    await tab.pressWithControl("z");
    await eventually(() => tab.source(), expected);
  }
  await tab.retype("1");
  await tab.page.select("#colony", "step:0");
  const example = await tab.source();
  await tab.retype("2");
  await tab.page.select("#colony", "own:0");
  await tab.clickMenuItem("rename-file");
  await tab.page.keyboard.type("start.ant\n");
  await tab.shows("#files button", "start.ant steps.ant");
  await undoTo("drop");

  await tab.clickMenuItem("add-files");
  await tab.upload({ "steps.ant": "fun new() {}" });
  await tab.shows("dialog[open] h2", /^Replace/);
  await tab.page.click("#dialog-confirm");
  await tab.shows(".cm-line", "fun new() {}");
  await undoTo("fun old() {}");

  // The history of an edited example belongs to the copy.
  await tab.page.select("#colony", await tab.page.$eval(OWN_COLONIES, (copy) => copy.value));
  await undoTo(example);
});
