// Tests navigation: the board, the fields, the address and the panes.

/** @import { View } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { COLONIES, eventually, inTrap, open } from "./harness.js";

const LONG = inTrap("colony.ant", 100_000);
const CONTEST = [`${COLONIES}/forager.ant`, "--rounds", "3000"];

test("the keys pan the board and read a cell", async (context) => {
  const view = await open(context, { program: "mark 2; loop { turn Left }", address: "#round=1" });
  await view.press("j");
  await view.shows("#pinned", "(3, 2) · black hill · black ant 3");
  await view.press("k", "j", "j");
  await view.shows("#pinned", "(1, 3) · 1 food");
  await view.press("j", "j", "Enter");
  await view.shows("#pinned", "(0, 3) · red hill · red ant 4 · red markers 2");
  await view.shows("#ant-name", "Red ant 4");
  await view.press("Escape");
  await view.shows("#pinned, #ant-name", " No ant selected");

  await view.page.mouse.move(...(await view.cell(2, 1)));
  await view.shows("#cell", "(2, 1)");
  await view.press("d", "d", "d");
  await view.shows("#cell", "(4, 1)");
  await view.press("a", "a", "a", "s", "s", "s", "w");
  assert.match(await view.text("#cell"), /^\([23], [23]\)/);
});

test("a click or a touch pins a cell, whose values follow the round", async (context) => {
  const view = await open(context, { program: "move; pickup; loop { turn Left }" });
  await view.page.mouse.click(...(await view.cell(1, 3)));
  await view.page.mouse.move(5, 5);
  await view.shows("#pinned", "(1, 3) · 1 food");
  await view.press("End");
  await view.shows("#pinned", "(1, 3) · red ant 4");
  await view.page.touchscreen.tap(...(await view.cell(1, 0)));
  await view.shows("#pinned", "(1, 0) · rock");
  await view.page.touchscreen.tap(...(await view.cell(1, 0)));
  await view.shows("#pinned", "");
});

test("each way of drawing markers, zooming and following changes the picture", async (context) => {
  const view = await open(context, { program: "mark 0; mark 1", address: "#round=5&ant=0" });
  await eventually(async () => (await view.box("#detail")).shown);
  const first = await view.picture();
  const pictures = new Set([first]);
  for (const style of ["numbers", "arrows", "off", "bits"]) {
    await view.page.select("[name=markers]", style);
    pictures.add(await view.picture());
  }
  for (const key of /** @type {const} */ (["-", "f"])) {
    await view.press(key);
    pictures.add(await view.picture());
  }
  assert.equal(pictures.size, 6);
  await view.press("0");
  assert.equal(await view.picture(), first);
});

test("a dropdown keeps the focus and the arrow keys", async (context) => {
  const view = await open(context);
  for (const [name, selector, value] of [
    ["markers", "[name=markers]", "arrows"],
    ["heat", "#heat", "0 blocked"],
    ["speed", "#speed", "4000"],
  ]) {
    assert.equal(await view.value("#speed"), "250");
    await view.page.focus(selector);
    await view.press("ArrowDown", "ArrowDown");
    assert.deepEqual([await view.value(selector), await view.focused()], [value, name]);
  }
});

test("the Round field shows the round that the board is at", async (context) => {
  const view = await open(context, { args: LONG });
  /** @param {string} text */
  const type = async (text) => {
    await view.page.focus("#round");
    await view.page.keyboard.type(text);
  };
  for (const [text, round] of /** @type {const} */ ([
    ["999999", 100_000],
    ["999999", 100_000],
    ["12,345", 12_345],
    ["1.5", 12_345],
  ])) {
    await type(text);
    await view.press("Enter");
    await view.isAt(round);
  }
  await view.shows("#notice", "A round is a whole number, such as 4000");

  await type("77");
  await view.press("Escape");
  assert.deepEqual([await view.round(), await view.focused()], [12_345, null]);

  await type("77");
  await view.page.click("#lane-food");
  await eventually(async () => Math.abs((await view.round()) - 50_000) < 500);
  await eventually(() => view.hash(), `#round=${await view.round()}`);

  await type("500");
  await view.press(" ");
  await eventually(() => view.isPlaying());
  await view.page.focus("#round");
  await eventually(async () => (await view.round()) > 550 && (await view.round()) < 40_000);
  const round = await view.round();
  await eventually(async () => (await view.round()) > round);
  await view.page.keyboard.type("4");
  // Playback goes on between the two digits, and must not overwrite the first.
  const playhead = () => view.page.$eval("#playhead", (line) => line.getAttribute("style"));
  for (let moves = 0; moves < 2; moves++) {
    const before = await playhead();
    await eventually(async () => (await playhead()) !== before);
  }
  await view.page.keyboard.type("2");
  await view.press("Enter");
  await view.isAt(42);
});

