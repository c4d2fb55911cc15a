// Time: which round and ant are wanted, and the requests that bring them.

/** @import { Feed } from "./feed.js" */
/** @import { Frame, Hit, Stops } from "./wire.js" */
/**
 * @typedef {object} Host
 * @property {(jump?: string) => void} changed The round, the ant or `playing` is another.
 * @property {(frame: Frame) => void} show
 * @property {(hit: Hit) => void} stopped
 * @property {(error: unknown) => void} failed
 * @property {() => Stops | null} stops What stops play.
 * @property {() => number} speed In rounds a second.
 */
import { clamp } from "./dom.js";

/** The most playing time that one frame covers, so that a hidden tab comes back where it was. */
const MAX_FRAME_SECONDS = 0.25;

export class Player {
  /** The round that was asked for. A long match may not have got there yet. */
  wanted = 0;
  /** @type {number | null} */
  ant = null;
  #match = { rounds: 0, planned: 0 };
  /** The stop that it is at, after which the same round may have more. @type {Hit | null} */
  #hit = null;
  /** Stands for one spell of play. @type {symbol | null} */
  #spell = null;
  #interrupted = false;
  /** Moves that start from wherever the one before ends. Another kind of order abandons them. */
  #queue = { last: Promise.resolve() };
  #stale = false;
  #fetching = false;
  #feed;
  #host;

  /** @param {Feed} feed @param {Host} host */
  constructor(feed, host) {
    this.#feed = feed;
    this.#host = host;
  }

  get round() {
    return Math.min(this.wanted, this.#match.rounds);
  }

  get playing() {
    return this.#spell !== null;
  }

  /** @param {{ rounds: number, planned: number }} match */
  load(match) {
    this.#match = match;
    this.wanted = Math.min(this.wanted, match.planned);
    if (this.#hit?.round !== this.round) this.#hit = null;
    this.#changed();
  }

  /** Goes to a round, and pauses. @param {number} round @param {{ jump?: string, ant?: number | null }} how */
  seek(round, { jump, ant = this.ant } = {}) {
    this.#abandonQueue();
    this.#pause();
    this.ant = ant;
    this.#goTo(round, jump);
  }

  /** @param {number | null} ant */
  select(ant) {
    this.#abandonQueue();
    this.ant = ant;
    this.#changed();
  }

  /** @param {number} rounds */
  stepRounds(rounds) {
    this.#enqueue(
      async () => this.round + rounds,
      (round) => this.#goTo(Math.min(round, this.#match.rounds)),
    );
  }

  /** Goes to the selected ant's next instruction, or its previous one. @param {boolean} backward */
  stepAnt(backward) {
    this.#enqueue(
      async () =>
        this.ant === null ? null : this.#feed.step({ ant: this.ant, round: this.round, backward }),
      (hit) => {
        if (hit) this.#stopAt(hit);
        if (hit?.died) this.#host.stopped(hit);
      },
    );
  }

  /** @param {Stops} stops @param {boolean} backward @param {() => void} missed */
  runTo(stops, backward, missed) {
    this.#enqueue(
      () => this.#search(stops, backward ? 0 : this.#match.rounds, backward),
      (hit) => {
        if (!hit) return missed();
        this.#stopAt(hit, "breakpoint");
        this.#host.stopped(hit);
      },
    );
  }

  togglePlay() {
    this.#abandonQueue();
    if (this.playing) this.#pause();
    else this.#play().catch((error) => this.interrupt(error));
    this.#changed();
  }

  /** Pauses because the feed has failed. @param {unknown} error */
  interrupt(error) {
    this.#interrupted ||= this.playing;
    this.#spell = null;
    this.#host.changed();
    this.#host.failed(error);
  }

  /** Goes on as it was before the feed failed. */
  resume() {
    if (this.#interrupted) this.togglePlay();
    else this.#changed();
  }

  #pause() {
    this.#spell = null;
    this.#interrupted = false;
  }

  #abandonQueue() {
    this.#queue = { last: Promise.resolve() };
  }

  /** @template T @param {() => Promise<T>} ask @param {(answer: T) => void} act */
  #enqueue(ask, act) {
    if (this.playing) this.togglePlay();
    this.#interrupted = false;
    const queue = this.#queue;
    const move = async () => {
      if (queue !== this.#queue) return;
      const answer = await ask();
      if (queue === this.#queue) act(answer);
    };
    queue.last = queue.last.then(move).catch((error) => this.interrupt(error));
  }

  /** @param {number} round @param {string} [jump] */
  #goTo(round, jump) {
    this.wanted = clamp(round, 0, this.#match.planned);
    this.#hit = null;
    return this.#changed(jump);
  }

  /** @param {Hit} hit @param {string} [jump] */
  #stopAt(hit, jump) {
    this.#pause();
    this.ant = hit.ant;
    this.#goTo(hit.round, jump);
    this.#hit = hit;
  }

  /** @param {Stops} stops @param {number} to @param {boolean} backward */
  #search(stops, to, backward) {
    return this.#feed.search({ round: this.round, hit: this.#hit, to, backward, stops });
  }

  async #play() {
    const spell = (this.#spell = Symbol());
    this.#interrupted = false;
    if (this.round === this.#match.planned) this.#goTo(0);
    let due = 0;
    for (let then = await nextFrame(); spell === this.#spell;) {
      const whole = Math.floor(due);
      if (whole > 0) await this.#advance(whole, spell);
      const now = await nextFrame();
      due += Math.min((now - then) / 1000, MAX_FRAME_SECONDS) * this.#host.speed() - whole;
      then = now;
    }
  }

  /** @param {number} rounds @param {symbol} spell */
  async #advance(rounds, spell) {
    const to = Math.min(this.round + rounds, this.#match.rounds);
    const stops = this.#host.stops();
    const hit = stops && (await this.#search(stops, to, false));
    if (spell !== this.#spell) return;
    if (hit) {
      this.#stopAt(hit);
      return this.#host.stopped(hit);
    }
    if (to === this.#match.planned) this.#pause();
    await this.#goTo(to);
  }

  /** Shows the wanted round. However fast the wishes come, one request is out at a time. @param {string} [jump] */
  async #changed(jump) {
    this.#host.changed(jump);
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const frame = await this.#feed.frame(this.round, this.ant).catch((error) => this.interrupt(error));
        if (frame) this.#host.show(frame);
      }
    } finally {
      this.#fetching = false;
    }
  }
}

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);
