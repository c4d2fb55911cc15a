// Reads the files that the user has chosen or dropped, and groups them into colonies and worlds. A colony is a
// named set of files: an `.ant` program with the files that it uses, or a compiled table of states such as a `.brain`.

/** @import { Engine } from "../engine.js" */
/** @import { Colony, OpenedFile, TextFile } from "../protocol.js" */
/** @import { ChosenFile } from "./chosen-files.js" */
import { baseName } from "../dom.js";
import { commonFolder } from "./chosen-files.js";
import { MAX_BYTES, MAX_FILES, validateFileName } from "./validation.js";

const KNOWN_EXTENSION = /\.(ant|brain|world)$/i;

/**
 * Decodes files as `antsc` does. Of a folder, it reads the files with a known extension, and any that those use.
 * Throws if there are none, if they are over a limit, or if one cannot be read.
 * @param {Engine} engine
 * @param {ChosenFile[]} chosen
 * @returns {Promise<{ opened: OpenedFile[], folder: string }>} Each file is named by its path within `folder`, which
 *   is "" if the files are not all in one folder.
 */
export async function readFiles(engine, chosen) {
  const folder = commonFolder(chosen);
  const files = chosen.map((file) => ({ ...file, path: file.path.slice(folder ? folder.length + 1 : 0) }));
  files.sort((a, b) => a.path.localeCompare(b.path, "en"));
  const filesByPath = new Map(files.map((file) => [file.path, file]));
  const wanted = new Set(files.filter(({ path, isPicked }) => isPicked || KNOWN_EXTENSION.test(path)));
  if (wanted.size === 0) throw new Error("It holds no .ant, .brain or .world file.");

  /** @type {OpenedFile[]} */
  const opened = [];
  // A loop over a set also visits the items that are added during the loop.
  for (const { path: name, read } of wanted) {
    const totalBytes = [...wanted].reduce((sum, { size }) => sum + size, 0);
    if (wanted.size > MAX_FILES || totalBytes > MAX_BYTES)
      throw new Error(`The playground opens up to ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB at a time.`);
    const takenNames = opened.map((other) => other.file.name);
    const problem = validateFileName(name, takenNames);
    if (problem) throw new Error(`${name}: ${problem}`);

    const file = await engine.request("read", { name, bytes: [...(await read())] });
    opened.push(file);
    for (const used of file.uses.flatMap((path) => filesByPath.get(path) ?? [])) wanted.add(used);
  }
  return { opened, folder };
}

/**
 * Groups opened files into colonies and worlds.
 *
 * Each entry file becomes a colony, together with the files that it needs. The files that no colony needs, such as
 * files of tests, join the colony that they use, or else the first. They are returned as `modules` if there is no colony.
 *
 * A world has the type `Colony` too, with one file,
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
  const unneeded = sources.filter(({ file }) => !needed.has(file));
  if (colonies.length === 0) return { colonies, worlds, modules: unneeded.map(({ file }) => file) };
  for (const source of unneeded) {
    const used = neededFiles(source, sourcesByName);
    const colony = colonies.find(({ files }) => used.includes(files[0])) ?? colonies[0];
    colony.files.push(source.file);
  }
  if (colonies.length === 1 && folder) colonies[0].name = folder;
  return { colonies, worlds, modules: [] };
}

/**
 * Returns the files in which a colony starts, with any `main.ant` first. These are the top folder's `main.ant`, the
 * programs and tables that no file uses, and then any that those do not lead to, as in a cycle of `use`s.
 * @param {OpenedFile[]} sources
 * @param {Map<string, OpenedFile>} sourcesByName
 */
function findEntryFiles(sources, sourcesByName) {
  const candidates = sources.filter(({ kind }) => kind !== "module").sort(mainFirst);
  const usedNames = new Set(sources.flatMap(({ uses }) => uses));
  const entryFiles = candidates.filter(({ file }) => file.name === "main.ant" || !usedNames.has(file.name));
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
const isMain = (path) => /^main\.(ant|brain)$/i.test(baseName(path));

/** Orders each `main.ant` or `main.brain` before the other files. @param {OpenedFile} a @param {OpenedFile} b */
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
