// Reads the files that the user has chosen or dropped, and groups them into colonies and worlds. A colony is a
// named set of files: an `.ant` program with the files that it uses, or a compiled table of states such as a `.brain`.

/** @import { Engine } from "../engine.js" */
/** @import { Colony, OpenedFile, TextFile } from "../protocol.js" */
import { baseName } from "../dom.js";
import { MAX_BYTES, MAX_FILES, validateFileName } from "./validation.js";

/**
 * Decodes the files as `antsc` does. Throws if there are none, if they are over a limit, or if one cannot be read.
 * @param {Engine} engine
 * @param {File[]} chosen
 * @returns {Promise<OpenedFile[]>}
 */
export async function readFiles(engine, chosen) {
  const files = chosen.filter(shouldRead);
  if (files.length === 0) throw new Error("There is no .ant, .brain or .world file in the chosen folder.");
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > MAX_FILES || totalBytes > MAX_BYTES)
    throw new Error(`The playground opens up to ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB at a time.`);

  /** @type {OpenedFile[]} */
  const opened = [];
  for (const file of files) {
    // A file from a chosen folder is named by its path within that folder.
    const name = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    const takenNames = opened.map((other) => other.file.name);
    const problem = validateFileName(name, takenNames);
    if (problem) throw new Error(`${name}: ${problem}`);
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${name} cannot be read. Is it a folder?`)));
    opened.push(await engine.request("read", { name, bytes: [...new Uint8Array(bytes)] }));
  }
  return opened;
}

/**
 * Returns true for any file that the user chose directly. A file from a chosen folder must have a known extension,
 * and must not be hidden or be metadata from macOS.
 * @param {File} file
 */
function shouldRead({ webkitRelativePath: path }) {
  if (!path) return true;
  return /\.(ant|brain|world)$/i.test(path) && !/\/(\.|__MACOSX\/)/.test(path);
}

/**
 * Groups opened files into colonies and worlds.
 *
 * Each entry file becomes a colony, together with the files that it needs. The files that no colony needs join the
 * first colony, or are returned as `modules` if there is no colony. A world has the type `Colony` too, with one file,
 * because worlds and colonies are stored in the same way.
 * @param {OpenedFile[]} opened
 * @param {string} folder The name of the chosen folder, or "" if the user chose single files.
 * @returns {{ colonies: Colony[], worlds: Colony[], modules: TextFile[] }}
 */
export function groupFiles(opened, folder) {
  const worlds = opened
    .filter(({ kind }) => kind === "world")
    .map(({ file }) => ({ name: baseName(file.name), files: [file] }));

  const sources = opened.filter(({ kind }) => kind !== "world");
  const sourcesByName = new Map(sources.map((source) => [source.file.name, source]));
  const colonies = findEntryFiles(sources, sourcesByName).map((entry) => ({
    name: colonyName(entry.file.name, folder),
    files: neededFiles(entry, sourcesByName),
  }));

  const needed = new Set(colonies.flatMap(({ files }) => files));
  const unneeded = sources.map(({ file }) => file).filter((file) => !needed.has(file));
  if (colonies.length === 0) return { colonies, worlds, modules: unneeded };
  colonies[0].files.push(...unneeded);
  return { colonies, worlds, modules: [] };
}

/**
 * Returns the files in which a colony starts, with any `main.ant` first. These are the programs and tables that no
 * file uses, and then any that those do not lead to, as in a cycle of `use`s.
 * @param {OpenedFile[]} sources
 * @param {Map<string, OpenedFile>} sourcesByName
 */
function findEntryFiles(sources, sourcesByName) {
  const candidates = sources.filter(({ kind }) => kind !== "module").sort(mainFirst);
  const usedNames = new Set(sources.flatMap(({ uses }) => uses));
  const entryFiles = candidates.filter(({ file }) => !usedNames.has(file.name));
  const needed = new Set(entryFiles.flatMap((entry) => neededFiles(entry, sourcesByName)));
  for (const candidate of candidates) {
    if (needed.has(candidate.file)) continue;
    entryFiles.push(candidate);
    for (const file of neededFiles(candidate, sourcesByName)) needed.add(file);
  }
  return entryFiles.sort(mainFirst);
}

/**
 * Returns an entry file, followed by every opened file that it uses directly or indirectly.
 * @param {OpenedFile} entry
 * @param {Map<string, OpenedFile>} sourcesByName
 */
function neededFiles(entry, sourcesByName) {
  const needed = new Set([entry]);
  // A loop over a set also visits the items that are added during the loop.
  for (const { uses } of needed) {
    for (const name of uses) {
      const source = sourcesByName.get(name);
      if (source) needed.add(source);
    }
  }
  return [...needed].map(({ file }) => file);
}

/** @param {string} path */
const isMain = (path) => baseName(path).toLowerCase() === "main.ant";

/** Orders each `main.ant` before the other files. @param {OpenedFile} a @param {OpenedFile} b */
const mainFirst = (a, b) => Number(isMain(b.file.name)) - Number(isMain(a.file.name));

/**
 * Names a colony after its entry file, or after that file's folder if the file is a `main.ant`.
 * @param {string} entryPath
 * @param {string} chosenFolder
 */
function colonyName(entryPath, chosenFolder) {
  const folder = entryPath.split("/").at(-2) ?? chosenFolder;
  return isMain(entryPath) && folder ? folder : baseName(entryPath);
}
