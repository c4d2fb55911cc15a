// Generated from ant-view/src/wire.rs, which says how. Do not edit.

/**
 * What there is to show.
 */
export type Status = {
/**
 * Changes at each reload, and with each server.
 */
version: number,
/**
 * How many rounds can be shown.
 */
rounds: number,
/**
 * While more are being played, how far that has got, in percent.
 */
playing: number | null,
/**
 * Why there is no later version.
 */
error: string | null, };

/**
 * One version of the match as a whole.
 */
export type Match = { version: number, seed: number,
/**
 * How many rounds can be shown.
 */
rounds: number,
/**
 * How many it will have in the end.
 */
planned: number, world: World, colonies: [Colony, Colony], charts: Charts, deaths: Array<Death>, };

export type World = { name: string, width: number, height: number,
/**
 * A character for each cell, as in a world's file.
 */
terrain: string, };

export type Colony = { name: string, label: string, states: number, table: boolean, files: Array<SourceFile>, warnings: Array<Warning>, };

export type SourceFile = { name: string, text: string, library: boolean,
/**
 * The lines that can take a breakpoint, in order. In a table there is one for each state.
 */
stops: Array<number>, };

export type Warning = { message: string,
/**
 * All of it, as the terminal shows it.
 */
text: string, place: Place, };

/**
 * A part of one line. Lines count from 1, and columns count characters from 0.
 */
export type Place = { file: number, line: number, start: number, end: number, };

export type Death = { round: number, ant: number, colour: number, x: number, y: number, };

/**
 * Some rounds, with both ends.
 */
export type Window = { from: number, to: number, };

/**
 * Each list of values has one for each of `rounds`.
 */
export type Charts = { rounds: Array<number>, food: [Array<number>, Array<number>], alive: [Array<number>, Array<number>], carried: [Array<number>, Array<number>],
/**
 * The food that lies on neither hill.
 */
loose: Array<number>,
/**
 * The ants in each role. A table has none.
 */
roles: [Array<Series>, Array<Series>],
/**
 * The entries of each hill's account, since the start of the match.
 */
ledger: [Array<Series>, Array<Series>], };

export type Series = { name: string, values: Array<number>, };

export type HeatLayer = "walks" | "blocked" | "deaths";

export type HeatRequest = { colour: number, layer: HeatLayer, window: Window, };

export type Heat = { layer: HeatLayer,
/**
 * The rounds that it counts: all of them, if those asked for would take too long.
 */
window: Window, most: number,
/**
 * The x, y and count of each cell that has one.
 */
cells: Array<[number, number, number]>, };

export type FrameRequest = { round: number,
/**
 * The one whose mind is wanted.
 */
ant: number | null, };

/**
 * The match after one round.
 */
export type Frame = { version: number, score: Score,
/**
 * The living ones.
 */
ants: Array<Ant>,
/**
 * The x, y and amount of each cell that has any.
 */
food: Array<[number, number, number]>, markers: [Array<MarkerRow>, Array<MarkerRow>], mind: Mind | null, };

/**
 * One colour's markers in a row, from its first marked cell to its last. Most cells have some, so as
 * numbers they would be most of a frame's cost.
 */
export type MarkerRow = { x: number, y: number,
/**
 * A character for each cell, whose code is that of `0` plus the cell's bits.
 */
cells: string, };

export type Score = { round: number, food: [number, number], alive: [number, number], };

export type Ant = { id: number, colour: number, x: number, y: number, direction: number, carrying: boolean, resting: number,
/**
 * Its index in its colour's `roles`.
 */
role: number | null, };

/**
 * What the selected ant is about to do, or did last if it is dead.
 */
export type Mind = { id: number, colour: number,
/**
 * The state of the finished table. An ant that died before its first turn has none.
 */
state: number | null, instruction: string | null,
/**
 * Innermost first.
 */
stack: Array<Call>,
/**
 * Latest first.
 */
history: Array<Step>,
/**
 * Oldest first.
 */
path: Array<Point>, };

export type Point = { x: number, y: number, };

export type Call = {
/**
 * The top level has no name.
 */
function: string | null,
/**
 * Where it has got to.
 */
place: Place | null, variables: Array<Variable>, };

export type Variable = { name: string, value: string, constant: boolean, };

export type Step = { round: number, instruction: string,
/**
 * Only a test has one.
 */
outcome: boolean | null, place: Place | null, };

/**
 * Asks for an ant's next instruction, or its previous one.
 */
export type StepRequest = { ant: number, round: number, backward: boolean, };

/**
 * Asks for the nearest stop on the way to round `to`.
 */
export type Search = { round: number,
/**
 * The stop that the page is at. Without one, it is before all the stops of `round`.
 */
hit: Hit | null, to: number, backward: boolean, stops: Stops, };

export type Stops = { lines: Array<Line>, deaths: boolean,
/**
 * The only ant that counts.
 */
ant: number | null, };

export type Line = { colour: number, file: number, line: number, };

export type Hit = { round: number, ant: number, died: boolean, };

/**
 * Asks where some lines of a text have gone.
 */
export type Edit = { before: string, after: string, lines: Array<number>, };

/**
 * The first line of a recording. Users keep those, so a change to it, or to a type in it, is a new `format`.
 */
export type RecordingHeader = { format: number, names: [string, string], seed: number, rounds: number,
/**
 * How many rounds an ant rests after a move.
 */
rest: number, world: World, ants: Array<RecordedAnt>, deaths: Array<Death>, charts: Charts, };

/**
 * An ant at the start.
 */
export type RecordedAnt = { colour: number, x: number, y: number,
/**
 * The length of its changes.
 */
bytes: number,
/**
 * The food that it leaves, if it dies.
 */
remains: number, };
