// Draws the chosen marker bits as dots, as numbers or as arrows.

/** @import { Cell, Point } from "./api.js" */
/** @import { Context } from "./paint.js" */
/** @typedef {{ markers: string, colours: number[], bits: number[], east: number }} MarkerStyle */
/** @typedef {{ at: Point, value: number }} Mark */
import { TEAMS, theme } from "./dom.js";
import { addDisc, addHexagon, centre, toward } from "./hex.js";
import { DETAILED, fill, stroke, write } from "./paint.js";

/** @type {(context: Context, cells: Cell[], style: MarkerStyle, scale: number) => void} */
export function paintMarkers(context, cells, style, scale) {
  if (style.markers === "off") return;
  for (const colour of style.colours) {
    const ink = `${TEAMS[colour]}-marker`;
    const marks = cells
      .map(([x, y, , ...markers]) => ({ at: centre({ x, y }), value: number(markers[colour], style.bits) }))
      .filter(({ value }) => value > 0);
    // With both colours on show, each keeps to its own side of the cell.
    const side = style.colours.length === 2 ? 2 * colour - 1 : 0;
    const arrows = style.markers === "arrows" && scale >= 5;
    paintTint(
      context,
      marks,
      ink,
      (scale >= DETAILED || arrows ? 0.16 : 0.42) / Math.max(2, style.bits.length),
    );
    /** A number past the six directions stays a number. @param {Mark} mark */
    const points = ({ value }) => arrows && value <= 6;
    paintArrows(context, marks.filter(points), ink, style.east, side, scale);
    if (scale < DETAILED) continue;
    if (style.markers === "bits") paintDots(context, marks, ink, style.bits, side);
    else
      paintNumbers(
        context,
        marks.filter((mark) => !points(mark)),
        ink,
        side,
      );
  }
}

/** The chosen bits as a binary number, lowest first. @type {(markers: number, bits: number[]) => number} */
const number = (markers, bits) =>
  bits.reduce((sum, bit, place) => sum | (((markers >> bit) & 1) << place), 0);

/**
 * Deeper for each bit that is set, so that a trail stands out from the ground that has only been explored.
 * @type {(context: Context, marks: Mark[], ink: string, strength: number) => void}
 */
function paintTint(context, marks, ink, strength) {
  context.fillStyle = theme(ink);
  for (const { at, value } of marks) {
    context.globalAlpha = strength * value.toString(2).replaceAll("0", "").length;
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

/** @type {(context: Context, marks: Mark[], ink: string, side: number) => void} */
function paintNumbers(context, marks, ink, side) {
  context.fillStyle = theme(ink);
  for (const { at, value } of marks) {
    write(context, String(value), { x: at.x, y: at.y + 0.19 * side }, side === 0 ? 0.5 : 0.38);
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
      ...[2.4, 3.6].map((it) => toward(tip, direction + it, 0.2)),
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
