// Turns a mouse, a pen or fingers on a canvas into taps, drags and zooms.

/** @import { Point } from "./hex.js" */
/**
 * @template Target
 * @typedef {object} Listener
 * @property {(pixel: Point) => Target} aim Called as a press begins, since in play the ants move before it ends.
 * @property {(target: Target) => void} tap
 * @property {(from: Point, to: Point) => void} drag
 * @property {(factor: number, pixel: Point) => void} zoom
 * @property {(pixel: Point | null) => void} hover
 */
import { distance } from "./hex.js";

/** How far, in pixels, a tap may stray before it is a drag. */
const SLIP = { mouse: 4, finger: 10 };

/** @template Target @param {HTMLElement} canvas @param {Listener<Target>} listener */
export function listen(canvas, listener) {
  /** Where each pointer that is down last moved the board to. @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {{ target: Target } | null} */
  let tap = null;

  /** @type {(event: MouseEvent) => Point} */
  function pixelOf({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    tap = pressed.size === 1 ? { target: listener.aim(pixelOf(event)) } : null;
  };
  canvas.onpointermove = (event) => {
    const [from, to, touch] = [pressed.get(event.pointerId), pixelOf(event), event.pointerType === "touch"];
    if (!touch) listener.hover(to);
    if (!from || (tap && distance(from, to) <= (touch ? SLIP.finger : SLIP.mouse))) return;
    tap = null;
    pressed.set(event.pointerId, to);
    const other = [...pressed.values()].find((point) => point !== to);
    if (other) listener.zoom(Math.max(1, distance(other, to)) / Math.max(1, distance(other, from)), other);
    else listener.drag(from, to);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (tap && event.type === "pointerup") listener.tap(tap.target);
    tap = null;
    pressed.delete(event.pointerId);
  };
  canvas.onpointerleave = () => listener.hover(null);
  canvas.onwheel = (event) => {
    event.preventDefault();
    listener.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), pixelOf(event));
  };
}
