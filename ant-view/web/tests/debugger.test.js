// Breakpoints, the inspector and the source.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { COLONIES, eventually, inTrap, open } from "./harness.js";

const CHIPS = "#breakpoints .where";

test("a breakpoint follows its line through edits and reloads, or is shown as lost", async (context) => {
  const forager = readFileSync(`${COLONIES}/forager.ant`, "utf8");
  const view = await open(context, { program: forager });
  await view.breakAt(47);
  await view.shows(CHIPS, "colony.ant:47");
  const longer = `${"// A note.\n".repeat(4)}${forager}`;
  assert.equal(longer.split("\n")[44].trim(), longer.split("\n")[50].trim(), "line 45 is its twin");
  view.edit("colony.ant", () => longer);
  await view.shows(CHIPS, "colony.ant:51");
  await view.shows(".number[aria-pressed=true]", "51");
  await view.reload();
  await view.shows(CHIPS, "colony.ant:51");

  view.edit("colony.ant", () => longer.split("\n").toSpliced(50, 1).join("\n"));
  await view.shows(CHIPS, "colony.ant:51 lost");
  await view.reload();
  await view.shows(CHIPS, "colony.ant:51 lost");
  await view.press("n");
  await view.shows("#notice", "Click a line number to set a breakpoint");

  // Undoing the edit finds it again, even while nothing is running.
  await view.stop();
  view.edit("colony.ant", () => forager);
  await view.start();
  await view.shows(CHIPS, "colony.ant:47");
  await view.page.click("#breakpoints .remove");
  await view.shows(CHIPS, "");
});

test("Next visits every ant of a round, and so does Previous", async (context) => {
  const view = await open(context, {
    args: [`${COLONIES}/champion/main.ant`, "still.ant", "--rounds", "300"],
  });
  await view.click("#files button", "muster.ant");
  await view.breakAt(26);
  /**
   * The notices that some quick presses of a key give.
   * @param {string} key
   * @param {number} presses
   */
  const notices = (key, presses) =>
    view.page.evaluate(
      (key, presses) =>
        new Promise((resolve) => {
          /** @type {unknown[]} */
          const seen = [];
          const observer = new MutationObserver((changes) => {
            seen.push(
              ...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)),
            );
            if (seen.length === presses) resolve(seen);
          });
          observer.observe(document.querySelector("#notice") ?? document, { childList: true });
          for (let press = 0; press < presses; press++)
            document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }),
      key,
      presses,
    );
  const forward = await notices("n", 91);
  assert.equal(forward.pop(), "No breakpoint is hit after this");
  assert.equal(new Set(forward).size, 90);
  assert.deepEqual(await notices("p", 89), forward.slice(0, -1).reverse());
  await view.shows(".line.current .number", "26");
});

test("a breakpoint on a call is hit each time round a loop", async (context) => {
  const program = "fun go() { move else { turn Left } }\nloop {\n  go()\n}";
  const view = await open(context, { program, address: "#round=0&ant=0" });
  await view.breakAt(3);
  await view.page.click("#break-selected");
  await view.press("n");
  await view.shows("#notice", "Ant 0 has hit the breakpoint at colony.ant:3");
  for (const round of [2, 4, 6]) {
    await view.press("n");
    await view.isAt(round);
  }
});

test("play stops at a line and at a death", async (context) => {
  const view = await open(context, {
    program: "wait;\nwait;\nif sense Ahead Food { move; move };\nmark 0;\nloop { drop }",
  });
  await view.breakAt(4);
  for (const ant of [0, 1]) {
    await view.press(" ");
    await view.shows("#ant-name", `Red ant ${ant}`);
    await view.isAt(3);
    await view.shows(".line.current .number", "4");
    assert.equal(await view.isPlaying(), false);
  }
  await view.page.click("#break-deaths");
  await view.page.click("#play");
  await view.shows("#notice", "Ant 4 died in round 19");
  await view.isAt(19);
  await view.press(",");
  await view.isAt(18);
  await view.press(",");
  await view.isAt(3);
});

test("the keys alone can set a breakpoint", async (context) => {
  const view = await open(context, { program: "loop {\n  turn Left;\n\n  drop\n}" });
  await view.page.focus("#source");
  await view.press("ArrowDown", "ArrowDown", "Enter");
  await view.shows(CHIPS, "colony.ant:4");
  assert.equal(await view.value("#speed"), "250");
});

