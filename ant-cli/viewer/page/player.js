// Time: which round and ant are wanted, and the requests that bring them.

/** @import { Frame, Hit, Stops } from "./api.js" */
/**
 * @typedef {object} Host
 * @property {(frame: Frame) => void} show
 * @property {(hit: Hit) => void} stopped
 * @property {(ant: number | null) => Stops | null} stops
 * @property {() => number} speed In rounds a second.
 */
import { fetchFrame, search } from "./api.js";
import { clamp } from "./dom.js";

/** The most playing time that one frame covers, so that a hidden tab comes back where it was. */
const MAX_FRAME_SECONDS = 0.25;

export class Player {
  round = 0;
  rounds = 0;
  /** @type {number | null} */
  ant = null;
  playing = false;
  /** Counts the user's orders, so that an answer to an earlier one is dropped. */
  #orders = 0;
  #stale = false;
  #fetching = false;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** Goes to a round, and pauses. @param {number} round */
  seek(round) {
    this.#orders++;
    this.playing = false;
    this.round = clamp(Math.round(round) || 0, 0, this.rounds);
    return this.refresh();
  }

  /** @param {number | null} ant */
  select(ant) {
    this.ant = ant;
    return this.refresh();
  }

  /** Goes to the nearest stop toward a round, and says whether there was one. @param {number} to @param {Stops} stops */
  async runTo(to, stops) {
    const order = this.#orders;
    const hit = await search(this.round, to, stops);
    if (hit && order === this.#orders) {
      this.ant = hit.ant;
      if (!stops.steps || hit.died) this.#host.stopped(hit);
      await this.seek(hit.round);
    }
    return hit !== null;
  }

  async togglePlay() {
    if (this.playing) return this.seek(this.round);
    if (this.round === this.rounds) this.round = 0;
    this.playing = true;
    const order = ++this.#orders;
    let due = 0;
    let then = await nextFrame();
    while (order === this.#orders) {
      const whole = Math.floor(due);
      if (whole > 0) await this.#advance(whole, order);
      const now = await nextFrame();
      due += Math.min((now - then) / 1000, MAX_FRAME_SECONDS) * this.#host.speed() - whole;
      then = now;
    }
  }

  /** Shows the wanted round. However fast the wishes come, one request is out at a time. */
  async refresh() {
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        this.#host.show(await fetchFrame(this.round, this.ant));
      }
    } finally {
      this.#fetching = false;
    }
  }

  /** @param {number} rounds @param {number} order */
  async #advance(rounds, order) {
    const to = Math.min(this.round + rounds, this.rounds);
    const stops = this.#host.stops(this.ant);
    if (stops) await this.runTo(to, stops);
    if (order !== this.#orders) return;
    this.round = to;
    await (to === this.rounds ? this.seek(to) : this.refresh());
  }
}

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);
