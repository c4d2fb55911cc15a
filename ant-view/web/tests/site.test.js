// The site of `antsc tournament --html`, opened from the disk as a teacher would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ANTSC, startBrowser } from "../driver.js";

const HOSTILE = `<img src=x onerror="document.title='hit'"> & Zoé`;

const folder = mkdtempSync(join(tmpdir(), "antsc-site-"));
/** @type {{ label: string, share: number, interval: number[] }[]} */
let entrants;
/** @type {import("puppeteer-core").Browser} */
let browser;

before(async () => {
  mkdirSync(join(folder, "class/broken"), { recursive: true });
  writeFileSync(join(folder, "class/broken/main.ant"), "private_plan()");
  writeFileSync(join(folder, "class/spin.ant"), "loop { turn Left }");
  writeFileSync(
    join(folder, "roster.csv"),
    `folder;name\nspin;"${HOSTILE.replaceAll('"', '""')}"\nbroken;Late\n`,
  );
  const command =
    "tournament class builtin:wanderer builtin:homer builtin:forager " +
    "--worlds 3 --rounds 9000 --roster roster.csv --html site --json";
  const { stdout } = spawnSync(ANTSC, command.split(" "), { cwd: folder, encoding: "utf8" });
  ({ entrants } = JSON.parse(stdout));
  browser = await startBrowser();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** @param {number} width */
async function open(width) {
  const page = await browser.newPage();
  await page.setViewport({ width, height: 800 });
  await page.goto(pathToFileURL(join(folder, "site/index.html")).href);
  return page;
}

test("the standings draw each interval where it lies", async () => {
  const page = await open(1280);
  const drawn = await page.$$eval("td.plot div", (plots) =>
    plots.map((plot) => {
      const [axis, bar, dot] = [plot, plot.children[0], plot.children[1]].map((part) =>
        part.getBoundingClientRect(),
      );
      return [bar.left, bar.right, dot.left + dot.width / 2].map((x) => (x - axis.left) / axis.width);
    }),
  );
  assert.equal(drawn.length, 4);
  entrants.forEach(({ interval, share }, row) =>
    [...interval, share].forEach((wanted, at) => assert.ok(Math.abs(drawn[row][at] - wanted) < 0.01)),
  );
});

test("the heat map has a cell for each pair, coloured by its share", async () => {
  const page = await open(1280);
  const cells = await page.$$eval(".heat td[title]", (all) =>
    all.map((cell) => [cell.textContent, getComputedStyle(cell).backgroundColor]),
  );
  assert.equal(cells.length, 12);
  const colours = Object.fromEntries(cells);
  assert.ok(colours["100"] && colours["0"] && colours["100"] !== colours["0"]);
});

test("a name stays text, and leads to a page of matches and back", async () => {
  const page = await open(1280);
  assert.equal(await page.$("img"), null);
  assert.doesNotMatch(await page.$eval("main", (main) => main.textContent ?? ""), /Late|main\.ant/);
  await Promise.all([page.waitForNavigation(), page.click(".figures tbody tr:last-child a")]);
  assert.equal(await page.$eval("h1", (heading) => heading.textContent), HOSTILE);
  assert.equal((await page.$$(".matches li")).length, 6);
  assert.doesNotMatch(await page.$eval("main", (main) => main.textContent ?? ""), /spin|antsc run/);
  await Promise.all([page.waitForNavigation(), page.click("nav a")]);
  assert.equal(await page.title(), "Standings");
});

test("each link to watch opens the match that it describes", async () => {
  const page = await open(1280);
  /** The names and the food at its end. @param {string} address */
  const watch = async (address) => {
    await page.goto(`${address}#round=9000`);
    await page.waitForSelector("#verdict:not(:empty)");
    const texts = await page.$$eval("#name-0, #food-0, #name-1, #food-1", (all) =>
      all.map((part) => part.textContent),
    );
    return Object.fromEntries([texts.slice(0, 2), texts.slice(2)]);
  };
  /** @param {string} selector */
  const links = (selector) =>
    page.$$eval(selector, (all) => all.map((link) => String(Reflect.get(link, "href"))));
  const [[final], pages] = [await links(".final a"), await links(".figures a")];
  const names = entrants.map(({ label }) => label.replace("builtin:", ""));
  assert.deepEqual(Object.keys(await watch(final)).sort(), names.slice(0, 2).sort());
  for (const place of [0, 3]) {
    await page.goto(pages[place]);
    const results = await page.$$eval("li:first-child strong", (all) =>
      all.map((result) => result.textContent),
    );
    const matches = await links("li:first-child .watch");
    assert.equal(matches.length, 2);
    for (const [index, match] of matches.entries()) {
      const { [names[place]]: own, ...other } = await watch(match);
      assert.match(results[index] ?? "", new RegExp(` ${own} to ${Object.values(other)}$`));
    }
  }
});

test("a recording leads back to the standings", async () => {
  const page = await open(1280);
  await Promise.all([page.waitForNavigation(), page.click(".final a")]);
  await page.waitForSelector("#food-0:not(:empty)");
  await page.click("#site");
  await page.waitForSelector(".figures");
  assert.equal(await page.title(), "Standings");
});

test("no page is wider than a phone", async () => {
  const page = await open(360);
  for (const link of ["", ".figures tbody tr:last-child a"]) {
    if (link) await Promise.all([page.waitForNavigation(), page.click(link)]);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  }
});
