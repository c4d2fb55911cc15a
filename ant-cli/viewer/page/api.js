// What the server sends, and how to ask for it. The page never plays a round itself.

/**
 * A colour is 0 for red and 1 for black, and indexes every pair. A file's `stops` can take a breakpoint.
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ name: string, width: number, height: number, terrain: string }} World
 * @typedef {{ name: string, text: string, library: boolean, stops: number[] }} SourceFile
 * @typedef {{ name: string, states: number, table: boolean, files: SourceFile[] }} Colony
 * @typedef {{ round: number, food: number[], alive: number[] }} Score
 * @typedef {Point & { round: number, ant: number, colour: number }} Death
 * @typedef {{ version: number, error: string | null }} Status
 *
 * @typedef {object} Match
 * @property {number} version Changes at each reload.
 * @property {number} seed
 * @property {number} rounds
 * @property {World} world
 * @property {Colony[]} colonies
 * @property {Score[]} scores
 * @property {Death[]} deaths
 *
 * @typedef {Point & { id: number, colour: number, direction: number, carrying: boolean, resting: number }} Ant
 * @typedef {{ file: number, line: number, start: number, end: number }} Place Columns count characters from 0.
 * @typedef {{ round: number, instruction: string, outcome: boolean | null, place: Place | null }} Step
 *
 * @typedef {object} Mind What the selected ant is about to do, or did last if it is dead.
 * @property {number} id
 * @property {number} colour
 * @property {number | null} state
 * @property {string | null} instruction
 * @property {Place | null} place
 * @property {{ function: string, site: Place | null }[]} calls
 * @property {[string, string][]} variables
 * @property {Step[]} history Latest first.
 * @property {Point[]} path Oldest first.
 *
 * @typedef {[x: number, y: number, food: number, red: number, black: number]} Cell With each colour's markers.
 * @typedef {{ version: number, score: Score, ants: Ant[], cells: Cell[], mind: Mind | null }} Frame
 * @typedef {{ colour: number, file: number, line: number }} Line
 * @typedef {{ lines?: Line[], steps?: boolean, deaths?: boolean, ant: number | null }} Stops
 * @typedef {{ round: number, ant: number, died: boolean }} Hit
 */

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
async function ask(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @returns {Promise<Status>} */
export const fetchStatus = () => ask("status");

/** @returns {Promise<Match>} */
export const fetchMatch = () => ask("match");

/** @type {(round: number, ant: number | null) => Promise<Frame>} */
export const fetchFrame = (round, ant) => ask(`frame?round=${round}${ant === null ? "" : `&ant=${ant}`}`);

/**
 * The stop nearest to `from` on the way to `to`, in either direction.
 * @type {(from: number, to: number, stops: Stops) => Promise<Hit | null>}
 */
export const search = (from, to, stops) =>
  ask("search", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ from, to, ...stops }),
  });
