// Helpers for the document. Strings only ever become text nodes, so a name or a comment cannot be markup.

/** The CSS class of each colour, which is also its name. */
export const TEAMS = ["red", "black"];
export const TEAM_TITLES = ["Red", "Black"];

/**
 * Returns the element with an id, and throws unless it has the given type.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const checkbox = (id) => find(id, HTMLInputElement);

/**
 * Creates an element with some properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text if it differs. Writing the same text again would clear the user's selection, and make a
 * screen reader repeat it.
 * @type {(target: Element, text: string) => void}
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Adds or removes rows until a list has `count`, and returns them. Existing rows are reused, because replacing a row
 * would lose its focus and any click that has begun on it.
 * @template {HTMLElement} Row
 * @param {HTMLElement} list
 * @param {number} count
 * @param {(index: number) => Row} create
 * @returns {Row[]}
 */
export function resizeList(list, count, create) {
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(create(list.children.length));
  return /** @type {Row[]} */ ([...list.children]);
}

/**
 * Lets two keys move the focus among a list's buttons, so that only one button needs to be a tab stop.
 * @type {(list: HTMLElement, previous: string, next: string) => void}
 */
export function moveFocusWith(list, previous, next) {
  list.onkeydown = (event) => {
    if (event.key !== previous && event.key !== next) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    const index = buttons.findIndex((button) => button === document.activeElement);
    buttons[index + (event.key === next ? 1 : -1)]?.focus();
  };
}

const GROUPED = new Intl.NumberFormat("en");

/** Formats a number with commas between its thousands. @param {number} number */
export const grouped = (number) => GROUPED.format(number);

/** Formats a count with its noun, such as "2 states". @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} path */
export const baseName = (path) => path.replace(/^.*[\\/]/, "");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Wraps a name that a user chose, so that it keeps its own direction and does not change that of the text around it.
 * @param {string} name
 */
export const isolated = (name) => make("bdi", {}, name);

/**
 * Reads a whole number, whose thousands may be separated by `,` or `_`. Returns null for any other text.
 * @param {string} text
 */
export const parseWhole = (text) =>
  /^(\d+|\d{1,3}([,_]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : null;
