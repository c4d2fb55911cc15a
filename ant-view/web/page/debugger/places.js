// What the debugger calls a line. A table is counted in states, from 0, as its own jumps count it.

/** @import { Colony, SourceFile } from "../wire.js" */
/** @typedef {{ file: number, line: number }} Line */
import { baseName } from "../dom.js";

/** @type {WeakMap<SourceFile, Map<number, number>>} */
const INDEXES = new WeakMap();

/**
 * Which of its file's stops a line is, if it is one. In a table that is its state.
 * @type {(file: SourceFile, line: number) => number | undefined}
 */
export function stopIndex(file, line) {
  if (!INDEXES.has(file)) INDEXES.set(file, new Map(file.stops.map((stop, index) => [stop, index])));
  return INDEXES.get(file)?.get(line);
}

/** @type {(colony: Colony, place: Line | null) => string} */
export function nameLine({ files, table }, place) {
  if (!place) return "";
  const file = files[place.file];
  const state = table ? stopIndex(file, place.line) : undefined;
  return `${baseName(file.name)}${state === undefined ? `:${place.line}` : ` state ${state}`}`;
}
