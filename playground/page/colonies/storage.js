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
/** @import { MatchSettings } from "./link.js" */
import { parseColony, unusedName } from "./validation.js";

const FORMAT_VERSION = 1;
const KEY_PREFIX = "ant-playground/";

/** Returns the key of the revision of a colony that was last downloaded. @param {string} id */
const downloadKey = (id) => `${KEY_PREFIX}downloaded/${id}`;

/** Returns the name of the preference that holds a colony's own settings. @param {string} id */
const matchPreference = (id) => `match/${id}`;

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

/** The preferences that this tab has read or saved. They last even if storage is off. @type {Map<string, any>} */
const preferences = new Map();

/**
 * Returns the value that this tab saved under a name, or else the last value that any tab saved, or else null.
 * @param {string} name
 */
export function loadPreference(name) {
  if (!preferences.has(name)) {
    const key = KEY_PREFIX + name;
    const read = () => JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
    preferences.set(name, tryStorage(read));
  }
  return preferences.get(name);
}

/** Saves a value for this tab, and as the default for new tabs. @param {string} name @param {unknown} value */
export function savePreference(name, value) {
  preferences.set(name, value);
  const json = JSON.stringify(value);
  tryStorage(() => {
    sessionStorage.setItem(KEY_PREFIX + name, json);
    localStorage.setItem(KEY_PREFIX + name, json);
  });
}

/** Calls a function whenever another tab changes what the playground has stored. @param {() => void} callback */
export function onChangeInOtherTab(callback) {
  addEventListener("storage", ({ key, storageArea }) => {
    // The key is null when the whole storage has been cleared.
    if (storageArea === localStorage && (key === null || key.startsWith(KEY_PREFIX))) callback();
  });
}

let hasAskedToPersist = false;

/**
 * Asks the browser not to delete the site's storage by itself, as it may when the disk is full or after days without
 * a visit. Firefox passes the question on to the user, so it is asked only once there is work to keep.
 */
function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A page without HTTPS has no `navigator.storage`. If the browser refuses, the user can still download the work.
  navigator.storage?.persist().catch(() => {});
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

  /** @param {string} id */
  has(id) {
    return this.#unsaved.has(id) || Boolean(tryStorage(() => localStorage.getItem(this.#keyPrefix + id)));
  }

  /** Stores a new colony under a name that no other colony has, and returns it. @param {Colony} colony */
  add({ name, files }) {
    return this.#write({ name: this.#unusedName(name), files, id: randomId(), revision: "" });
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
    if (stored && stored.revision !== edited.revision) {
      this.#unsaved.delete(edited.id);
      return this.add(edited);
    }
    // A colony that is renamed, or stored again after a deletion, may find its name taken.
    const name = stored?.name === edited.name ? edited.name : this.#unusedName(edited.name, edited.id);
    return this.#write({ ...edited, name });
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(id);
    const keys = [this.#keyPrefix + id, downloadKey(id), KEY_PREFIX + matchPreference(id)];
    for (const key of keys) tryStorage(() => localStorage.removeItem(key));
  }

  /** Returns whether the user has the files of this revision of a colony. @param {StoredColony} colony */
  isDownloaded({ id, revision }) {
    const downloadedRevision = tryStorage(() => JSON.parse(localStorage.getItem(downloadKey(id)) ?? "null"));
    return downloadedRevision === revision && !this.#unsaved.has(id);
  }

  /** @param {StoredColony} colony */
  markDownloaded({ id, revision }) {
    tryStorage(() => localStorage.setItem(downloadKey(id), JSON.stringify(revision)));
  }

  /**
   * Returns the settings that a colony has of its own, or null if it has none.
   * @param {string} id
   * @returns {MatchSettings | null}
   */
  getMatch(id) {
    return loadPreference(matchPreference(id));
  }

  /** @param {string} id @param {MatchSettings} settings */
  setMatch(id, settings) {
    savePreference(matchPreference(id), settings);
  }

  /** @param {string} name @param {string} [ownId] The colony that may keep its own name. */
  #unusedName(name, ownId) {
    const others = this.list().filter(({ id }) => id !== ownId);
    const takenNames = others.map((other) => other.name);
    return unusedName(name, takenNames);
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
    askToPersist();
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
