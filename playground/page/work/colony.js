// What a colony may be, wherever it comes from.

/** @import { Colony } from "../protocol.js" */

/** The most that is opened at once, or comes in a link. A browser stores about 5 MB for a site. */
export const MAX_BYTES = 4 << 20;
export const MAX_FILES = 200;
const MAX_NAME = 200;

/** Why a colony cannot be called so, or nothing. @param {string} name */
export const objectionToName = (name) =>
  name === "" || name.length > MAX_NAME ? `A name has 1 to ${MAX_NAME} characters.` : "";

/** The same for a file among others. @type {(name: string, taken: string[]) => string} */
export function objectionToFile(name, taken) {
  if (taken.includes(name)) return "The colony has a file of that name.";
  if (name.split("/").some((part) => /^\.{0,2}$/.test(part)))
    return "Write a name such as steps.ant or lib/steps.ant.";
  return objectionToName(name);
}

/** Takes a colony from data that anyone may have written. @type {(data: any) => Colony | null} */
export function colonyFrom(data) {
  /** @param {unknown} text */
  const isText = (text) => typeof text === "string" && text.isWellFormed();
  if (!isText(data?.name) || objectionToName(data.name) || !Array.isArray(data.files)) return null;
  if (data.files.length === 0 || data.files.length > MAX_FILES) return null;
  /** @type {Colony["files"]} */
  const files = [];
  for (const file of data.files) {
    if (
      !isText(file?.name) ||
      !isText(file.text) ||
      objectionToFile(
        file.name,
        files.map(({ name }) => name),
      )
    )
      return null;
    files.push({ name: file.name, text: file.text.replace(/\r\n?/g, "\n") });
  }
  return { name: data.name, files };
}

/** The name, with a number if it is taken. @type {(name: string, taken: string[]) => string} */
export function unusedName(name, taken) {
  const stem = name.slice(0, MAX_NAME - 10).toWellFormed();
  let unused = stem;
  for (let number = 2; taken.includes(unused); number++) unused = `${stem} (${number})`;
  return unused;
}
