// Fetches the engine, forbids every further connection, and starts the playground.

import { start } from "./app.js";
import { element, make, messageOf } from "./dom.js";
import { fetchParts } from "./engine.js";

const stamp = new URL(document.currentScript?.getAttribute("src") ?? "", location.href).search;

async function launch() {
  if (location.protocol === "file:")
    throw new Error("a browser runs it only from a web server, and not from the disk");
  const parts = await fetchParts(stamp);
  // Policies add up, and none can be taken back.
  document.head.append(make("meta", { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" }));
  await start(parts, stamp);
  element("loading").remove();
}

launch().catch(
  (error) => (element("loading").textContent = `The playground cannot start: ${messageOf(error)}.`),
);
