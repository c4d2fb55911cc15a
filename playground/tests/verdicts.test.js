// Tests of the two ways to check a colony: running its `test` blocks, and comparing it with another colony.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colonyOf, visitWith } from "./harness.js";

const MAIN = `use "steps.ant" as steps;
fun deliver() { while not sense Here Home { move }; drop }
deliver();
test "a loaded ant delivers" { world "+ . R3"; expect score(Red) == 1 within 40 }
`;
const STEPS = `pub fun veer() { turn Left }
test "a module's test runs too" { world "r0"; red { veer() } expect "r5" within 1 }
`;
const TESTS = `use "../main.ant";
test "the ant stays" {
    world "+ . R3";
    run 20;
    expect "+ . R3"
}
`;

test("a failing test is shown at its line, with the expected and the actual drawing", async (context) => {
  const files = [
    { name: "main.ant", text: MAIN },
    { name: "steps.ant", text: STEPS },
    { name: "tests/stay.ant", text: TESTS },
  ];
  const tab = await visitWith(context, { name: "Mine", files });
  await tab.shows(".cm-line .keyword", /test world expect within$/);
  await tab.shows("#size", /^\d+ of 10,000 states/);
  await tab.page.click("#run-tests");
  await tab.shows("#test-status", "1 of 3 tests failed");
  await tab.shows("#problems .error > p:first-child", /^tests\/stay.ant:5 the test "the ant stays" fails/);
  await tab.shows(
    "#problems pre",
    /^Expected:\n[^]*\+ +\. +R3\nActual, after round 20:\n[^]*\+R3 +\. +\.\n.*ant 0/,
  );
  await tab.shows("#files [aria-current=true]", "tests/stay.ant");
  await tab.shows(".cm-line:nth-child(5) .cm-lintRange-error", /\+ \. R3/);

  await tab.retype('use "../main.ant"; test "passes" { expect true');
  await tab.shows("#test-status, #problems .error", "");
  await tab.page.click("#run-tests");
  await tab.shows("#test-status", "3 tests passed");

  await tab.prepend("oops; ");
  await tab.page.click("#run-tests");
  await tab.shows("dialog[open] #dialog-text", /^Mine has errors:\ntests\/stay.ant:1:1/);
});

test("a colony is compared with another colony or a file, as antsc equiv does", async (context) => {
  const program = "loop { move else { turn Left } }";
  const tab = await visitWith(
    context,
    colonyOf(program, "colony.ant"),
    colonyOf("Move 0 1\nTurn Left 0", "Table"),
  );
  await tab.clickMenuItem("compare-colony");
  await tab.page.click("#dialog-confirm");
  await tab.shows("dialog[open] pre", /^same: colony.ant and Table /);
  await tab.page.click("#dialog-close");

  tab.write({ "colony.ant": program });
  for (const [side, verdict] of [
    ["Left", /^timing/],
    ["Right", /^different[^]*play colony.ant against itself on the built-in world, with the seed 12345/],
  ]) {
    await tab.clickMenuItem("compare-file");
    await tab.upload({ "theirs.brain": `go:\n  Move turn\n  Goto go\nturn:\n  Turn ${side}\n  Goto go\n` });
    await tab.shows("dialog[open] pre", verdict);
    const [report] = await tab.texts("dialog pre");
    const expected = tab.antsc("equiv", "colony.ant", "theirs.brain").stdout;
    assert.ok(expected.startsWith(report.replace(/To see it.*\n/, "")), `${report}\n${expected}`);
    await tab.page.click("#dialog-close");
  }
});
