// The part of the URL after `#`: the round and the ant, so that a moment can be bookmarked.

/** @typedef {{ round: number, ant: number | null }} Address */

/** @returns {Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d{1,9}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  return { round: number("round") ?? 0, ant: number("ant") };
}

let timer = 0;

/** Waits for a lull, as browsers refuse a quick run of changes. @param {Address} address */
export function writeAddress({ round, ant }) {
  const before = location.hash;
  const hash = `#round=${round}${ant === null ? "" : `&ant=${ant}`}`;
  clearTimeout(timer);
  timer = window.setTimeout(() => location.hash === before && history.replaceState(null, "", hash), 150);
}
