// Generated from playground/src/protocol.rs, which says how. Do not edit.

/**
 * A request from the page. `Responses` in `page/engine.js` gives the type of the response to each.
 */
export type Request = { "read": Upload } | { "table": TableRequest } | { "test": Colony } | { "equiv": [Colony, Colony] } | { "check": CheckRequest } | { "hover": CursorRequest } | { "complete": CursorRequest } | { "define": CursorRequest } | { "format": CursorRequest } | { "load": MatchRequest } | { "score": null } | { "record": number } | { "view": ViewerRequest };

export type TextFile = {
/**
 * The path of the file within its colony, with `/` after each folder.
 */
name: string, text: string, };

/**
 * The files of a program, or one compiled table of states. The colony starts in the first, its entry file.
 */
export type Colony = { name: string, files: Array<TextFile>, };

/**
 * A file that the user has opened, before it is decoded.
 */
export type Upload = { name: string, bytes: Array<number>, };

/**
 * A file that the user has opened, after it is decoded.
 */
export type OpenedFile = { file: TextFile, kind: OpenedKind,
/**
 * The names of the files that this file imports with `use`.
 */
uses: Array<string>, };

/**
 * What an opened file contains.
 */
export type OpenedKind = "program" | "module" | "table" | "world";

export type TableRequest = { colony: Colony,
/**
 * True for a `.brain` file, and false for a numbered table.
 */
labelled: boolean, };

export type WrittenTable = { text: string,
/**
 * The number of `Goto` instructions that had to be added. Each of them takes a round.
 */
gotos: number, };

/**
 * A position in a file. Lines and columns count from 0, and columns are in UTF-16 code units.
 */
export type Position = { line: number, column: number, };

export type Range = { start: Position, end: Position, };

export type Location = { file: string, range: Range, };

/**
 * An edit that replaces the text at `location` with `text`.
 */
export type TextEdit = { location: Location, text: string, };

/**
 * A query about one position in one of a colony's files.
 */
export type CursorRequest = { files: Array<TextFile>,
/**
 * The name of the file that the cursor is in.
 */
file: string, position: Position, };

export type CheckRequest = { files: Array<TextFile>,
/**
 * The name of the file to highlight.
 */
file: string,
/**
 * Whether to compile the program too. That is slower, but counts its states and finds more problems.
 */
thorough: boolean, };

export type CheckResult = { highlights: Array<Highlight>,
/**
 * The errors and warnings of all the files.
 */
problems: Array<Problem>,
/**
 * The number of states, as text for the status bar. A program has it only after a thorough check.
 */
size: string | null, };

export type Highlight = { range: Range,
/**
 * The CSS class that colours the range.
 */
style: string, };

export type TestResults = { passed: number, failures: Array<Problem>, };

/**
 * An error, a warning, or the failure of a test.
 */
export type Problem = { location: Location, is_error: boolean, message: string,
/**
 * Other locations that explain the problem, each with a label.
 */
related: Array<[Location, string]>, fixes: Array<Fix>,
/**
 * For a test, the drawings and the ants, as text in columns.
 */
details: string | null, };

export type Fix = { title: string, changes: Array<TextEdit>, };

export type Hover = { range: Range,
/**
 * A declaration, the syntax of a keyword, or a type. It is shown above the paragraphs.
 */
code: string, paragraphs: Array<string>, };

export type Completions = {
/**
 * The text that a completion replaces.
 */
range: Range,
/**
 * The completions, with the most likely first.
 */
items: Array<Completion>, };

export type Completion = { label: string,
/**
 * The CSS class that colours the label.
 */
style: string,
/**
 * The text to insert.
 */
text: string,
/**
 * The number of arguments, if parentheses should follow the text.
 */
arguments: number | null, detail: string | null, documentation: string | null,
/**
 * The module or file that declares the name, if the program does not `use` it yet.
 */
origin: string | null,
/**
 * The edit that adds the missing `use`.
 */
import: TextEdit | null, };

/**
 * Everything that determines a match.
 */
export type MatchRequest = {
/**
 * The red colony, and then the black colony.
 */
colonies: [Colony, Colony], world: WorldChoice, seed: number, rounds: number, };

export type WorldChoice = "builtin" | { "generated": string } | { "file": TextFile };

/**
 * The result of a match. Each pair has red first and black second.
 */
export type Score = { food: [number, number], alive: [number, number], };

/**
 * A request of the viewer, which is passed on to `ant_view::answer`.
 */
export type ViewerRequest = { name: string, details: unknown, };
