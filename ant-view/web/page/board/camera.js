// Maps between the pixels of a canvas and the plane, in which neighbouring cells are one unit apart.

/** @import { World } from "../wire.js" */
/** @import { Point } from "./hex.js" */
import { clamp } from "../dom.js";
import { ROW_HEIGHT } from "./hex.js";

const MAX_SCALE = 120;
/** The margin, in pixels, when the whole world is in view. */
const MARGIN = 8;

export class Camera {
  /** The point of the plane in the middle of the canvas. */
  middle = { x: 0, y: 0 };
  /** The number of pixels from one cell to the next. */
  scale = 1;
  /** Whether the camera keeps the whole world in view when the window is resized. */
  fitted = true;
  #fittedScale = 1;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** @param {World} world */
  fit({ width, height }) {
    const across = (this.#canvas.clientWidth - 2 * MARGIN) / (width + 0.5);
    const down = (this.#canvas.clientHeight - 2 * MARGIN) / (height * ROW_HEIGHT + 0.3);
    this.scale = this.#fittedScale = clamp(Math.min(across, down), 0.05, MAX_SCALE);
    this.middle = { x: (width - 0.5) / 2, y: ((height - 1) * ROW_HEIGHT) / 2 };
    this.fitted = true;
  }

  /**
   * Zooms, keeping what is under a pixel in its place.
   * @param {number} factor
   * @param {Point} [pixel]
   */
  zoom(factor, pixel) {
    const fixed = pixel ? this.toPlane(pixel) : this.middle;
    const scale = clamp(this.scale * factor, this.#fittedScale / 2, MAX_SCALE);
    const ratio = this.scale / scale;
    this.lookAt({
      x: fixed.x + (this.middle.x - fixed.x) * ratio,
      y: fixed.y + (this.middle.y - fixed.y) * ratio,
    });
    this.scale = scale;
  }

  /**
   * Drags the plane from one pixel to another.
   * @param {Point} from
   * @param {Point} to
   */
  drag(from, to) {
    const { middle, scale } = this;
    this.lookAt({ x: middle.x + (from.x - to.x) / scale, y: middle.y + (from.y - to.y) / scale });
  }

  /** @param {Point} point */
  lookAt(point) {
    this.middle = point;
    this.fitted = false;
  }

  /** Pans as little as possible to bring a cell's centre well inside the canvas. @param {Point} point */
  bringIntoView({ x, y }) {
    /** @type {(middle: number, wanted: number, pixels: number) => number} */
    const near = (middle, wanted, pixels) => {
      const reach = Math.max(0, pixels / 2 / this.scale - 1);
      return clamp(middle, wanted - reach, wanted + reach);
    };
    const { clientWidth, clientHeight } = this.#canvas;
    if (!this.fitted)
      this.lookAt({ x: near(this.middle.x, x, clientWidth), y: near(this.middle.y, y, clientHeight) });
  }

  /** @param {Point} pixel */
  toPlane({ x, y }) {
    return {
      x: this.middle.x + (x - this.#canvas.clientWidth / 2) / this.scale,
      y: this.middle.y + (y - this.#canvas.clientHeight / 2) / this.scale,
    };
  }

  /** Makes a context draw in the units of the plane. @param {CanvasRenderingContext2D} context */
  apply(context) {
    const corner = this.toPlane({ x: 0, y: 0 });
    context.scale(this.scale, this.scale);
    context.translate(-corner.x, -corner.y);
  }

  /** Returns the range of columns and rows that are in view. @param {World} world */
  visible({ width, height }) {
    const first = this.toPlane({ x: 0, y: 0 });
    const last = this.toPlane({ x: this.#canvas.clientWidth, y: this.#canvas.clientHeight });
    return {
      left: Math.max(0, Math.floor(first.x) - 1),
      top: Math.max(0, Math.floor(first.y / ROW_HEIGHT)),
      right: Math.min(width - 1, Math.ceil(last.x)),
      bottom: Math.min(height - 1, Math.ceil(last.y / ROW_HEIGHT)),
    };
  }
}
