// Saves the open colony as files.

/** @import { Context } from "./actions.js" */
import { writeZip } from "./colonies/zip.js";
import { showToast } from "./dialog.js";
import { baseName, counted, make } from "./dom.js";

/** Downloads all the colony's files, with their folders. @param {Context} context */
export async function downloadZip({ session }) {
  const { colony } = session;
  const stem = fileStem(colony.name);
  download(`${stem}.zip`, await writeZip(stem, colony.files));
  session.markDownloaded(colony);
}

/** Downloads the file that the editor shows. @param {Context} context */
export function downloadSource({ session, editor }) {
  const { colony } = session;
  const file = colony.files.find(({ name }) => name === editor.currentFile);
  if (!file) return;
  download(baseName(file.name), file.text);
  if (colony.files.length === 1) session.markDownloaded(colony);
}

/**
 * Downloads the colony as a `.brain` file if `labelled` is true, and otherwise as a numbered table.
 * @param {Context} context
 * @param {{ labelled: boolean }} options
 */
export async function downloadTable({ session: { colony }, inNewWorker }, { labelled }) {
  const { text, gotos } = await inNewWorker((engine) => engine.request("table", { colony, labelled }));
  const stem = fileStem(colony.name);
  // A numbered table also ends in `.ant`. The suffix keeps it from overwriting the colony's source.
  download(labelled ? `${stem}.brain` : `${stem}-table.ant`, text);
  if (gotos > 0)
    showToast(
      `The .brain plays differently in ${counted(gotos, "place")}. The warnings about \`Goto\` say where.`,
    );
}

/** Makes the browser save a file. @param {string} name @param {string | Blob} content */
function download(name, content) {
  // With the type `text/plain`, a browser would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Turns a colony's name into a file name of letters, digits and hyphens. @param {string} name */
function fileStem(name) {
  const withoutExtension = name.replace(/\.(ant|brain)$/i, "");
  const hyphenated = withoutExtension.replace(/[^\p{L}\p{N}]+/gu, "-");
  return hyphenated.replace(/^-|-$/g, "") || "colony";
}