test("the address follows play, and a reload keeps the round and the settings", async (context) => {
  const view = await open(context, { args: LONG });
  await view.page.select("[name=markers]", "numbers");
  await view.page.click("label:has([name=bits][value='3'])");
  await view.page.click("label:has(#chart-red-ledger)");
  await view.press("ArrowUp", "b", " ");
  await eventually(async () => Number((await view.hash()).slice("#round=".length)) > 300);
  assert.equal(await view.isPlaying(), true);
  await view.reload();
  assert.ok((await view.round()) > 300);
  assert.deepEqual([await view.value("[name=markers]"), await view.value("#speed")], ["numbers", "1000"]);
  assert.equal(await view.text("label:has([name=bits]:checked)"), "0 1 2 4 5");
  assert.deepEqual(
    [(await view.box("#lane-red-ledger")).shown, (await view.box("aside")).shown],
    [true, false],
  );
});

test("Back undoes a jump", async (context) => {
  const view = await open(context, { address: "#round=10" });
  await view.press("ArrowRight", "ArrowRight");
  await view.isAt(12);
  await view.press("End");
  await view.page.click("#lane-food");
  await eventually(async () => Math.abs((await view.round()) - 1000) < 10);
  for (const [steps, round] of [
    [-1, 2000],
    [-1, 12],
    [1, 2000],
  ]) {
    await view.page.evaluate((steps) => history.go(steps), steps);
    await view.isAt(round);
  }
});

test("in a small window nothing covers the world, and no label is under 11 pixels", async (context) => {
  const view = await open(context, { args: CONTEST, address: "#round=2500&ant=3", size: [900, 600] });
  await view.page.select("[name=markers]", "arrows");
  await view.press("+", "0");
  for (const [x, y] of [
    [0, 0],
    [50, 0],
    [99, 0],
    [0, 99],
    [99, 99],
  ]) {
    const [left, top] = await view.cell(x, y, [100, 100]);
    assert.equal(await view.page.evaluate((x, y) => document.elementFromPoint(x, y)?.id, left, top), "board");
  }
  assert.equal((await view.box("footer")).bottom, 600);

  await view.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (/** @type {[string, number, number]} */ ...args) {
      const size = Number(/([\d.]+)px/.exec(this.font)?.[1]) * this.getTransform().a;
      document.body.dataset.least = String(Math.min(size, Number(document.body.dataset.least ?? Infinity)));
      fillText.apply(this, args);
    };
  });
  await view.page.select("[name=markers]", "numbers");
  await view.press("f", "+", "+", "+", "+", "+", "+", "+");
  const [drawn, written] = await view.page.evaluate(() => [
    Number(document.body.dataset.least),
    Math.min(
      ...[...document.querySelectorAll("body *")].map((node) => parseFloat(getComputedStyle(node).fontSize)),
    ),
  ]);
  assert.ok(drawn > 10.99 && written >= 11, `${drawn} and ${written}`);
});

test("Play is the first stop for Tab", async (context) => {
  const view = await open(context, { address: "#round=100&ant=0" });
  await view.press("Tab");
  assert.equal(await view.focused(), "play");
  await view.press(" ");
  await eventually(() => view.isPlaying());
});

/**
 * The WCAG luminance of the darkest pixel of the board, in a square.
 * @type {(view: View, at: number[], reach: number) => Promise<number>}
 */
const darkest = (view, [x, y], reach) =>
  view.page.$eval(
    "canvas#board",
    (canvas, x, y, reach) => {
      const { left, top } = canvas.getBoundingClientRect();
      const square = canvas
        .getContext("2d")
        ?.getImageData(x - left - reach, y - top - reach, 2 * reach, 2 * reach);
      const linear = [...(square?.data ?? [])].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      const pixels = linear.flatMap((red, at) =>
        at % 4 ? [] : [0.2126 * red + 0.7152 * linear[at + 1] + 0.0722 * linear[at + 2]],
      );
      return Math.min(...pixels);
    },
    x,
    y,
    reach,
  );

