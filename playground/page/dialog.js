// The page's modal dialog, and its toast for short messages.

import { element, find, messageOf, withInlineCode } from "./dom.js";

const TOAST_MILLISECONDS = 6000;
let toastTimer = 0;

/** Shows a message for a few seconds. @param {string} text */
export function showToast(text) {
  element("toast").replaceChildren(...withInlineCode(text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {string} [text]
 * @property {Node[]} [content] Elements to show under the text.
 * @property {string} [action] The label of the button that confirms. Without it, the dialog can only be closed.
 * @property {string} [value] The initial value of the text field. Without it, the dialog has no text field.
 * @property {(value: string) => string} [validate] Returns the reason why a value is invalid, or "" if it is valid.
 */

/**
 * Shows the dialog. Returns the value of its text field if the user confirms, and otherwise null.
 * @param {DialogOptions} options
 * @returns {Promise<string | null>}
 */
export function showDialog({ title, text = "", content = [], action, value, validate = () => "" }) {
  const dialog = find("dialog", HTMLDialogElement);
  element("dialog-title").textContent = title;
  element("dialog-text").replaceChildren(...withInlineCode(text));
  element("dialog-content").replaceChildren(...content);

  const confirmButton = element("dialog-confirm");
  confirmButton.textContent = action ?? "";
  confirmButton.hidden = !action;
  const closeButton = element("dialog-close");
  closeButton.textContent = action ? "Cancel" : "Close";
  closeButton.onclick = () => dialog.close();

  const field = find("dialog-field", HTMLInputElement);
  field.value = value ?? "";
  field.hidden = value === undefined;
  const validateField = () => field.setCustomValidity(validate(field.value.trim()));
  field.oninput = validateField;
  validateField();

  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? field.value.trim() : null);
  });
}

/** Shows the message of an error in the dialog. @param {string} title @param {unknown} error */
export const showError = (title, error) => showDialog({ title, text: messageOf(error) });

/** Waits for a job, and shows its error if it fails. @param {string} title @param {Promise<unknown>} job */
export const reportFailure = (title, job) => job.catch((error) => showError(title, error));
