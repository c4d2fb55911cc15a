// Drives WebKit, which is Safari's engine, through WebKitGTK's WebDriver server. Puppeteer cannot drive it.
// The browser needs a display, such as that of `xvfb-run`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually } from "antsc-viewer/testing/eventually";
import { Builder, By, Key } from "selenium-webdriver";

/** Returns a port that is free. The WebDriver server cannot choose one itself and report it. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export async function startWebKit() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  server.unref();
  process.on("exit", () => server.kill());
  await eventually(() => fetch(`${url}/status`).then(({ ok }) => ok, String));
  const driver = await new Builder()
    .withCapabilities({ browserName: "MiniBrowser" })
    .usingServer(url)
    .build();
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
  };
}
