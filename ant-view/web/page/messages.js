// Shows notices and errors over the board.

import { element, setText } from "./dom.js";

const NOTICE_MILLISECONDS = 2500;
let timer = 0;

/** Shows a notice that disappears after a moment. @param {string} text */
export function notify(text) {
  element("notice").textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => element("notice").replaceChildren(), NOTICE_MILLISECONDS);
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
