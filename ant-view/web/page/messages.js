// Shows notices and errors over the board.

import { element, setText } from "./dom.js";

/** A notice stays for the longer of these two times. */
const NOTICE_MILLISECONDS = 2500;
const MILLISECONDS_PER_CHARACTER = 70;
let timer = 0;

/** Shows a notice that disappears after a moment. @param {string} text */
export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(timer);
  const duration = Math.max(NOTICE_MILLISECONDS, MILLISECONDS_PER_CHARACTER * text.length);
  timer = window.setTimeout(() => element("notice").replaceChildren(), duration);
}

/**
 * Shows an error, or hides it if `text` is null.
 * @param {string} title
 * @param {string | null} text
 */
export function showError(title, text) {
  element("error").hidden = text === null;
  setText(element("error-title"), title);
  setText(element("error-text"), text ?? "");
}
