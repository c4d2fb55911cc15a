// Draws the chosen marker bits as dots, as numbers or as arrows.

/** @import { Context } from "../canvas.js" */
/** @import { MarkerRow, World } from "../wire.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./hex.js" */
/** @typedef {{ markers: string, colours: number[], bits: number[], east: number }} MarkerStyle */
/** @typedef {{ at: Point, value: number, onOwnHill: boolean }} MarkedCell */
import { fill, stroke, theme } from "../canvas.js";
import { TEAMS } from "../dom.js";
import { addDisc, addHexagon, centre, toward } from "./hex.js";
import { DETAILED_SCALE, LEGIBLE_SCALE, paintText } from "./paint.js";

/** The smallest scale at which an arrow is recognisable. */
const ARROW_SCALE = 5;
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
    /** @type {MarkedCell[]} */
    const marks = [];
    for (const row of markers[colour].filter(({ y }) => y >= top && y <= bottom)) {
      for (let x = left; x <= right; x++) {
        const value = packBits(bitsAt(row, x), style.bits);
        const onOwnHill = world.terrain[row.y * world.width + x] === "+-"[colour];
        if (value > 0) marks.push({ at: centre({ x, y: row.y }), value, onOwnHill });
      }
    }
    // When both colours are shown, red is shifted to one side of the cell (-1) and black to the other (1).
    const side = style.colours.length === 2 ? 2 * colour - 1 : 0;
    const hasSymbols =
      scale >= ({ bits: DETAILED_SCALE, arrows: ARROW_SCALE }[style.markers] ?? LEGIBLE_SCALE);
    paintTint(context, marks, TEAMS[colour], hasSymbols, Math.max(2, style.bits.length));
    if (!hasSymbols) continue;
    if (style.markers === "bits") {
      paintDots(context, marks, ink, style.bits, side);
      continue;
    }
    /** A value above 6 is no direction, so it is drawn as a number. @param {MarkedCell} mark */
    const isArrow = ({ value }) => style.markers === "arrows" && value <= 6;
    const numbers = scale < LEGIBLE_SCALE ? [] : marks.filter((mark) => !isArrow(mark));
    paintArrows(context, marks.filter(isArrow), ink, style.east, side, scale);
    paintNumbers(context, numbers, ink, side, scale);
  }
}

/** Packs the chosen bits into a number, lowest first. @type {(markers: number, bits: number[]) => number} */
const packBits = (markers, bits) =>
  bits.reduce((sum, bit, place) => sum | (((markers >> bit) & 1) << place), 0);

/**
 * Tints the marked cells, more strongly for each bit that is set, so that a trail stands out from ground that has
 * only been explored. The tint is faint when dots, numbers or arrows are drawn over it. When they are not, a
 * colony's own hill gets a darker colour, because the hill already looks like the tint.
 * @type {(context: Context, marks: MarkedCell[], team: string, hasSymbols: boolean, bits: number) => void}
 */
function paintTint(context, marks, team, hasSymbols, bits) {
  const tint = theme(`${team}-tint`);
  const ink = theme(`${team}-marker`);
  for (const { at, value, onOwnHill } of marks) {
    const bitsSet = value.toString(2).replaceAll("0", "").length;
    const share = bitsSet / bits;
    const dark = onOwnHill && !hasSymbols;
    context.fillStyle = dark ? ink : tint;
    context.globalAlpha = dark ? 0.2 + 0.25 * share : (hasSymbols ? 0.16 : 0.42) * share;
    context.beginPath();
    addHexagon(context, at);
    context.fill();
  }
  context.globalAlpha = 1;
}

/**
 * Draws a dot for bit `i` in direction `i` from the centre.
 * @type {(context: Context, marks: MarkedCell[], ink: string, bits: number[], side: number) => void}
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

/** @type {(context: Context, marks: MarkedCell[], ink: string, side: number, scale: number) => void} */
function paintNumbers(context, marks, ink, side, scale) {
  context.fillStyle = theme(ink);
  const shift = Math.max(0.19, 4.6 / scale) * side;
  for (const { at, value } of marks) {
    paintText(context, String(value), { x: at.x, y: at.y + shift }, side === 0 ? 0.5 : 0.38, scale);
  }
}

/** @type {(context: Context, marks: MarkedCell[], ink: string, east: number, side: number, scale: number) => void} */
function paintArrows(context, marks, ink, east, side, scale) {
  const arrows = new Path2D();
  for (const { at, value } of marks) {
    const direction = value - east;
    const middle = toward(at, direction + 1.5, 0.06 * side);
    const tip = toward(middle, direction, 0.28);
    const tail = toward(tip, direction, -0.56);
    const barbs = [2.4, 3.6].map((turn) => toward(tip, direction + turn, 0.2));
    for (const end of [tail, ...barbs]) {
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
