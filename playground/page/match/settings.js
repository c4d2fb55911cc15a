// The form in which the user chooses the opponent, the world, the colour, the seed and the rounds of a match. The
// session holds the settings, and the form shows and changes them.

/** @import { Session } from "../colonies/session.js" */
/** @import { SelectOption } from "../dom.js" */
/** @import { MatchRequest, WorldChoice } from "../protocol.js" */
/**
 * @typedef {object} SettingsListener
 * @property {() => void} onChange Called when a control changes.
 * @property {() => void} play Called when the form is submitted, and when the user chooses from one of its lists.
 */
import { LINK_KEY } from "../colonies/session.js";
import { element, fillSelect, find, grouped, setText } from "../dom.js";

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

/** What messages call each setting. */
const NOUNS = {
  colour: "colour",
  opponent: "opponent",
  world: "world",
  number: "world's number",
  seed: "seed",
  rounds: "number of rounds",
};

/**
 * The kinds of generated world. Each key is the start of a world's name in `antsc`, such as `varied:7`.
 * @type {SelectOption[]}
 */
const GENERATED_WORLDS = [
  ["generated", "contest world"],
  ["sussex", "Sussex world"],
  ["varied", "varied world"],
];

/** @param {string} world The key of a world. */
const isGenerated = (world) => GENERATED_WORLDS.some(([key]) => key === world);

export class SettingsForm {
  #form = find("settings", HTMLFormElement);
  #session;

  /** @param {Session} session @param {SettingsListener} listener */
  constructor(session, { onChange, play }) {
    this.#session = session;
    this.#form.oninput = () => {
      this.#save();
      onChange();
    };
    this.#form.onchange = ({ target }) => {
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

  /** Shows the settings of the colony that has just been opened. */
  load() {
    this.#show(IDS);
    this.#showLinkNotice();
  }

  /** Refills the lists of opponents and worlds. */
  refreshLists() {
    const { own, steps, builtin, linkedOpponent, ownWorlds, linkedWorld } = this.#session.options();
    fillSelect(find("opponent", HTMLSelectElement), [
      { label: "From the link", options: linkedOpponent },
      { label: "Weakest first", options: builtin },
      { label: "Your colonies", options: own },
      { label: "The tutorial", options: steps },
      { label: "", options: [["self", "itself"]] },
    ]);
    fillSelect(find("world", HTMLSelectElement), [
      { label: "", options: [["builtin", "the built-in world"], ...GENERATED_WORLDS] },
      { label: "From the link", options: linkedWorld },
      { label: "Your worlds", options: ownWorlds },
    ]);
    this.#show(["opponent", "world"]);
  }

  /** Selects an opponent or a world. @param {"opponent" | "world"} id @param {string} key */
  choose(id, key) {
    this.#control(id).value = key;
    this.#save();
  }

  /** Returns the match that the form describes, or null if a number is invalid. @returns {MatchRequest | null} */
  matchSetup() {
    if (this.#invalidId()) return null;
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

  /** Shows and focuses the first invalid number. Returns the reason why it is invalid, or "" if there is none. */
  revealProblem() {
    const id = this.#invalidId();
    if (!id) return "";
    const field = find(id, HTMLInputElement);
    if (element("more").contains(field)) element("more").togglePopover(true);
    field.focus();
    return this.#problem();
  }

  #problem() {
    const id = this.#invalidId();
    if (!id) return "";
    const { min, max } = find(id, HTMLInputElement);
    return `The ${NOUNS[id]} must be a whole number from ${min} to ${grouped(Number(max))}.`;
  }

  #invalidId() {
    const isUsed = (/** @type {string} */ id) => id !== "number" || isGenerated(this.values.world);
    return IDS.find((id) => isUsed(id) && !this.#isValid(id));
  }

  /** @param {keyof SettingValues} id */
  #isValid(id) {
    const { type, value, validity } = this.#control(id);
    // A browser reads `100.000` as 100, but many people write 100,000 that way.
    return validity.valid && !(type === "number" && value.includes("."));
  }

  /** @returns {WorldChoice} */
  #worldChoice() {
    const { world, number } = this.values;
    if (isGenerated(world)) return { generated: `${world}:${Number(number)}` };
    const found = this.#session.findWorld(world);
    return found ? { file: found.files[0] } : "builtin";
  }

  /**
   * Sets some controls to the session's settings, which are untrusted. A control that refuses its value gets its
   * default.
   * @param {(keyof SettingValues)[]} ids
   */
  #show(ids) {
    const { match } = this.#session;
    for (const id of ids) {
      const control = this.#control(id);
      const value = match[id];
      control.value = typeof value === "string" ? value : "";
      if (!control.value || !control.validity.valid) control.value = DEFAULTS[id];
    }
    setText(element("more-problem"), this.#problem());
  }

  /** Saves the valid controls. The setting of an invalid control keeps its last valid value. */
  #save() {
    const validIds = IDS.filter((id) => this.#isValid(id));
    const valid = Object.fromEntries(validIds.map((id) => [id, this.#control(id).value]));
    this.#session.match = { ...this.#session.match, ...valid };
    setText(element("more-problem"), this.#problem());
    this.#showLinkNotice();
  }

  /** Says how the match in the form differs from the one that the sender of the open link played. */
  #showLinkNotice() {
    const { key, match } = this.#session;
    // "Share" writes every setting that it can, whereas a link that was written by hand may have only a few.
    const isFromShare = "colour" in match && "seed" in match;
    const { values } = this;
    const lostIds = IDS.filter((id) => {
      if (!this.#isValid(id)) return false;
      return id in match ? match[id] !== values[id] : isFromShare && (id === "opponent" || id === "world");
    });
    const lost = new Intl.ListFormat("en-GB").format(lostIds.map((id) => `the ${NOUNS[id]}`));
    const notice = `This is not the sender's match. The link lacks ${lost}, so it uses the default.`;
    setText(element("link-notice"), key === LINK_KEY && lost ? notice : "");
  }

  /** @param {keyof SettingValues} id */
  #control(id) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(id));
  }
}
