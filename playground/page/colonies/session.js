// The editing session: which colony is open, what happens when it is edited, and which match it plays. An example or
// a colony from a link is never changed. The first edit stores a copy that belongs to the user.

/** @import { SelectOption } from "../dom.js" */
/** @import { Colony } from "../protocol.js" */
/** @import { Link, MatchSettings } from "./link.js" */
/** @import { StoredColony } from "./storage.js" */
/**
 * @typedef {object} SessionListener
 * @property {() => void} onOpen Called when a colony is opened.
 * @property {() => void} onEdit Called when the open colony's files or name change, in this tab or in another.
 * @property {() => void} onListChange Called when the colonies, the worlds or the selected colony change.
 * @property {(text: string) => void} notify Shows a message to the user.
 */
import { CARRIED } from "./link.js";
import { ColonyStorage, loadPreference, onChangeInOtherTab, savePreference } from "./storage.js";
import { unusedName } from "./validation.js";

export const LINK_KEY = "link";

/** Returns whether a colony belongs to the user. @param {Colony} colony @returns {colony is StoredColony} */
const isStored = (colony) => "id" in colony;

export class Session {
  storedColonies = new ColonyStorage("colony");
  storedWorlds = new ColonyStorage("world");
  /** The key of the open colony: `own:ID`, `step:ID`, `builtin:NAME` or `link`. It is "" until a colony opens. */
  key = "";
  /** The open colony. @type {Colony | StoredColony} */
  colony = { name: "", files: [] };
  /** The last link that was opened. @type {Link | null} */
  link = null;
  #listener;

