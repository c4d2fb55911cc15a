// What the browser keeps for the user. Each colony and world has a key of its own, so no tab writes over the rest.

/** @import { Colony } from "../protocol.js" */
/** @typedef {Colony & { id: string, revision: string }} Kept A world is kept as a colony of one file. */
import { colonyFrom, unusedName } from "./colony.js";

const FORMAT = 1;
const PREFIX = "ant-playground/";

/** `crypto.randomUUID` is missing on a host without HTTPS. */
const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Storage may be full or forbidden. @template T @param {() => T} use @returns {T | null} */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** A choice of this tab, or else the last that any tab made. @type {(name: string) => any} */
export const recall = (name) =>
  attempt(() =>
    JSON.parse(sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "null"),
  );

/** @type {(name: string, choice: unknown) => void} */
export function remember(name, choice) {
  attempt(() =>
    [sessionStorage, localStorage].forEach((storage) =>
      storage.setItem(PREFIX + name, JSON.stringify(choice)),
    ),
  );
}

export class Shelf {
  /** What the browser refused, which lasts only as long as the tab. @type {Map<string, Kept>} */
  #refused = new Map();
  #prefix;

  /** @param {"colony" | "world"} kind */
  constructor(kind) {
    this.#prefix = `${PREFIX}${kind}/`;
  }

  /** Calls back when another tab has changed it. @param {() => void} changed */
  watch(changed) {
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.#prefix)) && changed());
  }

  get isAllStored() {
    return this.#refused.size === 0;
  }

  /** By name. */
  list() {
    const keys =
      attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(this.#prefix)) ?? [];
    const ids = new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#refused.keys()]);
    const all = [...ids].flatMap((id) => this.get(id) ?? []);
    return all.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  /** @type {(id: string) => Kept | null} */
  get(id) {
    return this.#refused.get(id) ?? this.#stored(id);
  }

  /** Keeps a new one, under a name that no other has. @param {Colony} colony */
  add({ name, files }) {
    const taken = this.list().map((other) => other.name);
    return this.#put({ name: unusedName(name, taken), files, id: randomId(), revision: "" });
  }

  /** The same, unless these very files are here already. @param {Colony} colony */
  addOnce(colony) {
    const files = JSON.stringify(colony.files);
    return this.list().find((other) => JSON.stringify(other.files) === files) ?? this.add(colony);
  }

  /** If another tab has changed it since it was read, both are kept, and this one gets a new id. @param {Kept} edited */
  update(edited) {
    const stored = this.#stored(edited.id);
    if (!stored || stored.revision === edited.revision) return this.#put(edited);
    this.#refused.delete(edited.id);
    return this.add(edited);
  }

  /** @param {string} id */
  remove(id) {
    this.#refused.delete(id);
    attempt(() => localStorage.removeItem(this.#prefix + id));
  }

  /** @type {(id: string) => Kept | null} */
  #stored(id) {
    const data = attempt(() => JSON.parse(localStorage.getItem(this.#prefix + id) ?? "null"));
    const colony = data?.format === FORMAT ? colonyFrom(data) : null;
    return colony && { ...colony, id, revision: data.revision };
  }

  /** @type {(kept: Kept) => Kept} */
  #put(kept) {
    const [{ id, name, files }, revision] = [kept, randomId()];
    try {
      localStorage.setItem(this.#prefix + id, JSON.stringify({ format: FORMAT, revision, name, files }));
      this.#refused.delete(id);
      return { ...kept, revision };
    } catch {
      this.#refused.set(id, kept);
      return kept;
    }
  }
}
