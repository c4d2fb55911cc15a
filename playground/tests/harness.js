// Opens the playground in a browser with no history, and drives it as a user would.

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
import { ANTSC, BROWSER, startBrowser, startHost } from "../driver.js";

export { eventually };
export const SHARED = process.env.ANT_SHARED;
export const NEEDS_SHARED = { skip: !SHARED && "for want of ANT_SHARED" };
export const host = await startHost();

/** @type {Browser} */
let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** @type {(text: string, name?: string) => Colony} */
export const colonyOf = (text, name = "Theirs") => ({ name, files: [{ name: "colony.ant", text }] });

/** A fragment, written as the manual describes it. @param {unknown} data */
export const linkTo = (data) => `#colony=1.${deflateSync(JSON.stringify(data)).toString("base64url")}`;

/** Any error in the page fails the test. @param {TestContext} context */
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
    page.on("pageerror", (error) => tab.expectedErrors?.test(String(error)) || errors.push(String(error)));
    await page.setViewport({ width: 1400, height: 850 });
    await page.evaluateOnNewDocument(instrument);
    await page.goto(host.url + fragment);
    return tab.started();
  }
  return openTab(fragment);
}

/** Lets a test see the workers and the downloads. It also keeps the viewer from playing by itself, to save time. */
function instrument() {
  const seen = { workers: /** @type {Worker[]} */ ([]), blobs: /** @type {Blob[]} */ ([]) };
  const [{ createObjectURL }, { matchMedia }] = [URL, window];
  Object.assign(window, {
    seen,
    matchMedia: (/** @type {string} */ query) =>
      matchMedia(query === "(prefers-reduced-motion)" ? "all" : query),
    Worker: class extends Worker {
      /** @param {string} script */
      constructor(script) {
        super(script);
        seen.workers.push(this);
      }
    },
  });
  URL.createObjectURL = (blob) => (seen.blobs.push(/** @type {Blob} */ (blob)), createObjectURL(blob));
}

export class Tab {
  /** Firefox counts a refusal by the security policy as an error. @type {RegExp | undefined} */
  expectedErrors;

  /** @param {Page} page @param {string} folder @param {(fragment: string) => Promise<Tab>} another Opens one more tab. */
  constructor(page, folder, another) {
    this.page = page;
    this.folder = folder;
    this.another = another;
  }

  async started() {
    await eventually(() => this.texts("#loading").catch(() => null), []);
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** A selector that starts with `viewer` looks in that frame. @param {string} selector */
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

  /** @param {string} selector @param {string | RegExp} expected */
  shows(selector, expected) {
    const text = async () => (await this.texts(selector)).join(" ");
    if (typeof expected === "string") return eventually(text, expected);
    return eventually(() => text().then((found) => expected.test(found) || found));
  }

  /** The lines in view. */
  async source() {
    return (await this.texts(".cm-line")).join("\n");
  }

  /** @param {Parameters<Page["keyboard"]["press"]>[0]} key */
  async control(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Types at the start of the file. @param {string} text */
  async prepend(text) {
    await this.page.bringToFront();
    await this.page.focus(".cm-content");
    await this.control("Home");
    await this.page.keyboard.type(text);
  }

  /** Types in place of the whole file. @param {string} text */
  async retype(text) {
    await this.page.focus(".cm-content");
    await this.control("a");
    await this.page.keyboard.type(text);
  }

  /** Chooses from a menu. @param {string} id */
  async choose(id) {
    await this.page.click(`button:has(+ menu #${id})`);
    await this.page.click(`#${id}`);
  }

  /** Gives the page's file chooser some files. @param {Record<string, string | Buffer>} files */
  async upload(files) {
    const chooser = await this.page.$("input#chooser");
    await chooser?.uploadFile(...this.write(files));
  }

  /** @param {Record<string, string | Buffer>} files */
  write(files) {
    return Object.entries(files).map(([name, content]) => {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
      return join(this.folder, name);
    });
  }

  /** The text that a choice of the Download menu hands to the browser. @param {string} id */
  async download(id) {
    await this.page.evaluate("seen.blobs.length = 0");
    await this.choose(id);
    await eventually(() => this.page.evaluate("seen.blobs.length"), 1);
    return String(await this.page.evaluate("seen.blobs[0].text()"));
  }

  /** Opens a link in this tab. @param {Colony} colony @param {Record<string, string>} match */
  async follow(colony, match = {}) {
    await this.page.evaluate((fragment) => (location.hash = fragment), linkTo({ ...colony, match }));
    await this.shows("#colony :checked", colony.name);
  }

  /** Waits for the match, and returns its result. */
  async played() {
    await this.shows("#match[aria-busy=false] #result:not(.outdated)", /./);
    return (await this.texts("#result"))[0];
  }

  /** @param {string[]} args */
  antsc(...args) {
    return spawnSync(ANTSC, args, { cwd: this.folder, encoding: "utf8", maxBuffer: 1e8 });
  }

  /** Holds the result, and the viewer's last frame, to those of `antsc run`. @param {string[]} args */
  async agreesWith(...args) {
    const { red, black, rounds } = JSON.parse(this.antsc("run", "--json", ...args).stdout);
    assert.match(await this.played(), new RegExp(` ${red.food} to ${black.food}$`), args.join(" "));
    const frame = await this.page.evaluate(
      (round) =>
        Reflect.get(document.querySelector("iframe") ?? {}, "feed")
          .frame(round, null)
          .then((/** @type {any} */ { score }) => score),
      rounds,
    );
    assert.deepEqual(frame, { round: rounds, food: [red.food, black.food], alive: [red.alive, black.alive] });
  }
}
