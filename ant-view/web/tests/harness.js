// Opens the page on a server of its own or as a recording, and drives it as a user would.

/** @import { Browser, KeyInput, Page } from "puppeteer-core" */
/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { ANTSC, startBrowser, startViewer } from "../driver.js";
import { eventually } from "./eventually.js";

export { eventually };

/** The example colonies as they were released, so that their lines and matches stay as the tests know them. */
export const COLONIES = resolve(import.meta.dirname, "../../../tests/fixtures/release");

// Ant 0 faces rock and ant 1 does not. Ant 4, if it walks, goes over the food into a trap, and dies there.
const TRAP = `7\n5
+ # . + . . .
 . . . . . . .
. . - - . . .
 + 1 . - . . .
. . - - . . .
`;

/** @type {Browser} */
let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/**
 * Without `args`, `colony.ant` plays ants that stand still, in the trap. Any error in the page fails the test.
 * @param {TestContext} context
 * @param {{ program?: string, files?: Record<string, string>, args?: string[], address?: string, size?: number[], recorded?: boolean }} setup
 */
export async function open(
  context,
  { program = "loop { turn Left }", files, args, address = "", size = [1400, 900], recorded = false } = {},
) {
  const folder = mkdtempSync(join(tmpdir(), "antsc-"));
  const all = { "colony.ant": program, "still.ant": "Drop 0", "trap.world": TRAP, ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  const view = new View(await browser.newPage(), folder, args ?? inTrap("colony.ant", 2000));
  /** @type {string[]} */
  const errors = [];
  view.page.on(
    "pageerror",
    (error) => view.expectedErrors?.test(String(error)) || errors.push(String(error)),
  );
  context.after(async () => {
    await view.page.close();
    await view.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  await (recorded ? view.record() : view.start());
  await view.page.setViewport({ width: size[0], height: size[1] });
  await view.page.goto(view.url + address);
  await view.loaded();
  return view;
}

/** @type {(red: string, rounds: number) => string[]} */
export const inTrap = (red, rounds) => [
  red,
  "still.ant",
  "--world",
  "trap.world",
  "--rounds",
  String(rounds),
];

export class View {
  url = "";
  /** Firefox counts a refusal by the security policy as an error. @type {RegExp | undefined} */
  expectedErrors;
  stop = async () => {};

  /** @param {Page} page @param {string} folder @param {string[]} args */
  constructor(page, folder, args) {
    this.page = page;
    this.folder = folder;
    this.args = args;
  }

  /** Starts the server, on the port that it had before. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const env = { ...process.env, HOME: this.folder, XDG_STATE_HOME: "" };
    Object.assign(this, await startViewer([...this.args, "--port", port], { cwd: this.folder, env }));
  }

  record() {
    execFileSync(ANTSC, ["view", ...this.args, "--export", "final.html"], {
      cwd: this.folder,
      stdio: "pipe",
    });
    this.url = pathToFileURL(join(this.folder, "final.html")).href;
  }

  loaded() {
    return eventually(async () => (await this.text("#food-0")) !== "");
  }

  /** Reloads the page. During playback, Puppeteer may mistake a change of the address for the end of the reload. */
  async reload() {
    const loadTime = () => this.page.evaluate(() => performance.timeOrigin);
    const before = await loadTime();
    await this.page.reload();
    await eventually(async () => (await loadTime().catch(() => before)) !== before);
    await this.loaded();
  }

  /** @param {string} name @param {(text: string) => string} change */
  edit(name, change) {
    writeFileSync(join(this.folder, name), change(readFileSync(join(this.folder, name), "utf8")));
  }

  /**
   * Returns what `antsc run` prints for the first rounds of the same match.
   * @param {number} rounds
   * @param {string[]} flags
   */
  run(rounds, ...flags) {
    const args = ["run", ...this.args.slice(0, -1), String(rounds), ...flags];
    return execFileSync(ANTSC, args, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" });
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent ?? ""),
      selector,
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join(" ");
  }

  /** @param {string} selector @param {string} expected */
  shows(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  /** @param {string} selector */
  value(selector) {
    return this.page.evaluate(
      (selector) => Reflect.get(document.querySelector(selector) ?? {}, "value"),
      selector,
    );
  }

  async round() {
    return Number((await this.value("#round")).replaceAll(",", ""));
  }

  /** @param {number} round */
  isAt(round) {
    return eventually(() => this.round(), round);
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  isPlaying() {
    return this.page.evaluate(() => document.getElementById("play")?.ariaPressed === "true");
  }

  focused() {
    return this.page.evaluate(
      () => document.activeElement?.id || document.activeElement?.getAttribute("name"),
    );
  }

  /** Returns an element's rectangle in the window, and whether it is shown. @param {string} selector */
  async box(selector) {
    const { left, top, right, bottom, width, height } = await this.page.evaluate(
      (selector) => (document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect()).toJSON(),
      selector,
    );
    return { left, top, right, bottom, width, height, shown: width > 0 && height > 0 };
  }

  /** Returns the pixel at given fractions of an element's width and height. @param {string} selector */
  async point(selector, across = 0.5, down = 0.5) {
    const { left, top, width, height } = await this.box(selector);
    return /** @type {[number, number]} */ ([
      Math.round(left + across * width),
      Math.round(top + down * height),
    ]);
  }

  /**
   * Returns the pixel of a cell while the whole world is in view.
   * @param {number} x
   * @param {number} y
   */
  async cell(x, y, [columns, rows] = [7, 5]) {
    const { left, top, width, height } = await this.box("#board");
    const row = Math.sqrt(3) / 2;
    const scale = Math.min((width - 16) / (columns + 0.5), (height - 16) / (rows * row + 0.3), 120);
    const [across, down] = [x + (y % 2) / 2 - (columns - 0.5) / 2, (y - (rows - 1) / 2) * row];
    return /** @type {[number, number]} */ (
      [left + width / 2 + across * scale, top + height / 2 + down * scale].map(Math.round)
    );
  }

  picture(selector = "#board") {
    return this.page.$eval(selector, (canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  }

  /** @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until playback has shown another round. */
  async playsOn() {
    const round = await this.round();
    await eventually(async () => (await this.round()) !== round);
  }

  /**
   * Clicks during playback, and holds the button until the page has changed.
   * @param {[number, number]} point
   */
  async slowClick(point) {
    await this.page.mouse.move(...point);
    await this.page.mouse.down();
    await this.playsOn();
    await this.page.mouse.up();
  }

  /**
   * Clicks the element that matches a selector and has a text.
   * @param {string} selector
   * @param {string} text
   */
  async click(selector, text) {
    await eventually(async () => (await this.texts(selector)).includes(text));
    await (await this.page.$$(selector))[(await this.texts(selector)).indexOf(text)].click();
  }

  /** Scrolls to a line of the open file, and clicks its number. @param {number} line */
  async breakAt(line) {
    await this.page.$eval("#source", (pane, line) => (pane.scrollTop = 19 * (line - 4)), line);
    await this.click(".number", String(line));
  }

  /**
   * Holds back the page's requests until `act` has finished, as a slow connection would.
   * @param {() => Promise<void>} act
   */
  async withRequestsHeld(act) {
    const gate = await this.page.evaluateHandle(() => {
      const { fetch } = window;
      const gate = new EventTarget();
      const opened = new Promise((resolve) => gate.addEventListener("open", resolve));
      window.fetch = (...args) => opened.then(() => fetch(...args));
      return gate;
    });
    await act();
    await gate.evaluate((gate) => gate.dispatchEvent(new Event("open")));
  }
}
