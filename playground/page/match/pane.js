// The pane beside the editor. It holds the viewer's frame, and shows a match's result or why the match failed.

/** @import { WorkerCode } from "../engine.js" */
/** @import { MatchRequest, Score } from "../protocol.js" */
import { resizable } from "antsc-viewer/panes";
import { element, find, grouped, messageOf, withInlineCode } from "../dom.js";
import { MatchRunner } from "./runner.js";

export class MatchPane {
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
    };
  }

  /**
   * Plays a match, and shows its result or its error.
   * @param {MatchRequest} setup
   * @param {number} ownColour The colour of the user's colony: 0 for red and 1 for black.
   */
  async play(setup, ownColour) {
    const pane = element("match");
    pane.ariaBusy = "true";
    showResult("Playing…", "");
    try {
      const isFinished = await this.#runner.play(setup, (score) => showScore(score, ownColour));
      // A newer match has cancelled this one, and will update the pane itself.
      if (!isFinished) return;
      pane.classList.remove("empty");
      element("failure").hidden = true;
    } catch (error) {
      showResult("Not played", "failed");
      element("failure").hidden = false;
      element("failure-text").replaceChildren(...withInlineCode(messageOf(error)));
    }
    pane.ariaBusy = "false";
  }

  /** Shows that the colony has been edited since the match was played. */
  markOutdated() {
    element("result").classList.add("outdated");
    element("failure").hidden = true;
  }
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

/** @param {string} text @param {string} className */
function showResult(text, className) {
  const result = element("result");
  result.textContent = text;
  result.className = className;
}
