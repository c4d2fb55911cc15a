// Between the engine's lines and columns, and the editor's offsets.

/** @import { Text } from "@codemirror/state" */
/** @import { Position, Range } from "../protocol.js" */

/** @type {(text: Text, offset: number) => Position} */
export function positionOf(text, offset) {
  const { number, from } = text.lineAt(offset);
  return { line: number - 1, column: offset - from };
}

/** @type {(text: Text, position: Position) => number} */
function offsetOf(text, { line, column }) {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + column, to);
}

/** @type {(text: Text, range: Range) => { from: number, to: number }} */
export const spanOf = (text, { start, end }) => ({ from: offsetOf(text, start), to: offsetOf(text, end) });
