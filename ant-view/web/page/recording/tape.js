// A recording, which can be wound to any round. It applies changes, and knows nothing of why they happened.

/** @import { RecordingHeader } from "../wire.js" */
/** @import { Track, Watcher } from "./track.js" */
/** @typedef {{ round: number, ants: Track[], food: Int32Array, markers: Uint8Array[] }} Scene */
import { advance } from "./track.js";

const FORMAT = 1;
/** The most scenes that are kept to wind from, and the most cells and ants in them all. */
const CHECKPOINTS = 100;
const CHECKPOINT_CELLS = 8_000_000;
const CHECKPOINT_ANTS = 500_000;

/** @param {string} base64 */
export async function readTape(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const lineEnd = bytes.indexOf(10);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
  if (header.format !== FORMAT) throw new Error(`its format is ${header.format}, and not ${FORMAT}`);
  return new Tape(header, bytes.subarray(lineEnd + 1));
}

export class Tape {
  /** One every `#stride` rounds, as far as it has been wound. @type {Scene[]} */
  #checkpoints;
  #stride;
  #current;

  /** @param {RecordingHeader} header @param {Uint8Array} changes */
  constructor(header, changes) {
    this.header = header;
    this.changes = changes;
    this.rest = header.rest;
    const { terrain } = header.world;
    let end = 0;
    const ants = header.ants.map(({ colour, x, y, bytes }) => {
      end += bytes;
      return { colour, x, y, direction: 0, carrying: false, round: 0, at: end - bytes, end };
    });
    const food = Int32Array.from(terrain, (symbol) => Number(symbol) || 0);
    this.#checkpoints = [{ round: 0, ants, food, markers: [0, 1].map(() => new Uint8Array(food.length)) }];
    this.#current = copy(this.#checkpoints[0]);
    const count = Math.min(CHECKPOINTS, CHECKPOINT_CELLS / food.length, CHECKPOINT_ANTS / ants.length);
    this.#stride = Math.ceil((header.rounds + 1) / count);
  }

  /** The world after a round. It holds only until the next call. @param {number} round */
  seek(round) {
    const checkpoint = this.#checkpointBefore(round);
    if (this.#current.round > round || this.#current.round < checkpoint.round)
      this.#current = copy(checkpoint);
    this.#wind(this.#current, round);
    return this.#current;
  }

  /**
   * Shows what one ant does after round `from`, and returns where it was then.
   * @type {(id: number, from: number, to: number, watcher: Watcher) => Track}
   */
  watch(id, from, to, watcher) {
    const ant = { ...this.#checkpointBefore(from).ants[id] };
    advance(ant, from, this, {});
    advance({ ...ant }, to, this, watcher);
    return ant;
  }

  /** @param {{ x: number, y: number }} cell */
  index({ x, y }) {
    return y * this.header.world.width + x;
  }

  /** @param {number} round */
  #checkpointBefore(round) {
    const wanted = Math.floor(round / this.#stride);
    for (let next = this.#checkpoints.length; next <= wanted; next++) {
      this.#checkpoints.push(copy(this.#checkpoints[next - 1]));
      this.#wind(this.#checkpoints[next], next * this.#stride);
    }
    return this.#checkpoints[wanted];
  }

  /** Changes add food and flip markers, so their order makes no difference. @param {Scene} scene @param {number} last */
  #wind(scene, last) {
    const { ants, food, markers } = scene;
    /** @type {Watcher} */
    const watcher = {
      marked: (ant, marker) => (markers[ant.colour][this.index(ant)] ^= 1 << marker),
      fed: (ant, amount) => (food[this.index(ant)] += amount),
    };
    for (const ant of ants) advance(ant, last, this, watcher);
    for (const death of this.header.deaths) {
      if (death.round > scene.round && death.round <= last)
        food[this.index(death)] += this.header.ants[death.ant].remains;
    }
    scene.round = last;
  }
}

/** @type {(scene: Scene) => Scene} */
const copy = ({ round, ants, food, markers }) => ({
  round,
  ants: ants.map((ant) => ({ ...ant })),
  food: food.slice(),
  markers: markers.map((bits) => bits.slice()),
});
