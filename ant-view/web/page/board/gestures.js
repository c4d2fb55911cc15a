// Turns a mouse, a pen or fingers on a canvas into taps, drags and zooms.

/** @import { Point } from "./hex.js" */
/**
 * @template Target
 * @typedef {object} Listener
 * @property {(pixel: Point) => Target} targetAt Called when a press begins, because ants may move before it ends.
 * @property {(target: Target) => void} tap
 * @property {(from: Point, to: Point) => void} drag
 * @property {(factor: number, pixel: Point) => void} zoom
 * @property {(pixel: Point | null) => void} hover
 */
import { distance } from "./hex.js";

/** How far, in pixels, the pointer may move before a tap becomes a drag. */
const DRAG_THRESHOLD = { mouse: 4, finger: 10 };

/** @template Target @param {HTMLElement} canvas @param {Listener<Target>} listener */
export function listenForGestures(canvas, listener) {
  /** The last position that was handled for each pointer that is down. @type {Map<number, Point>} */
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
    tap = pressed.size === 1 ? { target: listener.targetAt(pixelOf(event)) } : null;
  };
  canvas.onpointermove = (event) => {
    const from = pressed.get(event.pointerId);
    const to = pixelOf(event);
    const touch = event.pointerType === "touch";
    if (!touch) listener.hover(to);
    if (!from || (tap && distance(from, to) <= (touch ? DRAG_THRESHOLD.finger : DRAG_THRESHOLD.mouse)))
      return;
    tap = null;
    pressed.set(event.pointerId, to);
    // A second pointer makes the gesture a pinch.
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
