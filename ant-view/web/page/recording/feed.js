// The `Feed` that plays a recording. A recording has no sources, so a selected ant has a path but no call stack.

/** @import { Feed } from "../feed.js" */
/** @import { Colony, Frame, Heat, HeatRequest, MarkerRow, Match, SelectedAnt, Point } from "../wire.js" */
/** @import { Recording } from "./recording.js" */

const VERSION = 1;
/** How many rounds of the selected ant's path are shown. */
const PATH_ROUNDS = 1500;
/** The terrain symbol of each colour's hill. */
const HILLS = "+-";

/** @type {(recording: Recording) => Feed} */
export function recordingFeed(recording) {
  const { rounds, charts } = recording.header;
  return {
    hasSources: false,
    status: async (known) =>
      known ? new Promise(() => {}) : { version: VERSION, rounds, playing: null, error: null },
    match: async () => overview(recording),
    frame: async (round, ant) => frame(recording, Math.min(round, rounds), ant),
    charts: async () => charts,
    heat: async (request) => heat(recording, request),
    profile: async () => ({ version: VERSION, rounds: 0, shares: [[], []] }),
    step: async () => null,
    search: async () => null,
    follow: async () => ({ version: VERSION, lines: [] }),
  };
}

/** @type {(recording: Recording) => Match} */
function overview({ header: { names, seed, rounds, world, charts, deaths } }) {
  /** @type {(name: string) => Colony} */
  const colony = (name) => ({ name, label: name, states: 0, files: [], labels: [], warnings: [] });
  const colonies = /** @type {[Colony, Colony]} */ (names.map(colony));
  return { version: VERSION, seed, rounds, planned: rounds, world, colonies, charts, deaths };
}

/** @type {(recording: Recording, round: number, selected: number | null) => Frame} */
function frame(recording, round, selected) {
  const { world, deaths } = recording.header;
  const snapshot = recording.seek(round);
  const dead = new Set(deaths.filter((death) => death.round <= round).map(({ ant }) => ant));
  const ants = snapshot.ants.flatMap(({ colour, x, y, direction, carrying, round: busyUntil }, id) => {
    const resting = Math.max(0, busyUntil - round);
    return dead.has(id) ? [] : [{ id, colour, x, y, direction, carrying, resting, role: null }];
  });
  const food = positiveCells(snapshot.food, world.width);
  /** @type {Frame["score"]} */
  const score = { round, food: [0, 0], alive: [0, 0] };
  for (const { colour } of ants) score.alive[colour]++;
  for (const [x, y, amount] of food) {
    const owner = HILLS.indexOf(world.terrain[recording.index({ x, y })]);
    if (owner >= 0) score.food[owner] += amount;
  }
  const [red, black] = snapshot.markers.map((bits) => markerRows(bits, world.width));
  const mind =
    selected !== null && selected < snapshot.ants.length ? selectedAnt(recording, selected, round) : null;
  return { version: VERSION, score, ants, food, markers: [red, black], mind };
}

/** @type {(recording: Recording, id: number, round: number) => SelectedAnt} */
function selectedAnt(recording, id, round) {
  const end = Math.min(round, recording.header.deaths.find(({ ant }) => ant === id)?.round ?? round);
  /** @type {Point[]} */
  const path = [];
  const { colour, x, y } = recording.replayAnt(id, Math.max(0, end - PATH_ROUNDS), end, {
    moved: ({ x, y }) => path.push({ x, y }),
  });
  return { id, colour, state: null, instruction: null, stack: [], history: [], path: [{ x, y }, ...path] };
}

/**
 * Counts a heat map. The layer of blocked moves is empty, because a blocked move changes nothing and is not recorded.
 * @type {(recording: Recording, request: HeatRequest) => Heat}
 */
function heat(recording, { colour, layer, window }) {
  const { world, ants, deaths } = recording.header;
  const map = new Int32Array(world.terrain.length);
  /** @param {Point} cell */
  const count = (cell) => map[recording.index(cell)]++;
  if (layer === "walks") {
    for (const [id, ant] of ants.entries())
      if (ant.colour === colour) recording.replayAnt(id, window.from, window.to, { moved: count });
  } else if (layer === "deaths") {
    const own = deaths.filter((death) => death.colour === colour);
    own.filter(({ round }) => round > window.from && round <= window.to).forEach(count);
  }
  const most = map.reduce((most, count) => Math.max(most, count), 0);
  return { layer, window, most, cells: positiveCells(map, world.width) };
}

/**
 * Returns the x, y and count of each cell whose count is positive.
 * @param {Int32Array} map
 * @param {number} width
 */
function positiveCells(map, width) {
  /** @type {[number, number, number][]} */
  const cells = [];
  map.forEach((count, index) => {
    if (count > 0) cells.push([index % width, Math.floor(index / width), count]);
  });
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
    rows.push({ x, y, cells: decoder.decode(marked.map((cell) => "0".charCodeAt(0) + cell)) });
  }
  return rows;
}
