// Keeps the round and the selected ant in the URL's fragment, so that bookmarks and the Back button work.

/** @typedef {{ round: number, ant: number | null }} Address */
import { counted, grouped, parseWhole } from "./dom.js";

/** Writes are delayed by this long, because browsers refuse more than about ten changes a second. */
const WRITE_DELAY_MILLISECONDS = 200;
/** Jumps of one kind that follow one another this closely share one entry in the browser's history. */
const MERGE_JUMPS_MILLISECONDS = 1000;

const addressFields = () => new URLSearchParams(location.hash.slice(1));

/** @returns {Address} */
export function readAddress() {
  /** @param {string} name */
  const number = (name) => parseWhole(addressFields().get(name)?.trim() ?? "");
  return { round: number("round") ?? 0, ant: number("ant") };
}

/**
 * Returns a sentence for each part of the address that cannot be followed in a match of this size.
 * @type {(rounds: number, ants: number) => string[]}
 */
export function addressProblems(rounds, ants) {
  return [...addressFields()].flatMap(([name, text]) => {
    const number = parseWhole(text.trim());
    if (name !== "round" && name !== "ant") return `The address can have round= and ant=, but not “${name}”.`;
    if (number === null) return `The address needs a whole number after ${name}=, and not “${text}”.`;
    if (name === "round" && number > rounds) return `The match ends at round ${grouped(rounds)}.`;
    if (name === "ant" && number >= ants) return noSuchAnt(number, ants);
    return [];
  });
}

/** @type {(ant: number, ants: number) => string} */
export const noSuchAnt = (ant, ants) =>
  `There is no ant ${ant}. The match has ${counted(ants, "ant")}, numbered from 0.`;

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
