// Controls playback: holds the current round and the selected ant, and fetches the frames that show them.

/** @import { Feed } from "./feed.js" */
/** @import { Frame, Hit, BreakConditions } from "./wire.js" */
/**
 * @typedef {object} Callbacks
 * @property {(jump?: string) => void} changed Called when the round, the ant or `playing` has changed.
 * @property {(frame: Frame) => void} show
 * @property {(hit: Hit) => void} stopped
 * @property {(error: unknown) => void} failed
 * @property {() => BreakConditions | null} breakConditions Returns the breakpoints that pause playback.
 * @property {() => number} speed Returns the speed in rounds a second.
 */
import { clamp } from "./dom.js";

/** Limits the time that one animation frame covers, so that playback does not jump when a hidden tab returns. */
const MAX_FRAME_SECONDS = 0.25;

export class Player {
  /** The round that was asked for. A long match may not have been played that far yet. */
  requestedRound = 0;
  /** @type {number | null} */
  ant = null;
  #match = { rounds: 0, planned: 0 };
  /** The breakpoint hit that playback is paused at. The same round may have later hits. @type {Hit | null} */
  #hit = null;
  /**
   * Identifies the running playback loop, so that an older loop can tell that it must end.
   * @type {symbol | null}
   */
  #playback = null;
  /** Whether playback was stopped by a failure of the feed, and should resume when the feed is back. */
  #interrupted = false;
  /** Steps are queued, because each starts where the one before ends. Any other command replaces the queue. */
  #queue = { last: Promise.resolve() };
  /** Whether the round or the ant has changed since the last frame was requested. */
  #stale = false;
  #fetching = false;
  #feed;
  #callbacks;

  /** @param {Feed} feed @param {Callbacks} callbacks */
  constructor(feed, callbacks) {
    this.#feed = feed;
    this.#callbacks = callbacks;
  }

  get round() {
    return Math.min(this.requestedRound, this.#match.rounds);
  }

  /** The breakpoints that playback is paused at. */
  get linesHit() {
    return this.#hit?.lines ?? [];
  }

  get playing() {
    return this.#playback !== null;
  }

  /** @param {{ rounds: number, planned: number }} match */
  load(match) {
    this.#match = match;
    this.requestedRound = Math.min(this.requestedRound, match.planned);
    // An edit may have moved the lines.
    this.#hit = this.#hit?.round === this.round ? { ...this.#hit, lines: [] } : null;
    this.#changed();
  }

  /**
   * Goes to a round, and pauses.
   * @param {number} round
   * @param {{ jump?: string, ant?: number | null }} how
   */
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
        if (hit?.died) this.#callbacks.stopped(hit);
      },
    );
  }

  /**
   * Goes to the next breakpoint hit, or the previous one. Calls `missed` if there is none.
   * @param {BreakConditions} stops
   * @param {boolean} backward
   * @param {() => void} missed
   */
  runTo(stops, backward, missed) {
    this.#enqueue(
      () => this.#search(stops, backward ? 0 : this.#match.rounds, backward),
      (hit) => {
        if (!hit) return missed();
        this.#stopAt(hit, "breakpoint");
        this.#callbacks.stopped(hit);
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
    this.#playback = null;
    this.#callbacks.changed();
    this.#callbacks.failed(error);
  }

  /** Continues after a failure of the feed, and plays again if the failure stopped playback. */
  resume() {
    if (this.#interrupted) this.togglePlay();
    else this.#changed();
  }

  #pause() {
    this.#playback = null;
    this.#interrupted = false;
  }

  #abandonQueue() {
    this.#queue = { last: Promise.resolve() };
  }

  /**
   * Pauses, and queues a request. Its answer goes to `act`, unless the queue has been abandoned by then.
   * @template T
   * @param {() => Promise<T>} ask
   * @param {(answer: T) => void} act
   */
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

  /**
   * @param {number} round
   * @param {string} [jump]
   * @param {Hit | null} [hit]
   */
  #goTo(round, jump, hit = null) {
    this.requestedRound = clamp(round, 0, this.#match.planned);
    this.#hit = hit;
    return this.#changed(jump);
  }

  /** @param {Hit} hit @param {string} [jump] */
  #stopAt(hit, jump) {
    this.#pause();
    this.ant = hit.ant;
    this.#goTo(hit.round, jump, hit);
  }

  /** @param {BreakConditions} stops @param {number} to @param {boolean} backward */
  #search(stops, to, backward) {
    return this.#feed.search({ round: this.round, hit: this.#hit, to, backward, stops });
  }

  async #play() {
    const playback = Symbol();
    this.#playback = playback;
    this.#interrupted = false;
    if (this.round === this.#match.planned) this.#goTo(0);
    // At a low speed, a fraction of a round is carried over from one animation frame to the next.
    let roundsDue = 0;
    let previousTime = await nextAnimationFrame();
    while (playback === this.#playback) {
      const whole = Math.floor(roundsDue);
      if (whole > 0) await this.#advance(whole, playback);
      const now = await nextAnimationFrame();
      roundsDue += Math.min((now - previousTime) / 1000, MAX_FRAME_SECONDS) * this.#callbacks.speed() - whole;
      previousTime = now;
    }
  }

  /** @param {number} rounds @param {symbol} playback */
  async #advance(rounds, playback) {
    const to = Math.min(this.round + rounds, this.#match.rounds);
    const stops = this.#callbacks.breakConditions();
    const hit = stops && (await this.#search(stops, to, false));
    if (playback !== this.#playback) return;
    if (hit) {
      this.#stopAt(hit);
      return this.#callbacks.stopped(hit);
    }
    if (to === this.#match.planned) this.#pause();
    await this.#goTo(to);
  }

  /**
   * Fetches and shows the current frame. At most one request is in flight, however fast the round changes.
   * @param {string} [jump]
   */
  async #changed(jump) {
    this.#callbacks.changed(jump);
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const frame = await this.#feed.frame(this.round, this.ant).catch((error) => this.interrupt(error));
        if (frame) this.#callbacks.show(frame);
      }
    } finally {
      this.#fetching = false;
    }
  }
}

/** @returns {Promise<number>} */
const nextAnimationFrame = () => new Promise(requestAnimationFrame);
