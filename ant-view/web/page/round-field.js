// The text field that shows the current round, and in which the user can type a round to go to.

import { find, grouped, parseWhole } from "./dom.js";

export class RoundField {
  #input = find("round", HTMLInputElement);
  #round = 0;
  /** Whether the field holds text that the user typed, which playback must not overwrite. */
  #edited = false;
  #callbacks;

  /** @param {{ seek: (round: number) => void, step: (rounds: number) => void, refuse: () => void }} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
    const input = this.#input;
    input.onfocus = () => input.select();
    input.oninput = () => (this.#edited = true);
    input.onblur = () => this.#commit();
    input.onkeydown = (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.key === "Escape") this.discard();
      if (["Enter", "Escape", " "].includes(event.key)) input.blur();
      if (step) {
        this.#commit();
        callbacks.step(step);
      }
      // Space is left to the page's own shortcut, which starts playback.
      if (step || event.key === "Enter" || event.key === "Escape") event.preventDefault();
    };
  }

  /** @param {number} round */
  show(round) {
    this.#round = round;
    if (this.#edited || this.#input.value === grouped(round)) return;
    this.#input.value = grouped(round);
    // Selecting the text makes the next digit start a new number.
    if (document.activeElement === this.#input) this.#input.select();
  }

  /** Forgets what was typed. */
  discard() {
    this.#edited = false;
    this.show(this.#round);
  }

  #commit() {
    if (!this.#edited) return;
    const typed = this.#input.value.trim();
    this.discard();
    const round = parseWhole(typed);
    if (round !== null) this.#callbacks.seek(round);
    else if (typed) this.#callbacks.refuse();
  }
}
