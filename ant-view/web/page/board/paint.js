// Draws terrain, food and ants, in the units of the plane. `scale` is the number of pixels in a unit.

/** @import { Context } from "../canvas.js" */
/** @import { Ant, Death, World } from "../wire.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./hex.js" */
/** @typedef {[x: number, y: number, amount: number]} Heap */
import { fill, SMALLEST_TEXT, stroke, theme } from "../canvas.js";
import { TEAMS } from "../dom.js";
import { addDisc, addHexagon, centre, ROW_HEIGHT, toward } from "./hex.js";

/** The smallest scale at which a cell has room for marker dots and an ant's legs. */
export const DETAILED_SCALE = 15;
/** The smallest scale at which a cell has room for a readable number. */
export const LEGIBLE_SCALE = 18;
/** The smallest scale at which lines are drawn between the cells. */
const GRID_SCALE = 10;
const TERRAIN = { "#": "rock", "+": "red-hill", "-": "black-hill" };

/** @type {(context: Context, world: World, camera: Camera) => void} */
export function paintTerrain(context, world, camera) {
  const { left, top, right, bottom } = camera.visible(world);
  /** @type {(wanted: (kind: string) => boolean, size: number) => Path2D} */
  const hexagons = (wanted, size) => {
    const path = new Path2D();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (wanted(world.terrain[y * world.width + x])) addHexagon(path, centre({ x, y }), size);
      }
    }
    return path;
  };
  // The grid is a background that shows through a gap of one pixel. Without a grid, cells overlap to hide seams.
  const hasGrid = camera.scale >= GRID_SCALE;
  const size = hasGrid ? 1 - 1 / camera.scale : 1.02;
  if (hasGrid) {
    const background = hexagons(() => true, 1.02);
    const ground = hexagons(() => true, size);
    fill(context, background, "grid");
    fill(context, ground, "ground");
  } else {
    context.fillStyle = theme("ground");
    context.fillRect(0, 0, world.width - 0.5, (world.height - 1) * ROW_HEIGHT);
  }
  for (const [symbol, colour] of Object.entries(TERRAIN)) {
    const cells = hexagons((kind) => kind === symbol, size);
    fill(context, cells, colour);
  }
}

/**
 * Returns the radius of the smallest disc that fits a number.
 * @type {(number: number, scale: number) => number}
 */
const radiusFor = (number, scale) => (3.5 + 2.8 * String(number).length) / scale;

/** @type {(context: Context, cells: Heap[], scale: number) => void} */
export function paintFood(context, cells, scale) {
  const heaps = cells.map(([x, y, food]) => ({ at: centre({ x, y }), food }));
  const path = new Path2D();
  for (const { at, food } of heaps) {
    const radius = Math.min(0.47, 0.2 + 0.085 * Math.sqrt(food));
    addDisc(path, at, scale < LEGIBLE_SCALE ? radius : Math.max(radius, radiusFor(food, scale)));
  }
  fill(context, path, "food");
  if (scale < LEGIBLE_SCALE) return;
  context.fillStyle = theme("paper");
  for (const { at, food } of heaps) paintText(context, String(food), at, food < 100 ? 0.42 : 0.34, scale);
}

/**
 * Repeats the amount of any food that an ant stands on, beside the ant.
 * @type {(context: Context, cells: Heap[], ants: Ant[], scale: number) => void}
 */
export function paintCoveredFood(context, cells, ants, scale) {
  if (scale < LEGIBLE_SCALE) return;
  const occupied = new Set(ants.map(({ x, y }) => `${x} ${y}`));
  for (const [x, y, food] of cells.filter(([x, y]) => occupied.has(`${x} ${y}`))) {
    const at = toward(centre({ x, y }), 1.5, 0.36);
    const badge = new Path2D();
    addDisc(badge, at, Math.max(0.21, radiusFor(food, scale)));
    stroke(context, badge, "paper", 0.06);
    fill(context, badge, "food");
    context.fillStyle = theme("paper");
    paintText(context, String(food), at, food < 100 ? 0.28 : 0.2, scale);
  }
}

