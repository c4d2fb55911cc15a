// Takes the README's picture of the viewer. After `cargo build --release`, and `npm ci`:
//
//   node ant-view/web/screenshot.js --round 5000 --ant 58 --keys f++ --bits 34 --colours 0 -- \
//       examples/champion/main.ant examples/forager.ant --world generated:3 --seed 6
//
// What follows `--` goes to `antsc view`. `--keys` presses keys first: here, to follow the ant and zoom in.
// `--markers`, `--bits`, `--colours` and `--heat` set the controls, and `--click` clicks what a selector finds.

import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startBrowser, startViewer } from "./driver.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: `${import.meta.dirname}/../../docs/images/viewer.png` },
    size: { type: "string", default: "1440x900" },
    round: { type: "string", default: "0" },
    ant: { type: "string", default: "" },
    keys: { type: "string", default: "" },
    markers: { type: "string", default: "bits" },
    bits: { type: "string", default: "012345" },
    colours: { type: "string", default: "01" },
    heat: { type: "string", default: "" },
    click: { type: "string", multiple: true, default: [] },
  },
});

const viewer = await startViewer(positionals);
process.on("exit", viewer.stop);
const browser = await startBrowser();
const page = await browser.newPage();
const [width, height] = values.size.split("x").map(Number);
await page.setViewport({ width, height, deviceScaleFactor: 1.5 });
await page.goto(`${viewer.url}#round=${values.round}&ant=${values.ant}`);
await page.waitForSelector("#food-0:not(:empty)");
for (const [name, chosen] of Object.entries({ bits: values.bits, colours: values.colours })) {
  for (const label of await page.$$(`label:has([name=${name}])`)) {
    if (!chosen.includes(await label.$eval("input", ({ value }) => value))) await label.click();
  }
}
await page.select("[name=markers]", values.markers);
await page.select("#heat", values.heat);
await page.keyboard.type(values.keys);
await page.mouse.move(0, 0);
for (const selector of values.click) await page.click(selector);
await sleep(1000);
await page.screenshot({ path: values.out });
await browser.close();
process.exit();
