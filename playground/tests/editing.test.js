// Tests of the editor, the match, the debugger, the workers and the security policy.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BROWSER } from "../driver.js";
import {
  colonyOf,
  eventually,
  server,
  linkTo,
  NEEDS_SHARED,
  SHARED,
  SHORT_MATCH,
  visit,
  visitWith,
} from "./harness.js";

test(
  "from a typing mistake, through its fix and a match, to a .brain that refsim.c plays",
  NEEDS_SHARED,
  async (context) => {
    const tab = await visit(context);
    assert.match(await tab.matchResult(), /^Won/);
    await tab.prepend("turn Lefft;\n");
    await tab.shows("#check-status", "1 error");
    await tab.shows(".cm-lintRange-error", "Lefft");
    await tab.pressWithControl("Enter");
    await tab.shows("#failure-text", /colony.ant:1:6: error: .*Lefft/);
    await tab.page.click("#problems .fix");
    await tab.shows("#check-status", "No problems");
    assert.match(await tab.source(), /^turn Left;\n/);
    await tab.page.click("#play");
    const result = await tab.matchResult();
    await tab.shows("viewer #name-0, #name-1", "A trail home wanderer");

    const brain = await tab.download("download-brain");
    if (BROWSER === "chromium") await eventually(() => existsSync(join(tab.folder, "A-trail-home.brain")));
    else tab.write({ "A-trail-home.brain": brain });
    tab.antsc("build", "builtin:wanderer", "-o", "wanderer.ant");
    /** @type {(program: string, ...args: string[]) => string} */
    const run = (program, ...args) => execFileSync(program, args, { cwd: tab.folder, encoding: "utf8" });
    run("cc", "-O2", "-o", "refsim", `${SHARED}/reference/refsim.c`);
    await tab.page.select("#world", "generated");
    const onGeneratedWorld = await tab.matchResult();
    tab.antsc("world", "--seed", "1", "-o", "one.world");
    const [red, black] = run("./refsim", "one.world", "A-trail-home.brain", "wanderer.ant").split(/\s+/);
    assert.equal(onGeneratedWorld, `Won ${red} to ${black}`);
    assert.notEqual(onGeneratedWorld, result);
  },
);

test("it colours, explains, completes, indents and formats", async (context) => {
  const tab = await visit(
    context,
    linkTo({ ...colonyOf("fun spin(side){turn side}spin(Left) // why"), match: SHORT_MATCH }),
  );
  await tab.shows(".cm-line :is(.keyword, .function, .constant, .comment)", "fun spin turn spin Left // why");
  await tab.shows("#size", "2 of 10,000 states");
  await tab.page.hover(".cm-line .function");
  await tab.shows(".explanation pre", "fun spin(side: Side)");
  await tab.page.click("#format");
  tab.write({ "ugly.ant": "fun spin(side){turn side}spin(Left) // why" });
  tab.antsc("fmt", "ugly.ant");
  await eventually(() => tab.source(), readFileSync(join(tab.folder, "ugly.ant"), "utf8"));

  await tab.retype("loop {\nwande");
  await tab.shows(".cm-tooltip-autocomplete [aria-selected] .cm-completionLabel", "wander");
  await tab.page.click(".cm-tooltip-autocomplete [aria-selected]");
  await tab.page.keyboard.type("8");
  await eventually(
    async () => /^use std::walk.*;\n+loop \{\n {4}wander\(8\)\n\}$/.test(await tab.source()) || tab.source(),
  );
  await tab.shows("#check-status", "No problems");
});

test("the debugger stops at a breakpoint, which follows its line through an edit", async (context) => {
  const program = "fun paint(bit) {\n    mark bit\n}\nfor n in 0..3 { move; paint(n) }\n";
  const tab = await visit(context, linkTo({ ...colonyOf(program), match: SHORT_MATCH }));
  await tab.shows("viewer #name-0", "Theirs");
  const viewer = tab.page.frames()[1];
  await viewer.click("label:has(#show-debugger)");
  await tab.shows("viewer .line:nth-child(2) .number", "2");
  await viewer.click(".line:nth-child(2) .number");
  await viewer.click("#break-next");
  await tab.shows("viewer .line.current mark", "mark bit");
  await tab.shows("viewer .call:first-child .variables :is(dt, dd)", "bit 0");
  await tab.prepend("// A painter.\n");
  await tab.pressWithControl("Enter");
  await tab.shows("viewer #breakpoints .where", "colony.ant:3");
  await tab.shows("viewer .line.current .number", "3");
});

test("a runaway program gets its error from a worker, and the limits on nesting and rounds hold", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
  await tab.matchResult();
  const calls = Array.from(
    { length: 40 },
    (_, level) => `fun f${level + 1}() { f${level}(); f${level}() }\n`,
  );
  await tab.openLink(colonyOf(`fun f0() { move }\n${calls.join("")}f40()`, "Runaway"));
  assert.equal(await tab.matchResult(), "Not played");
  await tab.shows("#failure-text", /^Runaway has errors:\ncolony.ant:\d+:\d+: error/);
  await tab.shows("#check-status", "1 error");
  // The error came from a worker, so the long compile cannot have frozen the page.
  assert.match(String(await tab.page.evaluate("seen.errorReplies")), /Runaway has errors/);

  await tab.openLink(colonyOf(`${"{ ".repeat(199)}move${" }".repeat(199)}`, "Deep"), SHORT_MATCH);
  assert.match(await tab.matchResult(), /^(Lost|Drew)/);
  await tab.shows("#check-status", "No problems");
  await tab.openLink(colonyOf("drop", "Long"), { rounds: "4000000000" });
  await tab.shows("#failure-text", /^With 182 ants, the playground plays at most 2,197,802 rounds/);
});

