// Keeps the round and the selected ant in the URL's fragment, so that bookmarks and the Back button work.

/** @typedef {{ round: number, ant: number | null }} Address */

/** Writes are delayed by this long, because browsers refuse more than about ten changes a second. */
const WRITE_DELAY_MILLISECONDS = 200;
/** Jumps of one kind that follow one another this closely share one entry in the browser's history. */
const MERGE_JUMPS_MILLISECONDS = 1000;

/** @returns {Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d{1,10}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null);
  return { round: number("round") ?? 0, ant: number("ant") };
}

/** @param {Address} address */
const toFragment = ({ round, ant }) => `#round=${round}${ant === null ? "" : `&ant=${ant}`}`;

/** The fragment that describes the page now. It may not have been written yet. */
let wanted = toFragment(readAddress());
/** The fragment that was last seen in, or written to, the address bar. */
let known = location.hash;
let timer = 0;
let lastJump = { kind: "", time: 0 };

/** Calls `go` after Back, Forward, or an edit in the address bar. @param {(address: Address) => void} go */
export function onAddressChange(go) {
  window.onhashchange = () => {
    known = location.hash;
    wanted = toFragment(readAddress());
    lastJump.kind = "";
    go(readAddress());
  };
}

/**
 * Updates the address bar.
 * @param {Address} address
 * @param {string} [jump] The kind of jump that led here. If it is given, Back undoes the jump.
 */
export function writeAddress(address, jump) {
  const hash = toFragment(address);
  if (hash === wanted) return;
  const continues = jump === lastJump.kind && performance.now() - lastJump.time < MERGE_JUMPS_MILLISECONDS;
  if (jump) lastJump = { kind: jump, time: performance.now() };
  if (jump && !continues) {
    flush();
    history.pushState(null, "", hash);
    known = hash;
  }
  wanted = hash;
  timer ||= window.setTimeout(flush, WRITE_DELAY_MILLISECONDS);
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  // If the fragment is not the known one, the user has just changed it, and a `hashchange` event will follow.
  if (location.hash !== known || wanted === known) return;
  history.replaceState(null, "", wanted);
  known = wanted;
}
