// Helpers for canvases. A colour is the name of a custom property of the style sheet.

/** @typedef {CanvasRenderingContext2D} Context */

/** The smallest font size that is drawn, in pixels. */
export const SMALLEST_TEXT = 11;

const rootStyle = getComputedStyle(document.documentElement);

/** Returns the value of a custom property of the style sheet. @param {string} name */
export const theme = (name) => rootStyle.getPropertyValue(`--${name}`);

/**
 * Clears a canvas, resizes it to its element, and returns a context in which one unit is one CSS pixel.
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

/** @type {(context: Context, path: Path2D, colour: string) => void} */
export function fill(context, path, colour) {
  context.fillStyle = theme(colour);
  context.fill(path);
}

/** @type {(context: Context, path: Path2D, colour: string, width: number) => void} */
export function stroke(context, path, colour, width) {
  Object.assign(context, {
    strokeStyle: theme(colour),
    lineWidth: width,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke(path);
}
