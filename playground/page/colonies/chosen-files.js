// Lists the files that the user has chosen or dropped, with the contents of any folders and zip archives among them.

/**
 * A file that has not been read yet.
 * @typedef {object} ChosenFile
 * @property {string} path The file's name, after the names of the chosen folder and its subfolders.
 * @property {number} size
 * @property {boolean} isPicked Whether the user chose this very file, and not a folder or an archive that holds it.
 * @property {() => Promise<Uint8Array>} read
 */
import { find, grouped } from "../dom.js";
import { MAX_LISTED_FILES } from "./validation.js";
import { listZip } from "./zip.js";

/** Matches a path through a hidden file or folder, or through the metadata that macOS adds to an archive. */
const HIDDEN = /(^|\/)(\.(?!\.\/)|__MACOSX\/)/;

/**
 * Lets the user choose some files, or a folder. The promise stays pending if the user cancels.
 * @returns {Promise<ChosenFile[]>}
 */
export async function chooseFiles({ folder = false } = {}) {
  const input = find("chooser", HTMLInputElement);
  input.webkitdirectory = folder;
  // Without this, choosing the same file twice would fire no `change` event.
  input.value = "";
  input.click();
  await new Promise((resolve) => (input.onchange = resolve));
  const files = [...(input.files ?? [])];
  if (!folder) return (await Promise.all(files.map(listPicked))).flat();
  return files.map((file) => fromFile(file, file.webkitRelativePath)).filter(isVisible);
}

/**
 * Lists what has been dropped. It must be called during the `drop` event, after which a browser hides the items.
 * @param {DataTransfer} dataTransfer
 */
export async function droppedFiles({ items }) {
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return listFolder(entry);
    const file = item.getAsFile();
    return file ? listPicked(file) : [];
  });
  return (await Promise.all(lists)).flat();
}

/** Returns the folder that holds all the files, or "" if there is none. @param {ChosenFile[]} files */
export function commonFolder(files) {
  const [folder = ""] = files[0]?.path.split("/") ?? [];
  return files.every(({ path }) => path.startsWith(`${folder}/`)) ? folder : "";
}

/** Lists one file, or the contents of an archive as a folder. @param {File} file */
async function listPicked(file) {
  const [, archiveName] = /^(.+)\.zip$/i.exec(file.name) ?? [];
  if (!archiveName) return [{ ...fromFile(file, file.name), isPicked: true }];
  const contents = (await listZip(file)).filter(isVisible);
  if (commonFolder(contents)) return contents;
  return contents.map((content) => ({ ...content, path: `${archiveName}/${content.path}` }));
}

/** Lists the files in and below a dropped folder. @param {FileSystemEntry} root */
async function listFolder(root) {
  /** @type {ChosenFile[]} */
  const files = [];
  const entries = [root];
  // A loop over an array also visits the items that are added during the loop.
  for (const entry of entries) {
    if (entry.isFile) {
      const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
      const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
      files.push(fromFile(file, entry.fullPath.slice(1)));
      continue;
    }
    for await (const child of childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry))) {
      if (!child.name.startsWith(".")) entries.push(child);
      if (entries.length > MAX_LISTED_FILES)
        throw new Error(`A dropped folder may have up to ${grouped(MAX_LISTED_FILES)} files.`);
    }
  }
  return files.filter(isVisible);
}

/** @param {FileSystemDirectoryEntry} folder */
async function* childrenOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** A reader returns the entries in batches, and then an empty batch. @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch;
  }
}

/** @param {File} file @param {string} path @returns {ChosenFile} */
function fromFile(file, path) {
  return {
    path,
    size: file.size,
    isPicked: false,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  };
}

/** @param {ChosenFile} file */
const isVisible = ({ path }) => !HIDDEN.test(path);
