// Sets up the draggable edges of the panes, and the presenter's mode. The style sheet hides and shows the panes.

import { checkbox, clamp, element } from "./dom.js";
import { recall, remember } from "./storage.js";

/** How far one press of an arrow key moves an edge. */
const KEY_PIXELS = 24;
const SMALLEST_PIXELS = 60;

export function setUpPanes() {
  resizable("debugger", "width");
  resizable("detail", "height");
  resizable("time", "height");

  const present = checkbox("present");
  present.addEventListener("change", () => {
    // Full screen mode also hides the address, which is secret. A browser may refuse the request.
    if (present.checked) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  // The page gets no key event for the Esc that leaves full screen mode.
  document.onfullscreenchange = () => {
    if (!document.fullscreenElement && present.checked) present.click();
  };
}

export const isPresenting = () => checkbox("present").checked;

/**
 * Lets a pane's left or top edge be dragged, or moved with the arrow keys. A double click restores the default size.
 * @type {(id: string, side: "width" | "height") => void}
 */
export function resizable(id, side) {
  const pane = element(id);
  const edge = element(`${id}-edge`);
  const property = `--${id}-${side}`;
  const isWidth = side === "width";
  const windowSize = () => (isWidth ? innerWidth : innerHeight);
  /** @param {number | null} pixels */
  const resize = (pixels) => {
    document.body.style.setProperty(
      property,
      pixels === null ? null : `${clamp(pixels, SMALLEST_PIXELS, windowSize())}px`,
    );
    remember(property, pixels);
  };
  resize(recall(property, null));
  Object.assign(edge, {
    tabIndex: 0,
    role: "separator",
    ariaOrientation: isWidth ? "vertical" : "horizontal",
  });
  new ResizeObserver(() => {
    edge.ariaValueNow = String(Math.round((100 * pane.getBoundingClientRect()[side]) / windowSize()));
  }).observe(pane);

  edge.onpointerdown = (event) => edge.setPointerCapture(event.pointerId);
  edge.onpointermove = (event) => {
    if (!edge.hasPointerCapture(event.pointerId)) return;
    const { right, bottom } = pane.getBoundingClientRect();
    resize(isWidth ? right - event.clientX : bottom - event.clientY);
  };
  edge.ondblclick = () => resize(null);
  edge.onkeydown = (event) => {
    const growth = isWidth
      ? { ArrowLeft: 1, ArrowRight: -1 }[event.key]
      : { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!growth) return;
    event.preventDefault();
    resize(pane.getBoundingClientRect()[side] + growth * KEY_PIXELS);
  };
}
