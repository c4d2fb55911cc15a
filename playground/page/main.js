// The page's entry point. It downloads the engine, forbids every further connection, and starts the playground.

import { start } from "./app.js";
import { element, make, messageOf } from "./dom.js";
import { fetchWorkerCode } from "./engine.js";

/** The query string of this script's address. It holds a hash of the build, and every file is fetched with it. */
const buildQuery = new URL(document.currentScript?.getAttribute("src") ?? "", location.href).search;

async function launch() {
  if (location.protocol === "file:")
    throw new Error("a browser runs it only from a web server, and not from the disk");
  const workerCode = await fetchWorkerCode(buildQuery);
  // A browser enforces this policy as well as the one in index.html, and no script can remove either.
  document.head.append(make("meta", { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" }));
  await start(workerCode, buildQuery);
  element("loading").remove();
}

launch().catch((error) => {
  element("loading").textContent = `The playground cannot start: ${messageOf(error)}.`;
});
