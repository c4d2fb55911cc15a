// Reads one ant's changes in order. The format is described in docs/recordings.md.

import { neighbour } from "../board/hex.js";

/** The action codes in the high four bits of a change's byte. A code below `MARKER` is a move. */
const MARKER = 6;
const PICK_UP = 12;
/** The low four bits count the idle rounds before a change. After this value, the remainder follows in LEB128. */
const LONG_PAUSE = 15;

/**
 * The state of an ant, and how far its changes have been read.
 * @typedef {object} Track
 * @property {number} colour
 * @property {number} x
 * @property {number} y
 * @property {number} direction The direction of the ant's last move.
 * @property {boolean} carrying
 * @property {number} round The last round that has been applied, including the rest after a move.
 * @property {number} offset The index of the ant's next change.
 * @property {number} end The index after the ant's last change.
 */
/**
 * @typedef {object} ChangeListener
 * @property {(ant: Track) => void} [moved]
 * @property {(ant: Track, marker: number) => void} [marked] The ant set or cleared the marker.
 * @property {(ant: Track, amount: number) => void} [foodChanged] The food on the ant's cell changed by `amount`.
 */

/**
 * Applies an ant's changes up to round `last`, and reports each to the listener.
 * @type {(ant: Track, last: number, recording: { changes: Uint8Array, rest: number }, listener: ChangeListener) => void}
 */
export function advance(ant, last, { changes, rest }, listener) {
  while (ant.offset < ant.end) {
    let offset = ant.offset;
    const action = changes[offset] >> 4;
    let pause = changes[offset++] & 15;
    for (let more = pause === LONG_PAUSE, weight = 1; more; weight *= 128) {
      pause += (changes[offset] & 127) * weight;
      more = changes[offset++] >= 128;
    }
    if (ant.round + pause >= last) return;
    ant.offset = offset;
    ant.round += pause + 1;
    if (action < MARKER) {
      ant.direction = (ant.direction + action) % 6;
      ({ x: ant.x, y: ant.y } = neighbour(ant, ant.direction));
      ant.round += rest;
      listener.moved?.(ant);
    } else if (action < PICK_UP) {
      listener.marked?.(ant, action - MARKER);
    } else {
      ant.carrying = action === PICK_UP;
      listener.foodChanged?.(ant, ant.carrying ? -1 : 1);
    }
  }
}
