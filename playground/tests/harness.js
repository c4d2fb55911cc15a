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
 * Opens the playground in a new profile. An uncaught error in the page fails the test.
 * @param {TestContext} context
 */
export async function visit(context, fragment = "") {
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
  /** @type {(fragment: string) => Promise<Tab>} */
  async function openTab(fragment) {
    const page = await profile.newPage();
    const tab = new Tab(page, folder, openTab);
    page.on("pageerror", (error) => {
      if (!tab.expectedErrors?.test(String(error))) errors.push(String(error));
    });
    await page.setViewport({ width: 1400, height: 850 });
    await page.evaluateOnNewDocument(instrument);
    await page.goto(server.url + fragment);
    await tab.waitUntilStarted();
    return tab;
  }
  return openTab(fragment);
}

/**
 * Runs in the page, and records its workers, their error replies and its downloads in `window.seen`. It also asks for
 * reduced motion, which saves time because the viewer then does not start playing by itself.
 */
function instrument() {
  const seen = {
    workers: /** @type {Worker[]} */ ([]),
    errorReplies: /** @type {string[]} */ ([]),
    blobs: /** @type {Blob[]} */ ([]),
  };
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
   * Returns the text of each matching element. A selector that starts with `viewer ` searches the viewer's frame.
   * @param {string} selector
   */
  texts(selector) {
    return this.page.evaluate((selector) => {
      const page = selector.startsWith("viewer ")
        ? document.querySelector("iframe")?.contentDocument
        : document;
      return [...(page?.querySelectorAll(selector.replace(/^viewer /, "")) ?? [])].map(
        (node) => node.textContent ?? "",
      );
    }, selector);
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
    await this.page.evaluate("seen.blobs.length = 0");
    await this.clickMenuItem(id);
    await eventually(() => this.page.evaluate("seen.blobs.length"), 1);
    return String(await this.page.evaluate("seen.blobs[0].text()"));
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
