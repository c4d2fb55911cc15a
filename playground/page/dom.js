// Helpers for the DOM. Like the viewer's helpers, which are re-exported here, they never read a string as HTML.

import { element, find, make } from "antsc-viewer/dom";

export { baseName, counted, element, find, grouped, make, setText } from "antsc-viewer/dom";

/** @typedef {[value: string, text: string]} SelectOption */

/** Returns the message of anything that was thrown. @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Splits a text into strings and `<code>` elements, one for each part between backticks.
 * @param {string} text
 */
export const withInlineCode = (text) =>
  text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));

/**
 * Replaces the options of a `<select>`, and selects `value`. An empty group is left out. The options of a group
 * whose label is empty are added without an `<optgroup>`.
 * @param {string} id
 * @param {{ label: string, options: SelectOption[] }[]} groups
 * @param {string} value
 */
export function fillSelect(id, groups, value) {
  const select = find(id, HTMLSelectElement);
  select.replaceChildren();
  for (const { label, options } of groups) {
    if (options.length === 0) continue;
    const elements = options.map(([value, text]) => new Option(text, value));
    if (label) select.append(make("optgroup", { label }, ...elements));
    else select.append(...elements);
  }
  select.value = value;
}

/** Makes each popover open under its button, and makes each menu close after a click. */
export function setUpPopovers() {
  for (const button of document.querySelectorAll("[popovertarget]")) {
    const popover = element(button.getAttribute("popovertarget") ?? "");
    if (popover.matches("menu")) popover.onclick = () => popover.hidePopover();
    popover.addEventListener("beforetoggle", () => {
      const { left, bottom } = button.getBoundingClientRect();
      popover.style.left = `clamp(4px, ${left}px, 100vw - 304px)`;
      popover.style.top = `${bottom + 4}px`;
    });
  }
}

/** Makes the browser save a text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  // With the type `text/plain`, a browser would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Lets the user choose some files, or all the files of a folder. The promise stays pending if the user cancels.
 * @returns {Promise<File[]>}
 */
export function chooseFiles({ folder = false } = {}) {
  const input = find("chooser", HTMLInputElement);
  input.webkitdirectory = folder;
  // Without this, choosing the same file twice would fire no `change` event.
  input.value = "";
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
  });
}
