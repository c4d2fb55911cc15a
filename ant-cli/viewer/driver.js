// Starts `antsc view` and a headless Chromium, for the tests and the screenshot.
// ANTSC and CHROMIUM name the programs, if they are not the workspace's release build and `chromium` on PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ANTSC = resolve(process.env.ANTSC ?? `${import.meta.dirname}/../../target/release/antsc`);

/** @param {string[]} args @param {string} [cwd] */
export async function startViewer(args, cwd) {
  const server = spawn(ANTSC, ["view", ...args, "--port", "0", "--no-open"], { cwd });
  let errors = "";
  server.stderr.on("data", (text) => (errors += text));
  const closed = once(server, "close");
  for await (const url of createInterface(server.stdout)) return { url, stop: () => server.kill() };
  await closed;
  throw new Error(`antsc view ended:\n${errors}`);
}

export function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
