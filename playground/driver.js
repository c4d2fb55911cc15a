// Serves the built playground as a plain file host would, for the tests, the benchmark and the screenshot.
// The variable PLAYGROUND gives the site's folder, if that is not `target/playground`.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export { ANTSC, BROWSER, startBrowser } from "antsc-viewer/testing/driver";

export const ROOT = resolve(import.meta.dirname, "..");
export const SITE = resolve(process.env.PLAYGROUND ?? join(ROOT, "target/playground"));

/** The site is served from an awkward path, to show that it works at any path. */
const URL_PATH = "/~teacher/course 1/ants/";
/** `.wasm` is left out on purpose, because some hosts do not know its type. */
const CONTENT_TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
  [".txt", "text/plain"],
]);

/** Starts the server. Returns the site's address, and a list that receives the method and path of every request. */
export async function startServer() {
  const files = new Map(readdirSync(SITE).map((name) => [URL_PATH + name, readFileSync(join(SITE, name))]));
  /** @type {string[]} */
  const requests = [];
  const server = createServer(({ method, url = "" }, response) => {
    const path = decodeURI(url.split("?")[0]).replace(/\/$/, "/index.html");
    requests.push(`${method} ${path.replace(URL_PATH, "")}`);
    response.writeHead(files.has(path) ? 200 : 404, {
      "Content-Type": CONTENT_TYPES.get(extname(path)) ?? "application/octet-stream",
    });
    response.end(files.get(path));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: encodeURI(`http://127.0.0.1:${port}${URL_PATH}`), requests };
}
