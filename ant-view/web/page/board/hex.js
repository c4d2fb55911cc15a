// The geometry of the hexagonal grid. On the plane, the centres of two neighbours are one unit apart.

/** @typedef {{ x: number, y: number }} Point */

export const ROW_HEIGHT = Math.sqrt(3) / 2;
export const DIRECTIONS = ["east", "south-east", "south-west", "west", "north-west", "north-east"];
/** The change of row for a step in each direction. */
const STEPS_DOWN = [0, 1, 1, 0, -1, -1];
/** The change of column for a step in each direction, from an even row and from an odd row. */
const STEPS_ACROSS = [
  [1, 0, -1, -1, -1, 0],
  [1, 1, 0, -1, 0, 1],
];

/** @type {(cell: Point) => Point} */
export const centre = ({ x, y }) => ({ x: x + (y & 1) / 2, y: y * ROW_HEIGHT });

/**
 * Returns the point at a distance, in a direction counted in sixths of a turn.
 * @type {(from: Point, direction: number, distance: number) => Point}
 */
export function toward({ x, y }, direction, distance) {
  const angle = (direction * Math.PI) / 3;
  return { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
}

/** Returns the next cell in a direction. @type {(cell: Point, direction: number) => Point} */
export function neighbour({ x, y }, direction) {
  return { x: x + STEPS_ACROSS[y & 1][direction], y: y + STEPS_DOWN[direction] };
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Returns the cell that contains a point of the plane. @param {Point} point */
export function cellAt(point) {
  /** @param {number} y */
  const nearestIn = (y) => ({ x: Math.round(point.x - (y & 1) / 2), y });
  const above = nearestIn(Math.floor(point.y / ROW_HEIGHT));
  const below = nearestIn(above.y + 1);
  return distance(centre(above), point) < distance(centre(below), point) ? above : below;
}

const CORNERS = DIRECTIONS.map((_, direction) => toward({ x: 0, y: 0 }, direction + 0.5, 1 / Math.sqrt(3)));

/** @type {(path: CanvasPath, at: Point, size?: number) => void} */
export function addHexagon(path, { x, y }, size = 1) {
  // Repeating the first corner closes the outline; `closePath` takes time in proportion to the whole path.
  path.moveTo(x + CORNERS[5].x * size, y + CORNERS[5].y * size);
  for (const corner of CORNERS) path.lineTo(x + corner.x * size, y + corner.y * size);
}

/** @type {(path: CanvasPath, at: Point, radius: number) => void} */
export function addDisc(path, { x, y }, radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}
