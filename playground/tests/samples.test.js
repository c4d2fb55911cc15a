// The built site is small, and gives the tables and results of antsc.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, SITE } from "../driver.js";
import { NEEDS_SHARED, SHARED, visit } from "./harness.js";

const MAX_BYTES = 1_000_000;

/** Drawing each match would take most of the time, so the viewer is closed. Its feed still answers. @param {import("node:test").TestContext} context */
async function visitUnseen(context) {
  const tab = await visit(context);
  await tab.page.$eval("iframe", (frame) => frame.removeAttribute("src"));
  return tab;
}

/** @param {import("./harness.js").Tab} tab @param {string} program */
async function hasTheTablesOf(tab, program) {
  for (const [id, format] of [
    ["download-brain", "brain"],
    ["download-table", "icfp"],
  ])
    assert.ok(
      (await tab.download(id)) === tab.antsc("build", program, "--format", format).stdout,
      `${program} as ${format}`,
    );
}

test("the whole site is at most 1 MB with gzip", (context) => {
  const bytes = readdirSync(SITE).reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
    0,
  );
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= MAX_BYTES);
});

test("the opponents are antsc's, and the examples are the tutorial's steps", async (context) => {
  const tab = await visitUnseen(context);
  /** @param {string} prefix */
  const keys = (prefix) =>
    tab.page.$$eval(`#colony option[value^=${prefix}]`, (all) => all.map((option) => option.value));
  const builtins = await keys("builtin");
  assert.ok(tab.antsc("run", "builtin:").stderr.includes(`there are ${builtins.join(", ")}\n`));
  for (const key of builtins) {
    await tab.page.select("#colony", key);
    await tab.agreesWith(key, "builtin:wanderer");
    await hasTheTablesOf(tab, key);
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
    await tab.agreesWith("step.ant", "builtin:forager");
  }
});

test("each sample program has antsc's tables and result, or its errors", NEEDS_SHARED, async (context) => {
  const tab = await visitUnseen(context);
  const counts = { played: 0, refused: 0 };
  for (const kind of ["core", "full", "habits", "mistakes", "modules"]) {
    const folder = `${SHARED}/programs/${kind}`;
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".ant"),
    );
    const files = names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
    const library = files.filter(({ name }) => name.includes("/"));
    for (const file of files.filter((file) => !library.includes(file))) {
      const path = join(folder, file.name);
      await tab.follow(
        { name: file.name, files: [file, ...library] },
        { opponent: "builtin:homer", rounds: "3000" },
      );
      const { status, stdout } = tab.antsc("check", path, "--message-format", "json");
      if (status === 0) {
        await tab.agreesWith(path, "builtin:homer", "--rounds", "3000");
        await hasTheTablesOf(tab, path);
        counts.played++;
        continue;
      }
      assert.equal(await tab.played(), "Not played", path);
      const [shown] = await tab.texts("#failure-text");
      for (const { span, severity, message } of stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))) {
        const error = `:${span.line}:${span.column}: ${severity}: ${message}`.replaceAll("`", "");
        assert.ok(shown.replaceAll("`", "").includes(error), `${path} lacks ${error} in ${shown}`);
      }
      counts.refused++;
    }
  }
  context.diagnostic(`${counts.played} played, ${counts.refused} refused`);
  assert.ok(counts.played > 0 && counts.refused > 0);
});
