// The feed of a recording. It has no sources, so no ant has a mind to show, but only a path.

/** @import { Feed } from "../feed.js" */
/** @import { Colony, Frame, Heat, HeatRequest, MarkerRow, Match, Mind, Point } from "../wire.js" */
/** @import { Tape } from "./tape.js" */

const VERSION = 1;
const PATH_ROUNDS = 1500;
const HILLS = "+-";

/** @type {(tape: Tape) => Feed} */
export function feedOf(tape) {
  const { rounds, charts } = tape.header;
  return {
    hasSources: false,
    status: async (known) =>
      known ? new Promise(() => {}) : { version: VERSION, rounds, playing: null, error: null },
    match: async () => overview(tape),
    frame: async (round, ant) => frame(tape, Math.min(round, rounds), ant),
    charts: async () => charts,
    heat: async (request) => heat(tape, request),
    step: async () => null,
    search: async () => null,
    follow: async ({ lines }) => lines,
  };
}

/** @type {(tape: Tape) => Match} */
function overview({ header: { names, seed, rounds, world, charts, deaths } }) {
  /** @type {(name: string) => Colony} */
  const colony = (name) => ({ name, label: name, states: 0, table: true, files: [], warnings: [] });
  const colonies = /** @type {[Colony, Colony]} */ (names.map(colony));
  return { version: VERSION, seed, rounds, planned: rounds, world, colonies, charts, deaths };
}

/** @type {(tape: Tape, round: number, selected: number | null) => Frame} */
function frame(tape, round, selected) {
  const { world, deaths } = tape.header;
  const scene = tape.seek(round);
  const dead = new Set(deaths.filter((death) => death.round <= round).map(({ ant }) => ant));
  const ants = scene.ants.flatMap(({ colour, x, y, direction, carrying, round: busyUntil }, id) => {
    const resting = Math.max(0, busyUntil - round);
    return dead.has(id) ? [] : [{ id, colour, x, y, direction, carrying, resting, role: null }];
  });
  const food = counts(scene.food, world.width);
  /** @type {Frame["score"]} */
  const score = { round, food: [0, 0], alive: [0, 0] };
  for (const { colour } of ants) score.alive[colour]++;
  for (const [x, y, amount] of food) {
    const owner = HILLS.indexOf(world.terrain[tape.index({ x, y })]);
    if (owner >= 0) score.food[owner] += amount;
  }
  const [red, black] = scene.markers.map((bits) => markerRows(bits, world.width));
  const mind = selected !== null && selected < scene.ants.length ? follow(tape, selected, round) : null;
  return { version: VERSION, score, ants, food, markers: [red, black], mind };
}

/** @type {(tape: Tape, id: number, round: number) => Mind} */
function follow(tape, id, round) {
  const end = Math.min(round, tape.header.deaths.find(({ ant }) => ant === id)?.round ?? round);
  /** @type {Point[]} */
  const path = [];
  const { colour, x, y } = tape.watch(id, Math.max(0, end - PATH_ROUNDS), end, {
    moved: ({ x, y }) => path.push({ x, y }),
  });
  return { id, colour, state: null, instruction: null, stack: [], history: [], path: [{ x, y }, ...path] };
}

/** A move that is blocked changes nothing, so that layer is empty. @type {(tape: Tape, request: HeatRequest) => Heat} */
function heat(tape, { colour, layer, window }) {
  const { world, ants, deaths } = tape.header;
  const map = new Int32Array(world.terrain.length);
  /** @param {Point} cell */
  const count = (cell) => map[tape.index(cell)]++;
  if (layer === "walks") {
    for (const [id, ant] of ants.entries())
      if (ant.colour === colour) tape.watch(id, window.from, window.to, { moved: count });
  } else if (layer === "deaths") {
    const own = deaths.filter((death) => death.colour === colour);
    own.filter(({ round }) => round > window.from && round <= window.to).forEach(count);
  }
  const most = map.reduce((most, count) => Math.max(most, count), 0);
  return { layer, window, most, cells: counts(map, world.width) };
}

/** The x, y and count of each cell that has one. @param {Int32Array} map @param {number} width */
function counts(map, width) {
  /** @type {[number, number, number][]} */
  const cells = [];
  map.forEach((count, at) => count > 0 && cells.push([at % width, Math.floor(at / width), count]));
  return cells;
}

/** @type {(bits: Uint8Array, width: number) => MarkerRow[]} */
function markerRows(bits, width) {
  const decoder = new TextDecoder();
  const rows = [];
  for (let y = 0; y * width < bits.length; y++) {
    const row = bits.subarray(y * width, (y + 1) * width);
    const x = row.findIndex(Boolean);
    if (x < 0) continue;
    const marked = row.subarray(x, row.findLastIndex(Boolean) + 1);
    rows.push({ x, y, cells: decoder.decode(marked.map((set) => 48 + set)) });
  }
  return rows;
}
