// The `Feed` that talks to the server of `antsc view`. Its URLs are relative, so they include the page's secret.

/** @import { Feed } from "./feed.js" */

/** @type {Feed} */
export const server = {
  hasSources: true,
  async status(known) {
    // A browser opens at most six connections to a server, and this long poll occupies one, so a hidden tab waits.
    while (known && document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    return post("status", known);
  },
  match: () => fetchJson("match"),
  frame: (round, ant) => fetchJson(`frame?round=${round}${ant === null ? "" : `&ant=${ant}`}`),
  charts: (window) => post("charts", window),
  heat: (request) => post("heat", request),
  profile: () => post("profile", null),
  step: (request) => post("step", request),
  search: (request) => post("search", request),
  follow: (edit) => post("follow", edit),
};

/** @type {<T>(path: string, options?: RequestInit) => Promise<T>} */
async function fetchJson(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {<T>(path: string, body: unknown) => Promise<T>} */
const post = (path, body) =>
  fetchJson(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
