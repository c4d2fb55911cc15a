// Serves the built playground as a plain file host would, for the tests, the benchmark and the screenshot.
// PLAYGROUND names its folder, if that is not `target/playground`.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export { ANTSC, BROWSER, startBrowser } from "antsc-viewer/testing/driver";

export const ROOT = resolve(import.meta.dirname, "..");
export const SITE = resolve(process.env.PLAYGROUND ?? join(ROOT, "target/playground"));

const FOLDER = "/~teacher/course 1/ants/";
/** It does not know `.wasm`, as some hosts do not. */
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
  [".txt", "text/plain"],
]);

/** `requests` lists all that it has been asked for. */
export async function startHost() {
  const files = new Map(readdirSync(SITE).map((name) => [FOLDER + name, readFileSync(join(SITE, name))]));
  /** @type {string[]} */
  const requests = [];
  const server = createServer(({ method, url = "" }, response) => {
    const path = decodeURI(url.split("?")[0]).replace(/\/$/, "/index.html");
    requests.push(`${method} ${path.replace(FOLDER, "")}`);
    response.writeHead(files.has(path) ? 200 : 404, {
      "Content-Type": TYPES.get(extname(path)) ?? "application/octet-stream",
    });
    response.end(files.get(path));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: encodeURI(`http://127.0.0.1:${port}${FOLDER}`), requests };
}
