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

/** @type {(colony: Colony, place: FileLine | null) => string} */
export function nameLine({ files, table }, place) {
  if (!place) return "";
  const file = files[place.file];
  const state = table ? stopIndex(file, place.line) : undefined;
  return `${baseName(file.name)}${state === undefined ? `:${place.line}` : ` state ${state}`}`;
}
