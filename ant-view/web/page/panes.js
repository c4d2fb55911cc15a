// The edges that resize panes, and the presenter's mode. The style sheet does the hiding.

import { checkbox, clamp, element } from "./dom.js";
import { recall, remember } from "./storage.js";

const KEY_PIXELS = 24;
const SMALLEST_PIXELS = 60;

export function arrangePanes() {
  resizable("debugger", "width");
  resizable("detail", "height");
  resizable("time", "height");

  const present = checkbox("present");
  present.addEventListener("change", () => {
    // The full screen also hides the address, which is secret. A browser may refuse it.
    if (present.checked) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  // The browser keeps the Esc that leaves the full screen to itself.
  document.onfullscreenchange = () => {
    if (!document.fullscreenElement && present.checked) present.click();
  };
}

export const isPresenting = () => checkbox("present").checked;

/**
 * Lets a pane's left or top edge be dragged, or moved with the arrow keys. A double click restores it.
 * @type {(id: string, side: "width" | "height") => void}
 */
export function resizable(id, side) {
  const [pane, edge, property] = [element(id), element(`${id}-edge`), `--${id}-${side}`];
  const across = side === "width";
  const room = () => (across ? innerWidth : innerHeight);
  /** @param {number | null} pixels */
  const resize = (pixels) => {
    document.body.style.setProperty(
      property,
      pixels === null ? null : `${clamp(pixels, SMALLEST_PIXELS, room())}px`,
    );
    remember(property, pixels);
  };
  resize(recall(property, null));
  Object.assign(edge, {
    tabIndex: 0,
    role: "separator",
    ariaOrientation: across ? "vertical" : "horizontal",
  });
  new ResizeObserver(() => {
    edge.ariaValueNow = String(Math.round((100 * pane.getBoundingClientRect()[side]) / room()));
  }).observe(pane);

  edge.onpointerdown = (event) => edge.setPointerCapture(event.pointerId);
  edge.onpointermove = (event) => {
    if (!edge.hasPointerCapture(event.pointerId)) return;
    const { right, bottom } = pane.getBoundingClientRect();
    resize(across ? right - event.clientX : bottom - event.clientY);
  };
  edge.ondblclick = () => resize(null);
  edge.onkeydown = (event) => {
    const growth = across
      ? { ArrowLeft: 1, ArrowRight: -1 }[event.key]
      : { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!growth) return;
    event.preventDefault();
    resize(pane.getBoundingClientRect()[side] + growth * KEY_PIXELS);
  };
}
