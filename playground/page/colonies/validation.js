// The limits on a colony and the rules for its names. They apply to typed names, opened files, links and storage.

/** @import { Colony, TextFile } from "../protocol.js" */

/** The limit on the files that are opened at once, and on a link's JSON. A browser stores about 5 MB for a site. */
export const MAX_BYTES = 4 << 20;
export const MAX_FILES = 200;
/** The limits on a zip archive or a dropped folder, which may hold much that the playground does not open. */
export const MAX_LISTED_FILES = 10_000;
export const MAX_ARCHIVE_BYTES = 64 << 20;
const MAX_NAME_LENGTH = 200;

/** Returns the reason why nothing can have this name, or "" if it is valid. @param {string} name */
const validateName = (name) =>
  name === "" || name.length > MAX_NAME_LENGTH ? `A name has 1 to ${MAX_NAME_LENGTH} characters.` : "";

/**
 * Returns the reason why a colony cannot have this name beside the user's other colonies, or "" if it can.
 * @param {string} name
 * @param {string[]} takenNames
 */
export const validateColonyName = (name, takenNames) =>
  takenNames.map(asShown).includes(asShown(name)) ? "You have a colony of that name." : validateName(name);

/** Returns a name as a list shows it, where some different names look alike. @param {string} name */
const asShown = (name) => name.normalize().replace(/\s+/g, " ").trim();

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
  const taken = new Set(takenNames.map(asShown));
  let candidate = name.slice(0, MAX_NAME_LENGTH).toWellFormed();
  for (let number = 2; taken.has(asShown(candidate)); number++) candidate = `${stem} (${number})`;
  return candidate;
}
