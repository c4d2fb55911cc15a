// Writes a colony's files as a zip archive, and lists the files of an archive that the user has opened.

/** @import { FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js" */
/** @import { TextFile } from "../protocol.js" */
/** @import { ChosenFile } from "./chosen-files.js" */
import {
  BlobReader,
  BlobWriter,
  configure,
  TextReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { grouped, messageOf } from "../dom.js";
import { MAX_ARCHIVE_BYTES, MAX_LISTED_FILES } from "./validation.js";

configure({ useWebWorkers: false });

/**
 * Returns an archive that has the files in one folder.
 * @param {string} folder
 * @param {TextFile[]} files
 */
export async function writeZip(folder, files) {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const { name, text } of files) {
    // On Windows a backslash separates folders, so `..\` in a name from a link could lead out of the folder.
    if (name.includes("\\")) throw new Error(`Rename ${name} first. A name in a zip has no backslash.`);
    await writer.add(`${folder}/${name}`, new TextReader(text));
  }
  return writer.close();
}

/**
 * Lists the files of an archive without decompressing them. Throws if the archive is damaged or over a limit.
 * @param {File} archive
 * @returns {Promise<ChosenFile[]>}
 */
export async function listZip(archive) {
  /** @param {unknown} cause @returns {never} */
  function fail(cause) {
    throw new Error(`${archive.name} cannot be read: ${messageOf(cause)}.`);
  }
  if (archive.size > MAX_ARCHIVE_BYTES) fail(`a zip may have up to ${MAX_ARCHIVE_BYTES >> 20} MiB`);
  const entries = await fileEntries(archive).catch(fail);
  return entries.map((entry) => ({
    // Windows PowerShell writes backslashes, and `zip -r NAME ./FOLDER` may keep the dot.
    path: entry.filename.replaceAll("\\", "/").replace(/^\.\//, ""),
    // The reader fails as soon as an entry yields more than this size, so the caller can rely on it.
    size: entry.uncompressedSize,
    isPicked: false,
    read: () => entry.getData(new Uint8ArrayWriter(), { checkCrc32: true }).catch(fail),
  }));
}

/** @param {File} archive */
async function fileEntries(archive) {
  /** @type {FileEntry[]} */
  const files = [];
  let count = 0;
  for await (const entry of new ZipReader(new BlobReader(archive)).getEntriesGenerator()) {
    if (++count > MAX_LISTED_FILES)
      throw new Error(`a zip may have up to ${grouped(MAX_LISTED_FILES)} files`);
    if (!entry.directory) files.push(entry);
  }
  return files;
}
