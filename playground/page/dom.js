// Helpers for the DOM. Like the viewer's helpers, which are re-exported here, they never read a string as HTML.

import { make } from "antsc-viewer/dom";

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
 * Replaces the options of a `<select>`. An empty group is left out. The options of a group
 * whose label is empty are added without an `<optgroup>`.
 * @param {HTMLSelectElement} select
 * @param {{ label: string, options: SelectOption[] }[]} groups
 */
export function fillSelect(select, groups) {
  select.replaceChildren();
  for (const { label, options } of groups) {
    if (options.length === 0) continue;
    const elements = options.map(([value, text]) => new Option(text, value));
    if (label) select.append(make("optgroup", { label }, ...elements));
    else select.append(...elements);
  }
}
