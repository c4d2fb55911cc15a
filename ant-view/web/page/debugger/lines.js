// Names lines for the debugger. A line of a table is named by its state, counted from 0 as in the table's jumps.

/** @import { Colony, SourceFile } from "../wire.js" */
/** @typedef {{ file: number, line: number }} FileLine */
import { baseName } from "../dom.js";

/** @type {WeakMap<SourceFile, Map<number, number>>} */
const INDEXES = new WeakMap();

/**
 * Returns a line's index among the lines that can take a breakpoint, if it is one. In a table, that is its state.
 * @type {(file: SourceFile, line: number) => number | undefined}
 */
export function stopIndex(file, line) {
  if (!INDEXES.has(file)) INDEXES.set(file, new Map(file.stops.map((stop, index) => [stop, index])));
  return INDEXES.get(file)?.get(line);
}

/** Returns whether a colony is a table, with or without the sources that it was compiled from. @param {Colony} colony */
export const isTable = ({ files }) => files[0]?.language === "table";

/** Names a state, with the label that it is under in a table. @type {(labels: Colony["labels"], state: number) => string} */
export function nameState(labels, state) {
  const label = labels.findLast(([labelled]) => labelled <= state)?.[1];
  return label === undefined ? `state ${state}` : `state ${state} (${label})`;
}

/** @type {(colony: Colony, place: FileLine | null) => string} */
export const nameLine = (colony, place) =>
  place ? nameLineIn(colony.files[place.file], place.line, colony.labels) : "";

/** @type {(file: SourceFile, line: number, labels?: Colony["labels"]) => string} */
export function nameLineIn(file, line, labels = []) {
  const state = file.language === "table" ? stopIndex(file, line) : undefined;
  return baseName(file.name) + (state === undefined ? `:${line}` : ` ${nameState(labels, state)}`);
}
