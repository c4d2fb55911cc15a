// A short visit to each page in WebKit. The tests in Chromium and Firefox check the details.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { startViewer } from "antsc-viewer/testing/driver";
import { eventually } from "antsc-viewer/testing/eventually";
import { Key } from "selenium-webdriver";
import { ANTSC, startServer } from "../driver.js";
import { startWebKit } from "./browser.js";

const COLONY = "use std::walk; loop { wander(5); if sense Here Home { drop } else { pickup } }";
const MATCH = ["colony.ant", "builtin:homer"];
const ROUNDS = 3000;

const folder = mkdtempSync(join(tmpdir(), "webkit-"));
writeFileSync(join(folder, "colony.ant"), COLONY);
const { driver, element, retype, shows, text } = await startWebKit();
after(async () => {
  await driver.quit();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
const antsc = (...args) => execFileSync(ANTSC, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** Returns the food of both colonies after some rounds, as `antsc run` gives it. @param {number} rounds */
function foodAfter(rounds) {
  const { red, black } = JSON.parse(antsc("run", ...MATCH, "--rounds", String(rounds), "--json"));
  assert.ok(red.food + black.food > 0);
  return [red.food, black.food];
}

const shownFood = async () => (await text("#food-0, #food-1")).split(" ").map(Number);

/** Goes to the last round. The click is repeated, because the page may not have the whole match yet. */
async function foodAtTheEnd() {
  await element("#last").click();
  return shownFood();
}

/** Checks that the viewer's page seeks to the last round and to a typed one, and that it has drawn the world. */
async function checkViewer() {
  await shows("#food-0", /\d/);
  await eventually(foodAtTheEnd, foodAfter(ROUNDS));
  await retype("#round", `1500${Key.ENTER}`);
  await eventually(shownFood, foodAfter(1500));
  const colours = await driver.executeScript(() => {
    const board = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
    const pixels = board.getContext("2d")?.getImageData(0, 0, board.width, board.height).data;
    return new Set(new Uint32Array(pixels?.buffer ?? new ArrayBuffer(0))).size;
  });
  assert.ok(Number(colours) > 20, `the board has ${colours} colours`);
}

test("the viewer seeks, and shows an ant's source", async (context) => {
  const env = { ...process.env, HOME: folder, XDG_STATE_HOME: "" };
  const viewer = await startViewer([...MATCH, "--rounds", String(ROUNDS), "--port", "0"], {
    cwd: folder,
    env,
  });
  context.after(viewer.stop);
  await driver.get(`${viewer.url}#round=1&ant=0`);
  await checkViewer();
  await shows("#lines", /wander|sense/);
});

test("a recording plays from the disk", async () => {
  antsc("view", ...MATCH, "--rounds", String(ROUNDS), "--export", "final.html");
  await driver.get(pathToFileURL(join(folder, "final.html")).href);
  await checkViewer();
});

test("the playground finds a file whose accent is decomposed", async () => {
  const files = [
    { name: "main.ant", text: 'use "caf\u00e9.ant"; loop { step() }' },
    { name: "cafe\u0301.ant", text: "fun step() { flip 2; turn Left }" },
  ];
  const colony = deflateSync(JSON.stringify({ name: "Accents", files })).toString("base64url");
  await driver.get(`${(await startServer()).url}#colony=1.${colony}`);
  await shows("#check-status, #size", /^No problems 2 of/);
});

test("the playground checks, plays, keeps and shares a colony", async () => {
  const { url } = await startServer();
  await driver.get(url);
  await shows("#size", /states/);
  await retype(".cm-content", "mark 9");
  await shows("#problems", /marker/);
  await retype(".cm-content", COLONY);
  await shows("#problems", /^$/);

  await driver.navigate().refresh();
  await eventually(() => text(".cm-line"), COLONY);
  await element("#opponent option[value='builtin:homer']").click();
  await element("#play").click();
  const food = foodAfter(100_000);
  await shows("#match[aria-busy=false] #result:not(.outdated)", new RegExp(` ${food.join(" to ")}$`));
  await driver.switchTo().frame(element("#viewer"));
  await eventually(foodAtTheEnd, food);
  await driver.switchTo().defaultContent();

  await element("#share").click();
  await shows("dialog[open] h2", /link/);
  const link = String(await element("#dialog-field").getAttribute("value"));
  await driver.executeScript(() => localStorage.clear());
  await driver.get("about:blank");
  await driver.get(link);
  await eventually(() => text(".cm-line"), COLONY);
});
