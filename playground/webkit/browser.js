// Drives WebKit, which is Safari's engine, through WebKitGTK's WebDriver server. Puppeteer cannot drive it.
// The browser needs a display, such as that of `xvfb-run`.

import { eventually } from "antsc-viewer/testing/eventually";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

export async function startWebKit() {
  const port = await findFreePort();
  const service = new DriverService("/usr/bin/WebKitWebDriver", {
    port,
    hostname: "127.0.0.1",
    args: [`--port=${port}`],
  });
  const builder = new Builder().withCapabilities({ browserName: "MiniBrowser" });
  const driver = await builder.usingServer(await service.start()).build();
  await driver.manage().window().setRect({ width: 1400, height: 900 });

  /** Returns the texts of the matching elements, joined by spaces. @type {(selector: string) => Promise<string>} */
  const text = (selector) =>
    driver.executeScript(
      (/** @type {string} */ selector) =>
        [...document.querySelectorAll(selector)].map((node) => node.textContent).join(" "),
      selector,
    );

  return {
    driver,
    text,
    /** @param {string} selector */
    element: (selector) => driver.findElement(By.css(selector)),
    /** Types in place of all the text of a field. @param {string} selector @param {string} keys */
    async retype(selector, keys) {
      await driver.findElement(By.css(selector)).click();
      await driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).sendKeys(keys).perform();
    },
    /** Waits until the text of a selector matches. @param {string} selector @param {RegExp} expected */
    shows: (selector, expected) =>
      // On a mismatch the text itself is returned, so that the failure shows it.
      eventually(() => text(selector).then((found) => expected.test(found) || found)),
    async stop() {
      await driver.quit();
      await service.kill();
    },
  };
}
