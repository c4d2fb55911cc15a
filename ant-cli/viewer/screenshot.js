// Takes the README's picture of the viewer. After `cargo build --release` and `npm ci` in this folder:
//
//   node ant-cli/viewer/screenshot.js --round 4000 --ant 12 -- red.ant black.ant --seed 7
//
// What follows `--` goes to `antsc view`. `--keys f+++` presses keys first: here, to follow the ant and zoom in.
// `--markers arrows --bits 012 --colours 0` sets the markers' controls.

import { parseArgs } from "node:util";
import { startBrowser, startViewer } from "./driver.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: `${import.meta.dirname}/../../docs/images/viewer.png` },
    round: { type: "string", default: "0" },
    ant: { type: "string", default: "0" },
    keys: { type: "string", default: "" },
    markers: { type: "string", default: "bits" },
    bits: { type: "string", default: "012345" },
    colours: { type: "string", default: "01" },
  },
});

const viewer = await startViewer(positionals);
process.on("exit", viewer.stop);
const browser = await startBrowser();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
await page.goto(`${viewer.url}#round=${values.round}&ant=${values.ant}`);
await page.waitForSelector("#food-0:not(:empty)");
for (const [name, chosen] of Object.entries({ bits: values.bits, colours: values.colours })) {
  for (const label of await page.locator(`label:has([name=${name}])`).all()) {
    if (!chosen.includes(await label.locator("input").inputValue())) await label.click();
  }
}
await page.selectOption("[name=markers]", values.markers);
await page.keyboard.type(values.keys);
await page.mouse.move(0, 0);
await page.screenshot({ path: values.out });
await browser.close();
process.exit();
