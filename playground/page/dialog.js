// What the page asks and tells.

import { element, find, withCode } from "./dom.js";

const TOAST_MILLISECONDS = 6000;
let timer = 0;

/** Says something for a moment. @param {string} text */
export function toast(text) {
  element("toast").replaceChildren(...withCode(text));
  clearTimeout(timer);
  timer = window.setTimeout(() => element("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {string} [action] The button that agrees. Without one, the dialog only tells.
 * @property {string} [value] What a field starts with, if there is one.
 * @property {(value: string) => string} [objection] Why a value will not do, or nothing.
 */

/** The field's value, or null if the user declines. @type {(question: Question) => Promise<string | null>} */
export function ask({ title, text = "", action, value, objection = () => "" }) {
  const [dialog, field] = [find("dialog", HTMLDialogElement), find("dialog-field", HTMLInputElement)];
  element("dialog-title").textContent = title;
  element("dialog-text").replaceChildren(...withCode(text));
  Object.assign(element("dialog-agree"), { textContent: action, hidden: !action });
  Object.assign(element("dialog-close"), {
    textContent: action ? "Cancel" : "Close",
    onclick: () => dialog.close(),
  });
  Object.assign(field, { value: value ?? "", hidden: value === undefined });
  const judge = () => field.setCustomValidity(objection(field.value.trim()));
  field.oninput = judge;
  judge();
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise(
    (resolve) => (dialog.onclose = () => resolve(dialog.returnValue ? field.value.trim() : null)),
  );
}
