// One ant's changes, read in order. The format is described in docs/recordings.md.

import { neighbour } from "../board/hex.js";

/** The high half of a change's byte. Below `MARKER` it is a move. */
const MARKER = 6;
const PICK_UP = 12;
/** In the low half: the rest of the pause follows. */
const LONG_PAUSE = 15;

/**
 * An ant, with its place in the changes.
 * @typedef {object} Track
 * @property {number} colour
 * @property {number} x
 * @property {number} y
 * @property {number} direction That of its last move.
 * @property {boolean} carrying
 * @property {number} round The last that its changes so far account for, with the rest after a move.
 * @property {number} at Its next byte.
 * @property {number} end
 */
/**
 * @typedef {object} Watcher
 * @property {(ant: Track) => void} [moved]
 * @property {(ant: Track, marker: number) => void} [marked] It set the marker, or cleared it.
 * @property {(ant: Track, amount: number) => void} [fed] The food on its cell grew by that.
 */

/**
 * Takes an ant through its changes, as far as a round.
 * @type {(ant: Track, last: number, tape: { changes: Uint8Array, rest: number }, watcher: Watcher) => void}
 */
export function advance(ant, last, { changes, rest }, watcher) {
  while (ant.at < ant.end) {
    let at = ant.at;
    const action = changes[at] >> 4;
    let pause = changes[at++] & 15;
    for (let more = pause === LONG_PAUSE, weight = 1; more; weight *= 128) {
      pause += (changes[at] & 127) * weight;
      more = changes[at++] >= 128;
    }
    if (ant.round + pause >= last) return;
    ant.at = at;
    ant.round += pause + 1;
    if (action < MARKER) {
      ant.direction = (ant.direction + action) % 6;
      ({ x: ant.x, y: ant.y } = neighbour(ant, ant.direction));
      ant.round += rest;
      watcher.moved?.(ant);
    } else if (action < PICK_UP) {
      watcher.marked?.(ant, action - MARKER);
    } else {
      ant.carrying = action === PICK_UP;
      watcher.fed?.(ant, ant.carrying ? -1 : 1);
    }
  }
}
