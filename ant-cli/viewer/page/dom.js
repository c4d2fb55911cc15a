// Helpers for the document. Strings only ever become text nodes, so a name or a comment cannot be markup.

/** @import { Point } from "./api.js" */

/** The CSS class of each colour, which is also its name. */
export const TEAMS = ["red", "black"];

/**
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

/**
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

/** @type {(list: HTMLElement, pairs: [string, string][]) => void} */
export function fillDefinitions(list, pairs) {
  list.replaceChildren(...pairs.flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]));
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {string} path */
export const baseName = (path) => path.replace(/^.*[\\/]/, "");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const rootStyle = getComputedStyle(document.documentElement);

/** A custom property of the style sheet. @param {string} name */
export const theme = (name) => rootStyle.getPropertyValue(`--${name}`);

/**
 * Clears a canvas and fits it to its box, so that one unit is one CSS pixel on any screen.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @type {(event: MouseEvent) => Point} */
export const pointer = (event) => ({ x: event.offsetX, y: event.offsetY });
