// Tests that what users stored or shared with a release opens whole. Each fixture is named after the commit whose
// modules wrote it, in a browser, and must never be edited.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OWN_COLONIES, visit } from "./harness.js";

/** @type {{ links: Record<string, string>, localStorage: Record<string, string> }} */
const FIXTURE = JSON.parse(readFileSync(new URL("fixtures/4aa4df8.json", import.meta.url), "utf8"));
/** The stored colonies and worlds, each with its key in the page's lists. */
const STORED = Object.entries(FIXTURE.localStorage)
  .filter(([key]) => /\/(colony|world)\//.test(key))
  .map(([key, json]) => ({ key: key.replace(/.*\//, "own:"), ...JSON.parse(json) }));
const [TEAM, RIVAL, SAME_NAME_AS_RIVAL, MEADOW] = STORED;

/** @param {import("./harness.js").Tab} tab @param {import("../page/protocol.js").Colony} colony */
async function assertShowsFiles(tab, { files }) {
  await tab.shows("#files button", files.map(({ name }) => name).join(" "));
  for (const [index, { text }] of files.entries()) {
    await tab.page.click(`#files button:nth-child(${index + 1})`);
    assert.equal(await tab.source(), text);
  }
}

test("the storage of commit 4aa4df8 opens whole, and an edit keeps its format", async (context) => {
  const tab = await visit(context, "", FIXTURE.localStorage);
  await tab.shows("viewer #setting, #name-0, #name-1", "meadow.world · seed 9 rival.brain Équipe 🐜");
  assert.deepEqual(await tab.settings("opponent", "world", "number", "rounds"), [
    RIVAL.key,
    MEADOW.key,
    "7",
    "3000",
  ]);
  await tab.shows(OWN_COLONIES, "Équipe 🐜 rival.brain rival.brain (2)");
  for (const colony of [RIVAL, SAME_NAME_AS_RIVAL, TEAM]) {
    await tab.page.select("#colony", colony.key);
    await assertShowsFiles(tab, colony);
  }
  const storage = () => tab.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));
  assert.deepEqual(await storage(), FIXTURE.localStorage);

  await tab.prepend("// ");
  const { revision, ...edited } = JSON.parse(
    (await storage())[TEAM.key.replace("own:", "ant-playground/colony/")],
  );
  const [main, steps] = TEAM.files;
  assert.notEqual(revision, TEAM.revision);
  assert.deepEqual(edited, {
    format: 1,
    name: TEAM.name,
    files: [main, { ...steps, text: `// ${steps.text}` }],
  });
});

test("the links of commit 4aa4df8 open whole", async (context) => {
  const tab = await visit(context, FIXTURE.links.againstStep);
  await tab.shows("viewer #setting, #name-0, #name-1", "generated:7 · seed 9 Is it better? Équipe 🐜");
  assert.deepEqual(await tab.settings("colour", "rounds"), ["black", "3000"]);
  await assertShowsFiles(tab, TEAM);
  await tab.shows("#link-notice", "");

  // That release left the sender's own opponent and world out of a link.
  await tab.page.evaluate((fragment) => (location.hash = fragment), FIXTURE.links.againstOwn);
  await tab.shows("#link-notice", /lacks the opponent and the world/);
  await assertShowsFiles(tab, TEAM);
});
