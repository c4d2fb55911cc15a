// The feed of `antsc view`. Its addresses are relative, so they hold the page's secret.

/** @import { Feed } from "./feed.js" */

/** @type {Feed} */
export const server = {
  hasSources: true,
  async status(known) {
    // A browser has six connections for a server, and this request holds one until something changes.
    while (known && document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    return post("status", known);
  },
  match: () => ask("match"),
  frame: (round, ant) => ask(`frame?round=${round}${ant === null ? "" : `&ant=${ant}`}`),
  charts: (window) => post("charts", window),
  heat: (request) => post("heat", request),
  step: (request) => post("step", request),
  search: (request) => post("search", request),
  follow: (edit) => post("follow", edit),
};

/** @type {<T>(path: string, options?: RequestInit) => Promise<T>} */
async function ask(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {<T>(path: string, body: unknown) => Promise<T>} */
const post = (path, body) =>
  ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
