// The form in which the user chooses the opponent, the world, the colour, the seed and the rounds of a match.

/** @import { Session } from "../colonies/session.js" */
/** @import { ColonyStorage } from "../colonies/storage.js" */
/** @import { SelectOption } from "../dom.js" */
/** @import { MatchRequest, WorldChoice } from "../protocol.js" */
import { loadPreference, savePreference } from "../colonies/storage.js";
import { element, fillSelect, find } from "../dom.js";

/** The default value of each control, by the control's id. The ids are also keys in links and in storage. */
const DEFAULTS = {
  colour: "red",
  opponent: "builtin:wanderer",
  world: "builtin",
  /** The seed of a generated world. */
  number: "1",
  seed: "12345",
  rounds: "100000",
};
/** @typedef {typeof DEFAULTS} SettingValues */
const IDS = /** @type {(keyof SettingValues)[]} */ (Object.keys(DEFAULTS));

/** @type {SelectOption[]} */
const STANDARD_WORLDS = [
  ["builtin", "the built-in world"],
  ["generated", "generated world"],
];

export class SettingsForm {
  #form = find("settings", HTMLFormElement);
  #session;
  #storedWorlds;

  /**
   * @param {Session} session
   * @param {ColonyStorage} storedWorlds
   * @param {() => void} play Called when the form is submitted, and when the user chooses from one of its lists.
   */
  constructor(session, storedWorlds, play) {
    this.#session = session;
    this.#storedWorlds = storedWorlds;
    this.refreshLists();
    this.#set({ ...DEFAULTS, ...loadPreference("match") });
    this.#form.onchange = ({ target }) => {
      this.#save();
      if (target instanceof HTMLSelectElement) play();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      play();
    };
  }

  get values() {
    return /** @type {SettingValues} */ (Object.fromEntries(IDS.map((id) => [id, this.#control(id).value])));
  }

  /** The values that can go into a link. The user's own colonies and worlds do not exist in another browser. */
  get shareableValues() {
    return Object.fromEntries(Object.entries(this.values).filter(([, value]) => !value.startsWith("own:")));
  }

  /** Refills the lists of opponents and worlds, and keeps each selection that still exists. */
  refreshLists() {
    const { opponent, world } = this.values;
    const { own, steps, builtin } = this.#session.colonyOptions();
    /** @type {SelectOption[]} */
    const itself = [["self", "itself"]];
    const opponentGroups = [
      { label: "Weakest first", options: builtin },
      { label: "Your colonies", options: own },
      { label: "The tutorial", options: steps },
      { label: "", options: itself },
    ];
    fillSelect("opponent", opponentGroups, "");

    /** @type {SelectOption[]} */
    const ownWorlds = this.#storedWorlds.list().map(({ id, name }) => [`own:${id}`, name]);
    const worldGroups = [
      { label: "", options: STANDARD_WORLDS },
      { label: "Your worlds", options: ownWorlds },
    ];
    fillSelect("world", worldGroups, "");
    this.#set({ opponent, world });
  }

  /** Sets some controls, and saves all the values for the next visit. @param {Partial<SettingValues>} values */
  setAndSave(values) {
    this.#set(values);
    this.#save();
  }

  /** Sets every control from a link's untrusted values, without saving them. @param {unknown} values */
  setFromLink(values) {
    this.#set({ ...DEFAULTS, ...Object(values) });
  }

  /**
   * Returns the match that the form describes. If a number is invalid, shows the reason and returns null.
   * @returns {MatchRequest | null}
   */
  matchSetup() {
    // A disabled control is not validated.
    this.#control("number").disabled = this.values.world !== "generated";
    // The browser can point at an invalid control only if that control is visible.
    if (element("more").querySelector(":invalid")) element("more").togglePopover(true);
    if (!this.#form.reportValidity()) return null;

    const { colour, opponent: opponentKey, seed, rounds } = this.values;
    const own = this.#session.colony;
    // No colony has the key `self`, so that choice makes the colony play itself.
    const opponent = this.#session.find(opponentKey) ?? own;
    return {
      colonies: colour === "red" ? [own, opponent] : [opponent, own],
      world: this.#worldChoice(),
      seed: Number(seed),
      rounds: Number(rounds),
    };
  }

  /** @returns {WorldChoice} */
  #worldChoice() {
    const { world, number } = this.values;
    if (world === "generated") return { generated: Number(number) };
    const stored = this.#storedWorlds.get(world.replace("own:", ""));
    return stored ? { file: stored.files[0] } : "builtin";
  }

  /**
   * Sets the given controls. A control that refuses its value gets its default.
   * @param {Record<string, unknown>} values
   */
  #set(values) {
    for (const id of IDS.filter((id) => id in values)) {
      const control = this.#control(id);
      // A disabled control would report any value as valid.
      control.disabled = false;
      control.value = typeof values[id] === "string" ? values[id] : "";
      if (!control.value || !control.validity.valid) control.value = DEFAULTS[id];
    }
  }

  #save() {
    savePreference("match", this.values);
  }

  /** @param {keyof SettingValues} id */
  #control(id) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(id));
  }
}
