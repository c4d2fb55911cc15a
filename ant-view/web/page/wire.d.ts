// Generated from ant-view/src/wire.rs, which says how. Do not edit.

/**
 * The state of the server, which the page polls to learn of a reload or of more rounds.
 */
export type Status = {
/**
 * A number that changes at each reload, and when the server is restarted.
 */
version: number,
/**
 * How many rounds can be shown.
 */
rounds: number,
/**
 * The progress, in percent, of the stage that is being played, if there is one.
 */
playing: number | null,
/**
 * The reason why the last reload failed.
 */
error: string | null, };

/**
 * The data that the page loads once for each version of the match.
 */
export type Match = { version: number, seed: number,
/**
 * How many rounds can be shown.
 */
rounds: number,
/**
 * How many rounds the complete match has.
 */
planned: number, world: World, colonies: [Colony, Colony], charts: Charts, deaths: Array<Death>, };

/**
 * The world before the first round.
 */
export type World = { name: string, width: number, height: number,
/**
 * A character for each cell, as in a world's file.
 */
terrain: string, };

export type Colony = { name: string,
/**
 * A short form of the name.
 */
label: string, states: number,
/**
 * The files of a program, or else a table and then the source files that its comments name.
 */
files: Array<SourceFile>,
/**
 * The first label of each state of a table that has one, in the order of the states.
 */
labels: Array<[number, string]>, warnings: Array<Warning>, };

export type SourceFile = { name: string,
/**
 * A text that is the same however the file was named.
 */
id: string, text: string, language: Language,
/**
 * The first and the end byte of the program, if that is a macro in a Rust file.
 */
macro_bytes: [number, number] | null,
/**
 * Whether the file belongs to the standard library.
 */
library: boolean,
/**
 * The lines that can take a breakpoint, in order. In a table there is one for each state.
 */
stops: Array<number>, };

export type Language = "ant" | "table" | "other";

export type Warning = { message: string,
/**
 * The whole warning, as the terminal shows it.
 */
text: string, place: LineSpan, };

/**
 * A part of one line. Lines count from 1, and columns count characters from 0.
 */
export type LineSpan = { file: number, line: number, start: number, end: number, };

export type Death = { round: number, ant: number, colour: number, x: number, y: number, };

/**
 * A range of rounds that includes both ends.
 */
export type RoundRange = { from: number, to: number, };

/**
 * The data of the timeline's charts. Every list of values has one value for each of the sampled `rounds`.
 */
export type Charts = { rounds: Array<number>, food: [Array<number>, Array<number>], alive: [Array<number>, Array<number>], carried: [Array<number>, Array<number>],
/**
 * The food that lies on neither hill.
 */
loose: Array<number>,
/**
 * The number of ants in each role. A table without labels has no roles.
 */
roles: [Array<Series>, Array<Series>],
/**
 * The running totals of the food that each hill has gained and lost since the start of the match.
 */
ledger: [Array<Series>, Array<Series>],
/**
 * The changes of lead, at their exact rounds. A recording leaves them out.
 */
leads?: Array<LeadChange>, };

export type LeadChange = { round: number,
/**
 * The colour that has taken the lead.
 */
leader: number, };

export type Series = { name: string, values: Array<number>, };

export type HeatLayer = "walks" | "blocked" | "deaths";

export type HeatRequest = { colour: number, layer: HeatLayer, window: RoundRange, };

/**
 * A heat map, which counts one kind of event on each cell.
 */
export type Heat = { layer: HeatLayer,
/**
 * The rounds that were counted. This is the whole match if the requested range would take too long.
 */
window: RoundRange,
/**
 * The highest count of any cell.
 */
most: number,
/**
 * The x, y and count of each cell whose count is not zero.
 */
cells: Array<[number, number, number]>, };

/**
 * Where each colony's ants spent their rounds.
 */
export type LineProfile = { version: number,
/**
 * How many rounds were counted, from the first.
 */
rounds: number,
/**
 * The file, the line and the share, from 0 to 1, of each line on which something ran.
 */
shares: [Array<[number, number, number]>, Array<[number, number, number]>], };