  /** @param {SessionListener} listener */
  constructor(listener) {
    this.#listener = listener;
    onChangeInOtherTab(() => this.#reloadFromStorage());
  }

  /** Whether the open colony belongs to the user, and is not an example or a colony from a link. */
  get isOwn() {
    return isStored(this.colony);
  }

  /** Whether another tab has deleted the open colony. The next edit stores it again. */
  get isDeleted() {
    return isStored(this.colony) && !this.storedColonies.has(this.colony.id);
  }

  get isAllSaved() {
    return this.storedColonies.isAllSaved && this.storedWorlds.isAllSaved;
  }

  /** Whether the open colony has changes that exist only in this browser. */
  get needsDownload() {
    return isStored(this.colony) && !this.storedColonies.isDownloaded(this.colony);
  }

  /**
   * The settings of the open colony's match. A colony from a link has settings of its own, and so do its copies. All
   * other colonies share one set, so that they can be tried in the same match.
   * @returns {MatchSettings}
   */
  get match() {
    return Object(this.#separateMatch ?? loadPreference("match"));
  }

  set match(settings) {
    if (this.#openLink) this.#openLink.match = settings;
    else if (this.#separateMatch && isStored(this.colony))
      this.storedColonies.setMatch(this.colony.id, settings);
    else savePreference("match", settings);
  }

  get #separateMatch() {
    return isStored(this.colony) ? this.storedColonies.getMatch(this.colony.id) : this.#openLink?.match;
  }

  get #openLink() {
    return this.key === LINK_KEY ? this.link : null;
  }

  /**
   * Returns the key and the name of every colony and world, grouped by origin.
   * @returns {Record<"own" | "linked" | "steps" | "builtin" | "linkedOpponent" | "ownWorlds" | "linkedWorld", SelectOption[]>}
   */
  options() {
    const own = this.storedColonies.list();
    if (isStored(this.colony) && this.isDeleted) own.push(this.colony);
    const { opponent, world } = this.#openLink ?? {};
    return {
      own: storedOptions(own),
      linked: this.link ? [[LINK_KEY, this.link.colony.name]] : [],
      steps: EXAMPLES.steps.map(({ id, colony }, index) => [`step:${id}`, `${index + 1}. ${colony.name}`]),
      builtin: EXAMPLES.opponents.map(({ name }) => [`builtin:${name}`, name]),
      linkedOpponent: opponent ? [[CARRIED.opponent, opponent.name]] : [],
      ownWorlds: storedOptions(this.storedWorlds.list()),
      linkedWorld: world ? [[CARRIED.world, world.name]] : [],
    };
  }

  /** Returns the colonies that can be opened, in labelled groups for a list. */
  colonyGroups() {
    const { own, linked, steps, builtin } = this.options();
    return [
      { label: "Your colonies", options: own },
      { label: "From a link", options: linked },
      { label: "The tutorial", options: steps },
      { label: "The opponents", options: builtin },
    ];
  }

  /** Returns the colony with this key, or null. @param {string} key @returns {Colony | null} */
  find(key) {
    if (key === LINK_KEY) return this.link?.colony ?? null;
    if (key === CARRIED.opponent) return this.link?.opponent ?? null;
    const [origin, id] = key.split(":");
    if (origin === "own") return this.storedColonies.get(id);
    if (origin === "step") return EXAMPLES.steps.find((step) => step.id === id)?.colony ?? null;
    if (origin === "builtin") return EXAMPLES.opponents.find(({ name }) => name === id) ?? null;
    return null;
  }

  /** Returns the stored or linked world with this key, or null. @param {string} key */
  findWorld(key) {
    if (key === CARRIED.world) return this.link?.world ?? null;
    return this.storedWorlds.get(key.replace("own:", ""));
  }

  /**
   * Opens the first that exists of: a preferred colony, the colony that was open last, the user's first colony, and
   * the starter example. Nothing happens if that colony is open already.
   * @param {string} [preferredKey]
   */
  openMostRecent(preferredKey = "") {
    const lastKey = String(loadPreference("open"));
    const ownKeys = this.storedColonies.list().map(({ id }) => `own:${id}`);
    const key = [preferredKey, lastKey, ...ownKeys].find((key) => this.find(key));
    if (key === this.key) this.#listener.onListChange();
    else this.open(key ?? `step:${EXAMPLES.starter}`);
  }

  /** Opens the colony with this key, if there is one. @param {string} key */
  open(key) {
    const colony = this.find(key);
    if (!colony) return;
    this.#select(key, colony);
    this.#listener.onOpen();
  }

  /** Opens a link's colony, without storing it. @param {Link} link */
  openLink(link) {
    this.link = link;
    this.open(LINK_KEY);
  }

  /** Stores a new colony and opens it. @param {Colony} colony */
  create(colony) {
    this.open(`own:${this.storedColonies.add(colony).id}`);
  }

  /** Stores a copy of the open colony, and opens the copy. */
  copy() {
    const { id } = this.storedColonies.add(this.colony);
    this.#copyMatchTo(id);
    this.open(`own:${id}`);
  }

  /** Changes the name or the files of the open colony, and saves it. @param {Partial<Colony>} change */
  edit(change) {
    const before = this.colony;
    const edited = { ...before, ...change };
    const saved = isStored(edited) ? this.storedColonies.update(edited) : this.storedColonies.add(edited);
    if (this.key === `own:${saved.id}`) {
      this.colony = saved;
      if (saved.name !== before.name) this.#listener.onListChange();
    } else {
      // The edit was saved as a new colony, because it changes an example or conflicts with another tab.
      this.#copyMatchTo(saved.id);
      this.#select(`own:${saved.id}`, saved);
      if (isStored(before))
        this.#listener.notify(`Another tab has changed this colony, so yours is now “${saved.name}”.`);
    }
    this.#listener.onEdit();
  }

  /** Records that the user has all the files of this version of a colony. @param {Colony} colony */
  markDownloaded(colony) {
    if (isStored(colony)) this.storedColonies.markDownloaded(colony);
    this.#listener.onListChange();
  }

  /** Deletes the open colony from storage, and opens another. */
  deleteColony() {
    if (isStored(this.colony)) this.storedColonies.remove(this.colony.id);
    this.openMostRecent();
  }

  /**
   * Gives a copy of the open colony any settings that the open colony has of its own. A link's opponent and world
   * are stored too, because the link is gone after a reload.
   * @param {string} id
   */
  #copyMatchTo(id) {
    if (!this.#separateMatch) return;
    const match = { ...this.#separateMatch };
    const { opponent, world } = this.#openLink ?? {};
    if (opponent && match.opponent === CARRIED.opponent)
      match.opponent = `own:${this.storedColonies.findOrAdd(opponent).id}`;
    if (world && match.world === CARRIED.world) match.world = `own:${this.storedWorlds.findOrAdd(world).id}`;
    this.storedColonies.setMatch(id, match);
  }

  /**
   * Makes a colony the open one, and remembers it for the next visit.
   * @param {string} key
   * @param {Colony} colony
   */
  #select(key, colony) {
    this.key = key;
    this.colony = colony;
    if (key !== LINK_KEY) savePreference("open", key);
    this.#listener.onListChange();
  }

  /** Takes over the changes that another tab has saved. */
  #reloadFromStorage() {
    if (!this.key) return;
    if (isStored(this.colony)) {
      const stored = this.storedColonies.get(this.colony.id);
      if (stored && stored.revision !== this.colony.revision) {
        this.colony = stored;
        this.#listener.onEdit();
      }
    }
    this.#listener.onListChange();
  }
}

/**
 * Returns an option for each colony. Equal names get numbers, because two tabs can store one name at the same moment.
 * @param {StoredColony[]} colonies
 * @returns {SelectOption[]}
 */
function storedOptions(colonies) {
  /** @type {string[]} */
  const labels = [];
  for (const { name } of colonies) labels.push(unusedName(name, labels));
  return colonies.map(({ id }, index) => [`own:${id}`, labels[index]]);
}
