// Drives the page as a user would, and checks what it shows against the trace of `antsc run --dump`.

/** @import { Browser, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ANTSC, startBrowser, startViewer } from "../driver.js";

const NAME = "<script>document.title='run'<script><img src=x>.ant";
const COMMENT = "<script>document.title='run'</script><img src=x>";

// The two calls of `spin` merge into the same states, so only a debugger that keeps them apart can tell
// that the ant with rock ahead is on line 9 and the other on line 11.
const PROGRAM = `# "${COMMENT}" #
fun spin(first) {
    let facing = first;
    loop {
        turn Right;
        facing = (facing + 1) mod 6; mark facing
    }
}
if sense Ahead Rock { spin(0) }
else if sense Ahead Food { loop { move } }
else { spin(0) }
`;

// Ant 0 faces rock and ant 1 does not. Ant 4 walks over the food into a trap, and dies in round 18.
const WORLD = `7\n5
+ # . + . . .
 . . . . . . .
. . - - . . .
 + 1 . - . . .
. . - - . . .
`;
const MATCH = [NAME, "still.ant", "--world", "trap.world", "--rounds", "2000"];
const DIRECTIONS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];

/** @type {Browser} */
let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** A page on a server of its own. Any error in the page fails the test. @param {TestContext} context */
async function open(context, address = "") {
  const folder = mkdtempSync(join(tmpdir(), "antsc-"));
  /** @type {(name: string, text: string) => void} */
  const save = (name, text) => writeFileSync(join(folder, name), text);
  save(NAME, PROGRAM);
  save("still.ant", `Drop 0 ; ${COMMENT}`);
  save("trap.world", WORLD);
  const viewer = await startViewer(MATCH, folder);
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => request.url().startsWith(viewer.url) || errors.push(request.url()));
  context.after(async () => {
    await page.close();
    viewer.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  await page.goto(viewer.url + address);
  await page.waitForSelector("#food-0:not(:empty)");
  return { page, save, folder };
}

/** @type {(read: () => unknown, expected: unknown) => Promise<void>} */
async function eventually(read, expected) {
  for (const end = Date.now() + 20_000; Date.now() < end && (await read()) !== expected;) await sleep(25);
  assert.equal(await read(), expected);
}

/** @type {(page: Page, selector: string, expected: string) => Promise<void>} */
const shows = (page, selector, expected) =>
  eventually(async () => (await page.locator(selector).allTextContents()).join(" "), expected);

/** @type {(page: Page, round: number) => Promise<void>} */
const isAt = (page, round) => eventually(() => page.inputValue("#round"), String(round));

/** One ant in the engine's trace. @param {string} folder @param {number} round @param {number} id */
function traced(folder, round, id) {
  const args = ["run", ...MATCH.slice(0, -1), String(round), "--dump"];
  const trace = execFileSync(ANTSC, args, { cwd: folder, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });
  const pattern = new RegExp(`cell (\\(\\d+, \\d+\\)).* ant of id ${id}, dir (\\d), food 0, state (\\d+)`);
  const [, cell, direction, state] = pattern.exec(trace.slice(trace.lastIndexOf("After round"))) ?? [];
  return { cell, direction, state };
}

/** Sweeps the pointer over the world until it is on an ant, and clicks. @param {Page} page @param {string} ant */
async function click(page, ant) {
  for (let y = 150; y < 700; y += 50) {
    for (let x = 30; x < 850; x += 50) {
      await page.mouse.move(x, y);
      if ((await page.textContent("#cell"))?.includes(ant) && (await page.isVisible(".over-ant"))) {
        return page.mouse.click(x, y);
      }
    }
  }
  assert.fail(`${ant} is not on the board`);
}

test("seeking and stepping back show the line and variables that the engine has", async (context) => {
  const { page, folder } = await open(context);
  await page.fill("#round", "1235");
  await page.keyboard.press("Enter");
  await click(page, "red ant 0");
  await shows(page, "#ant-name", "Red ant 0");
  for (const round of [1235, 1234, 1233, 1232]) {
    const { cell, direction, state } = traced(folder, round, 0);
    const turning = round % 2 === 1;
    const instruction = turning ? "turn Right" : `mark ${direction}`;
    await isAt(page, round);
    await shows(
      page,
      "#ant-facts",
      `${cell} · facing ${DIRECTIONS[Number(direction)]} · state ${state}: ${instruction}`,
    );
    await shows(page, ".line.current .number", turning ? "5" : "6");
    await shows(page, ".line.current mark", turning ? "turn Right" : "mark facing");
    await shows(page, "#variables dt:text-is('facing') + dd", direction);
    await shows(page, "#history button:first-child .what", turning ? `mark ${direction}` : "turn Right");
    await page.keyboard.press("ArrowLeft");
  }
  await eventually(() => new URL(page.url()).hash, "#round=1231&ant=0");
  await page.click("#timeline");
  await eventually(async () => Math.abs(Number(await page.inputValue("#round")) - 1000) < 100, true);
});

test("ants in one merged state show their own places", async (context) => {
  const { page, folder } = await open(context, "#round=101&ant=0");
  assert.equal(traced(folder, 101, 0).state, traced(folder, 102, 1).state);
  await shows(page, ".line.caller .number", "9");
  await page.goto(page.url().replace(/#.*/, "#round=102&ant=1"));
  await shows(page, "#ant-name", "Red ant 1");
  await shows(page, ".line.caller .number", "11");
});

test("play stops at a line and at a death", async (context) => {
  const { page } = await open(context);
  await page.click(".number:text-is('6')");
  await page.keyboard.press("Space");
  await shows(page, "#ant-name", "Red ant 0");
  await isAt(page, 2);
  await shows(page, ".line.current .number", "6");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  await page.keyboard.press("n");
  await isAt(page, 3);
  await shows(page, "#ant-name", "Red ant 1");

  await page.click("#breakpoints button");
  await page.check("#break-deaths");
  await page.click("#play");
  await shows(page, "#ant-facts", "Died in round 18 at (2, 3)");
  await isAt(page, 18);
  await page.keyboard.press(",");
  await isAt(page, 17);
  await page.keyboard.press(",");
  await isAt(page, 2);
});

test("saving reloads at the same round, and an error keeps the last good brain", async (context) => {
  const { page, save } = await open(context, "#round=501&ant=0");
  await page.click(".number:text-is('6')");
  save(NAME, `\n${PROGRAM.replace("turn Right", "turn Left")}`);
  await shows(page, ".line.current mark", "turn Left");
  await shows(page, ".line.current .number", "6");
  await shows(page, ".number[aria-pressed=true]", "7");
  await isAt(page, 501);

  save(NAME, PROGRAM.replace("turn Right", `turn Up /* ${COMMENT} */`));
  await page.waitForSelector("#error");
  const error = (await page.textContent("#error-text")) ?? "";
  assert.ok(error.includes(`${NAME}:5:14`) && error.includes(COMMENT), error);
  await page.keyboard.press("ArrowRight");
  await shows(page, "#history button:first-child .what", "turn Left");

  save(NAME, PROGRAM);
  await shows(page, "#history button:first-child .what", "turn Right");
  await page.waitForSelector("#error", { state: "hidden" });
});

test("names and comments stay text", async (context) => {
  const { page } = await open(context, "#round=9&ant=0");
  await shows(page, "#name-0", NAME);
  await shows(page, "#files button.red", NAME);
  await shows(page, ".line .comment", `# "${COMMENT}" #`);
  await page.click("#files button.black");
  await shows(page, ".line .comment", `; ${COMMENT}`);
  assert.equal(await page.locator("body script, img[src=x]").count(), 0);
  assert.equal(await page.title(), `${NAME} v still.ant · antsc`);
});

test("each way of drawing markers, zooming and following changes the picture", async (context) => {
  const { page } = await open(context, "#round=5&ant=0");
  const picture = () => page.$eval("#board", (/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const first = await picture();
  const pictures = new Set([first]);
  for (const style of ["numbers", "arrows", "off", "bits"]) {
    await page.selectOption("[name=markers]", style);
    pictures.add(await picture());
  }
  for (const key of "-f") {
    await page.keyboard.press(key);
    pictures.add(await picture());
  }
  assert.equal(pictures.size, 6);
  await page.keyboard.press("0");
  assert.equal(await picture(), first);
});
