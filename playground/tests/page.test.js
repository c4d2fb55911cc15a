// Tests of the page around the editor: the match's settings and result, the layout, the keyboard and the manual.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colonyOf, eventually, MEADOW, server, visitWith } from "./harness.js";

test("an invalid number is shown with its reason, and no old result stays", async (context) => {
  const tab = await visitWith(context, colonyOf("drop"));
  for (const [id, invalid, reason] of [
    ["seed", "20270101123", "The seed must be a whole number from 0 to 4,294,967,295."],
    ["rounds", "100.000", "The number of rounds must be a whole number from 1 to 4,294,967,295."],
    ["rounds", "", "The number of rounds must be a whole number from 1 to 4,294,967,295."],
  ]) {
    assert.match(await tab.matchResult(), /^(Lost|Drew)/);
    await tab.setUnderMore(id, invalid);
    await tab.page.click("#play");
    await tab.shows("#more:popover-open #more-problem", reason);
    assert.equal(await tab.focusedId(), id);
    assert.equal(await tab.matchResult(), "Not played");
    await tab.setUnderMore(id, "50");
    await tab.page.click("#play");
  }
  await tab.page.select("#world", "generated");
  await tab.page.type("#number", "-");
  await tab.page.click("#play");
  await tab.shows("#failure:not([hidden]) #failure-text", /^The world's number must be a whole number/);
  assert.equal(await tab.focusedId(), "number");
});

test("a result is out of date whenever the page describes another match", async (context) => {
  const tab = await visitWith(context, colonyOf("drop", "Mine"), colonyOf("move", "Rival"));
  const isOutdated = () =>
    tab.shows(
      "#match[aria-busy=false] :is(#result.outdated, #outdated:not([hidden]))",
      /\d This match is out of date/,
    );
  async function playAgain() {
    await tab.page.click("#play");
    await tab.matchResult();
    await tab.shows("#outdated:not([hidden])", "");
  }
  await tab.matchResult();
  await tab.setUnderMore("seed", "7");
  await isOutdated();
  await tab.setUnderMore("seed", "12345");
  await tab.matchResult();

  await tab.page.click("#open-world");
  await tab.upload({ "meadow.world": MEADOW });
  await tab.shows("viewer #setting", /meadow/);
  await tab.clickMenuItem("delete-world");
  await tab.page.click("#dialog-confirm");
  await isOutdated();

  // The match's worker gets its requests only after the edit.
  await tab.page.evaluate(`{
    const { postMessage } = Worker.prototype;
    const released = new Promise((resolve) => (window.release = resolve));
    Worker.prototype.postMessage = function (message) {
      released.then(() => postMessage.call(this, message));
    };
  }`);
  await tab.page.click("#play");
  await tab.prepend("move; ");
  await tab.shows("#result", "Playing…");
  await tab.page.evaluate("release()");
  await isOutdated();

  await tab.page.select("#opponent", "own:1");
  await playAgain();
  const other = await tab.openAnother("");
  await other.page.select("#colony", "own:1");
  await other.prepend("drop; ");
  await isOutdated();
});

test("on a small screen, all of the debugger is in view", async (context) => {
  const tab = await visitWith(
    context,
    colonyOf("fun paint(bit) { mark bit }\nfor n in 0..3 { move; paint(n) }"),
  );
  await tab.shows("viewer #name-0", "Theirs");
  const viewer = tab.page.frames()[1];
  await viewer.click("label:has(#show-debugger)");
  await viewer.click(".line .number");
  await viewer.click("#break-next");
  await tab.shows("viewer .line.current mark", "mark bit");

  /** Returns the ids of the viewer's parts that reach outside their frame or their pane, or are too small to use. */
  function clippedParts() {
    /** @param {Element} part */
    function isClipped(part) {
      const box = part.getBoundingClientRect();
      const pane = (
        part.parentElement?.closest("aside, main, footer") ?? document.body
      ).getBoundingClientRect();
      const isOutside =
        box.right > Math.min(pane.right, innerWidth) + 1 ||
        box.bottom > Math.min(pane.bottom, innerHeight) + 1;
      const isCramped = part.matches("#board, #source, #detail") && (box.width < 250 || box.height < 90);
      const isCut = part.matches("#breaks, #ant-facts") && part.scrollWidth > part.clientWidth;
      return isOutside || isCramped || isCut;
    }
    const parts =
      "#board, #zoom-in, #debugger, #ant-none, #ant-facts, #source, #detail, #breaks, #break-next, #time, #help";
    return [...document.querySelectorAll(parts)].filter(isClipped).map(({ id }) => id);
  }
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
    // These are the same screens without the browser's own bars.
    [1024, 640],
    [1280, 590],
  ]) {
    await tab.page.setViewport({ width, height });
    await eventually(async () => [width, height, await viewer.evaluate(clippedParts)], [width, height, []]);
    assert.ok(
      await tab.page.$eval("#viewer", (frame) => frame.getBoundingClientRect().bottom <= innerHeight),
    );
  }
});

