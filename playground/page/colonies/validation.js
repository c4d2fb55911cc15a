// The limits on a colony and the rules for its names. They apply to typed names, opened files, links and storage.

/** @import { Colony, TextFile } from "../protocol.js" */

/** The limit on the files that are opened at once, and on a link's JSON. A browser stores about 5 MB for a site. */
export const MAX_BYTES = 4 << 20;
export const MAX_FILES = 200;
const MAX_NAME_LENGTH = 200;

/** Returns the reason why a colony cannot have this name, or "" if it can. @param {string} name */
export const validateName = (name) =>
  name === "" || name.length > MAX_NAME_LENGTH ? `A name has 1 to ${MAX_NAME_LENGTH} characters.` : "";

/**
 * Returns the reason why a file cannot have this name, or "" if it can.
 * @param {string} name
 * @param {string[]} takenNames The names of the colony's other files.
 */
export function validateFileName(name, takenNames) {
  if (takenNames.includes(name)) return "The colony has a file of that name.";
  if (name.split("/").some((part) => ["", ".", ".."].includes(part)))
    return "Write a name such as steps.ant or lib/steps.ant.";
  return validateName(name);
}

/** Returns whether a value is a string with no unpaired surrogate, as Rust requires. @param {unknown} value */
const isText = (value) => typeof value === "string" && value.isWellFormed();

/**
 * Builds a colony from untrusted JSON, with `\n` for every line ending. Returns null if the data is not a valid colony.
 * @param {any} data
 * @returns {Colony | null}
 */
export function parseColony(data) {
  if (!isText(data?.name) || validateName(data.name) !== "") return null;
  if (!Array.isArray(data.files) || data.files.length === 0 || data.files.length > MAX_FILES) return null;
  /** @type {TextFile[]} */
  const files = [];
  for (const file of data.files) {
    if (!isText(file?.name) || !isText(file.text)) return null;
    const takenNames = files.map(({ name }) => name);
    if (validateFileName(file.name, takenNames) !== "") return null;
    files.push({ name: file.name, text: file.text.replace(/\r\n?/g, "\n") });
  }
  return { name: data.name, files };
}

/**
 * Returns the name, with a number added if the name is taken.
 * @param {string} name
 * @param {string[]} takenNames
 */
export function unusedName(name, takenNames) {
  // A long name is cut to leave room for the number. The cut may split a surrogate pair.
  const stem = name.slice(0, MAX_NAME_LENGTH - 10).toWellFormed();
  let candidate = stem;
  for (let number = 2; takenNames.includes(candidate); number++) candidate = `${stem} (${number})`;
  return candidate;
}
