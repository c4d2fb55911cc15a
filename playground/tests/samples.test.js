// Tests that the built site is small, and that it gives the same tables and results as antsc.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, SITE } from "../driver.js";
import { NEEDS_SHARED, server, SHARED, visit } from "./harness.js";

const MAX_BYTES = 1_200_000;

/**
 * Opens the playground and closes the viewer, because drawing each match would take most of a test's time. The
 * viewer's feed still answers.
 * @param {import("node:test").TestContext} context
 */
async function visitWithoutViewer(context) {
  const tab = await visit(context);
  await tab.page.$eval("#viewer", (frame) => frame.removeAttribute("src"));
  return tab;
}

/** @param {import("./harness.js").Tab} tab @param {string} program */
async function assertSameTablesAsAntsc(tab, program) {
  for (const [id, format] of [
    ["download-brain", "brain"],
    ["download-table", "icfp"],
  ]) {
    const expected = tab.antsc("build", program, "--format", format).stdout;
    // `assert.equal` would print both tables, which can have thousands of lines.
    assert.ok((await tab.download(id)) === expected, `${program} as ${format}`);
  }
}

test("a first visit downloads at most 1.2 MB with gzip", async (context) => {
  const earlierRequests = server.requests.length;
  const tab = await visit(context);
  await tab.shows("viewer #name-0", "A trail home");
  const names = new Set(server.requests.slice(earlierRequests).map((request) => request.replace("GET ", "")));
  const files = readdirSync(SITE).filter((name) => names.has(name));
  assert.ok(files.includes("engine.wasm"));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= MAX_BYTES, `${bytes} bytes`);
});

test("the opponents are antsc's, and the examples are the tutorial's steps", async (context) => {
  const tab = await visitWithoutViewer(context);
  /** @param {string} prefix */
  const keys = (prefix) =>
    tab.page.$$eval(`#colony option[value^=${prefix}]`, (all) => all.map((option) => option.value));
  const builtins = await keys("builtin");
  assert.ok(tab.antsc("run", "builtin:").stderr.includes(`there are ${builtins.join(", ")}\n`));
  for (const key of builtins) {
    await tab.page.select("#colony", key);
    await tab.assertSameAsAntscRun(key, "builtin:wanderer");
    await assertSameTablesAsAntsc(tab, key);
  }

  const tutorial = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
  const steps = await keys("step");
  assert.equal(steps.length, tutorial.match(/^```(ant|diff)$/gm)?.length);
  await tab.page.select("#opponent", "builtin:forager");
  for (const key of steps) {
    await tab.page.select("#colony", key);
    const text = await tab.download("download-source");
    assert.ok(text.split("\n").every((line) => tutorial.includes(line)));
    tab.write({ "step.ant": text });
    await tab.assertSameAsAntscRun("step.ant", "builtin:forager");
  }
});

test("each sample program has antsc's tables and result, or its errors", NEEDS_SHARED, async (context) => {
  const tab = await visitWithoutViewer(context);
  const counts = { played: 0, refused: 0 };
  for (const kind of ["core", "full", "habits", "mistakes", "modules", "values", "slips"]) {
    const folder = `${SHARED}/programs/${kind}`;
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".ant"),
    );
    const files = names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
    const library = files.filter(({ name }) => name.includes("/"));
    for (const file of files.filter((file) => !library.includes(file))) {
      const path = join(folder, file.name);
      await tab.openLink(
        { name: file.name, files: [file, ...library] },
        { opponent: "builtin:homer", rounds: "3000" },
      );
      const { status, stdout } = tab.antsc("check", path, "--message-format", "json");
      if (status === 0) {
        await tab.assertSameAsAntscRun(path, "builtin:homer", "--rounds", "3000");
        await assertSameTablesAsAntsc(tab, path);
        counts.played++;
        continue;
      }
      assert.equal(await tab.matchResult(), "Not played", path);
      const [shown] = await tab.texts("#failure-text");
      for (const line of stdout.trim().split("\n")) {
        const { span, severity, message } = JSON.parse(line);
        const error = `:${span.line}:${span.column}: ${severity}: ${message}`.replaceAll("`", "");
        assert.ok(shown.replaceAll("`", "").includes(error), `${path} lacks ${error} in ${shown}`);
      }
      counts.refused++;
    }
  }
  context.diagnostic(`${counts.played} played, ${counts.refused} refused`);
  assert.ok(counts.played > 0 && counts.refused > 0);
});