test("the keyboard leaves the editor after F8, and works the menus", async (context) => {
  const tab = await visitWith(context, colonyOf("turn Lefft"));
  const { keyboard } = tab.page;
  await tab.shows(".cm-lintRange-error", "Lefft");
  await tab.page.focus(".cm-content");
  for (const key of /** @type {const} */ (["F8", "Escape", "Tab"])) await keyboard.press(key);
  assert.equal(await tab.source(), "turn Lefft");
  assert.deepEqual(await tab.texts(".cm-content:focus"), []);

  // "Start the colony in this file" and "Delete this file" are disabled, so the keys skip them.
  await tab.page.focus("[popovertarget=file-menu]");
  for (const [key, id] of /** @type {const} */ ([
    ["ArrowDown", "new-file"],
    ["ArrowDown", "add-files"],
    ["End", "rename-file"],
    ["ArrowDown", "new-file"],
    ["ArrowUp", "rename-file"],
    ["Tab", "format"],
  ])) {
    await keyboard.press(key);
    assert.equal(await tab.focusedId(), id, key);
  }
  await tab.shows(":popover-open", "");
  await tab.page.focus("[popovertarget=file-menu]");
  for (const key of /** @type {const} */ (["Enter", "ArrowUp", "Enter"])) await keyboard.press(key);
  await tab.shows("dialog[open] h2", "Rename the file");
});

test("the manual is fetched when it is opened, and has the rules, the tutorial, the language and the keys", async (context) => {
  const earlierRequests = server.requests.length;
  const tab = await visitWith(context, colonyOf("drop"));
  await tab.matchResult();
  assert.doesNotMatch(server.requests.slice(earlierRequests).join(), /rules|manual/);
  await tab.page.click("#show-manual");
  await tab.shows("manual-page main", /^The game[^]*five or six of its neighbours/);

  /** Waits until a page of the manual with this control has its handlers, which it gets only when it has loaded. */
  const loaded = (/** @type {string} */ selector, thenClick = false) =>
    eventually(() =>
      tab.page.$eval(
        "iframe#manual-page",
        (frame, { selector, thenClick }) => {
          const target = /** @type {HTMLElement | null | undefined} */ (
            frame.contentDocument?.querySelector(selector)
          );
          if (target?.onclick && thenClick) target.click();
          return Boolean(target?.onclick);
        },
        { selector, thenClick },
      ),
    );
  const click = (/** @type {string} */ selector) => loaded(selector, true);
  await click("nav [href^=tutorial]");
  await click("#memory ~ button");
  await tab.shows("#colony :checked", /Memory$/);
  await click("main [href^=language]");
  await tab.shows("manual-page h1", "The ant language");
  await click("nav [href^=keys]");
  await tab.shows("manual-page td", /F8 Go to the next error[^]*next breakpoint/);
  await loaded("nav a");
  await tab.page.keyboard.press("F1");
  await tab.shows("#manual:not([hidden])", "");
});