test("markers stand out on their own hill, close up and from afar", async (context) => {
  // The ant marks its hill and leaves, across a world of each width.
  for (const [width, colour, least] of /** @type {const} */ ([
    [7, "+", 3],
    [7, "-", 3],
    [80, "+", 1.25],
  ])) {
    const files = { "trap.world": `${width}\n1\n${colour}${".".repeat(width - 1)}` };
    const args = ["colony.ant", "--world", "trap.world", "--rounds", "99"];
    const view = await open(context, { program: "mark 0; loop { move }", files, args, address: "#round=99" });
    const [at, reach] = [await view.cell(0, 0, [width, 1]), width === 7 ? 40 : 2];
    const marked = await darkest(view, at, reach);
    await view.page.select("[name=markers]", "off");
    const contrast = ((await darkest(view, at, reach)) + 0.05) / (marked + 0.05);
    assert.ok(contrast >= least, `${colour} in ${width} cells: ${contrast}`);
  }
});

test("panes can be resized and hidden", async (context) => {
  const view = await open(context, { address: "#round=9&ant=0" });
  for (const [pane, side, across, down] of /** @type {const} */ ([
    ["debugger", "width", -100, 0],
    ["time", "height", 0, -60],
    ["detail", "height", 0, -50],
  ])) {
    const size = async () => (await view.box(`#${pane}`))[side];
    const [before, [x, y]] = [await size(), await view.point(`#${pane}-edge`)];
    await view.page.mouse.move(x, y);
    await view.page.mouse.down();
    await view.page.mouse.move(x + across, y + down);
    await view.page.mouse.up();
    const dragged = await size();
    assert.ok(Math.abs(dragged - before + across + down) < 3, `${pane}: from ${before} to ${dragged}`);
    await view.page.focus(`#${pane}-edge`);
    await view.press(across ? "ArrowRight" : "ArrowDown");
    assert.equal(Math.round(dragged - (await size())), 24);
  }
  for (const [id, pane] of [
    ["debugger", "aside"],
    ["charts", "#lane-food"],
    ["layers", "#layers"],
  ]) {
    const before = await view.box("#board");
    await view.page.click(`label:has(#show-${id})`);
    const after = await view.box("#board");
    assert.ok(
      after.width * after.height > before.width * before.height && !(await view.box(pane)).shown,
      pane,
    );
  }
  await view.page.click("#lanes");
  await eventually(async () => Math.abs((await view.round()) - 1000) < 10);
});

test("the presenter's mode has the board, the names, a large score and the timeline", async (context) => {
  const view = await open(context, { address: "#round=9&ant=0" });
  await view.page.click(".number:enabled");
  await view.press("v");
  const shown = async (/** @type {string[]} */ ...parts) =>
    Promise.all(parts.map(async (part) => (await view.box(part)).shown));
  assert.ok(
    (
      await shown(
        "#board",
        "#name-0",
        "#name-1",
        "#food-0",
        "#food-1",
        "#lane-food",
        "#play",
        "#round",
        "#speed",
      )
    ).every(Boolean),
  );
  assert.ok(!(await shown("aside", "#layers", "#lane-alive", "#chart-tools")).some(Boolean));
  assert.ok((await view.box("#food-0")).height > 80);
  // A breakpoint does not pause the presenter's mode.
  await view.press(" ");
  await eventually(async () => (await view.round()) > 40);
  await view.press(" ", "Escape");
  await eventually(() => shown("aside"), [true]);
  assert.equal(await view.text("#ant-name"), "Red ant 0");
});

test("on a phone the parts lie one under another", async (context) => {
  const view = await open(context, { address: "#round=9&ant=0", size: [400, 800] });
  const boxes = await Promise.all(["header", "main", "footer", "aside"].map((part) => view.box(part)));
  assert.ok(
    boxes.every(({ top, right }, index) => right <= 400 && top >= (boxes[index - 1]?.bottom ?? 0) - 1),
  );
  assert.ok((await view.box("#axis")).bottom <= boxes[3].top);
});

test("letters typed in a dropdown choose an option, and run no shortcut", async (context) => {
  const view = await open(context);
  await view.page.focus("#heat");
  await view.press("b");
  await eventually(() => view.value("#heat"), "1 walks");
  assert.equal((await view.box("aside")).shown, true);
});

test("the address takes a round as the page writes it, and says what it cannot follow", async (context) => {
  const view = await open(context, { address: "#round=1,500&ant=99" });
  await view.shows("#notice", "There is no ant 99. The match has 8 ants, numbered from 0.");
  await view.isAt(1500);
  await eventually(() => view.hash(), "#round=1500");
  for (const [hash, notice] of [
    ["#round=soon", "The address needs a whole number after round=, and not “soon”."],
    ["#round=2001", "The match ends at round 2,000."],
    ["#round=7&ants=1", "The address can have round= and ant=, but not “ants”."],
  ]) {
    await view.page.evaluate((hash) => (location.hash = hash), hash);
    await view.shows("#notice", notice);
  }
  await view.isAt(7);
});
