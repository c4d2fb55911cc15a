// The field that shows the round, and takes another.

import { find, grouped } from "./dom.js";

export class RoundField {
  #input = find("round", HTMLInputElement);
  #round = 0;
  /** Whether it holds what the user typed, which play must not overwrite. */
  #edited = false;
  #host;

  /** @param {{ seek: (round: number) => void, step: (rounds: number) => void, refuse: () => void }} host */
  constructor(host) {
    this.#host = host;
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
        host.step(step);
      }
      // Space goes on to play.
      if (step || event.key === "Enter" || event.key === "Escape") event.preventDefault();
    };
  }

  /** @param {number} round */
  show(round) {
    this.#round = round;
    if (this.#edited || this.#input.value === grouped(round)) return;
    this.#input.value = grouped(round);
    // The next digit then starts a new number.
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
    if (/^(\d+|\d{1,3}([,_]\d{3})+)$/.test(typed)) this.#host.seek(Number(typed.replace(/\D/g, "")));
    else if (typed) this.#host.refuse();
  }
}
