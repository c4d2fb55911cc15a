// Describes the contents of a cell in one line of text.

/** @import { Frame, Heat, Match } from "../wire.js" */
/** @import { Point } from "./hex.js" */
import { counted, TEAMS } from "../dom.js";
import { bitsAt } from "./markers.js";

const TERRAIN_NAMES = new Map([
  ["#", "rock"],
  ["+", "red hill"],
  ["-", "black hill"],
]);
const HEAT_NOUNS = { walks: "visit", blocked: "blocked move", deaths: "death" };

/** @type {(cell: Point, match: Match, frame: Frame, heat: Heat | null) => string} */
export function describeCell({ x, y }, { world }, frame, heat) {
  /** @param {number[]} entry */
  const isHere = (entry) => entry[0] === x && entry[1] === y;
  const food = frame.food.find(isHere)?.[2] ?? 0;
  const markers = frame.markers.map((rows) => {
    const row = rows.find((row) => row.y === y);
    return row ? bitsAt(row, x) : 0;
  });
  const ant = frame.ants.find((ant) => isHere([ant.x, ant.y]));
  /** @param {number} set */
  const bits = (set) => [0, 1, 2, 3, 4, 5].filter((bit) => (set >> bit) & 1).join(" ");
  const facts = [
    `(${x}, ${y})`,
    TERRAIN_NAMES.get(world.terrain[y * world.width + x]),
    food > 0 && `${food} food`,
    ant && `${TEAMS[ant.colour]} ant ${ant.id}`,
    ...markers.map((set, colour) => set > 0 && `${TEAMS[colour]} markers ${bits(set)}`),
    heat && counted(heat.cells.find(isHere)?.[2] ?? 0, HEAT_NOUNS[heat.layer]),
  ];
  return facts.filter(Boolean).join(" · ");
}
