// Opens the playground in a fresh browser profile, and drives it as a user would.

/** @import { TestContext } from "node:test" */
/** @import { Colony } from "../page/protocol.js" */
/** @typedef {Awaited<ReturnType<typeof startBrowser>>} Browser */
/** @typedef {Awaited<ReturnType<Browser["newPage"]>>} Page */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before } from "node:test";
import { deflateSync } from "node:zlib";
import { eventually } from "antsc-viewer/testing/eventually";
import { ANTSC, BROWSER, startBrowser, startServer } from "../driver.js";

export { eventually };
export const SHARED = process.env.ANT_SHARED;
export const NEEDS_SHARED = { skip: !SHARED && "for want of ANT_SHARED" };
export const server = await startServer();

export const OWN_COLONIES = "#colony optgroup[label='Your colonies'] option";
export const SHORT_MATCH = { rounds: "2000" };
export const MEADOW = "7\n3\n+ . 5 . . . -\n . . . 9 . . .\n+ . . . 3 . -\n";

/** @type {Browser} */
let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** Returns a colony of one file. @type {(text: string, name?: string) => Colony} */
export const colonyOf = (text, name = "Theirs") => ({ name, files: [{ name: "colony.ant", text }] });

/**
 * Returns a link's fragment, written as the manual describes it and without the page's code.
 * @param {unknown} data
 */
export const linkTo = (data) => `#colony=1.${deflateSync(JSON.stringify(data)).toString("base64url")}`;

/**
 * Opens the playground in a new profile that has these colonies and plays short matches. The first colony is open,
 * and the key of each is `own:` and its index.
 * @param {TestContext} context
 * @param {Colony[]} colonies
 */
export function visitWith(context, ...colonies) {
  const items = colonies.map((colony, index) => [
    `ant-playground/colony/${index}`,
    JSON.stringify({ format: 1, revision: "first", ...colony }),
  ]);
  items.push(["ant-playground/open", '"own:0"'], ["ant-playground/match", JSON.stringify(SHORT_MATCH)]);
  return visit(context, "", Object.fromEntries(items));
}

/**
 * Opens the playground in a new profile. An uncaught error in the page fails the test.
 * @param {TestContext} context
 * @param {Record<string, string>} [storage] What `localStorage` holds before the visit.
 */