test("workers that die or hang are replaced", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("loop { move }"), match: SHORT_MATCH }));
  await tab.shows("viewer #name-0", "Theirs");
  await tab.shows("#check-status", "1 warning");
  // Each worker now replies as if its WebAssembly had trapped, as it does when it runs out of memory.
  await tab.page.evaluate(`for (const worker of seen.workers) {
    worker.terminate();
    worker.postMessage = () => setTimeout(() => worker.dispatchEvent(new MessageEvent("message", { data: { crash: "unreachable" } })));
  }`);
  await tab.page.frames()[1].click("#last");
  await tab.shows("viewer #verdict", /wins|draw/);
  await tab.prepend("oops; ");
  await tab.shows("#check-status", "1 error");

  // The workers now never reply. The test captures the page's 60-second timeout, and fires it without waiting.
  await tab.page.evaluate(`{
    for (const worker of seen.workers) worker.terminate();
    const { setTimeout } = window;
    window.setTimeout = (job, delay) => (delay === 60000 ? (window.giveUp = job, 0) : setTimeout(job, delay));
  }`);
  await tab.prepend("// ");
  await eventually(() => tab.page.evaluate("'giveUp' in window"));
  await tab.page.evaluate("giveUp()");
  await tab.shows("#problems .error", "");
});

test("a job that runs out of memory says so, and the next one is done", async (context) => {
  const tab = await visit(context, linkTo({ ...colonyOf("drop"), match: SHORT_MATCH }));
  // The engine's memory is declared as 2 GiB at most. This patch lowers that to 128 MiB, as on a small phone.
  await tab.page.evaluateOnNewDocument(() => {
    const { compile } = WebAssembly;
    WebAssembly.compile = (source) => {
      const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (source));
      // The limit is a number of 64 KiB pages in LEB128: 32,768 before the patch, and 2,048 after it.
      const limit = bytes.findIndex((_, at) => bytes.subarray(at, at + 3).join() === "128,128,2");
      bytes.set([128, 144, 0], limit);
      return compile(bytes);
    };
  });
  await tab.reload();
  await tab.clickMenuItem("open-files");
  await tab.upload({ "vast.world": `1900\n1900\n+${`${".".repeat(1900)}\n`.repeat(1900).slice(1)}` });
  await tab.shows("#failure-text", /ran out of memory/);
  await tab.page.select("#world", "builtin");
  assert.match(await tab.matchResult(), /^(Lost|Drew)/);
});

test("once it has loaded, it asks its host for nothing, and can connect to none", async (context) => {
  const tab = await visit(context);
  await tab.shows("viewer #name-0", "A trail home");
  const before = server.requests.length;
  await tab.prepend("drop;\n");
  await tab.pressWithControl("Enter");
  await tab.matchResult();
  await tab.download("download-table");
  tab.expectedErrors = /Content-Security-Policy.*licences\.txt/;
  const attempt = `fetch("${server.url}licences.txt").then(() => "sent", () => "refused")`;
  const inWorker = `new Promise((answer) => {
    new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${attempt}.then(postMessage)`)}]))).onmessage = ({ data }) => answer(data);
  })`;
  const outcomes = [
    tab.page.evaluate(attempt),
    tab.page.frames()[1].evaluate(attempt),
    tab.page.evaluate(inWorker),
  ];
  assert.deepEqual(await Promise.all(outcomes), ["refused", "refused", "refused"]);
  assert.deepEqual(server.requests.slice(before), []);
  assert.deepEqual(
    server.requests.filter((request) => !/^GET \w+\.\w+$/.test(request)),
    [],
  );
});

test("a `Goto` that the .brain needs is a warning at its line, and a new colony needs none", async (context) => {
  const tab = await visitWith(context, colonyOf("mark 0;\n/* 🐜 */ loop { move }"));
  await tab.shows("#problems .warning > :first-child", /^colony.ant:2 this loop has no sense or flip/);
  await tab.shows(".cm-lintRange-warning", "move");
  assert.match(await tab.download("download-brain"), /Goto/);
  // The loop's only instruction is in the standard library.
  await tab.openLink(colonyOf("use std::compass;\n\nloop { about() }"), SHORT_MATCH);
  await tab.shows("#problems .warning .location", "colony.ant:3");

  await tab.clickMenuItem("new-colony");
  await tab.page.click("#dialog-confirm");
  await tab.shows("#colony :checked, #check-status", "My colony No problems");
  assert.doesNotMatch(await tab.download("download-brain"), /Goto/);
});

test("errors name a file as the colony does", async (context) => {
  const files = [
    { name: "main.ant", text: 'use "muster.ant";\nuse "lib/a.ant";\nmove' },
    { name: "lib/a.ant", text: 'use "../b.ant";\nuse "gone.ant";' },
    { name: "b.ant", text: "fun go() { oops() }" },
  ];
  const tab = await visitWith(context, { name: "Mine", files });
  await tab.shows("#problems", /cannot read lib\/gone.ant.*cannot read muster.ant/);
  await tab.shows("#failure-text", /cannot read muster.ant/);
  assert.doesNotMatch((await tab.texts("#problems, #failure-text")).join(" "), /\s\/\w/);
});

test("a word that is a keyword only in some places is coloured only there", async (context) => {
  const files = [
    { name: "main.ant", text: 'use "steps.ant";\noverride fun go() { drop }\npub fun run() { go() }\nrun()' },
    { name: "steps.ant", text: "fun go() { move }" },
  ];
  const tab = await visitWith(context, { name: "Mine", files });
  await tab.shows(".cm-line .keyword", "use override fun drop pub fun");
});
