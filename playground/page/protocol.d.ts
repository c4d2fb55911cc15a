// Generated from playground/src/protocol.rs, which says how. Do not edit.

export type Request = { "read": Upload } | { "table": TableRequest } | { "check": CheckRequest } | { "hover": Cursor } | { "complete": Cursor } | { "define": Cursor } | { "format": Cursor } | { "load": Fixture } | { "score": null } | { "record": number } | { "view": Question };

export type File = {
/**
 * With `/` after each folder.
 */
name: string, text: string, };

/**
 * A program or a table. It starts in the first of its files.
 */
export type Colony = { name: string, files: Array<File>, };

export type Upload = { name: string, bytes: Array<number>, };

export type Opened = { file: File, kind: Kind,
/**
 * The names of the files that it uses.
 */
uses: Array<string>, };

export type Kind = "program" | "module" | "table" | "world";

export type TableRequest = { colony: Colony,
/**
 * A `.brain`, or else a numbered table.
 */
labelled: boolean, };

export type Table = { text: string,
/**
 * How many `Goto`s were added, each of which takes a round.
 */
gotos: number, };

/**
 * Both count from 0, and the column in UTF-16 code units.
 */
export type Position = { line: number, column: number, };

export type Range = { start: Position, end: Position, };

export type Location = { file: string, range: Range, };

export type Change = { location: Location, text: string, };

export type Cursor = { files: Array<File>, file: string, position: Position, };

export type CheckRequest = { files: Array<File>,
/**
 * The one to highlight.
 */
file: string,
/**
 * Whether to follow every path too, which takes as long as a compile.
 */
thorough: boolean, };

export type Checked = { highlights: Array<Highlight>,
/**
 * Those of all the files.
 */
problems: Array<Problem>,
/**
 * The count of states, in words, once it is known.
 */
size: string | null, };

export type Highlight = { range: Range,
/**
 * A class of the style sheet.
 */
style: string, };

export type Problem = { location: Location, is_error: boolean, message: string, related: Array<[Location, string]>, fixes: Array<Fix>, };

export type Fix = { title: string, changes: Array<Change>, };

export type Hover = { range: Range, code: string, paragraphs: Array<string>, };

export type Completions = { range: Range,
/**
 * The likeliest first.
 */
items: Array<Completion>, };

export type Completion = { label: string, style: string, text: string,
/**
 * If parentheses should follow, how many arguments go between them.
 */
arguments: number | null, detail: string | null, documentation: string | null,
/**
 * The module that it comes from, and the change that adds its `use`.
 */
origin: string | null, import: Change | null, };

export type Fixture = {
/**
 * Red and black.
 */
colonies: [Colony, Colony], world: Venue, seed: number, rounds: number, };

export type Venue = "builtin" | { "generated": number } | { "file": File };

export type Score = { food: [number, number], alive: [number, number], };

/**
 * One of the viewer's.
 */
export type Question = { name: string, details: unknown, };
