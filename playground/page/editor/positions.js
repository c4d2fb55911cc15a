// Converts between the engine's positions, which are lines and columns from 0, and CodeMirror's offsets.

/** @import { Text } from "@codemirror/state" */
/** @import { Position, Range } from "../protocol.js" */

/** Returns the line and column of an offset. @param {Text} doc @param {number} offset @returns {Position} */
export function positionOf(doc, offset) {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, column: offset - from };
}

/**
 * Returns the offset of a position, limited to the end of its line.
 * @param {Text} doc
 * @param {Position} position
 */
function offsetOf(doc, { line, column }) {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + column, to);
}

/** Returns the offsets at which a range starts and ends. @param {Text} doc @param {Range} range */
export const spanOf = (doc, { start, end }) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });
