// The colony that is being edited. An example or a link is never changed: the first edit makes a copy to keep.

/** @import { Choice } from "../dom.js" */
/** @import { Colony } from "../protocol.js" */
/** @import { Kept, Shelf } from "./shelf.js" */
/**
 * @typedef {object} Host
 * @property {() => void} opened It is another colony.
 * @property {() => void} changed Its files or its name are others, here or in another tab.
 * @property {() => void} listed The list of colonies is another.
 * @property {(text: string) => void} tell
 */
import { recall, remember } from "./shelf.js";

const STARTER = `step:${EXAMPLES.starter}`;

export class Desk {
  /** `own:ID`, `step:N`, `builtin:NAME` or `link`. */
  key = STARTER;
  /** @type {Colony | Kept} */
  colony = EXAMPLES.steps[EXAMPLES.starter];
  /** @type {Colony | null} */
  #linked = null;
  #shelf;
  #host;

  /** @param {Shelf} shelf @param {Host} host */
  constructor(shelf, host) {
    this.#shelf = shelf;
    this.#host = host;
    shelf.watch(() => this.#follow());
  }

  get isOwn() {
    return "id" in this.colony;
  }

  /** @returns {Record<"own" | "linked" | "steps" | "builtin", Choice[]>} */
  choices() {
    const own = this.#shelf.list();
    // Another tab may have deleted it. The next edit stores it again.
    if ("id" in this.colony && !this.find(this.key)) own.push(this.colony);
    return {
      own: own.map(({ id, name }) => [`own:${id}`, name]),
      linked: this.#linked ? [["link", this.#linked.name]] : [],
      steps: EXAMPLES.steps.map(({ name }, index) => [`step:${index}`, `${index + 1}. ${name}`]),
      builtin: EXAMPLES.opponents.map(({ name }) => [`builtin:${name}`, name]),
    };
  }

  /** @type {(key: string) => Colony | null} */
  find(key) {
    const [kind, which] = key.split(":");
    if (kind === "own") return this.#shelf.get(which);
    if (kind === "step") return EXAMPLES.steps.find((_, index) => String(index) === which) ?? null;
    if (kind === "builtin") return EXAMPLES.opponents.find(({ name }) => name === which) ?? null;
    return kind === "link" ? this.#linked : null;
  }

  /** Opens what was open last. */
  resume() {
    const keys = [String(recall("open")), ...this.#shelf.list().map(({ id }) => `own:${id}`)];
    this.open(keys.find((key) => this.find(key)) ?? STARTER);
  }

  /** @param {string} key */
  open(key) {
    const colony = this.find(key);
    if (!colony) return;
    this.#take(key, colony);
    this.#host.opened();
  }

  /** @param {Colony} colony */
  openLinked(colony) {
    this.#linked = colony;
    this.open("link");
  }

  /** @param {Colony} colony */
  create(colony) {
    this.open(`own:${this.#shelf.add(colony).id}`);
  }

  /** @param {Partial<Colony>} change */
  edit(change) {
    const [before, edited] = [this.colony, { ...this.colony, ...change }];
    const kept = "id" in edited ? this.#shelf.update(/** @type {Kept} */ (edited)) : this.#shelf.add(edited);
    if (this.key === `own:${kept.id}`) {
      this.colony = kept;
      if (kept.name !== before.name) this.#host.listed();
    } else {
      this.#take(`own:${kept.id}`, kept);
      if ("id" in before)
        this.#host.tell(`Another tab has changed this colony, so yours is now “${kept.name}”.`);
    }
    this.#host.changed();
  }

  remove() {
    if ("id" in this.colony) this.#shelf.remove(this.colony.id);
    this.resume();
  }

  /** @param {string} key @param {Colony} colony */
  #take(key, colony) {
    this.key = key;
    this.colony = colony;
    if (key !== "link") {
      remember("open", key);
      // Or a reload would open the link again, in place of this.
      if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    }
    this.#host.listed();
  }

  #follow() {
    const stored = "id" in this.colony && this.#shelf.get(this.colony.id);
    if (stored && "id" in this.colony && stored.revision !== this.colony.revision) {
      this.colony = stored;
      this.#host.changed();
    }
    this.#host.listed();
  }
}
