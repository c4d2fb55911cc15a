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
const { driver, element, retype, shows, stop, text } = await startWebKit();
after(async () => {
  await stop();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} args */
const antsc = (...args) => execFileSync(ANTSC, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** Waits until the viewer's page shows the food that `antsc run` gives. @param {number} rounds */
async function showsFoodAfter(rounds) {
  const { red, black } = JSON.parse(antsc("run", ...MATCH, "--rounds", String(rounds), "--json"));
  assert.ok(red.food + black.food > 0);
  await eventually(() => text("#food-0, #food-1"), `${red.food} ${black.food}`);
}

/** Checks that the viewer's page seeks to a typed round and to the last one, and that it has drawn the world. */
async function checkViewer() {
  await shows("#food-0", /\d/);
  await element("#last").click();
  await showsFoodAfter(ROUNDS);
  await retype("#round", `1500${Key.ENTER}`);
  await showsFoodAfter(1500);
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
    { name: "main.ant", text: 'use "caf\u00e9.ant"; loop { spin() }' },
    { name: "cafe\u0301.ant", text: "fun spin() { turn Left }" },
  ];
  const colony = deflateSync(JSON.stringify({ name: "Accents", files })).toString("base64url");
  await driver.get(`${(await startServer()).url}#colony=1.${colony}`);
  await shows("#check-status, #size", /^No problems 1 of/);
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
  const { red, black } = JSON.parse(antsc("run", ...MATCH, "--json"));
  await shows(
    "#match[aria-busy=false] #result:not(.outdated)",
    new RegExp(`\\b${red.food}\\D+${black.food}\\b`),
  );
  await driver.switchTo().frame(element("#viewer"));
  await element("#last").click();
  await eventually(() => text("#food-0, #food-1"), `${red.food} ${black.food}`);
  await driver.switchTo().defaultContent();

  await element("#share").click();
  await eventually(async () => (await element("#dialog-field").getAttribute("value")).includes("#colony="));
  const link = await element("#dialog-field").getAttribute("value");
  await driver.executeScript(() => localStorage.clear());
  await driver.get("about:blank");
  await driver.get(link);
  await eventually(() => text(".cm-line"), COLONY);
});
