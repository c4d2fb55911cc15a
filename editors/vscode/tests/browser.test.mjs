// The packaged extension, installed in code-server and used through Chromium.
//
// It needs `npm run package` first, and on the PATH `antsc`, `chromium`, and `code-server` with its own Node.js.
// `PICTURE=../../docs/images/editor.png npm run test:browser` also takes the manual's picture.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import which from "which";

const SETTINGS = {
  "security.workspace.trust.enabled": false,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "workbench.enableExperiments": false,
  "chat.disableAIFeatures": true,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
  "terminal.integrated.gpuAcceleration": "off",
};
const ODD_NAME = "-odd $(touch made) ${workspaceFolder} 'é'.ant";

const scratch = mkdtempSync(join(tmpdir(), "antlang-"));
const folder = join(scratch, "colony");
let server, browser, page;

function configure(owner, settings) {
  mkdirSync(join(scratch, "data", owner), { recursive: true });
  writeFileSync(join(scratch, "data", owner, "settings.json"), JSON.stringify(settings));
}

async function startCodeServer() {
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  for (const kind of ["CONFIG", "DATA", "CACHE", "STATE"]) env[`XDG_${kind}_HOME`] = join(scratch, kind);
  const data = ["--user-data-dir", join(scratch, "data"), "--extensions-dir", join(scratch, "extensions")];
  execFileSync(
    "code-server",
    [...data, "--install-extension", join(import.meta.dirname, "../antlang.vsix")],
    { env },
  );
  const alone = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
  ];
  server = spawn("code-server", [...data, ...alone], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (url) return url[0];
  }
  throw new Error("code-server ended");
}

async function pick(text, shown) {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(text);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: shown }).first().click();
}

const command = (title) => pick(`>${title}`, title);
const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const code = (text) => page.locator(".editor-instance .view-line span span", { hasText: text }).first();
const colours = () =>
  page.evaluate(() => {
    const spans = [...globalThis.document.querySelectorAll(".editor-instance .view-line span span")];
    return Object.fromEntries(spans.map((span) => [span.textContent.trim(), span.className]));
  });

async function open(name, shown = name) {
  await pick(shown, name);
  await see(".tab.active", name);
}

before(async () => {
  mkdirSync(folder);
  configure("User", SETTINGS);
  // Extensions get the PATH of a login shell, and not ours.
  configure("Machine", {
    "antlang.path": which.sync("antsc"),
    "antlang.matchArguments": ["--rounds", "1000"],
  });
  copyFileSync(join(import.meta.dirname, "../../../examples/forager.ant"), join(folder, "forager.ant"));
  writeFileSync(join(folder, "tests.ant"), 'test "turns" { world "r0"; expect "r1" }');
  writeFileSync(join(folder, ODD_NAME), "loop{turn Left}");
  writeFileSync(
    join(folder, "main.rs"),
    "const A: Brain = ant! {repeat 2 {mark Left}};\nconst B: Brain = ant! { loop { drop } };\n",
  );
  const url = await startCodeServer();
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  browser = await chromium.launch({ executablePath: which.sync("chromium"), args });
  const context = await browser.newContext({ viewport: { width: 1100, height: 680 } });
  await context.route(
    (address) => address.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(`${url}/?folder=${encodeURIComponent(folder)}`);
  await see(".explorer-item", "forager.ant");
});

after(async () => {
  await browser?.close();
  if (server) process.kill(-server.pid);
  rmSync(scratch, { recursive: true, maxRetries: 10 });
});

test("a Rust file gets colours, errors, a format and a match", async () => {
  await open("main.rs");
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  await command("Ant: Format Macros");
  await see(".view-line", /ant!\s\{\srepeat\s2\s\{\smark\sLeft\s\}\s\};/);
  await code(/^drop$/).click();
  await command("Ant: Run Colony");
  await see(".xterm-rows", /draw/i);
  assert.match(readFileSync(join(folder, "main.rs"), "utf8"), /\{ mark Left \}/);

  // The server's colours, which would displace rust-analyzer's, are the same for all keywords.
  const { repeat, loop, mark } = await colours();
  assert.deepEqual([repeat === loop, repeat === mark], [true, false]);
});

test("a colony with an odd name is formatted, run and viewed", async () => {
  await open(ODD_NAME, "odd");
  await see(".codelens-decoration", /1\sof\s10,000\sstates/);
  await command("Format Document");
  await see(".view-line", /loop\s\{\sturn\sLeft\s\}/);
  await command("Ant: Run Colony");
  await see(".xterm-rows", /touch\smade.*draw/is);

  const opened = page.context().waitForEvent("page");
  await command("Ant: View Colony");
  const viewer = await opened;
  await viewer.locator("canvas").first().waitFor();
  await viewer.getByText("touch made").first().waitFor();
  await viewer.close();
  await command("Terminal: Kill All Terminals");
});

test("a colony gets costs, a hover and an error as it is typed", async () => {
  await command("View: Close All Editors");
  await open("forager.ant");
  await command("View: Toggle Primary Side Bar Visibility");
  await see(".codelens-decoration", /\d\sof\s10,000\sstates/);
  await code(/^lay_pointer$/).hover();
  await see(".monaco-hover", /Rounds: fewest/);
  if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE, animations: "disabled" });

  await code(/^to_home$/).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" turn Lfet;");
  await page.locator(".squiggly-error").first().waitFor({ state: "attached" });
});

test("a lens runs a test, and its failure is an error", async () => {
  await command("View: Close All Editors");
  await open("tests.ant");
  await page.locator(".codelens-decoration a", { hasText: /Run\stest/ }).click();
  await see(".codelens-decoration", /Failed/);
  await page.locator(".squiggly-error").first().waitFor({ state: "attached" });
});

test("a missing antsc is explained", async () => {
  configure("Machine", { "antlang.path": join(scratch, "nowhere") });
  await see(".notification-toast", /Cannot find the program .*nowhere.*cargo install/);
});