/** The shapes of an ant that faces east. At a small scale, `DART` replaces `BODY` and `LEGS`. */
const BODY = new Path2D();
BODY.ellipse(-0.22, 0, 0.2, 0.145, 0, 0, 2 * Math.PI);
addDisc(BODY, { x: 0.04, y: 0 }, 0.085);
addDisc(BODY, { x: 0.21, y: 0 }, 0.11);
const LEGS = new Path2D(
  "M.24-.31.12-.19.04 0 .12.19.24.31M-.02-.36.03-.2.04 0 .03.2-.02.36M-.27-.32-.08-.21.04 0-.08.21-.27.32" +
    "M.44-.17.33-.14.24 0 .33.14.44.17",
);
const DART = new Path2D("M.66 0-.5.48-.26 0-.5-.48z");

/** @type {(context: Context, ant: Ant, at: Point, scale: number) => void} */
export function paintAnt(context, ant, at, scale) {
  const detailed = scale >= DETAILED_SCALE;
  const shape = detailed ? BODY : DART;
  context.save();
  context.translate(at.x, at.y);
  context.rotate((ant.direction * Math.PI) / 3);
  if (detailed) context.scale(1.1, 1.1);
  stroke(context, shape, "paper", detailed ? 0.07 : 0.2);
  if (detailed) stroke(context, LEGS, TEAMS[ant.colour], 0.04);
  fill(context, shape, TEAMS[ant.colour]);
  if (ant.carrying) {
    const load = new Path2D();
    addDisc(load, { x: 0.38, y: 0 }, detailed ? 0.14 : 0.28);
    stroke(context, load, "paper", 0.07);
    fill(context, load, "food");
  }
  context.restore();
}

/** Draws a cross where an ant died. @type {(context: Context, death: Death, scale: number) => void} */
export function paintDeath(context, death, scale) {
  const { x, y } = centre(death);
  const arm = Math.max(0.3, 3 / scale);
  const cross = new Path2D(
    `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x + arm} ${y - arm}L${x - arm} ${y + arm}`,
  );
  stroke(context, cross, "paper", 0.9 * arm);
  stroke(context, cross, TEAMS[death.colour], 0.45 * arm);
}

/** Draws the selected ant's path. @type {(context: Context, points: Point[], scale: number) => void} */
export function paintPath(context, points, scale) {
  const line = new Path2D();
  for (const { x, y } of points) line.lineTo(x, y);
  context.globalAlpha = 0.8;
  stroke(context, line, "lit", Math.max(0.3, 6 / scale));
  context.globalAlpha = 1;
  stroke(context, line, "ink", Math.max(0.035, 1 / scale));
}

/** @type {(context: Context, at: Point, scale: number) => void} */
export function paintSelection(context, at, scale) {
  const ring = new Path2D();
  addDisc(ring, at, Math.max(0.66, 10 / scale));
  stroke(context, ring, "ink", 5.5 / scale);
  stroke(context, ring, "lit", 3 / scale);
}

/** @type {(context: Context, cell: Point, scale: number) => void} */
export function paintPin(context, cell, scale) {
  const outline = new Path2D();
  addHexagon(outline, centre(cell), Math.max(1, 11 / scale));
  stroke(context, outline, "paper", 4.5 / scale);
  stroke(context, outline, "ink", 2 / scale);
}

/**
 * Draws centred text in the current fill colour.
 * @type {(context: Context, text: string, at: Point, size: number, scale: number) => void}
 */
export function paintText(context, text, at, size, scale) {
  // Browsers round font sizes of under a pixel, so the text is set large and scaled down.
  const factor = Math.max(size, SMALLEST_TEXT / scale) / 20;
  context.save();
  context.translate(at.x, at.y);
  context.scale(factor, factor);
  context.fillText(text, 0, 7);
  context.restore();
}

/** Prepares a context for `paintText`. @param {Context} context */
export function setFont(context) {
  Object.assign(context, { font: `600 20px ${theme("sans")}`, textAlign: "center" });
}
