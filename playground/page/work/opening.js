// From the files that the user chose to colonies and worlds.

/** @import { Engine } from "../engine.js" */
/** @import { Colony, Opened } from "../protocol.js" */
import { baseName } from "../dom.js";
import { MAX_BYTES, MAX_FILES, objectionToFile } from "./colony.js";

/** Reads them as `antsc` does. Of a folder, it takes only what is named like ours. @type {(engine: Engine, chosen: File[]) => Promise<Opened[]>} */
export async function readFiles(engine, chosen) {
  /** @param {File} file */
  const isWanted = ({ webkitRelativePath: path }) =>
    !path || (/\.(ant|brain|world)$/i.test(path) && !/\/(\.|__MACOSX\/)/.test(path));
  const files = chosen.filter(isWanted);
  if (files.length === 0) throw new Error("There is no .ant, .brain or .world file in it.");
  if (files.length > MAX_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error(`The playground opens up to ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB at a time.`);
  /** @type {Opened[]} */
  const opened = [];
  for (const file of files) {
    const name = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    const objection = objectionToFile(
      name,
      opened.map(({ file }) => file.name),
    );
    if (objection) throw new Error(`${name}: ${objection}`);
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${name} cannot be read. Is it a folder?`)));
    opened.push(await engine.ask("read", { name, bytes: [...new Uint8Array(bytes)] }));
  }
  return opened;
}

/**
 * A colony for each program or table that no other file uses, with the files that it needs. One that starts in a
 * `main.ant` comes first. It also gets the files that no colony needs; with no colony, those are `loose`.
 * @param {Opened[]} opened
 * @param {string} folder The one that they were in, if that is known.
 */
export function sortOut(opened, folder) {
  const sources = new Map(
    opened.filter(({ kind }) => kind !== "world").map((source) => [source.file.name, source]),
  );
  const used = new Set([...sources.values()].flatMap(({ uses }) => uses));
  const entries = [...sources.values()].filter(({ kind, file }) => kind !== "module" && !used.has(file.name));
  entries.sort((a, b) => Number(isMain(b.file.name)) - Number(isMain(a.file.name)));
  /** @type {Colony[]} */
  const colonies = entries.map((entry) => {
    const needed = new Set([entry]);
    for (const { uses } of needed) for (const name of uses) needed.add(sources.get(name) ?? entry);
    return { name: nameOf(entry.file.name, folder), files: [...needed].map(({ file }) => file) };
  });
  const placed = new Set(colonies.flatMap(({ files }) => files));
  const loose = [...sources.values()].map(({ file }) => file).filter((file) => !placed.has(file));
  colonies[0]?.files.push(...loose.splice(0));
  const worlds = opened
    .filter(({ kind }) => kind === "world")
    .map(({ file }) => ({ name: baseName(file.name), files: [file] }));
  return { colonies, worlds, loose };
}

/** @param {string} path */
const isMain = (path) => baseName(path).toLowerCase() === "main.ant";

/** @param {string} path @param {string} folder */
const nameOf = (path, folder) => (isMain(path) && (path.split("/").at(-2) ?? folder)) || baseName(path);
