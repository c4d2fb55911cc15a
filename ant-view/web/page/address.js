// The part of the URL after `#`: the round and the ant, so that a moment can be bookmarked and gone back to.

/** @typedef {{ round: number, ant: number | null }} Address */

/** Browsers refuse more than about ten changes a second. */
const PAUSE_MILLISECONDS = 200;
/** Jumps of one kind that follow one another this closely are one step in the history. */
const RUN_MILLISECONDS = 1000;

/** @returns {Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d{1,10}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  return { round: number("round") ?? 0, ant: number("ant") };
}

/** @param {Address} address */
const spell = ({ round, ant }) => `#round=${round}${ant === null ? "" : `&ant=${ant}`}`;

/** The address that the page is at, and the one that it last saw in the browser's bar. */
let wanted = spell(readAddress());
let known = location.hash;
let timer = 0;
let lastJump = { kind: "", time: 0 };

/** Calls back after Back, Forward, or a change by hand. @param {(address: Address) => void} go */
export function onAddress(go) {
  window.onhashchange = () => {
    known = location.hash;
    wanted = spell(readAddress());
    lastJump.kind = "";
    go(readAddress());
  };
}

/** @param {Address} address @param {string} [jump] The kind of jump that led there, which Back will undo. */
export function writeAddress(address, jump) {
  const hash = spell(address);
  if (hash === wanted) return;
  const continues = jump === lastJump.kind && performance.now() - lastJump.time < RUN_MILLISECONDS;
  if (jump) lastJump = { kind: jump, time: performance.now() };
  if (jump && !continues) {
    flush();
    history.pushState(null, "", hash);
    known = hash;
  }
  wanted = hash;
  timer ||= window.setTimeout(flush, PAUSE_MILLISECONDS);
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  // Otherwise the user has just gone elsewhere, and `hashchange` is on its way.
  if (location.hash !== known || wanted === known) return;
  history.replaceState(null, "", wanted);
  known = wanted;
}
