// The viewer's helpers, which make only text of a string, and the playground's own.

import { element, find, make } from "antsc-viewer/dom";

export { baseName, counted, element, find, grouped, make, setText } from "antsc-viewer/dom";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A text in which what is between backticks is code. @param {string} text */
export const withCode = (text) =>
  text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? make("code", {}, part) : part));

/** @typedef {[value: string, text: string]} Choice */

/** An empty group is left out, and one with no label is not set apart. @type {(id: string, groups: [string, Choice[]][], value: string) => void} */
export function fillSelect(id, groups, value) {
  const select = find(id, HTMLSelectElement);
  const parts = groups.flatMap(([label, choices]) => {
    const options = choices.map(([value, text]) => new Option(text, value));
    return /** @type {HTMLElement[]} */ (
      label && options.length > 0 ? [make("optgroup", { label }, ...options)] : options
    );
  });
  select.replaceChildren(...parts);
  select.value = value;
}

/** Opens each menu under its button, and closes it after a choice. */
export function placeMenus() {
  for (const button of document.querySelectorAll("[popovertarget]")) {
    const menu = element(button.getAttribute("popovertarget") ?? "");
    if (menu.matches("menu")) menu.onclick = () => menu.hidePopover();
    menu.addEventListener("beforetoggle", () => {
      const { left, bottom } = button.getBoundingClientRect();
      Object.assign(menu.style, { left: `clamp(4px, ${left}px, 100vw - 304px)`, top: `${bottom + 4}px` });
    });
  }
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  // As plain text, a browser would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the user choose files, or a folder's. @type {(webkitdirectory?: boolean) => Promise<File[]>} */
export function chooseFiles(webkitdirectory = false) {
  const input = find("chooser", HTMLInputElement);
  Object.assign(input, { webkitdirectory, value: "" }).click();
  return new Promise((resolve) => (input.onchange = () => resolve([...(input.files ?? [])])));
}
