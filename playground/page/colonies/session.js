// The editing session: which colony is open, and what happens when it is edited. An example or a colony from a link
// is never changed. The first edit stores a copy that belongs to the user.

/** @import { SelectOption } from "../dom.js" */
/** @import { Colony } from "../protocol.js" */
/** @import { ColonyStorage, StoredColony } from "./storage.js" */
/**
 * @typedef {object} SessionListener
 * @property {() => void} onOpen Called when a colony is opened.
 * @property {() => void} onEdit Called when the open colony's files or name change, in this tab or in another.
 * @property {() => void} onListChange Called when the list of colonies or the selected colony changes.
 * @property {(text: string) => void} notify Shows a message to the user.
 */
import { loadPreference, savePreference } from "./storage.js";

const STARTER_KEY = `step:${EXAMPLES.starter}`;

/** Returns whether a colony belongs to the user. @param {Colony} colony @returns {colony is StoredColony} */
const isStored = (colony) => "id" in colony;

export class Session {
  /** The key of the open colony: `own:ID`, `step:N`, `builtin:NAME` or `link`. */
  key = STARTER_KEY;
  /** The open colony. @type {Colony | StoredColony} */
  colony = EXAMPLES.steps[EXAMPLES.starter];
  /** The colony from the last link that was opened. @type {Colony | null} */
  #linkedColony = null;
  #storage;
  #listener;

  /** @param {ColonyStorage} storage @param {SessionListener} listener */
  constructor(storage, listener) {
    this.#storage = storage;
    this.#listener = listener;
    storage.onChangeInOtherTab(() => this.#reloadFromStorage());
  }

  /** Whether the open colony belongs to the user, and is not an example or a colony from a link. */
  get isOwn() {
    return isStored(this.colony);
  }

  /**
   * Returns the key and the name of every colony that can be opened, grouped by origin.
   * @returns {Record<"own" | "linked" | "steps" | "builtin", SelectOption[]>}
   */
  colonyOptions() {
    const own = this.#storage.list();
    // The open colony stays in the list if another tab has deleted it. The next edit stores it again.
    if (isStored(this.colony) && !this.find(this.key)) own.push(this.colony);
    return {
      own: own.map(({ id, name }) => [`own:${id}`, name]),
      linked: this.#linkedColony ? [["link", this.#linkedColony.name]] : [],
      steps: EXAMPLES.steps.map(({ name }, index) => [`step:${index}`, `${index + 1}. ${name}`]),
      builtin: EXAMPLES.opponents.map(({ name }) => [`builtin:${name}`, name]),
    };
  }

  /** Returns the colony with this key, or null. @param {string} key @returns {Colony | null} */
  find(key) {
    const [origin, id] = key.split(":");
    if (origin === "own") return this.#storage.get(id);
    if (origin === "step") return EXAMPLES.steps.find((_, index) => String(index) === id) ?? null;
    if (origin === "builtin") return EXAMPLES.opponents.find(({ name }) => name === id) ?? null;
    if (origin === "link") return this.#linkedColony;
    return null;
  }

  /** Opens the colony that was open last. If it is gone, opens the user's first colony, or else the starter example. */
  openMostRecent() {
    const lastKey = String(loadPreference("open"));
    const ownKeys = this.#storage.list().map(({ id }) => `own:${id}`);
    this.open([lastKey, ...ownKeys].find((key) => this.find(key)) ?? STARTER_KEY);
  }

  /** Opens the colony with this key, if there is one. @param {string} key */
  open(key) {
    const colony = this.find(key);
    if (!colony) return;
    this.#select(key, colony);
    this.#listener.onOpen();
  }

  /** Opens a colony from a link, without storing it. @param {Colony} colony */
  openLinked(colony) {
    this.#linkedColony = colony;
    this.open("link");
  }

  /** Stores a new colony and opens it. @param {Colony} colony */
  create(colony) {
    this.open(`own:${this.#storage.add(colony).id}`);
  }

  /** Changes the name or the files of the open colony, and saves it. @param {Partial<Colony>} change */
  edit(change) {
    const before = this.colony;
    const edited = { ...before, ...change };
    const saved = isStored(edited) ? this.#storage.update(edited) : this.#storage.add(edited);
    if (this.key === `own:${saved.id}`) {
      this.colony = saved;
      if (saved.name !== before.name) this.#listener.onListChange();
    } else {
      // The edit was saved as a new colony, because it changes an example or conflicts with another tab.
      this.#select(`own:${saved.id}`, saved);
      if (isStored(before))
        this.#listener.notify(`Another tab has changed this colony, so yours is now “${saved.name}”.`);
    }
    this.#listener.onEdit();
  }

  /** Deletes the open colony from storage, and opens another. */
  deleteColony() {
    if (isStored(this.colony)) this.#storage.remove(this.colony.id);
    this.openMostRecent();
  }

  /**
   * Makes a colony the open one, and remembers it for the next visit.
   * @param {string} key
   * @param {Colony} colony
   */
  #select(key, colony) {
    this.key = key;
    this.colony = colony;
    if (key !== "link") {
      savePreference("open", key);
      // A link that stayed in the address would open again at the next reload, in place of this colony.
      if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    }
    this.#listener.onListChange();
  }

  /** Takes over the changes that another tab has saved. */
  #reloadFromStorage() {
    if (isStored(this.colony)) {
      const stored = this.#storage.get(this.colony.id);
      if (stored && stored.revision !== this.colony.revision) {
        this.colony = stored;
        this.#listener.onEdit();
      }
    }
    this.#listener.onListChange();
  }
}
