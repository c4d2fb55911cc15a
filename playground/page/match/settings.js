// The bar that chooses the opponent, the world and the rest of a match.

/** @import { Choice } from "../dom.js" */
/** @import { Fixture, Venue } from "../protocol.js" */
/** @import { Desk } from "../work/desk.js" */
/** @import { Shelf } from "../work/shelf.js" */
import { element, fillSelect, find } from "../dom.js";
import { recall, remember } from "../work/shelf.js";

/** Each is the value of the control with that id. */
const DEFAULTS = {
  colour: "red",
  opponent: "builtin:wanderer",
  world: "builtin",
  number: "1",
  seed: "12345",
  rounds: "100000",
};
/** @typedef {typeof DEFAULTS} Values */
const NAMES = /** @type {(keyof Values)[]} */ (Object.keys(DEFAULTS));

export class Settings {
  #form = find("settings", HTMLFormElement);
  #desk;
  #worlds;

  /** @param {Desk} desk @param {Shelf} worlds @param {() => void} play */
  constructor(desk, worlds, play) {
    this.#desk = desk;
    this.#worlds = worlds;
    this.list();
    this.#set({ ...DEFAULTS, ...recall("match") });
    this.#form.onchange = ({ target }) => {
      this.choose({});
      if (target instanceof HTMLSelectElement) play();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      play();
    };
  }

  get values() {
    return /** @type {Values} */ (Object.fromEntries(NAMES.map((name) => [name, this.#control(name).value])));
  }

  /** Those that mean the same in another browser. */
  get shareable() {
    return Object.fromEntries(Object.entries(this.values).filter(([, value]) => !value.startsWith("own:")));
  }

  /** Offers the colonies and worlds that there are now. */
  list() {
    const [{ own, steps, builtin }, values] = [this.#desk.choices(), this.values];
    fillSelect(
      "opponent",
      [
        ["Weakest first", builtin],
        ["Your colonies", own],
        ["The tutorial", steps],
        ["", [["self", "itself"]]],
      ],
      "",
    );
    /** @type {Choice[]} */
    const worlds = this.#worlds.list().map(({ id, name }) => [`own:${id}`, name]);
    fillSelect(
      "world",
      [
        [
          "",
          [
            ["builtin", "the built-in world"],
            ["generated", "generated world"],
          ],
        ],
        ["Your worlds", worlds],
      ],
      "",
    );
    this.#set({ opponent: values.opponent, world: values.world });
  }

  /** @param {Partial<Values>} values */
  choose(values) {
    this.#set(values);
    remember("match", this.values);
  }

  /** Takes those of a link, for this visit. @param {unknown} values */
  borrow(values) {
    this.#set({ ...DEFAULTS, ...Object(values) });
  }

  /** Null, with the cause shown, if a number will not do. @returns {Fixture | null} */
  fixture() {
    this.#control("number").disabled = this.values.world !== "generated";
    if (element("more").querySelector(":invalid")) element("more").togglePopover(true);
    if (!this.#form.reportValidity()) return null;
    const [{ colour, opponent, seed, rounds }, own] = [this.values, this.#desk.colony];
    const other = this.#desk.find(opponent) ?? own;
    const colonies = /** @type {Fixture["colonies"]} */ (colour === "red" ? [own, other] : [other, own]);
    return { colonies, world: this.#venue(), seed: Number(seed), rounds: Number(rounds) };
  }

  /** @returns {Venue} */
  #venue() {
    const { world, number } = this.values;
    if (world === "generated") return { generated: Number(number) };
    const kept = this.#worlds.get(world.replace("own:", ""));
    return kept ? { file: kept.files[0] } : "builtin";
  }

  /** A value that its control does not take gives way to the default. @param {Record<string, unknown>} values */
  #set(values) {
    for (const name of NAMES.filter((name) => name in values)) {
      const control = Object.assign(this.#control(name), { disabled: false });
      control.value = typeof values[name] === "string" ? values[name] : "";
      if (!control.value || !control.validity.valid) control.value = DEFAULTS[name];
    }
  }

  /** @param {keyof Values} name */
  #control(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }
}
