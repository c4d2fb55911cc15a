// The viewer's frame, the button that plays, and the result.

/** @import { Parts } from "../engine.js" */
/** @import { Fixture, Score } from "../protocol.js" */
import { resizable } from "antsc-viewer/panes";
import { element, find, grouped, messageOf, withCode } from "../dom.js";
import { Arena } from "./arena.js";

export class MatchPane {
  #arena;

  /** @param {Parts} parts @param {string} stamp @param {(page: Document) => void} listen Is given the viewer's page. */
  constructor(parts, stamp, listen) {
    this.#arena = new Arena(parts);
    const frame = find("viewer", HTMLIFrameElement);
    frame.onload = () => frame.contentDocument && listen(frame.contentDocument);
    Object.assign(frame, { feed: this.#arena.feed, src: `viewer.html${stamp}` });
    resizable("match", "width");
    element("failure-close").onclick = () => (element("failure").hidden = true);
  }

  /** @param {Fixture} fixture @param {number} colour That of the user's colony. */
  async play(fixture, colour) {
    const pane = element("match");
    pane.ariaBusy = "true";
    this.#say("Playing…", "");
    try {
      if (!(await this.#arena.play(fixture, (score) => this.#showScore(score, colour)))) return;
      pane.classList.remove("empty");
      element("failure").hidden = true;
    } catch (error) {
      this.#say("Not played", "failed");
      element("failure").hidden = false;
      element("failure-text").replaceChildren(...withCode(messageOf(error)));
    }
    pane.ariaBusy = "false";
  }

  /** The colony is no longer the one that played. */
  outdate() {
    element("result").classList.add("outdated");
    element("failure").hidden = true;
  }

  /** @param {Score} score @param {number} colour */
  #showScore({ food }, colour) {
    const [own, other] = [food[colour], food[1 - colour]];
    const verdict = ["Lost", "Drew", "Won"][Math.sign(own - other) + 1];
    this.#say(`${verdict} ${grouped(own)} to ${grouped(other)}`, verdict.toLowerCase());
  }

  /** @param {string} textContent @param {string} className */
  #say(textContent, className) {
    Object.assign(element("result"), { textContent, className });
  }
}