test("each frame has its own variables and can be selected, and constants are folded", async (context) => {
  const program = `let dirs = [1, 2];
fun paint(n) { turn Left; mark n }
fun all(n) {
  for m in dirs { paint(m + n); unmark m };
  mark n
}
loop { for k in 0..2 { all(k) } }`;
  const view = await open(context, { program, address: "#round=7&ant=0" });
  await view.shows(".call .row > *", "paint colony.ant:2 all colony.ant:4 (top level) colony.ant:7");
  await view.shows(".call:nth-child(1) .variables :is(dt, dd)", "n 2");
  await view.shows(".call:nth-child(2) .variables :is(dt, dd)", "n 1 m 1");
  assert.ok((await view.texts("#stack dt")).every((name) => /^\w+$/.test(name)));
  const constantsAreOpen = () =>
    view.page.$eval(".call:last-child .constants", (list) => list.checkVisibility());
  assert.equal(await constantsAreOpen(), false);
  await view.click("#stack summary", "1 constant");
  await view.shows(".constants :is(dt, dd)", "dirs [1, 2]");

  await view.page.click(".call:nth-child(2) .row");
  await view.shows(".call[aria-current=true] .what", "all");
  await view.shows(".line.current mark", "paint(m + n)");
  await view.press(".");
  await view.shows(".line.current mark", "mark n");
  await view.shows(".call[aria-current=true] .what", "paint");
  assert.equal(await constantsAreOpen(), true);
});

test("a dead ant's cross can be clicked, and shows its last instruction", async (context) => {
  const program =
    "fun walk_into_trap() { move; move }\nfun innocent() { mark 0 }\nwalk_into_trap();\ninnocent();\nloop { turn Left }";
  const view = await open(context, { program, address: "#round=100" });
  await view.page.mouse.click(...(await view.cell(2, 3)));
  await view.shows("#ant-name", "Red ant 4");
  await view.shows("#ant-facts", "Died in round 16 at (2, 3) · after state 1: move");
  await view.shows(".line.current .number", "1");
  await view.shows(".call:first-child .what", "walk_into_trap");
});

test("quick presses of Step all count", async (context) => {
  const view = await open(context, { address: "#round=0&ant=0" });
  await view.withRequestsHeld(async () => {
    await view.press(".", ".", ".", ".", "ArrowRight", ",", ".");
    await view.page.click("#ant-step", { count: 2 });
  });
  await view.isAt(7);
  await view.withRequestsHeld(() => view.press(".", ".", ".", "End"));
  await view.isAt(2000);
});

test("clicks during play all count", async (context) => {
  const program =
    "fun spin() {\n  turn Left;\n  turn Left\n}\nloop {\n  if sense Here Foe {\n    drop\n  };\n  spin()\n}";
  const view = await open(context, {
    program,
    args: inTrap("colony.ant", 100_000),
    address: "#round=50&ant=0",
  });
  await view.press(" ");
  await view.slowClick(await view.point(".line:nth-child(7) .number"));
  await view.shows(CHIPS, "colony.ant:7");
  await view.slowClick(await view.cell(3, 0));
  await view.shows("#ant-name", "Red ant 1");

  await view.slowClick(await view.point("#files .black"));
  await view.page.mouse.move(5, 5);
  const round = await view.round();
  await eventually(async () => (await view.round()) > round + 50);
  assert.equal(await view.text("#files [aria-current=true]"), "still.ant");
  assert.equal(await view.isPlaying(), true);

  await view.slowClick(await view.point("#history button:nth-child(3)"));
  await eventually(() => view.isPlaying(), false);
  await view.shows("#files [aria-current=true]", "colony.ant");
});

test("the lit instruction is kept in view, and each file keeps its own scroll", async (context) => {
  const padding = "\n".repeat(200);
  const program = `loop {${padding}/* ${"wide ".repeat(60)}*/ turn Left${padding}}`;
  const files = { "still.ant": `Drop 0${padding}` };
  const view = await open(context, { program, files, address: "#round=0&ant=0", size: [900, 600] });
  const litIsInView = async () => {
    const [mark, pane] = [await view.box("mark"), await view.box("#source")];
    return (
      mark.shown &&
      mark.left >= pane.left + 62 &&
      mark.right <= pane.right &&
      mark.top >= pane.top &&
      mark.bottom <= pane.bottom
    );
  };
  const scroll = () => view.page.$eval("#source", (pane) => Math.round(pane.scrollTop));
  await eventually(litIsInView);
  await view.page.$eval("#source", (pane) => pane.scrollTo(0, 1000));
  await eventually(litIsInView, false);

  await view.page.click("#files .black");
  assert.equal(await scroll(), 0);
  await view.page.$eval("#source", (pane) => pane.scrollTo(0, 300));
  await view.page.click("#files .red");
  assert.equal(await scroll(), 1000);
  await view.page.click("#files .black");
  assert.equal(await scroll(), 300);

  // The next instruction is the same one.
  await view.press(".");
  await eventually(litIsInView);
});

test("warnings are in the page", async (context) => {
  const view = await open(context, { program: `loop { turn Left }${"\n".repeat(100)}fun unused() { drop }` });
  assert.match(await view.text("#warning-count"), /^1 warning: .*`unused`/);
  await view.page.click("#warning-count");
  assert.match(await view.text("#warning-list"), /colony\.ant:101:/);
  await view.page.click("#warning-list button");
  await view.shows(".line.warned .number", "101");
  view.edit("colony.ant", () => "loop { turn Left }");
  await eventually(async () => (await view.box("#warnings")).shown, false);
});

