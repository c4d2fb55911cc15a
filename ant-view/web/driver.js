// Starts `antsc view` and a headless browser, for the tests and the screenshot.
// Environment variables: ANTSC is the path of the program, by default the workspace's release build. VIEWER_BROWSER
// is `chromium` or `firefox`. CHROMIUM and FIREFOX are the browsers' paths, if they are not on PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { launch } from "puppeteer-core";

export const ANTSC = resolve(process.env.ANTSC ?? `${import.meta.dirname}/../../target/release/antsc`);
export const BROWSER = process.env.VIEWER_BROWSER ?? "chromium";

/** @param {string[]} args @param {import("node:child_process").SpawnOptionsWithoutStdio} [options] */
export async function startViewer(args, options) {
  const server = spawn(ANTSC, ["view", ...args, "--no-open"], options);
  let errors = "";
  server.stderr.on("data", (text) => (errors += text));
  const closed = once(server, "close");
  const stop = async () => {
    server.kill();
    await closed;
  };
  for await (const url of createInterface(server.stdout)) return { url, stop };
  await closed;
  throw new Error(`antsc view ended:\n${errors}`);
}

/** Starts a headless browser with DNS turned off, so that it cannot contact its maker's servers. */
export function startBrowser() {
  if (BROWSER === "firefox") {
    return launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
      extraPrefsFirefox: {
        "app.update.enabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "toolkit.telemetry.enabled": false,
      },
    });
  }
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
  ];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

/** @param {string[]} names */
function onPath(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}