export type FrameRequest = { round: number,
/**
 * The selected ant, whose details the frame should include.
 */
ant: number | null, };

/**
 * The match after one round.
 */
export type Frame = { version: number, score: Score,
/**
 * The living ants.
 */
ants: Array<Ant>,
/**
 * The x, y and amount of each cell that has food.
 */
food: Array<[number, number, number]>, markers: [Array<MarkerRow>, Array<MarkerRow>],
/**
 * The debugger's details of the selected ant.
 */
mind: SelectedAnt | null, };

/**
 * One colour's markers in a row, from its first marked cell to its last. They are sent as a string
 * because most cells are marked, and an array of numbers would be most of the cost of a frame.
 */
export type MarkerRow = { x: number, y: number,
/**
 * A character for each cell, whose code is that of `0` plus the cell's bits.
 */
cells: string, };

export type Score = { round: number, food: [number, number], alive: [number, number], };

export type Ant = { id: number, colour: number, x: number, y: number, direction: number, carrying: boolean, resting: number,
/**
 * The index of the ant's role in its colour's list in `Charts::roles`.
 */
role: number | null, };

/**
 * What the selected ant is about to do, or did last if it is dead.
 */
export type SelectedAnt = { id: number, colour: number,
/**
 * The state of the finished table. An ant that died before its first turn has none.
 */
state: number | null, instruction: string | null,
/**
 * The call stack, with the innermost call first.
 */
stack: Array<Call>,
/**
 * The ant's last instructions, with the latest first.
 */
history: Array<Step>,
/**
 * The cells that the ant has recently walked over, with the oldest first.
 */
path: Array<Point>, };

export type Point = { x: number, y: number, };

export type Call = {
/**
 * The name of the function. The top level of a program has none.
 */
function: string | null,
/**
 * The code that this call is running.
 */
place: LineSpan | null, variables: Array<Variable>, };

export type Variable = { name: string, value: string, constant: boolean, };

/**
 * An instruction that an ant has run.
 */
export type Step = { round: number, instruction: string,
/**
 * Whether the instruction succeeded, if it is one that can fail.
 */
outcome: boolean | null, place: LineSpan | null, };

/**
 * Asks for an ant's next instruction, or its previous one.
 */
export type StepRequest = { ant: number, round: number, backward: boolean, };

/**
 * Asks for the first breakpoint that is hit on the way from `round` to `to`.
 */
export type SearchRequest = { round: number,
/**
 * The hit that the page is paused at. If there is none, the search starts before all the hits of `round`.
 */
hit: Hit | null, to: number, backward: boolean, stops: BreakConditions, };

/**
 * The lines and events that pause the match.
 */
export type BreakConditions = { lines: Array<LineBreakpoint>, deaths: boolean,
/**
 * If this is set, only that ant can hit a breakpoint.
 */
ant: number | null, };

export type LineBreakpoint = { colour: number, file: number, line: number, };

/**
 * A moment at which the debugger pauses: an ant is at an instruction, or has died.
 */
export type Hit = { round: number, ant: number, died: boolean,
/**
 * The breakpoints that the ant is at.
 */
lines: Array<LineBreakpoint>, };

/**
 * Asks where some lines of an earlier version of a file are in a colony's files now.
 */
export type FollowRequest = { colour: number, before: SourceFile, lines: Array<number>, };

export type Followed = {
/**
 * The version of the match whose files were searched.
 */
version: number,
/**
 * The new place of each line, unless its code is gone or runs nothing now.
 */
lines: Array<LineBreakpoint | null>, };

/**
 * The first line of a recording. Users keep recordings, so any change to this type, or to a type inside it,
 * needs a new `format`.
 */
export type RecordingHeader = { format: number, names: [string, string], seed: number, rounds: number,
/**
 * How many rounds an ant rests after a move.
 */
rest: number, world: World, ants: Array<RecordedAnt>, deaths: Array<Death>, charts: Charts, };

/**
 * An ant of a recording, at its starting position.
 */
export type RecordedAnt = { colour: number, x: number, y: number,
/**
 * The length of the ant's changes, in bytes.
 */
bytes: number,
/**
 * The food that the ant leaves, if it dies.
 */
remains: number, };