test("a table's gutter counts states", async (context) => {
  const view = await open(context, { program: "; Spins.\nTurn Left 1\n\nDrop 0", address: "#round=1&ant=0" });
  await eventually(() => view.texts(".number"), ["", "0", "", "1"]);
  await view.shows(".line.current .number", "1");
  assert.match(await view.text("#ant-facts"), /state 1: drop$/);
  await view.click(".number", "0");
  await view.shows(CHIPS, "colony.ant state 0");
});

test("a breakpoint keeps to its code through comments, and through a restart by another path", async (context) => {
  const view = await open(context, { program: "loop {\n  move;\n  pickup;\n  drop\n}" });
  await view.breakAt(3);
  view.edit("colony.ant", (text) => text.replace("pickup;", "mark 1;\n  pickup; // may be bait"));
  await view.shows(CHIPS, "colony.ant:4");

  await view.stop();
  view.edit("colony.ant", (text) => `turn Left;\n${text}`);
  view.args = inTrap("./colony.ant", 2000);
  await view.start();
  await view.shows(CHIPS, "colony.ant:5");
});

test("a stop says which breakpoints were hit", async (context) => {
  const view = await open(context, { program: "fun go() {\n  drop\n}\ngo();\nmark 1", address: "#ant=0" });
  for (const line of [2, 4, 5]) await view.breakAt(line);
  await view.page.click("#break-selected");
  const marked = "#breakpoints [aria-current=true] .where";
  await view.press("n");
  await view.shows("#notice", "Ant 0 has hit the breakpoints at colony.ant:2 and colony.ant:4");
  await view.shows(marked, "colony.ant:2 colony.ant:4");
  await view.press("n");
  await view.shows(marked, "colony.ant:5");
  await view.press("ArrowRight");
  await view.shows(marked, "");
});

test("a file whose name starts with digits is named from left to right", async (context) => {
  const name = "006-redteam-1.ant";
  const view = await open(context, {
    files: { [name]: "Drop 0" },
    args: inTrap(name, 10),
    address: "#ant=0",
  });
  await view.shows(".call small", `${name} state 0`);
  const lefts = await view.page.$eval(".call small", (label) => {
    const text = document.createTreeWalker(label, NodeFilter.SHOW_TEXT).nextNode() ?? label;
    return [...(text.textContent ?? "")].map((_, index) => {
      const character = new Range();
      character.setStart(text, index);
      character.setEnd(text, index + 1);
      return character.getBoundingClientRect().left;
    });
  });
  assert.deepEqual(
    lefts,
    lefts.toSorted((a, b) => a - b),
  );
});

test("a table is shown with its labels and beside its own source", async (context) => {
  const files = {
    "team.brain": `spin:
  Turn Left    ; @ team.fml:2
  Turn Left    ; @ team.fml:2
  Goto paint
paint:
  Mark 1       ; @ team.fml:3
  Goto spin    ; @ team.fml:1
`,
    "team.fml": "forever\n  twice (spin Left)\n  paint 1\n",
  };
  const view = await open(context, { files, args: inTrap("team.brain", 2000), address: "#round=1&ant=0" });
  await view.shows("#files .red", "team.brain team.fml");
  await view.shows(".line.current :is(.number, mark)", "2 twice (spin Left)");
  await view.shows(".call .row > *", "spin team.fml:2 (table) team.brain state 1 (spin)");
  assert.match(await view.text("#ant-facts"), /state 1 \(spin\): turn Left$/);
  await view.shows("#lane-red-roles .key", "spin paint");
  await view.page.click("label:has(#show-profile)");
  await eventually(() => view.texts(".share"), ["20.0%", "40.0%", "20.0%", ""]);
  await view.breakAt(3);

  // Once the table is chosen, the steps stay in it.
  await view.click("#files button", "team.brain");
  await view.shows(".line.current :is(.number, .share, mark)", "1 20.0% Turn Left");
  await view.click(".number", "3");
  await view.page.click("#break-selected");
  await view.press("n");
  await view.shows("#notice", "Ant 0 has hit the breakpoints at team.fml:3 and team.brain state 3 (paint)");
  await view.shows(".line.current mark", "Mark 1");

  // The student edits the source, and compiles it again.
  view.edit("team.fml", (text) => `(* Our colony. *)\n${text.replace("paint 1", "paint 1 (* the trail *)")}`);
  view.edit("team.brain", (text) =>
    text.replace("spin:", "spin:\n  Drop").replace(/fml:(\d)/g, (_, line) => `fml:${Number(line) + 1}`),
  );
  await view.shows(CHIPS, "team.brain state 4 (paint) team.fml:4");
});
