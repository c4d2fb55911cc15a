// The pane beside the editor. It holds the viewer's frame, and shows a match's result or why the match failed.

/** @import { WorkerCode } from "../engine.js" */
/** @import { MatchRequest, Score } from "../protocol.js" */
import { resizable } from "antsc-viewer/panes";
import { element, find, grouped, messageOf, withInlineCode } from "../dom.js";
import { MatchRunner } from "./runner.js";

export class MatchPane {
  /** The match that the colony and the settings now describe, as a `fingerprint`. */
  #current = "";
  /** The match whose result or error is shown. */
  #attempted = "";
  /** The match that the viewer shows. */
  #viewed = "";
  #runner;

  /**
   * @param {WorkerCode} workerCode
   * @param {string} buildQuery The query string that identifies this build in the browser's cache.
   * @param {(page: Document) => void} onViewerLoad Called with the viewer's document when it has loaded.
   */
  constructor(workerCode, buildQuery, onViewerLoad) {
    this.#runner = new MatchRunner(workerCode);
    const frame = find("viewer", HTMLIFrameElement);
    frame.onload = () => {
      if (frame.contentDocument) onViewerLoad(frame.contentDocument);
    };
    // `viewer.js` runs inside the frame, and reads the feed from this property of the frame's element.
    Object.assign(frame, { feed: this.#runner.feed });
    frame.src = `viewer.html${buildQuery}`;
    resizable("match", "width");
    element("failure-close").onclick = () => {
      element("failure").hidden = true;
      this.#showOutdated();
    };
  }

  /**
   * Plays a match, and shows its result or its error.
   * @param {MatchRequest} setup
   * @param {number} ownColour The colour of the user's colony: 0 for red and 1 for black.
   */
  async play(setup, ownColour) {
    const played = fingerprint(setup, ownColour);
    this.#current = played;
    this.#attempted = played;
    element("match").ariaBusy = "true";
    element("failure").hidden = true;
    showResult("Playing…", "");
    this.#showOutdated();
    try {
      const isFinished = await this.#runner.play(setup, (score) => showScore(score, ownColour));
      // A newer match has cancelled this one, and will update the pane itself.
      if (!isFinished) return;
      this.#viewed = played;
      element("match").classList.remove("empty");
      element("match").ariaBusy = "false";
      this.#showOutdated();
    } catch (error) {
      this.#showFailure(messageOf(error));
    }
  }

  /** Shows why the settings describe no match. @param {string} reason */
  refuse(reason) {
    this.#runner.cancel();
    this.#current = "";
    this.#attempted = "";
    this.#showFailure(reason);
  }

  /**
   * Marks the result and the viewer as out of date, unless they show this match.
   * @param {MatchRequest | null} setup
   * @param {number} ownColour
   */
  compareWith(setup, ownColour) {
    this.#current = setup ? fingerprint(setup, ownColour) : "";
    this.#showOutdated();
  }

  /** @param {string} reason */
  #showFailure(reason) {
    showResult("Not played", "failed");
    element("failure").hidden = false;
    element("failure-text").replaceChildren(...withInlineCode(reason));
    element("match").ariaBusy = "false";
    this.#showOutdated();
  }

  #showOutdated() {
    const isResultOutdated = this.#attempted !== this.#current;
    element("result").classList.toggle("outdated", isResultOutdated);
    if (isResultOutdated) element("failure").hidden = true;
    const isViewerOutdated = this.#viewed !== "" && this.#viewed !== this.#current;
    const isAboutToChange = element("match").ariaBusy === "true" && !isResultOutdated;
    element("outdated").hidden = !isViewerOutdated || isAboutToChange || !element("failure").hidden;
  }
}

/**
 * Returns a text that is equal for two matches if they have the same result. The colonies' names are left out.
 * @param {MatchRequest} setup
 * @param {number} ownColour
 */
function fingerprint({ colonies, world, seed, rounds }, ownColour) {
  return JSON.stringify([colonies.map(({ files }) => files), world, seed, rounds, ownColour]);
}

/** @param {Score} score @param {number} ownColour */
function showScore({ food }, ownColour) {
  const ownFood = food[ownColour];
  const opponentFood = food[1 - ownColour];
  let outcome = "Drew";
  if (ownFood > opponentFood) outcome = "Won";
  if (ownFood < opponentFood) outcome = "Lost";
  showResult(`${outcome} ${grouped(ownFood)} to ${grouped(opponentFood)}`, outcome.toLowerCase());
}

/** @param {string} text @param {string} outcome */
function showResult(text, outcome) {
  const result = element("result");
  result.textContent = text;
  result.dataset.outcome = outcome;
}
