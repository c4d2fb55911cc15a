// Takes the manual's picture of the playground: `node playground/screenshot.js`, after `node playground/build.js`.

import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, startBrowser, startServer } from "./driver.js";

const server = await startServer();
const browser = await startBrowser();
const page = await browser.newPage();
await page.setViewport({ width: 1600, height: 900, deviceScaleFactor: 1.25 });
await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
await page.goto(server.url);
await page.waitForSelector("#match[aria-busy=false]");
await page.select("#opponent", "builtin:homer");
await page.select("#colony", "step:5");
await page.waitForSelector("#match[aria-busy=false]");
// The viewer's frame needs a moment to load the new match.
await sleep(1000);

// Selects a red ant that carries food near a chosen cell, and opens the debugger.
const viewer = page.frames()[1];
await viewer.evaluate(`frameElement.feed.frame(3000, null).then(({ ants }) => {
  const distance = ({ x, y }) => Math.hypot(x - 48, y - 66);
  const [carrier] = ants.filter((ant) => ant.carrying && ant.colour === 0).sort((a, b) => distance(a) - distance(b));
  location.hash = "round=3000&ant=" + carrier.id;
})`);
await viewer.click("label:has(#show-debugger)");
await viewer.click("label:has(#show-layers)");
// These keys make the viewer follow the ant and zoom in.
await page.keyboard.type("f++");
await page.hover("::-p-text(face_pointer)");
// The zoom has to finish, and the tooltip has to appear.
await sleep(1500);
await page.screenshot({ path: `${ROOT}/docs/images/playground.png` });
await browser.close();
