// Draws the chosen marker bits as dots, as numbers or as arrows.

/** @import { Context } from "../canvas.js" */
/** @import { MarkerRow, World } from "../wire.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./hex.js" */
/** @typedef {{ markers: string, colours: number[], bits: number[], east: number }} MarkerStyle */
/** @typedef {{ at: Point, value: number, atHome: boolean }} Mark */
import { fill, stroke, theme } from "../canvas.js";
import { TEAMS } from "../dom.js";
import { addDisc, addHexagon, centre, toward } from "./hex.js";
import { DETAILED, LEGIBLE, write } from "./paint.js";

/** The scale from which an arrow can be made out. */
const ARROWS = 5;
const ZERO = "0".charCodeAt(0);

/** @type {(row: MarkerRow, x: number) => number} */
export const bitsAt = (row, x) => (row.cells.charCodeAt(x - row.x) || ZERO) - ZERO;

/** @type {(context: Context, world: World, markers: MarkerRow[][], style: MarkerStyle, camera: Camera) => void} */
export function paintMarkers(context, world, markers, style, camera) {
  const { scale } = camera;
  const { left, top, right, bottom } = camera.visible(world);
  if (style.markers === "off") return;
  for (const colour of style.colours) {
    const ink = `${TEAMS[colour]}-marker`;
    /** @type {Mark[]} */
    const marks = [];
    for (const row of markers[colour].filter(({ y }) => y >= top && y <= bottom)) {
      for (let x = left; x <= right; x++) {
        const value = number(bitsAt(row, x), style.bits);
        const atHome = world.terrain[row.y * world.width + x] === "+-"[colour];
        if (value > 0) marks.push({ at: centre({ x, y: row.y }), value, atHome });
      }
    }
    // With both colours on show, each keeps to its own side of the cell.
    const side = style.colours.length === 2 ? 2 * colour - 1 : 0;
    const signs = scale >= ({ bits: DETAILED, arrows: ARROWS }[style.markers] ?? LEGIBLE);
    paintTint(context, marks, TEAMS[colour], signs, Math.max(2, style.bits.length));
    if (!signs) continue;
    if (style.markers === "bits") {
      paintDots(context, marks, ink, style.bits, side);
      continue;
    }
    /** A number past the six directions stays a number. @param {Mark} mark */
    const points = ({ value }) => style.markers === "arrows" && value <= 6;
    const numbers = scale < LEGIBLE ? [] : marks.filter((mark) => !points(mark));
    paintArrows(context, marks.filter(points), ink, style.east, side, scale);
    paintNumbers(context, numbers, ink, side, scale);
  }
}

/** The chosen bits as a binary number, lowest first. @type {(markers: number, bits: number[]) => number} */
const number = (markers, bits) =>
  bits.reduce((sum, bit, place) => sum | (((markers >> bit) & 1) << place), 0);

/**
 * Deeper for each bit that is set, so that a trail stands out from the ground that has only been explored.
 * Under signs it is faint. Its own hill has that tint already, so without them it takes the markers' dark ink.
 * @type {(context: Context, marks: Mark[], team: string, signs: boolean, bits: number) => void}
 */
function paintTint(context, marks, team, signs, bits) {
  const [tint, ink] = [theme(`${team}-tint`), theme(`${team}-marker`)];
  for (const { at, value, atHome } of marks) {
    const share = value.toString(2).replaceAll("0", "").length / bits;
    const dark = atHome && !signs;
    context.fillStyle = dark ? ink : tint;
    context.globalAlpha = dark ? 0.2 + 0.25 * share : (signs ? 0.16 : 0.42) * share;
    context.beginPath();
    addHexagon(context, at);
    context.fill();
  }
  context.globalAlpha = 1;
}

/**
 * Bit `i` lies in direction `i` from the centre.
 * @type {(context: Context, marks: Mark[], ink: string, bits: number[], side: number) => void}
 */
function paintDots(context, marks, ink, bits, side) {
  const dots = new Path2D();
  for (const { at, value } of marks) {
    for (const [place, bit] of bits.entries()) {
      if ((value >> place) & 1) addDisc(dots, toward(at, bit, 0.27 - 0.08 * side), 0.068);
    }
  }
  fill(context, dots, ink);
}

/** @type {(context: Context, marks: Mark[], ink: string, side: number, scale: number) => void} */
function paintNumbers(context, marks, ink, side, scale) {
  context.fillStyle = theme(ink);
  const shift = Math.max(0.19, 4.6 / scale) * side;
  for (const { at, value } of marks) {
    write(context, String(value), { x: at.x, y: at.y + shift }, side === 0 ? 0.5 : 0.38, scale);
  }
}

/** @type {(context: Context, marks: Mark[], ink: string, east: number, side: number, scale: number) => void} */
function paintArrows(context, marks, ink, east, side, scale) {
  const arrows = new Path2D();
  for (const { at, value } of marks) {
    const direction = value - east;
    const middle = toward(at, direction + 1.5, 0.06 * side);
    const tip = toward(middle, direction, 0.28);
    for (const end of [
      toward(tip, direction, -0.56),
      ...[2.4, 3.6].map((turn) => toward(tip, direction + turn, 0.2)),
    ]) {
      arrows.moveTo(tip.x, tip.y);
      arrows.lineTo(end.x, end.y);
    }
  }
  stroke(context, arrows, ink, Math.max(0.055, 0.8 / scale));
}

/** @type {(form: HTMLFormElement) => MarkerStyle} */
export function readStyle(form) {
  const data = new FormData(form);
  return {
    markers: String(data.get("markers")),
    colours: data.getAll("colours").map(Number),
    bits: data.getAll("bits").map(Number),
    east: Number(data.get("east")),
  };
}
