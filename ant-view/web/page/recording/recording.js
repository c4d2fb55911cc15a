// Decodes a recording, and rebuilds the world at any round by applying its changes. It needs no rules of the game.

/** @import { RecordingHeader } from "../wire.js" */
/** @import { Track, ChangeListener } from "./track.js" */
/** @typedef {{ round: number, ants: Track[], food: Int32Array, markers: Uint8Array[] }} Snapshot */
import { advance } from "./track.js";

const FORMAT = 1;
/** The limits on the number of checkpoints, and on the total of cells and of ants in them. */
const MAX_CHECKPOINTS = 100;
const MAX_CHECKPOINT_CELLS = 8_000_000;
const MAX_CHECKPOINT_ANTS = 500_000;

/** @param {string} base64 */
export async function readRecording(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const lineEnd = bytes.indexOf("\n".charCodeAt(0));
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
  if (header.format !== FORMAT) throw new Error(`its format is ${header.format}, and not ${FORMAT}`);
  return new Recording(header, bytes.subarray(lineEnd + 1));
}

export class Recording {
  /** A snapshot for every `#stride` rounds, as far as the recording has been read. @type {Snapshot[]} */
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
      return { colour, x, y, direction: 0, carrying: false, round: 0, offset: end - bytes, end };
    });
    const food = Int32Array.from(terrain, (symbol) => Number(symbol) || 0);
    this.#checkpoints = [{ round: 0, ants, food, markers: [0, 1].map(() => new Uint8Array(food.length)) }];
    this.#current = copy(this.#checkpoints[0]);
    const count = Math.min(
      MAX_CHECKPOINTS,
      MAX_CHECKPOINT_CELLS / food.length,
      MAX_CHECKPOINT_ANTS / ants.length,
    );
    this.#stride = Math.ceil((header.rounds + 1) / count);
  }

  /** Returns the world after a round. The result is valid only until the next call. @param {number} round */
  seek(round) {
    const checkpoint = this.#checkpointBefore(round);
    if (this.#current.round > round || this.#current.round < checkpoint.round)
      this.#current = copy(checkpoint);
    this.#applyChanges(this.#current, round);
    return this.#current;
  }

  /**
   * Reports one ant's changes after round `from`, up to round `to`. Returns the ant as it was at `from`.
   * @type {(id: number, from: number, to: number, listener: ChangeListener) => Track}
   */
  replayAnt(id, from, to, listener) {
    const ant = { ...this.#checkpointBefore(from).ants[id] };
    advance(ant, from, this, {});
    advance({ ...ant }, to, this, listener);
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
      this.#applyChanges(this.#checkpoints[next], next * this.#stride);
    }
    return this.#checkpoints[wanted];
  }

  /**
   * Brings a snapshot forward to round `last`, one ant at a time. The order of the changes makes no difference,
   * because each either adds an amount of food or flips a marker.
   * @param {Snapshot} snapshot
   * @param {number} last
   */
  #applyChanges(snapshot, last) {
    const { ants, food, markers } = snapshot;
    /** @type {ChangeListener} */
    const listener = {
      marked: (ant, marker) => (markers[ant.colour][this.index(ant)] ^= 1 << marker),
      foodChanged: (ant, amount) => (food[this.index(ant)] += amount),
    };
    for (const ant of ants) advance(ant, last, this, listener);
    for (const death of this.header.deaths) {
      if (death.round > snapshot.round && death.round <= last)
        food[this.index(death)] += this.header.ants[death.ant].remains;
    }
    snapshot.round = last;
  }
}

/** @type {(snapshot: Snapshot) => Snapshot} */
const copy = ({ round, ants, food, markers }) => ({
  round,
  ants: ants.map((ant) => ({ ...ant })),
  food: food.slice(),
  markers: markers.map((bits) => bits.slice()),
});