export async function visit(context, fragment = "", storage) {
  const folder = mkdtempSync(join(tmpdir(), "playground-"));
  const downloadBehavior = { policy: /** @type {const} */ ("allow"), downloadPath: folder };
  const profile = await browser.createBrowserContext(BROWSER === "chromium" ? { downloadBehavior } : {});
  /** @type {string[]} */
  const errors = [];
  context.after(async () => {
    await profile.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  /** @param {string} fragment @param {Record<string, string>} [storage] @returns {Promise<Tab>} */
  async function openTab(fragment, storage) {
    const page = await profile.newPage();
    const tab = new Tab(page, folder, openTab);
    page.on("pageerror", (error) => {
      if (!tab.expectedErrors?.test(String(error))) errors.push(String(error));
    });
    await page.setViewport({ width: 1400, height: 850 });
    if (storage) {
      await page.goto(`${server.url}licences.txt`);
      await page.evaluate((items) => void Object.assign(localStorage, items), storage);
    }
    await page.evaluateOnNewDocument(instrument);
    await page.goto(server.url + fragment);
    await tab.waitUntilStarted();
    return tab;
  }
  return openTab(fragment, storage);
}

/**
 * Runs in the page, and records its workers, their error replies, its downloads and its requests for persistent storage
 * in `window.seen`. It also asks for reduced motion, which saves time because the viewer then does not start playing by itself.
 */
function instrument() {
  const seen = {
    workers: /** @type {Worker[]} */ ([]),
    errorReplies: /** @type {string[]} */ ([]),
    blobs: /** @type {Blob[]} */ ([]),
    persistCalls: 0,
  };
  // Firefox would wait for the user's answer.
  if (navigator.storage) navigator.storage.persist = async () => ++seen.persistCalls > 0;
  const { createObjectURL } = URL;
  const { matchMedia } = window;
  Object.assign(window, {
    seen,
    matchMedia: (/** @type {string} */ query) =>
      matchMedia(query === "(prefers-reduced-motion)" ? "all" : query),
    Worker: class extends Worker {
      /** @param {string} script */
      constructor(script) {
        super(script);
        seen.workers.push(this);
        this.addEventListener("message", ({ data }) => {
          if (data.reply?.startsWith('{"error"')) seen.errorReplies.push(data.reply);
        });
      }
    },
  });
  URL.createObjectURL = (blob) => {
    seen.blobs.push(/** @type {Blob} */ (blob));
    return createObjectURL(blob);
  };
}

/** One browser tab that shows the playground. */
export class Tab {
  /**
   * The page's errors that must not fail the test. Firefox reports a refusal by the security policy as an error.
   * @type {RegExp | undefined}
   */
  expectedErrors;

  /**
   * @param {Page} page
   * @param {string} folder A temporary folder for the test's files and downloads.
   * @param {(fragment: string) => Promise<Tab>} openAnother Opens another tab in the same profile.
   */
  constructor(page, folder, openAnother) {
    this.page = page;
    this.folder = folder;
    this.openAnother = openAnother;
  }

  async waitUntilStarted() {
    await eventually(() => this.texts("#loading").catch(() => null), []);
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilStarted();
  }

  /**
   * Returns the text of each matching element. A selector that starts with `viewer ` or `manual-page ` searches the
   * frame with that id.
   * @param {string} selector
   */
  texts(selector) {
    return this.page.evaluate((selector) => {
      const [, id, rest] = /^(viewer|manual-page) (.*)/.exec(selector) ?? [];
      const frame = /** @type {HTMLIFrameElement | null} */ (document.getElementById(id));
      const nodes = frame
        ? frame.contentDocument?.querySelectorAll(rest)
        : document.querySelectorAll(selector);
      return [...(nodes ?? [])].map((node) => node.textContent ?? "");
    }, selector);
  }

  /** Returns the id of the element that has the focus. */
  focusedId() {
    return this.page.evaluate(() => document.activeElement?.id);
  }

  /** Returns the values of the match's controls. @param {string[]} ids */
  settings(...ids) {
    return Promise.all(
      ids.map((id) => this.page.$eval(`#${id}`, (control) => Reflect.get(control, "value"))),
    );
  }

  /** Types a value into a field under "More", and closes that popover. @param {string} id @param {string} value */
  async setUnderMore(id, value) {
    await this.page.$eval("div#more", (more) => more.togglePopover(true));
    await this.page.focus(`#${id}`);
    await this.pressWithControl("a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(value);
    await this.page.keyboard.press("Escape");
  }

  /**
   * Waits until the texts of the matching elements, joined by spaces, equal or match `expected`.
   * @param {string} selector
   * @param {string | RegExp} expected
   */
  shows(selector, expected) {
    const text = async () => (await this.texts(selector)).join(" ");
    if (typeof expected === "string") return eventually(text, expected);
    // On a mismatch the text itself is returned, so that the failure shows it.
    return eventually(() => text().then((found) => expected.test(found) || found));
  }

  /** Returns the lines that are visible in the editor. */
  async source() {
    return (await this.texts(".cm-line")).join("\n");
  }

  /** @param {Parameters<Page["keyboard"]["press"]>[0]} key */
  async pressWithControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Types at the start of the file. @param {string} text */
  async prepend(text) {
    await this.page.bringToFront();
    await this.page.focus(".cm-content");
    await this.pressWithControl("Home");
    await this.page.keyboard.type(text);
  }

  /** Types in place of the whole file. @param {string} text */
  async retype(text) {
    await this.page.focus(".cm-content");
    await this.pressWithControl("a");
    await this.page.keyboard.type(text);
  }

  /** Opens the menu that has this item, and clicks the item. @param {string} id */
  async clickMenuItem(id) {
    await this.page.click(`button:has(+ menu #${id})`);
    await this.page.click(`#${id}`);
  }

  /** Gives the page's file chooser some files. @param {Record<string, string | Buffer>} files */
  async upload(files) {
    const chooser = await this.page.$("input#chooser");
    await chooser?.uploadFile(...this.write(files));
  }

  /**
   * Writes files into the test's folder, and returns their paths.
   * @param {Record<string, string | Buffer>} files
   */
  write(files) {
    return Object.entries(files).map(([name, content]) => {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
      return join(this.folder, name);
    });
  }

  /** Clicks an item of the Download menu, and returns the text of the download. @param {string} id */
  async download(id) {
    return (await this.downloadBytes(id)).toString();
  }

  /** @param {string} id */
  async downloadBytes(id) {
    await this.page.evaluate("seen.blobs.length = 0");
    await this.clickMenuItem(id);
    await eventually(() => this.page.evaluate("seen.blobs.length"), 1);
    const address = await this.page.evaluate(`new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.readAsDataURL(seen.blobs[0]);
    })`);
    return Buffer.from(String(address).split(",")[1], "base64");
  }

  /** Opens a link in this tab. @param {Colony} colony @param {Record<string, string>} match */
  async openLink(colony, match = {}) {
    await this.page.evaluate((fragment) => (location.hash = fragment), linkTo({ ...colony, match }));
    await this.shows("#colony :checked", colony.name);
  }

  /** Waits for the match, and returns its result. */
  async matchResult() {
    await this.shows("#match[aria-busy=false] #result:not(.outdated)", /./);
    return (await this.texts("#result"))[0];
  }

  /** Runs antsc in the test's folder. @param {string[]} args */
  antsc(...args) {
    return spawnSync(ANTSC, args, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e8 });
  }

  /** Asserts that the result and the viewer's last frame agree with `antsc run`. @param {string[]} args */
  async assertSameAsAntscRun(...args) {
    const { red, black, rounds } = JSON.parse(this.antsc("run", "--json", ...args).stdout);
    assert.match(await this.matchResult(), new RegExp(` ${red.food} to ${black.food}$`), args.join(" "));
    const lastScore = await this.page.evaluate(
      (round) =>
        Reflect.get(document.querySelector("iframe") ?? {}, "feed")
          .frame(round, null)
          .then((/** @type {any} */ { score }) => score),
      rounds,
    );
    assert.deepEqual(lastScore, {
      round: rounds,
      food: [red.food, black.food],
      alive: [red.alive, black.alive],
    });
  }
}
