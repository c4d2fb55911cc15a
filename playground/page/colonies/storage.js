// The user's colonies, worlds and preferences in the browser's storage. Each colony and each world has a key of its
// own, so a tab that saves one cannot overwrite another.
//
// The keys and the stored JSON are a released format: every later version must be able to read them.

/** @import { Colony } from "../protocol.js" */
/**
 * A colony in storage. A world is stored as a colony of one file. Every save gives the colony a new random
 * `revision`, by which a tab can tell that another tab has changed it.
 * @typedef {Colony & { id: string, revision: string }} StoredColony
 */
import { parseColony, unusedName } from "./validation.js";

const FORMAT_VERSION = 1;
const KEY_PREFIX = "ant-playground/";

/** Returns a random id. `crypto.randomUUID` is not used, because a page without HTTPS does not have it. */
const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * Runs an operation on storage, and returns null if it throws. Storage may be full or switched off, and its
 * contents may not be JSON.
 * @template T
 * @param {() => T} operation
 * @returns {T | null}
 */
function tryStorage(operation) {
  try {
    return operation();
  } catch {
    return null;
  }
}

/**
 * Returns the value that this tab saved under a name, or else the last value that any tab saved, or else null.
 * @param {string} name
 * @returns {any}
 */
export function loadPreference(name) {
  const key = KEY_PREFIX + name;
  return tryStorage(() => JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null"));
}

/** Saves a value for this tab, and as the default for new tabs. @param {string} name @param {unknown} value */
export function savePreference(name, value) {
  const json = JSON.stringify(value);
  tryStorage(() => {
    sessionStorage.setItem(KEY_PREFIX + name, json);
    localStorage.setItem(KEY_PREFIX + name, json);
  });
}

/** The user's colonies, or the user's worlds, in `localStorage`. */
export class ColonyStorage {
  /**
   * The colonies that the browser refused to save, by id. They last only until the tab closes.
   * @type {Map<string, StoredColony>}
   */
  #unsaved = new Map();
  #keyPrefix;

  /** @param {"colony" | "world"} kind */
  constructor(kind) {
    this.#keyPrefix = `${KEY_PREFIX}${kind}/`;
  }

  /** Calls a function whenever another tab changes one of these colonies. @param {() => void} callback */
  onChangeInOtherTab(callback) {
    addEventListener("storage", ({ key }) => {
      // The key is null when the whole storage has been cleared.
      if (key === null || key.startsWith(this.#keyPrefix)) callback();
    });
  }

  get isAllSaved() {
    return this.#unsaved.size === 0;
  }

  /** Returns all the colonies, sorted by name. */
  list() {
    const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
    const savedIds = keys
      .filter((key) => key.startsWith(this.#keyPrefix))
      .map((key) => key.slice(this.#keyPrefix.length));
    const ids = new Set([...savedIds, ...this.#unsaved.keys()]);
    const colonies = [...ids].flatMap((id) => this.get(id) ?? []);
    return colonies.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  /** @param {string} id @returns {StoredColony | null} */
  get(id) {
    return this.#unsaved.get(id) ?? this.#read(id);
  }

  /** Stores a new colony under a name that no other colony has, and returns it. @param {Colony} colony */
  add({ name, files }) {
    const takenNames = this.list().map((other) => other.name);
    return this.#write({ name: unusedName(name, takenNames), files, id: randomId(), revision: "" });
  }

  /**
   * Returns the stored colony that has exactly these files, and adds it if there is none.
   * @param {Colony} colony
   */
  findOrAdd(colony) {
    const files = JSON.stringify(colony.files);
    return this.list().find((other) => JSON.stringify(other.files) === files) ?? this.add(colony);
  }

  /**
   * Saves an edited colony, and returns it with its new revision. If another tab has changed the colony since it was
   * read, both versions are kept, and the edited one gets a new id.
   * @param {StoredColony} edited
   */
  update(edited) {
    const stored = this.#read(edited.id);
    if (!stored || stored.revision === edited.revision) return this.#write(edited);
    this.#unsaved.delete(edited.id);
    return this.add(edited);
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(id);
    tryStorage(() => localStorage.removeItem(this.#keyPrefix + id));
  }

  /**
   * Returns the colony in `localStorage`, or null if it is missing, invalid or in another format.
   * @param {string} id
   * @returns {StoredColony | null}
   */
  #read(id) {
    const data = tryStorage(() => JSON.parse(localStorage.getItem(this.#keyPrefix + id) ?? "null"));
    if (data?.format !== FORMAT_VERSION) return null;
    const colony = parseColony(data);
    return colony && { ...colony, id, revision: data.revision };
  }

  /**
   * Writes a colony with a new revision. If the browser refuses, the colony is kept in memory with its old revision.
   * @param {StoredColony} colony
   * @returns {StoredColony}
   */
  #write(colony) {
    const { id, name, files } = colony;
    const revision = randomId();
    try {
      localStorage.setItem(
        this.#keyPrefix + id,
        JSON.stringify({ format: FORMAT_VERSION, revision, name, files }),
      );
      this.#unsaved.delete(id);
      return { ...colony, revision };
    } catch {
      this.#unsaved.set(id, colony);
      return colony;
    }
  }
}
